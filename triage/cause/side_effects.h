/* Other functions, by which to judge how much else a forced branch would change. */
#pragma once

#include "triage/cause/experiment.h"

/* Functions in one module. */
typedef struct {
    Text module;
    size_t count;
    bool *fails;   /* for each function; NULL if they were not judged */
    bool *is_idle; /* for each function, whether the pass leaves it alone */
    uint64_t
        *outputs; /* a hash for each, of what LLVM makes of it; NULL until it is needed, or if LLVM fails */
} FunctionSet;

enum { GENERATED_SAMPLES = 4 };

typedef struct {
    FunctionSet generated[GENERATED_SAMPLES]; /* they are kept apart, since LLVM may crash on one */
    FunctionSet near_misses;                  /* mutants of the failing case */
    Text passing;                             /* those of the near misses that pass */
    Map answers;                              /* of controls_are_spared, by the hash of the cure */
} Controls;

/* They are the same each time for one case. They live in the experiment's arena. */
Controls controls_for(Experiment *experiment, const char *pass);

/* What a cure does to a sample. */
typedef struct {
    size_t changed, disturbed; /* the functions that the pass changes rightly, and those of them that now come
                                  out otherwise */
    size_t failing, missed;    /* those that fail, and those of them that still come out the same */
} SideEffects;

SideEffects sample_under(FunctionSet *sample, Experiment *experiment, const Cure *cure);
/* Does the cure leave nearly all of the pass's other work as it is? False if too little of that was seen. */
bool controls_are_spared(Controls *controls, Experiment *experiment, const Cure *cure);
