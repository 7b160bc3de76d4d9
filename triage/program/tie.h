/* Tying a reduced bug to the program that it was found in. */
#pragma once

#include "compiler/program/source_line.h"
#include "triage/cause/identity.h"
#include "triage/program/comparison.h"

/* A failure of a program, with the triage that sees it. */
typedef struct {
    Triage triage;
    Finding finding;
} ProgramFailure;

/* Does one of the cures mend the failure? It is undecided if there is none, or LLVM cannot be traced. */
Answer tie_is_mended(const ProgramFailure *failure, Cures cures, Arena *arena);
/* The line whose code a cure changes, in a run on a module that need be no failure. */
SourceLine tie_find_line(const Triage *triage, const Finding *step, Cures cures, Arena *arena);
/* A sentence on what can be done to the guilty unit, so that the optimized program does as it should; or
 * NULL. `symbols` are those of the functions that are suspected. */
const char *tie_find_workaround(const Comparison *comparison, Optimizer *optimizer, StringList symbols,
                                Arena *arena);
