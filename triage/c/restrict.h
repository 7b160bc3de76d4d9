/* The part of LLVM IR that C can say: numbers, vectors, structs, pointers and memory, branches, and calls of
 * all but the C library. */
#pragma once

#include "ir/ir.h"

/* The flags on floats that clang can be told to put on every operation. */
enum { C_FLOAT_FLAGS = IR_NNAN | IR_NINF };

/* The case with only the flags that C can say, and with `float_flags` on every operation that takes them.
 * NULL if it holds something that C cannot say. */
IrCase *c_restrict(const IrCase *subject, IrFlags float_flags, Arena *arena);
/* C has no poison: what gives poison in IR is undefined there, even if it is never used. This is a copy of a
 * restricted case that is undefined wherever its C program is. */
IrCase *c_with_undefined_behaviour(const IrCase *restricted, IrFlags float_flags, Arena *arena);
