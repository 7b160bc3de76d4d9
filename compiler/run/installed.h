/* The releases of LLVM that this machine has, and their programs. */
#pragma once

#include "compiler/run/optimizer.h"

typedef VEC(Optimizer) Optimizers;

/* Each `opt` and `opt-N` on the PATH, and each installed library: one for each version, oldest first. There
 * is nothing to close. */
Optimizers optimizers_installed(Arena *arena);
