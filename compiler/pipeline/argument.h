/* The arguments of opt and llc. Each takes one dash or two, and `=` or a space before its value. */
#pragma once

#include "base/text.h"

/* If the argument at `*index` is `-name=value` or `-name value`, returns the value and leaves `*index` at it.
 * Else NULL. */
const char *argument_value(StringList arguments, size_t *index, const char *name);
/* Does the name of one of them begin so? */
bool arguments_have(StringList arguments, const char *beginning);
