/* Other functions, by which to judge how much else a forced branch would change. */
#pragma once

#include "triage/cause/experiment.h"

/* Functions in one module. */
typedef struct {
    Text module;
    size_t count;
    bool *fails; /* for each function; NULL if they were not judged */
    uint64_t
        *outputs; /* a hash for each, of what LLVM makes of it; NULL until it is needed, or if LLVM fails */
} Sample;

enum { GENERATED_SAMPLES = 4 };

typedef struct {
    Sample generated[GENERATED_SAMPLES]; /* they are kept apart, since LLVM may crash on one */
    Sample near_misses;                  /* mutants of the failing case */
    Text passing;                        /* those of the near misses that pass */
} Neighbours;

/* They are the same each time for one case. They live in the experiment's arena. */
Neighbours neighbours_of(Experiment *experiment, const char *pass);

/* What a cure does to a sample. Each is a share, from 0 to 1. */
typedef struct {
    double disturbed; /* of the functions that pass, those that now come out otherwise */
    double missed;    /* of those that fail, those that still come out the same */
} SideEffects;

SideEffects sample_under(Sample *sample, Experiment *experiment, const Cure *cure);
/* Of the generated functions, the share that come out otherwise. */
double neighbours_breadth(Neighbours *neighbours, Experiment *experiment, const Cure *cure);
