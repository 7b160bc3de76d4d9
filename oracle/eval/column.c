/* Moving columns about. The loops have no branches, so that the compiler turns them into vector code. */
#include "oracle/eval/column.h"

Column *columns_new(IrType type, Arena *arena) {
    unsigned count = ir_lane_count(type);
    Column *columns = arena_alloc_raw(arena, count, sizeof(Column));
    for (unsigned lane = 0; lane < count; lane++) {
        IrType scalar = ir_lane_type(type, lane);
        bool wide = scalar.width > 64 || scalar.kind == IR_POINTER;
        columns[lane].high = wide ? ARENA_NEW(arena, uint64_t, ROWS) : NULL;
    }
    return columns;
}

VECTORISED static void fill_words(uint64_t *words, uint64_t word) {
    for (unsigned row = 0; row < ROWS; row++)
        words[row] = word;
}

void column_fill(Column *column, Sample sample) {
    fill_words(column->low, (uint64_t)sample.bits);
    memset(column->state, sample.state, ROWS);
    if (column->high)
        fill_words(column->high, (uint64_t)(sample.bits >> 64));
}

void column_copy(Column *to, const Column *from) {
    memcpy(to->low, from->low, sizeof to->low);
    memcpy(to->state, from->state, sizeof to->state);
    if (to->high)
        memcpy(to->high, from->high, sizeof to->low);
}

VECTORISED static void blend_words(uint64_t *restrict to, const uint64_t *restrict from,
                                   const uint8_t *restrict mask) {
    for (unsigned row = 0; row < ROWS; row++)
        to[row] ^= (to[row] ^ from[row]) & -(uint64_t)(mask[row] != 0);
}

static void blend_states(uint8_t *restrict to, const uint8_t *restrict from, const uint8_t *restrict mask) {
    for (unsigned row = 0; row < ROWS; row++)
        to[row] ^= (to[row] ^ from[row]) & (mask[row] ? 0xff : 0);
}

void column_blend(Column *to, const Column *from, const uint8_t *mask) {
    blend_words(to->low, from->low, mask);
    blend_states(to->state, from->state, mask);
    if (to->high)
        blend_words(to->high, from->high, mask);
}

void column_permute(Column *to, const Column *from, unsigned pattern) {
    for (unsigned row = 0; row < ROWS; row++) {
        to->low[row] = from->low[row ^ pattern];
        to->state[row] = from->state[row ^ pattern];
    }
    for (unsigned row = 0; to->high && row < ROWS; row++)
        to->high[row] = from->high[row ^ pattern];
}

uint8_t rows_union(const uint8_t *rows) {
    uint8_t all = 0;
    for (unsigned row = 0; row < ROWS; row++)
        all |= rows[row];
    return all;
}
