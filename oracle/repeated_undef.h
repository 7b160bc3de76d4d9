/* Each use of undef picks afresh. So where our model of an operation uses an operand several times, or takes
 * it apart, undef can give a result that the real operation cannot. */
#pragma once

#include "ir/ir.h"

/* Does the lowered case have such an operation? */
bool may_repeat_undef(const IrCase *subject);
