/* Inputs that tell functions apart are rarely random. They are corners, they equal one another, and they get
 * past the source's flags and branches. */
#include "oracle/eval/batch.h"

#include "ir/float.h"

enum { SPLAT_ROWS = ROWS / 3, RELATED_ROWS = ROWS / 6, HINTED_ROWS = ROWS / 2, MAX_ENUMERATED_WIDTH = 32 };

static const World empty_world;

Batch batch_new(const Pair *pair, unsigned group, unsigned fuel, Arena *arena) {
    IrType all = {.kind = IR_STRUCT, .count = pair->lane_count, .members = pair->lane_types};
    Batch batch = {.group = group, .fuel = fuel, .rows = ROWS / 2, .arguments = columns_new(all, arena)};
    for (unsigned row = 0; row < ROWS; row++)
        batch.worlds[row] = &empty_world;
    return batch;
}

static void draw_worlds(Batch *batch, Pool *pool, Rng *rng, Arena *arena) {
    for (unsigned row = 0; row < ROWS; row += batch->group) {
        World *world = ARENA_NEW(arena, World, 1);
        *world =
            (World){.seed = rng_next(rng) | 1, .objects = pool->objects, .object_count = pool->object_count};
        for (unsigned i = 0; i < batch->group; i++)
            batch->worlds[row + i] = world;
    }
}

/* Two pointers may compare equal, and yet not be allowed the same accesses. */
static IrBits with_provenance_of(IrBits donor, IrBits pointer) {
    return donor && pointer ? pointer_make(pointer_object(donor), (uint64_t)pointer) : pointer;
}

/* Makes a lane the same as an earlier one, or nearly, in a few rows. */
static void relate(Batch *batch, const Pair *pair, unsigned lane, Rng *rng) {
    IrType type = pair->lane_types[lane];
    for (unsigned attempt = 0; lane && attempt < RELATED_ROWS; attempt++) {
        uint64_t random = rng_next(rng);
        unsigned other = rng_scale((uint32_t)(random >> 32), lane);
        unsigned row = (unsigned)(random % ROWS);
        if (!ir_type_equal(pair->lane_types[other], type))
            continue;
        IrBits bits = column_bits(&batch->arguments[other], row);
        const IrBits relatives[] = {
            bits,     bits,     bits,  bits,
            bits + 1, bits - 1, ~bits, type.kind == IR_FLOAT ? bits ^ ir_sign_bit(type.width) : -bits};
        if (type.kind != IR_POINTER)
            bits = relatives[(random >> 8) % COUNT_OF(relatives)] & ir_all_ones(type.width);
        else if ((random >> 8) % 4 == 0)
            bits = with_provenance_of(column_bits(&batch->arguments[lane], row), bits);
        column_set(&batch->arguments[lane], row, (Sample){.bits = bits});
    }
}

/* A vector gets past a promise far more often if its lanes are alike; so in some rows they are, or all but
 * one. */
static void make_splats(Batch *batch, const Pair *pair) {
    const IrFunction *entry = ir_entry(pair->sides[SOURCE]);
    Column *lanes = batch->arguments;
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        IrType type = ir_value(entry, ref)->type;
        for (unsigned lane = 1; ir_is_vector(type) && lane < type.count; lane++)
            for (unsigned row = 0; row < SPLAT_ROWS; row++)
                if (row % (2 * type.count) != lane)
                    column_set(&lanes[lane], row, column_sample(&lanes[0], row));
        lanes += ir_lane_count(type);
    }
}

/* In what share of the groups a lane is undef: in all of them, if nothing else can be. */
static unsigned undef_percentage(const Pair *pair) {
    unsigned candidates = pair->has_undef[SOURCE] || pair->has_undef[TARGET];
    for (unsigned lane = 0; lane < pair->lane_count; lane++)
        candidates += pair->may_be_undef[lane];
    return candidates == 1 ? 100 : 40;
}

/* Fills the column with samples of undef. A pointer gets no provenance. */
static void make_undef(Column *column, IrType type, Pool *pool, Rng *rng) {
    pool_fill(pool, type.kind == IR_POINTER ? ir_integer(type.width) : type, rng, column);
    memset(column->state, STATE_VARIES, ROWS);
}

/* Each row comes with its own value. A group now shares that of its first, or keeps them all as undef. */
static void form_groups(Batch *batch, const Pair *pair, unsigned lane, unsigned percent_undef, Rng *rng) {
    Column *column = &batch->arguments[lane];
    for (unsigned first = 0; first < ROWS; first += batch->group) {
        bool is_undef = pair->may_be_undef[lane] && rng_percent(rng, percent_undef);
        Sample shared = column_sample(column, first);
        for (unsigned row = first; row < first + batch->group; row++) {
            IrBits own = column_bits(column, row) & ir_all_ones(pair->lane_types[lane].width);
            column_set(column, row, is_undef ? (Sample){own, STATE_VARIES} : shared);
        }
    }
}

void batch_draw(Batch *batch, const Pair *pair, Pool *pool, Rng *rng) {
    /* The more lanes, the less poison in each, so that most rows have none. */
    unsigned poisoned = pair->poison_inputs ? 2 + (ROWS / (8 + (4 * pair->lane_count))) : 0;
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        Column *column = &batch->arguments[lane];
        pool_fill(pool, pair->lane_types[lane], rng, column);
        relate(batch, pair, lane, rng);
        for (unsigned i = 0; i < poisoned; i++)
            column->state[rng_below(rng, ROWS)] = STATE_POISON;
    }
    make_splats(batch, pair);
    unsigned percent_undef = batch->group > 1 ? undef_percentage(pair) : 0;
    for (unsigned lane = 0; batch->group > 1 && lane < pair->lane_count; lane++)
        form_groups(batch, pair, lane, percent_undef, rng);
    if (pair->has_pointers || pair->has_unknown_calls)
        draw_worlds(batch, pool, rng, pool->arena);
}

/* Another likely value; or this one with a bit flipped, or one more, or one less. */
static IrBits vary(IrBits bits, IrType type, Pool *pool, Rng *rng) {
    unsigned way = rng_below(rng, 8);
    if (type.kind == IR_POINTER || way < 4)
        return pool_draw(pool, type, rng);
    if (way < 6)
        return bits ^ (IrBits)1 << rng_below(rng, type.width);
    return (way == 6 ? bits + 1 : bits - 1) & ir_all_ones(type.width);
}

void batch_steer(Batch *batch, const Pair *pair, Pool *pool, const uint8_t *comparable, Rng *rng) {
    unsigned parents[ROWS];
    unsigned parent_count = 0;
    for (unsigned row = 0; row < ROWS; row++)
        if (comparable[row])
            parents[parent_count++] = row;
    for (unsigned row = 0; parent_count && pair->lane_count && row < ROWS; row++) {
        if (comparable[row])
            continue;
        unsigned parent = parents[rng_below(rng, parent_count)];
        for (unsigned lane = 0; lane < pair->lane_count; lane++)
            column_set(&batch->arguments[lane], row, column_sample(&batch->arguments[lane], parent));
        batch->worlds[row] = batch->worlds[parent];
        unsigned lane = rng_below(rng, pair->lane_count);
        Sample sample = {
            .bits = vary(column_bits(&batch->arguments[lane], row), pair->lane_types[lane], pool, rng)};
        sample.state = pair->poison_inputs && rng_percent(rng, 6);
        column_set(&batch->arguments[lane], row, sample);
    }
}

uint64_t batch_input_count(const Pair *pair) {
    uint64_t count = 1;
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        unsigned width = pair->lane_types[lane].width;
        if (width > MAX_ENUMERATED_WIDTH ||
            __builtin_mul_overflow(count, ((uint64_t)1 << width) + pair->poison_inputs, &count))
            return UINT64_MAX;
    }
    return count;
}

/* An input's number has a digit for each lane. The digit after a lane's last value stands for poison. */
void batch_enumerate(Batch *batch, const Pair *pair, uint64_t round) {
    uint64_t number = round * ROWS;
    uint8_t carries[ROWS]; /* the rows in which the lane in hand counts up */
    memset(carries, 1, ROWS);
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        uint64_t values = (uint64_t)1 << pair->lane_types[lane].width;
        uint64_t radix = values + pair->poison_inputs;
        uint64_t digit = number % radix;
        number /= radix;
        Column *column = &batch->arguments[lane];
        for (unsigned row = 0; row < ROWS; row++) {
            column->low[row] = digit & (values - 1);
            column->state[row] = digit == values;
            digit += carries[row];
            carries[row] = digit == radix;
            digit = carries[row] ? 0 : digit;
        }
    }
}

/* Puts what the solver picked for an undef argument among its samples. */
static void mix_in_hints(Column *column, const Input *input, const IrValue *argument, unsigned lane,
                         Rng *rng) {
    for (size_t i = 0; i < input->hints.count; i++) {
        const Hint *hint = &input->hints.items[i];
        if (hint->site != argument || hint->lane != lane)
            continue;
        for (unsigned n = 0; n < HINTED_ROWS; n++)
            column_set(column, rng_below(rng, ROWS), (Sample){hint->bits, STATE_VARIES});
    }
}

void batch_repeat(Batch *batch, const Pair *pair, Pool *pool, const Input *input, Rng *rng) {
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    unsigned lane = 0;
    for (IrRef ref = 0; ref < target->argument_count; ref++) {
        for (unsigned own = 0; own < ir_lane_count(ir_value(target, ref)->type); own++, lane++) {
            Column *column = &batch->arguments[lane];
            IrLane given = input->arguments[lane];
            column_fill(column, lane_to_sample(given));
            if (given.state != LANE_UNDEF)
                continue;
            make_undef(column, pair->lane_types[lane], pool, rng);
            mix_in_hints(column, input, ir_value(target, ref), own, rng);
        }
    }
    for (unsigned row = 0; row < ROWS; row++)
        batch->worlds[row] = &input->world;
    batch->hinted = input->hints.count ? input : NULL;
}

Input batch_input(const Batch *batch, const Pair *pair, unsigned row, Arena *arena) {
    Input input = batch->hinted ? *batch->hinted : (Input){0};
    input.world = *batch->worlds[row];
    input.world.objects = ARENA_COPY(arena, WorldObject, input.world.objects, input.world.object_count);
    input.arguments = ARENA_NEW(arena, IrLane, pair->lane_count);
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        Sample sample = column_sample(&batch->arguments[lane], row);
        if (sample.state)
            input.arguments[lane].state = sample.state & STATE_POISON ? LANE_POISON : LANE_UNDEF;
        else
            input.arguments[lane].bits = sample.bits;
    }
    return input;
}

void batch_replace_nans(Batch *batch, const Pair *pair) {
    for (unsigned lane = 0; lane < pair->lane_count; lane++)
        for (unsigned row = 0; pair->lane_types[lane].kind == IR_FLOAT && row < ROWS; row++)
            if (ir_float_is_nan(batch->arguments[lane].low[row], pair->lane_types[lane].width))
                batch->arguments[lane].low[row] = 0;
}
