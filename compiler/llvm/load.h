/* Loading the LLVM that parses for this process, and that is under test unless a program is named. */
#pragma once

#include "base/error.h"

enum { LLVM_OLDEST_LIBRARY = 19 };

/* Loads the shared library at that path; or with NULL the default LLVM, which is the one that ubhunt was
 * built with. Call it once, before anything else in compiler/. */
bool llvm_load(const char *library, Error *error);

/* The path of the loaded library; NULL if it is the default LLVM. */
const char *llvm_library(void);
/* Is the file at that path the default LLVM? */
bool llvm_is_default_library(const char *path);
/* The release whose rules hold where the user names none: that of a library that was named, or else the usual
 * one. */
unsigned llvm_release_for_rules(void);
/* Of the loaded LLVM: 22, and "22.1.8". */
unsigned llvm_release(void);
const char *llvm_version(void);
