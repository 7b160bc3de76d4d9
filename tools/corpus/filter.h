/* Choosing which bugs `ubcorpus list` shows. */
#pragma once

#include "report/store.h"

/* A bug must have one of the values of each list that is not empty. */
typedef struct {
    StringList statuses, passes, severities;
} BugFilter;

/* False if it names a status or a severity that there is not. */
bool bug_filter_check(const BugFilter *filter, Error *error);
BugRecords bug_filter_apply(const BugFilter *filter, BugRecords bugs, Arena *arena);
