/* Recognising a failure by the narrow cure of a known bug, with no reduction and no search for its own. */
#pragma once

#include "workflow/investigate.h"

/* A bug of the shipped corpus gets its directory in the plan's `bugs`. CONCLUSION_UNEXPLAINED if no cure
 * explains the failure. */
Conclusion screen_failure(const Triage *triage, const Investigation *plan, Screening screening, Bug *bug,
                          Error *error);
