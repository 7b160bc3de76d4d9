/* Operations that work lane by lane, over all the rows of a column. */
#pragma once

#include "oracle/eval/column.h"

enum {
    TRAP_SURE = 1,     /* this sample is undefined behaviour */
    TRAP_POSSIBLE = 2, /* another choice may be */
};

typedef struct {
    IrOp op;
    IrFlags flags;
    unsigned immediate;
    IrType type, result_type; /* scalars */
    const Column *in[3];      /* those that the operation lacks repeat the first */
    Column *out;
    Column *overflow; /* the second result of arithmetic with overflow */
    uint8_t *traps;   /* a division adds to these */

    /* For floats: each row's random bits, to make choices with; and NaNs to give where allowed. */
    const uint64_t *choices;
    const uint64_t *wanted;
    bool allows_any_nan;
    unsigned release;
} LaneOperation;

/* Is it an operation that lane_evaluate takes? */
bool lane_handles(IrOp op);
void lane_evaluate(const LaneOperation *operation);

/* The same for the first row alone, whose operands must be plain values. */
void lane_evaluate_single(const LaneOperation *operation);

/* The kernels behind them. They find the operands' states already joined in the result's. */
void lane_integer_narrow(const LaneOperation *operation);
void lane_integer_wide(const LaneOperation *operation);
void lane_integer_single(const LaneOperation *operation);
void lane_float(const LaneOperation *operation, unsigned rows);

/* What nnan, ninf and nsz do to a value that select, phi or a call passes on. */
void lane_apply_math_flags(Column *column, unsigned width, IrFlags flags, const uint64_t *choices);
/* One of the IR_CLASS bits. */
unsigned lane_float_class(uint64_t bits, unsigned width);
