/* Seeded random numbers (SplitMix64): the same seed gives the same numbers on every machine. */
#pragma once

#include "base/hash.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    uint64_t state;
} Rng;

/* One of the many unrelated streams that a seed has. */
static inline Rng rng_stream(uint64_t seed, uint64_t stream) {
    return (Rng){hash_combine(hash_mix(seed), stream)};
}

static inline uint64_t rng_next(Rng *rng) {
    rng->state += 0x9e3779b97f4a7c15U;
    return hash_mix(rng->state);
}

/* Turns 32 random bits into a number from 0 to `limit` - 1, for a limit that fits 32 bits. */
static inline unsigned rng_scale(uint32_t bits, size_t limit) {
    return (unsigned)(((uint64_t)bits * limit) >> 32);
}

static inline unsigned rng_below(Rng *rng, size_t limit) {
    return rng_scale((uint32_t)(rng_next(rng) >> 32), limit);
}

static inline bool rng_percent(Rng *rng, unsigned percent) {
    return rng_below(rng, 100) < percent;
}
