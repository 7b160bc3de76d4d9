/* Writing the functions of a restricted case in C. */
#pragma once

#include "triage/c/types.h"

/* The entry is `f`, and global n is `gn`. An unknown function prints its arguments, and returns zeros. */
void c_add_functions(Text *text, CTypes *types, const IrCase *restricted);
/* Statements that print an expression of that type. */
void c_add_print(Text *text, IrType type, const char *expression);
