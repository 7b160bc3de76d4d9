/* One change that a pass makes to the IR, as a tracer sees it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Call Call;

typedef enum {
    CHANGE_CREATED,
    CHANGE_REPLACED,
    CHANGE_OPERAND,
    CHANGE_FLAGS,
    CHANGE_MOVED,
    CHANGE_ANNOTATED
} ChangeKind;

typedef struct {
    ChangeKind kind;
    uint64_t instruction;
    uint64_t value;          /* the replacement, or the new operand */
    const Call *call;        /* the innermost that was running */
    const Call *last_callee; /* of that call, at the time */
    uint64_t site;           /* the place in that call, as an address in its file; or 0 */
    size_t step;
    bool is_past_limit; /* the debug counter has refused a step */
} Change;
