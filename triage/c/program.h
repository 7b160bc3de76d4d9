/* Showing a miscompilation from C. */
#pragma once

#include "triage/triage.h"

typedef struct {
    const char *source;                  /* NULL if no program was found */
    const char *options;                 /* what clang needs besides the level, such as the target; or "" */
    const char *unoptimized, *optimized; /* what it does at -O0 and at -O2, in words: "prints 3" */
    const char *why_not_tried;           /* if none could be compiled or run; else NULL */
} CProgram;

/* A program is kept only if the clang that came with the optimizer makes it do different things at -O0 and
 * -O2, and the sanitizers find no undefined behaviour in it. */
CProgram c_program_find(const Triage *triage, const Finding *finding, Arena *arena);
