/* What `ubcorpus reach` prints. */
#pragma once

#include "fuzz/reach.h"

/* The passes, or if some are named, the functions of those. */
bool reach_print(const Reach *reach, StringList passes, Text *text, Error *error);
/* One object for each pass, a line each. */
void reach_print_json(const Reach *reach, Text *text);
