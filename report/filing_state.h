/* Whether anyone has reported a bug, as far as ubhunt can tell. */
#pragma once

#include "report/store.h"

typedef enum {
    FILING_NEW,
    FILING_IN_CORPUS, /* ubhunt's own corpus has it, and has no report of it */
    FILING_ON_TRACKER,
    FILING_FILED, /* this and the rest are the user's marks */
    FILING_DUPLICATE,
    FILING_WONTFIX,
    FILING_STATES
} FilingState;

FilingState filing_state_of(const BugRecord *bug);
/* Has nobody reported it, and does the newest LLVM that was tried still have it? */
bool bug_is_worth_filing(const BugRecord *bug);
/* "new", "on the tracker as #179640", "filed as #7" and so on. */
const char *filing_state_describe(const BugRecord *bug, Arena *arena);
