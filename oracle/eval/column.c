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

VECTORISED static void match_words(const uint64_t *restrict words, uint64_t word, uint8_t *restrict rows) {
    for (unsigned row = 0; row < ROWS; row++)
        rows[row] &= words[row] == word;
}

void column_match(const Column *column, IrBits bits, uint8_t *rows) {
    memset(rows, 1, ROWS);
    match_words(column->low, (uint64_t)bits, rows);
    if (column->high)
        match_words(column->high, (uint64_t)(bits >> 64), rows);
}

/* Rows move in fours, which one vector holds; so only the order within a four takes a shuffle. */
static inline void permute_fours(uint64_t *restrict to, const uint64_t *restrict from, unsigned between,
                                 unsigned within) {
    for (unsigned four = 0; four < ROWS; four += 4)
        for (unsigned row = 0; row < 4; row++)
            to[four + row] = from[(four ^ between) + (row ^ within)];
}

VECTORISED static void permute_words(uint64_t *restrict to, const uint64_t *restrict from, unsigned pattern) {
    unsigned between = pattern & ~3U;
    switch (pattern % 4) {
    case 0:
        permute_fours(to, from, between, 0);
        break;
    case 1:
        permute_fours(to, from, between, 1);
        break;
    case 2:
        permute_fours(to, from, between, 2);
        break;
    default:
        permute_fours(to, from, between, 3);
    }
}

/* Eight at a time, by swapping the halves of ever larger pieces of a word. */
static void permute_states(uint8_t *restrict to, const uint8_t *restrict from, unsigned pattern) {
    static const uint64_t lower_halves[] = {0x00ff00ff00ff00ffU, 0x0000ffff0000ffffU, 0x00000000ffffffffU};
    uint64_t words[ROWS / 8];
    for (unsigned i = 0; i < ROWS / 8; i++)
        memcpy(&words[i], from + ((i * 8) ^ (pattern & ~7U)), 8);
    for (unsigned step = 0; step < COUNT_OF(lower_halves); step++)
        for (unsigned i = 0; pattern >> step & 1 && i < ROWS / 8; i++)
            words[i] = (words[i] & lower_halves[step]) << (8 << step) |
                       (words[i] >> (8 << step) & lower_halves[step]);
    memcpy(to, words, ROWS);
}

void column_permute(Column *to, const Column *from, unsigned pattern) {
    permute_words(to->low, from->low, pattern);
    permute_states(to->state, from->state, pattern);
    if (to->high)
        permute_words(to->high, from->high, pattern);
}

uint8_t rows_union(const uint8_t *rows) {
    uint8_t all = 0;
    for (unsigned row = 0; row < ROWS; row++)
        all |= rows[row];
    return all;
}
