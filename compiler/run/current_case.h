/* Which case of a batch LLVM is working on. LLVM asks its pass gate before each optional pass, and names the
 * function there. A pass that is required, or that works on a whole module, leaves an older answer standing,
 * so every user checks the answer by running that case without the others. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One more than the place in its batch of the case that the gate's words name; 0 if they name none. */
uint16_t current_case_in(const char *words, size_t length);

/* Of the LLVM in this process. Signal handlers read it, and they can be passed no state. */
typedef struct {
    volatile bool is_running; /* passes, or a back end */
    volatile uint64_t runs;   /* how many have begun */
    volatile uint16_t number; /* as current_case_in gives it */
    bool is_alone;            /* the module is not a batch */
} CurrentCase;

extern CurrentCase current_case;
