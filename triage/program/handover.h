/* From a whole program that is miscompiled to a case that is. */
#pragma once

#include "triage/triage.h"

/* The `hand_over` of the judge of behaviour. */
const char *handover_to_case(const Triage *triage, Finding *finding, double deadline, Arena *arena);
/* The same, for the native judge. It first tries the parts of the function that the wrong step has changed.
 */
const char *handover_at_wrong_step(const Triage *triage, Finding *finding, double deadline, Arena *arena);
/* The finding need be no failure: it is one pass on a module, with its result. Makes it a failure of a part
 * that the pass has changed, and returns that part's function; or NULL. */
const char *handover_changed_part(const Triage *triage, Finding *finding, double deadline, Arena *arena);
/* The same, for the functions as they are. */
const char *handover_whole_function(const Triage *triage, Finding *finding, double deadline, Arena *arena);
