/* A column holds one lane of one value, for many runs at once: each run is a row.
 *
 * Where the semantics leave a choice, a row holds one sample, and its state says what else might have been.
 * A sample is always something that can really happen. */
#pragma once

#include "ir/ir.h"

enum { ROWS = 128 };

enum {
    STATE_POISON = 1 << 0,  /* it is 1 so that a truth value can stand for it, without a branch */
    STATE_VARIES = 1 << 1,  /* derived from undef: another use may see another value */
    STATE_CHOSEN = 1 << 2,  /* derived from a choice that holds for the whole run */
    STATE_RISKY = 1 << 3,   /* another choice may make it poison */
    STATE_ANY_NAN = 1 << 4, /* a NaN for certain, whose sign and payload are a choice */
    STATE_OPEN = STATE_VARIES | STATE_CHOSEN,
    STATE_UNCERTAIN = STATE_OPEN | STATE_RISKY | STATE_ANY_NAN,
};

typedef struct {
    uint64_t low[ROWS];
    uint8_t state[ROWS];
    uint64_t *high; /* for pointers, and integers of more than 64 bits; else NULL */
} Column;

typedef struct {
    IrBits bits;
    uint8_t state;
} Sample;

/* Of a lane that is not undef. */
static inline Sample lane_to_sample(IrLane lane) {
    return (Sample){lane.bits, lane.state == LANE_POISON};
}

static inline IrLane sample_to_lane(Sample sample) {
    return sample.state & STATE_POISON ? (IrLane){.state = LANE_POISON} : (IrLane){.bits = sample.bits};
}

/* The hot loops are compiled for several instruction sets, and the loader picks one. */
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

static inline IrBits column_bits(const Column *column, unsigned row) {
    return column->high ? (IrBits)column->high[row] << 64 | column->low[row] : column->low[row];
}

static inline Sample column_sample(const Column *column, unsigned row) {
    return (Sample){column_bits(column, row), column->state[row]};
}

static inline void column_set(Column *column, unsigned row, Sample sample) {
    column->low[row] = (uint64_t)sample.bits;
    column->state[row] = sample.state;
    if (column->high)
        column->high[row] = (uint64_t)(sample.bits >> 64);
}

/* For what reads a float's bits: there, which NaN was chosen matters. */
static inline uint8_t state_of_bits(uint8_t state) {
    return state & STATE_ANY_NAN ? (uint8_t)((state & ~STATE_ANY_NAN) | STATE_CHOSEN) : state;
}

/* One column for each lane of `type`, with no contents yet. */
Column *columns_new(IrType type, Arena *arena);
void column_fill(Column *column, Sample sample);
void column_copy(Column *to, const Column *from);
/* Copies the rows in which `mask` is not 0. */
void column_blend(Column *to, const Column *from, const uint8_t *mask);
/* Marks the rows that hold `bits`. */
void column_match(const Column *column, IrBits bits, uint8_t *rows);
/* Row r gets row r ^ `pattern`. */
void column_permute(Column *to, const Column *from, unsigned pattern);
/* The state bits that any row has. */
uint8_t rows_union(const uint8_t *rows);

static inline void columns_copy(Column *to, const Column *from, unsigned count) {
    for (unsigned lane = 0; lane < count; lane++)
        column_copy(&to[lane], &from[lane]);
}

static inline void columns_clear(Column *columns, unsigned count) {
    for (unsigned lane = 0; lane < count; lane++)
        column_fill(&columns[lane], (Sample){0});
}
