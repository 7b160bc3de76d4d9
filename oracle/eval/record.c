/* A step holds the traced row's sample, and a few different ones from the rest of its group. */
#include "oracle/eval/record.h"

const IrLane *record_lanes(const Column *columns, unsigned count, unsigned row, Arena *arena) {
    IrLane *lanes = ARENA_NEW(arena, IrLane, count);
    for (unsigned lane = 0; lane < count; lane++)
        lanes[lane] = sample_to_lane(column_sample(&columns[lane], row));
    return lanes;
}

static bool has_state(const Frame *frame, IrRef ref, unsigned row, uint8_t state) {
    for (unsigned lane = 0; frame->values[ref] && lane < ir_lane_count(ir_value(frame->function, ref)->type);
         lane++)
        if (frame->values[ref][lane].state[row] & state)
            return true;
    return false;
}

static void record_others(const Machine *machine, const Column *columns, unsigned count, TraceStep *step) {
    unsigned group = machine->batch->group;
    unsigned first = group_start(machine->batch, machine->traced_row);
    for (unsigned row = first; row < first + group && step->other_count < TRACE_SAMPLES; row++) {
        const IrLane *lanes = record_lanes(columns, count, row, machine->arena);
        bool known = ir_lanes_equal(lanes, step->lanes, count);
        for (unsigned i = 0; i < step->other_count; i++)
            known |= ir_lanes_equal(lanes, step->others[i], count);
        if (!known)
            step->others[step->other_count++] = lanes;
    }
}

void record_step(Machine *machine, const Frame *frame, IrRef ref) {
    Trace *trace = machine->trace;
    trace->met_undef |= has_state(frame, ref, machine->traced_row, STATE_VARIES);
    trace->cut_short = trace->steps.count == TRACE_STEPS;
    if (trace->cut_short)
        return;
    const IrValue *value = ir_value(frame->function, ref);
    TraceStep step = {.function = frame->function, .ref = ref, .depth = frame->depth, .next_block = IR_NONE};
    if (value->type.kind != IR_VOID) {
        step.lanes =
            record_lanes(frame->values[ref], ir_lane_count(value->type), machine->traced_row, machine->arena);
        record_others(machine, frame->values[ref], ir_lane_count(value->type), &step);
        step.makes_poison = has_state(frame, ref, machine->traced_row, STATE_POISON);
        for (unsigned i = 0; step.makes_poison && i < value->operand_count; i++)
            step.makes_poison = ir_operand(frame->function, value, i)->op == OP_CONSTANT ||
                                !has_state(frame, value->operands[i], machine->traced_row, STATE_POISON);
    }
    VEC_PUSH(machine->arena, &trace->steps, step);
}

void record_jump(Machine *machine, const Frame *frame, uint32_t block) {
    Trace *trace = machine->trace;
    if (!trace->cut_short && trace->steps.count &&
        trace->steps.items[trace->steps.count - 1].function == frame->function)
        trace->steps.items[trace->steps.count - 1].next_block = block;
}
