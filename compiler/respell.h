/* Reading the text of LLVM 23 and later with an older parser. */
#pragma once

#include "base/text.h"

/* The module with its floats, and the flags of sitofp and uitofp, as LLVM 22 reads them. The meaning stays,
 * and so does the number of each line. */
Text respell_newer_syntax(const Text *module, Arena *arena);
