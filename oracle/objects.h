/* The steps of pair_analyse that concern memory. */
#pragma once

#include "oracle/pair.h"

/* objects.c. Numbers the globals and the allocas. False if the oracle does not model one of them. */
bool pair_number_objects(Pair *pair, Arena *arena, Error *error);

/* pointer_promises.c. False if the tags on pointers cannot track what is promised of them. */

bool can_track_callee_promises(const IrCase *subject, Arena *arena);
/* Names a promise of the target's that it could break without the tags showing it; or NULL. */
const char *untracked_pointer_promise(const Pair *pair);
