/* The table of operations, expanded from ops.def. */
#include "ir/ops.h"
#include "ir/release.h"

/* The short names that the table uses. */
enum {
    INT = 1 << IR_INTEGER,
    FLT = 1 << IR_FLOAT,
    PTR = 1 << IR_POINTER,
    ORD = INT | PTR,
    ANY = 0xff,
    COMMUTATIVE = TRAIT_COMMUTATIVE,
    DIVIDES = TRAIT_DIVIDES,
    SHIFTS = TRAIT_SHIFTS,
    NARROWS = TRAIT_NARROWS,
    WIDENS = TRAIT_WIDENS,
    ROUNDS = TRAIT_ROUNDS,
    MEMORY = TRAIT_MEMORY,
    EFFECT = TRAIT_EFFECT,
    TERMINATOR = TRAIT_TERMINATOR,
    WRAP = IR_NUW | IR_NSW,
    EXACT = IR_EXACT,
    DISJOINT = IR_DISJOINT,
    NNEG = IR_NNEG,
    SAMESIGN = IR_SAMESIGN,
    EDGE = IR_EDGE,
    MATH = IR_MATH_FLAGS,
    INBOUNDS = IR_INBOUNDS,
    GEP_WRAP = IR_NUSW | IR_NUW,
};

const IrOpInfo ir_ops[IR_OP_COUNT] = {
#define OP(id, name, shape, ...) [OP_##id] = {name, SHAPE_##shape, __VA_ARGS__},
#include "ir/ops.def"
#undef OP
};

const char *const ir_flag_names[IR_KEYWORD_FLAGS] = {"inbounds", "nusw", "nuw",      "nsw",      "exact",
                                                     "disjoint", "nneg", "samesign", "reassoc",  "nnan",
                                                     "ninf",     "nsz",  "arcp",     "contract", "afn"};

const char *ir_op_short_name(IrOp op) {
    return ir_ops[op].name + (ir_op_is_intrinsic(op) ? strlen("llvm.") : 0);
}

IrFlags ir_op_flags(IrOp op, IrType type, unsigned release) {
    const IrOpInfo *info = &ir_ops[op];
    IrFlags flags = info->flags | (release >= info->later_since ? info->later_flags : 0);
    if (op == OP_LOAD || op == OP_STORE || info->shape == SHAPE_FILL || info->shape == SHAPE_TRANSFER)
        flags |= IR_VOLATILE;
    if ((op == OP_SITOFP || op == OP_UITOFP) && release >= IR_SINCE_CONVERSION_FLAGS)
        flags |= IR_MATH_FLAGS;
    if (op == OP_CALL || op == OP_LANDINGPAD)
        flags |= op == OP_CALL ? IR_INVOKED : IR_CLEANUP;
    if (type.kind != IR_FLOAT && op != OP_FCMP)
        flags &= ~(IrFlags)IR_MATH_FLAGS;
    return flags;
}

IrOp ir_op_underlying(IrOp op) {
    static const IrOp underlying[IR_OP_COUNT] = {
        [OP_REDUCE_ADD] = OP_ADD,    [OP_REDUCE_MUL] = OP_MUL,    [OP_REDUCE_AND] = OP_AND,
        [OP_REDUCE_OR] = OP_OR,      [OP_REDUCE_XOR] = OP_XOR,    [OP_REDUCE_SMIN] = OP_SMIN,
        [OP_REDUCE_SMAX] = OP_SMAX,  [OP_REDUCE_UMIN] = OP_UMIN,  [OP_REDUCE_UMAX] = OP_UMAX,
        [OP_UADD_OVERFLOW] = OP_ADD, [OP_SADD_OVERFLOW] = OP_ADD, [OP_USUB_OVERFLOW] = OP_SUB,
        [OP_SSUB_OVERFLOW] = OP_SUB, [OP_UMUL_OVERFLOW] = OP_MUL, [OP_SMUL_OVERFLOW] = OP_MUL,
    };
    return underlying[op] ? underlying[op] : op;
}

const char *ir_predicate_name(IrOp op, unsigned predicate) {
    static const char *const integer[] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
    static const char *const floating[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                           "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
    return op == OP_ICMP ? integer[predicate] : floating[predicate];
}

unsigned ir_predicate_swapped(IrOp op, unsigned predicate) {
    static const IrPredicate swapped[] = {IR_EQ,  IR_NE,  IR_ULT, IR_ULE, IR_UGT,
                                          IR_UGE, IR_SLT, IR_SLE, IR_SGT, IR_SGE};
    if (op == OP_ICMP)
        return swapped[predicate];
    bool one_sided = !(predicate & IR_IF_GREATER) != !(predicate & IR_IF_LESS);
    return one_sided ? predicate ^ (IR_IF_GREATER | IR_IF_LESS) : predicate;
}

unsigned ir_predicate_inverse(IrOp op, unsigned predicate) {
    static const IrPredicate inverse[] = {IR_NE,  IR_EQ,  IR_ULE, IR_ULT, IR_UGE,
                                          IR_UGT, IR_SLE, IR_SLT, IR_SGE, IR_SGT};
    return op == OP_ICMP ? inverse[predicate] : predicate ^ (IR_FCMP_PREDICATES - 1);
}
