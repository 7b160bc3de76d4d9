/* Copying, comparing and changing cases. Edits work in place and keep every IrRef valid, until ir_tidy. */
#pragma once

#include "ir/ir.h"

/* A copy that shares nothing with the original. */
IrCase *ir_copy(const IrCase *original, Arena *arena);
/* Adds a copy to a case. It still refers to callees, globals and metadata by the original's numbers. */
IrFunction *ir_copy_function(const IrFunction *original, IrCase *owner);

/* Its operands are still those of the original's function. It has no metadata on aliasing. */
IrValue ir_copy_value(const IrValue *original, Arena *arena);

/* Are they the same, apart from the names of values, blocks and the entry? */
bool ir_equal(const IrCase *one, const IrCase *other);

/* Equal cases have the same hash. It looks only at the entry. */
uint64_t ir_hash(const IrCase *subject);

/* `opt` gives a module that has no data layout that of its triple. This does the same for its input. */
void ir_inherit_layout(IrCase *input, const IrCase *output);

void ir_replace_uses(IrFunction *function, IrRef old, IrRef replacement);
/* In the phis of `block`. */
void ir_rename_predecessor(const IrFunction *function, uint32_t block, uint32_t old, uint32_t replacement);
/* Takes an instruction out of its block. */
void ir_remove(IrFunction *function, IrRef instruction);

/* Replaces and removes many instructions in linear time: mark each, then apply the marks. An instruction
 * without a value is forwarded to IR_NONE. */
void ir_forward(IrFunction *function, IrRef instruction, IrRef replacement);
/* What will stand in the place of the value. */
IrRef ir_forwarded(const IrFunction *function, IrRef ref);
void ir_apply_forwards(IrFunction *function);

typedef enum {
    IR_KEEP_UNUSED, /* instructions stay, whether or not they are used */
    IR_DROP_UNUSED,
} IrTidying;

/* Drops the blocks, constants, functions and globals that nothing reaches, and the phi entries of edges that
 * are gone. Then numbers the values afresh: arguments first, the rest in order of appearance. */
void ir_tidy(IrCase *subject, IrTidying tidying);
/* Takes away a parameter that is not used, and the operand that each call passes for it. */
void ir_remove_argument(IrFunction *function, IrRef argument);
/* Takes away the parameters of a tidy definition that are not used, with the operands that calls pass for
 * them. If there were any it returns true, and the case must be tidied again. */
bool ir_drop_unused_arguments(IrFunction *function);
/* Tidies, and drops the arguments that nothing uses. */
void ir_tidy_fully(IrCase *subject);

/* Leaves the values and blocks without names. */
void ir_forget_names(IrCase *subject);
/* Gives the values and blocks short names that depend only on the code. */
void ir_name_canonically(IrCase *subject);
/* A copy of the function's case that has the function as its entry. */
IrCase *ir_case_of(const IrFunction *function, Arena *arena);
