/* Runs a side again with one load changed. That run serves all the rows of a batch, so it is kept. */
#include "oracle/eval/race.h"

#include "oracle/predicates.h"

uint8_t race_inverted_bits(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer) {
    const History *history = &machine->histories[row];
    if (machine->race.access >= history->accesses.count)
        return 0;
    const LoggedAccess *load = &history->accesses.items[machine->race.access];
    return load->site.instruction == frame->current && load->pointer + machine->race.offset == pointer
               ? machine->race.bits
               : 0;
}

static const Machine *run_with(const Machine *machine, Race race) {
    for (size_t i = 0; i < machine->raced->count; i++) {
        Race other = machine->raced->items[i]->race;
        if (other.access == race.access && other.offset == race.offset && other.bits == race.bits)
            return machine->raced->items[i];
    }
    Machine *again = ARENA_NEW(machine->arena, Machine, 1);
    *again = (Machine){machine->pair,  machine->side,    machine->batch, machine->pool,
                       machine->arena, machine->scratch, .race = race};
    machine_run(again);
    VEC_PUSH(machine->arena, machine->raced, again);
    return again;
}

/* Of a pointer, only the address counts. */
static bool lanes_differ(IrType type, Sample one, Sample other) {
    return !one.state && !other.state && (one.bits ^ other.bits) & ir_all_ones(type.width);
}

/* The library and the intrinsics may do nothing, and so may a callee that writes nothing. */
static bool is_seen(const Event *event) {
    return calls_unknown(event->caller, event->call) &&
           !(event->call->flags & (IR_SYNCHRONIZES | IR_FOLDABLE)) &&
           !(call_promises(event->caller, event->call).forbidden & IR_WRITES);
}

static bool operands_differ(const Event *one, const Event *other) {
    for (unsigned i = 0, first = 0; i < one->call->operand_count; i++) {
        IrType type = ir_operand(one->caller, one->call, i)->type;
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++, first++)
            if (ir_lane_type(type, lane).kind != IR_POINTER &&
                lanes_differ(ir_lane_type(type, lane), one->operands[first], other->operands[first]))
                return true;
    }
    return false;
}

/* How the events of two runs compare. Once they part, nothing after can be compared, since what a callee does
 * depends on its place among them. */
typedef enum { EVENTS_ALIKE, EVENTS_PART, EVENTS_DIFFER } EventComparison;

static EventComparison compare_events(const History *one, const History *other) {
    if (one->events.count > other->events.count)
        return compare_events(other, one);
    for (size_t i = 0; i < one->events.count; i++) {
        const Event *ours = &one->events.items[i];
        const Event *theirs = &other->events.items[i];
        if (ir_callee(ours->caller, ours->call) != ir_callee(theirs->caller, theirs->call))
            return EVENTS_PART;
        if (is_seen(ours) && is_seen(theirs) && operands_differ(ours, theirs))
            return EVENTS_DIFFER;
    }
    for (size_t i = one->events.count; i < other->events.count; i++)
        if (is_seen(&other->events.items[i]))
            return EVENTS_DIFFER;
    return one->events.count == other->events.count ? EVENTS_ALIKE : EVENTS_PART;
}

static bool writes_otherwise(const Machine *one, const Machine *other, unsigned row,
                             const LoggedAccess *load) {
    const History *history = &one->histories[row];
    for (const Cell *cell = history->cells.items; cell < history->cells.items + history->cells.count;
         cell++) {
        const PairGlobal *global = pair_global(one->pair, cell->object);
        bool is_loaded = cell->object == pointer_object(load->pointer) &&
                         cell->address - (uint64_t)load->pointer < load->size;
        if (is_loaded || cell->object >= OBJECT_FIRST_LOCAL || (global && global->is_internal))
            continue;
        Cell ours = machine_read(one, row, cell->object, cell->address, SIZE_MAX);
        Cell theirs = machine_read(other, row, cell->object, cell->address, SIZE_MAX);
        if (!ours.state && !theirs.state && ours.bits != theirs.bits && !cell_has_pointee(ours) &&
            !cell_has_pointee(theirs) && !cell_has_spare_bits(ours) && !cell_has_spare_bits(theirs))
            return true;
    }
    return false;
}

static bool results_differ(const Machine *one, const Machine *other, unsigned row) {
    IrType type = ir_entry(one->pair->sides[one->side])->result;
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        Sample ours = column_sample(&one->result[lane], row);
        Sample theirs = column_sample(&other->result[lane], row);
        bool may_be_placed_freely =
            ir_lane_type(type, lane).kind == IR_POINTER &&
            (machine_has_free_address(one, ours.bits) || machine_has_free_address(other, theirs.bits));
        if (!may_be_placed_freely && lanes_differ(ir_lane_type(type, lane), ours, theirs))
            return true;
    }
    return false;
}

static bool ends_for_certain(const Machine *machine, unsigned row) {
    return !machine->doubts[row] &&
           (machine->ends[row] == END_RETURNED || machine->ends[row] == END_DIVERGED);
}

static bool runs_differ(const Machine *one, const Machine *other, unsigned row, const LoggedAccess *load) {
    if (!ends_for_certain(one, row) || !ends_for_certain(other, row))
        return false;
    if (one->ends[row] != END_RETURNED || other->ends[row] != END_RETURNED)
        return one->ends[row] != other->ends[row];
    EventComparison events = compare_events(&one->histories[row], &other->histories[row]);
    return events == EVENTS_DIFFER || (events == EVENTS_ALIKE && (results_differ(one, other, row) ||
                                                                  writes_otherwise(one, other, row, load) ||
                                                                  writes_otherwise(other, one, row, load)));
}

bool race_changes_run(const Machine *machine, unsigned row, const LoggedAccess *load, uint64_t offset) {
    static const uint8_t inversions[] = {1, UINT8_MAX};
    size_t access = (size_t)(load - machine->histories[row].accesses.items);
    for (size_t i = 0; i < COUNT_OF(inversions); i++)
        if (runs_differ(machine, run_with(machine, (Race){access, offset, inversions[i]}), row, load))
            return true;
    return false;
}
