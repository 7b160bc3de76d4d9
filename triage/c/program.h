/* Showing a bug from C. */
#pragma once

#include "triage/c/toolchain.h"

typedef struct {
    const char *source;     /* NULL if no program was found */
    const char *version;    /* of clang */
    const char *options;    /* what clang needs besides the level, such as the target; or "" */
    bool has_default_flags; /* those options name at most an architecture */
    unsigned level;
    /* What it must do, and what it does at that level, in words: "prints 3". Both are NULL if clang crashes
     * on it. */
    const char *right, *wrong;
    bool is_right_unoptimized;
    bool has_address_check;    /* AddressSanitizer was run on it */
    bool is_cured;             /* one of the bug's cures mends it. If the bug has any, that is demanded */
    const char *why_not_tried; /* if none could be compiled or run; else NULL */
} CProgram;

/* Keeps the program only if the interpreter and the sanitizers find it defined, and clang makes it do
 * something else. For a crash, it is enough that clang crashes. */
CProgram c_program_try(Toolchain *toolchain, const char *source, Arena *arena);
