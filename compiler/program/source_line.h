/* Places in the user's source, from the line tables in printed IR. */
#pragma once

#include "base/text.h"

/* What is not known is NULL, or 0. */
typedef struct {
    const char *function; /* as the source names it */
    const char *symbol;
    const char *file;
    unsigned long line;
} SourceLine;

/* Of the first instruction in `right` that `wrong` does not have in its place. Code that was inlined from a
 * library counts as the call of it. */
SourceLine source_line_of_change(const char *right, const char *wrong, Arena *arena);
/* Where the function with that symbol is defined. */
SourceLine source_line_of_function(const char *module, const char *symbol, Arena *arena);
/* The symbols of the functions that the module has code from, inlined or not. */
StringList source_line_symbols(const char *module, Arena *arena);
/* Is the file one of a system's or a compiler's own libraries? */
bool source_is_of_library(const char *file);
/* "`main` (main.c:12)". */
const char *source_line_describe(SourceLine place, Arena *arena);
