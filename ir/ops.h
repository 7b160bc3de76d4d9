/* Operations, and what the table in ops.def says of each. */
#pragma once

#include "ir/release.h"
#include "ir/type.h"

typedef enum {
#define OP(id, ...) OP_##id,
#include "ir/ops.def"
#undef OP
} IrOp;

enum { IR_OP_COUNT = OP_UNREACHABLE + 1 };

/* How the types of an operation's operands and result hang together. */
typedef enum {
    SHAPE_LEAF,
    SHAPE_UNARY, /* these three have one type throughout */
    SHAPE_BINARY,
    SHAPE_TERNARY,
    SHAPE_COMPARE,
    SHAPE_THREE_WAY,
    SHAPE_CLASSIFY,
    SHAPE_CAST,
    SHAPE_OVERFLOW,
    SHAPE_REDUCE,
    SHAPE_SELECT,
    SHAPE_BITCAST,
    SHAPE_EXTRACT_ELEMENT,
    SHAPE_INSERT_ELEMENT,
    SHAPE_SHUFFLE, /* the third operand is the mask: a constant whose undefined lanes are poison */
    SHAPE_EXTRACT_VALUE,
    SHAPE_INSERT_VALUE,
    SHAPE_PHI,
    SHAPE_ASSUME, /* any further operands are its bundles, whose promises are their attributes */
    SHAPE_ALLOCA, /* the number of elements, if that is not one constant */
    SHAPE_LOAD,
    SHAPE_STORE,    /* value, address */
    SHAPE_GEP,      /* base, indices */
    SHAPE_FILL,     /* destination, byte, length */
    SHAPE_TRANSFER, /* destination, source, length */
    SHAPE_LIFETIME,
    SHAPE_SCOPE,      /* it begins new instances of its alias scopes */
    SHAPE_LANDINGPAD, /* the operands are its clauses */
    SHAPE_CALL,
    SHAPE_BRANCH, /* one block, or a condition and two blocks */
    SHAPE_SWITCH, /* operand and block 0 are the condition and the default; the cases follow */
    SHAPE_RETURN,
    /* it follows a call with IR_INVOKED. The blocks are where that returns to, and unwinds to */
    SHAPE_INVOKE,
    SHAPE_RESUME,
    SHAPE_UNREACHABLE,
} IrShape;

enum {
    TRAIT_COMMUTATIVE = 1 << 0,
    TRAIT_DIVIDES = 1 << 1, /* the second operand can make it undefined */
    TRAIT_SHIFTS = 1 << 2,  /* the second operand can make it poison */
    TRAIT_NARROWS = 1 << 3,
    TRAIT_WIDENS = 1 << 4,
    TRAIT_ROUNDS = 1 << 5, /* the LangRef's "floating-point math operation": it chooses its NaN */
    TRAIT_MEMORY = 1 << 6,
    TRAIT_EFFECT = 1 << 7, /* it stays even if nothing uses it */
    TRAIT_TERMINATOR = 1 << 8,
};

/* An instruction's flags, in the order in which LLVM prints them. */
typedef uint32_t IrFlags;
enum {
    IR_INBOUNDS = 1 << 0,
    IR_NUSW = 1 << 1,
    IR_NUW = 1 << 2,
    IR_NSW = 1 << 3,
    IR_EXACT = 1 << 4,
    IR_DISJOINT = 1 << 5,
    IR_NNEG = 1 << 6,
    IR_SAMESIGN = 1 << 7,
    IR_REASSOC = 1 << 8,
    IR_NNAN = 1 << 9,
    IR_NINF = 1 << 10,
    IR_NSZ = 1 << 11,
    IR_ARCP = 1 << 12,
    IR_CONTRACT = 1 << 13,
    IR_AFN = 1 << 14,
    IR_KEYWORD_FLAGS = 15, /* so many are written as a keyword */
    IR_EDGE = 1 << 15,     /* the i1 operand of ctlz, cttz and abs: zero, or the minimum, gives poison */
    IR_TAIL = 1 << 16,     /* on any call */
    IR_PROGRESS = 1 << 17, /* on a branch: llvm.loop.mustprogress */

    IR_VOLATILE = 1 << 18,     /* on an access to memory */
    IR_INVOKED = 1 << 19,      /* on a call: the terminator after it catches what it throws */
    IR_CLEANUP = 1 << 20,      /* on a landingpad */
    IR_ADDRESS_ONLY = 1 << 29, /* on a ptrtoint: it is a ptrtoaddr */
    /* These exist only in the oracle's own copy of a case, and are never printed. */
    IR_ROUGH = 1 << 21,    /* it is modelled well enough for a proof, but not for a counterexample */
    IR_IMPLICIT = 1 << 22, /* a memmove on entry, which the function's own promises do not bind; or the alloca
                              of a byval copy */
    IR_BOUND = 1 << 23,    /* an assume that is no promise: where it fails, the run is not followed */
    IR_FOLDABLE = 1 << 24, /* a call that the optimizer may drop, or turn into a call of something else */
    IR_ALLOCATES = 1 << 25, /* a call that makes an object. With two operands, one of zeros */
    IR_FREES = 1 << 26,
    IR_ON_STACK =
        1 << 27, /* with one of those two: the object ends with its function, or at a stackrestore */
    IR_SYNCHRONIZES = 1 << 28, /* a call that stands for what other threads make of an atomic instruction */
    IR_STARTS_DEAD =
        1 << 30, /* an alloca that had a lifetime.start, though perhaps in a block that is gone */

    IR_REWRITE_FLAGS = IR_REASSOC | IR_ARCP | IR_CONTRACT | IR_AFN,
    IR_MATH_FLAGS = IR_REWRITE_FLAGS | IR_NNAN | IR_NINF | IR_NSZ,
};

/* The predicates of icmp. That of fcmp is the set of outcomes for which it holds. */
typedef enum { IR_EQ, IR_NE, IR_UGT, IR_UGE, IR_ULT, IR_ULE, IR_SGT, IR_SGE, IR_SLT, IR_SLE } IrPredicate;
enum { IR_IF_EQUAL = 1, IR_IF_GREATER = 2, IR_IF_LESS = 4, IR_IF_UNORDERED = 8 };
enum { IR_ICMP_PREDICATES = 10, IR_FCMP_PREDICATES = 16 };

typedef struct {
    const char *name;
    IrShape shape;
    unsigned operand_kinds, result_kinds; /* sets, with bit k for IrKind k */
    unsigned since;
    unsigned traits;
    IrFlags flags, later_flags;
    unsigned later_since;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];
extern const char *const ir_flag_names[IR_KEYWORD_FLAGS];

static inline bool ir_op_has(IrOp op, unsigned traits) {
    return ir_ops[op].traits & traits;
}

/* Does it do more with memory than compute with an address? */
static inline bool ir_op_accesses_memory(IrOp op) {
    return ir_op_has(op, TRAIT_MEMORY) && op != OP_GEP && ir_ops[op].shape != SHAPE_CAST;
}

static inline bool ir_op_is_intrinsic(IrOp op) {
    return strncmp(ir_ops[op].name, "llvm.", 5) == 0;
}

/* The name without "llvm.". */
const char *ir_op_short_name(IrOp op);
/* The flags that `release` allows on `op` when its result has `type`. */
IrFlags ir_op_flags(IrOp op, IrType type, unsigned release);
/* The binary operation that a vector reduction folds with, or that arithmetic with overflow does. */
IrOp ir_op_underlying(IrOp op);
const char *ir_predicate_name(IrOp op, unsigned predicate);
/* The predicate that gives the same answer for swapped operands. */
unsigned ir_predicate_swapped(IrOp op, unsigned predicate);
unsigned ir_predicate_inverse(IrOp op, unsigned predicate);

/* Is it minnum, maximum or one of their kin? */
static inline bool ir_op_is_float_extremum(IrOp op) {
    return op == OP_MINNUM || op == OP_MAXNUM || op == OP_MINIMUM || op == OP_MAXIMUM ||
           op == OP_MINIMUMNUM || op == OP_MAXIMUMNUM;
}
