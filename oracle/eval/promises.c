/* Holding values to what their attributes and metadata promise. */
#include "ir/float.h"
#include "oracle/eval/machine.h"

/* With a state in `doubtful`, another choice may have ended otherwise. */
static void demand(Machine *machine, Frame *frame, const Column *lanes, unsigned count, uint8_t doubtful,
                   const char *why) {
    for (unsigned lane = 0; lane < count; lane++) {
        const Column *column = &lanes[lane];
        if (!rows_union(column->state))
            continue;
        for (unsigned row = 0; row < ROWS; row++) {
            uint8_t state = column->state[row];
            if (!state || !frame->active[row])
                continue;
            machine->doubts[row] |= (state & doubtful) != 0;
            bool is_several =
                state & STATE_VARIES &&
                column_bits(column, row) != column_bits(column, group_start(machine->batch, row));
            if (state & STATE_POISON || is_several)
                machine_end(machine, frame, row, END_UNDEFINED, why);
        }
    }
}

void machine_demand_defined(Machine *machine, Frame *frame, const Column *lanes, unsigned count,
                            const char *why) {
    demand(machine, frame, lanes, count, STATE_OPEN | STATE_RISKY, why);
}

static bool breaks(const Machine *machine, unsigned row, const IrAttributes *attributes, IrType type,
                   Sample sample) {
    IrBits bits = sample.bits;
    if (type.kind == IR_FLOAT)
        return lane_float_class((uint64_t)bits, type.width) & attributes->excluded_classes;
    if (type.kind == IR_POINTER)
        return (attributes->marks & IR_NONNULL && !(uint64_t)bits) ||
               !machine_is_aligned(machine, row, sample, attributes->alignment);
    return !ir_attributes_allow_integer(attributes, bits, type.width);
}

/* The usual promise, on the usual integers. */
VECTORISED static void poison_outside_range(Column *restrict column, IrRange range, unsigned width) {
    uint64_t mask = (uint64_t)ir_all_ones(width);
    uint64_t low = (uint64_t)range.low;
    uint64_t size = (uint64_t)(range.high - range.low) & mask;
    for (unsigned row = 0; row < ROWS; row++)
        column->state[row] |= (uint8_t)((column->state[row] & STATE_OPEN ? STATE_RISKY : 0) |
                                        (((column->low[row] - low) & mask) >= size));
}

static void poison_broken(Machine *machine, Frame *frame, const IrAttributes *attributes, IrType type,
                          Column *column) {
    bool is_metadata = attributes->metadata_range_count || (frame->current && frame->current->op == OP_LOAD);
    bool undefined = is_metadata && machine->pair->release < IR_SINCE_POISON_METADATA;
    if (type.kind == IR_INTEGER && !column->high && !is_metadata && attributes->marks & IR_HAS_RANGE) {
        poison_outside_range(column, attributes->range, type.width);
        return;
    }
    unsigned nans = attributes->excluded_classes & IR_CLASS_NAN;
    for (unsigned row = 0; row < ROWS; row++) {
        uint8_t *state = &column->state[row];
        bool broken = breaks(machine, row, attributes, type, column_sample(column, row));
        bool may_be_null =
            attributes->marks & IR_NONNULL && machine_has_left_local(machine, row, column_bits(column, row));
        if (*state & STATE_OPEN || (*state & STATE_ANY_NAN && nans) || may_be_null)
            *state |= STATE_RISKY;
        if (undefined && frame->active[row]) {
            machine->doubts[row] |= (*state & (STATE_RISKY | STATE_POISON)) != 0;
            if (broken && !(*state & STATE_POISON))
                machine_end(machine, frame, row, END_UNDEFINED,
                            "the value breaks the promise of its metadata");
        }
        *state |= broken;
    }
}

/* Whether a local is dereferenceable outside what its markers allow is disputed. */
static bool is_outside_lifetime(const Machine *machine, unsigned row, IrBits pointer) {
    const PairLocal *local =
        points_to_local(pointer) ? pair_local(machine->pair, machine->side, pointer_object(pointer)) : NULL;
    return local && !machine_object(machine, row, local->object).alive &&
           (local->starts_dead || ir_contains(machine->pair->sides[machine->side], OP_LIFETIME_END));
}

static void demand_dereferenceable(Machine *machine, Frame *frame, const IrAttributes *attributes,
                                   const Column *column) {
    for (unsigned row = 0; row < ROWS; row++) {
        IrBits pointer = column_bits(column, row);
        uint64_t size = attributes->dereferenceable;
        if ((uint64_t)pointer && attributes->dereferenceable_or_null > size)
            size = attributes->dereferenceable_or_null;
        if (!frame->active[row] || !size)
            continue;
        /* A function need not be readable. */
        if (pair_is_function(machine->pair, pointer_object(pointer)) ||
            is_outside_lifetime(machine, row, pointer))
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
        else if (!machine_can_access(machine, row, pointer, size))
            machine_end(machine, frame, row, END_UNDEFINED,
                        "a pointer is not dereferenceable, as was promised");
    }
}

void machine_apply_attributes(Machine *machine, Frame *frame, const IrAttributes *attributes, IrType type,
                              Column *lanes) {
    unsigned count = ir_lane_count(type);
    for (unsigned lane = 0; ir_attributes_can_poison(attributes) && lane < count; lane++)
        poison_broken(machine, frame, attributes, ir_lane_type(type, lane), &lanes[lane]);
    /* To noundef alone, one lasting choice is as good as another. */
    bool must_point = attributes->dereferenceable || attributes->dereferenceable_or_null;
    if (ir_attributes_demand_defined(attributes))
        demand(machine, frame, lanes, count, STATE_RISKY | (must_point ? STATE_OPEN : STATE_VARIES),
               "a value that must be defined (noundef) is poison or undef");
    for (unsigned lane = 0; must_point && lane < count; lane++)
        demand_dereferenceable(machine, frame, attributes, &lanes[lane]);
}

const Column *machine_with_attributes(Machine *machine, Frame *frame, const IrAttributes *attributes,
                                      IrType type, const Column *lanes) {
    if (!ir_attributes_can_poison(attributes) && !ir_attributes_demand_defined(attributes))
        return lanes;
    Column *copy = columns_new(type, machine->scratch);
    columns_copy(copy, lanes, ir_lane_count(type));
    machine_apply_attributes(machine, frame, attributes, type, copy);
    return copy;
}

const uint8_t *machine_apply_call_flags(Machine *machine, Frame *frame, const IrValue *call,
                                        const Column **in) {
    uint8_t *states = ARENA_NEW(machine->scratch, uint8_t, ROWS);
    for (unsigned i = 0; call->flags & IR_MATH_FLAGS && i < call->operand_count; i++) {
        IrType type = ir_operand(frame->function, call, i)->type;
        if (type.kind != IR_FLOAT)
            continue;
        Column *copies[] = {columns_new(type, machine->scratch), columns_new(type, machine->scratch)};
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
            column_copy(&copies[0][lane], &in[i][lane]);
            column_copy(&copies[1][lane], &in[i][lane]);
            lane_apply_math_flags(&copies[0][lane], type.width, call->flags & (IR_NNAN | IR_NINF),
                                  machine_choices(machine));
            lane_apply_math_flags(&copies[1][lane], type.width, call->flags & IR_NSZ,
                                  machine_choices(machine));
            for (unsigned row = 0; call->flags & (IR_NNAN | IR_NINF) && row < ROWS; row++)
                states[row] |= copies[0][lane].state[row] & (STATE_POISON | STATE_RISKY);
        }
        if (ir_callee(frame->function, call)->blocks.count)
            in[i] = copies[1];
    }
    return states;
}

/* Callers may use the argument in place of the result, so a result that differs from it is poison. */
void machine_apply_returned(Frame *frame, const IrValue *ret, Column *result) {
    const IrFunction *function = frame->function;
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        unsigned marks = frame->call ? call_operand_marks(frame->caller->function, frame->call, ref)
                                     : ir_attributes(argument)->marks;
        if (!(marks & IR_RETURNED) || ret->operands[0] == ref ||
            !ir_type_equal(argument->type, function->result))
            continue;
        for (unsigned lane = 0; lane < ir_lane_count(function->result); lane++) {
            for (unsigned row = 0; row < ROWS; row++) {
                Sample given = column_sample(&frame->values[ref][lane], row);
                uint8_t *state = &result[lane].state[row];
                IrBits mask = ir_all_ones(ir_lane_type(function->result, lane).width);
                if ((given.state | *state) & STATE_UNCERTAIN)
                    *state |= STATE_RISKY;
                if (!((given.state | *state) & STATE_VARIES))
                    *state |= (given.state & STATE_POISON) |
                              (((given.bits ^ column_bits(&result[lane], row)) & mask) != 0);
            }
        }
    }
}
