/* Memory. Each row keeps a log of the bytes that it has written; the rest comes from its world. */
#include "oracle/eval/machine.h"

enum { MAX_CELLS = 1 << 15, MAX_TRANSFER = 1024 };

WorldObject machine_object(const Machine *machine, unsigned row, unsigned object) {
    const World *world = machine->batch->worlds[row];
    if (object < OBJECT_FIRST_LOCAL)
        return object < world->object_count ? world->objects[object] : (WorldObject){0};
    const PairLocal *local = pair_local(machine->pair, machine->side, object);
    if (!local)
        return (WorldObject){0};
    return (WorldObject){.base = (uint64_t)object << LOCAL_SPACING_BITS,
                         .size = local->size,
                         .writable = true,
                         .alive = machine->histories[row].alive[object - OBJECT_FIRST_LOCAL]};
}

/* A local may lie at any address that its own alignment allows. */
bool machine_is_aligned(const Machine *machine, IrBits pointer, uint64_t alignment) {
    const PairLocal *local =
        points_to_local(pointer) ? pair_local(machine->pair, machine->side, pointer_object(pointer)) : NULL;
    return !alignment || ((uint64_t)pointer % alignment == 0 && (!local || local->alignment >= alignment));
}

static bool lies_within(WorldObject object, uint64_t address, uint64_t size) {
    return address >= object.base && size <= object.size && address - object.base <= object.size - size;
}

bool machine_can_access(const Machine *machine, unsigned row, IrBits pointer, uint64_t size) {
    WorldObject object = machine_object(machine, row, pointer_object(pointer));
    return object.alive && lies_within(object, (uint64_t)pointer, size);
}

static const PairGlobal *constant_global(const Pair *pair, unsigned object) {
    bool is_global = object > 0 && object <= pair->globals.count;
    return is_global && pair->globals.items[object - 1].constant ? &pair->globals.items[object - 1] : NULL;
}

const char *machine_forbids(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                            bool writes) {
    unsigned provenance = provenance_of(pointer);
    unsigned object = pointer_object(pointer);
    for (; frame; frame = frame->caller) {
        if (provenance & tags_at_depth(writes ? TAG_NO_WRITE : TAG_NO_READ, frame->depth))
            return writes ? "it writes through a readonly pointer" : "it reads through a writeonly pointer";
        bool own = object >= OBJECT_FIRST_LOCAL &&
                   machine->histories[row].depths[object - OBJECT_FIRST_LOCAL] >= frame->depth;
        if (own && frame->current->flags & IR_TAIL &&
            machine->histories[row].depths[object - OBJECT_FIRST_LOCAL] == frame->depth)
            return "a tail call accesses a local of its caller";
        unsigned access =
            provenance & tags_at_depth(TAG_ARGUMENT, frame->depth) ? IR_READS_ARGUMENTS : IR_READS_OTHER;
        if (!own && !constant_global(machine->pair, object) && frame->promises.forbidden & (access << writes))
            return "it accesses memory that its memory attribute rules out";
    }
    return NULL;
}

static uint32_t bucket_of(unsigned object, uint64_t address) {
    return (uint32_t)(address + (object * 17ULL)) % CELL_BUCKETS;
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

static Cell initial_cell(const Machine *machine, unsigned row, Cell cell) {
    const World *world = machine->batch->worlds[row];
    const PairGlobal *constant = constant_global(machine->pair, cell.object);
    const IrLane *known =
        constant && constant->bytes[machine->side]
            ? &constant->bytes[machine->side][cell.address - world->objects[cell.object].base]
            : NULL;
    if (cell.object >= OBJECT_FIRST_LOCAL || (known && known->state == LANE_UNDEF)) {
        static const uint8_t masks[] = {0, 0, 1, UINT8_MAX};
        uint64_t random = hash_combine(machine->batch->seed + machine->side, (cell.address / 8 * ROWS) + row);
        cell.bits = random % 8 ? (uint8_t)hash_combine(random, cell.address) & masks[random % 4] : UINT8_MAX;
        cell.state = STATE_VARIES;
        return cell;
    }
    if (known)
        return (Cell){.object = cell.object,
                      .address = cell.address,
                      .bits = (uint8_t)known->bits,
                      .state = known->state == LANE_POISON,
                      .stored_width = 8};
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
    uint32_t *link = &history->latest[bucket_of(object, address)];
    while (*link && (cells[*link - 1].object != object || cells[*link - 1].address != address))
        link = &cells[*link - 1].next;
    return link;
}

Cell machine_read(const Machine *machine, unsigned row, unsigned object, uint64_t address,
                  size_t cell_count) {
    History *history = &machine->histories[row];
    uint32_t number = *link_to(history, object, address);
    while (number > cell_count)
        number = history->cells.items[number - 1].overwritten;
    return number ? history->cells.items[number - 1]
                  : initial_cell(machine, row, (Cell){.object = (uint8_t)object, .address = address});
}

void machine_write(Machine *machine, Frame *frame, unsigned row, Cell cell) {
    History *history = &machine->histories[row];
    if (history->cells.count == MAX_CELLS) {
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
        return;
    }
    uint32_t *link = link_to(history, cell.object, cell.address);
    cell.overwritten = *link;
    cell.next = *link ? history->cells.items[*link - 1].next : 0;
    *link = (uint32_t)history->cells.count + 1;
    VEC_PUSH(machine->arena, &history->cells, cell);
    machine->changes[row]++;
}

/* Ends the row if the access is not allowed. */
static bool check_access(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size,
                         uint64_t alignment, bool writes) {
    WorldObject object = machine_object(machine, row, pointer_object(pointer));
    const char *why = machine_forbids(machine, frame, row, pointer, writes);
    Ending ending = END_UNDEFINED;
    if (!lies_within(object, (uint64_t)pointer, size))
        why = "it accesses memory out of bounds";
    else if (!machine_is_aligned(machine, pointer, alignment))
        why = "the access is not aligned as it promises";
    else if (writes && !object.writable)
        why = "it writes to memory that is read-only";
    if (!why && !object.alive) {
        why = "it accesses an object that is not alive";
        /* Releases differ on whether reading a dead local is undefined or poison. */
        ending = !writes && points_to_local(pointer) ? END_GAVE_UP : END_UNDEFINED;
    }
    if (why)
        machine_end(machine, frame, row, ending, why);
    return !why;
}

static Sample load_lane(Machine *machine, Frame *frame, unsigned row, IrBits pointer, IrType type) {
    unsigned length = (type.width + 7U) / 8;
    bool big_endian = frame->function->owner->layout.big_endian;
    Sample sample = {0};
    Cell first = {0};
    bool punned = false;
    bool retyped = false;
    for (unsigned i = 0; i < length; i++) {
        Cell cell = machine_read(machine, row, pointer_object(pointer), (uint64_t)pointer + i, SIZE_MAX);
        first = i ? first : cell;
        sample.bits |= (IrBits)cell.bits << (8 * (big_endian ? length - 1 - i : i));
        sample.state |= cell.state;
        if (type.kind == IR_POINTER)
            punned |= cell.provenance != first.provenance || (!cell.is_pointer && cell.bits && !cell.state);
        else
            punned |= cell_has_pointee(cell);
        retyped |= cell.stored_width && cell.stored_width != type.width && !(cell.state & STATE_POISON);
    }
    /* The LangRef does not settle what a pointer is when read as a number, nor the reverse. */
    bool is_unsettled = punned || (sample.bits > ir_all_ones(type.width) && !sample.state);
    /* A type with spare bits that another type wrote is undefined. These bits are then one thing that the
     * target may give, but not all that the source allows. */
    if (is_unsettled || (type.width % 8 && retyped && machine->side == SOURCE))
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    sample.bits = (sample.bits & ir_all_ones(type.width)) |
                  (type.kind == IR_POINTER ? pointer_make(first.provenance, 0) : 0);
    return sample;
}

static void store_cell(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t offset,
                       Cell cell) {
    cell.object = (uint8_t)pointer_object(pointer);
    cell.address = (uint64_t)pointer + offset;
    cell.by_callee = false;
    if (cell.object < OBJECT_FIRST_LOCAL && cell.provenance & tags_at_depth(TAG_NO_CAPTURE, 0) &&
        !(cell.state & STATE_POISON))
        machine_end(machine, frame, row, END_UNDEFINED,
                    "it stores a pointer that it promised not to capture");
    machine_write(machine, frame, row, cell);
}

static void store_lane(Machine *machine, Frame *frame, unsigned row, IrBits pointer, IrType type,
                       Sample sample) {
    unsigned length = (type.width + 7U) / 8;
    bool big_endian = frame->function->owner->layout.big_endian;
    machine->doubts[row] |= type.width % 8 != 0; /* the spare bits are unspecified */
    for (unsigned i = 0; i < length; i++) {
        Cell cell = {.bits = (uint8_t)(sample.bits >> (8 * (big_endian ? length - 1 - i : i))),
                     .state = state_of_bits(sample.state),
                     .stored_width = (uint8_t)type.width,
                     .is_pointer = type.kind == IR_POINTER,
                     .provenance = type.kind == IR_POINTER ? provenance_of(sample.bits) : 0};
        store_cell(machine, frame, row, pointer, i, cell);
    }
}

static void make_undef(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size) {
    if (size > MAX_TRANSFER)
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    for (uint64_t i = 0; frame->active[row] && i < size; i++)
        store_cell(machine, frame, row, pointer, i,
                   (Cell){.bits = (uint8_t)rng_next(&machine->rng), .state = STATE_VARIES});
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
        if (writes && ir_is_aggregate(type)) /* for its padding */
            make_undef(machine, frame, row, pointer, size);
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
    uint64_t size = in[2]->low[row];
    bool copies = call->op != OP_MEMSET;
    if (!check_access(machine, frame, row, to, size, 1, true) ||
        (copies && !check_access(machine, frame, row, from, size, 1, false)))
        return;
    uint64_t distance = (uint64_t)to > (uint64_t)from ? (uint64_t)(to - from) : (uint64_t)(from - to);
    if (call->op == OP_MEMCPY && pointer_object(to) == pointer_object(from) && distance && distance < size)
        machine_end(machine, frame, row, END_UNDEFINED, "the source and destination of memcpy overlap");
    else if (size > MAX_TRANSFER)
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    size_t before = machine->histories[row].cells.count;
    for (uint64_t i = 0; frame->active[row] && i < size; i++) {
        Cell filling = {.bits = (uint8_t)from, .state = in[1]->state[row], .stored_width = 8};
        Cell cell =
            copies ? machine_read(machine, row, pointer_object(from), (uint64_t)from + i, before) : filling;
        if (machine->trace && row == machine->traced_row)
            machine->trace->met_undef |= cell.state & STATE_VARIES;
        store_cell(machine, frame, row, to, i, cell);
    }
}

/* With a length of 0 nothing happens, whatever the pointers are. */
static void transfer(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in) {
    machine_demand_defined(machine, frame, in[2], 1, "the length is poison or undef");
    uint8_t idle[ROWS];
    for (unsigned row = 0; row < ROWS; row++) {
        idle[row] = frame->active[row] && !column_bits(in[2], row);
        frame->active[row] &= !idle[row];
    }
    for (unsigned i = 0; i < (call->op == OP_MEMSET ? 1U : 2U); i++)
        machine_demand_defined(machine, frame, in[i], 1, "the address is poison, undef or misaligned");
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row])
            transfer_row(machine, frame, call, in, row);
    for (unsigned row = 0; row < ROWS; row++)
        frame->active[row] |= idle[row];
}

static void change_lifetime(Machine *machine, Frame *frame, const IrValue *value, Column *out) {
    const PairLocal *local = pair_local_at(
        machine->pair, machine->side, value->op == OP_ALLOCA ? value : ir_operand(frame->function, value, 0));
    IrBits pointer = pointer_make(local->object, machine_object(machine, 0, local->object).base);
    if (value->op == OP_ALLOCA)
        column_fill(out, (Sample){.bits = pointer});
    for (unsigned row = 0; row < ROWS; row++) {
        if (!frame->active[row])
            continue;
        History *history = &machine->histories[row];
        bool alive = value->op == OP_ALLOCA ? !local->starts_dead : value->op == OP_LIFETIME_START;
        history->alive[local->object - OBJECT_FIRST_LOCAL] = alive;
        history->depths[local->object - OBJECT_FIRST_LOCAL] =
            (uint8_t)(frame->depth < UINT8_MAX ? frame->depth : UINT8_MAX);
        machine->changes[row]++;
        if (alive && history->cells.count && (frame->depth || value->op != OP_ALLOCA))
            make_undef(machine, frame, row, pointer, local->size);
    }
}

void machine_access_memory(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                           Column *out) {
    columns_clear(out, ir_lane_count(value->type));
    if (value->op == OP_LOAD || value->op == OP_STORE)
        load_or_store(machine, frame, value, in, out);
    else if (value->op == OP_ALLOCA || ir_ops[value->op].shape == SHAPE_LIFETIME)
        change_lifetime(machine, frame, value, out);
    else
        transfer(machine, frame, value, in);
}
