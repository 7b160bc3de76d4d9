/* Reading a user's file in the syntax of any release. */
#pragma once

#include "triage/triage.h"

typedef struct {
    const char *path;
    const char *text; /* the module, as text for the program under test */
    Text readable;    /* the same, in a form that the loaded LLVM reads */
} InputFile;

/* `contents` is text in UTF-8, or bitcode. LLVM may abort on a damaged file, so call this in a child. */
bool input_read(const Triage *triage, const char *path, const Text *contents, InputFile *input, Error *error);
