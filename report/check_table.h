/* Which stored bugs an optimizer still has. */
#pragma once

#include "report/store.h"

typedef enum {
    STATE_FIXED,
    STATE_NOT_YET, /* this release is older than any that is known to have it */
    STATE_OPEN,
    STATE_BACK,
    STATE_UNKNOWN,
    STATE_UNSUPPORTED,
    STATES
} BugState;

typedef struct {
    BugState state;
    size_t failing_shapes;
} CheckCell;

typedef struct {
    BugRecords bugs;
    Optimizers optimizers;
    CheckCell *cells; /* for each bug, one for each optimizer */
    size_t counts[STATES];
} CheckTable;

/* Fills in the states. With `record`, notes them in each bug.json. */
bool check_table_fill(CheckTable *table, bool record, Error *error);
/* Runs each bug's lit test, and says which fail. A test pins the wrong outputs that were seen, so where the
 * bug shows in another way, only the oracle sees it. */
bool check_tests(BugRecords bugs, const Optimizer *optimizer, TestOutcome *outcomes, Error *error);
