/* Choosing how to run the optimizer on a file. */
#pragma once

#include "compiler/run/optimizer.h"

/* A pipeline, with the target and the arguments that go with it. */
typedef struct {
    const Pipeline *pipeline;
    OptConfig config;
    bool is_unusual; /* nobody has asked for it, and no compiler runs it by default */
} Setup;

typedef VEC(Setup) Setups;

/* One setup for each distinct pipe of the file's RUN lines that the optimizer can run. What the user has
 * configured takes precedence over the file. Whatever is left out of a line is named in `notes`. */
Setups setups_from_run_lines(const Optimizer *optimizer, const Text *file, StringList *notes, Arena *arena);
/* One setup for each known pass, with the target of the file's first RUN line if it names one. For a whole
 * program the default pipelines come first. */
Setups setups_of_known_passes(const Optimizer *optimizer, const Text *file, Arena *arena);
/* The optimizer with that setup's target and arguments. The caller closes it. */
Optimizer optimizer_with_setup(const Optimizer *optimizer, const Setup *setup);
