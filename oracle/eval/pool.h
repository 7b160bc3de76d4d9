/* Values worth trying: corners, the constants of both functions with their neighbours, and random ones. */
#pragma once

#include "base/map.h"
#include "base/rng.h"
#include "oracle/eval/column.h"
#include "oracle/pair.h"

typedef struct {
    Arena *arena;
    Rng rng;
    VEC(IrBits) integers; /* the pair's constants, sign-extended */
    VEC(double) floats;
    Map tables;           /* for each type, values to draw from */
    WorldObject *objects; /* what pointers point to */
    unsigned object_count;
} Pool;

Pool pool_new(const Pair *pair, uint64_t seed, Arena *arena);
Pool pool_with_large_objects(const Pair *pair, uint64_t seed, Arena *arena);
/* Makes the next draws come from fresh tables. */
void pool_renew(Pool *pool);
IrBits pool_draw(Pool *pool, IrType scalar, Rng *rng);
/* Draws a defined value for every row. */
void pool_fill(Pool *pool, IrType scalar, Rng *rng, Column *column);
/* Null, or a pointer into or near one of the world's objects. */
IrBits pool_draw_pointer(const WorldObject *objects, unsigned count, Rng *rng);
