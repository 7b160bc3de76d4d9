/* A back end that is driven through LLVM-C lists a module's constructors in the section .ctors, which lld
 * leaves for nobody to run. */
#pragma once

#include "base/text.h"

/* The module, with its constructors and destructors as plain variables in .init_array and .fini_array. */
const char *constructors_into_sections(const char *module, Arena *arena);
