/* Turning a claim of an analysis into code whose result depends on it. */
#pragma once

#include "compiler/claims.h"

/* A pass that believes the claim may turn `asked` into `answered`. If the claim is true, the two do the same.
 */
typedef struct {
    IrCase *asked, *answered;
} Question;

/* Both are tidy copies of the case that the claim is about; or NULL, if there is no place to ask. */
Question gen_question(const IrCase *subject, Claim claim, Arena *arena);
