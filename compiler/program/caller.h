/* Making a program of one function, whatever its signature: a main calls it, and prints all that it leaves
 * behind. */
#pragma once

#include "base/text.h"

typedef VEC(uint64_t) Seeds;

/* What takes the place of each poison or undef operand. */
typedef enum { HOLES_STAY, HOLES_OF_ZEROS, HOLES_OF_ONES } HoleFilling;

typedef struct {
    const char *function;
    Seeds seeds;  /* one for each call */
    bool is_mild; /* each number is from 1 to 7, which few operations are undefined for */
    HoleFilling holes;
    const Text *mask; /* a byte for each that it prints, with the bits that count; or NULL */
} CallerPlan;

/* The module with that main, and with a definition of each symbol that the C library lacks. It prints bytes
 * in hexadecimal, a line for each value. NULL if the function takes or gives something that cannot be written
 * down. */
const char *caller_program(const char *module, const CallerPlan *plan, Arena *arena);
