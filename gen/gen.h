/* Generating cases from a weighted grammar. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct Grammar Grammar;
typedef struct GenProfile GenProfile;

#define GEN_PROFILE_NAMES                                                                                   \
    "int, undef, vector, cfg, fp, memory, loop, arrays, idioms, shuffles, lanes, bundles, calls, modules, " \
    "large-bundles, large-lanes, large-arrays or large-cfg"

/* The built-in grammar. It lives in the arena, and grammar.h can add to it. */
Grammar *gen_grammar(Arena *arena);

/* "mix" draws on several others. NULL, with the error set, if there is no such profile for the release. */
const GenProfile *gen_profile(const char *name, unsigned release, Error *error);

/* Are its functions so large that they are worth only compiling, to see if LLVM crashes? */
bool gen_profile_is_large(const GenProfile *profile);
/* The large profile that is most like this one; NULL if the release is too old for it. */
const GenProfile *gen_large_profile(const GenProfile *profile, unsigned release, Arena *arena);

/* A case that is valid for `release` and has no dead code. Its entry is @f. The same seed and number give the
 * same case. */
IrCase *gen_case(const Grammar *grammar, const GenProfile *profile, unsigned release, uint64_t seed,
                 uint64_t number, Arena *arena);
/* The same, for that layout rather than the default one. */
IrCase *gen_case_for(const IrLayout *layout, const Grammar *grammar, const GenProfile *profile,
                     unsigned release, uint64_t seed, uint64_t number, Arena *arena);

typedef struct {
    const Grammar *grammar;
    const GenProfile *profile; /* for what is added */
    unsigned release;
    IrCases donors;      /* to splice from; may be empty */
    bool stays_near;     /* it makes only the changes that tend to leave a fold firing, and wrong */
    bool adds_fast_math; /* which sets off more folds, but leaves the oracle less to judge */
} Mutator;

/* A tidy, valid case that differs from `parent` by a few mutations; or NULL, if those that were drawn gave
 * none. The parent must be tidy, and its values without names. */
IrCase *gen_mutant(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena);
/* The same for a large profile, and a parent such as a front end writes: many mutations, with deep pieces of
 * the donors spliced in, and then tangled as a large function is. */
IrCase *gen_large_mutant(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena);
/* Like gen_mutant, with a piece of one of the donors spliced in. */
IrCase *gen_crossover(const Mutator *mutator, const IrCase *parent, uint64_t seed, Arena *arena);
/* All the cases that differ from the parent in one thing that a fold might have to check: a flag, an
 * attribute, a lane, a use, the order of operands, a predicate, a width, or a constant at a small width. */
IrCases gen_neighbours(const Mutator *mutator, const IrCase *parent, Arena *arena);

/* Adds a block that nothing leads to. LLVM accepts the result, though our own verifier may not; tidying takes
 * the block away again. */
void gen_add_unreachable_block(IrCase *subject, uint64_t seed);
