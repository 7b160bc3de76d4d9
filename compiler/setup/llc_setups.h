/* Choosing how to run the back end. What the user has configured takes precedence throughout. */
#pragma once

#include "compiler/pipeline/llc.h"
#include "compiler/setup/setups.h"

/* The configured options; for the file's triple if none is configured, and else for the host. */
LlcOptions llc_configured(const OptConfig *config, Arena *arena);
/* Those options with each level and selector that they leave open, the most usual first. */
Pipelines llc_levels_and_selectors(const OptConfig *config, LlcOptions options, Arena *arena);
/* One setup for each distinct llc of the file's RUN lines. Whatever is left out is named in `notes`. */
Setups llc_setups_from_run_lines(const Optimizer *optimizer, const Text *file, StringList *notes,
                                 Arena *arena);
/* One setup for each level and selector. */
Setups llc_usual_setups(const Optimizer *optimizer, Arena *arena);
/* False if llc refuses the options; or if their code is meant to be run, and this processor cannot run it. */
bool llc_check(Optimizer *optimizer, LlcOptions options, Error *error);
