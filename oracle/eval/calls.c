/* Calls of unknown functions. The world says what each one does and returns; we hold that to the promises of
 * the callee, of the call, and of the functions that are running. */
#include "oracle/eval/machine.h"
#include "oracle/eval/printing.h"
#include "oracle/lower/lower.h"
#include "oracle/predicates.h"

enum { MAX_EVENTS = 512, SCRIBBLED_BYTES = 8 };

/* One row of a call. */
typedef struct {
    Machine *machine;
    Frame *frame;
    const IrValue *call;
    const Column *const *in;
    IrEffects promises;
    uint64_t callee_hash;
    unsigned lane_count;  /* of all the operands */
    unsigned row, number; /* the event's, counted from 0 */
    const World *world;
    Behaviour behaviour;
} Call;

static Sample pointer_operand(const Call *call, unsigned i) {
    bool is_pointer = ir_operand(call->frame->function, call->call, i)->type.kind == IR_POINTER;
    Sample sample = is_pointer ? column_sample(call->in[i], call->row) : (Sample){0};
    return sample.state ? (Sample){0} : sample;
}

static Behaviour behaviour_of(const Call *call) {
    if (call->promises.marks & IR_SPECULATABLE || call->machine->pair->weakens_calls)
        return 0;
    if (ir_callee(call->frame->function, call->call)
            ->is_library) /* which may have been dropped, so it does little */
        return call->promises.marks & IR_NORETURN ? DOES_NOT_RETURN : 0;

    if (call->number < call->world->calls.count)
        return call->world->calls.items[call->number].behaviour;
    Rng rng = rng_stream(call->world->seed, ~(uint64_t)call->number);
    if (!call->world->seed || rng_percent(&rng, 50))
        return 0;
    Behaviour behaviour = 0;
    if (rng_percent(&rng, 20))
        behaviour |= rng_below(&rng, 2) ? DOES_UNWIND : DOES_NOT_RETURN;
    if (rng_percent(&rng, 50))
        behaviour |= DOES_WRITE_OTHER;
    if (rng_percent(&rng, 50))
        behaviour |= behaviour_for_operand(DOES_WRITE_THROUGH, rng_below(&rng, 2));
    return behaviour;
}

static bool does_through(const Call *call, unsigned does, unsigned i) {
    return call->behaviour & behaviour_for_operand(does, i) &&
           pointer_object(pointer_operand(call, i).bits) != OBJECT_NONE;
}

static const char *broken_operand_promise(const Call *call, unsigned i, bool *writes_something) {
    if (ir_operand(call->frame->function, call->call, i)->type.kind != IR_POINTER)
        return NULL;
    IrBits pointer = pointer_operand(call, i).bits;
    unsigned marks = call_operand_marks(call->frame->function, call->call, i);
    /* A callee need not touch what it is given. But one that does would do so to whatever poison is refined
     * to. */
    bool is_touched =
        call->behaviour & behaviour_for_operand(DOES_READ_THROUGH | DOES_WRITE_THROUGH | DOES_CAPTURE, i);
    if (is_touched && call->machine->side == SOURCE && column_sample(call->in[i], call->row).state)
        return "the callee uses a pointer that is poison or undef";
    for (unsigned writes = 0; writes < 2; writes++) {
        bool possible = !writes || machine_object(call->machine, call->row, pointer_object(pointer)).writable;
        if (!possible || !does_through(call, writes ? DOES_WRITE_THROUGH : DOES_READ_THROUGH, i))
            continue;
        *writes_something |= writes;
        if (marks & (writes ? IR_NO_WRITE : IR_NO_READ) ||
            (call->promises.forbidden & ((unsigned)IR_READS_ARGUMENTS << writes) &&
             !pair_is_constant(call->machine->pair, pointer_object(pointer))) ||
            machine_forbids(call->machine, call->frame, call->row, pointer, writes))
            return writes ? "the callee writes through an argument, which an attribute rules out"
                          : "the callee reads through an argument, which an attribute rules out";
    }
    return NULL;
}

/* `state` is the call that has stored the copy through one of its operands. */
static bool may_erase_copy(const IrFunction *function, const IrValue *value, const void *state) {
    const IrAttributes *attributes = ir_attributes(value);
    bool is_hidden_place =
        value->op == OP_ALLOCA || attributes->dead_bytes ||
        attributes->marks & (IR_BYVAL | IR_DEAD_ON_RETURN | IR_DEAD_ON_UNWIND) ||
        (value->op == OP_GLOBAL && function->owner->globals.items[value->immediate].internal);
    return is_hidden_place ||
           (value != state && (value->op == OP_CALL || (is_access(function, value) && value->op != OP_LOAD)));
}

/* A copy of a pointer counts only if it outlasts the function, so nothing that follows may get rid of it. */
static bool copy_would_last(const Call *call) {
    const IrCase *subject = call->frame->function->owner;
    if (call->behaviour & DOES_NOT_RETURN)
        return false;
    if (call->behaviour & (DOES_WRITE_OTHER | DOES_WRITE_INACCESSIBLE) ||
        (call->behaviour & DOES_UNWIND && !call->machine->pair->is_partial))
        return true;
    return !any_value(subject, may_erase_copy, call->call);
}

/* A callee that writes something can keep a copy of a pointer, and one that unwinds can throw it. */
static bool breaks_capture_promise(const Call *call, unsigned i, bool writes) {
    Provenance provenance = provenance_of(pointer_operand(call, i).bits);
    unsigned marks = call_operand_marks(call->frame->function, call->call, i);
    /* Some hold that merely passing it on, to a callee that promises nothing, breaks the promise. */
    call->machine->doubts[call->row] |=
        provenance & tags_at_depth(TAG_NO_CAPTURE, 0) && !(marks & IR_NO_CAPTURE);
    bool promised = marks & IR_NO_CAPTURE || provenance & secrets_told_to(marks);
    for (const Frame *frame = call->frame; frame; frame = frame->caller)
        promised |= provenance & tags_at_depth(TAG_NO_CAPTURE, frame->depth);
    bool throws = (call->behaviour & (DOES_UNWIND | DOES_NOT_RETURN)) == DOES_UNWIND;
    bool breaks = promised && (writes || throws) && does_through(call, DOES_CAPTURE, i);
    bool is_unsure = breaks && !copy_would_last(call);
    call->machine->doubts[call->row] |= is_unsure;
    return breaks && !is_unsure;
}

/* Whether a caller's mustprogress binds an unknown callee is disputed. */
static bool spins_under_mustprogress(const Call *call) {
    bool promised = false;
    for (const Frame *frame = call->frame; frame; frame = frame->caller)
        promised |= frame->promises.marks & IR_MUSTPROGRESS;
    return promised && call->behaviour & DOES_NOT_RETURN &&
           !(call->behaviour & (DOES_WRITE_OTHER | DOES_WRITE_INACCESSIBLE));
}

/* A read through a pointer that may only be written gives poison, and that may be all that a local or a
 * global holds anyway. */
static bool may_read_only_poison(const Call *call, unsigned i) {
    if (!does_through(call, DOES_READ_THROUGH, i))
        return false;
    unsigned marks = call_operand_marks(call->frame->function, call->call, i);
    IrBits pointer = pointer_operand(call, i).bits;
    bool only_writes =
        (marks & (IR_NO_READ | IR_NO_WRITE)) == IR_NO_READ ||
        (call->promises.forbidden & (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS)) == IR_READS_ARGUMENTS;
    return only_writes &&
           (points_to_local(pointer) || pair_global(call->machine->pair, pointer_object(pointer)));
}

/* A running function that may only write may still read what has been written, and so may its callee. Which
 * bytes that reads is not known. */
static bool may_read_back(const Call *call) {
    const Machine *machine = call->machine;
    bool may = false;
    for (unsigned i = 0; i < call->call->operand_count; i++) {
        IrBits pointer = pointer_operand(call, i).bits;
        may |= does_through(call, DOES_READ_THROUGH, i) &&
               machine_forbids(machine, call->frame, call->row, pointer, false) &&
               !machine_forbids_load(machine, call->frame, call->row, pointer);
    }
    for (const Frame *frame = call->frame; frame; frame = frame->caller)
        may |= (call->behaviour & frame->promises.forbidden & ~(frame->promises.forbidden >> 1) &
                (IR_READS_OTHER | IR_READS_INACCESSIBLE)) != 0;
    return may && (call->number || machine->histories[call->row].cells.count);
}

/* May a read by the callee be allowed, though an attribute seems to rule it out? */
static bool has_doubtful_read(const Call *call) {
    for (unsigned i = 0; i < call->call->operand_count; i++)
        if (may_read_only_poison(call, i))
            return true;
    return may_read_back(call);
}

static const char *broken_promise(const Call *call) {
    Behaviour does = call->behaviour;
    IrEffects all = machine_promises_in_force(call->frame, call->promises);
    bool writes = does & (DOES_WRITE_OTHER | DOES_WRITE_INACCESSIBLE);
    for (unsigned i = 0; i < call->call->operand_count; i++) {
        const char *why = broken_operand_promise(call, i, &writes);
        if (why)
            return why;
    }
    for (unsigned i = 0; i < call->call->operand_count; i++)
        if (breaks_capture_promise(call, i, writes))
            return "the callee captures an argument, which an attribute rules out";
    if (does & DOES_CALL_BACK && call->promises.marks & IR_NOCALLBACK)
        return "the callee calls back into the module, despite nocallback";
    if (does & all.forbidden & ~(Behaviour)(IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS))
        return "the callee accesses memory that an attribute rules out";
    if (does & DOES_FREE && writes && all.marks & IR_NOFREE)
        return "the callee frees memory, despite nofree";
    if (does & DOES_NOT_RETURN)
        return all.marks & IR_WILLRETURN || (call->promises.marks & IR_MUSTPROGRESS && !writes)
                   ? "the callee does not return, though it must"
                   : NULL;
    if (does & DOES_UNWIND)
        return call->promises.marks & IR_NOUNWIND || machine_forbids_unwinding(call->frame)
                   ? "the callee unwinds, despite nounwind"
                   : NULL;
    return call->promises.marks & IR_NORETURN ? "the callee returns, though it is noreturn" : NULL;
}

static void note(const Call *call, const char *what) {
    Machine *machine = call->machine;
    if (machine->trace && call->row == machine->traced_row)
        VEC_PUSH(machine->arena, &machine->trace->notes,
                 string_format(machine->arena, "call %u (of @%s) %s", call->number + 1,
                               ir_callee(call->frame->function, call->call)->name, what));
}

/* Can the callee write to the object? If it does so through an operand, that has the `provenance`. */
static bool reaches(const Call *call, unsigned object, Provenance *provenance) {
    for (unsigned i = 0; i < call->call->operand_count; i++) {
        *provenance = provenance_of(pointer_operand(call, i).bits);
        if (does_through(call, DOES_WRITE_THROUGH, i) && *provenance % OBJECT_LIMIT == object)
            return true;
    }
    *provenance = 0;
    return call->behaviour & DOES_WRITE_OTHER && object < OBJECT_FIRST_LOCAL &&
           !pair_is_private(call->machine->pair, object);
}

static bool write_byte(const Call *call, WorldByte byte) {
    Machine *machine = call->machine;
    Provenance provenance = 0;
    if (!machine_can_access(machine, call->row, pointer_make(byte.object, byte.address), 1) ||
        !machine_object(machine, call->row, byte.object).writable ||
        !reaches(call, byte.object, &provenance) || byte.pointee >= OBJECT_FIRST_LOCAL)
        return false;
    /* What a callee writes is logged only for the sake of noalias, so it must be out of the reach of other
     * promises. */
    if (!machine_lets_callee_access(&machine->histories[call->row], byte.object, provenance) ||
        invocation_has_alias_metadata(call->frame->invocation, call->call))
        machine_end(machine, call->frame, call->row, END_GAVE_UP, NULL);
    else if (provenance && machine->histories[call->row].guarded.count)
        machine_log_access(machine, call->frame, call->row, pointer_make(provenance, byte.address), 1, true);
    Cell cell = cell_of(byte);
    cell.identities = (uint32_t)(provenance >> FIRST_IDENTITY_BIT);
    cell.by_callee = true;
    machine_write(call->machine, call->frame, call->row, cell);
    return true;
}

/* The target may give the callee a larger object in the place of a local, so the callee must not write past
 * the end of one. */
static bool scribble(const Call *call, IrBits pointer) {
    Machine *machine = call->machine;
    uint64_t random = hash_combine(call->world->seed, call->number);
    unsigned size = random % 2 ? SCRIBBLED_BYTES : 1U << (random / 2 % 3);
    if (machine->side == SOURCE && points_to_local(pointer) &&
        !machine_can_access(machine, call->row, pointer, size))
        machine_end(machine, call->frame, call->row, END_GAVE_UP, NULL);
    bool wrote = false;
    for (unsigned i = 0; i < size; i++)
        wrote |= write_byte(call, (WorldByte){.object = (uint16_t)pointer_object(pointer),
                                              .address = (uint64_t)pointer + i,
                                              .bits = (uint8_t)(random >> 8)});
    return wrote;
}

static void write_memory(const Call *call) {
    const World *world = call->world;
    bool wrote = false;
    for (size_t i = 0; i < world->bytes.count; i++)
        if (world->bytes.items[i].epoch == call->number + 1)
            wrote |= write_byte(call, world->bytes.items[i]);
    for (unsigned i = 0; world->seed && i < call->call->operand_count; i++)
        wrote |= does_through(call, DOES_WRITE_THROUGH, i) && scribble(call, pointer_operand(call, i).bits);
    for (unsigned object = 1;
         world->seed && call->behaviour & DOES_WRITE_OTHER && object < world->object_count; object++)
        wrote |= scribble(call, pointer_make(object, world->objects[object].base));
    if (wrote)
        note(call, "writes to memory");
}

/* All the lanes of all the operands. `key` gets their hash, and `states` all that any of them has. */
static Sample *gather_operands(const Call *call, uint64_t *key, uint8_t *states) {
    const IrFunction *function = call->frame->function;
    Sample *samples = arena_alloc_raw(call->machine->arena, call->lane_count, sizeof(Sample));
    Sample *next = samples;
    *key = call->callee_hash;
    for (unsigned i = 0; i < call->call->operand_count; i++) {
        IrType type = ir_operand(function, call->call, i)->type;
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
            Sample sample = column_sample(&call->in[i][lane], call->row);
            *next++ = sample;
            *key = world_hash_lane(*key, ir_lane_type(type, lane), sample.bits);
            *states |= state_of_bits(sample.state);
            if (ir_lane_type(type, lane).kind == IR_POINTER &&
                machine_has_free_address(call->machine, sample.bits))
                *states |= STATE_CHOSEN;
        }
    }
    return samples;
}

/* A callee that writes nothing must answer alike each time, and no better for poison than for a value. */
static void set_result(const Call *call, uint64_t key, uint8_t operand_states, Column *out) {
    const World *world = call->world;
    IrType type = call->call->type;
    const IrFunction *callee = ir_callee(call->frame->function, call->call);
    bool repeatable = call->machine->pair->weakens_calls || call->machine->pair->strengthens_calls ||
                      (call->promises.forbidden & IR_WRITES) == IR_WRITES;
    const IrLane *given = NULL;
    if (!repeatable && call->number < world->calls.count &&
        world->calls.items[call->number].lane_count == ir_lane_count(type))
        given = world->calls.items[call->number].result;
    for (size_t i = 0; repeatable && i < world->answers.count; i++)
        given = world->answers.items[i].key == key ? world->answers.items[i].result : given;
    Rng rng = rng_stream(world->seed, repeatable ? key : call->number);
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        IrType scalar = ir_lane_type(type, lane);
        Sample sample = {0};
        if (given)
            sample = lane_to_sample(given[lane]);
        else if (world->seed)
            sample = (Sample){.bits = pool_draw(call->machine->pool, scalar, &rng)};
        if (call->call->flags & IR_FOLDABLE && callee->is_library && scalar.kind == IR_INTEGER &&
            (strcmp(callee->name, "getchar") != 0 || sample.bits > UINT8_MAX))
            sample.bits = ~(IrBits)0; /* any function on streams may fail */
        if (scalar.kind != IR_POINTER)
            sample.bits &= ir_all_ones(scalar.width);
        else if (points_to_local(sample.bits))
            sample.bits = 0;
        if (repeatable)
            sample.state |= operand_states | (operand_states & STATE_OPEN ? STATE_RISKY : 0);
        column_set(&out[lane], call->row, sample);
    }
}

/* The result of a callee that is told a secret may give it away. */
static void keep_secrets(const Call *call, Column *out) {
    bool tells = false;
    for (unsigned i = 0; call->machine->side == TARGET && i < call->call->operand_count; i++)
        tells |= provenance_of(pointer_operand(call, i).bits) &
                 secrets_told_to(call_operand_marks(call->frame->function, call->call, i));
    if (tells &&
        ir_callee(call->frame->function, call->call)->is_library) /* it may only read through the pointer */
        machine_end(call->machine, call->frame, call->row, END_GAVE_UP, NULL);
    for (unsigned lane = 0; tells && lane < ir_lane_count(call->call->type); lane++)
        out[lane].state[call->row] |= STATE_POISON;
}

/* An indirect call is one of an unknown function only if its address comes from outside. */
static bool has_known_callee(const Call *call) {
    if (strcmp(ir_callee(call->frame->function, call->call)->name, LOWER_INDIRECT) != 0)
        return false;
    IrBits address = pointer_operand(call, 0).bits;
    return pointer_object(address) <= call->machine->pair->globals.count || points_to_local(address);
}

/* A function on streams reads and writes what it likes, and one that ends the program at least its own state.
 */
static bool may_break_promise_by_library(const Call *call) {
    unsigned forbidden = machine_promises_in_force(call->frame, call->promises).forbidden;
    bool may =
        forbidden & (call->promises.marks & IR_NORETURN ? IR_WRITES_INACCESSIBLE : IR_READS | IR_WRITES) ||
        invocation_has_alias_metadata(call->frame->invocation, call->call);
    for (unsigned i = 0; i < call->call->operand_count; i++) {
        IrBits pointer = pointer_operand(call, i).bits;
        may |= pointer_object(pointer) != OBJECT_NONE &&
               (call_operand_marks(call->frame->function, call->call, i) & IR_NO_READ ||
                machine_forbids(call->machine, call->frame, call->row, pointer, false) ||
                !machine_lets_callee_access(&call->machine->histories[call->row], pointer_object(pointer),
                                            provenance_of(pointer)));
    }
    return may;
}

/* To print poison or undef may be undefined too: LLVM turns printf into putchar, whose argument is noundef.
 */
static bool may_misuse_library(const Call *call, uint8_t operand_states) {
    const History *history = &call->machine->histories[call->row];
    return call->machine->side == SOURCE && ir_callee(call->frame->function, call->call)->is_library &&
           (operand_states & (STATE_POISON | STATE_VARIES) ||
            (call->call->flags & IR_FOLDABLE &&
             (may_break_promise_by_library(call) ||
              !printing_is_valid(call->machine, call->row, &history->events.items[call->number]))));
}

/* The same callee would access whatever the target gives it instead. */
static bool access_comes_to_nothing(const Call *call) {
    for (unsigned i = 0; call->machine->side == SOURCE && i < call->call->operand_count; i++) {
        if (ir_operand(call->frame->function, call->call, i)->type.kind != IR_POINTER)
            continue;
        IrBits pointer = pointer_operand(call, i).bits;
        unsigned number = pointer_object(pointer);
        WorldObject object = number ? machine_object(call->machine, call->row, number) : (WorldObject){0};
        bool is_open = object.alive && object.size &&
                       machine_lets_callee_access(&call->machine->histories[call->row], number,
                                                  provenance_of(pointer)) &&
                       !invocation_has_alias_metadata(call->frame->invocation, call->call);
        bool may_be_captured = number && (object.alive || !points_to_local(pointer));
        unsigned impossible = (may_be_captured ? 0 : DOES_CAPTURE) |
                              (object.writable ? 0 : DOES_WRITE_THROUGH) |
                              (is_open ? 0 : DOES_READ_THROUGH | DOES_WRITE_THROUGH);
        if (call->behaviour & behaviour_for_operand(impossible, i))
            return true;
    }
    return false;
}

/* A bit for each operand that leads to an object which no callee may read just now. */
static uint32_t unreadable_operands(const Call *call) {
    uint32_t operands = 0;
    for (unsigned i = 0; i < call->call->operand_count && i < BEHAVIOUR_OPERANDS; i++) {
        IrBits pointer = pointer_operand(call, i).bits;
        bool is_unreadable = points_to_local(pointer) &&
                             (!machine_object(call->machine, call->row, pointer_object(pointer)).alive ||
                              machine_forbids(call->machine, call->frame, call->row, pointer, false));
        operands |= (uint32_t)is_unreadable << i;
    }
    return operands;
}

static void run_event(Call *call, Sample *operands, uint8_t operand_states) {
    Machine *machine = call->machine;
    History *history = &machine->histories[call->row];
    call->behaviour = behaviour_of(call);
    VEC_PUSH(machine->arena, &history->events,
             (Event){call->frame->function, call->call, operands, history->cells.count,
                     invocation_has_alias_metadata(call->frame->invocation, call->call),
                     unreadable_operands(call)});
    machine->changes[call->row]++;
    bool is_unsettled = has_doubtful_read(call);
    const char *why = is_unsettled ? NULL : broken_promise(call);
    if (why || is_unsettled || call->number == MAX_EVENTS || spins_under_mustprogress(call) ||
        has_known_callee(call) || may_misuse_library(call, operand_states) || access_comes_to_nothing(call)) {
        machine_end(machine, call->frame, call->row, why ? END_UNDEFINED : END_GAVE_UP, why);
        return;
    }
    write_memory(call);
    if (call->behaviour & (DOES_NOT_RETURN | DOES_UNWIND))
        note(call, call->behaviour & DOES_NOT_RETURN ? "does not return" : "unwinds");
}

static void run_rows(Call call, Column *out) {
    Machine *machine = call.machine;
    Frame *frame = call.frame;
    bool is_event = !call_is_pure(frame->function, call.call);
    Behaviour behaviours[ROWS] = {0};
    for (call.row = 0; call.row < ROWS; call.row++) {
        if (!frame->active[call.row])
            continue;
        call.world = machine->batch->worlds[call.row];
        call.number = (unsigned)machine->histories[call.row].events.count;
        uint64_t key = 0;
        uint8_t states = 0;
        Sample *operands = gather_operands(&call, &key, &states);
        set_result(&call, key, states, out);
        keep_secrets(&call, out);

        if (is_event)
            run_event(&call, operands, states);
        behaviours[call.row] = call.behaviour;
    }
    /* Only now, since ending a row ends its group, whose other rows must record the event too. */
    for (unsigned row = 0; row < ROWS; row++)
        if (frame->active[row] && behaviours[row] & (DOES_NOT_RETURN | DOES_UNWIND))
            machine_end(machine, frame, row, behaviours[row] & DOES_NOT_RETURN ? END_HALTED : END_UNWOUND,
                        NULL);
}

void machine_call_unknown(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                          Column *out) {
    const IrFunction *callee = ir_callee(frame->function, value);
    const Column **passed = ARENA_NEW(machine->scratch, const Column *, value->operand_count);
    Call call = {.machine = machine,
                 .frame = frame,
                 .call = value,
                 .in = passed,
                 .promises = call_promises(frame->function, value),
                 .callee_hash = hash_string(callee->name)};
    for (unsigned i = 0; i < value->operand_count; i++) {
        const IrValue *parameter = ir_value(callee, i);
        passed[i] = machine_with_attributes(machine, frame, ir_attributes(parameter), parameter->type, in[i]);
        call.lane_count += ir_lane_count(parameter->type);
    }
    columns_clear(out, ir_lane_count(value->type));
    if (value->flags & (IR_ALLOCATES | IR_FREES))
        machine_use_heap(machine, frame, value, passed, out);
    else if (!(value->flags & IR_SYNCHRONIZES))
        run_rows(call, out);
    /* The last operand is what memory holds. A case that is run by itself has no device behind its volatile
     * loads. */
    bool is_alone = machine->pair->sides[SOURCE] == machine->pair->sides[TARGET];
    if (value->type.kind != IR_VOID && value->flags & (IR_SYNCHRONIZES | (is_alone ? IR_VOLATILE : 0)))
        columns_copy(out, passed[value->operand_count - 1], ir_lane_count(value->type));
    for (unsigned i = 0; i < value->operand_count; i++)
        if (call_operand_marks(frame->function, value, i) & IR_RETURNED &&
            ir_type_equal(ir_value(callee, i)->type, value->type))
            columns_copy(out, passed[i], ir_lane_count(value->type));
    machine_apply_attributes(machine, frame, &callee->result_attributes, value->type, out);
}
