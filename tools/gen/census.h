/* Counting what generated cases hold, and how many of them are wasted. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct Census Census;

Census *census_new(unsigned release, Arena *arena, Error *error);
void census_add(Census *census, const IrCase *subject);
/* The table, as text. The census cannot be added to afterwards. */
const char *census_finish(Census *census);
