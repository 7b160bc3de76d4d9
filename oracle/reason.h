/* The rules of refinement that a target can break, in the order in which they are reported. */
#pragma once

typedef enum { REASON_NONE, REASON_UB, REASON_POISON, REASON_UNDEF, REASON_VALUE, REASON_MEMORY } Reason;

/* NULL for REASON_NONE. */
const char *reason_name(Reason reason);
