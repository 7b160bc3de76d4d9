/* Turning the bytes of a file into UTF-8. */
#pragma once

#include "base/error.h"

/* If the contents begin with a byte order mark, converts them from that encoding and drops the mark. Anything
 * else, such as bitcode, is left as it is. `name` is for the error. */
bool encoding_decode(const char *name, Text *contents, Error *error);
/* The first character of the UTF-8 text that does not show, such as "U+00A0 NO-BREAK SPACE"; or NULL. */
const char *encoding_name_invisible(const char *text, Arena *arena);
