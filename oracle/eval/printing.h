/* What a call of the C library, such as printf, really shows of its operands and of memory. */
#pragma once

#include "oracle/eval/machine.h"

/* Is another value for the operand sure to be seen? */
bool printing_shows_operand(const Machine *machine, unsigned row, const Event *event, unsigned operand);
/* Is the byte part of a string that is printed as it is? */
bool printing_shows_byte(const Machine *machine, unsigned row, const Event *event, const Cell *cell);
/* Does the call plainly keep the rules of C? Its format suits its operands, its strings end, and its stream
 * may be one. */
bool printing_is_valid(const Machine *machine, unsigned row, const Event *event);
