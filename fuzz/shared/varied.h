/* The entries of the corpus whose neighbours have been tried, or that are too large for that. */
#pragma once

#include "base/text.h"

#include <stdatomic.h>

enum { VARIED_SLOTS = 1 << 18 };

/* It lives in shared memory, and is empty when zeroed. */
typedef struct {
    _Atomic uint64_t hashes[VARIED_SLOTS]; /* of their names */
} Varied;

/* False if the entry was there already, or there is no room for it. */
bool varied_add(Varied *varied, const char *name);
bool varied_has(const Varied *varied, const char *name);
