/* What is true of the functions of the C and C++ libraries, whatever they are declared with. An attribute
 * that the optimizer adds to one is checked against this. */
#pragma once

#include "oracle/lower/held.h"

/* Is that row of the holder true of the declared function? */
bool library_row_is_true(const IrFunction *declared, unsigned slot, IrHolder holder, IrRow row);
/* Adds the facts to a declaration. `twin` is its namesake on the other side, or NULL. */
void library_add_facts(IrFunction *declared, const IrFunction *twin);
/* Has it the name of a function of which something is known, but not its type? */
bool library_is_mistyped(const IrFunction *declared);
/* In the list, a name that ends in * also comes with the suffixes f and l. */
bool library_lists(const char *names, const char *name, Arena *arena);

/* prototypes.c. False too for a name that is not listed there. */
bool library_has_prototype(const IrFunction *declared);
