/* The ledger sees to it that lowering drops no attachment.
 *
 * It opens by giving each instruction and each function a number, its origin, and noting what is attached to
 * it. A step that replaces an instruction gives the new code that origin. When the ledger closes, each
 * attachment must be carried by code of its origin to a place where it is held, or a step must have
 * discharged it by building code that means the same. Any other is left over:
 *
 * - In the source it may make a run undefined, so no counterexample may pass through it.
 * - In the target it forbids a proof, unless the source says the same. For the entry or a declaration, that
 * means its namesake. For an instruction it becomes an obligation, which the solver looks for on an equal
 * operation of the source. A defined callee may be called in new ways, so nothing excuses what is left over
 * on one. */
#pragma once

#include "oracle/lower/held.h"
#include "oracle/pair.h"

typedef struct Ledger Ledger;

Ledger *ledger_open(IrCase *subject);
/* The rows in that slot of the instruction or the definition are dealt with. */
void ledger_discharge(Ledger *ledger, uint32_t origin, unsigned slot, IrRows rows);
/* The same, for the declaration of what the instruction calls. */
void ledger_discharge_declared(Ledger *ledger, uint32_t origin, unsigned slot, IrRows rows);
void ledger_discharge_everywhere(Ledger *ledger, IrRows rows);
/* Marks the rough places of the lowered case, and sets the pair's doubt and that side's obligations. */
void ledger_close(Ledger *ledger, Pair *pair, Side side);
