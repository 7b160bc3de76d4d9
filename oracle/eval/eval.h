/* The evaluator: runs both sides of a pair on many inputs at once, to find one that tells them apart. */
#pragma once

#include "oracle/eval/trace.h"
#include "oracle/pair.h"
#include "oracle/reason.h"

/* How the target departs from the source. */
typedef struct {
    Reason reason;
    enum { AT_ENDING, AT_RESULT, AT_CALL, AT_OPERAND, AT_MEMORY, AT_NEW_STORE, AT_ATOMIC } place;
    unsigned lane, operand;
    unsigned call_number; /* counted from 1; for memory, 0 means when the function ends */
    const char *callees[SIDES];
    unsigned object;
    uint64_t offset;
    IrType type;
    IrLane source, target, other_target;
    bool source_is_open, target_is_open; /* the value is only one of those that the side may give */
} Mismatch;

/* An input on which the sides were seen to differ, and how each of them ran. */
typedef struct {
    Input input;
    Mismatch mismatch;
    Trace traces[SIDES];
} Witness;

typedef enum {
    EVAL_PASSED,    /* nothing was seen to be wrong */
    EVAL_PROVED,    /* every input was tried, and none left a choice unseen */
    EVAL_SUSPECTED, /* there is a witness, but other choices of the source may answer it */
    EVAL_REFUTED,
} EvalOutcome;

typedef struct {
    EvalOutcome outcome;
    Witness witness;
    bool source_defined;  /* on some input the source was neither undefined nor wholly poison */
    bool source_ran;      /* on some input it was not undefined, whatever it chose */
    bool source_returned; /* on some input */
} EvalResult;

typedef struct {
    unsigned rounds; /* of 128 runs each */
    unsigned fuel;   /* for how many jumps back, in a run */
    uint64_t seed;
    bool may_be_sparse; /* a pair that does much with memory gets fewer runs, since each is slow */
    bool is_long;       /* there are only a few runs, but they may take many steps and use large objects */
    bool skips_nans;    /* eval_exhaust leaves out the inputs that hold one */
} EvalEffort;

/* Memory that is reused from one run to the next. A zeroed one is ready. */
typedef struct {
    Arena runs, scratch, tables;
} Evaluator;

void evaluator_free(Evaluator *evaluator);

/* How many rounds it would take to try every input that is not undef; UINT64_MAX if that cannot be done. */
uint64_t eval_rounds_to_exhaust(const Pair *pair);
/* Tries every such input. Results, here and below, live in `arena`. */
EvalResult eval_exhaust(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena);
/* Tries likely inputs; undef among them where the pair allows it. */
EvalResult eval_search(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena);
/* Tries one input, with many choices. Any difference at all counts as suspect. */
EvalResult eval_replay(Evaluator *evaluator, const Pair *pair, const Input *input, EvalEffort effort,
                       Arena *arena);

/* fit.c. Shrinks each of the caller's objects to what the source accesses on that input, and what the
 * arguments point to. Returns the bytes that each object then begins with, but for one of over 64 KB; or NULL
 * if the source does not return. */
const IrLane **eval_fit_objects(Evaluator *evaluator, const Pair *pair, Input *input, unsigned fuel,
                                Arena *arena);
