/* What the attributes of a call promise, and the tags that carry promises about pointers. */
#pragma once

#include "oracle/world.h"

/* What the callee and the call promise together. */
IrEffects call_promises(const IrFunction *caller, const IrValue *call);
/* The marks that the callee and the call put on an operand. */
unsigned call_operand_marks(const IrFunction *caller, const IrValue *call, unsigned operand);
/* Is it a call that can be dropped, repeated and moved? Any other call of an unknown function is an event. */
bool call_is_pure(const IrFunction *caller, const IrValue *call);
/* A hash of the convention, and of the attributes that say how values are passed. `call` is NULL for the
 * entry. */
uint64_t call_passing(const IrFunction *callee, const IrValue *call);
/* The same, together with the types, and with which of those attributes stand on the call itself. Two calls
 * of an unknown function do the same only if this is equal. */
uint64_t call_signature(const IrFunction *caller, const IrValue *call);
/* The tags for a pointer argument with these marks. */
unsigned argument_tags(unsigned marks);
/* The TAG_SECRET tags for a pointer argument with these marks. */
Provenance secrecy_tags(unsigned marks);
/* The TAG_SECRET tags whose promise an unknown callee may break, if its parameter has these marks. */
Provenance secrets_told_to(unsigned marks);
/* The TAG_SECRET tag whose promise a ptrtoint, or a comparison of pointers, breaks. */
Provenance secrets_seen_by(const IrFunction *function, const IrValue *observer);
/* Does the comparison of pointers ask whether one is null? With samesign, it looks at the top bit too. */
bool is_null_test(const IrFunction *function, const IrValue *compare);
