/* The last stage of an investigation. */
#pragma once

#include "workflow/investigate.h"

/* Recognises a failure by the narrow cure of a bug that the plan knows, with no search for its own. A bug of
 * the shipped corpus is copied into `bugs`. CONCLUSION_UNEXPLAINED if there is none. */
Conclusion screen_failure(const Triage *triage, const Investigation *plan, Screening screening, Bug *bug,
                          Error *error);
/* Does a silenced or filed bug have its cause? */
bool bug_is_known(const Triage *triage, const Investigation *plan, const Bug *bug, Arena *arena);
/* Compares the bug's cause with those of the stored bugs, and writes it if it is new. */
Conclusion file_bug(const Triage *triage, const Investigation *plan, Bug *bug, Error *error);
