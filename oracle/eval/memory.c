/* Memory. Each row keeps a log of the bytes that it has written; the rest comes from its world. */
#include "oracle/eval/machine.h"

enum { FIRST_BUCKETS = 64, CELLS_PER_BUCKET = 4 };
/* For each row of an ordinary batch, and for all the rows of a long one. */
enum { MOST_CELLS = 1 << 15, LONG_CELLS = 1 << 23 };

static uint64_t most_cells(const Batch *batch) {
    return batch->is_long ? LONG_CELLS / (2 * batch->rows) : MOST_CELLS;
}

uint64_t machine_most_bytes(const Machine *machine) {
    return machine->batch->is_long ? most_cells(machine->batch) : MAX_TRANSFER;
}

void machine_begin_histories(Machine *machine) {
    size_t locals = machine->pair->local_numbers;
    uint32_t *links = ARENA_NEW(machine->arena, uint32_t, (size_t)FIRST_BUCKETS *ROWS);
    bool *alive = ARENA_NEW(machine->arena, bool, locals *ROWS);
    uint8_t *depths = ARENA_NEW(machine->arena, uint8_t, locals *ROWS);
    machine->histories = ARENA_NEW(machine->arena, History, ROWS);
    for (size_t row = 0; row < ROWS; row++) {
        History *history = &machine->histories[row];
        history->alive = alive + (row * locals);
        history->depths = depths + (row * locals);
        history->latest = links + (row * FIRST_BUCKETS);
        history->buckets = FIRST_BUCKETS;
    }
}

WorldObject machine_object(const Machine *machine, unsigned row, unsigned object) {
    const World *world = machine->batch->worlds[row];
    if (object < OBJECT_FIRST_LOCAL)
        return object < world->object_count ? world->objects[object] : (WorldObject){0};
    const PairLocal *local = pair_local(machine->pair, machine->side, object);
    const History *history = &machine->histories[row];
    unsigned allocation = object - machine->pair->first_heap_object;
    if (!local && allocation >= history->allocations.count)
        return (WorldObject){0};
    return (WorldObject){.base = (uint64_t)object << LOCAL_SPACING_BITS,
                         .size = local ? local->size : history->allocations.items[allocation].size,
                         .writable = true,
                         .alive = history->alive[object - OBJECT_FIRST_LOCAL]};
}

/* A local may lie at any address that its own alignment allows. So a pointer into it is no more aligned than
 * that, unless the run has looked at addresses. Such a run has doubts, and goes by the address that it
 * has. */
bool machine_is_aligned(const Machine *machine, unsigned row, Sample pointer, uint64_t alignment) {
    bool has_looked =
        machine->pair->observes_addresses && (machine->doubts[row] || pointer.state & STATE_CHOSEN);
    const PairLocal *local = points_to_local(pointer.bits) && !has_looked
                                 ? pair_local(machine->pair, machine->side, pointer_object(pointer.bits))
                                 : NULL;
    return !alignment ||
           ((uint64_t)pointer.bits % alignment == 0 && (!local || local->alignment >= alignment));
}

bool machine_can_access(const Machine *machine, unsigned row, IrBits pointer, uint64_t size) {
    WorldObject object = machine_object(machine, row, pointer_object(pointer));
    return object.alive && object_contains(object, (uint64_t)pointer, size);
}

const char machine_ruled_out_by_memory[] = "it accesses memory that its memory attribute rules out";

static const char *frame_forbids(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                                 bool writes) {
    Provenance provenance = provenance_of(pointer);
    unsigned object = pointer_object(pointer);
    if (provenance & tags_at_depth(writes ? TAG_NO_WRITE : TAG_NO_READ, frame->depth))
        return writes ? "it writes through a readonly pointer" : "it reads through a readnone pointer";
    bool own = object - OBJECT_FIRST_LOCAL < machine->pair->local_numbers &&
               machine->histories[row].depths[object - OBJECT_FIRST_LOCAL] >= frame->depth;
    if (own && frame->current->flags & IR_TAIL &&
        machine->histories[row].depths[object - OBJECT_FIRST_LOCAL] == frame->depth)
        return "a tail call accesses a local of its caller";
    unsigned access =
        provenance & tags_at_depth(TAG_ARGUMENT, frame->depth) ? IR_READS_ARGUMENTS : IR_READS_OTHER;
    if (!own && !pair_is_constant(machine->pair, object) && frame->promises.forbidden & (access << writes))
        return machine_ruled_out_by_memory;
    return NULL;
}

const char *machine_forbids(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                            bool writes) {
    const char *why = NULL;
    for (; frame && !why; frame = frame->caller)
        why = frame_forbids(machine, frame, row, pointer, writes);
    return why;
}

const char *machine_forbids_load(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer) {
    for (; frame; frame = frame->caller) {
        const char *why = frame_forbids(machine, frame, row, pointer, false);
        const char *why_not_write = why ? frame_forbids(machine, frame, row, pointer, true) : NULL;
        if (why_not_write && !(why == machine_ruled_out_by_memory && machine->side == TARGET))
            return why_not_write == machine_ruled_out_by_memory ? why_not_write : why;
    }
    return NULL;
}

/* Each aligned word of a made-up world is a pointer or a number, and now and then partly or all poison. */
static Cell made_up_cell(const Machine *machine, const World *world, Cell cell) {
    const IrLayout *layout = &machine->pair->sides[SOURCE]->layout;
    unsigned length = layout->pointer_width / 8;
    Rng rng = rng_stream(world->seed, cell.address / length);
    uint64_t word = 0;
    bool is_lone_poison = rng_percent(&rng, 6) && hash_combine(rng.state, cell.address) % 2;
    cell.state = machine->pair->poison_inputs && (rng_percent(&rng, 3) || is_lone_poison);
    cell.is_pointer = machine->pair->moves_pointers && rng_percent(&rng, 50);
    if (cell.is_pointer) {
        IrBits pointer = pool_draw_pointer(world->objects, world->object_count, &rng);
        word = (uint64_t)pointer;
        cell.provenance = pointer_object(pointer);
    } else {
        static const uint64_t masks[] = {0,          1,          0x0000000300000003U, 0x8000000080000000U,
                                         UINT64_MAX, UINT64_MAX, UINT64_MAX};
        word =
            (rng_percent(&rng, 20) ? UINT64_MAX : rng_next(&rng)) & masks[rng_below(&rng, COUNT_OF(masks))];
    }
    unsigned position = (unsigned)(cell.address % length);
    cell.bits = (uint8_t)(word >> (8 * (layout->big_endian ? length - 1 - position : position)));
    return cell;
}

static Cell initializer_cell(const Machine *machine, const World *world, const PairGlobal *global,
                             uint64_t offset, Cell cell) {
    const IrLayout *layout = &machine->pair->sides[SOURCE]->layout;
    unsigned length = layout->pointer_width / 8;
    cell.bits = (uint8_t)global->bytes[machine->side][offset].bits;
    cell.state = global->bytes[machine->side][offset].state == LANE_POISON;
    cell.stored_width = 8;
    for (size_t i = 0; i < global->pointers[machine->side].count; i++) {
        PairAddress held = global->pointers[machine->side].items[i];
        uint64_t position = offset - held.offset;
        if (position >= length)
            continue;
        uint64_t address = world->objects[held.object].base + held.addend;
        cell.bits = (uint8_t)(address >> (8 * (layout->big_endian ? length - 1 - position : position)));
        cell.provenance = held.object;
        cell.is_pointer = true;
    }
    return cell;
}

static Cell initial_cell(const Machine *machine, unsigned row, Cell cell) {
    const World *world = machine->batch->worlds[row];
    const PairGlobal *global = pair_global(machine->pair, cell.object);
    uint64_t offset = global ? cell.address - world->objects[cell.object].base : 0;
    const IrLane *known =
        global && global->bytes[machine->side] ? &global->bytes[machine->side][offset] : NULL;
    if (cell.object >= OBJECT_FIRST_LOCAL || (known && known->state == LANE_UNDEF)) {
        static const uint8_t masks[] = {0, 0, 1, UINT8_MAX};
        uint64_t random = hash_combine(machine->batch->seed + machine->side, (cell.address / 8 * ROWS) + row);
        cell.bits = random % 8 ? (uint8_t)hash_combine(random, cell.address) & masks[random % 4] : UINT8_MAX;
        cell.state = STATE_VARIES;
        return cell;
    }
    if (known)
        return initializer_cell(machine, world, global, offset, cell);
    for (size_t i = 0; i < world->bytes.count; i++) {
        const WorldByte *byte = &world->bytes.items[i];
        if (!byte->epoch && byte->object == cell.object && byte->address == cell.address)
            return cell_of(*byte);
    }
    return world->seed ? made_up_cell(machine, world, cell) : cell;
}

/* The link that leads to the byte's latest cell; or the one at the end of its chain, which is 0. */
static uint32_t *link_to(History *history, unsigned object, uint64_t address) {
    Cell *cells = history->cells.items;
    uint32_t *link = &history->latest[(address + (object * 17ULL)) & (history->buckets - 1)];
    while (*link && (cells[*link - 1].object != object || cells[*link - 1].address != address))
        link = &cells[*link - 1].next;
    return link;
}

Cell machine_read(const Machine *machine, unsigned row, unsigned object, uint64_t address,
                  size_t cell_count) {
    History *history = &machine->histories[row];
    uint32_t number = *link_to(history, object, address);
    if (machine->extents_read && object < machine->batch->worlds[row]->object_count)
        extent_add(&machine->extents_read[object], address, address + 1);
    while (number > cell_count)
        number = history->cells.items[number - 1].overwritten;
    return number ? history->cells.items[number - 1]
                  : initial_cell(machine, row, (Cell){.object = (uint16_t)object, .address = address});
}

bool machine_has_written(const Machine *machine, unsigned row, unsigned object, uint64_t address) {
    return *link_to(&machine->histories[row], object, address) != 0;
}

bool machine_has_written_within(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                                size_t cell_count) {
    History *history = &machine->histories[row];
    uint32_t number = *link_to(history, pointer_object(pointer), (uint64_t)pointer);
    while (number > cell_count)
        number = history->cells.items[number - 1].overwritten;
    return number > (frame->cells_before ? frame->cells_before[row] : 0);
}

bool machine_has_written_through(const Machine *machine, unsigned row, IrBits pointer, Provenance identities,
                                 size_t cell_count) {
    History *history = &machine->histories[row];
    uint32_t number = *link_to(history, pointer_object(pointer), (uint64_t)pointer);
    while (number && (number > cell_count ||
                      !(history->cells.items[number - 1].identities & identities >> FIRST_IDENTITY_BIT)))
        number = history->cells.items[number - 1].overwritten;
    return number;
}

Cell machine_load(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                  size_t cell_count) {
    Cell cell = machine_read(machine, row, pointer_object(pointer), (uint64_t)pointer, cell_count);
    for (; frame; frame = frame->caller) {
        if (frame_forbids(machine, frame, row, pointer, false))
            cell.state |= !machine_has_written_within(machine, frame, row, pointer, cell_count);
        if (frame->invocation)
            cell.state |= machine_state_if_uninitialized(machine, frame, row, pointer, cell_count);
    }
    return cell;
}

const uint32_t *machine_count_cells(Machine *machine) {
    uint32_t *counts = ARENA_NEW(machine->arena, uint32_t, ROWS);
    for (unsigned row = 0; row < ROWS; row++)
        counts[row] = (uint32_t)machine->histories[row].cells.count;
    return counts;
}

void machine_forbid_left_pointers(Machine *machine, Frame *frame) {
    for (unsigned row = 0; machine->pair->moves_pointers && row < ROWS; row++) {
        History *history = &machine->histories[row];
        for (size_t i = 0; frame->active[row] && i < history->cells.count; i++) {
            Cell cell = history->cells.items[i];
            if (cell.object < OBJECT_FIRST_LOCAL &&
                cell.provenance & (tags_at_depth(TAG_NO_CAPTURE, 0) | TAG_SECRET_ADDRESS) &&
                !(cell.state & STATE_POISON) && *link_to(history, cell.object, cell.address) == i + 1)
                /* No caller may be able to read an internal variable. */
                machine_end(machine, frame, row,
                            pair_is_private(machine->pair, cell.object) ? END_GAVE_UP : END_UNDEFINED,
                            "it stores a pointer that it promised not to capture");
        }
    }
}

static bool belongs_to(const History *history, const Frame *frame, unsigned object) {
    return object >= OBJECT_FIRST_LOCAL && history->depths[object - OBJECT_FIRST_LOCAL] == frame->depth;
}

void machine_give_up_if_dangling(Machine *machine, Frame *frame, const Column *result) {
    IrType type = frame->function->result;
    for (unsigned row = 0; row < ROWS; row++) {
        History *history = &machine->histories[row];
        bool dangles = false;
        for (unsigned lane = 0; frame->active[row] && lane < ir_lane_count(type); lane++)
            dangles |= ir_lane_type(type, lane).kind == IR_POINTER &&
                       belongs_to(history, frame, pointer_object(column_bits(&result[lane], row)));
        for (size_t i = frame->cells_before[row]; frame->active[row] && i < history->cells.count; i++) {
            Cell cell = history->cells.items[i];
            dangles |= belongs_to(history, frame, cell.provenance % OBJECT_LIMIT) &&
                       machine_object(machine, row, cell.object).alive &&
                       *link_to(history, cell.object, cell.address) == i + 1;
        }
        if (dangles)
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
    }
}

/* Makes the cell the latest of its byte. */
static void link_cell(History *history, size_t index) {
    Cell *cell = &history->cells.items[index];
    uint32_t *link = link_to(history, cell->object, cell->address);
    cell->overwritten = *link;
    cell->next = *link ? history->cells.items[*link - 1].next : 0;
    *link = (uint32_t)index + 1;
}

void machine_write(Machine *machine, Frame *frame, unsigned row, Cell cell) {
    History *history = &machine->histories[row];
    if (history->cells.count == most_cells(machine->batch)) {
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
        return;
    }
    VEC_PUSH(machine->arena, &history->cells, cell);
    size_t first = history->cells.count - 1;
    if (first > (size_t)CELLS_PER_BUCKET * history->buckets) {
        history->buckets *= CELLS_PER_BUCKET;
        history->latest = ARENA_NEW(machine->arena, uint32_t, history->buckets);
        first = 0;
    }
    for (size_t i = first; i < history->cells.count; i++)
        link_cell(history, i);
    machine->changes[row]++;
}

void machine_make_undef(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size) {
    if (size > machine_most_bytes(machine))
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    for (uint64_t i = 0; frame->active[row] && i < size; i++)
        machine_write(machine, frame, row,
                      (Cell){.object = (uint16_t)pointer_object(pointer),
                             .address = (uint64_t)pointer + i,
                             .identities = (uint32_t)(provenance_of(pointer) >> FIRST_IDENTITY_BIT),
                             .bits = (uint8_t)rng_next(&machine->rng),
                             .state = STATE_VARIES});
}
