/* Child processes, with limits on time and memory. No shell is involved, and no child outlives its parent.
 *
 * The parent enforces the limit on memory by watching what is resident. An rlimit would count address space,
 * of which a program that is built with a sanitizer reserves terabytes. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

enum { PROCESS_WATCH_MILLISECONDS = 50 };

/* How the sandbox keeps a child apart. Its program is named by a path. */
typedef struct {
    char **environment;
    /* Runs in the child, last of all, in its parent's memory; so it may only make system calls. If it is
     * false, errno says why, and the program is not started. */
    bool (*prepare)(void *state);
    void *state;
} ProcessIsolation;

typedef struct {
    double seconds;          /* of wall time; 0 for no limit */
    size_t megabytes;        /* resident, with its descendants; 0 for no limit */
    size_t output_megabytes; /* for each stream or file that it writes; 0 for FILE_MAX_MEGABYTES */
    bool is_traced; /* it stops before its first instruction, for the caller to run it under ptrace */
    const ProcessIsolation *isolation; /* or NULL */
} ProcessLimits;

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_OUT_OF_MEMORY,
    PROCESS_TOO_MUCH_OUTPUT
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code; /* the exit code or the signal */
    Text output, errors;
    int start_error; /* the errno, if the child could not start the program; else 0 */
} ProcessResult;

/* Like fork. The child leads a process group of its own, so that Ctrl-C reaches only the command itself. */
pid_t process_fork(void);
/* Kills the child's whole group, waits for the child, and says how it ended. */
void process_reap(pid_t child, ProcessResult *result);

/* Runs `command` with `input` on its standard input. False only if it could not be started. */
bool process_run(const StringList *command, const Text *input, ProcessLimits limits, Arena *arena,
                 ProcessResult *result, Error *error);

/* A command that is running. */
typedef struct {
    pid_t id;
    int streams[3];
    int lifeline; /* closing it, as our own death does, kills all that the command has started */
    double deadline;
    ProcessLimits limits;
    ProcessEnd broken_limit; /* if it was killed for that; else 0 */
    int start_error;         /* the child writes it */
} Process;

/* The two halves of process_run, for running several at once. */
bool process_start(Process *process, const StringList *command, const Text *input, ProcessLimits limits,
                   Error *error);
ProcessResult *process_finish(Process *processes, size_t count, Arena *arena);

/* From now on, what a killed child had started becomes our child, so that its time is counted and it can be
 * ended too. */
void process_adopt_orphans(void);
/* Kills every child, and then the orphans that they leave. Gives up after a second. */
void process_end_descendants(void);

/* Starts a child that removes the directory once this process has ended, even by SIGKILL. */
void process_remove_at_end(const char *directory);

static inline bool process_succeeded(const ProcessResult *result) {
    return result->end == PROCESS_EXITED && result->code == 0;
}

/* "exit code 1", "SIGSEGV", "timeout", "out of memory" or "too much output". */
const char *process_describe_end(const ProcessResult *result, Arena *arena);
/* The same, and then the first line of its standard error, if it wrote any. */
const char *process_describe_failure(const ProcessResult *result, Arena *arena);

/* A file without a name, for a child to write to; -1 on failure. */
int process_capture_file(void);
/* Appends all that has been written to such a file, and empties it. */
void process_take_captured(int descriptor, Text *text);

/* A file without a name that holds the bytes; -1 on failure. The caller closes it. */
int process_share_bytes(const Text *contents);
/* The path by which a child opens one of our descriptors. */
const char *process_shared_path(int descriptor, Arena *arena);
