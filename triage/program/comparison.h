/* Building a real program without and with optimization, and finding the file in which that matters. */
#pragma once

#include "compiler/program/native.h"
#include "triage/triage.h"

/* One file of a program. */
typedef struct {
    const SourceFile *file;
    const char *module;
    const Pipeline *passes; /* NULL if only the back end is under test */
    const Pipeline *back_end;
    const char *optimized; /* the module after those passes */
    const char *object;    /* of that, from the back end */
} Unit;

typedef VEC(Unit) Units;

/* It lives in the arena of its program, and must not be copied. */
typedef struct {
    NativeProgram program; /* without optimization, until it is narrowed */
    Units units;
    NativeRun changed; /* the run of the optimized build */
    bool varies;       /* that build does not do the same in each run */
    Unit *guilty;
} Comparison;

/* Builds the program without optimization, and runs it twice, for at most so long. False if it cannot be, or
 * if the two runs end in different ways. */
bool comparison_begin(Comparison *comparison, const Triage *triage, const ProgramSources *sources,
                      LlcOptions options, const char *directory, double seconds, Error *error);
/* Optimizes and compiles a unit. False if LLVM fails on it. */
bool comparison_optimize(const Comparison *comparison, Optimizer *optimizer, Unit *unit, Error *error);
/* Once each unit is optimized: does the program do something else, in each of two runs? If it is undecided,
 * the error says why. */
Answer comparison_differs(Comparison *comparison, Error *error);
/* After a difference: finds the guilty unit, makes it the program's slot, and returns the failure of its
 * passes or else of its back end. The triage must be of that program. */
Finding comparison_narrow(Comparison *comparison, const Triage *triage, Arena *arena);
/* The back end that clang would run after those passes. */
const Pipeline *comparison_back_end_after(const Pipeline *passes, const SourceFile *file, LlcOptions options,
                                          Arena *arena);

/* isolate.c. Finds the fewest functions whose compilation makes the program differ. If they fail in a module
 * of their own, that becomes the finding's subject and the program's slot, and their names are returned. The
 * triage must be of that program. */
StringList program_isolate(NativeProgram *program, const Triage *triage, Finding *finding, double deadline,
                           Arena *arena);
