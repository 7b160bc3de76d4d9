/* The one path from a failure to a bug: blame, reduce, confirm and file. Every command takes it, for every
 * subject and every judge, and they differ only in where they stop. */
#pragma once

#include "reduce/reduce.h"
#include "report/bug.h"
#include "workflow/recognise.h"

typedef enum {
    STAGE_BLAME,  /* find the guilty pass, and whether the bug needs undef */
    STAGE_REDUCE, /* make the subject as small as it can be */
    /* see it fail again, from its text and with the real `opt`; then find its cause, and name and explain it
     */
    STAGE_CONFIRM,
    STAGE_FILE, /* see how much it matters, try the other releases, and write its directory */
} Stage;

typedef struct {
    Stage last_stage;
    ReduceOptions reduction;
    /* If a busy machine has kept the reduction waiting, it gets this much more time, a few times over. */
    double extension_seconds;
    /* Any of these may be NULL, but filing into `bugs` needs `filed`. */
    Catalog *silenced; /* bugs that need no filing */
    Catalog *filed;    /* those that are in `bugs`. It is kept up to date */
    Catalog *shipped;  /* bugs that are filed all the same, and are said to be known */
    /* For STAGE_FILE. */
    const char *directory; /* of this bug; or NULL for one in `bugs` that is named by its ID */
    const char *bugs;
    BugOrigin origin;
    Optimizers installed;
    size_t most_lifted; /* cases, in the search for a C program */
    /* Sees the confirmed bug before it is filed, and may set its remark. False if it is not the one that was
     * asked about. It gets the reduction's state, and may be NULL. */
    bool (*is_wanted)(void *state, Bug *bug);
} Investigation;

typedef enum {
    CONCLUSION_COMPLETE,    /* the last stage is done */
    CONCLUSION_UNCUT,       /* so it is, but nothing was able to cut the module */
    CONCLUSION_UNCONFIRMED, /* the failure did not show again, and the error says how; there is no bug */
    CONCLUSION_ONLY_SLOW,   /* what seemed to hang finishes within the full time; so it is no failure */
    CONCLUSION_OUT_OF_TIME, /* the deadline left too little time to confirm it */
    CONCLUSION_IN_BASELINE, /* it is confirmed, but the baseline fails too */
    CONCLUSION_SILENCED,    /* it is confirmed, and has the cause and now the ID of a silenced bug */
    CONCLUSION_KNOWN,       /* the same, of a filed bug; which may have gained it as a variant */
    CONCLUSION_COPIED, /* it is a bug of the shipped corpus, and has got a directory in `bugs` without being
                          reduced */
    CONCLUSION_UNEXPLAINED, /* it was only screened, and no known cure mends it */
    CONCLUSION_UNWANTED,    /* it is confirmed, but the plan has turned it down */
    CONCLUSION_NOT_REFUTED, /* it is reduced, but only a judge that is unsure has seen it; so it has no cause
                            and is not filed */
    CONCLUSION_NOT_WRITTEN, /* the error says why */
} Conclusion;

static inline bool conclusion_is_complete(Conclusion conclusion) {
    return conclusion == CONCLUSION_COMPLETE || conclusion == CONCLUSION_UNCUT;
}

/* The bug lives in the error's arena. */
Conclusion investigate(const Triage *triage, Finding finding, const Investigation *plan, Bug *bug,
                       Error *error);
/* The same for a shape of a stored bug, whose cures in this build are known. It is not reduced again. */
Conclusion investigate_stored(const Triage *triage, const BugRecord *shape, const Identity *identity,
                              const Investigation *plan, Bug *bug, Error *error);
