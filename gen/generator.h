/* The generator's inside. It builds from the result down, so whatever it makes has a use. */
#pragma once

#include "base/rng.h"
#include "gen/grammar.h"
#include "gen/pattern.h"

enum { GEN_MAX_LANES = 64, GEN_LEARNT_RULES = 1024 };

/* A production, with its pattern parsed. */
typedef struct {
    Production production;
    Pattern pattern;
} Rule;

/* For each production, the sum of the weights up to and with its own. */
typedef VEC(unsigned) RunningWeights;

/* The shapes that have been learnt for one kind of result, in a ring. */
typedef struct {
    Pattern patterns[GEN_LEARNT_RULES];
    Arena arenas[2]; /* one for each half of the ring */
    size_t count;    /* of all that were ever added */
} Learnt;

struct Grammar {
    Arena *arena;
    VEC(Rule) productions, wrappers;
    RunningWeights *running_weights; /* for each profile and each kind of result */
    Learnt learnt[MAKES_KINDS];
    uint64_t learnt_hashes[4 * GEN_LEARNT_RULES]; /* a cache, so that few shapes are learnt twice */
};

static inline RunningWeights *gen_running_weights(const Grammar *grammar, const GenProfile *profile,
                                                  Makes makes) {
    return &grammar->running_weights[((size_t)(profile - gen_profiles) * MAKES_KINDS) + makes];
}

typedef struct {
    char letter;
    IrRef value;
} Binding;

/* One use of a production. */
typedef struct {
    IrType main;         /* what its comparisons compare, and its casts return to */
    IrType narrow, wide; /* what its casts come from, once chosen */
    VEC(Binding) bindings;
    uint64_t seed;            /* of its constants */
    size_t earlier_constants; /* how many there were when it began */
    IrRef overflow_call;      /* or 0 */
    bool is_faithful; /* it is made as it is written; otherwise it is a near miss more often than not */
} Scope;

typedef struct Loop Loop;

/* What the counter of a loop runs through. */
typedef struct {
    IrType type;
    IrBits start, step;
    IrRef bound;
    unsigned predicate;
} LoopRange;

struct Generator {
    const Grammar *grammar;
    const GenProfile *profile;
    unsigned release;
    Rng rng;
    IrFunction *function;
    uint32_t block;
    IrRefs arguments;
    IrRefs available;         /* the values that dominate the end of that block */
    IrType integer, floating; /* the function's favourite scalars */
    unsigned lanes;           /* and its favourite vectors */
    unsigned budget;          /* of productions */
    unsigned statements;      /* that may still be added */
    IrRefs unstored;          /* the values of statements in the open loops */
    Scope *scope;
    const Pattern *root;     /* while the function's outermost production is begun, its pattern */
    Loop *loop;              /* the innermost that is being made; or NULL */
    LoopRange last_range;    /* its type is void until there has been a loop */
    unsigned arm_depth;      /* how many branches the current block depends on */
    unsigned loop_arm_depth; /* and how many the innermost loop does */
    unsigned arm;            /* the number of the innermost arm */
    bool is_helper;          /* the function is not the entry */
    bool orders_accesses;    /* many of its loads and stores are atomic or volatile */
    bool dividing, shifting; /* a constant made now is a divisor, or a shift amount */
    unsigned divisor_depth;  /* how many divisors it is part of */
    unsigned hole_lane; /* where most undef and poison lanes go, so that the other lanes keep their values */
    VEC(IrBits) constants; /* those used so far, to be related to */
};

/* generate.c */
IrRef gen_pattern(Generator *generator, const Pattern *pattern, IrType type);
/* Some value that is not a constant. */
IrRef gen_value(Generator *generator, IrType type);
/* One production of the grammar, whatever the budget. */
IrRef gen_produce(Generator *generator, IrType type);
/* The same, but of the profile's theme if a few draws find one. */
IrRef gen_themed(Generator *generator, IrType type);
/* The pattern, or else a production, with `value` as its `a`. */
IrRef gen_on_top(Generator *generator, const Pattern *pattern, IrRef value, IrType type);
/* IR_NONE if there is none. */
IrRef gen_choose_of_type(Generator *generator, const IrRefs *values, IrType type);
/* The profile itself, or for the mix one of its parts. */
const GenProfile *gen_draw_profile(const GenProfile *profile, Rng *rng);
/* Sets the function's favourite types, and returns one for its result. */
IrType gen_choose_types(Generator *generator);
void gen_bind(Generator *generator, char letter, IrRef value);
/* Gives the function its blocks. */
void gen_fill_function(Generator *generator, const Pattern *body, IrType type);
/* The operand of the pattern that has that number. */
static inline IrRef gen_operand(Generator *generator, const Pattern *pattern, size_t number, IrType type) {
    return gen_pattern(generator, &pattern->operands.items[number], type);
}
static inline IrRef gen_last_operand(Generator *generator, const Pattern *pattern, IrType type) {
    return gen_operand(generator, pattern, pattern->operands.count - 1, type);
}
static inline IrType gen_type_of(const Generator *generator, IrRef ref) {
    return ir_value(generator->function, ref)->type;
}
static inline IrType gen_pointer_type(const Generator *generator) {
    return ir_pointer(&generator->function->owner->layout);
}
/* Adds an instruction to the current block. */
IrRef gen_emit(Generator *generator, IrOp op, IrType type, const IrRef *operands, unsigned count);
/* The same, with the operands written out. */
#define GEN_EMIT(generator, op, type, ...) \
    gen_emit(generator, op, type, (IrRef[]){__VA_ARGS__}, sizeof((IrRef[]){__VA_ARGS__}) / sizeof(IrRef))
IrRef gen_compare(Generator *generator, unsigned predicate, IrRef left, IrRef right);
void gen_add_flags(Generator *generator, IrRef instruction);

static inline bool gen_chance(Generator *generator, unsigned percent) {
    return rng_percent(&generator->rng, percent);
}

static inline unsigned gen_below(Generator *generator, size_t limit) {
    return rng_below(&generator->rng, limit);
}

/* inbounds implies nusw, and LLVM does not print both. */
static inline void gen_drop_implied_flags(IrValue *value) {
    if (value->flags & IR_INBOUNDS)
        value->flags &= ~(IrFlags)IR_NUSW;
}

/* operations.c. How many operands a pattern must give the operation. */
unsigned gen_operand_count(IrOp op);
/* What the word after the operation's colon stands for; -1 if it can take no such word. */
int gen_find_parameter(IrOp op, const char *word);
/* Turns an `and` or an `or` of booleans into the select that stops poison, and back. False if it is
 * neither. */
bool gen_toggle_logical(IrFunction *function, IrRef ref);
IrRef gen_operation(Generator *generator, const Pattern *pattern, IrType type);
/* Perhaps gives the attributes a range or excluded classes. */
void gen_add_value_promise(Generator *generator, IrAttributes *attributes, IrType type, unsigned percent);

/* constants.c */
/* Finds the number that a constant of the pattern language goes by. */
bool gen_find_constant(const char *name, unsigned *constant);
/* Can a pattern compute a constant with this operation? */
bool gen_computes(IrOp op);
IrRef gen_constant(Generator *generator, const Pattern *pattern, IrType type);
/* One that is unrelated to the production's own. */
IrRef gen_any_constant(Generator *generator, IrType type);
unsigned gen_hole_lane(Generator *generator, unsigned count);
IrBits gen_number(Generator *generator, unsigned width);

/* masks.c. -1 if there is no such style. */
int gen_find_mask_style(const char *name);
/* How many lanes the operands of a shuffle have, if its result has `count`. A style of -1 stands for any. */
unsigned gen_mask_sources(Generator *generator, int style, unsigned count);
IrRef gen_mask(Generator *generator, int style, unsigned count, unsigned from, bool two_sources);

/* types.c */
Construct gen_as, gen_with;
bool gen_names_type(const char *word);
/* Casts, splats or picks a lane, as need be. */
IrRef gen_convert(Generator *generator, IrRef value, IrType type);

/* constructs.c. NULL if there is no construct of that name. */
const ConstructRow *gen_construct_named(const char *name);

/* branches.c */
enum { GEN_MAX_ARMS = 8 };
Construct gen_if, gen_both, gen_switch, gen_guard, gen_given, gen_leave, gen_maze;
void gen_jump(Generator *generator, uint32_t block);
void gen_branch(Generator *generator, IrRef condition, uint32_t yes, uint32_t no);
IrRef gen_phi(Generator *generator, IrType type, const IrRef *values, const uint32_t *blocks, unsigned count);
/* What is at hand at one point. Code that may not run forgets what it has made, by going back to this. */
typedef struct {
    size_t available, bindings;
    IrRef overflow_call;
} Checkpoint;
Checkpoint gen_checkpoint(const Generator *generator);
void gen_forget_since(Generator *generator, Checkpoint checkpoint);
/* A pattern in a block that may not run. */
IrRef gen_in_arm(Generator *generator, const Pattern *pattern, IrType type);

/* loops.c */
Construct gen_loop, gen_until, gen_exit, gen_carry, gen_element, gen_update;
/* Within a loop: in an array, at the counter or near it; or a pointer that the loop steps. */
IrRef gen_element_address(Generator *generator, IrType type);

/* memory.c */
Construct gen_read, gen_write, gen_fill, gen_copy, gen_alias, gen_step, gen_distance, gen_at, gen_put,
    gen_index, gen_address, gen_pointer;
/* One that is at hand, or else a new object. */
IrRef gen_old_pointer(Generator *generator);
IrRef gen_step_by(Generator *generator, IrRef base, IrType stepped, IrRef index);
IrRef gen_load(Generator *generator, IrRef pointer, IrType type);
void gen_store(Generator *generator, IrRef value, IrRef pointer);

/* atomics.c */
Construct gen_atomicrmw, gen_cmpxchg, gen_fence;
/* Perhaps makes a load or a store of that type atomic or volatile. */
void gen_order_access(Generator *generator, IrRef access, IrType type);

/* objects.c */
Construct gen_local, gen_variable, gen_table, gen_text, gen_pack;
IrRef gen_new_object(Generator *generator);

/* calls.c */
Construct gen_escape, gen_use, gen_try, gen_helper;
IrRef gen_emit_call(Generator *generator, const IrFunction *callee, const IrRef *operands, unsigned count);
/* Calls an unknown function. There is one for each type of operand: @use.i8, @use.ptr, @use.v2.i8. */
IrRef gen_call_use(Generator *generator, IrRef operand);

/* builtins.c */
Construct gen_call;
bool gen_names_builtins(const char *word);

/* lanes.c */
Construct gen_each, gen_across;

/* scalarize.c. Splits the work on vectors into the same work on each lane, with a few differences. */
void gen_scalarize(Generator *generator);

/* statements.c. Adds up to so many, while the function has any left. */
void gen_add_statements(Generator *generator, unsigned most);

/* tangle.c. Adds phis and uses to a tidy function, and replaces operands by other values. */
void gen_tangle(Generator *generator);
