/* Trying the parts of a function on the values that they had when the program ran. */
#pragma once

#include "base/map.h"
#include "triage/triage.h"

/* `module` is a part of the triage's program. Returns the first cone of it that the pipeline gets wrong on
 * such values, or no failure; and sets its function. A cone whose hash is in `unchanged` is left out. */
Finding real_values_refute(const Triage *triage, const char *module, const Pipeline *pipeline,
                           const Map *unchanged, double deadline, const char **function, Arena *arena);
