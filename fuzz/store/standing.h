/* A bug's standing says whether anyone has reported it, as far as ubhunt can tell. */
#pragma once

#include "report/store.h"

typedef enum {
    STANDING_NEW,
    STANDING_IN_CORPUS, /* ubhunt's own corpus has it, and has no report of it */
    STANDING_ON_TRACKER,
    STANDING_FILED, /* this and the rest are the user's marks */
    STANDING_DUPLICATE,
    STANDING_WONTFIX,
    STANDINGS
} Standing;

Standing standing_of(const BugRecord *bug);
/* Has nobody reported it, and does the newest LLVM that was tried still have it? */
bool standing_is_worth_filing(const BugRecord *bug);
/* "new", "on the tracker as #179640", "filed as #7" and so on. */
const char *standing_describe(const BugRecord *bug, Arena *arena);
