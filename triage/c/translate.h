/* Writing a case as a C program. */
#pragma once

#include "ir/ir.h"

/* A program that calls a restricted case on these arguments, and prints what it returns and what it passes to
 * unknown functions. Whether that run is free of undefined behaviour is for the caller to find out. */
const char *c_translate(const IrCase *restricted, const IrLane *arguments, Arena *arena);
