/* Noting the functions of a batch, so that they can be recognised on the stack. */
#include "compiler/trace/suspect.h"

#include "base/vec.h"

#include <string.h>

enum { STACK_WIPED = 1 << 15 };

Suspects suspects;

/* Parsing has left pointers to the functions in what is now the unused part of the stack. */
static __attribute__((noinline)) void wipe_stack(void) {
    char unused[STACK_WIPED];
    explicit_bzero(unused, sizeof unused);
}

void suspects_begin_run(const void *const *functions, size_t count) {
    suspects.count = count;
    suspects.runs++;
    if (count > 1) {
        memset(suspects.functions, 0, sizeof suspects.functions);
        for (size_t i = 0; i < count && i < COUNT_OF(suspects.functions) / 2; i++) {
            size_t slot = suspect_slot((uintptr_t)functions[i]);
            suspects.cases[slot] = (uint16_t)(i + 1);
            suspects.functions[slot] = (uintptr_t)functions[i];
        }
        wipe_stack();
    }
    suspects.stack_top = __builtin_frame_address(0);
}

void suspects_end_run(void) {
    suspects.stack_top = NULL;
}
