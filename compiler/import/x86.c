/* Some of x86's integer vector intrinsics, as functions in our IR. Such a function is printed as the
 * declaration that it came from; only the oracle looks at its body. The operations are those of Intel's
 * manual. */
#include "compiler/import/importer.h"

#include "ir/build.h"

enum { SEGMENT_BITS = 128 }; /* horizontal operations work within each of these */

static IrRef emit(IrFunction *function, IrOp op, IrType type, IrRef first, IrRef second) {
    IrRef ref = ir_add_instruction(function, op, type, (IrRef[]){first, second}, second == IR_NONE ? 1 : 2);
    ir_append(function, 0, ref);
    return ref;
}

static IrType type_of(const IrFunction *function, IrRef ref) {
    return ir_value(function, ref)->type;
}

static IrRef resize(IrFunction *function, IrRef value, unsigned width, bool is_signed) {
    IrType type = type_of(function, value);
    if (type.width == width)
        return value;
    IrOp widening = is_signed ? OP_SEXT : OP_ZEXT;
    return emit(function, width < type.width ? OP_TRUNC : widening, ir_integer_like(type, width), value,
                IR_NONE);
}

static IrRef shuffle(IrFunction *function, IrRef first, IrRef second, const IrLane *mask, unsigned count) {
    IrRef operands[] = {first, second, ir_add_constant(function, ir_with_count(ir_integer(32), count), mask)};
    IrRef ref =
        ir_add_instruction(function, OP_SHUFFLE, ir_with_count(type_of(function, first), count), operands, 3);
    ir_append(function, 0, ref);
    return ref;
}

/* Lanes `start`, `start + step` and so on. */
static IrRef every(IrFunction *function, IrRef vector, unsigned start, unsigned step, unsigned count) {
    IrLane mask[IR_MAX_LANES] = {0};
    for (unsigned lane = 0; lane < count; lane++)
        mask[lane].bits = start + (lane * step);
    return shuffle(function, vector,
                   ir_add_uniform(function, type_of(function, vector), (IrLane){.state = LANE_POISON}), mask,
                   count);
}

/* The amount is a scalar, or the low 64 bits of a vector. Too large a one shifts everything out. */
static IrRef shift(IrFunction *function, IrOp op) {
    IrType type = function->result;
    IrType given = type_of(function, 1);
    IrType wide = ir_integer_like(type, 2U * type.width);
    IrRef amount = given.count ? every(function, 1, 0, 1, 64U / given.width) : 1;
    IrType single = ir_with_count(ir_integer(given.count ? 64 : given.width), 1);
    amount = emit(function, OP_BITCAST, single, amount, IR_NONE);
    amount = emit(function, OP_UMIN, single, amount, ir_add_number(function, single, type.width));
    amount = every(function, resize(function, amount, wide.width, false), 0, 0, type.count);
    return resize(function, emit(function, op, wide, resize(function, 0, wide.width, op == OP_ASHR), amount),
                  type.width, false);
}

static IrRef average(IrFunction *function, IrOp op) {
    IrType wide = ir_integer_like(function->result, function->result.width + 1U);
    IrRef first = resize(function, 0, wide.width, false);
    IrRef sum = emit(function, op, wide, first, resize(function, 1, wide.width, false));
    sum = emit(function, OP_ADD, wide, sum, ir_add_number(function, wide, 1));
    return resize(function, emit(function, OP_LSHR, wide, sum, ir_add_number(function, wide, 1)),
                  function->result.width, false);
}

static IrRef times_sign(IrFunction *function, IrOp op) {
    IrType type = function->result;
    IrRef sign = emit(function, OP_SMIN, type, 1, ir_add_number(function, type, 1));
    return emit(function, op, type, 0,
                emit(function, OP_SMAX, type, sign, ir_add_number(function, type, ~(IrBits)0)));
}

/* Neighbouring lanes are combined: in each segment, the first operand's and then the second's. */
static IrRef horizontal(IrFunction *function, IrOp op) {
    IrType type = function->result;
    unsigned half = SEGMENT_BITS / (2U * type.width);
    IrRef sides[2];
    for (unsigned side = 0; side < 2; side++) {
        IrLane mask[IR_MAX_LANES] = {0};
        for (unsigned lane = 0; lane < type.count; lane++) {
            unsigned operand = lane / half % 2;
            unsigned segment_start = lane - (lane % (2 * half));
            mask[lane].bits = (operand * type.count) + segment_start + (2 * (lane % half)) + side;
        }
        sides[side] = shuffle(function, 0, 1, mask, type.count);
    }
    return emit(function, op, type, sides[0], sides[1]);
}

/* Unsigned bytes times signed bytes, with neighbouring products added. */
static IrRef multiply_add(IrFunction *function, IrOp op) {
    IrType type = function->result;
    IrRef first = resize(function, 0, type.width, false);
    IrRef products =
        emit(function, OP_MUL, type_of(function, first), first, resize(function, 1, type.width, true));
    IrRef even = every(function, products, 0, 2, type.count);
    return emit(function, op, type, even, every(function, products, 1, 2, type.count));
}

/* Each byte of the second operand picks one from its segment of the first, or zero if its top bit is set. */
static IrRef pick_bytes(IrFunction *function, IrOp op) {
    enum { BYTES = SEGMENT_BITS / 8, TOP_BIT = 0x80 };
    IrType type = function->result;
    IrRef zero = ir_add_number(function, type, 0);
    IrRef picks = emit(function, OP_AND, type, 1, ir_add_number(function, type, TOP_BIT | (BYTES - 1)));
    picks = emit(function, OP_UMIN, type, picks, ir_add_number(function, type, BYTES));
    IrRef result = zero;
    for (unsigned start = 0; start < type.count; start += BYTES) {
        IrLane mask[BYTES + 1] = {[BYTES] = {.bits = type.count}};
        for (unsigned lane = 0; lane < BYTES; lane++)
            mask[lane].bits = start + lane;
        IrRef choices = shuffle(function, 0, zero, mask, BYTES + 1);
        IrBuilder builder = {function, {0, (uint32_t)function->blocks.items[0].instructions.count}};
        for (unsigned lane = start; lane < start + BYTES; lane++) {
            IrRef pick = ir_build_lane(&builder, picks, lane);
            result = ir_build_with_lane(&builder, result, lane,
                                        IR_BUILD(&builder, op, ir_integer(8), choices, pick));
        }
    }
    return result;
}

/* By what follows the name of the instruction set. */
static const struct {
    const char *prefix;
    IrRef (*define)(IrFunction *function, IrOp op);
    IrOp op;
} definitions[] = {
    {"psll.", shift, OP_SHL},
    {"pslli.", shift, OP_SHL},
    {"psrl.", shift, OP_LSHR},
    {"psrli.", shift, OP_LSHR},
    {"psra.", shift, OP_ASHR},
    {"psrai.", shift, OP_ASHR},
    {"pavg.", average, OP_ADD},
    {"psign.", times_sign, OP_MUL},
    {"phadd.sw", horizontal, OP_SADD_SAT},
    {"phsub.sw", horizontal, OP_SSUB_SAT},
    {"phadd.", horizontal, OP_ADD},
    {"phsub.", horizontal, OP_SUB},
    {"pmadd.ub.sw", multiply_add, OP_SADD_SAT},
    {"pshuf.b", pick_bytes, OP_EXTRACT_ELEMENT},
};

bool import_define_x86(IrFunction *function) {
    StringList words = string_split(function->owner->arena, function->name, ".");
    if (words.count < 4 || strcmp(words.items[1], "x86") != 0 ||
        !string_in_list(words.items[2], "sse2 ssse3 avx2 avx512") || function->argument_count != 2 ||
        function->result.width * function->result.count < SEGMENT_BITS)
        return false;
    const char *rest = function->name + strlen("llvm.x86..") + strlen(words.items[2]);
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        if (string_starts_with(rest, definitions[i].prefix)) {
            ir_add_block(function);
            emit(function, OP_RET, (IrType){0}, definitions[i].define(function, definitions[i].op), IR_NONE);
            return true;
        }
    }
    return false;
}
