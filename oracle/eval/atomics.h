/* Holding the target to the source's atomic accesses. */
#pragma once

#include "oracle/eval/machine.h"

/* An atomic access of the source that the target splits or weakens in that row; or NULL. */
const LoggedAccess *atomics_find_weakened(const Machine *source, const Machine *target, unsigned row);
