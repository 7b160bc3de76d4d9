/* The intrinsics of a target have no meaning here but what their own code does. */
#pragma once

#include "base/text.h"

bool intrinsics_are_in(const char *module, Arena *arena);
/* The module, with each vector that one of them gives passed through volatile memory. Even at -O0 a back end
 * merges such calls. */
const char *intrinsics_kept_apart(const char *module, Arena *arena);
