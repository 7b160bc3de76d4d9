/* The generator's inside. It builds from the result down, so whatever it makes has a use. */
#pragma once

#include "base/rng.h"
#include "gen/grammar.h"
#include "gen/pattern.h"

enum { GEN_MAX_LANES = 8 };

/* A production, with its pattern parsed. */
typedef struct {
    Production production;
    Pattern pattern;
} Rule;

/* For each production, the sum of the weights up to and with its own. */
typedef VEC(unsigned) RunningWeights;

struct Grammar {
    Arena *arena;
    VEC(Rule) productions, wrappers;
    RunningWeights *running_weights; /* for each profile and each kind of result */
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
} Scope;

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
    Scope *scope;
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
/* The pattern, or else a production, with `value` as its `a`. */
IrRef gen_on_top(Generator *generator, const Pattern *pattern, IrRef value, IrType type);
/* IR_NONE if there is none. */
IrRef gen_choose_of_type(Generator *generator, const IrRefs *values, IrType type);
/* The profile itself, or for the mix one of its parts. */
const GenProfile *gen_draw_profile(const GenProfile *profile, Rng *rng);
/* Sets the function's favourite types, and returns one for its result. */
IrType gen_choose_types(Generator *generator);
void gen_bind(Generator *generator, char letter, IrRef value);
/* Adds an instruction to the current block. */
IrRef gen_emit(Generator *generator, IrOp op, IrType type, const IrRef *operands, unsigned count);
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
IrRef gen_operation(Generator *generator, const Pattern *pattern, IrType type);
/* Perhaps gives the attributes a range or excluded classes. */
void gen_add_value_promise(Generator *generator, IrAttributes *attributes, IrType type, unsigned percent);

/* constants.c */
/* Finds the number that a constant of the pattern language goes by. */
bool gen_find_constant(const char *name, unsigned *constant);
IrRef gen_constant(Generator *generator, unsigned constant, IrType type);
/* One that is unrelated to the production's own. */
IrRef gen_any_constant(Generator *generator, IrType type);
unsigned gen_hole_lane(Generator *generator, unsigned count);
IrBits gen_number(Generator *generator, unsigned width);

/* constructs.c */
typedef struct {
    const char *name;
    Construct *make;
    uint64_t operand_counts; /* bit N is set if it can take N operands */
} ConstructRow;

/* NULL if there is no construct of that name. */
const ConstructRow *gen_construct_named(const char *name);

/* memory.c */
Construct gen_read, gen_write, gen_fill, gen_copy, gen_escape, gen_use, gen_alias, gen_step, gen_distance;
/* One that is at hand, or else a new object. */
IrRef gen_old_pointer(Generator *generator);

/* lanes.c */
Construct gen_each, gen_across;
