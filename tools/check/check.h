/* The inside of ubcheck. The parent hands out tasks and prints; children parse, optimize and decide. */
#pragma once

#include "oracle/explain.h"
#include "triage/triage.h"

/* A pair file, two files, or a file to optimize. */
typedef struct {
    const char *paths[SIDES]; /* the second is NULL unless there are two files */
    Text contents[SIDES];     /* read by the parent if the user named them, since they may be pipes */
    bool in_directory;        /* so it need not hold a pair */
} CheckInput;

typedef struct {
    VEC(CheckInput) inputs;
    OracleOptions options;
    Optimizer *optimizer; /* with `pipeline`; else NULL */
    const char *pipeline;
    StringList functions;     /* those to check; empty for all */
    const char *names[SIDES]; /* "src" and "tgt" */
    bool json, bidirectional;
    unsigned jobs;
} CheckPlan;

enum { OUTCOME_OPT_FAILED = VERDICT_KINDS, OUTCOME_KINDS };

/* What is said of one function. */
typedef struct {
    const char *file, *function;
    bool reversed;
    unsigned outcome; /* a VerdictKind, or OUTCOME_OPT_FAILED */
    Method method;
    Reason reason;
    const char *note, *warning;
    const char *pass; /* the first that goes wrong */
    Answer needs_undef;
    const Explanation *explanation;
} CheckRecord;

/* output.c */
const char *outcome_name(unsigned outcome);
void check_print_record(const CheckRecord *record, bool json, Text *text);

/* worker.c. A request is a CheckTask and then a function's name; or no name, to list the functions. */
typedef struct {
    size_t input;
    bool reversed;
} CheckTask;

/* The first byte of a reply: an outcome, before the record's text; or one of these. */
enum { REPLY_FUNCTIONS = 'F', REPLY_ERROR = 'E' };

typedef struct CheckWorker CheckWorker;

CheckWorker *check_worker_new(const CheckPlan *plan, Arena *arena);
void check_worker_serve(void *state, const Text *request, Text *reply);

/* schedule.c */
typedef struct {
    size_t outcomes[OUTCOME_KINDS];
    size_t bad_inputs;
} CheckTotals;

typedef void CheckOutput(void *state, bool is_error, const char *text);

/* Calls `output` with each record or error, in the order of the inputs. */
bool check_run(const CheckPlan *plan, CheckOutput *output, void *state, CheckTotals *totals, Error *error);
