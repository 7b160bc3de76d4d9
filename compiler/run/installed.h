/* The releases of LLVM that this machine has, and their programs. */
#pragma once

#include "compiler/run/optimizer.h"

typedef VEC(Optimizer) Optimizers;

/* Each `opt` and `opt-N` on the PATH, and each installed library: one for each version, oldest first. There
 * is nothing to close. */
Optimizers optimizers_installed(Arena *arena);
/* Another of the programs that came with the optimizer's `opt`, such as "llvm-reduce"; or NULL. */
const char *optimizer_companion(const Optimizer *optimizer, const char *name, Arena *arena);
/* Is its program the `opt` that came with the loaded LLVM? */
bool optimizer_is_of_default_llvm(const Optimizer *optimizer, Arena *arena);
