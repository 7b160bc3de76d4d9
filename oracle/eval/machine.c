/* Running functions. Blocks run in reverse postorder, each for the rows that have reached it; a jump back
 * takes the machine to the earliest block that any row waits at. */
#include "oracle/eval/machine.h"

#include "oracle/eval/cycle.h"
#include "oracle/eval/record.h"

/* How many instructions a run may take: a few for each that it has, and more for its loops. Loops
 * that call loops would multiply that, so a case with callees gets a fixed amount. */
enum { WORK_PER_INSTRUCTION = 4, WORK_PER_JUMP = 256, WORK_PER_LONG_JUMP = 24, WORK_WITH_CALLEES = 50000 };

/* The control flow of one call. */
typedef struct {
    Frame frame;
    IrCfg cfg;
    uint8_t (*waiting)[ROWS]; /* for each place in the order, the rows that have reached it */
    Column **incoming;        /* for each phi, what the edges have brought */
    uint32_t next_place;
    CycleWatch *watch;
} Run;

void machine_end(Machine *machine, Frame *frame, unsigned row, Ending ending, const char *why) {
    unsigned first = group_start(machine->batch, row);
    for (row = first; row < first + machine->batch->group; row++) {
        if (machine->trace && row == machine->traced_row && !machine->ends[row]) {
            machine->trace->why = why;
            machine->trace->function = frame->function;
            machine->trace->instruction = frame->current;
        }
        machine->ends[row] = machine->ends[row] ? machine->ends[row] : (uint8_t)ending;
        frame->active[row] = 0;
    }
}

void machine_end_active(Machine *machine, Frame *frame, Ending ending, const char *why) {
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row])
            machine_end(machine, frame, row, ending, why);
}

bool machine_forbids_unwinding(const Frame *frame) {
    for (; frame && !(frame->current->flags & IR_INVOKED); frame = frame->caller)
        if (frame->promises.marks & IR_NOUNWIND)
            return true;
    return false;
}

IrEffects machine_promises_in_force(const Frame *frame, IrEffects of_call) {
    for (; frame; frame = frame->caller) {
        of_call.marks |= frame->promises.marks;
        of_call.forbidden |= frame->promises.forbidden;
    }
    return of_call;
}

static void drop_ended(const Machine *restrict machine, Frame *restrict frame) {
    for (unsigned row = 0; row < ROWS; row++)
        frame->active[row] &= machine->ends[row] == END_NONE;
}

static Sample constant_sample(const Pair *pair, const IrValue *constant, unsigned lane) {
    Sample sample = lane_to_sample(constant->lanes[lane]);
    if (pair->null_object && ir_lane_type(constant->type, lane).kind == IR_POINTER)
        sample.bits = pointer_make(pair->null_object, 0);
    return sample;
}

static Column *materialise(Machine *machine, const Frame *frame, const IrValue *leaf) {
    Column *columns = columns_new(leaf->type, frame->arena);
    if (leaf->op == OP_GLOBAL) {
        unsigned object = pair_global_object(machine->pair, frame->function, leaf);
        for (unsigned row = 0; row < ROWS; row++)
            column_set(columns, row,
                       (Sample){.bits = pointer_make(object, machine_object(machine, row, object).base)});
        return columns;
    }
    for (unsigned lane = 0; lane < ir_lane_count(leaf->type); lane++) {
        if (leaf->lanes[lane].state == LANE_UNDEF)
            machine_sample(machine, leaf, lane, ir_lane_type(leaf->type, lane), &columns[lane]);
        else
            column_fill(&columns[lane], constant_sample(machine->pair, leaf, lane));
    }
    return columns;
}

/* The lanes of a value, as one use of it sees them. */
static const Column *machine_use(Machine *machine, Frame *frame, IrRef ref) {
    const IrValue *value = ir_value(frame->function, ref);
    if (!frame->values[ref])
        frame->values[ref] = materialise(machine, frame, value);
    /* Unseen samples need no dealing. But two loads of one byte give them in the same order. */
    bool is_unseen = !frame->used[ref] && !frame->repeats && !frame->caller && value->op != OP_LOAD;
    frame->used[ref] = true;
    return is_unseen ? frame->values[ref] : machine_resample(machine, frame->values[ref], value->type);
}

/* Sets `*lanes` in the rows of `mask`, making it first if need be. */
static void assign(const Frame *frame, Column **lanes, IrType type, const Column *from, const uint8_t *mask) {
    bool fresh = !*lanes;
    if (fresh)
        *lanes = columns_new(type, frame->arena);
    for (unsigned lane = 0, count = ir_lane_count(type); lane < count; lane++) {
        if (fresh)
            column_copy(&(*lanes)[lane], &from[lane]);
        else
            column_blend(&(*lanes)[lane], &from[lane], mask);
    }
}

static void follow_edge(Machine *machine, Run *run, uint32_t from, uint32_t to, const uint8_t *rows) {
    Frame *frame = &run->frame;
    if (!rows_union(rows))
        return;
    const IrRefs *instructions = &frame->function->blocks.items[to].instructions;
    for (const IrRef *ref = instructions->items; ir_value(frame->function, *ref)->op == OP_PHI; ref++) {
        const IrValue *phi = ir_value(frame->function, *ref);
        assign(frame, &run->incoming[*ref], phi->type, machine_use(machine, frame, ir_incoming(phi, from)),
               rows);
    }
    uint32_t place = run->cfg.position[to];
    for (unsigned row = 0; row < ROWS; row++)
        run->waiting[place][row] |= rows[row];
    if (machine->trace && rows[machine->traced_row])
        record_jump(machine, frame, to);
    if (place <= run->cfg.position[from]) {
        run->next_place = place < run->next_place ? place : run->next_place;
        cycle_note_jump(machine, frame, run->watch, run->incoming, place, rows);
    }
}

static void branch(Machine *machine, Run *run, uint32_t block, const IrValue *jump, const Column *const *in) {
    Frame *frame = &run->frame;
    if (jump->operand_count)
        machine_demand_defined(machine, frame, in[0], 1, "it branches on poison or undef");
    uint8_t rest[ROWS];
    memcpy(rest, frame->active, ROWS);
    for (unsigned i = 1; i < jump->link_count; i++) {
        IrBits wanted = jump->op == OP_SWITCH ? ir_operand(frame->function, jump, i)->lanes[0].bits : 0;
        uint8_t rows[ROWS];
        column_match(in[0], wanted, rows);
        for (unsigned row = 0; row < ROWS; row++) {
            rows[row] &= rest[row];
            rest[row] &= !rows[row];
        }
        follow_edge(machine, run, block, jump->links[i], rows);
    }
    follow_edge(machine, run, block, jump->links[0], rest);
}

/* The rows that have unwound since they `entered` the block take up their runs again. */
static void catch_unwound(Machine *machine, Run *run, uint32_t block, const IrValue *invoke,
                          uint8_t *entered) {
    for (unsigned row = 0; row < ROWS; row++) {
        entered[row] &= machine->ends[row] == END_UNWOUND;
        machine->ends[row] = entered[row] ? END_NONE : machine->ends[row];
    }
    follow_edge(machine, run, block, invoke->links[0], run->frame.active);
    follow_edge(machine, run, block, invoke->links[1], entered);
}

/* Pointers lose the tags of the function that returns them. */
static void release_pointers(Machine *machine, Frame *frame, Column *result) {
    const IrFunction *function = frame->function;
    for (unsigned lane = 0; lane < ir_lane_count(function->result); lane++) {
        for (unsigned row = 0; ir_lane_type(function->result, lane).kind == IR_POINTER && row < ROWS; row++) {
            bool captured = result[lane].high[row] & tags_at_depth(TAG_NO_RETURN, frame->depth) &&
                            !(result[lane].state[row] & STATE_POISON);
            if (frame->active[row] && captured)
                machine_end(machine, frame, row, END_UNDEFINED,
                            "it returns a pointer that it promised not to capture");
            result[lane].state[row] |= !frame->depth && result[lane].high[row] & TAG_SECRET_FROM_CALLER;
            result[lane].high[row] &= ~tags_at_depth((1U << TAG_BITS) - 1, frame->depth);
        }
    }
}

static void end_lifetimes(Machine *machine, const Frame *frame) {
    for (IrRef ref = 0; machine->pair->locals[machine->side].count && ref < frame->function->values.count;
         ref++) {
        if (ir_value(frame->function, ref)->op != OP_ALLOCA)
            continue;
        unsigned object = pair_local_at(machine->pair, machine->side, ir_value(frame->function, ref))->object;
        for (unsigned row = 0; row < ROWS; row++)
            machine->histories[row].alive[object - OBJECT_FIRST_LOCAL] &= !frame->active[row];
    }
}

static void end_frame(Machine *machine, Frame *frame, unsigned row, bool unwinds) {
    const Invocation *invocation = frame->invocation;
    machine_pop_frame(machine, frame, row);
    if (invocation)
        machine_discard_writes(machine, frame, row,
                               unwinds ? invocation->dead_on_unwind : invocation->dead_on_return);
}

static void leave(Machine *machine, Frame *frame, const IrValue *ret, const Column *const *in) {
    const IrFunction *function = frame->function;
    if (frame->promises.marks & IR_NORETURN)
        machine_end_active(machine, frame, END_UNDEFINED, "it returns, though it is noreturn");
    machine_end_initializing(machine, frame);
    end_lifetimes(machine, frame);
    for (unsigned row = 0; (frame->invocation || machine->pair->has_allocations) && row < ROWS; row++)
        if (frame->active[row])
            end_frame(machine, frame, row, false);
    if (!frame->caller)
        machine_forbid_left_pointers(machine, frame);
    else if (machine->pair->may_revive_locals[machine->side])
        machine_give_up_if_dangling(machine, frame, in[0]);

    if (!ret->operand_count)
        return;
    Column *result = columns_new(function->result, machine->scratch);
    columns_copy(result, in[0], ir_lane_count(function->result));
    machine_apply_returned(frame, ret, result);
    machine_apply_attributes(machine, frame, &function->result_attributes, function->result, result);
    if (machine->pair->has_pointers)
        release_pointers(machine, frame, result);
    assign(frame, &frame->result, function->result, result, frame->active);
}

static const Column *const *use_operands(Machine *machine, Frame *frame, const IrValue *user) {
    unsigned count = user->op == OP_SWITCH ? 1 : user->operand_count;
    const Column **in = ARENA_NEW(machine->scratch, const Column *, count + 1);
    for (unsigned i = 0; user->op != OP_PHI && i < count; i++) {
        IrType type = ir_operand(frame->function, user, i)->type;
        in[i] = machine_use(machine, frame, user->operands[i]);
        if (user->operand_attributes)
            in[i] = machine_with_attributes(machine, frame, &user->operand_attributes[i], type, in[i]);
    }
    return in;
}

static void run_function(Machine *machine, const Frame *caller, const IrValue *call_site,
                         const Column *const *arguments, Column *result);

static void call(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in, Column *out) {
    const Column **operands = ARENA_COPY(machine->scratch, const Column *, in, value->operand_count);
    const uint8_t *states = machine_apply_call_flags(machine, frame, value, operands);
    if (ir_callee(frame->function, value)->blocks.count) {
        run_function(machine, frame, value, operands, out);
        drop_ended(machine, frame);
    } else {
        machine_call_unknown(machine, frame, value, operands, out);
    }
    for (unsigned lane = 0; value->flags & IR_MATH_FLAGS && lane < ir_lane_count(value->type); lane++)
        for (unsigned row = 0; row < ROWS; row++)
            out[lane].state[row] |= states[row];
}

static void define(Machine *machine, Run *run, IrRef ref, const Column *const *in) {
    Frame *frame = &run->frame;
    const IrValue *value = ir_value(frame->function, ref);
    unsigned count = ir_lane_count(value->type);
    Column *out = columns_new(value->type, frame->repeats ? machine->scratch : frame->arena);
    if (value->op == OP_PHI) {
        columns_copy(out, run->incoming[ref], count);
    } else if (value->op == OP_CALL) {
        call(machine, frame, value, in, out);
    } else if (ir_op_accesses_memory(value->op)) {
        machine_access_memory(machine, frame, value, in, out);
    } else {
        machine_compute(machine, frame, value, in, out);
    }
    for (unsigned lane = 0; value->flags & IR_MATH_FLAGS && !lane_handles(value->op) && lane < count; lane++)
        lane_apply_math_flags(&out[lane], value->type.width, value->flags, machine_choices(machine));
    if (value->attributes)
        machine_apply_attributes(machine, frame, value->attributes, value->type, out);
    if (frame->repeats)
        assign(frame, &frame->values[ref], value->type, out, frame->active);
    else
        frame->values[ref] = out;
}

static void run_block(Machine *machine, Run *run, uint32_t block) {
    Frame *frame = &run->frame;
    const IrRefs *instructions = &frame->function->blocks.items[block].instructions;
    if (machine->work < instructions->count) {
        machine_end_active(machine, frame, END_GAVE_UP, NULL);
        return;
    }
    machine->work -= instructions->count;
    machine->steps += instructions->count;
    uint8_t entered[ROWS] = {0}; /* the call that the block invokes */
    for (size_t i = 0; i < instructions->count; i++) {
        IrRef ref = instructions->items[i];
        const IrValue *value = frame->current = ir_value(frame->function, ref);
        if (value->flags & IR_ROUGH) {
            machine_end_active(machine, frame, END_GAVE_UP, NULL);
            return;
        }
        if (value->flags & IR_INVOKED)
            memcpy(entered, frame->active, ROWS);
        arena_reset(machine->scratch);
        const Column *const *in = use_operands(machine, frame, value);
        if (!ir_op_has(value->op, TRAIT_TERMINATOR))
            define(machine, run, ref, in);
        if (machine->trace && frame->active[machine->traced_row])
            record_step(machine, frame, ref);
        if (value->op == OP_RET)
            leave(machine, frame, value, in);
        else if (value->op == OP_UNREACHABLE)
            machine_end_active(machine, frame, END_UNDEFINED, "it reaches unreachable");
        else if (value->op == OP_INVOKE)
            catch_unwound(machine, run, block, value, entered);
        else if (value->op == OP_RESUME)
            machine_end_active(machine, frame, machine_forbids_unwinding(frame) ? END_UNDEFINED : END_UNWOUND,
                               "it unwinds, despite nounwind");
        else if (ir_op_has(value->op, TRAIT_TERMINATOR))
            branch(machine, run, block, value, in);
    }
}

/* The search steers its next inputs toward these rows. */
static void note_if_rare(Machine *restrict machine, const uint8_t *restrict rows) {
    enum { FEW = ROWS / 8 };
    uint8_t count = 0;
    for (unsigned row = 0; row < ROWS; row++)
        count += rows[row];
    for (unsigned row = 0; count <= FEW && row < ROWS; row++)
        machine->in_rare_block[row] |= rows[row];
}

static void run_blocks(Machine *machine, Run *run) {
    Frame *frame = &run->frame;
    memcpy(run->waiting[0], frame->active, ROWS);
    for (uint32_t place = 0; place < run->cfg.count; place = run->next_place) {
        run->next_place = place + 1;
        memcpy(frame->active, run->waiting[place], ROWS);
        memset(run->waiting[place], 0, ROWS);
        drop_ended(machine, frame);
        if (!rows_union(frame->active))
            continue;
        if (place && !frame->caller && !frame->repeats)
            note_if_rare(machine, frame->active);
        run_block(machine, run, run->cfg.order[place]);
    }
}

static void bind_arguments(Machine *machine, Frame *frame, const IrValue *call_site,
                           const Column *const *arguments) {
    const IrFunction *function = frame->function;
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        assign(frame, &frame->values[ref], argument->type, arguments[ref], frame->active);
        Column *lanes = frame->values[ref];
        unsigned marks = call_site ? call_operand_marks(frame->caller->function, call_site, ref)
                                   : ir_attributes(argument)->marks;
        Provenance tags = tags_at_depth(argument_tags(marks), frame->depth) |
                          (call_site ? 0 : pair_secrecy_tags(machine->pair, machine->side, ref));
        for (unsigned lane = 0; machine->pair->has_pointers && lane < ir_lane_count(argument->type); lane++)
            for (unsigned row = 0; ir_lane_type(argument->type, lane).kind == IR_POINTER && row < ROWS; row++)
                lanes[lane].high[row] |= tags;
        if (argument->attributes)
            machine_apply_attributes(machine, frame, argument->attributes, argument->type, lanes);
    }
}

/* Runs a callee on its caller's active rows; with no caller, the entry. */
static void run_function(Machine *machine, const Frame *caller, const IrValue *call_site,
                         const Column *const *arguments, Column *result) {
    const IrFunction *function =
        caller ? ir_callee(caller->function, call_site) : ir_entry(machine->pair->sides[machine->side]);
    Arena own_arena = {0};
    Arena *arena = caller ? &own_arena : machine->arena;
    Arena *callers_scratch = machine->scratch;
    Arena own_scratch = {0};
    machine->scratch = caller ? &own_scratch : callers_scratch;
    Run run = {.cfg = ir_cfg(function, arena),
               .incoming = ARENA_NEW(arena, Column *, function->values.count)};
    Frame *frame = &run.frame;
    *frame = (Frame){.caller = caller,
                     .function = function,
                     .arena = arena,
                     .depth = caller ? caller->depth + 1 : 0,
                     .call = call_site,
                     .cells_before = caller && machine->histories ? machine_count_cells(machine) : NULL,
                     .repeats = run.cfg.has_loops,
                     .promises = caller ? call_promises(caller->function, call_site) : function->effects,
                     .values = ARENA_NEW(arena, Column *, function->values.count),
                     .used = ARENA_NEW(arena, bool, function->values.count)};
    for (unsigned row = 0; row < ROWS; row++)
        frame->active[row] = caller ? caller->active[row] : batch_runs_row(machine->batch, row);
    run.waiting = arena_alloc(arena, run.cfg.count, ROWS);
    run.watch = run.cfg.has_loops ? cycle_watch_new(function, arena) : NULL;
    if (machine->pair->has_aliasing && machine->histories)
        frame->invocation = invocation_begin(caller ? caller->invocation : NULL, function, call_site,
                                             &machine->identities_taken, machine->arena);
    bind_arguments(machine, frame, call_site, arguments);
    machine_identify_arguments(machine, frame);
    run_blocks(machine, &run);
    for (unsigned row = 0; machine->pair->has_unknown_calls && row < ROWS; row++)
        if (machine->ends[row] == END_UNWOUND && (!caller || caller->active[row]))
            end_frame(machine, frame, row, true);
    if (frame->result)
        columns_copy(result, frame->result, ir_lane_count(function->result));
    else /* no row returned */
        columns_clear(result, ir_lane_count(function->result));
    arena_free(&own_arena);
    arena_free(&own_scratch);
    machine->scratch = callers_scratch;
}

void machine_run(Machine *machine) {
    const Pair *pair = machine->pair;
    const IrCase *subject = pair->sides[machine->side];
    const IrFunction *entry = ir_entry(subject);
    machine->rng = rng_stream(machine->batch->seed, machine->side);
    machine->work = WORK_PER_INSTRUCTION * ir_instruction_count(subject);
    if (machine->batch->is_long)
        machine->work += WORK_PER_LONG_JUMP * (uint64_t)machine->batch->fuel;
    else
        machine->work +=
            subject->functions.count > 1 ? WORK_WITH_CALLEES : WORK_PER_JUMP * (uint64_t)machine->batch->fuel;
    if (pair->has_pointers || pair->has_unknown_calls)
        machine_begin_histories(machine);
    machine->raced = pair->has_atomics ? ARENA_NEW(machine->arena, Machines, 1) : NULL;
    const Column **arguments = ARENA_NEW(machine->arena, const Column *, entry->argument_count);
    const Column *next = machine->batch->arguments;
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        arguments[ref] = next;
        next += ir_lane_count(ir_value(entry, ref)->type);
    }
    machine->result = columns_new(entry->result, machine->arena);
    run_function(machine, NULL, NULL, arguments, machine->result);
    for (unsigned row = 0; row < ROWS; row++)
        machine->ends[row] = machine->ends[row] ? machine->ends[row] : END_RETURNED;
    for (unsigned row = 0; machine->batch->rows < ROWS / 2 && row < ROWS; row++)
        machine->ends[row] = batch_runs_row(machine->batch, row) ? machine->ends[row] : END_GAVE_UP;
    if (machine->trace) {
        machine->trace->ending = machine->ends[machine->traced_row];
        machine->trace->result =
            record_lanes(machine->result, ir_lane_count(entry->result), machine->traced_row, machine->arena);
    }
}
