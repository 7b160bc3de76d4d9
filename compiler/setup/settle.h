/* Settling which target a file is for, as opt and llc do. A user's file is settled before it is judged, since
 * what it means depends on the order of bytes and the width of pointers. */
#pragma once

#include "compiler/header.h"
#include "compiler/run/optimizer.h"

/* The triple is that of the options, or else the file's own. opt keeps the file's layout, and otherwise takes
 * the triple's; llc always does. `pipeline` is NULL for a file that is only compared with another. */
ModuleTarget settle_target(const Optimizer *optimizer, const Pipeline *pipeline, ModuleTarget own,
                           Arena *arena);
/* The module, naming that target in full. It is the very same text if it does so already. */
Text settle_module(const Optimizer *optimizer, const Pipeline *pipeline, const Text *module, Arena *arena);
/* A module with one empty function, or only its declaration, for the triple of the file in hand. */
Text settle_empty_module(const Optimizer *optimizer, bool has_body, Arena *arena);
/* False if the target has a triple whose layout nobody knows. */
bool settle_check(const Optimizer *optimizer, ModuleTarget settled, Error *error);
/* The triple that options are checked against: the file's own, or else that of its RUN line for llc. NULL if
 * it has none. */
const char *settle_file_triple(const Optimizer *optimizer, const Text *file, Arena *arena);
