/* Writing Markdown in which what came from a user or from LLVM stays text. */
#pragma once

#include "base/text.h"

void markdown_add_prose(Text *text, const char *prose);
/* The same, but what stands between two backticks is code, and so is the name of a global. */
void markdown_add_sentence(Text *text, const char *sentence);
/* A name, between backticks. */
const char *markdown_name(const char *name, Arena *arena);
/* A block of code, and an empty line. Lines past `most_lines` are left out, and counted. */
void markdown_add_code(Text *text, const char *language, const char *code, size_t most_lines);
size_t markdown_count_lines(const char *text);
