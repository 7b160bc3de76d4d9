/* The steps of lowering. Each rewrites one side in place, and may leave it untidy. */
#pragma once

#include "ir/build.h"
#include "ir/edit.h"
#include "oracle/calls.h"
#include "oracle/lower/lower.h"

typedef struct {
    Pair *pair;
    Side side;
    IrCase *subject;
    const IrCase *other; /* the other side, as it was given */
    Error *error;
} Lowering;

/* Rewrites one instruction. The builder stands just before it. */
typedef bool Rewrite(Lowering *lowering, IrBuilder *builder, IrRef ref);

/* lower.c */
bool lower_each_instruction(Lowering *lowering, Rewrite *rewrite);
/* Gives the call a callee of its own, a declaration that promises nothing and takes just its operands. */
IrFunction *lower_make_callee(IrFunction *caller, IrRef call, const char *name);

/* Runs in which the condition is false are not followed. */
void lower_build_bound(IrBuilder *builder, IrRef condition);

/* doubts.c */
bool lower_note_doubts(Lowering *lowering);
/* types.c */
bool lower_scalable_vectors(Lowering *lowering);
bool lower_address_spaces(Lowering *lowering);
bool lower_denormal_modes(Lowering *lowering);
/* locals.c */
bool lower_promotable_locals(Lowering *lowering);
/* effects.c: volatile accesses, allocas of variable size, and landing pads. */
bool lower_effects(Lowering *lowering);
/* library.c */
bool lower_library_calls(Lowering *lowering);
/* intrinsics.c */
bool lower_intrinsics(Lowering *lowering);
/* calls.c */
bool lower_calls(Lowering *lowering);
bool lower_recursion(Lowering *lowering);
/* promises.c */
bool lower_parameters(Lowering *lowering);
bool lower_callee_promises(Lowering *lowering);
bool lower_internal_globals(Lowering *lowering);
