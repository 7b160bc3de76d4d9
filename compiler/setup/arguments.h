/* Which arguments for `opt` are safe to take from a file. A file may come from anyone, so its arguments must
 * not load a plugin, run a program, or read or write another file. */
#pragma once

#include "base/map.h"
#include "compiler/run/optimizer.h"

/* The options of one `opt`, with the kind of value that each takes. `{optimizer, arena}` is ready: the `opt`
 * is asked for its help when that is first needed. */
typedef struct {
    const Optimizer *optimizer;
    Arena *arena;
    bool was_asked;
    Map kinds;
} OptionCatalog;

/* Does the option, which is given without `=`, take the next word as its value? */
bool argument_takes_value(OptionCatalog *catalog, const char *argument);
/* Why the pipeline is not safe, as with a pass that writes a file; NULL if it is. */
const char *pipeline_objection(const Pipeline *pipeline, Arena *arena);
/* Why the argument, `-name` or `-name=value`, is not safe; NULL if it is. */
const char *argument_objection(OptionCatalog *catalog, const char *argument);
