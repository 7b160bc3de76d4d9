/* Floating-point operations, on the host's doubles.
 *
 * A double has more than twice the digits of a float, so for +, -, *, / and sqrt, rounding its result again
 * gives what rounding once would. Fused multiply-add and conversions from integers need more care. */
#include "ir/float.h"
#include "oracle/eval/lane.h"

#include <math.h>

/* One row of an operation. */
typedef struct {
    const LaneOperation *operation;
    unsigned width, count;
    uint64_t in[3];
    uint8_t states[3];
    uint64_t choices; /* random bits, used up from the bottom */
    uint8_t state;
} Row;

unsigned lane_float_class(uint64_t bits, unsigned width) {
    uint64_t magnitude = bits & ~ir_float_sign(width);
    bool negative = bits != magnitude;
    if (magnitude > ir_float_infinity(width))
        return bits & ir_float_quiet_bit(width) ? IR_CLASS_QUIET_NAN : IR_CLASS_SIGNALING_NAN;
    if (magnitude == ir_float_infinity(width))
        return negative ? IR_CLASS_NEGATIVE_INFINITY : IR_CLASS_POSITIVE_INFINITY;
    if (magnitude >> ir_fraction_width(width))
        return negative ? IR_CLASS_NEGATIVE_NORMAL : IR_CLASS_POSITIVE_NORMAL;
    if (magnitude)
        return negative ? IR_CLASS_NEGATIVE_SUBNORMAL : IR_CLASS_POSITIVE_SUBNORMAL;
    return negative ? IR_CLASS_NEGATIVE_ZERO : IR_CLASS_POSITIVE_ZERO;
}

static bool flip_coin(Row *row) {
    bool heads = row->choices & 1;
    row->choices >>= 1;
    row->state |= STATE_CHOSEN;
    return heads;
}

/* What nnan, ninf and nsz make of an operand or a result. */
static uint64_t under_flags(Row *row, IrFlags flags, uint64_t bits, unsigned width) {
    uint64_t magnitude = bits & ~ir_float_sign(width);
    if ((flags & IR_NNAN && magnitude > ir_float_infinity(width)) ||
        (flags & IR_NINF && magnitude == ir_float_infinity(width)))
        row->state |= STATE_POISON;
    return flags & IR_NSZ && !magnitude && flip_coin(row) ? bits ^ ir_float_sign(width) : bits;
}

void lane_apply_math_flags(Column *column, unsigned width, IrFlags flags, const uint64_t *choices) {
    for (unsigned i = 0; i < ROWS; i++) {
        Row row = {.state = column->state[i], .choices = choices[i]};
        if (flags & (IR_NNAN | IR_NINF) && row.state & STATE_OPEN)
            row.state |= STATE_RISKY;
        column->low[i] = under_flags(&row, flags, column->low[i], width);
        column->state[i] = row.state;
    }
}

/* The LangRef's choices: any sign, and the preferred payload or that of an operand, quieted or not. */
static uint64_t choose_nan(Row *row, unsigned width, const uint64_t *wanted) {
    uint64_t sign = ir_float_sign(width);
    uint64_t options[1 + (2 * COUNT_OF(row->in))] = {ir_float_infinity(width) | ir_float_quiet_bit(width)};
    unsigned count = 1;
    for (unsigned i = 0; i < row->count; i++) {
        if (!ir_float_is_nan(row->in[i], row->width))
            continue;
        uint64_t copied = ir_float_resize_nan(row->in[i], row->width, width) & ~sign;
        options[count++] = copied | ir_float_quiet_bit(width);
        if (ir_float_is_nan(copied, width))
            options[count++] = copied;
    }
    row->state |= STATE_ANY_NAN;
    for (unsigned i = 0; wanted && i < count; i++)
        if ((*wanted & ~sign) == options[i] ||
            (row->operation->allows_any_nan && ir_float_is_nan(*wanted, width)))
            return *wanted;
    return options[(row->choices >> 16) % count] | (row->choices >> 8 & 1 ? sign : 0);
}

/* Rounds a * b + c so that rounding it again, to a narrower format, is exact: to the odd neighbour. */
static double fused_for_narrowing(double a, double b, double c) {
    double product = a * b; /* exact */
    double sum = product + c;
    double taken = sum - product;
    double error = (product - (sum - taken)) + (c - taken);
    if (!isfinite(sum) || error == 0 || ir_float_bits(sum, 64) & 1)
        return sum;
    return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

static bool nsz_breaks_ties(const LaneOperation *operation) {
    return operation->flags & IR_NSZ && operation->release >= IR_SINCE_NSZ_BREAKS_TIES &&
           ir_op_is_float_extremum(operation->op);
}

static double extremum(Row *row, double a, double b) {
    IrOp op = row->operation->op;
    bool least = op == OP_MINNUM || op == OP_MINIMUM || op == OP_MINIMUMNUM;
    bool older_kind = op == OP_MINNUM || op == OP_MAXNUM;
    bool ordered = row->operation->release >= IR_SINCE_ORDERED_MINNUM;
    if (isnan(a) || isnan(b)) {
        unsigned which = isnan(a) ? 0U : 1U;
        bool signaling = lane_float_class(row->in[which], row->width) == IR_CLASS_SIGNALING_NAN;
        /* The LangRef lets a signaling NaN give a NaN here, but LLVM's own folds do not reckon with that. So
         * it counts as a choice, and is never the one that we make. */
        if (older_kind && ordered && (signaling || row->states[which] & STATE_ANY_NAN))
            row->state |= STATE_CHOSEN;
        if (op == OP_MINIMUM || op == OP_MAXIMUM)
            return NAN;
        return which ? a : b;
    }
    if (a != b || !signbit(a) == !signbit(b))
        return (a < b) == least ? a : b;
    bool negative = (older_kind && !ordered) || nsz_breaks_ties(row->operation) ? flip_coin(row) : least;
    return negative ? -0.0 : 0.0;
}

static double calculate(Row *row, double a, double b, double c) {
    switch (row->operation->op) {
    case OP_FADD:
        return a + b;
    case OP_FSUB:
        return a - b;
    case OP_FMUL:
        return a * b;
    case OP_FDIV:
        return a / b;
    case OP_FREM:
        return fmod(a, b);
    case OP_SQRT:
        return sqrt(a);
    case OP_FMULADD:
    case OP_FMA:
        if (row->operation->op == OP_FMULADD && row->operation->flags & (IR_NNAN | IR_NINF))
            row->state |= STATE_RISKY; /* the product may overflow only if it is rounded */
        if (row->operation->op == OP_FMULADD && flip_coin(row))
            return ir_float_value(ir_float_bits(a * b, row->width), row->width) + c;
        return row->width == 64 ? fma(a, b, c) : fused_for_narrowing(a, b, c);
    case OP_FLOOR:
        return floor(a);
    case OP_CEIL:
        return ceil(a);
    case OP_FTRUNC:
        return trunc(a);
    case OP_ROUND:
        return round(a);
    case OP_ROUNDEVEN:
    case OP_RINT:
    case OP_NEARBYINT:
        return rint(a);
    case OP_FPTRUNC:
    case OP_FPEXT:
        return a;
    default:
        return extremum(row, a, b);
    }
}

static IrBits to_integer(Row *row, double value, unsigned width) {
    bool is_signed = row->operation->op == OP_FPTOSI;
    double whole = trunc(value);
    double limit = ldexp(1, (int)width - is_signed);
    if (!(whole < limit && whole >= (is_signed ? -limit : 0))) {
        row->state |= STATE_POISON;
        return 0;
    }
    return (whole < 0 ? -(IrBits)-whole : (IrBits)whole) & ir_all_ones(width);
}

static uint64_t from_integer(Row *row, IrBits bits, unsigned width) {
    bool negative = bits & ir_sign_bit(row->width);
    if (negative && row->operation->flags & IR_NNEG)
        row->state |= STATE_POISON;
    negative &= row->operation->op == OP_SITOFP;
    IrBits magnitude = negative ? -bits & ir_all_ones(row->width) : bits;
    double value =
        width == 32 ? (float)magnitude : (double)magnitude; /* a half overflows before a double rounds */
    return under_flags(row, row->operation->flags & (IR_NINF | IR_NSZ),
                       ir_float_bits(negative ? -value : value, width), width);
}

static bool compare(unsigned predicate, double a, double b) {
    if (isnan(a) || isnan(b))
        return predicate & IR_IF_UNORDERED;
    if (a == b)
        return predicate & IR_IF_EQUAL;
    return predicate & (a < b ? IR_IF_LESS : IR_IF_GREATER);
}

static IrBits evaluate_row(Row *row, const uint64_t *wanted) {
    const LaneOperation *operation = row->operation;
    unsigned width = operation->result_type.width;
    uint64_t sign = ir_float_sign(row->width);
    double a = ir_float_value(row->in[0], row->width);
    double b = ir_float_value(row->in[1], row->width);
    switch (operation->op) {
    case OP_FNEG:
        row->state |= row->states[0] & STATE_ANY_NAN;
        return row->in[0] ^ sign;
    case OP_FABS:
        row->state |= state_of_bits(row->states[0]);
        return row->in[0] & ~sign;
    case OP_COPYSIGN:
        row->state |= state_of_bits(row->states[0] | row->states[1]);
        return (row->in[0] & ~sign) | (row->in[1] & sign);
    case OP_IS_FPCLASS:
        if (!(operation->immediate & IR_CLASS_QUIET_NAN) != !(operation->immediate & IR_CLASS_SIGNALING_NAN))
            row->state |= state_of_bits(row->states[0]);
        return (lane_float_class(row->in[0], row->width) & operation->immediate) != 0;
    case OP_FCMP:
        return compare(operation->immediate, a, b);
    case OP_FPTOUI:
    case OP_FPTOSI:
        return to_integer(row, a, width);
    default: {
        double result = calculate(row, a, b, ir_float_value(row->in[2], row->width));
        if (operation->flags & IR_REWRITE_FLAGS) /* the exact result is only one of those allowed */
            row->state |= STATE_CHOSEN | STATE_RISKY;
        return isnan(result) ? choose_nan(row, width, wanted) : ir_float_bits(result, width);
    }
    }
}

/* Reads the float operands of row `i` under `flags`, and gives the result under them. */
static IrBits evaluate_under_flags(Row *row, unsigned i, IrFlags flags) {
    const LaneOperation *operation = row->operation;
    uint8_t before = row->state;
    for (unsigned k = 0; k < row->count; k++) {
        row->in[k] = under_flags(row, flags, operation->in[k]->low[i], row->width);
        row->states[k] = operation->in[k]->state[i];
    }
    /* Whether arithmetic gives a NaN never hangs on the sign of a zero, so then nsz leaves no choice open. */
    uint8_t by_zeros = row->state & ~before & STATE_CHOSEN;
    row->state ^= by_zeros;
    IrBits result = evaluate_row(row, operation->wanted ? &operation->wanted[i] : NULL);
    row->state |= row->state & STATE_ANY_NAN ? 0 : by_zeros;
    row->choices = 0; /* that nsz may flip a result too is disputed, so we never do */
    if (operation->result_type.kind != IR_FLOAT)
        return result;
    return under_flags(row, flags, (uint64_t)result, operation->result_type.width);
}

static unsigned operand_count(IrShape shape) {
    if (shape == SHAPE_TERNARY)
        return 3;
    return shape == SHAPE_BINARY || shape == SHAPE_COMPARE ? 2 : 1;
}

void lane_float(const LaneOperation *operation, unsigned rows) {
    unsigned count = operand_count(ir_ops[operation->op].shape);
    IrFlags flags = operation->op == OP_FCMP || nsz_breaks_ties(operation)
                        ? operation->flags & ~(IrFlags)IR_NSZ
                        : operation->flags;
    unsigned result_width = operation->result_type.width;
    for (unsigned i = 0; i < rows; i++) {
        Row row = {.operation = operation,
                   .width = operation->type.width,
                   .count = count,
                   .choices = operation->choices[i],
                   .state = operation->out->state[i] & (uint8_t)~STATE_ANY_NAN};
        IrBits result = operation->type.kind == IR_INTEGER
                            ? from_integer(&row, column_bits(operation->in[0], i), result_width)
                            : evaluate_under_flags(&row, i, flags);
        column_set(operation->out, i, (Sample){result, row.state});
    }
}
