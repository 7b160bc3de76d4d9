/* The instructions that access memory: what makes each undefined, and the bytes that it reads or writes. */
#include "oracle/eval/race.h"

/* The innermost function whose promises bind the current instruction; or NULL. */
static const Frame *promising_frame(const Frame *frame) {
    return frame->current->flags & IR_IMPLICIT ? frame->caller : frame;
}

static bool is_popped(const Machine *machine, unsigned row, IrBits pointer) {
    const History *history = &machine->histories[row];
    unsigned allocation = pointer_object(pointer) - machine->pair->first_heap_object;
    return allocation < history->allocations.count && history->allocations.items[allocation].is_on_stack;
}

/* Ends the row if the access is not allowed. */
static bool check_access(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size,
                         uint64_t alignment, bool writes) {
    WorldObject object = machine_object(machine, row, pointer_object(pointer));
    const char *why = writes ? machine_forbids(machine, promising_frame(frame), row, pointer, true)
                             : machine_forbids_load(machine, promising_frame(frame), row, pointer);
    /* Whether a read that nothing observes breaks memory(...) is disputed, so it proves nothing. */
    Ending ending = !writes && why == machine_ruled_out_by_memory ? END_GAVE_UP : END_UNDEFINED;
    if (!object_contains(object, (uint64_t)pointer, size))
        why = "it accesses memory out of bounds";
    else if (!machine_is_aligned(machine, row, (Sample){.bits = pointer}, alignment))
        why = "the access is not aligned as it promises";
    else if (writes && !object.writable)
        why = "it writes to memory that is read-only";
    if (!why && !object.alive) {
        why = "it accesses an object that is not alive";
        /* Releases differ on whether reading a dead local is undefined or poison. */
        ending = !writes && points_to_local(pointer) && !is_popped(machine, row, pointer) ? END_GAVE_UP
                                                                                          : END_UNDEFINED;
    }
    if (why && machine->side == TARGET && machine->pair->has_inttoptr) /* whose provenance is a guess */
        ending = END_GAVE_UP;
    if (!writes && pair_is_function(machine->pair, pointer_object(pointer))) /* which need not be readable */
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    else if (why)
        machine_end(machine, frame, row, ending, why);
    else
        machine_log_access(machine, frame, row, pointer, size, writes);
    if (machine->lists_touches)
        VEC_PUSH(machine->arena, &machine->histories[row].touches, (Touch){pointer, size, writes});
    return frame->active[row];
}

static Sample load_lane(Machine *machine, Frame *frame, unsigned row, IrBits pointer, IrType type) {
    unsigned length = (type.width + 7U) / 8;
    bool big_endian = frame->function->owner->layout.big_endian;
    Sample sample = {0};
    Cell first = {0};
    bool punned = false;
    bool retyped = false;
    bool reads_spare_bits = false;

    for (unsigned i = 0; i < length; i++) {
        Cell cell = machine_load(machine, frame, row, pointer + i, SIZE_MAX);
        cell.bits ^= machine->race.bits ? race_inverted_bits(machine, frame, row, pointer + i) : 0;
        first = i ? first : cell;
        sample.bits |= (IrBits)cell.bits << (8 * (big_endian ? length - 1 - i : i));
        sample.state |= cell.state;
        if (type.kind == IR_POINTER)
            punned |= cell.provenance != first.provenance || (!cell.is_pointer && cell.bits && !cell.state);
        else
            punned |= cell_has_pointee(cell);
        reads_spare_bits |=
            cell_has_spare_bits(cell) && cell.stored_width != type.width && !(cell.state & STATE_POISON);
        retyped |= cell.stored_width && cell.stored_width != type.width && !(cell.state & STATE_POISON);
    }
    /* The LangRef does not settle what a pointer is when read as a number, nor the reverse. */
    bool is_unsettled =
        punned || reads_spare_bits || (sample.bits > ir_all_ones(type.width) && !sample.state);
    /* A type with spare bits that another type wrote is undefined. These bits are then one thing that the
     * target may give, but not all that the source allows. */
    if (is_unsettled || (type.width % 8 && retyped && machine->side == SOURCE))
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    if (!sample.bits && !cell_has_pointee(first))
        first.provenance |= machine->pair->null_object;
    sample.bits = (sample.bits & ir_all_ones(type.width)) |
                  (type.kind == IR_POINTER ? pointer_make(first.provenance, 0) : 0);
    return sample;
}

static void store_cell(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t offset,
                       Cell cell) {
    cell.object = (uint16_t)pointer_object(pointer);
    cell.address = (uint64_t)pointer + offset;
    cell.identities = (uint32_t)(provenance_of(pointer) >> FIRST_IDENTITY_BIT);
    cell.by_callee = false;
    machine_write(machine, frame, row, cell);
}

static void store_lane(Machine *machine, Frame *frame, unsigned row, IrBits pointer, IrType type,
                       Sample sample) {
    unsigned length = (type.width + 7U) / 8;
    bool big_endian = frame->function->owner->layout.big_endian;

    for (unsigned i = 0; i < length; i++) {
        Cell cell = {.bits = (uint8_t)(sample.bits >> (8 * (big_endian ? length - 1 - i : i))),
                     .state = state_of_bits(sample.state),
                     .stored_width = (uint8_t)type.width,
                     .is_pointer = type.kind == IR_POINTER,
                     .provenance = type.kind == IR_POINTER ? provenance_of(sample.bits) : 0};
        store_cell(machine, frame, row, pointer, i, cell);
    }
}

static void load_or_store(Machine *machine, Frame *frame, const IrValue *access, const Column *const *in,
                          Column *out) {
    bool writes = access->op == OP_STORE;
    const IrLayout *layout = &frame->function->owner->layout;
    IrType type = writes ? ir_operand(frame->function, access, 0)->type : access->type;
    IrPieces pieces = ir_pieces(layout, type, machine->scratch);
    uint64_t size = ir_store_size(layout, type);
    machine_demand_defined(machine, frame, in[writes], 1, "the address is poison or undef");
    for (unsigned row = 0; row < ROWS; row++) {
        IrBits pointer = column_bits(in[writes], row);
        if (!frame->active[row] ||
            (size && !check_access(machine, frame, row, pointer, size, access->immediate, writes)))
            continue;
        if (!size && !machine_is_aligned(machine, row, (Sample){.bits = pointer}, access->immediate))
            machine_end(machine, frame, row, END_GAVE_UP, NULL); /* whether that is undefined is disputed */
        if (writes && ir_is_aggregate(type))                     /* for its padding */
            machine_make_undef(machine, frame, row, pointer, size);
        for (size_t p = 0; p < pieces.count; p++) {
            IrPiece piece = pieces.items[p];
            IrType scalar = ir_with_count(piece.type, 0);
            for (unsigned lane = 0; lane < ir_lane_count(piece.type); lane++) {
                IrBits at = pointer + piece.offset + ((IrBits)lane * (scalar.width / 8));
                if (writes)
                    store_lane(machine, frame, row, at, scalar,
                               column_sample(&in[0][piece.first_lane + lane], row));
                else
                    column_set(&out[piece.first_lane + lane], row,
                               load_lane(machine, frame, row, at, scalar));
            }
        }
    }
}

static void transfer_row(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in,
                         unsigned row) {
    IrBits to = column_bits(in[0], row);
    IrBits from = column_bits(in[1], row);
    uint64_t size = ir_clamp_to_64_bits(column_bits(in[2], row));
    bool copies = call->op != OP_MEMSET;
    if (!check_access(machine, frame, row, to, size, 1, true) ||
        (copies && !check_access(machine, frame, row, from, size, 1, false)))
        return;
    uint64_t distance = (uint64_t)to > (uint64_t)from ? (uint64_t)(to - from) : (uint64_t)(from - to);
    if (call->op == OP_MEMCPY && pointer_object(to) == pointer_object(from) && distance && distance < size)
        machine_end(machine, frame, row, END_UNDEFINED, "the source and destination of memcpy overlap");
    else if (size > machine_most_bytes(machine))
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    size_t before = machine->histories[row].cells.count;
    for (uint64_t i = 0; frame->active[row] && i < size; i++) {
        Cell filling = {.bits = (uint8_t)from, .state = in[1]->state[row], .stored_width = 8};
        Cell cell = copies ? machine_load(machine, promising_frame(frame), row, from + i, before) : filling;
        if (machine->trace && row == machine->traced_row)
            machine->trace->met_undef |= cell.state & STATE_VARIES;
        store_cell(machine, frame, row, to, i, cell);
    }
}

/* With a length of 0 nothing happens, whatever the pointers are. Nor is null written back. */
static void transfer(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in) {
    machine_demand_defined(machine, frame, in[2], 1, "the length is poison or undef");
    uint8_t idle[ROWS];
    for (unsigned row = 0; row < ROWS; row++) {
        idle[row] =
            frame->active[row] && (!column_bits(in[2], row) || (is_write_back(call) && !in[0]->low[row]));
        frame->active[row] &= !idle[row];
    }
    for (unsigned i = 0; i < (call->op == OP_MEMSET ? 1U : 2U); i++)
        machine_demand_defined(machine, frame, in[i], 1, "the address is poison, undef or misaligned");
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row])
            transfer_row(machine, frame, call, in, row);
    for (unsigned row = 0; row < ROWS; row++)
        frame->active[row] |= idle[row];
    if (call->flags & IR_IMPLICIT)
        frame->cells_before = machine_count_cells(machine);
}

static void change_lifetime(Machine *machine, Frame *frame, const IrValue *value, Column *out) {
    const PairLocal *local = pair_local_at(
        machine->pair, machine->side, value->op == OP_ALLOCA ? value : ir_operand(frame->function, value, 0));
    IrBits pointer = pointer_make(local->object, machine_object(machine, 0, local->object).base);
    unsigned depth = local_depth(local, frame->depth);
    if (value->op == OP_ALLOCA)
        column_fill(out, (Sample){.bits = pointer});
    for (unsigned row = 0; row < ROWS; row++) {
        if (!frame->active[row])
            continue;
        History *history = &machine->histories[row];
        bool alive = value->op == OP_ALLOCA ? !local->starts_dead : value->op == OP_LIFETIME_START;
        history->alive[local->object - OBJECT_FIRST_LOCAL] = alive;
        history->depths[local->object - OBJECT_FIRST_LOCAL] =
            (uint8_t)(depth < UINT8_MAX ? depth : UINT8_MAX);
        machine->changes[row]++;
        if (alive)
            machine_log_access(machine, frame, row, pointer, 0, false);
        if (alive && history->cells.count && (frame->depth || value->op != OP_ALLOCA))
            machine_make_undef(machine, frame, row, pointer, local->size);
    }
}

static void renew_scope(Machine *machine, Frame *frame) {
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row])
            machine_log_access(machine, frame, row, 0, 0, false);
}

void machine_access_memory(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                           Column *out) {
    columns_clear(out, ir_lane_count(value->type));
    if (value->op == OP_LOAD || value->op == OP_STORE)
        load_or_store(machine, frame, value, in, out);
    else if (value->op == OP_ALLOCA || ir_ops[value->op].shape == SHAPE_LIFETIME)
        change_lifetime(machine, frame, value, out);
    else if (value->op == OP_SCOPE)
        renew_scope(machine, frame);
    else
        transfer(machine, frame, value, in);
}
