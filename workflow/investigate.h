/* The one path from a failure to a bug: blame, reduce, confirm and file. Every command takes it, for every
 * subject and every judge, and they differ only in where they stop. */
#pragma once

#include "reduce/reduce.h"
#include "report/bug.h"

typedef enum {
    STAGE_BLAME,   /* find the guilty pass, and whether the bug needs undef */
    STAGE_REDUCE,  /* make the subject as small as it can be */
    STAGE_CONFIRM, /* see it fail again, from its text and with the real `opt`; then name and explain it */
    STAGE_FILE,    /* try the other releases, and write its directory */
} Stage;

typedef struct {
    Stage last_stage;
    ReduceOptions reduction;
    /* If a busy machine has kept the reduction waiting, it gets this much more time, a few times over. */
    double extension_seconds;
    /* Says whether a bug with that ID needs no filing; may be NULL. It is passed the reduction's state. */
    bool (*is_known)(void *state, const char *id);

    /* For STAGE_FILE. */
    const char *directory; /* of this bug; or NULL for one in `bugs` that is named by its ID */
    const char *bugs;
    BugOrigin origin;
    Optimizers installed;
} Investigation;

typedef enum {
    CONCLUSION_COMPLETE,    /* the last stage is done */
    CONCLUSION_UNCUT,       /* so it is, but nothing was able to cut the module */
    CONCLUSION_CANCELLED,   /* by the reduction's `progress`; there is no bug */
    CONCLUSION_UNCONFIRMED, /* the failure did not show again; there is no bug */
    CONCLUSION_IN_BASELINE, /* it is confirmed, but the baseline fails too */
    CONCLUSION_KNOWN,       /* it is confirmed, and `is_known` said so */
    CONCLUSION_NOT_WRITTEN, /* the error says why */
} Conclusion;

/* The bug lives in the error's arena. */
Conclusion investigate(const Triage *triage, Finding finding, const Investigation *plan, Bug *bug,
                       Error *error);
