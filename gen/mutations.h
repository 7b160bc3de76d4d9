/* The ways to mutate a case. Each changes the generator's function at one instruction, and may leave it
 * invalid. */
#pragma once

#include "gen/generator.h"

typedef struct {
    Generator generator;
    const Mutator *mutator;
    IrRef site;
} Mutating;

typedef struct {
    const char *name;
    unsigned weight;
    bool (*apply)(Mutating *mutating); /* false if it does not fit the site, and has changed nothing */
    unsigned near_weight;              /* its weight for a mutator that stays near */
    bool grows;
    bool suits_builtins; /* it leaves the operands of the site alone */
} Mutation;

typedef struct {
    const Mutation *items;
    size_t count;
} Mutations;

extern const Mutations mutate_in_place, mutate_shape;

static inline IrValue *mutating_value(const Mutating *mutating) {
    return ir_value(mutating->generator.function, mutating->site);
}

/* Can the generator make and use values of this type? */
static inline bool gen_handles(IrType type) {
    return (type.kind == IR_INTEGER || type.kind == IR_FLOAT) && type.width <= 64 &&
           type.count <= GEN_MAX_LANES && !type.scalable;
}

/* Its operands may have to be certain constants. */
static inline bool mutating_is_at_builtin(const Mutating *mutating) {
    const IrValue *value = mutating_value(mutating);
    return value->op == OP_CALL &&
           string_starts_with(ir_callee(mutating->generator.function, value)->name, "llvm.");
}

/* mutate.c: one mutation. NULL if the result is invalid or the same. */
IrCase *gen_apply_mutation(const Mutator *mutator, const Mutation *mutation, const IrCase *parent,
                           uint64_t seed, Arena *arena);

/* mutate_shape.c */
extern const Mutation *const mutation_splice;
/* Fills the generator's `available` and `arguments` with what dominates the site. */
void mutating_look_around(Mutating *mutating);
/* Passes the site's value to an unknown function. */
void mutating_add_use(Mutating *mutating);

/* mutate_in_place.c. The types of such a callee are not ours to change. */
bool mutating_calls_builtin(const IrCase *subject);
