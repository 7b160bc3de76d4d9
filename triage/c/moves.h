/* Changes that bring a case nearer to real code, and that may keep it failing. */
#pragma once

#include "base/rng.h"
#include "gen/gen.h"

typedef struct {
    Mutator mutator;
    Rng rng;
    IrBits result; /* that the source gave where the case last failed */
} Mover;

/* A tidy, valid case that differs from `parent` by a few moves; or NULL. The parent must be tidy, and without
 * names. */
IrCase *move_case(Mover *mover, const IrCase *parent, Arena *arena);
/* The narrowest integers but i1 get `width`, and wider ones 64 bits. */
void move_to_width(IrCase *subject, unsigned width);
/* The case without that instruction, whose uses get its operand of that number; or NULL if that is not valid.
 */
IrCase *move_without(const IrCase *subject, IrRef ref, unsigned operand, unsigned release, Arena *arena);
/* Are all its types common in real code? */
bool has_ordinary_types(const IrCase *subject);
