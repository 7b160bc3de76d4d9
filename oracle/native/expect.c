/* A poison or undef argument reaches compiled code as arbitrary bits, so the evaluator is given only plain
 * ones. An unknown function does nothing and returns. */
#include "oracle/native/planner.h"

#include "ir/edit.h"
#include "ir/float.h"
#include "oracle/lower/lower.h"
#include "oracle/native/watch.h"
#include "oracle/predicates.h"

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
static IrCase *as_back_ends_read_it(const IrCase *subject, RunPlan plan, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        if (plan.avoids_subnormals && ir_is_users_definition(function))
            function->effects.traits =
                string_format(arena, "%s \"denormal-fp-math\"=\"dynamic\"",
                              function->effects.traits ? function->effects.traits : "");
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

uint32_t planner_stage_objects(Planner *planner, unsigned last) {
    if (!planner_holds(planner, last))
        return 0;
    const uint64_t end = RECORDS_ADDRESS + STAGE_END;
    WorldObject *objects = planner->pool.objects;
    objects[last].base = end - objects[last].size - (planner->reads_strings ? RECORD_ALIGNMENT : 0);
    uint64_t start = objects[last].base & -(uint64_t)RECORD_ALIGNMENT;
    for (unsigned object = planner->pool.object_count; object--;)
        if (object != last && planner_holds(planner, object))
            start = objects[object].base = (start - objects[object].size) & -(uint64_t)RECORD_ALIGNMENT;
    return (uint32_t)(end - start);
}

/* Where a global or a local really lies is not known. */
static bool is_real_pointer(const Planner *planner, Provenance provenance) {
    return provenance % OBJECT_LIMIT == OBJECT_NONE || planner_holds(planner, provenance % OBJECT_LIMIT);
}

static bool is_real(const Planner *planner, IrType type, IrBits bits) {
    return type.kind != IR_POINTER || is_real_pointer(planner, provenance_of(bits));
}

static uint32_t offset_in_record(const Planner *planner, uint64_t address) {
    const RecordLayout *layout = &planner->expectation->layout;
    return layout->memory + (uint32_t)(address - record_memory_address(layout));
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

static bool write_arguments(Planner *planner, unsigned row, uint8_t *input) {
    const RecordSlots *slots = &planner->expectation->layout.arguments;
    const Column *column = planner->batch.arguments;
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
            IrBits bits = column_bits(column++, row);
            if (is_signaling_nan(slot->type, bits) || !is_real(planner, slot->type, bits))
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

static void write_result(const Planner *planner, unsigned row, uint8_t *output, uint8_t *rules) {
    const RecordSlots *slots = &planner->expectation->layout.results;
    const Column *column = planner->machine.result;
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
            Sample sample = column_sample(column++, row);
            if (is_real(planner, slot->type, sample.bits))
                rules[record_lane_offset(slot, lane)] = (uint8_t)rule_for(slot->type, sample);
            record_set_lane(output, slot, lane, sample.bits);
        }
    }
}

static void write_stores(const Planner *planner, unsigned row, uint8_t *output, uint8_t *rules) {
    const History *history = &planner->machine.histories[row];
    for (const Cell *cell = history->cells.items; cell < history->cells.items + history->cells.count;
         cell++) {
        if (!planner_holds(planner, cell->object))
            continue;
        uint32_t offset = offset_in_record(planner, cell->address);
        bool is_unknown = cell->is_pointer && !is_real_pointer(planner, cell->provenance);
        output[offset] = cell->bits;
        rules[offset] = cell->state || cell_has_spare_bits(*cell) || is_unknown ? BYTE_ANY : BYTE_EXACT;
    }
}

/* A record as it is before any argument is written to it. */
static uint8_t *blank_record(const Planner *planner) {
    uint8_t *record = ARENA_NEW(planner->pool.arena, uint8_t, planner->expectation->size);
    for (unsigned object = 0; object < planner->pool.object_count; object++) {
        WorldObject place = planner->pool.objects[object];
        for (uint64_t i = 0; planner_holds(planner, object) && i < place.size; i++)
            record[offset_in_record(planner, place.base + i)] =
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
        if (!write_arguments(planner, row, memcpy(expectation->inputs + offset, blank, expectation->size)))
            continue;
        uint8_t *output = memcpy(expectation->outputs + offset, blank, expectation->size);
        uint8_t *rules = memset(expectation->rules + offset, BYTE_ANY, memory);
        memset(rules + memory, BYTE_EXACT, expectation->size - memory);
        write_result(planner, row, output, rules);
        if (machine->histories)
            write_stores(planner, row, output, rules);
        expectation->count++;
    }
}

static void add_tight_records(Planner *planner, TightRuns runs, RecordKind kind, Expectations *expectations,
                              Arena *arena) {
    for (size_t i = 0; i < runs.count; i++) {
        const Expectation *plain = expectations->items;
        Expectation tight = {plain->subject, kind, plain->needs_addresses, plain->layout,
                             .start = expectation_end(&expectations->items[expectations->count - 1])};
        planner->expectation = &tight;
        planner_add_tight_record(planner, &runs.items[i], arena);
        planner->expectation = NULL;
        if (tight.count)
            VEC_PUSH(arena, expectations, tight);
    }
}

static bool loads_pointer(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_LOAD && ir_type_contains(value->type, IR_POINTER);
}

/* Only the caller's objects lie where the evaluator has them, and they may hold pointers to the globals. */
static bool check_addresses(const Pair *pair, Error *why) {
    const IrCase *source = pair->sides[SOURCE];
    if (pair->has_inttoptr || pair->null_object || (pair->has_pointers && source->layout.pointer_width != 64))
        return FAIL(why, "inttoptr, an access to null, or narrow pointers");
    bool has_others = pair->globals.count || pair->locals[SOURCE].count || pair->has_allocations;
    if ((pair->observes_addresses && has_others) ||
        (pair->globals.count && any_value(source, loads_pointer, NULL)))
        return FAIL(why,
                    "a look at an address beside a local or a global, or a loaded pointer beside a global");
    return true;
}

bool expect_runs(Evaluator *evaluator, const IrCase *subject, RunPlan plan, Expectations *expectations,
                 Error *why) {
    Arena *arena = why->arena;
    Expectation plain = {as_back_ends_read_it(subject, plan, arena), .start = plan.start};
    Planner planner = {evaluator, .expectation = &plain};
    if (!check_signature(ir_entry(subject), why) || !check_contents(subject, why) ||
        !begin(&planner, plain.subject, plan.release, why) || !check_calls(planner.pair.sides[SOURCE], why) ||
        !check_addresses(&planner.pair, why))
        return false;
    plain.needs_addresses = planner.pair.observes_addresses || planner.pair.moves_pointers;
    planner.reads_strings = any_value(subject, calls_by_prefix, "str");
    plain.layout = record_layout(ir_entry(subject), arena);
    plain.layout.memory_size = planner_stage_objects(&planner, planner.pool.object_count - 1);
    plain.size = plain.layout.memory + plain.layout.memory_size;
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
        if (!tight.count && plain.count && plan.most_strict != RECORD_PLAIN && !planner.reads_strings)
            tight = planner_choose_tight_runs(&planner, arena);
    }
    *expectations = (Expectations){0};
    VEC_PUSH(arena, expectations, plain);
    if (tight.count)
        add_tight_records(&planner, tight, watch_can_judge(subject) ? plan.most_strict : RECORD_TIGHT,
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
