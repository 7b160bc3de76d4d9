/* The sentences of a report that say where in LLVM the bug is, and how sure that is. */
#pragma once

#include "report/bug.h"

void place_describe(Text *text, const Bug *bug);
