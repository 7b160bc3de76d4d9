/* The work of ubcheck. The parent hands out tasks and passes the results on in order; children parse,
 * optimize and decide. */
#pragma once

#include "oracle/explain.h"
#include "oracle/native/execute.h"
#include "triage/triage.h"

/* A pair file, two files, or a file to optimize. */
typedef struct {
    const char *paths[SIDES]; /* the second is NULL unless there are two files */
    Text contents[SIDES];     /* read by the parent if the user named them, since they may be pipes */
    bool in_directory;        /* so it need not hold a pair */
} CheckInput;

enum { OUTCOME_OPT_FAILED = VERDICT_KINDS, OUTCOME_KINDS };

/* One pass of a pipeline that changed the function, and the verdict on that change. */
typedef struct {
    const char *pass;
    VerdictKind verdict;
} CheckedStep;
typedef VEC(CheckedStep) CheckedSteps;

/* What is said of one function. */
typedef struct {
    const char *file, *function;
    const char *pipeline; /* if it comes from a RUN line; else NULL */
    bool reversed;
    unsigned width;   /* that the pair was given; or 0 */
    unsigned outcome; /* a VerdictKind, or OUTCOME_OPT_FAILED */
    Method method;
    Reason reason;
    const char *note, *warning;
    const char *pass; /* the first that goes wrong */
    Answer needs_undef;
    const Explanation *explanation;
    const Execution *execution; /* of compiled code that is wrong; or NULL */
    bool is_unchanged;          /* by the optimizer */
    CheckedSteps steps;         /* if the pipeline was checked pass by pass */
    const char *pair;           /* the module with @src and @tgt, if it was asked for */
    const char *saved_pair;     /* the file that holds it; or NULL */
} CheckRecord;

typedef struct {
    VEC(CheckInput) inputs;
    /* a release of 0 stands for that of the optimizer if it runs, and else for `pair_release` */
    OracleOptions options;
    unsigned pair_release;
    Optimizer *optimizer;
    const Pipeline *pipeline; /* or NULL */
    StringList functions;     /* those to check; empty for all */
    const char *names[SIDES]; /* "src" and "tgt" */
    bool bidirectional, shows_pairs, stops_at_error;
    const char *pair_directory; /* or NULL */
    size_t megabytes;           /* for each child */
    unsigned jobs;
    VEC(unsigned) widths; /* to check each pair at; empty for the one that it has */
    double deadline;      /* for the whole run; or 0 */
    void (*print_record)(const CheckRecord *record, Text *text);
} CheckPlan;

typedef struct {
    size_t outcomes[OUTCOME_KINDS];
    size_t bad_inputs, dropped;
    size_t refused; /* sound inputs that the optimizer did not accept */
} CheckTotals;

typedef void CheckOutput(void *state, bool is_record, const char *text);

/* Calls `output` with each record, error or note, in the order of the inputs. */
bool check_run(const CheckPlan *plan, CheckOutput *output, void *state, CheckTotals *totals, Error *error);
