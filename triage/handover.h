/* From a whole program that is miscompiled to a case that is. */
#pragma once

#include "triage/triage.h"

/* The `hand_over` of the judge of behaviour. */
const char *handover_to_case(const Triage *triage, Finding *finding, double deadline, Arena *arena);
