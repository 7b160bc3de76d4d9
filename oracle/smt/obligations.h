/* An obligation is a promise that no tier can hold the code to. So the target may have one only where the
 * source has it too. */
#pragma once

#include "oracle/smt/encoder.h"

/* Notes the obligations of the instruction, if it has any. */
void obligations_note(Encoder *encoder, const IrValue *instruction, Lane *const *in);
/* NULL if, in every run in which the source is defined, it has each obligation that the target has. Else it
 * says which may be lacking. */
const char *obligations_check(Encoder *source, Encoder *target);
