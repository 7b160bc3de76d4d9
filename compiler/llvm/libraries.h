/* Finding LLVM's shared libraries on this machine. */
#pragma once

#include "base/error.h"

/* The library that a user means by `given`: the file itself, a directory or a prefix that holds one, or the
 * number of a release that is installed. NULL if there is none. */
const char *llvm_find_library(const char *given, Error *error);
/* Those that `./dev` has installed, and those in the prefixes of the directories on the PATH. */
StringList llvm_installed_libraries(Arena *arena);
/* The program of that name that came with the library, in its prefix or its Rust toolchain; or NULL. */
const char *library_program(const char *library, const char *name, Arena *arena);
/* The release that a name such as libLLVM.so.23.1 or libLLVM-16.so.1 gives; or 0. */
unsigned long library_release(const char *path);
