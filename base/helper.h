/* A function that runs in a child process, so that a crash, a hang or a blow-up costs one call.
 *
 * The child starts at the first request, as a copy of the caller, and serves one request after another.
 * After a failure the next request starts a new one. */
#pragma once

#include "base/process.h"

typedef void HelperFunction(void *state, const Text *request, Text *reply);

typedef struct {
    HelperFunction *function;
    void *state;      /* the child's changes to it last from one request to the next */
    size_t megabytes; /* that the child may hold; 0 for no limit */

    pid_t child; /* 0 when there is none */
    int socket, errors;
    bool busy;
    double deadline;
    ProcessEnd broken_limit; /* why we stopped waiting for the answer; else 0 */
} Helper;

/* Hands over a request, to be answered within `seconds`. */
bool helper_send(Helper *helper, const Text *request, double seconds, Error *error);
/* Waits for the answer. If the call succeeded it is the `output`; if not, `errors` has the child's standard
 * error. */
void helper_receive(Helper *helper, Arena *arena, ProcessResult *result);
/* Waits until one of the busy helpers has an answer or has broken a limit, and returns it; NULL if none is
 * busy. */
Helper *helper_wait_any(Helper *helpers, size_t count, Arena *arena);
void helper_stop(Helper *helper);

/* A reply may be a list of items. Each is a byte for its kind, a text, and a NUL. */
void helper_add_item(Text *reply, char kind, const char *text);
