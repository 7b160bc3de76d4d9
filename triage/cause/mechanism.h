/* The idea behind a wrong rewrite, where it is of a well-known kind. */
#pragma once

#include "triage/cause/cause.h"

/* What the pass does, as in "speculates a udiv that can trap"; or NULL. The cause's step has a pair. */
const char *mechanism_in_words(const Cause *cause, Arena *arena);
