/* Reading and writing the RUN lines of a lit test. They are only ever split into words; no shell sees
 * them. */
#pragma once

#include "compiler/run/optimizer.h"

/* The arguments of one `opt` each, in the order in which they feed each other. */
typedef VEC(StringList) OptPipe;
typedef VEC(OptPipe) OptPipes;

/* Each pipe of the file's RUN lines that has the program, "opt" or "llc", in it. Bitcode has none. */
OptPipes run_lines_read(const Text *file, const char *program, Arena *arena);
/* The passes that a pipe names with -passes or -O, as one pipeline; or NULL. */
const char *run_line_pipeline(OptPipe pipe, Arena *arena);

/* "; RUN: opt -S -passes=... %s", without the end of the line. */
const char *run_line_print(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena);
/* That line, and then the module. */
const char *run_line_prepend(const Optimizer *optimizer, const Pipeline *pipeline, const char *module,
                             Arena *arena);
