/* The target's claims: promises that no tier can hold it to, and that are therefore allowed only where the
 * source makes them too. */
#pragma once

#include "oracle/smt/encoder.h"

/* Notes the claims of the instruction, if it has any. */
void claims_note(Encoder *encoder, const IrValue *instruction, Lane *const *in);
/* NULL if, in every run in which the source is defined, it makes each claim that the target makes. Else it
 * says which may be lacking. */
const char *claims_check(Encoder *source, Encoder *target);
