/* Which case of a batch the loaded LLVM is working on. It is for signal handlers, which can be passed no
 * state.
 *
 * A pass manager holds the function that it is working on, so that is the first to turn up on the stack, from
 * the outside in. This is a guess, and every user checks it by running that case without the others. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SUSPECT_BITS = 12 };

typedef struct {
    const uintptr_t *volatile stack_top;    /* where the passes were called from; NULL between runs */
    volatile uint64_t runs;                 /* how many have begun */
    size_t count;                           /* of the cases */
    uintptr_t functions[1 << SUSPECT_BITS]; /* open addressing; `cases` has one more than each one's case */
    uint16_t cases[1 << SUSPECT_BITS];
} Suspects;

extern Suspects suspects;

/* linked.c puts these around the passes. `functions` are LLVM's objects for the cases. */
void suspects_begin_run(const void *const *functions, size_t count);
void suspects_end_run(void);

/* With LLVM linked statically, our own functions have breakpoints too, so a handler may call none. */
static inline __attribute__((always_inline)) size_t suspect_slot(uintptr_t function) {
    size_t slot = (function * 0x9e3779b97f4a7c15U) >> (64 - SUSPECT_BITS);
    while (suspects.functions[slot] && suspects.functions[slot] != function)
        slot = (slot + 1) % (1U << SUSPECT_BITS);
    return slot;
}

/* One more than the case's place in its batch; 0 if there is no telling. */
static inline __attribute__((always_inline, no_sanitize_address)) uint16_t suspect_on_stack(void) {
    for (const uintptr_t *word = suspects.stack_top;
         suspects.count > 1 && (uintptr_t)word > (uintptr_t)__builtin_frame_address(0); word--)
        if (*word && suspects.functions[suspect_slot(*word)])
            return suspects.cases[suspect_slot(*word)];
    return 0;
}
