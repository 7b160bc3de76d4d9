/* Reading what a user has as IR: a file of IR, of C, C++ or Rust, or the script that a crashing clang leaves.
 */
#pragma once

#include "compiler/program/sources.h"
#include "tools/command.h"

typedef struct {
    const char *compiler; /* NULL for the clang that came with the optimizer */
    StringList arguments;
} SourceOptions;

/* --cc and --cc-arg. */
void source_add_options(Command *command, SourceOptions *options);
/* Is it something that a compiler has to turn into IR? */
bool source_needs_compiler(const char *path);
/* The one that was named, or else rustc, or the clang that came with the optimizer; or NULL. */
const char *source_find_compiler(const SourceOptions *options, Language language, const Optimizer *optimizer,
                                 Error *error);
/* The IR is as clang makes it for an optimizing build, before any pass has run. `optimizer` may be NULL for
 * the loaded LLVM. */
bool source_read(const char *path, const SourceOptions *options, const Optimizer *optimizer, bool with_lines,
                 Text *contents, Error *error);
/* The level that the arguments or the script ask for, such as "O2". */
const char *source_level(const char *path, const SourceOptions *options, Arena *arena);
/* Those arguments for clang, after the one for the optimizer's --triple. `optimizer` may be NULL. */
StringList source_arguments_for(const Optimizer *optimizer, StringList arguments, Arena *arena);
