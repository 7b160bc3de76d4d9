/* Files that are handed in as IR, and are something else. */
#pragma once

#include "base/text.h"

/* What the file seems to be and how to give it, as "it seems to be ...; ..."; or NULL if it may well be IR.
 */
const char *foreign_describe(const char *name, const Text *contents, Arena *arena);
