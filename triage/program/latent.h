/* A pass may make code undefined and do no harm itself, as with a wrong `nsw`. The program then misbehaves
 * only after a later step, which is right. */
#pragma once

#include "triage/triage.h"

/* The passes of a pipeline, run one by one on some of a module's functions. */
typedef struct {
    const Triage *triage;
    const Pipeline *pipeline;
    StringList passes;
    size_t next;
    const char *first, *module; /* before the passes, and as those so far have left it */
    /* Of the last lead: */
    Finding step; /* its pass, on the module. That is no failure */
    const char *function;
} LatentSearch;

/* The functions are those that `part` has code from. */
LatentSearch latent_begin(const Triage *triage, const char *module, const Pipeline *pipeline,
                          const char *part, Arena *arena);
/* The next case that the oracle refutes, at most one for each pass and one for them all; or no failure. */
Finding latent_next(LatentSearch *search, double deadline, Arena *arena);
