/* Filling in the machine's trace. */
#pragma once

#include "oracle/eval/machine.h"

void record_step(Machine *machine, const Frame *frame, IrRef ref);
void record_jump(Machine *machine, const Frame *frame, uint32_t block);
/* The lanes of one row. */
const IrLane *record_lanes(const Column *columns, unsigned count, unsigned row, Arena *arena);
