/* Cutting pieces out of a whole LLVM module: for what our IR cannot hold. */
#pragma once

#include "ir/module.h"

/* The kinds of cut are numbered from 0, coarsest first. */
unsigned ir_cut_kinds(void);
/* At how many places the module can be cut in that way. */
size_t ir_cut_count(IrModule *module, unsigned kind);
/* Cuts at the places from `first` up to `end`. False if that leaves the module invalid. */
bool ir_cut(IrModule *module, unsigned kind, size_t first, size_t end);
