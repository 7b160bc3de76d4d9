/* Running clang and rustc on a user's program. */
#pragma once

#include "compiler/program/sources.h"

/* Runs a compiler. If it fails, the error is its first complaint. `output` may be NULL. */
bool front_end_run(const StringList *command, const char *path, Text *output, Error *error);
/* The file's IR as the compiler makes it for an optimizing build, before any pass has run. */
bool front_end_emit_ir(const char *compiler, const SourceFile *file, bool with_lines, Text *ir, Error *error);

/* The words of a command that links objects in the way that the compiler does. They go between the two lists.
 */
typedef struct {
    StringList before, after;
} LinkCommand;

/* `linker` is an lld, or NULL. Whatever else the command needs is made in `directory`. */
bool front_end_link_command(const ProgramSources *sources, const char *linker, const char *directory,
                            LinkCommand *command, Error *error);
/* Has the compiler itself build the whole program, with these options after the user's. */
bool front_end_build(const ProgramSources *sources, const char *options, const char *directory,
                     const char *binary, Error *error);
/* The directory of the toolchain that the rustc belongs to; or NULL. */
const char *front_end_rust_toolchain(const char *rustc, Error *error);
