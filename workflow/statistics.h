/* Counting what generated cases hold, and how many of them are wasted. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct GenStatistics GenStatistics;

GenStatistics *statistics_new(unsigned release, Arena *arena, Error *error);
void statistics_add(GenStatistics *statistics, const IrCase *subject);
/* The table, as text. No case can be added afterwards. */
const char *statistics_finish(GenStatistics *statistics);
