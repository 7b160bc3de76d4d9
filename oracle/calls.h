/* What the attributes of a call promise. */
#pragma once

#include "ir/ir.h"

/* What the callee and the call promise together. */
IrEffects call_promises(const IrFunction *caller, const IrValue *call);
/* The marks that the callee and the call put on an operand. */
unsigned call_operand_marks(const IrFunction *caller, const IrValue *call, unsigned operand);
/* Is it a call that can be dropped, repeated and moved? Any other call of an unknown function is an event. */
bool call_is_pure(const IrFunction *caller, const IrValue *call);
/* The tags for a pointer argument with these marks. */
unsigned argument_tags(unsigned marks);
