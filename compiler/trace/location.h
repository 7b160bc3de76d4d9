/* The place in LLVM's source that a recording shows to have made a rewrite. */
#pragma once

#include "compiler/trace/recording.h"

typedef struct {
    const char *function; /* NULL if there is no place */
    const char *file;     /* or NULL */
    unsigned line;        /* or 0 */
} SourcePlace;

/* Of an address within the function. It has a line if the file has debug information. */
SourcePlace source_place(const SymbolTable *table, const Symbol *function, uint64_t address, Arena *arena);

typedef struct {
    SourcePlace place;
    StringList callers; /* the nearest first */
    /* The simplifier's function for substituting one value for another, if it used that answer; or NULL. */
    const Symbol *consulted;
    const Symbol *last_callee; /* of the function, in that call; or NULL */
} Location;

/* Of the change that made the output wrong. With a debug counter, that is in the last step. `culprit` is the
 * place in `printed` of the instruction that is known to be wrong, or SIZE_MAX. Unless `blames_simplifier`,
 * an answer of the simplifier or the constant folder counts as the doing of whoever asked the question. */
Location location_of_rewrite(const Recording *recording, size_t culprit, bool blames_simplifier,
                             Arena *arena);
/* Of the last fold that the counter allowed in a run of llc. */
Location location_of_dag_fold(const Recording *recording, Arena *arena);
/* Of the call that crashed, or of the rewrite that a hang repeats. */
Location location_of_failure(const Recording *recording, Arena *arena);

/* Did a call of the location's function take the same way through it? That is judged by the last function
 * that it called. The location may be from another recording. */
bool location_was_reached(const Recording *recording, const Location *location);
