/* Building a grammar from productions. Each is parsed once, when it is added. */
#include "gen/generator.h"
#include "gen/productions/productions.h"

#include <assert.h>

static bool parse_rule(const Grammar *grammar, Production production, Rule *rule, Error *error) {
    *rule = (Rule){.production = production};
    if (!production.makes || production.makes >> MAKES_KINDS || production.group >= GROUPS)
        return FAIL(error, "the production '%s' has no valid kind of result, or no valid group",
                    production.pattern);
    return pattern_parse(production.pattern, grammar->arena, &rule->pattern, error);
}

bool gen_add_production(Grammar *grammar, Production production, Error *error) {
    Rule rule;
    if (!parse_rule(grammar, production, &rule, error))
        return false;
    VEC_PUSH(grammar->arena, &grammar->productions, rule);
    for (const GenProfile *profile = gen_profiles; profile < gen_profiles + gen_profile_count; profile++) {
        for (Makes makes = 0; makes < MAKES_KINDS; makes++) {
            RunningWeights *sums = gen_running_weights(grammar, profile, makes);
            unsigned so_far = sums->count ? sums->items[sums->count - 1] : 0;
            VEC_PUSH(grammar->arena, sums,
                     so_far + (gen_weight(&production, makes) * profile->groups[production.group]));
        }
    }
    return true;
}

/* The same for something that a mutation may wrap around a value `a`. Its group is ignored. */
static bool gen_add_wrapper(Grammar *grammar, Production wrapper, Error *error) {
    Rule rule;
    if (!parse_rule(grammar, wrapper, &rule, error))
        return false;
    VEC_PUSH(grammar->arena, &grammar->wrappers, rule);
    return true;
}

Grammar *gen_grammar(Arena *arena) {
    Grammar *grammar = ARENA_NEW(arena, Grammar, 1);
    grammar->arena = arena;
    grammar->running_weights = ARENA_NEW(arena, RunningWeights, gen_profile_count * MAKES_KINDS);
    Error error = {.arena = arena};
    const Productions *const topics[] = {&gen_integers,   &gen_comparisons, &gen_selects,    &gen_vectors,
                                         &gen_floats,     &gen_control,     &gen_loops,      &gen_accesses,
                                         &gen_identities, &gen_relations,   &gen_algorithms, &gen_calls};
    for (size_t topic = 0; topic < COUNT_OF(topics); topic++)
        for (size_t i = 0; i < topics[topic]->count; i++)
            gen_add_production(grammar, topics[topic]->items[i], &error);
    for (size_t i = 0; i < gen_wrappers.count; i++)
        gen_add_wrapper(grammar, gen_wrappers.items[i], &error);

    assert(!error.message); /* the built-in productions are part of the program */
    return grammar;
}

const GenProfile *gen_profile(const char *name, unsigned release, Error *error) {
    Text names = {.arena = error->arena};
    for (const GenProfile *profile = gen_profiles; profile < gen_profiles + gen_profile_count; profile++) {
        if (strcmp(name, profile->name) == 0) {
            if (release >= profile->since)
                return profile;
            error_format(error, "the profile %s needs LLVM %u or later", name, profile->since);
            return NULL;
        }
        text_printf(&names, "%s%s", names.length ? ", " : "", profile->name);
    }
    error_format(error, "unknown profile '%s' (there are %s)", name, text_string(&names));
    return NULL;
}

bool gen_profile_is_large(const GenProfile *profile) {
    return profile->statements > 0;
}

const GenProfile *gen_large_profile(const GenProfile *profile, unsigned release, Arena *arena) {
    return profile->large ? gen_profile(profile->large, release, &(Error){.arena = arena}) : profile;
}
