/* How the processes of a campaign tell each other to stop. */
#pragma once

#include "fuzz/shared/figures.h"

typedef struct {
    _Atomic bool stopping;  /* workers end after their batch */
    _Atomic bool finishing; /* the triage workers end once nothing new is left */
    _Atomic bool failed;
    char failure[MESSAGE_BYTES]; /* cut short if need be */
} Control;

/* Ends a child, and with it the campaign. */
_Noreturn void control_fail(Control *control, const char *message);
