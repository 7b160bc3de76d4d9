/* Keeping a user's text from being obeyed. lit and FileCheck find their directives anywhere in a line: in a
 * string, a name or a comment. */
#pragma once

#include "base/text.h"

/* IR or a comment that means the same, and holds no directive of either. */
const char *directives_remove(const char *module, Arena *arena);
/* A test in which lit finds no directive after the comments at the very top. Its checks match what they did.
 */
const char *directives_confine(const char *test, Arena *arena);
/* Would lit take the word for a directive, if a colon followed it? */
bool directives_lit_takes(const char *word);
