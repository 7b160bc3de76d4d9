/* A child of ubcheck, and what passes between it and the parent. */
#pragma once

#include "workflow/check/check.h"

/* A request is a CheckTask and then a function's name; or no name, to list the functions of the input. */
typedef struct {
    size_t input;
    size_t setup; /* which of the file's RUN lines, if it is checked by those */
    bool reversed;
    unsigned width; /* or 0 */
} CheckTask;

/* A reply is a row of items. Each is a byte for its kind, a text and a NUL. The kind of a record is one more
 * than its outcome. */
enum {
    REPLY_FUNCTION = 'F', /* the number of a setup, a space, and the name of a function to check */
    REPLY_ERROR = 'E',
    REPLY_REFUSAL = 'R', /* an error that is the optimizer's, and not the file's */
    REPLY_NOTE = 'N',
    REPLY_DROPPED = 'D', /* a note on a function that the optimizer has rightly dropped */
};

typedef struct CheckWorker CheckWorker;

CheckWorker *check_worker_new(const CheckPlan *plan, Arena *arena);
void check_worker_serve(void *state, const Text *request, Text *reply);
void check_add_record(const CheckPlan *plan, const CheckRecord *record, Text *reply);
