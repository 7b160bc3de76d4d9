/* A blind spot is a simplification that the evaluator and the solver share, and that could make a verdict
 * false. Each is a row of a table, with a test for the pairs that it could matter to. */
#pragma once

#include "oracle/oracle.h"

/* A table ends with a row that has no `why`. */
typedef struct {
    const char *why;
    bool (*spoils_proof)(const Pair *pair);                                  /* or NULL */
    bool (*spoils_counterexample)(const Pair *pair, const Verdict *verdict); /* or NULL */
} BlindSpot;

extern const BlindSpot blind_spots_of_accesses[], blind_spots_of_arguments[], blind_spots_of_undef[],
    blind_spots_of_calls[], blind_spots_of_captures[], blind_spots_of_objects[], blind_spots_of_values[];

/* Why a proof, or a counterexample, may rest on a blind spot; or NULL. */
const char *blind_spot_of_proof(const Pair *pair);
const char *blind_spot_of_counterexample(const Verdict *verdict);
/* loops.c. The same for a proof that leaves out the runs past its bound. */
const char *blind_spot_of_bound(const Pair *pair);
