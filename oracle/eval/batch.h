/* Making batches of inputs. They live in the pool's arena. */
#pragma once

#include "oracle/eval/machine.h"

Batch batch_new(const Pair *pair, unsigned group, unsigned fuel, Arena *arena);
/* Likely values, with some poison; and in a batch with groups, undef where the pair allows it. */
void batch_draw(Batch *batch, const Pair *pair, Pool *pool, Rng *rng);
/* Keeps the inputs marked `comparable`, and replaces each of the rest by a variation on one of them. */
void batch_steer(Batch *batch, const Pair *pair, Pool *pool, const uint8_t *comparable, Rng *rng);
/* The `round`-th stretch of the list of all inputs that are not undef. */
void batch_enumerate(Batch *batch, const Pair *pair, uint64_t round);
/* The number of those inputs, or UINT64_MAX. */
uint64_t batch_input_count(const Pair *pair);
/* The same input in every row. */
void batch_repeat(Batch *batch, const Pair *pair, Pool *pool, const Input *input, Rng *rng);
/* The input of one row. */
Input batch_input(const Batch *batch, const Pair *pair, unsigned row, Arena *arena);
/* Puts zero in the place of each argument that is a NaN. */
void batch_replace_nans(Batch *batch, const Pair *pair);
