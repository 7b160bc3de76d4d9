/* Holding accesses to what is promised of aliasing, and arguments to their `initializes`. */
#include "oracle/eval/machine.h"

enum { MAX_LOGGED = 768, MAX_COMPARISONS = 1 << 19, MAX_INITIALIZED = 1024 };

static bool overlap(const LoggedAccess *one, const LoggedAccess *other) {
    return one->size && (uint64_t)one->pointer < (uint64_t)other->pointer + other->size &&
           (uint64_t)other->pointer < (uint64_t)one->pointer + one->size;
}

static bool gains_noalias(const Pair *pair) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    for (IrRef ref = 0; ref < source->argument_count; ref++)
        if (ir_attributes(ir_value(target, ref))->marks & ~ir_attributes(ir_value(source, ref))->marks &
            IR_NOALIAS)
            return true;
    return false;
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
        if (!overlap(earlier, later))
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
        if (why || before >= MAX_LOGGED || machine->comparisons > MAX_COMPARISONS)
            machine_end(machine, frame, row, is_certain ? END_UNDEFINED : END_GAVE_UP, why);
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

bool machine_must_initialize(const Frame *frame, unsigned row, IrBits pointer) {
    for (IrRef ref = 0; frame->invocation && ref < frame->function->argument_count; ref++) {
        if (!(provenance_of(pointer) & frame->invocation->identities[ref]))
            continue;
        const IrAttributes *promised = ir_attributes(ir_value(frame->function, ref));
        uint64_t offset = (uint64_t)pointer - frame->values[ref]->low[row];
        for (const IrRange *range = promised->initialized;
             range < promised->initialized + promised->initialized_count; range++)
            if (offset - (uint64_t)range->low < (uint64_t)(range->high - range->low))
                return true;
    }
    return false;
}

static void end_range(Machine *machine, Frame *frame, unsigned row, IrBits argument, IrRange range) {
    uint64_t size = (uint64_t)(range.high - range.low);
    IrBits start = pointer_make(provenance_of(argument), (uint64_t)(argument + range.low));
    /* What becomes of a range that cannot be written is not settled. */
    if (size > MAX_INITIALIZED || !machine_can_access(machine, row, start, size) ||
        !machine_object(machine, row, pointer_object(start)).writable)
        machine_end(machine, frame, row, END_GAVE_UP, NULL);
    for (uint64_t i = 0; frame->active[row] && i < size; i++)
        if (!machine_has_written_within(machine, frame, row, start + i, SIZE_MAX))
            machine_make_undef(machine, frame, row, start + i, 1);
}

void machine_end_initializing(Machine *machine, Frame *frame) {
    for (IrRef ref = 0; frame->invocation && ref < frame->function->argument_count; ref++) {
        const IrAttributes *promised = ir_attributes(ir_value(frame->function, ref));
        for (unsigned i = 0; i < promised->initialized_count; i++)
            for (unsigned row = 0; row < ROWS; row++)
                if (frame->active[row])
                    end_range(machine, frame, row, column_bits(frame->values[ref], row),
                              promised->initialized[i]);
    }
}
