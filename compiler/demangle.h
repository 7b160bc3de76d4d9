/* The names of C++ functions. */
#pragma once

#include "base/text.h"

/* With its parameters; or the same text, if that is no mangled name. */
const char *demangle(const char *mangled, Arena *arena);
