/* The list of bugs that ubfuzz and ubcorpus print. */
#pragma once

#include "report/store.h"

/* The bugs must be sorted. Each severity gets a heading. Each heading has an empty line before it. */
void bug_list_print(BugRecords bugs, StringList added, Text *text);
int bug_list_id_width(BugRecords bugs);
