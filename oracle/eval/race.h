/* Does it matter what a load gives? The side is run again, and the load sees another thread's store. */
#pragma once

#include "oracle/eval/machine.h"

/* True only if the two runs are both defined, and certainly differ in something that the caller or an unknown
 * callee can see. `load` is of that row's log, and the other thread changes its byte at `offset`. What the
 * function itself then writes to the load's bytes does not count. */
bool race_changes_run(const Machine *machine, unsigned row, const LoggedAccess *load, uint64_t offset);
/* The bits of the byte at that address which the current instruction finds inverted. */
uint8_t race_inverted_bits(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer);
