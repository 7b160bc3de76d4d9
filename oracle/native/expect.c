/* A poison or undef argument reaches compiled code as arbitrary bits, so the evaluator is given only plain
 * ones. An unknown function does nothing and returns. */
#include "oracle/native/planner.h"

#include "ir/edit.h"
#include "ir/float.h"
#include "oracle/lower/lower.h"
#include "oracle/native/watch.h"

enum { FUEL = 200, ROWS_WITH_MEMORY = 32, MOST_CALLS = 64, MOST_RECORD_BYTES = 1 << 14 };

static bool check_signature(const IrFunction *entry, Error *why) {
    bool is_plain = !entry->is_variadic;
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        const IrValue *argument = ir_value(entry, ref);
        is_plain &= !ir_is_aggregate(argument->type) &&
                    !(ir_attributes(argument)->marks & (IR_BYVAL | IR_SRET | IR_INREG));
    }
    for (unsigned i = 0; ir_is_aggregate(entry->result) && i < entry->result.count; i++)
        is_plain &= !ir_is_aggregate(ir_member(entry->result, i));
    return is_plain || FAIL(why, "aggregate or variable arguments, a nested result, byval, sret or inreg");
}

/* The harness cannot set up or look at what these would need. */
static bool check_contents(const IrCase *subject, Error *why) {
    for (size_t i = 0; i < subject->globals.count; i++)
        if (!subject->globals.items[i].constant || !subject->globals.items[i].initializer)
            return FAIL(why, "the global @%s", subject->globals.items[i].name);
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (string_in_list(function->name, "main open mmap mprotect sigaction signal printf") ||
            string_starts_with(function->name, "llvm.vscale"))
            return FAIL(why, "the function @%s", function->name);
        if (ir_find_trait(&function->effects, "vscale_range") ||
            ir_find_trait(&function->effects, "denormal"))
            return FAIL(why, "vscale_range or a mode for subnormals");
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if (value->type.scalable || value->type.space)
                return FAIL(why, "a scalable vector or an address space");
    }
    return true;
}

static bool check_calls(const IrCase *lowered, Error *why) {
    for (size_t f = 0; f < lowered->functions.count; f++) {
        const IrFunction *caller = lowered->functions.items[f];
        for (const IrValue *value = caller->values.items; value < caller->values.items + caller->values.count;
             value++) {
            const IrFunction *callee = value->op == OP_CALL ? ir_callee(caller, value) : NULL;
            /* No callee throws, so no landing pad is reached. */
            if (callee && !callee->blocks.count && strcmp(callee->name, LOWER_EXCEPTION) != 0 &&
                (callee->result.kind != IR_VOID || callee->convention || ir_is_builtin(callee)))
                return FAIL(why, "a call of @%s", callee->name);
        }
    }
    return true;
}

/* Back ends have never ordered the zeros in minnum and maxnum, whatever the LangRef says. The harness has
 * only ordinary memory and one thread, where a volatile or an atomic access does what a plain one does. */
static IrCase *as_back_ends_read_it(const IrCase *subject, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++) {
            value->flags |= value->op == OP_MINNUM || value->op == OP_MAXNUM ? IR_NSZ : 0;
            value->flags &= ~(IrFlags)IR_VOLATILE;
            value->ordering = 0;
        }
    }
    /* The targets of 64 bits align an integer to its size. */
    copy->layout.integer_alignments[3] = sizeof(uint64_t);
    copy->layout.integer_alignments[4] = sizeof(IrBits);
    return copy;
}

static bool begin(Planner *planner, const IrCase *subject, unsigned release, Error *why) {
    Pair *pair = &planner->pair;
    *pair = (Pair){.sides = {subject, subject}, .release = release};
    if (!pair_analyse(pair, why->arena, why))
        return false;
    Arena *tables = &planner->evaluator->tables;
    arena_reset(tables);
    planner->pool = pool_new(pair, 0, tables);
    planner->rng = rng_stream(0, 2);
    planner->batch = batch_new(pair, 1, FUEL, tables);
    return true;
}

void planner_evaluate(Planner *planner) {
    arena_reset(&planner->evaluator->runs);
    planner->batch.seed = rng_next(&planner->rng);
    planner->machine = (Machine){&planner->pair,
                                 SOURCE,
                                 &planner->batch,
                                 &planner->pool,
                                 &planner->evaluator->runs,
                                 .scratch = &planner->evaluator->scratch,
                                 .lists_touches = planner->pair.outside_pointers};
    machine_run(&planner->machine);
}

/* All rows share one world, so that its memory is worked out only once. */
static void draw_inputs(Planner *planner) {
    batch_draw(&planner->batch, &planner->pair, &planner->pool, &planner->rng);
    World *world = ARENA_COPY(planner->pool.arena, World, planner->batch.worlds[0], 1);
    while (planner->pair.has_unknown_calls && world->calls.count < MOST_CALLS)
        VEC_PUSH(planner->pool.arena, &world->calls, (WorldCall){0});
    for (unsigned row = 0; row < ROWS; row++)
        planner->batch.worlds[row] = world;
}

static uint32_t place_objects(Planner *planner, uint32_t end) {
    const Pool *pool = &planner->pool;
    planner->places = ARENA_NEW(pool->arena, uint32_t, OBJECT_LIMIT);
    for (size_t object = 1 + planner->pair.globals.count;
         planner->pair.outside_pointers && object < pool->object_count; object++) {
        planner->places[object] = end;
        end += (uint32_t)(pool->objects[object].size + RECORD_ALIGNMENT - 1) & -(uint32_t)RECORD_ALIGNMENT;
    }
    return end;
}

/* Gives a pointer the address that it has in the record. False if its object is not there. */
static bool relocate(const Planner *planner, IrType type, uint64_t record_address, IrBits *bits) {
    unsigned object = type.kind == IR_POINTER ? pointer_object(*bits) : OBJECT_NONE;
    if (object != OBJECT_NONE && planner->places[object])
        *bits =
            (uint64_t)*bits - planner->pool.objects[object].base + record_address + planner->places[object];
    return object == OBJECT_NONE || planner->places[object];
}

/* The bits of a register that a narrow argument leaves unspecified are random. On AArch64, the caller extends
 * an i1 to a byte. */
static IrBits in_register(Planner *planner, const RecordSlot *slot, IrBits bits) {
    if (slot->type.kind != IR_INTEGER || slot->type.count || slot->type.width >= 64 ||
        slot->marks & IR_ZEROEXT)
        return bits;
    return slot->marks & IR_SIGNEXT
               ? (IrBits)ir_signed(bits, slot->type.width)
               : bits | rng_next(&planner->rng) << (slot->type.width == 1 ? 8 : slot->type.width);
}

/* No back end keeps these apart from quiet ones, and that is long known. */
static bool is_signaling_nan(IrType type, IrBits bits) {
    return type.kind == IR_FLOAT && ir_float_is_nan((uint64_t)bits, type.width) &&
           !(bits & ir_float_quiet_bit(type.width));
}

static bool write_arguments(Planner *planner, unsigned row, uint64_t address, uint8_t *input) {
    const RecordSlots *slots = &planner->expectation->layout.arguments;
    const Column *column = planner->batch.arguments;
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
            IrBits bits = column_bits(column++, row);
            if (is_signaling_nan(slot->type, bits) || !relocate(planner, slot->type, address, &bits))
                return false;
            record_set_lane(input, slot, lane, in_register(planner, slot, bits));
        }
    }
    return true;
}

static ByteRule rule_for(IrType type, Sample sample) {
    if (sample.state & ~(STATE_CHOSEN | STATE_ANY_NAN))
        return BYTE_ANY;
    if (sample.state & STATE_CHOSEN)
        return type.kind == IR_INTEGER ? BYTE_CHOSEN : BYTE_ANY;
    return type.kind == IR_FLOAT && ir_float_is_nan((uint64_t)sample.bits, type.width) ? BYTE_NAN
                                                                                       : BYTE_EXACT;
}

static void write_result(const Planner *planner, unsigned row, uint64_t address, uint8_t *output,
                         uint8_t *rules) {
    const RecordSlots *slots = &planner->expectation->layout.results;
    const Column *column = planner->machine.result;
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
            Sample sample = column_sample(column++, row);
            if (relocate(planner, slot->type, address, &sample.bits))
                rules[record_lane_offset(slot, lane)] = (uint8_t)rule_for(slot->type, sample);
            record_set_lane(output, slot, lane, sample.bits);
        }
    }
}

static void write_stores(const Planner *planner, unsigned row, uint8_t *output, uint8_t *rules) {
    const History *history = &planner->machine.histories[row];
    for (const Cell *cell = history->cells.items; cell < history->cells.items + history->cells.count;
         cell++) {
        if (!planner->places[cell->object])
            continue;
        uint64_t offset =
            planner->places[cell->object] + cell->address - planner->pool.objects[cell->object].base;
        output[offset] = cell->bits;
        rules[offset] = cell->state || cell_has_spare_bits(*cell) || cell->is_pointer ? BYTE_ANY : BYTE_EXACT;
    }
}

/* A record as it is before any argument is written to it. */
static uint8_t *blank_record(const Planner *planner) {
    uint8_t *record = ARENA_NEW(planner->pool.arena, uint8_t, planner->expectation->size);
    for (unsigned object = 0; object < planner->pool.object_count; object++) {
        WorldObject place = planner->pool.objects[object];
        for (uint64_t i = 0; planner->places[object] && i < place.size; i++)
            record[planner->places[object] + i] =
                machine_read(&planner->machine, 0, object, place.base + i, 0).bits;
    }
    return record;
}

bool planner_can_keep(const Planner *planner, unsigned row) {
    const Machine *machine = &planner->machine;
    return machine->ends[row] == END_RETURNED && !machine->doubts[row] &&
           (!machine->histories || machine->histories[row].events.count <= MOST_CALLS);
}

void planner_reserve(Planner *planner, size_t count, Arena *arena) {
    Expectation *expectation = planner->expectation;
    expectation->inputs = arena_alloc_raw(arena, count, expectation->size);
    expectation->outputs = arena_alloc_raw(arena, count, expectation->size);
    expectation->rules = arena_alloc_raw(arena, count, expectation->size);
}

void planner_keep_rows(Planner *planner, size_t most) {
    Expectation *expectation = planner->expectation;
    const Machine *machine = &planner->machine;
    const uint8_t *blank = blank_record(planner);
    uint32_t memory = expectation->layout.memory;
    for (unsigned row = 0; row < ROWS && expectation->count < most; row++) {
        if (!planner_can_keep(planner, row))
            continue;
        size_t offset = expectation->count * expectation->size;
        uint64_t address = RECORDS_ADDRESS + expectation->start + offset;
        if (!write_arguments(planner, row, address,
                             memcpy(expectation->inputs + offset, blank, expectation->size)))
            continue;
        uint8_t *output = memcpy(expectation->outputs + offset, blank, expectation->size);
        uint8_t *rules = memset(expectation->rules + offset, BYTE_ANY, memory);
        memset(rules + memory, BYTE_EXACT, expectation->size - memory);
        write_result(planner, row, address, output, rules);
        if (machine->histories)
            write_stores(planner, row, output, rules);
        expectation->count++;
    }
}

static void add_guarded_records(Planner *planner, TightRuns runs, RecordKind kind, Expectations *expectations,
                                Arena *arena) {
    for (size_t i = 0; i < runs.count; i++) {
        const Expectation *plain = expectations->items;
        Expectation guarded = {plain->subject, kind, plain->layout,
                               .start = expectation_end(&expectations->items[expectations->count - 1])};
        planner->expectation = &guarded;
        planner_add_guarded_record(planner, &runs.items[i], arena);
        planner->expectation = NULL;
        if (guarded.count)
            VEC_PUSH(arena, expectations, guarded);
    }
}

bool expect_runs(Evaluator *evaluator, const IrCase *subject, RunPlan plan, Expectations *expectations,
                 Error *why) {
    Arena *arena = why->arena;
    Expectation plain = {as_back_ends_read_it(subject, arena), .start = plan.start};
    Planner planner = {evaluator, .expectation = &plain};
    if (!check_signature(ir_entry(subject), why) || !check_contents(subject, why) ||
        !begin(&planner, plain.subject, plan.release, why) || !check_calls(planner.pair.sides[SOURCE], why))
        return false;
    if (planner.pair.observes_addresses || planner.pair.has_inttoptr || planner.pair.null_object ||
        (planner.pair.moves_pointers && planner.pair.outside_pointers))
        return FAIL(why, "a look at an address, or a copy or a pointer in the caller's memory");
    plain.layout = record_layout(ir_entry(subject), arena);
    plain.size = plain.layout.memory_end = place_objects(&planner, plain.layout.memory);
    if (plain.size > MOST_RECORD_BYTES)
        return FAIL(why, "more than %d bytes of arguments", MOST_RECORD_BYTES);
    size_t each = planner.pair.outside_pointers ? ROWS_WITH_MEMORY : ROWS;
    unsigned rounds = planner.pair.lane_count ? plan.rounds : 1;
    planner_reserve(&planner, rounds * each, arena);
    TightRuns tight = {0};
    for (unsigned round = 0; round < rounds; round++, pool_renew(&planner.pool)) {
        draw_inputs(&planner);
        planner_evaluate(&planner);
        planner_keep_rows(&planner, plain.count + each);
        if (!tight.count && plain.count && plan.most_strict != RECORD_PLAIN)
            tight = planner_choose_tight_runs(&planner, arena);
    }
    *expectations = (Expectations){0};
    VEC_PUSH(arena, expectations, plain);
    add_guarded_records(&planner, tight, watch_can_judge(subject) ? plan.most_strict : RECORD_GUARDED,
                        expectations, arena);
    return true;
}

IrLane *expect_arguments(const Expectation *expectation, const uint8_t *record, Arena *arena) {
    VEC(IrLane) lanes = {0};
    const RecordSlots *slots = &expectation->layout.arguments;
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++)
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++)
            VEC_PUSH(arena, &lanes, (IrLane){.bits = record_get_lane(record, slot, lane)});
    return lanes.items;
}

static bool are_always_equal(const Column *one, const Column *other) {
    return !(rows_union(other->state) & ~STATE_CHOSEN) && memcmp(one->low, other->low, sizeof one->low) == 0;
}

bool expect_rules_out(Evaluator *evaluator, const IrCase *subject, unsigned release, IrLane *arguments,
                      const IrLane *result, Arena *arena) {
    Planner planner = {.evaluator = evaluator};
    if (!begin(&planner, subject, release, &(Error){.arena = arena}))
        return false;
    batch_repeat(&planner.batch, &planner.pair, &planner.pool, &(Input){.arguments = arguments},
                 &planner.rng);
    planner_evaluate(&planner);
    const Column *lanes = planner.machine.result;
    for (unsigned lane = 0; lane < ir_lane_count(ir_entry(subject)->result); lane++) {
        if (rows_union(lanes[lane].state) != STATE_CHOSEN)
            continue;
        Column constant = {.high = NULL};
        column_fill(&constant, (Sample){.bits = lanes[lane].low[0]});
        if (are_always_equal(&lanes[lane], &constant) && result[lane].bits != column_bits(&lanes[lane], 0))
            return true;
        for (unsigned other = 0; other < lane; other++)
            if (result[lane].bits != result[other].bits && are_always_equal(&lanes[lane], &lanes[other]))
                return true;
    }
    return false;
}
