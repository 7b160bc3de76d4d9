/* How each operation is written in C.
 *
 * In a pattern, $0 to $2 are the operands, and $a and $b the first two as signed numbers. $U and $S are the
 * unsigned and the signed type of the result, $W its width, and $f the suffix of a function on floats. $R is
 * the variable that takes the result, and $M the lanes of a shuffle's mask. */
#pragma once

#include "ir/ir.h"

/* NULL if C has no way to say it. */
const char *c_pattern(const IrFunction *function, const IrValue *value);
/* Those of the value's flags that its pattern can keep. */
IrFlags c_pattern_flags(const IrValue *value);
