/* Reading the RUN lines of a lit test. They are only ever split into words; no shell sees them. */
#pragma once

#include "opt/opt.h"

typedef struct {
    StringList pipelines;
    const char *triple, *cpu; /* or NULL */
} RunLines;

RunLines run_lines_read(const char *file, Arena *arena);
