/* Making the choices that the semantics leave open: at random, or as the solver's hints say. */
#include "oracle/eval/machine.h"

typedef VEC(IrBits) BitsList;

static BitsList hints_for(Machine *machine, const IrValue *site, unsigned lane) {
    BitsList found = {0};
    const Input *input = machine->side == TARGET ? machine->batch->hinted : NULL;
    for (size_t i = 0; input && i < input->hints.count; i++)
        if (input->hints.items[i].site == site && input->hints.items[i].lane == lane)
            VEC_PUSH(machine->scratch, &found, input->hints.items[i].bits);
    return found;
}

void machine_sample(Machine *machine, const IrValue *site, unsigned lane, IrType type, Column *column) {
    BitsList hints = hints_for(machine, site, lane);
    if (type.kind == IR_POINTER) {
        Column address = {.high = NULL};
        pool_fill(machine->pool, ir_integer(type.width), &machine->rng, &address);
        column_fill(column, (Sample){0});
        memcpy(column->low, address.low, sizeof address.low);
    } else {
        pool_fill(machine->pool, type, &machine->rng, column);
    }
    for (unsigned row = 0; hints.count && row < ROWS; row++)
        column_set(column, row, (Sample){.bits = hints.items[rng_below(&machine->rng, hints.count)]});
    memset(column->state, STATE_VARIES, ROWS);
}

const uint64_t *machine_choices(Machine *machine) {
    uint64_t *choices = arena_alloc_raw(machine->scratch, ROWS, sizeof *choices);
    for (unsigned row = 0; row < ROWS; row++)
        choices[row] = row != group_start(machine->batch, row) ? choices[row - 1] : rng_next(&machine->rng);
    return choices;
}

const uint64_t *machine_wanted(Machine *machine, const IrValue *site, unsigned lane) {
    BitsList hints = hints_for(machine, site, lane);
    uint64_t *wanted = hints.count ? ARENA_NEW(machine->scratch, uint64_t, ROWS) : NULL;
    for (unsigned row = 0; wanted && row < ROWS; row++)
        wanted[row] = row != group_start(machine->batch, row)
                          ? wanted[row - 1]
                          : (uint64_t)hints.items[rng_below(&machine->rng, hints.count)];
    return wanted;
}

/* The row of the group whose sample comes closest to the hints: poison can become any of them. */
static unsigned row_to_freeze(const Machine *machine, const Column *in, const Column *anything,
                              unsigned count, unsigned first) {
    unsigned best = first;
    unsigned best_score = 0;
    for (unsigned row = first; machine->batch->hinted && row < first + machine->batch->group; row++) {
        unsigned score = 0;
        for (unsigned lane = 0; lane < count; lane++)
            score += in[lane].state[row] & STATE_POISON ||
                     column_bits(&in[lane], row) == column_bits(&anything[lane], first);
        best = score > best_score ? row : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

void machine_freeze(Machine *machine, const IrValue *site, const Column *in, Column *out) {
    unsigned count = ir_lane_count(site->type);
    unsigned group = machine->batch->group;
    Column *anything = columns_new(site->type, machine->scratch);
    for (unsigned lane = 0; lane < count; lane++)
        machine_sample(machine, site, lane, ir_lane_type(site->type, lane), &anything[lane]);
    for (unsigned first = 0; first < ROWS; first += group) {
        unsigned chosen = row_to_freeze(machine, in, anything, count, first);
        for (unsigned lane = 0; lane < count; lane++) {
            Sample sample = column_sample(&in[lane], chosen);
            if (sample.state & STATE_POISON)
                sample.bits = column_bits(&anything[lane], first);
            if (sample.state & ~STATE_ANY_NAN)
                sample.state = STATE_CHOSEN;
            for (unsigned row = first; row < first + group; row++)
                column_set(&out[lane], row, sample);
        }
    }
}

const Column *machine_resample(Machine *machine, const Column *in, IrType type) {
    unsigned count = machine->batch->group > 1 ? ir_lane_count(type) : 0;
    uint8_t states = 0;
    for (unsigned lane = 0; lane < count; lane++)
        states |= rows_union(in[lane].state);
    if (!(states & STATE_VARIES))
        return in;
    unsigned pattern = 1 + rng_below(&machine->rng, machine->batch->group - 1);
    Column *out = columns_new(type, machine->scratch);
    for (unsigned lane = 0; lane < count; lane++)
        column_permute(&out[lane], &in[lane], pattern);
    return out;
}
