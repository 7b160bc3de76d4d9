/* The last stage of an investigation. */
#pragma once

#include "workflow/investigate.h"

/* The stored bug that has the same cause as a new one. At most one of the three is not NULL. */
typedef struct {
    const BugRecord *silenced;
    BugRecord *filed;
    const BugRecord *shipped;
    bool is_traced;
} Matches;

/* It also lists the bugs that are only related, in `bug`. */
Matches match_bug(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena);
/* Writes the bug if it is new, or may keep it as a variant. */
Conclusion file_bug(const Triage *triage, const Investigation *plan, Matches matches, Bug *bug, Error *error);
/* Gives the plan's `bugs` a copy of a bug of the shipped corpus. */
Conclusion file_copy_of_known(const BugRecord *shipped, const Investigation *plan, Bug *bug, Error *error);
/* The filed bug that is marked as that one of the shipped corpus; or NULL. */
BugRecord *filed_as_known(const Catalog *filed, const BugRecord *shipped);
