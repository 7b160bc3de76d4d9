/* The work of ubreduce, done in a child: find the failure in a file, investigate it, and write the result. */
#pragma once

#include "compiler/program/sources.h"
#include "compiler/setup/setups.h"
#include "triage/judges/user_test.h"

typedef struct {
    const char *path;
    Text contents;          /* in UTF-8, or bitcode */
    ProgramSources program; /* the file at that path is its first */
    StringList modules;     /* the IR of its other files */
    bool needs_machine;     /* it has more to it than the interpreter is given */
    bool uses_own_levels; /* no pipeline was named, so each source file gets the one that it is built with */
    Optimizer *optimizer;
    Setups setups;               /* to try, in order */
    UserTest test;               /* if it has a program, it takes the place of the optimizer */
    const char *output, *report; /* the second may be NULL */
    bool prints_result;          /* so `output` is only a temporary file, and the reply has the result */
    const char *directory;       /* for files that are needed only meanwhile */
    uint64_t jobs;
    bool no_undef_inputs;
    bool skips_c; /* a report is written without the search for a C program */
    double deadline;
    int progress; /* a terminal to show it on, or -1 */
} ReduceJob;

enum { REDUCE_DONE = 0, REDUCE_NO_FAILURE = 1, REDUCE_BAD_INPUT = 2 };

typedef struct {
    int code;
    const char *message;  /* describes the result, or says why there is none */
    const char *warnings; /* one to a line */
    const char *result;   /* if it is to be printed; else NULL */
} ReduceReply;

/* Runs the job in a child. False if that died or was interrupted; `end` then says how. */
bool reduce_job_run(ReduceJob *job, ReduceReply *reply, ProcessResult *end, Arena *arena);

/* older_llvm_reduce.c. What an older llvm-reduce runs as its test: is the job's file interesting? If so, it
 * is kept as the best so far. */
bool older_reducer_test(ReduceJob *job, const char *expected_detail, Arena *arena);
