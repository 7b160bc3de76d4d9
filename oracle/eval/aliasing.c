/* Holding accesses to what is promised of aliasing, and arguments to their `initializes`. */
#include "oracle/eval/machine.h"

enum { MAX_LOGGED = 768, MAX_COMPARISONS = 1 << 19, LONG_RUN_SHIFT = 8, MAX_INITIALIZED = 1024 };

static size_t count_noalias(const IrCase *subject) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            count += value->op == OP_ARGUMENT && ir_attributes(value)->marks & IR_NOALIAS;
            for (unsigned i = 0; value->operand_attributes && i < value->operand_count; i++)
                count += (value->operand_attributes[i].marks & IR_NOALIAS) != 0;
        }
    }
    return count;
}

static bool gains_noalias(const Pair *pair) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    for (IrRef ref = 0; ref < source->argument_count; ref++)
        if (ir_attributes(ir_value(target, ref))->marks & ~ir_attributes(ir_value(source, ref))->marks &
            IR_NOALIAS)
            return true;
    return count_noalias(pair->sides[TARGET]) > count_noalias(pair->sides[SOURCE]);
}

static const char noalias_conflict[] =
    "it overlaps an earlier access, and only one of the two goes through a noalias argument";

/* Why the access is undefined after the first `count` entries of the log; NULL if it is not. */
static const char *find_conflict(Machine *machine, const History *history, size_t count,
                                 const LoggedAccess *later) {
    IrScopes renewed = {0};
    machine->comparisons += count;
    while (count--) {
        const LoggedAccess *earlier = &history->accesses.items[count];
        if (earlier->site.instruction->op == OP_SCOPE)
            VEC_PUSH(machine->scratch, &renewed,
                     ir_declared_scope(machine->pair->sides[machine->side], earlier->site.instruction));
        if (pointer_object(earlier->pointer) != pointer_object(later->pointer))
            continue;
        if (access_starts_life(earlier->site))
            break;
        if (!logged_accesses_overlap(earlier, later))
            continue;
        Exclusion exclusion =
            exclusion_between(machine->pair, machine->side, earlier->site, later->site, renewed);
        if (exclusion.always)
            return "it overlaps an earlier access, which !tbaa or !noalias rules out";
        if (provenance_of(earlier->pointer ^ later->pointer) & exclusion.identities)
            return noalias_conflict;
    }
    return NULL;
}

/* A loop that walks through an array needs only one entry for each of its instructions. */
static bool extend_recent_access(History *history, const LoggedAccess *access) {
    enum { RECENT = 16 };
    uint64_t start = (uint64_t)access->pointer;
    for (size_t i = history->accesses.count;
         i-- && i + RECENT >= history->accesses.count && !access->site.instruction->ordering;) {
        LoggedAccess *earlier = &history->accesses.items[i];
        uint64_t end = (uint64_t)earlier->pointer + earlier->size;
        if (!earlier->size) /* a scope or a life began there */
            return false;
        if (earlier->site.instruction != access->site.instruction ||
            earlier->site.invocation != access->site.invocation ||
            earlier->site.writes != access->site.writes ||
            provenance_of(earlier->pointer) != provenance_of(access->pointer) || start > end ||
            start + access->size < (uint64_t)earlier->pointer)
            continue;
        earlier->pointer = start < (uint64_t)earlier->pointer ? access->pointer : earlier->pointer;
        earlier->size =
            (start + access->size > end ? start + access->size : end) - (uint64_t)earlier->pointer;
        return true;
    }
    return false;
}

void machine_log_access(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size,
                        bool writes) {
    if (!frame->invocation)
        return;
    History *history = &machine->histories[row];
    size_t before = history->accesses.count;
    AccessSites sites = access_sites(frame->invocation, frame->current, writes, machine->scratch);
    for (size_t i = 0; i < sites.count && frame->active[row]; i++) {
        AccessSite site = sites.items[i];
        LoggedAccess access = {site, pointer + site.offset, site.size ? site.size : size};
        if (site.offset + site.size > size)
            continue;
        const char *why = size ? find_conflict(machine, history, before, &access) : NULL;
        /* An inttoptr has lost the identities that its pointer may have. */
        bool is_certain = why && !(machine->pair->has_inttoptr && frame->invocation->noalias);
        /* LLVM widens and speculates loads whatever noalias says, and counts on their value not being
         * used. */
        is_certain &= why != noalias_conflict || machine->side == SOURCE || gains_noalias(machine->pair);
        if (why || before >= MAX_LOGGED ||
            machine->comparisons > (uint64_t)MAX_COMPARISONS
                                       << (machine->batch->is_long ? LONG_RUN_SHIFT : 0))
            machine_end(machine, frame, row, is_certain ? END_UNDEFINED : END_GAVE_UP, why);
        if (sites.count > 1 || !extend_recent_access(history, &access))
            VEC_PUSH(machine->arena, &history->accesses, access);
    }
}

void machine_identify_arguments(Machine *machine, Frame *frame) {
    if (frame->invocation && frame->invocation->lacks_identities)
        machine_end_active(machine, frame, END_GAVE_UP, NULL);
    for (IrRef ref = 0; frame->invocation && ref < frame->function->argument_count; ref++) {
        Provenance identity = frame->invocation->identities[ref];
        for (unsigned row = 0; identity && row < ROWS; row++) {
            frame->values[ref]->high[row] |= identity;
            if (frame->active[row] && identity & frame->invocation->noalias)
                VEC_PUSH(machine->arena, &machine->histories[row].guarded,
                         (GuardedObject){pointer_object(column_bits(frame->values[ref], row)), identity});
        }
    }
}

bool machine_lets_callee_access(const History *history, unsigned object, Provenance provenance) {
    for (size_t i = 0; i < history->guarded.count; i++)
        if (history->guarded.items[i].object == object && !(provenance & history->guarded.items[i].identity))
            return false;
    return true;
}

/* A pointer that comes from a number or from an unknown callee may be based on an argument, and not show it.
 */
static bool may_hide_identity(const Pair *pair) {
    return pair->has_inttoptr || pair->has_unknown_calls;
}

uint8_t machine_state_if_uninitialized(const Machine *machine, const Frame *frame, unsigned row,
                                       IrBits pointer, size_t cell_count) {
    for (IrRef ref = 0; ref < frame->function->argument_count; ref++) {
        Provenance identity = frame->invocation->identities[ref];
        const IrAttributes *promised = ir_attributes(ir_value(frame->function, ref));
        for (unsigned i = 0; provenance_of(pointer) & identity && i < promised->initialized_count; i++) {
            IrRange range = promised->initialized[i];
            if ((uint64_t)pointer - frame->values[ref]->low[row] - (uint64_t)range.low >=
                (uint64_t)(range.high - range.low))
                continue;
            /* What `writable` stores back comes before the function's own writes. */
            bool is_written = machine_has_written_within(machine, frame, row, pointer, cell_count);
            if (!is_written || !machine_has_written_through(machine, row, pointer, identity, cell_count))
                return is_written && may_hide_identity(machine->pair) ? STATE_RISKY : STATE_POISON;
        }
    }
    return 0;
}

static bool is_reached_by(const Frame *frame, unsigned row, Provenance identities, unsigned object) {
    for (IrRef ref = 0; ref < frame->function->argument_count; ref++)
        if (frame->invocation->identities[ref] & identities &&
            pointer_object(column_bits(frame->values[ref], row)) == object)
            return true;
    return false;
}

void machine_discard_writes(Machine *machine, Frame *frame, unsigned row, Provenance identities) {
    const History *history = &machine->histories[row];
    for (size_t i = 0, count = identities ? history->cells.count : 0; i < count; i++) {
        Cell written = history->cells.items[i];
        bool is_dead = written.identities & identities >> FIRST_IDENTITY_BIT;
        if (!is_dead &&
            !(may_hide_identity(machine->pair) && is_reached_by(frame, row, identities, written.object)))
            continue;
        Cell cell = machine_read(machine, row, written.object, written.address, SIZE_MAX);
        cell.state |= is_dead ? STATE_POISON : STATE_RISKY;
        machine_write(machine, frame, row, cell);
    }
}

/* The byte becomes undef. But the attribute may be dropped, which leaves any poison that was there. */
static void leave_unwritten(Machine *machine, Frame *frame, unsigned row, IrBits pointer) {
    const History *history = &machine->histories[row];
    machine_make_undef(machine, frame, row, pointer, 1);
    history->cells.items[history->cells.count - 1].state |= machine->side == SOURCE ? STATE_RISKY : 0;
}

static void end_range(Machine *machine, Frame *frame, unsigned row, IrRef argument, IrRange range) {
    uint64_t size = (uint64_t)(range.high - range.low);
    IrBits base = column_bits(frame->values[argument], row);
    IrBits start = pointer_make(provenance_of(base), (uint64_t)(base + range.low));
    /* What becomes of a range that cannot be written is not settled. */
    if (size > MAX_INITIALIZED || frame->values[argument]->state[row] ||
        !machine_can_access(machine, row, start, size) ||
        !machine_object(machine, row, pointer_object(start)).writable)
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    for (uint64_t i = 0; frame->active[row] && i < size; i++) {
        uint8_t state = machine_state_if_uninitialized(machine, frame, row, start + i, SIZE_MAX);
        if (state == STATE_RISKY)
            machine_end(machine, frame, row, END_GAVE_UP, NULL);
        else if (state)
            leave_unwritten(machine, frame, row, start + i);
    }
}

void machine_end_initializing(Machine *machine, Frame *frame) {
    for (IrRef ref = 0; frame->invocation && ref < frame->function->argument_count; ref++) {
        const IrAttributes *promised = ir_attributes(ir_value(frame->function, ref));
        for (unsigned i = 0; i < promised->initialized_count; i++)
            for (unsigned row = 0; row < ROWS; row++)
                if (frame->active[row])
                    end_range(machine, frame, row, ref, promised->initialized[i]);
    }
}
