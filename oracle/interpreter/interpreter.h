/* The interpreter runs a whole program once, on concrete values, and stops at the first undefined behaviour.
 * It touches nothing of the host: the program's streams go through the two functions that it is given. */
#pragma once

#include "ir/ir.h"

enum { PROGRAM_MOST_DEPTH = 100000, PROGRAM_DEFAULT_MEGABYTES = 1024 };
#define PROGRAM_DEFAULT_STEPS UINT64_C(10000000000)

typedef struct {
    unsigned release;     /* whose semantics hold */
    StringList arguments; /* with the program's name first */
    uint64_t steps, megabytes;
    uint64_t seed; /* for what the semantics leave open: undef, NaNs, and where objects lie */
    /* an optimizer may leave loads that break !tbaa or noalias, if it does not use them */
    bool ignores_aliasing;
    bool is_shallow;         /* it cannot need the deepest stack, so filling that is an endless recursion */
    bool takes_no_shortcuts; /* for tests, which hold the fast way against the general one */
    void (*write)(void *state, int descriptor, const char *bytes, size_t length);
    int (*read)(void *state); /* one byte of the standard input, or -1; NULL for no input */
    void *state;
} ProgramOptions;

typedef enum {
    PROGRAM_EXITED,
    PROGRAM_ABORTED,
    PROGRAM_UNDEFINED,
    PROGRAM_UNSUPPORTED,
    PROGRAM_OUT_OF_STEPS,
    PROGRAM_OUT_OF_MEMORY
} ProgramEnd;

typedef struct {
    ProgramEnd end;
    int code; /* if it exited */
    uint64_t steps;
    /* These are set unless it exited. */
    const char *why;
    StringList backtrace;      /* each an instruction and its function, the innermost first */
    const char *poison_origin; /* the same for where the poison at fault began; or NULL */
} ProgramRun;

/* The program comes from module_import_program, and gets bodies for some of its intrinsics. */
ProgramRun interpreter_run(IrCase *program, const ProgramOptions *options, Arena *arena);
/* Why and where it stopped, in several lines. */
const char *interpreter_describe_stop(const ProgramRun *run, Arena *arena);
