/* Reading the RUN lines of a lit test. They are only ever split into words; no shell sees them. */
#pragma once

#include "compiler/run/optimizer.h"

typedef struct {
    StringList pipelines;
    StringList old_passes;    /* bare options on lines without a pipeline: before LLVM 17, some name passes */
    StringList arguments;     /* those that only tune a pass, */
    StringList ignored;       /* and those that might do more */
    const char *triple, *cpu; /* or NULL */
} RunLines;

RunLines run_lines_read(const char *file, Arena *arena);
/* Is it an option for `opt` that can neither load nor write a file? */
bool run_line_only_tunes(const char *word, Arena *arena);
