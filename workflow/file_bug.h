/* The last stage of an investigation: a confirmed bug is silenced, counted for a stored one, or written. */
#pragma once

#include "workflow/investigate.h"

/* Is its cause that of a silenced or a filed bug? */
bool bug_is_stored(const Triage *triage, const Investigation *plan, const Bug *bug);
Conclusion file_bug(const Triage *triage, const Investigation *plan, Bug *bug, Error *error);
