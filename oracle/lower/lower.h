/* Lowering: rewriting what real programs contain into the smaller language that the evaluator and the solver
 * share. It works on the oracle's own copy of a pair, and a pair that needs none is not copied. */
#pragma once

#include "oracle/pair.h"

/* The names of a made-up global that lies at null, and of the callee of every indirect call. */
#define LOWER_NULL_OBJECT "(null)"
#define LOWER_INDIRECT "(indirect)"
/* The function that gives what has landed on a pad. */
#define LOWER_EXCEPTION "(exception)"
/* The intrinsics that stay, as unknown functions that no pass may drop or move. */
#define LOWER_FIXED_INTRINSICS "llvm.trap llvm.ubsantrap llvm.debugtrap llvm.sideeffect"

/* Replaces the pair's sides, and may set its `doubt`, its `obligations` and `is_partial`. False, with an
 * error that names it, if something cannot be lowered. */
bool lower_pair(Pair *pair, Arena *arena, Error *error);
/* Does lowering leave the value as it is, whatever stands around it? */
bool lower_leaves_value(const IrFunction *function, const IrValue *value);

/* The values of vscale for which a pair is checked. For one that has no use for it, there is just 0. */
typedef struct {
    unsigned values[3], count;
    bool are_all; /* that its vscale_range allows */
} Vscales;

Vscales lower_choose_vscales(const IrCase *source, const IrCase *target);
