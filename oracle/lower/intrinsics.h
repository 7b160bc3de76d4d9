/* The meaning of the intrinsics that are not among our operations, as functions in our IR. */
#pragma once

#include "ir/ir.h"

/* The name without "llvm." and the types. */
const char *intrinsic_stem(const char *name, Arena *arena);
/* Gives the call a callee of its own, with a body. False if the intrinsic is not one of those that are
 * known. */
bool intrinsic_define(IrFunction *caller, IrRef call, unsigned vscale);
