/* The steps of lowering. Each rewrites one side in place, and may leave it untidy. See ledger.h for what a
 * step owes to the attachments of what it replaces. */
#pragma once

#include "ir/build.h"
#include "ir/edit.h"
#include "oracle/calls.h"
#include "oracle/lower/ledger.h"
#include "oracle/lower/lower.h"

typedef struct {
    Pair *pair;
    Side side;
    IrCase *subject;
    const IrCase *other; /* the other side, as it was given */
    Error *error;
    Ledger *ledger;
    bool is_rough; /* no run of this side may be a counterexample */
} Lowering;

/* Rewrites one instruction. The builder stands just before it. */
typedef bool Rewrite(Lowering *lowering, IrBuilder *builder, IrRef ref);

/* lower.c */
bool lower_each_instruction(Lowering *lowering, Rewrite *rewrite);
/* Gives the call a callee of its own, a declaration that promises nothing and takes just its operands. */
IrFunction *lower_make_callee(IrFunction *caller, IrRef call, const char *name);

/* The same, but it is declared as the old callee was. Its parameters belong to the operands from `first` on.
 */
IrFunction *lower_copy_callee(IrFunction *caller, IrRef call, const char *name, unsigned first);
/* The value, once it has been held to the attributes. */
IrRef lower_build_checked(IrBuilder *builder, IrRef value, const IrAttributes *attributes);
/* Runs in which the condition is false are not followed. */
void lower_build_bound(IrBuilder *builder, IrRef condition);

/* bodies.c */
bool lower_unfollowed_bodies(Lowering *lowering);
bool lower_late_locals(Lowering *lowering);
bool lower_needless_invokes(Lowering *lowering);
/* types.c */
bool lower_scalable_vectors(Lowering *lowering);
bool lower_address_spaces(Lowering *lowering);
/* subnormals.c */
bool lower_denormal_modes(Lowering *lowering);
/* locals.c */
bool lower_promotable_locals(Lowering *lowering);
/* effects.c: volatile and atomic accesses, allocas of variable size, padding, and landing pads. */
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

/* globals.c */
bool lower_internal_globals(Lowering *lowering);
bool lower_table_ranges(Lowering *lowering);
