/* Drawing from a table is cheap, so each type gets a table of interesting values, made once. */
#include "oracle/eval/pool.h"

#include "ir/float.h"

#include <math.h>

enum { TABLE_SIZE = 64, MAX_CONSTANTS = 256, OUTSIDE_OBJECTS = 3 };
enum { FROM_TABLE = 200 }; /* of every 256 draws; the rest are random bits */

static void note_lane(Pool *pool, IrType type, IrBits bits) {
    if (type.kind == IR_INTEGER && bits > 1 && pool->integers.count < MAX_CONSTANTS)
        VEC_PUSH(pool->arena, &pool->integers, (IrBits)ir_signed(bits, type.width));
    if (type.kind == IR_FLOAT && pool->floats.count < MAX_CONSTANTS)
        VEC_PUSH(pool->arena, &pool->floats, ir_float_value((uint64_t)bits, type.width));
}

static void note_constants(Pool *pool, const IrFunction *function) {
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        for (unsigned lane = 0; value->op == OP_CONSTANT && lane < ir_lane_count(value->type); lane++)
            note_lane(pool, ir_lane_type(value->type, lane), value->lanes[lane].bits);
        if (value->op == OP_TRUNC) /* where the narrow type's sign changes */
            note_lane(pool, ir_integer(IR_MAX_WIDTH), ir_sign_bit(value->type.width));
        if (ir_attributes(value)->marks & IR_HAS_RANGE) {
            note_lane(pool, value->type, value->attributes->range.low);
            note_lane(pool, value->type, value->attributes->range.high);
        }
    }
}

/* The globals, each no more aligned than it must be, and a few objects of the caller's. */
static void lay_out_objects(Pool *pool, const Pair *pair, const uint64_t *sizes) {
    enum { SPACING = 4096 };
    pool->object_count = 1 + (unsigned)pair->globals.count + OUTSIDE_OBJECTS;
    pool->objects = ARENA_NEW(pool->arena, WorldObject, pool->object_count);
    uint64_t end = 0;
    for (unsigned i = 0; i + 1 < pool->object_count; i++) {
        const PairGlobal *global = i < pair->globals.count ? &pair->globals.items[i] : NULL;
        uint64_t alignment = global ? global->alignment : 64;
        uint64_t boundary = (end | (SPACING - 1) | ((2 * alignment) - 1)) + 1;
        WorldObject *object = &pool->objects[i + 1];
        *object = (WorldObject){.base = boundary + alignment,
                                .size = global ? global->size : sizes[i - pair->globals.count],
                                .alive = true,
                                .writable = !global || !global->constant,
                                .is_private = global && global->is_private};
        if (i + 1 == pair->null_object)
            object->size = sizes[0];
        end = object->base + object->size;
        if (global && global->is_absolute && global->addresses.low != global->addresses.high)
            object->base = (uint64_t)((global->addresses.low + alignment - 1) & -(IrBits)alignment);
    }
}

Pool pool_new(const Pair *pair, uint64_t seed, Arena *arena) {
    Pool pool = {.arena = arena, .rng = rng_stream(seed, 1)};
    for (Side side = SOURCE; side < SIDES; side++)
        for (size_t f = 0; f < pair->sides[side]->functions.count; f++)
            note_constants(&pool, pair->sides[side]->functions.items[f]);
    if (pair->has_pointers)
        lay_out_objects(&pool, pair, (const uint64_t[OUTSIDE_OBJECTS]){256, 64, 8});
    return pool;
}

Pool pool_with_large_objects(const Pair *pair, uint64_t seed, Arena *arena) {
    enum { LARGE = 1 << 24 };
    Pool pool = pool_new(pair, seed, arena);
    if (pair->has_pointers)
        lay_out_objects(&pool, pair, (const uint64_t[OUTSIDE_OBJECTS]){LARGE, LARGE, LARGE});
    return pool;
}

void pool_renew(Pool *pool) {
    map_clear(&pool->tables);
}

/* Single bits, masks and small numbers. `form` counts through them. */
static IrBits plain_integer(unsigned form, unsigned width, Rng *rng) {
    unsigned position = rng_below(rng, width);
    IrBits bit = (IrBits)1 << position;
    switch (form % 8) {
    case 0:
        return bit;
    case 1:
        return bit - 1;
    case 2:
        return -bit;
    case 3:
        return ~bit;
    case 4:
        return bit + 1;
    case 5:
        return -(IrBits)rng_below(rng, 9);
    default:
        return position;
    }
}

/* A constant of the pair, or what a fold may have made of it. */
static IrBits related_integer(unsigned form, Pool *pool, IrBits sign) {
    uint64_t random = rng_next(&pool->rng);
    IrBits one = pool->integers.items[rng_scale((uint32_t)(random >> 32), pool->integers.count)];
    IrBits other = pool->integers.items[rng_scale((uint32_t)random, pool->integers.count)];
    switch (form % 12) {
    case 0:
        return one + 1;
    case 1:
        return one - 1;
    case 2:
        return -one;
    case 3:
        return ~one;
    case 4:
        return one - other;
    case 5:
        return one ^ other;
    case 6:
        return sign - one;
    case 7:
        return one << (unsigned)(other % IR_MAX_WIDTH);
    case 8:
        return (IrBits)1 << (unsigned)(one % IR_MAX_WIDTH);
    default:
        return one;
    }
}

static void fill_with_integers(Pool *pool, unsigned width, IrBits *table) {
    enum { CORNERS = 16, OF_EACH_KIND = (TABLE_SIZE - CORNERS) / 2 };
    IrBits sign = ir_sign_bit(width);
    IrBits ones = ir_all_ones(width);
    const IrBits corners[CORNERS] = {0,    0,        0,    1,    1,        2,        3,         ones,
                                     ones, ones - 1, sign, sign, sign - 1, sign + 1, width - 1, width};
    for (unsigned i = 0; i < CORNERS; i++)
        *table++ = corners[i] & ones;
#pragma GCC unroll 24 /* which resolves the switches */
    for (unsigned form = 0; form < OF_EACH_KIND; form++) {
        *table++ = plain_integer(form, width, &pool->rng) & ones;
        *table++ = ones & (pool->integers.count ? related_integer(form, pool, sign)
                                                : plain_integer(form, width, &pool->rng));
    }
}

static uint64_t interesting_float(Pool *pool, unsigned width, unsigned index) {
    uint64_t infinity = ir_float_infinity(width);
    uint64_t quiet = ir_float_quiet_bit(width);
    uint64_t one = ir_float_bits(1, width);
    const uint64_t corners[] = {0,
                                0,
                                0,
                                one,
                                one,
                                infinity,
                                infinity,
                                infinity | quiet,
                                infinity | quiet | 1,
                                infinity | 1,
                                1,
                                2 * quiet,
                                infinity - 1,
                                one + 1};
    uint64_t sign = index % 2 ? ir_float_sign(width) : 0;
    Rng *rng = &pool->rng;
    if (index / 2 < COUNT_OF(corners))
        return corners[index / 2] | sign;
    if (index % 4 < 2 && pool->floats.count) { /* a constant of the pair, or a neighbour of one */
        uint64_t constant = ir_float_bits(pool->floats.items[rng_below(rng, pool->floats.count)], width);
        return (constant ^ sign) + (rng_percent(rng, 60) ? 0 : rng_below(rng, 3) - (uint64_t)1);
    }
    /* A few halves, or a power of two as far as the widest conversions reach. */
    double number = rng_percent(rng, 70) ? rng_below(rng, 17) / 2.0 : ldexp(1, (int)rng_below(rng, 66));
    return ir_float_bits(number, width) | sign;
}

static const IrBits *table_for(Pool *pool, IrType type) {
    uint64_t key = (uint64_t)type.kind << 16 | type.width;
    IrBits *table = map_get(&pool->tables, key);
    if (table)
        return table;
    table = arena_alloc_raw(pool->arena, TABLE_SIZE, sizeof *table);
    if (type.kind != IR_FLOAT)
        fill_with_integers(pool, type.width, table);
    for (unsigned i = 0; type.kind == IR_FLOAT && i < TABLE_SIZE; i++)
        table[i] = interesting_float(pool, type.width, i) & ir_all_ones(type.width);
    map_put(&pool->tables, pool->arena, key, table);
    return table;
}

/* Where null may be accessed, an object lies there. */
static IrBits null_pointer(const WorldObject *objects, unsigned count) {
    for (unsigned object = 1; object < count; object++)
        if (!objects[object].base && objects[object].writable)
            return pointer_make(object, 0);
    return 0;
}

IrBits pool_draw_pointer(const WorldObject *objects, unsigned count, Rng *rng) {
    if (count < 2 || rng_percent(rng, 6))
        return null_pointer(objects, count);
    unsigned object = 1 + rng_below(rng, count - 1);
    if ((rng_percent(rng, 50) || objects[object].is_private) &&
        count > OUTSIDE_OBJECTS) /* the largest, so that pointers often alias */
        object = count - OUTSIDE_OBJECTS;
    const uint64_t offsets[] = {0, 0, 0, 0, 0, 0, 0, 0, 4, 8, 8, 16, 64, 1, 2, objects[object].size};
    return pointer_make(object, objects[object].base + offsets[rng_below(rng, COUNT_OF(offsets))]);
}

static inline IrBits draw(const IrBits *table, unsigned width, Rng *rng) {
    uint64_t random = rng_next(rng);
    IrBits anything = width > 56 ? (IrBits)rng_next(rng) << 56 | random >> 8 : random >> 8;
    return (random & 0xff) < FROM_TABLE ? table[(random >> 8) % TABLE_SIZE]
                                        : (anything | (IrBits)random << 120) & ir_all_ones(width);
}

IrBits pool_draw(Pool *pool, IrType scalar, Rng *rng) {
    if (scalar.kind == IR_POINTER)
        return pool_draw_pointer(pool->objects, pool->object_count, rng);
    return draw(table_for(pool, scalar), scalar.width, rng);
}

void pool_fill(Pool *pool, IrType scalar, Rng *rng, Column *column) {
    memset(column->state, 0, ROWS);
    if (column->high) {
        for (unsigned row = 0; row < ROWS; row++)
            column_set(column, row, (Sample){.bits = pool_draw(pool, scalar, rng)});
        return;
    }
    const IrBits *table = table_for(pool, scalar);
    uint64_t mask = (uint64_t)ir_all_ones(scalar.width);
    Rng local = *rng;
    for (unsigned row = 0; row < ROWS; row++) {
        uint64_t random = rng_next(&local);
        uint64_t from_table = -(uint64_t)((random >> 24 & 0xff) < FROM_TABLE);
        column->low[row] = ((uint64_t)table[random % TABLE_SIZE] & from_table) |
                           (random * 0x9e3779b97f4a7c15U & mask & ~from_table);
    }
    *rng = local;
}
