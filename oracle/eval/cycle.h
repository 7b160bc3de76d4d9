/* Telling a loop that never ends from one that is only long. */
#pragma once

#include "oracle/eval/machine.h"

typedef struct CycleWatch CycleWatch;

CycleWatch *cycle_watch_new(const IrFunction *function, Arena *arena);
/* `rows` jump back to `place`, with `incoming` for the phis. Ends those that have been in that very state
 * before, and those that are out of fuel. */
void cycle_note_jump(Machine *machine, Frame *frame, CycleWatch *watch, Column *const *incoming,
                     uint32_t place, const uint8_t *rows);
