/* Writing a case as a C program. It takes integers and floats, branches, and calls of unknown functions. */
#pragma once

#include "ir/ir.h"

/* The case with only the flags and attributes that C can say; NULL if it holds something that C cannot. */
IrCase *c_restrict(const IrCase *subject, Arena *arena);
/* A program that calls a restricted case on these arguments, and prints what it returns and what it passes to
 * unknown functions. Whether that run is free of undefined behaviour is for the caller to find out. */
const char *c_translate(const IrCase *restricted, const IrLane *arguments, Arena *arena);
