/* What went wrong, in one line for the user. Library code fills it in and returns false or NULL. */
#pragma once

#include "base/text.h"

typedef struct {
    Arena *arena; /* holds the message */
    const char *message;
    bool needs_later_release; /* the file is not damaged, but has a format that this ubhunt does not know */
} Error;

void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the message and is false, so that a function can `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_format(error, __VA_ARGS__), false)
