/* The list of bugs that ubfuzz and ubcorpus print. */
#pragma once

#include "report/store.h"

/* Those that need undef are listed apart. Each heading has an empty line before it. */
void bug_list_print(BugRecords bugs, Text *text);
int bug_list_id_width(BugRecords bugs);
