/* The steps of pair_analyse that concern memory. */
#pragma once

#include "oracle/pair.h"

/* objects.c. Numbers the globals and the allocas. False if the oracle does not model one of them. */
bool pair_number_objects(Pair *pair, Arena *arena, Error *error);

/* pointer_promises.c. False if the tags on pointers cannot track what is promised of them. */
bool can_track_entry_promises(const Pair *pair, Error *error);
bool can_track_callee_promises(const IrCase *subject, Arena *arena, Error *error);
