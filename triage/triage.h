/* Optimize, check, confirm: does a case fail, how, in which pass, and with what signature? */
#pragma once

#include "compiler/run/optimizer.h"
#include "oracle/oracle.h"

typedef enum { FAILURE_NONE, FAILURE_MISCOMPILE, FAILURE_CRASH, FAILURE_HANG, FAILURE_INVALID } FailureKind;
typedef enum { ANSWER_UNDECIDED, ANSWER_NO, ANSWER_YES } Answer;

typedef struct {
    Optimizer *optimizer;
    Oracle *oracle;
    OracleOptions options;
} Triage;

/* What came of optimizing one case. It points into the arena that it was made in. */
typedef struct {
    FailureKind kind;
    const char *pipeline;
    IrCase *source; /* NULL for a module that our IR cannot hold */
    OptResult result;
    Verdict verdict; /* if the optimizer gave a target */
    Answer needs_undef;
} Finding;

/* With the oracle's usual options for that optimizer. */
Triage triage_new(Optimizer *optimizer, Oracle *oracle, Effort effort);
/* Has the oracle begin with the finding's counterexample, if any. The finding must outlive that use. */
void triage_try_first(Triage *triage, const Finding *finding);
const char *failure_name(FailureKind kind);
/* FAILURE_NONE if no kind has that name. */
FailureKind failure_named(const char *name);
/* What the optimizer's own status shows, without the oracle. */
FailureKind failure_of(OptStatus status);

/* Checks a result that the optimizer has given already. */
Finding triage_judge(Triage *triage, IrCase *source, const char *pipeline, OptResult result, Arena *arena);
/* The same, but a quick oracle's mere suspicion is settled. */
Finding triage_judge_firmly(Triage *triage, IrCase *source, const char *pipeline, OptResult result,
                            Arena *arena);
/* Optimizes the case alone, and checks the result. */
Finding triage_examine(Triage *triage, IrCase *source, const char *pipeline, Arena *arena);
/* The finding again, in another arena. Its kind is FAILURE_NONE if the oracle does not repeat its verdict. */
Finding triage_keep(Triage *triage, const Finding *finding, Arena *arena);
/* Does another optimizer fail on the source too, in any way; or is it unable to read it? */
bool triage_fails_too(Triage *other, const Finding *finding, Arena *arena);
/* Is it the same kind of failure, and for a crash the same crash? */
bool triage_same_failure(const Finding *one, const Finding *other);

/* undef.c. Does the finding, as it stands, have no undef in its source or its counterexample? */
bool triage_is_free_of_undef(const Finding *finding, unsigned release);
bool triage_mentions_undef(const IrCase *subject, unsigned release);
/* Before LLVM 17, an undefined lane of a mask gave undef; now it gives poison. */
bool triage_has_old_mask(const IrCase *subject, unsigned release);
/* Sets `needs_undef`. If the bug shows without undef, the finding becomes that one. */
void triage_remove_undef(Triage *triage, Finding *finding, Arena *arena);
/* The same question for a pair, which has no optimizer to run again: undef becomes poison on both sides. */
Answer triage_pair_needs_undef(Oracle *oracle, const Verdict *verdict, OracleOptions options, Arena *arena);

/* blame.c. Returns the name of the first pass that goes wrong. If that pass also fails alone, on the IR just
 * before it, the finding becomes that one; else its pipeline is cut down as far as it can be. */
const char *triage_blame(Triage *triage, Finding *finding, Arena *arena);

/* The same search, for a failure of any sort. */
typedef struct {
    /* Does `pipeline` fail in the same way: on the input, or if `before` is not NULL, on what that pipeline
     * makes of it? If so, that is from now on the pipeline and the input. */
    bool (*adopt)(void *state, const char *before, const char *pipeline);
    void *state;
    Optimizer *optimizer;
    Arena *arena;
} Suspect;

const char *triage_blame_suspect(const Suspect *suspect, const char *pipeline);

/* cones.c. The small expressions in a case's entry, each as a case. They share its triple and layout. */
IrCases triage_cones(const IrCase *subject, Arena *arena);
/* The expression that a case of one block returns, with each instruction in turn made an argument. */
IrCases triage_prunings(const IrCase *subject, Arena *arena);

/* signature.c. What reduced findings of one bug have in common: the pass, and the rewrite or the crash. */
const char *triage_signature(const Finding *finding, const char *pass, Arena *arena);
/* The operations of a case, in words: "fshl", "select of icmp". */
const char *triage_describe(const IrCase *subject, Arena *arena);

/* The set of operations in a case, with those that differ only in direction or signedness counted as one. */
typedef struct {
    uint64_t words[(IR_OP_COUNT + 63) / 64];
} OpSet;

OpSet triage_operations(const IrCase *subject);
/* Those of the source, as a signature lists them; none for a crash. */
OpSet triage_operations_in(const char *signature, Arena *arena);
bool op_set_includes(const OpSet *whole, const OpSet *part);
/* Of a failure other than a miscompilation: its detail, less what varies between cases of one bug. */
const char *triage_symptom(const Finding *finding);
