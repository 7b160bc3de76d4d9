/* The operands and the options with which ubreduce is told of a program. */
#pragma once

#include "tools/source.h"
#include "workflow/reduce/job.h"

typedef struct {
    SourceOptions source;
    const char *input; /* the file for its standard input; or NULL */
} BuildOptions;

void program_add_options(Command *command, BuildOptions *options, ProgramSources *program);
/* Sorts the operands into the job's program, and sets its path. */
void program_take_operands(Command *command, const BuildOptions *options, ReduceJob *job);
/* Reads or compiles each file, once the job has its optimizer. */
void program_read(Command *command, const BuildOptions *options, ReduceJob *job);
/* Fails if writing there would change what the program is built from, or run with. */
void program_require_apart(Command *command, const BuildOptions *options, const ReduceJob *job,
                           const char *path, const char *option);
