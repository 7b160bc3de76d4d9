/* The work of ubcheck. The parent hands out tasks and passes the results on in order; children parse,
 * optimize and decide. */
#pragma once

#include "oracle/explain.h"
#include "triage/triage.h"

/* A pair file, two files, or a file to optimize. */
typedef struct {
    const char *paths[SIDES]; /* the second is NULL unless there are two files */
    Text contents[SIDES];     /* read by the parent if the user named them, since they may be pipes */
    bool in_directory;        /* so it need not hold a pair */
} CheckInput;

enum { OUTCOME_OPT_FAILED = VERDICT_KINDS, OUTCOME_KINDS };

/* What is said of one function. */
typedef struct {
    const char *file, *function;
    const char *pipeline; /* if it comes from a RUN line; else NULL */
    bool reversed;
    unsigned outcome; /* a VerdictKind, or OUTCOME_OPT_FAILED */
    Method method;
    Reason reason;
    const char *note, *warning;
    const char *pass; /* the first that goes wrong */
    Answer needs_undef;
    const Explanation *explanation;
} CheckRecord;

typedef struct {
    VEC(CheckInput) inputs;
    OracleOptions
        options; /* a release of 0 stands for that of the optimizer if it runs, and else for `pair_release` */
    unsigned pair_release;
    Optimizer *optimizer;
    const char *pipeline;     /* or NULL */
    StringList functions;     /* those to check; empty for all */
    const char *names[SIDES]; /* "src" and "tgt" */
    bool bidirectional;
    unsigned jobs;
    void (*print_record)(const CheckRecord *record, Text *text);
} CheckPlan;

typedef struct {
    size_t outcomes[OUTCOME_KINDS];
    size_t bad_inputs;
} CheckTotals;

typedef void CheckOutput(void *state, bool is_record, const char *text);

/* Calls `output` with each record, error or note, in the order of the inputs. */
bool check_run(const CheckPlan *plan, CheckOutput *output, void *state, CheckTotals *totals, Error *error);
