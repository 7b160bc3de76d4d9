/* Code in the notation that LLVM's developers use for folds: "lshr(mul nsw(X, 3), 1)". */
#pragma once

#include "ir/ir.h"

enum { PATTERN_USUAL_LENGTH = 60 };

/* The value with as many levels of its operands as fit into so many characters, and at least one. */
const char *pattern_of_value(const IrFunction *function, IrRef root, size_t longest, Arena *arena);
/* What the function is there to compute: its result, or else its last effect. IR_NONE if it computes nothing.
 */
IrRef pattern_root(const IrFunction *function);
/* That root's pattern; or for a loop, a few words and the pattern that marks it out. NULL if there is nothing
 * to say. */
const char *pattern_of_case(const IrCase *subject, size_t longest, Arena *arena);
/* The same with the types that it takes and gives, which matter to a back end as much as the operations. */
const char *pattern_with_types(const IrCase *subject, Arena *arena);
