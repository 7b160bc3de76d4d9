/* Integer operations of up to 64 bits. */
#include "oracle/eval/lane.h"

typedef uint64_t Word;
typedef int64_t SignedWord;
#define KERNEL_ROWS ROWS
#define KERNEL VECTORISED

static inline Word get(const Column *column, unsigned row) {
    return column->low[row];
}

static inline void put(Column *column, unsigned row, Word word) {
    column->low[row] = word;
}

#include "oracle/eval/integer_kernels.h"

void lane_integer_narrow(const LaneOperation *operation) {
    run_integer(operation);
}
