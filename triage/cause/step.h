/* The one wrong step of a pass. LLVM's debug counters let a pass stop after any number of its steps. */
#pragma once

#include "triage/triage.h"

typedef struct {
    /* The argument that makes `opt` stop after the wrong step; NULL if the pass was not taken apart. */
    const char *limit;
    /* Its subject is the IR just before that step, and its target the IR just after. Without a limit, this
     * is the finding itself. */
    Finding finding;
    size_t number; /* of that step, from 1; or 0 */
    /* Where there is no limit: one at which the pass crashes or leaves invalid IR; or NULL. */
    const char *earlier_failure;
    const char *machine_pass; /* of the back end, the first after which the code is wrong; or NULL */
} Step;

/* The finding's pipeline is run with the debug counter of `pass`, if the pass and the release have one. */
Step step_find_in_pass(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
/* back_end_step.c. The same for llc, whose step's finding is always the whole. */
Step step_find_in_back_end(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
/* The argument with which LLVM stops after so many steps of that debug counter. */
const char *step_limit(const char *counter, size_t steps, Arena *arena);
