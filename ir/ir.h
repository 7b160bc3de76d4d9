/* Our compact IR, and how to build it.
 *
 * The unit of work is a case: an entry function, with the functions and globals that it reaches. A function
 * keeps its values in one flat array and refers to them by index. Everything lives in the case's arena. */
#pragma once

#include "ir/attributes.h"
#include "ir/layout.h"
#include "ir/ops.h"

typedef uint32_t IrRef; /* an index into a function's values */
#define IR_NONE UINT32_MAX

enum { IR_MAX_INSTRUCTIONS = 200000 }; /* in a case */

typedef enum { LANE_DEFINED, LANE_UNDEF, LANE_POISON } IrLaneState;

typedef struct {
    IrBits bits; /* 0 unless defined */
    IrLaneState state;
} IrLane;

/* The kinds of metadata that say which accesses do not alias. */
typedef enum { IR_TBAA, IR_TBAA_STRUCT, IR_IN_SCOPES, IR_NOT_IN_SCOPES, IR_NODE_KINDS } IrNodeKind;

/* What an atomic instruction guarantees. Each ordering has the bits of those that are weaker. */
enum {
    IR_UNORDERED = 1 << 0,
    IR_MONOTONIC = 1 << 1,
    IR_ACQUIRES = 1 << 2,
    IR_RELEASES = 1 << 3,
    IR_SEQUENTIAL = 1 << 4,
    IR_UPDATES = 1 << 5, /* a store that no other may come before, once the load before it has been made */
    IR_MAY_ACQUIRE =
        1 << 6, /* the load of a cmpxchg that acquires only if it succeeds, or only if it fails */
};

/* An operand of a node of such metadata: another node, a string, or else a number. */
typedef struct {
    uint32_t node; /* counted from 1; or 0 */
    const char *string;
    uint64_t number;
} IrNodeOperand;
typedef VEC(IrNodeOperand) IrNode;

typedef struct {
    IrOp op;
    IrFlags flags;
    IrType type;
    /* A predicate, the classes that is.fpclass tests, an alignment, or the index of a callee or a global. For
     * a getelementptr, a hash of its `inrange`. */
    uint32_t immediate;
    uint32_t operand_count, link_count;
    uint32_t line;                 /* in the source of a whole program that has debug information; else 0 */
    uint16_t nodes[IR_NODE_KINDS]; /* of the case, counted from 1; or 0 */
    uint8_t ordering;              /* of an atomic instruction; else 0 */
    uint32_t origin;               /* only while the oracle lowers a case: see oracle/lower/ledger.h */
    IrRef *operands;
    uint32_t *links;                  /* a phi's or a terminator's blocks; the indices into an aggregate */
    IrLane *lanes;                    /* of a constant */
    const IrType *element;            /* what an alloca holds, or a getelementptr steps over */
    IrAttributes *attributes;         /* of an argument, a call's result or a load; or NULL */
    IrAttributes *operand_attributes; /* of a call, one for each operand; or NULL */
    IrEffects *effects;               /* of a call; or NULL */
    const char *name;                 /* or NULL */
} IrValue;

typedef VEC(IrRef) IrRefs;

typedef struct {
    IrRefs instructions; /* the last is a terminator */
    const char *name;
} IrBlock;

typedef struct IrCase IrCase;

typedef struct {
    IrCase *owner;
    const char *name;
    bool internal;
    bool is_variadic;
    bool is_replaceable; /* another module's copy of its body, which may be less refined, may be the one that
                            runs */
    uint32_t variadic_from;  /* of a declaration that lowering has fitted to a variadic call: the first such
                                operand, counted from 1 */
    bool is_library;         /* a declaration of one of the C library's functions */
    const char *personality; /* the name of the function that handles its exceptions; or NULL */
    unsigned convention;     /* LLVM's number for the calling convention */
    uint32_t origin;         /* as in IrValue */
    IrType result;
    IrAttributes result_attributes;
    IrEffects effects;
    uint32_t argument_count; /* they are the first values */
    VEC(IrValue) values;
    VEC(IrBlock) blocks; /* the first is the entry; a declaration has none */
} IrFunction;

/* A lane of an initializer to which the address of a global is added, and that of another may be taken
 * away. */
typedef struct {
    uint32_t lane, global;
    uint32_t minus; /* counted from 1; or 0 */
} IrRelocation;

/* A variable; or the address of a function, which has only `function` and a name. */
typedef struct {
    const char *name;
    uint32_t function; /* counted from 1; or 0 */
    IrType type;
    uint64_t alignment; /* 0 if none is given */
    bool internal, constant, unnamed_address, thread_local;
    const char *linkage; /* if it is neither external nor internal, as in "weak_odr"; else NULL */
    const char *section; /* or NULL */
    /* Of an internal variable: nothing in its module can write it; or else, a constructor might. */
    bool is_only_read, may_be_preset;
    IrLane *initializer;    /* or NULL */
    bool is_weak_reference; /* only in a whole program: it is extern_weak */
    bool is_zeroed;         /* only in a whole program: it is defined as zeros, which take no `initializer` */
    VEC(IrRelocation) relocations; /* in order of lane */
    bool is_absolute;              /* it has !absolute_symbol, so its address lies in `addresses` */
    IrRange addresses;             /* here equal ends stand for every address */

} IrGlobal;

/* Only the one definition that is sure to be used may be aligned further, and not if it is part of a table.
 */
static inline bool ir_may_raise_alignment(const IrGlobal *global) {
    return global->initializer && !global->linkage && !global->section;
}

/* The optimizer drops a definition that is available_externally, once it has looked at it. */
static inline bool ir_definition_was_dropped(const IrGlobal *before, const IrGlobal *after) {
    return before->linkage && strcmp(before->linkage, "available_externally") == 0 && !after->initializer;
}

struct IrCase {
    Arena *arena;
    const char *triple, *layout_text; /* "" if the module names none */
    IrLayout layout;
    VEC(IrFunction *) functions; /* the first is the entry */
    VEC(IrGlobal) globals;
    VEC(IrNode) nodes;
};

typedef VEC(IrCase *) IrCases;

IrCase *ir_case_new(Arena *arena);
IrFunction *ir_add_function(IrCase *owner, const char *name, IrType result);
uint32_t ir_add_block(IrFunction *function);

/* Adding a value moves the others: pointers to them do not last. An argument may be added at any time, but
 * one that is not among the first values counts only after ir_tidy. */
static inline IrRef ir_add_value(IrFunction *function, IrValue value) {
    VEC_PUSH(function->owner->arena, &function->values, value);
    return (IrRef)function->values.count - 1;
}

IrRef ir_add_argument(IrFunction *function, IrType type);
IrRef ir_add_constant(IrFunction *function, IrType type, const IrLane *lanes);
/* A constant whose lanes are all `lane`, cut to their width. */
IrRef ir_add_uniform(IrFunction *function, IrType type, IrLane lane);

static inline IrRef ir_add_number(IrFunction *function, IrType type, IrBits bits) {
    return ir_add_uniform(function, type, (IrLane){.bits = bits});
}

/* An instruction that is in no block yet. */
IrRef ir_add_instruction(IrFunction *function, IrOp op, IrType type, const IrRef *operands, unsigned count);
void ir_set_links(IrFunction *function, IrRef instruction, const uint32_t *links, unsigned count);
void ir_append(IrFunction *function, uint32_t block, IrRef instruction);
void ir_insert(IrFunction *function, uint32_t block, size_t position, IrRef instruction);
/* The value's attributes, made if it has none, for changing. */
IrAttributes *ir_edit_attributes(IrFunction *function, IrRef value);

static inline IrFunction *ir_entry(const IrCase *subject) {
    return subject->functions.items[0];
}

static inline IrValue *ir_value(const IrFunction *function, IrRef ref) {
    return &function->values.items[ref];
}

static inline IrValue *ir_operand(const IrFunction *function, const IrValue *user, unsigned index) {
    return ir_value(function, user->operands[index]);
}

static inline IrValue *ir_terminator(const IrFunction *function, uint32_t block) {
    const IrRefs *instructions = &function->blocks.items[block].instructions;
    return ir_value(function, instructions->items[instructions->count - 1]);
}

static inline IrFunction *ir_callee(const IrFunction *caller, const IrValue *call) {
    return caller->owner->functions.items[call->immediate];
}

/* An indirect call has a callee of this name, which only gives its type. The first operand is the address. */
#define IR_INDIRECT "llvm.indirect"

/* An atomicrmw, a cmpxchg or a fence is a call of a function with a body. Its name is this, and then the
 * instruction's words, with a | in the place of the operands. */
#define IR_ATOMIC "llvm.atomic "
/* As in "acq_rel". */
const char *ir_ordering_name(unsigned ordering);

/* A function whose meaning LLVM knows: one of the C library, or an intrinsic that is not one of our
 * operations. If it has a body, that is its meaning, and is never printed. */
static inline bool ir_is_builtin(const IrFunction *function) {
    return function->is_library || string_starts_with(function->name, "llvm.");
}

static inline bool ir_is_users_definition(const IrFunction *function) {
    return function->blocks.count && !ir_is_builtin(function);
}

/* library.c. Does LLVM know what the C library's function of this name does? */
bool ir_names_library_function(const char *name, Arena *arena);

static inline bool ir_is_instruction(const IrValue *value) {
    return ir_ops[value->op].shape != SHAPE_LEAF;
}

/* An instruction that can be moved to any function that has its operands. */
static inline bool ir_is_pure(const IrValue *value) {
    return ir_is_instruction(value) && value->op != OP_PHI &&
           !ir_op_has(value->op, TRAIT_MEMORY | TRAIT_EFFECT);
}

static inline const IrAttributes *ir_attributes(const IrValue *value) {
    return value->attributes ? value->attributes : &ir_no_attributes;
}

static inline const IrAttributes *ir_operand_attributes(const IrValue *call, unsigned index) {
    return call->operand_attributes ? &call->operand_attributes[index] : &ir_no_attributes;
}

/* The operand that a phi takes when it is reached from `block`, or IR_NONE. */
IrRef ir_incoming(const IrValue *phi, uint32_t block);
/* Is it a constant with a lane in that state? */
bool ir_has_lane(const IrValue *value, IrLaneState state);
/* Is it a constant whose lanes are all alike? */
bool ir_is_uniform(const IrValue *value);
/* Are they one value, or equal constants, or the same global? */
bool ir_same_operand(const IrValue *one, const IrValue *other);
bool ir_lanes_equal(const IrLane *one, const IrLane *other, unsigned count);

/* Is it a shuffle with an undefined lane in its mask, in a release where that gives undef? */
static inline bool ir_has_undef_mask(const IrFunction *function, const IrValue *value, unsigned release) {
    return value->op == OP_SHUFFLE && release < IR_SINCE_POISON_MASK &&
           ir_has_lane(ir_operand(function, value, 2), LANE_POISON);
}

/* For each value: is it an alloca that is dead until a lifetime.start? */
bool *ir_find_late_locals(const IrFunction *function, Arena *arena);
bool ir_same_signature(const IrFunction *one, const IrFunction *other);
/* NULL if there is none of that name. */
IrFunction *ir_find_function(const IrCase *subject, const char *name);
const IrGlobal *ir_find_global(const IrCase *subject, const char *name);
unsigned ir_count_uses(const IrFunction *function, IrRef used);
bool ir_contains(const IrCase *subject, IrOp op);
size_t ir_instruction_count(const IrCase *subject);
