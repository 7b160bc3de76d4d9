/* Integer operations of any width, on the first row alone. */
#include "oracle/eval/lane.h"

typedef IrBits Word;
typedef IrSigned SignedWord;
#define KERNEL_ROWS 1
#define KERNEL

static inline Word get(const Column *column, unsigned row) {
    return column_bits(column, row);
}

static inline void put(Column *column, unsigned row, Word word) {
    column_set(column, row, (Sample){word, column->state[row]});
}

#include "oracle/eval/integer_kernels.h"

void lane_integer_single(const LaneOperation *operation) {
    run_integer(operation);
}
