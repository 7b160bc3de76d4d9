/* Drawing mutations and their sites. A fold that is right is usually one flag, one constant or one lane away
 * from where it is wrong, so most mutants are near their parent. */
#include "gen/mutations.h"
#include "ir/edit.h"
#include "ir/verify.h"

enum { LARGE_CASE = 24, MANY_ARGUMENTS = 8, SITES_TRIED = 6 };

static const Mutations *const registries[] = {&mutate_in_place, &mutate_shape};

static const Mutation *draw_mutation(Rng *rng, bool may_grow, bool stays_near) {
    const Mutation *drawn = NULL;
    unsigned total = 0;
    for (size_t r = 0; r < COUNT_OF(registries); r++) {
        for (const Mutation *mutation = registries[r]->items;
             mutation < registries[r]->items + registries[r]->count; mutation++) {
            unsigned weight = stays_near ? mutation->near_weight : mutation->weight;
            weight = may_grow || !mutation->grows ? weight : 0;
            if (weight && rng_below(rng, total += weight) < weight)
                drawn = mutation;
        }
    }
    return drawn;
}

/* What is added takes after what is there. */
static void note_types_and_constants(Generator *generator) {
    const IrFunction *function = generator->function;
    gen_choose_types(generator);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (!gen_handles(value->type))
            continue;
        if (value->op == OP_CONSTANT && value->type.kind == IR_INTEGER)
            VEC_PUSH(function->owner->arena, &generator->constants,
                     (IrBits)ir_signed(value->lanes[0].bits, value->type.width));
        if (value->op == OP_CONSTANT)
            continue;
        if (value->type.width > 3)
            *(value->type.kind == IR_FLOAT ? &generator->floating : &generator->integer) =
                ir_with_count(value->type, 0);
        generator->lanes = value->type.count > 1 ? value->type.count : generator->lanes;
    }
}

/* False if the case is left invalid. The site is drawn from the values after the arguments, which in a tidy
 * function begin with the instructions. */
static bool apply(const Mutator *mutator, const Mutation *mutation, IrCase *subject, Rng *rng) {
    Scope scope = {.seed = rng_next(rng)};
    IrFunction *function = ir_entry(subject);
    Mutating mutating = {{.grammar = mutator->grammar,
                          .profile = gen_draw_profile(mutator->profile, rng),
                          .release = mutator->release,
                          .rng = {rng_next(rng)},
                          .function = function,
                          .scope = &scope},
                         .mutator = mutator};
    note_types_and_constants(&mutating.generator);
    size_t count = 0;
    for (size_t block = 0; block < function->blocks.count; block++)
        count += function->blocks.items[block].instructions.count;
    for (unsigned attempt = 0; attempt < SITES_TRIED; attempt++) {
        mutating.site = function->argument_count + rng_below(rng, count);
        if ((mutation->suits_builtins || !mutating_is_at_builtin(&mutating)) && mutation->apply(&mutating)) {
            ir_apply_forwards(function);
            ir_tidy_fully(subject);
            return ir_verify(subject, mutator->release, &(Error){.arena = subject->arena});
        }
    }
    return true;
}

static IrCase *if_changed(IrCase *mutant, const IrCase *parent) {
    return ir_instruction_count(mutant) > 1 && !ir_equal(mutant, parent) ? mutant : NULL;
}

IrCase *gen_apply_mutation(const Mutator *mutator, const Mutation *mutation, const IrCase *parent,
                           uint64_t seed, Arena *arena) {
    IrCase *mutant = ir_copy(parent, arena);
    return apply(mutator, mutation, mutant, &(Rng){seed}) ? if_changed(mutant, parent) : NULL;
}

IrCase *gen_crossover(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena) {
    return gen_apply_mutation(mutator, mutation_splice, parent, seed, arena);
}

IrCase *gen_mutant(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena) {
    static const unsigned counts[2][8] = {{1, 1, 1, 1, 2, 2, 2, 3}, {1, 1, 2, 2, 2, 3, 3, 4}};
    Rng rng = {seed};
    IrCase *mutant = ir_copy(parent, arena);
    for (unsigned left = counts[mutator->stays_near][rng_below(&rng, COUNT_OF(counts[0]))]; left; left--) {
        bool may_grow =
            ir_instruction_count(mutant) < LARGE_CASE && ir_entry(mutant)->argument_count < MANY_ARGUMENTS;
        if (!apply(mutator, draw_mutation(&rng, may_grow, mutator->stays_near), mutant, &rng))
            return NULL;
    }
    return if_changed(mutant, parent);
}

static bool tangle(Mutating *mutating) {
    gen_tangle(&mutating->generator);
    return true;
}

IrCase *gen_large_mutant(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena) {
    enum { MOST_MUTATIONS = 10, SPLICES = 40 };
    static const Mutation tangling = {"tangle", .apply = tangle, .suits_builtins = true};
    Rng rng = {seed};
    const IrCase *current = parent;
    for (unsigned left = rng_below(&rng, MOST_MUTATIONS + 1); left; left--) {
        const Mutation *mutation =
            rng_percent(&rng, SPLICES) ? mutation_splice : draw_mutation(&rng, true, false);
        const IrCase *mutant = gen_apply_mutation(mutator, mutation, current, rng_next(&rng), arena);
        current = mutant ? mutant : current;
    }
    IrCase *tangled = gen_apply_mutation(mutator, &tangling, current, rng_next(&rng), arena);
    return tangled ? tangled : if_changed(ir_copy(current, arena), parent);
}
