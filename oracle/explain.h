/* Putting a counterexample into words. */
#pragma once

#include "oracle/oracle.h"

typedef struct {
    const char *name, *type, *value;
    bool matters;
} ExplainedInput;

typedef struct {
    const char *instruction;
    const char *value;  /* or NULL */
    const char *remark; /* such as where it jumps, or that poison begins here; or NULL */
    unsigned depth;
    bool is_guilty; /* it leads to the mismatch, so it is never left out */
} ExplainedStep;

typedef struct {
    VEC(ExplainedStep) steps;
    StringList path; /* the labels of the blocks that it ran through, if it has several */
    const char *outcome;
} ExplainedRun;

typedef struct {
    VEC(ExplainedInput) inputs;
    StringList world; /* what is assumed of memory and callees */
    ExplainedRun runs[SIDES];
    const char *sentence; /* the whole of it, to paste into a report */
} Explanation;

/* Simplifies the counterexample of an incorrect verdict, and describes it. */
Explanation oracle_explain(Oracle *oracle, Verdict *verdict, const OracleOptions *options, Arena *arena);
/* All but the sentence, with each line indented by two spaces or more. Of a run that has more than
 * `most_steps`, which is 3 or more, the middle is left out. */
void explanation_print(const Explanation *explanation, size_t most_steps, Text *text);
/* guilty_steps.c. The step of the target that makes the poison which the mismatch shows; NULL if there is
 * none, or it came through memory. */
const TraceStep *witness_poison_origin(const Witness *witness);
bool witness_stores_differing_byte(const Witness *witness, Side side, const TraceStep *step);
