/* Instructions that only compute: they are put together from lane-wise operations and moves of lanes. */
#include "ir/lanes.h"
#include "oracle/eval/machine.h"

static void apply_traps(Machine *machine, Frame *frame, const uint8_t *traps) {
    if (!rows_union(traps))
        return;
    for (unsigned row = 0; row < ROWS; row++) {
        if (!traps[row])
            continue;
        machine->doubts[row] |= frame->active[row] && traps[row] & TRAP_POSSIBLE;
        if (frame->active[row] && traps[row] & TRAP_SURE)
            machine_end(machine, frame, row, END_UNDEFINED,
                        "it divides by zero or poison, or the division overflows");
    }
}

static void compute_lanes(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                          Column *out) {
    IrType type = ir_operand(frame->function, value, 0)->type;
    unsigned count = ir_lane_count(type);
    uint8_t traps[ROWS] = {0};
    LaneOperation operation = {.op = value->op,
                               .flags = value->flags,
                               .immediate = value->immediate,
                               .type = ir_with_count(type, 0),
                               .result_type = ir_lane_type(value->type, 0),
                               .traps = traps,
                               .release = machine->pair->release,
                               .allows_any_nan = machine->pair->allows_any_nan};
    for (unsigned lane = 0; lane < count; lane++) {
        if (type.kind == IR_POINTER) {
            machine_compare_pointers(machine, frame, &operation, &in[0][lane], &in[1][lane], &out[lane]);
            continue;
        }
        for (unsigned i = 0; i < 3; i++)
            operation.in[i] = &in[i < value->operand_count ? i : 0][lane];
        operation.out = &out[lane];
        operation.overflow = ir_ops[value->op].shape == SHAPE_OVERFLOW ? &out[count + lane] : NULL;
        if (type.kind == IR_FLOAT || value->type.kind == IR_FLOAT) {
            operation.choices = machine_choices(machine);
            operation.wanted = machine_wanted(machine, value, lane);
        }
        lane_evaluate(&operation);
    }
    if (ir_op_has(value->op, TRAIT_DIVIDES))
        apply_traps(machine, frame, traps);
}

static void reduce(Machine *machine, const IrValue *value, const Column *in, unsigned count, Column *out) {
    Column *so_far = columns_new(value->type, machine->scratch);
    column_copy(out, &in[0]);
    for (unsigned lane = 1; lane < count; lane++) {
        column_copy(so_far, out);
        lane_evaluate(&(LaneOperation){.op = ir_op_underlying(value->op),
                                       .type = value->type,
                                       .result_type = value->type,
                                       .in = {so_far, &in[lane], so_far},
                                       .out = out});
    }
}

/* The state of `one` if something in the state `chooser` chose it over `other`. */
static inline uint8_t chosen_state(uint8_t chooser, uint8_t one, uint8_t other) {
    uint8_t open = chooser & STATE_OPEN ? UINT8_MAX : 0;
    uint8_t risk = other & (STATE_POISON | STATE_RISKY) ? STATE_RISKY : 0;
    uint8_t nan_choice = (one | other) & STATE_ANY_NAN ? STATE_CHOSEN : 0;
    return (uint8_t)(chooser | (one & ~(open & STATE_ANY_NAN)) |
                     (open & ((other & STATE_OPEN) | risk | nan_choice)));
}

VECTORISED static void select_lane(const Column *restrict condition, const Column *restrict yes,
                                   const Column *restrict no, Column *restrict out) {
    uint8_t holds[ROWS];
    column_match(condition, 1, holds);
    column_copy(out, no);
    column_blend(out, yes, holds);
    for (unsigned row = 0; row < ROWS; row++) {
        uint8_t taken = out->state[row];
        uint8_t passed_over = taken ^ yes->state[row] ^ no->state[row];
        out->state[row] = chosen_state(condition->state[row], taken, passed_over);
    }
}

/* Each lane that a shuffle copies is a use of its own. */
static void move_lanes(Machine *machine, const IrFunction *function, const IrValue *value,
                       const Column *const *in, Column *out) {
    IrType scalar = ir_with_count(value->type, 0);
    for (unsigned lane = 0, count = ir_lane_count(value->type); lane < count; lane++) {
        IrLaneOrigin origin = ir_lane_origin(function, value, lane);
        const Column *moved = &in[origin.operand][origin.lane];
        if (!origin.is_missing)
            column_copy(&out[lane],
                        value->op == OP_SHUFFLE && ir_mask_repeats_lane(ir_operand(function, value, 2), lane)
                            ? machine_resample(machine, moved, scalar)
                            : moved);
        else if (machine->pair->release < IR_SINCE_POISON_MASK)
            machine_sample(machine, value, lane, scalar, &out[lane]);
        else
            column_fill(&out[lane], (Sample){.state = STATE_POISON});
    }
}

/* An index past the end gives poison; and an open one might be past the end, or any lane. */
static uint8_t index_state(const Column *index, unsigned row, unsigned count) {
    uint8_t state = index->state[row];
    return state | (column_bits(index, row) >= count ? STATE_POISON : 0) |
           (state & STATE_OPEN ? STATE_RISKY | STATE_OPEN : 0);
}

static void extract(const Column *vector, unsigned count, const Column *index, Column *out) {
    for (unsigned row = 0; row < ROWS; row++) {
        Sample sample = column_sample(&vector[index->low[row] < count ? index->low[row] : 0], row);
        sample.state |= index_state(index, row, count);
        column_set(out, row, sample);
    }
}

static void insert(const Column *vector, unsigned count, const Column *element, const Column *index,
                   Column *out) {
    for (unsigned lane = 0; lane < count; lane++) {
        for (unsigned row = 0; row < ROWS; row++) {
            Sample sample = column_sample(index->low[row] == lane ? element : &vector[lane], row);
            sample.state |= index_state(index, row, count);
            column_set(&out[lane], row, sample);
        }
    }
}

/* A lane is poison if any lane that gives it a bit is. */
static void recut(const IrLayout *layout, IrType from, const Column *in, IrType to, Column *out) {
    for (unsigned lane = 0; lane < ir_lane_count(to); lane++) {
        IrParts parts = ir_parts_of_lane(from, to, lane);
        column_fill(&out[lane], (Sample){0});
        for (unsigned part = parts.first; part < parts.end; part++) {
            for (unsigned row = 0; row < ROWS; row++) {
                Sample sample = column_sample(&out[lane], row);
                sample.bits |= ir_bits_from_part(layout, from, part, to, lane, column_bits(&in[part], row));
                sample.state |= state_of_bits(in[part].state[row]);
                column_set(&out[lane], row, sample);
            }
        }
    }
}

static void stop_at_bound(Machine *machine, Frame *frame, const Column *condition) {
    for (unsigned row = 0; row < ROWS; row++) {
        machine->doubts[row] |= frame->active[row] && condition->state[row] & STATE_OPEN;
        if (frame->active[row] && !condition->low[row] && !(condition->state[row] & STATE_POISON))
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
    }
}

static void assume(Machine *machine, Frame *frame, const Column *condition) {
    machine_demand_defined(machine, frame, condition, 1, "it assumes poison or undef");
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row] && !condition->low[row])
            machine_end(machine, frame, row, END_UNDEFINED, "it assumes what is false");
}

void machine_compute(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                     Column *out) {
    IrType first = ir_operand(frame->function, value, 0)->type;
    unsigned count = ir_lane_count(value->type);
    if (ir_moves_lanes(value)) {
        move_lanes(machine, frame->function, value, in, out);
        return;
    }
    switch (value->op) {
    case OP_SELECT:
        for (unsigned lane = 0; lane < count; lane++)
            select_lane(&in[0][first.count ? lane : 0], &in[1][lane], &in[2][lane], &out[lane]);
        break;
    case OP_FREEZE:
        machine_freeze(machine, value, in[0], out);
        break;
    case OP_BITCAST:
        recut(&frame->function->owner->layout, first, in[0], value->type, out);
        break;
    case OP_EXTRACT_ELEMENT:
        extract(in[0], first.count, in[1], out);
        break;
    case OP_INSERT_ELEMENT:
        insert(in[0], count, in[1], in[2], out);
        break;
    case OP_ASSUME:
        (value->flags & IR_BOUND ? stop_at_bound : assume)(machine, frame, in[0]);
        break;
    case OP_INTTOPTR:
        for (unsigned lane = 0; lane < count; lane++)
            machine_guess_provenance(machine, frame, value, &in[0][lane], &out[lane]);
        break;
    case OP_GEP:
        machine_offset_pointers(machine, frame, value, in, out);
        break;
    case OP_PTRTOINT:
        for (unsigned lane = 0; lane < count; lane++)
            machine_expose_address(machine, frame, value, &in[0][lane], &out[lane]);
        break;
    default:
        if (ir_ops[value->op].shape == SHAPE_REDUCE)
            reduce(machine, value, in[0], first.count, out);
        else
            compute_lanes(machine, frame, value, in, out);
        break;
    }
}
