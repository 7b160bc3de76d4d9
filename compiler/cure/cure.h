/* A cure is one conditional jump in LLVM's machine code which, forced one way, makes a failure go away. */
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

/* It holds no address, so it applies to any program that was linked from the same code. */
typedef struct {
    const char *symbol; /* of the function, mangled */
    uint64_t size;      /* of that function, which tells two builds of it apart */
    uint64_t offset;    /* of the jump within it */
    bool is_taken;
} Cure;

typedef VEC(Cure) Cures;

static inline bool cure_equal(const Cure *one, const Cure *other) {
    return one->offset == other->offset && one->size == other->size && one->is_taken == other->is_taken &&
           strcmp(one->symbol, other->symbol) == 0;
}
