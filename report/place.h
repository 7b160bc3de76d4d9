/* The sentences of a report that say where in LLVM the bug is, and how sure that is. */
#pragma once

#include "report/bug.h"

/* What may only lie on the way to the fault would mislead a maintainer. It is returned instead, for the one
 * who files; else the result is NULL. */
const char *place_describe(Text *text, const Bug *bug);
