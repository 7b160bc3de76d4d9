/* The operations in a case, by family. A family is the operations that one fold in LLVM usually handles
 * together, such as the three shifts. It goes by the first of them. */
#pragma once

#include "ir/ir.h"

typedef struct {
    uint64_t words[(IR_OP_COUNT + 63) / 64];
} OpSet;

IrOp operation_family(IrOp op);
void op_set_add(OpSet *set, IrOp family);
bool op_set_includes(const OpSet *whole, const OpSet *part);
/* The names of the families, in the order of the table of operations; and back. */
StringList op_set_names(const OpSet *set, Arena *arena);
OpSet op_set_named(StringList names);

OpSet operations_in(const IrCase *subject);
/* The last few operations of the entry, in words: "fshl", "select of icmp". */
const char *operations_in_words(const IrCase *subject, Arena *arena);
/* "add"; or for a call of an intrinsic or a library function, its name without prefix and types. */
const char *operation_name(const IrFunction *function, const IrValue *value, Arena *arena);
/* "%r", a constant itself, or "the store". */
const char *value_in_words(const IrFunction *function, IrRef ref, unsigned release, Arena *arena);
