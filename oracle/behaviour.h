/* What a whole program does: its output and how it ends. */
#pragma once

#include "oracle/interpreter/interpreter.h"

enum { BEHAVIOUR_MOST_STEPS = 500000000 }; /* of a program that is compared with its optimized self */

typedef struct {
    ProgramRun run;
    Text output;        /* both streams, as they were written */
    bool is_repeatable; /* it does the same under other choices of undef and of addresses */
    bool is_suspicious; /* it is not compared, but it did something else than its source */
} ProgramBehaviour;

/* Keeps the behaviour of the last source, which is often asked for again. A zeroed one is ready. */
typedef struct {
    Arena arena;
    uint64_t hash;
    ProgramBehaviour behaviour;
} BehaviourCache;

/* Might the module be a whole program? */
bool behaviour_has_main(const char *module);
/* The result lasts until the cache is next used. */
const ProgramBehaviour *behaviour_of_source(BehaviourCache *cache, const char *module, unsigned release,
                                            uint64_t most_steps);
/* Is there just one thing that a correct compiler can make it do? */
bool behaviour_is_definite(const ProgramBehaviour *source);
/* The target gets many times the steps that the source took. */
ProgramBehaviour behaviour_of_target(const ProgramBehaviour *source, const char *module, unsigned release,
                                     Arena *arena);
bool behaviours_equal(const ProgramBehaviour *one, const ProgramBehaviour *other);
/* A sentence on how two behaviours that are not equal differ. */
const char *behaviour_describe_change(const ProgramBehaviour *source, const ProgramBehaviour *target,
                                      Arena *arena);
