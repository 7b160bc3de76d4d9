/* Numbering a pair's globals and allocas. */
#include "oracle/objects.h"
#include "ir/edit.h"
#include "oracle/lower/lower.h"

enum { MAX_CONSTANT_BYTES = 1 << 16, LOCAL_MEGABYTES = 4 };

static size_t find_global(const Pair *pair, const char *name) {
    size_t index = 0;
    while (index < pair->globals.count && strcmp(pair->globals.items[index].name, name) != 0)
        index++;
    return index;
}

unsigned pair_global_object(const Pair *pair, const IrFunction *function, const IrValue *global) {
    return 1 + (unsigned)find_global(pair, function->owner->globals.items[global->immediate].name);
}

const PairLocal *pair_local(const Pair *pair, Side side, unsigned object) {
    for (size_t i = 0; i < pair->locals[side].count; i++)
        if (pair->locals[side].items[i].object == object)
            return &pair->locals[side].items[i];
    return NULL;
}

const PairLocal *pair_local_at(const Pair *pair, Side side, const IrValue *site) {
    const PairLocal *local = pair->locals[side].items;
    while (local->site != site)
        local++;
    return local;
}

/* Padding is undef. NULL if the lanes are not whole bytes. */
static IrLane *initial_bytes(const IrLayout *layout, const IrGlobal *global, uint64_t size, Arena *arena) {
    IrLane *bytes = ARENA_NEW(arena, IrLane, size);
    for (uint64_t i = 0; i < size; i++)
        bytes[i].state = LANE_UNDEF;
    IrPieces pieces = ir_pieces(layout, global->type, arena);
    for (size_t p = 0; p < pieces.count; p++) {
        IrPiece piece = pieces.items[p];
        unsigned length = piece.type.width / 8;
        if (piece.type.width % 8)
            return NULL;
        for (unsigned i = 0; i < length * ir_lane_count(piece.type); i++) {
            IrLane lane = global->initializer[piece.first_lane + (i / length)];
            unsigned significance = layout->big_endian ? length - 1 - (i % length) : i % length;
            bytes[piece.offset + i] = (IrLane){(lane.bits >> (8 * significance)) & 0xff, lane.state};
        }
    }
    return bytes;
}

static bool add_global(Pair *pair, Side side, const IrGlobal *global, Arena *arena, Error *error) {
    const IrLayout *layout = &pair->sides[side]->layout;
    PairGlobal added = {.name = global->name,
                        .size = ir_allocation_size(layout, global->type),
                        .constant = global->constant,
                        .is_function = global->function != 0,
                        .may_be_larger = !global->initializer,
                        .is_absolute = global->is_absolute,
                        .addresses = global->addresses,
                        .is_private = global->internal && !global->constant,
                        .is_internal = global->internal};
    size_t index = find_global(pair, global->name);
    if (index == pair->globals.count)
        VEC_PUSH(arena, &pair->globals, added);
    PairGlobal *shared = &pair->globals.items[index];
    const IrGlobal *before = ir_find_global(pair->sides[SOURCE], global->name);
    added.may_be_larger &= !before || !ir_definition_was_dropped(before, global);
    if (shared->size != added.size || shared->constant != added.constant ||
        shared->may_be_larger != added.may_be_larger || shared->is_absolute != added.is_absolute ||
        shared->addresses.low != added.addresses.low || shared->addresses.high != added.addresses.high)
        return FAIL(error, "@%s is not the same in source and target", global->name);
    shared->is_used_by[side] = true;
    shared->may_share_address |= global->unnamed_address || !added.size;
    if (strcmp(global->name, LOWER_NULL_OBJECT) == 0)
        pair->null_object = (unsigned)index + 1;
    uint64_t alignment = global->alignment ? global->alignment : ir_alignment(layout, global->type);
    if (!shared->alignment || (ir_may_raise_alignment(global) && alignment > shared->alignment))
        shared->alignment = alignment;
    if ((global->constant || global->internal) && global->initializer) {
        shared->bytes[side] =
            added.size <= MAX_CONSTANT_BYTES ? initial_bytes(layout, global, added.size, arena) : NULL;
        if (!shared->bytes[side])
            return FAIL(error, "the initializer of @%s", global->name);
    }
    return index < PAIR_MAX_GLOBALS || FAIL(error, "more than %d globals", PAIR_MAX_GLOBALS);
}

/* Once all globals have their numbers. */
static void add_addresses(Pair *pair, Side side, const IrGlobal *global, Arena *arena) {
    const IrCase *subject = pair->sides[side];
    PairGlobal *shared = &pair->globals.items[find_global(pair, global->name)];
    IrPieces pieces = global->relocations.count && shared->bytes[side]
                          ? ir_pieces(&subject->layout, global->type, arena)
                          : (IrPieces){0};
    for (size_t i = 0, p = 0; pieces.count && i < global->relocations.count; i++) {
        IrRelocation relocation = global->relocations.items[i];
        while (p + 1 < pieces.count && pieces.items[p + 1].first_lane <= relocation.lane)
            p++;
        IrPiece piece = pieces.items[p];
        size_t pointee = find_global(pair, subject->globals.items[relocation.global].name);
        pair->globals.items[pointee].may_be_read_by_target |= side == TARGET;
        VEC_PUSH(arena, &shared->pointers[side],
                 (PairAddress){piece.offset +
                                   ((uint64_t)(relocation.lane - piece.first_lane) * piece.type.width / 8),
                               1 + (unsigned)pointee, (uint64_t)global->initializer[relocation.lane].bits});
    }
    shared->may_share_address |= global->internal && !shared->is_used_by[TARGET];
    if (!shared->bytes[!side]) {
        shared->bytes[!side] = shared->bytes[side];
        shared->pointers[!side] = shared->pointers[side];
    }
}

/* Equal constants may become one, if the address of either is not significant. Each is an object of its own
 * here, so a pair in which that may have happened cannot be judged, unless the one that is gone was
 * internal. */
static bool constants_stay_apart(const Pair *pair, Error *error) {
    const IrCase *source = pair->sides[SOURCE];
    const IrCase *target = pair->sides[TARGET];
    for (const IrGlobal *gone = source->globals.items; gone < source->globals.items + source->globals.count;
         gone++) {
        if (gone->internal || !gone->constant || !gone->initializer || ir_find_global(target, gone->name))
            continue;
        for (const IrGlobal *kept = target->globals.items;
             kept < target->globals.items + target->globals.count; kept++)
            if (kept->constant && kept->initializer && (gone->unnamed_address || kept->unnamed_address) &&
                ir_type_equal(gone->type, kept->type) &&
                ir_lanes_equal(gone->initializer, kept->initializer, ir_lane_count(gone->type)))
                return FAIL(error, "@%s, a constant that may have been merged with @%s", gone->name,
                            kept->name);
    }
    return true;
}

static bool lets_escape(const IrValue *user, unsigned operand) {
    return user->op == OP_CALL || user->op == OP_RET || user->op == OP_PTRTOINT ||
           (user->op == OP_STORE && operand == 0);
}

static bool lets_read(const IrValue *user, unsigned operand) {
    return user->op == OP_LOAD || ((user->op == OP_MEMCPY || user->op == OP_MEMMOVE) && operand == 1) ||
           lets_escape(user, operand);
}

/* Marks each value that a pointer passes through on its way to such a use. */
static bool *find_ways_to(const IrFunction *function, bool (*is_such_a_use)(const IrValue *, unsigned),
                          Arena *arena) {
    bool *leads = ARENA_NEW(arena, bool, function->values.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (IrRef ref = (IrRef)function->values.count; ref--;) {
            const IrValue *user = ir_value(function, ref);
            for (unsigned i = 0; i < user->operand_count; i++) {
                if (leads[user->operands[i]] ||
                    !ir_type_contains(ir_operand(function, user, i)->type, IR_POINTER))
                    continue;
                leads[user->operands[i]] = is_such_a_use(user, i) || (leads[ref] && user->op != OP_LOAD);
                changed |= leads[user->operands[i]];
            }
        }
    }
    return leads;
}

static void note_globals_read(Pair *pair, const IrFunction *function, Arena *arena) {
    const bool *is_read = find_ways_to(function, lets_read, arena);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (value->op == OP_GLOBAL && is_read[ref])
            pair->globals.items[find_global(pair, function->owner->globals.items[value->immediate].name)]
                .may_be_read_by_target = true;
    }
}

static bool may_run_twice(const Pair *pair, const IrCase *subject, uint32_t index) {
    unsigned calls = 0;
    bool by_repeated_caller = false;
    for (uint32_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *caller = subject->functions.items[f];
        unsigned before = calls;
        for (IrRef ref = 0; ref < caller->values.count; ref++)
            calls += ir_value(caller, ref)->op == OP_CALL && ir_value(caller, ref)->immediate == index;
        by_repeated_caller |= calls == 1 && !before && may_run_twice(pair, subject, f);
    }
    return calls > 1 || by_repeated_caller || (calls && pair->has_loops);
}

/* An alloca has one number however often its function runs. A pointer that outlived one call would
 * therefore come back to life in the next. */
static bool may_revive_locals(const Pair *pair, const IrCase *subject, Arena *arena) {
    for (uint32_t f = 1; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (!pair->moves_pointers && !ir_type_contains(function->result, IR_POINTER) &&
            !ir_contains(subject, OP_PTRTOINT))
            continue;
        const bool *escapes = find_ways_to(function, lets_escape, arena);
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_value(function, ref)->op == OP_ALLOCA && escapes[ref] && may_run_twice(pair, subject, f))
                return true;
    }
    return false;
}

static void add_locals(Pair *pair, Side side, const IrFunction *function, Arena *arena) {
    const bool *escapes = find_ways_to(function, lets_escape, arena);
    const bool *is_late = ir_find_late_locals(function, arena);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (value->op == OP_ALLOCA)
            VEC_PUSH(arena, &pair->locals[side],
                     (PairLocal){.site = value,
                                 .size = ir_allocation_size(&function->owner->layout, *value->element),
                                 .alignment = value->immediate,
                                 .escapes = escapes[ref],
                                 .starts_dead = is_late[ref]});
    }
}

/* Those that escape count up from the first number, on each side alike, so that the two sides can be
 * compared. The rest count down from the last, and share no number. */
typedef struct {
    unsigned shared_end, private_start;
} LocalNumbers;

static bool number_locals(Pair *pair, Side side, LocalNumbers *numbers, Error *error) {
    unsigned next_shared = OBJECT_FIRST_LOCAL;
    for (size_t i = 0; i < pair->locals[side].count; i++) {
        PairLocal *local = &pair->locals[side].items[i];
        const PairLocal *twin =
            side == TARGET && local->escapes ? pair_local(pair, SOURCE, next_shared) : NULL;
        bool shrunk = twin && (local->size < twin->size || local->alignment < twin->alignment);
        local->object = local->escapes && !shrunk ? next_shared : --numbers->private_start;
        next_shared += local->escapes;
        numbers->shared_end = next_shared > numbers->shared_end ? next_shared : numbers->shared_end;
        if (numbers->shared_end > numbers->private_start)
            return FAIL(error, "more than %d allocas", OBJECT_LIMIT - OBJECT_FIRST_LOCAL);
        if (local->size >> 20 >= LOCAL_MEGABYTES || local->alignment >> 20 >= LOCAL_MEGABYTES)
            return FAIL(error, "an alloca of %d MB or more", LOCAL_MEGABYTES);
    }
    return true;
}

static unsigned count_allocas(const IrCase *subject) {
    unsigned count = 0;
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            count += ir_value(subject->functions.items[f], ref)->op == OP_ALLOCA;
    return count;
}

/* The locals that do not last for the whole run. One whose function may run twice counts as two. */
static size_t count_brief_locals(const Pair *pair, Side side, bool must_escape) {
    const IrCase *subject = pair->sides[side];
    bool has_ends = ir_contains(subject, OP_LIFETIME_END);
    size_t count = 0;
    for (uint32_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *site = function->values.items;
             site < function->values.items + function->values.count; site++) {
            const PairLocal *local = site->op == OP_ALLOCA ? pair_local_at(pair, side, site) : NULL;
            if (local && (f || local->starts_dead || has_ends) && (local->escapes || !must_escape))
                count += 1U + (f && may_run_twice(pair, subject, f));
        }
    }
    return count;
}

/* Each local has a place of its own here, and keeps it. */
static bool may_see_locals_share_place(const Pair *pair) {
    size_t shown = pair->has_unknown_calls ? count_brief_locals(pair, TARGET, true) : 0;
    return (pair->observes_addresses && count_brief_locals(pair, TARGET, false) > 1) ||
           (shown > 1 && shown > count_brief_locals(pair, SOURCE, true));
}

/* The evaluator lays the globals out below the locals. */
static bool globals_fit(const Pair *pair, Error *error) {
    IrBits room = 0;
    for (size_t i = 0; i < pair->globals.count; i++)
        room += pair->globals.items[i].size + (3 * (IrBits)pair->globals.items[i].alignment);
    return !(room >> (pair->sides[SOURCE]->layout.pointer_width - 2)) ||
           FAIL(error, "globals that fill a quarter of the address space");
}

bool pair_number_objects(Pair *pair, Arena *arena, Error *error) {
    if (!constants_stay_apart(pair, error))
        return false;

    pair->local_numbers =
        HEAP_OBJECTS + count_allocas(pair->sides[SOURCE]) + count_allocas(pair->sides[TARGET]);
    if (pair->local_numbers > OBJECT_LIMIT - OBJECT_FIRST_LOCAL)
        pair->local_numbers = OBJECT_LIMIT - OBJECT_FIRST_LOCAL;
    LocalNumbers numbers = {.shared_end = OBJECT_FIRST_LOCAL,
                            .private_start = OBJECT_FIRST_LOCAL + pair->local_numbers};
    for (Side side = SOURCE; side < SIDES; side++) {
        const IrCase *subject = pair->sides[side];
        for (size_t i = 0; i < subject->globals.count; i++)
            if (!add_global(pair, side, &subject->globals.items[i], arena, error))
                return false;
        for (size_t i = 0; i < subject->functions.count; i++)
            add_locals(pair, side, subject->functions.items[i], arena);
        pair->may_revive_locals[side] = may_revive_locals(pair, subject, arena);
        if (side == TARGET && pair->may_revive_locals[side] &&
            (!pair->may_revive_locals[SOURCE] || ir_contains(subject, OP_PTRTOINT)))
            pair->doubt = "a callee's local may lie elsewhere in each call";
        if (!number_locals(pair, side, &numbers, error))
            return false;
    }
    for (Side side = SOURCE; side < SIDES; side++)
        for (size_t i = 0; i < pair->sides[side]->globals.count; i++)
            add_addresses(pair, side, &pair->sides[side]->globals.items[i], arena);
    for (size_t i = 0; pair->globals.count && i < pair->sides[TARGET]->functions.count; i++)
        note_globals_read(pair, pair->sides[TARGET]->functions.items[i], arena);
    if (pair->may_revive_locals[TARGET])
        pair->doubt = "the address of a local may outlive its function, which runs more than once";
    if (!pair->is_only_tested && may_see_locals_share_place(pair))
        pair->doubt =
            "the addresses of locals are seen whose lifetimes may not overlap, so that they may share a place";
    pair->first_heap_object =
        numbers.shared_end + HEAP_OBJECTS <= numbers.private_start ? numbers.shared_end : 0;
    return globals_fit(pair, error);
}
