/* A fork of a tracee that runs many times. After each run it is put back as it was, which costs far less than
 * a new fork does. */
#pragma once

#include "compiler/trace/tracee.h"

typedef struct Rewinder Rewinder;

/* NULL if the tracee cannot be forked. The tracee must outlast the result. */
Rewinder *rewinder_new(Tracee *original);
/* It may be NULL. */
void rewinder_free(Rewinder *rewinder);
/* Puts the fork back, and gives it so much CPU time for its next run. False if it has done something that
 * cannot be undone. */
bool rewinder_prepare(Rewinder *rewinder, double seconds);
/* Runs a prepared fork to its end, with a probe that does not trap. `point` may be NULL. */
ProcessResult rewinder_run(Rewinder *rewinder, TraceePoint *point, Arena *arena);
