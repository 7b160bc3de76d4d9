/* How each operation is written in C.
 *
 * In a pattern, $0 to $2 are the operands, and $a and $b the first two as signed numbers. $U and $S are the
 * unsigned and the signed type of the result, $W its width, and $f the suffix of a function on floats. $R is
 * the variable that takes the result, and $M the lanes of a shuffle's mask. $u and $s are the types of the
 * first operand, $T is that of an access to memory, and $I the instruction's immediate. $A is the address
 * that a getelementptr gives, and $P the path to a member. */
#pragma once

#include "ir/ir.h"

/* NULL if C has no way to say it. */
const char *c_pattern(const IrFunction *function, const IrValue *value);
/* The flags that the value has once it is written in C. */
IrFlags c_pattern_flags(const IrValue *value);
