/* The rules of refinement, on samples.
 *
 * Every sample of the target can really happen, so it is evidence. A sample of the source proves only that
 * the source allows it; to refute, the source's state must say that no other choice would help. */
#include "oracle/eval/agreement.h"

#include "ir/float.h"
#include "oracle/eval/atomics.h"
#include "oracle/eval/printing.h"

typedef struct {
    const Machine *sides[SIDES];
    unsigned first, group;
    Judgement result;
    Sample (*samples)[ROWS]; /* for each side, those of the lane in hand */
    bool may_print_alike; /* an operand has differed without being seen to, and a later one may make up for it
                           */
} RunComparison;

/* Stands for the number of an event, where it is the caller that looks at memory. */
static const size_t at_the_end = SIZE_MAX;

/* A row agrees if the source is poison, or the target has the same bits for certain. With a state in
 * `excuse`, the source also passes for any target that is not poison. */
VECTORISED static void skim_lane(const Column *restrict source, const Column *restrict target, uint8_t excuse,
                                 uint8_t *restrict agreed) {
    for (unsigned row = 0; row < ROWS; row++)
        agreed[row] &= (source->state[row] & STATE_POISON) |
                       ((target->state[row] == 0) & (source->low[row] == target->low[row])) |
                       (((source->state[row] & excuse) != 0) & !(target->state[row] & STATE_POISON));
}

void judge_mark_agreeing_rows(const Machine *source, const Machine *target, bool lenient,
                              uint8_t *restrict agreed) {
    for (unsigned row = 0; row < ROWS; row++)
        agreed[row] = !source->histories & (source->ends[row] == END_RETURNED) &
                      (target->ends[row] == END_RETURNED) & !target->doubts[row];
    for (unsigned lane = 0; lane < ir_lane_count(ir_entry(source->pair->sides[SOURCE])->result); lane++) {
        if (source->result[lane].high)
            memset(agreed, 0, ROWS);
        skim_lane(&source->result[lane], &target->result[lane], lenient ? STATE_VARIES : 0, agreed);
    }
    for (unsigned row = 0; row < ROWS; row++)
        agreed[row] |= (source->ends[row] == END_UNDEFINED) | !batch_runs_row(source->batch, row);
}

/* Keeps the worst agreement, and of equals, the first rule. */
static void note(RunComparison *comparison, Agreement agreement, Mismatch mismatch, unsigned row) {
    Judgement *best = &comparison->result;
    if (agreement > best->agreement ||
        (agreement == best->agreement && mismatch.reason < best->mismatch.reason))
        *best = (Judgement){agreement, mismatch, comparison->first + row};
}

/* A pointer must keep its object, unless the source's has none or is null. */
static bool same_value(IrType type, IrBits source, IrBits target) {
    if (type.kind != IR_POINTER)
        return source == target;
    return (uint64_t)source == (uint64_t)target &&
           (pointer_object(source) == pointer_object(target) || pointer_object(source) == OBJECT_NONE ||
            !(uint64_t)source);
}

/* What the source's samples of a lane have in common. */
typedef struct {
    uint8_t state;
    IrBits always, ever; /* the bits that are set in all, and in any */
} Spread;

static Spread spread_of(const Sample *samples, unsigned count) {
    Spread spread = {.always = samples[0].bits};
    for (unsigned row = 0; row < count; row++) {
        spread.state |= samples[row].state;
        spread.always &= samples[row].bits;
        spread.ever |= samples[row].bits;
    }
    return spread;
}

/* Has it a bit that none of the source's samples has? */
static bool is_outlier(Spread source, IrBits bits) {
    return (bits & ~source.ever) || (source.always & ~bits);
}

static bool may_hold_same(const IrLane *bytes, const IrLane *others, uint64_t size) {
    for (uint64_t i = 0; i < size; i++)
        if (bytes[i].state == LANE_DEFINED && bytes[i].bits != others[i].bits)
            return false;
    return true;
}

/* An internal global may have given way to another, and the object of an inttoptr is only a guess. */
static bool may_be_same_pointer(const RunComparison *comparison, IrBits source, IrBits target) {
    const Pair *pair = comparison->sides[SOURCE]->pair;
    const PairGlobal *global = pair_global(pair, pointer_object(source));
    const PairGlobal *other = pair_global(pair, pointer_object(target));
    bool may_be_renamed = global && other && other != global && other->is_internal &&
                          other->size == global->size && global->bytes[SOURCE] && other->bytes[TARGET] &&
                          may_hold_same(global->bytes[SOURCE], other->bytes[TARGET], global->size);
    return (global && global->is_internal && (!global->is_used_by[TARGET] || may_be_renamed)) ||
           (pair->has_inttoptr && (uint64_t)source == (uint64_t)target);
}

static Agreement judge_sample(const RunComparison *comparison, IrType type, Spread source, Sample target,
                              bool target_varies) {
    if (target.state & STATE_POISON)
        return source.state & STATE_RISKY ? JUDGED_SUSPECT : JUDGED_REFUTED;
    /* Before there were rules for NaNs, nothing was promised of their bits. */
    bool any_nan_will_do = source.state & STATE_ANY_NAN ||
                           (type.kind == IR_FLOAT && comparison->sides[SOURCE]->pair->allows_any_nan &&
                            ir_float_is_nan((uint64_t)source.always, type.width));
    if (any_nan_will_do && ir_float_is_nan((uint64_t)target.bits, type.width) &&
        (target.state || target.bits != comparison->samples[SOURCE][0].bits))
        return JUDGED_UNSETTLED;
    if (target_varies && !(source.state & (STATE_VARIES | STATE_RISKY | STATE_ANY_NAN)))
        return JUDGED_REFUTED;
    for (unsigned row = 0; row < comparison->group; row++)
        if (same_value(type, comparison->samples[SOURCE][row].bits, target.bits))
            return target.state ? JUDGED_UNSETTLED : JUDGED_AGREED;
    if (type.kind == IR_POINTER &&
        (points_to_local(source.ever) || may_be_same_pointer(comparison, source.ever, target.bits)))
        return JUDGED_UNSETTLED;
    if (!(source.state & (STATE_OPEN | STATE_RISKY)))
        return JUDGED_REFUTED;
    /* One run makes each lasting choice only once, so its samples say little of the others. */
    return is_outlier(source, target.bits) && comparison->group == ROWS && !(source.state & STATE_CHOSEN)
               ? JUDGED_SUSPECT
               : JUDGED_UNMATCHED;
}

static void judge_lane(RunComparison *comparison, IrType type, Mismatch place) {
    const Sample *target = comparison->samples[TARGET];
    Spread source = spread_of(comparison->samples[SOURCE], comparison->group);
    if (source.state & STATE_POISON)
        return;
    place.type = type;
    place.source = sample_to_lane(comparison->samples[SOURCE][0]);
    place.source_is_open = source.state & (STATE_OPEN | STATE_ANY_NAN);
    for (unsigned row = 0; row < comparison->group; row++) {
        /* Of a source that varies, only poison or an outlier can be worse than unmatched. */
        bool can_be_worse = !(source.state & STATE_VARIES) || target[row].state & STATE_POISON ||
                            is_outlier(source, target[row].bits);
        if (comparison->result.agreement >= JUDGED_UNMATCHED && !can_be_worse)
            continue;
        const Sample *other = &target[row ? 0 : comparison->group - 1];
        bool varies = !((target[row].state | other->state) & STATE_POISON) &&
                      !same_value(type, other->bits, target[row].bits);
        Mismatch mismatch = place;
        mismatch.target = sample_to_lane(target[row]);
        mismatch.other_target = sample_to_lane(*other);
        mismatch.target_is_open = target[row].state & (STATE_OPEN | STATE_ANY_NAN);
        if (varies && same_value(type, place.source.bits, target[row].bits)) {
            mismatch.other_target = mismatch.target; /* so that `target` is the one that the source lacks */
            mismatch.target = sample_to_lane(*other);
        }
        if (mismatch.reason != REASON_MEMORY && target[row].state & STATE_POISON)
            mismatch.reason = REASON_POISON;
        else if (mismatch.reason != REASON_MEMORY && varies && !(source.state & STATE_VARIES))
            mismatch.reason = REASON_UNDEF;
        note(comparison, judge_sample(comparison, type, source, target[row], varies), mismatch, row);
    }
}

static void judge_results(RunComparison *comparison) {
    IrType type = ir_entry(comparison->sides[SOURCE]->pair->sides[SOURCE])->result;
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        IrType scalar = ir_lane_type(type, lane);
        for (Side side = SOURCE; side < SIDES; side++)
            for (unsigned row = 0; row < comparison->group; row++)
                comparison->samples[side][row] =
                    column_sample(&comparison->sides[side]->result[lane], comparison->first + row);
        judge_lane(comparison, scalar, (Mismatch){.reason = REASON_VALUE, .place = AT_RESULT, .lane = lane});
    }
}

static const History *history_of(const RunComparison *comparison, Side side, unsigned row) {
    return &comparison->sides[side]->histories[comparison->first + row];
}

static size_t cells_before(const History *history, size_t event) {
    return event == at_the_end ? history->cells.count : history->events.items[event].cell_count;
}

/* `event` is the call that sees the byte. */
static void judge_byte(RunComparison *comparison, const Cell *where, size_t event, Mismatch place) {
    bool pointers[SIDES] = {false, false};
    unsigned odd_widths[SIDES] = {0, 0};

    for (Side side = SOURCE; side < SIDES; side++) {
        for (unsigned row = 0; row < comparison->group; row++) {
            size_t count = cells_before(history_of(comparison, side, row), event);
            Cell cell = machine_read(comparison->sides[side], comparison->first + row, where->object,
                                     where->address, count);
            comparison->samples[side][row] = (Sample){pointer_make(cell.provenance, cell.bits), cell.state};
            pointers[side] |= cell_has_pointee(cell);
            odd_widths[side] |=
                cell_has_spare_bits(cell) && !(cell.state & STATE_POISON) ? cell.stored_width : 0U;
        }
    }
    place.object = where->object;
    place.offset =
        where->address - machine_object(comparison->sides[SOURCE], comparison->first, where->object).base;
    const Sample *source = comparison->samples[SOURCE];
    const Sample *target = comparison->samples[TARGET];
    bool is_punned = pointers[SOURCE] != pointers[TARGET] && (uint8_t)source->bits == (uint8_t)target->bits &&
                     !target->state;
    bool spare_bits_differ =
        odd_widths[SOURCE] != odd_widths[TARGET] && !((source->state | target->state) & STATE_POISON);
    if (is_punned || spare_bits_differ)

        note(comparison, JUDGED_UNSETTLED, place, 0);
    else
        judge_lane(comparison, ir_scalar_type(IR_POINTER, 8), place);
}

static bool call_sees(const RunComparison *comparison, size_t number, unsigned object) {
    const Event *source = &history_of(comparison, SOURCE, 0)->events.items[number];
    const Event *target = &history_of(comparison, TARGET, 0)->events.items[number];
    unsigned forbidden = call_promises(source->caller, source->call).forbidden;
    const History *history = history_of(comparison, SOURCE, 0);
    if (source->has_alias_metadata || comparison->sides[SOURCE]->pair->restricts_callees)
        return false;
    unsigned lane = 0;
    for (unsigned i = 0; i < source->call->operand_count && !(forbidden & IR_READS_ARGUMENTS); i++) {
        IrType type = ir_operand(source->caller, source->call, i)->type;
        if (type.kind == IR_POINTER && !source->operands[lane].state &&
            !(source->unreadable_operands >> i & 1) &&
            pointer_object(source->operands[lane].bits) == object &&
            same_value(type, source->operands[lane].bits, target->operands[lane].bits) &&
            !(call_operand_marks(source->caller, source->call, i) & IR_NO_READ))
            return machine_lets_callee_access(history, object, provenance_of(source->operands[lane].bits));
        lane += ir_lane_count(type);
    }
    return object < OBJECT_FIRST_LOCAL && !(forbidden & IR_READS_OTHER) &&
           !pair_is_private(comparison->sides[SOURCE]->pair, object) &&
           machine_lets_callee_access(history, object, 0);
}

/* Can the object be looked at once the function has ended? An internal variable that one side lacks, or that
 * nothing reads, may have been done away with. */
static bool caller_sees(const RunComparison *comparison, unsigned object) {
    const Machine *source = comparison->sides[SOURCE];
    const PairGlobal *global = pair_global(source->pair, object);
    return global && global->is_private ? global->is_used_by[SOURCE] && global->may_be_read_by_target &&
                                              !source->pair->hides_private_globals
                                        : object < OBJECT_FIRST_LOCAL;
}

/* A local may have shrunk, or be another one altogether. */
static bool is_comparable(const RunComparison *comparison, unsigned object) {
    return machine_object(comparison->sides[SOURCE], comparison->first, object).size ==
           machine_object(comparison->sides[TARGET], comparison->first, object).size;
}

/* A library function is no arbitrary callee. */
static const Event *library_call_at(const RunComparison *comparison, size_t number) {
    const Event *event =
        number == at_the_end ? NULL : &history_of(comparison, SOURCE, 0)->events.items[number];
    return event && ir_callee(event->caller, event->call)->is_library ? event : NULL;
}

/* Sets the judgement so far aside, so that one operand or byte is judged by itself. */
static Judgement set_aside(RunComparison *comparison) {
    Judgement before = comparison->result;
    comparison->result = (Judgement){.agreement = JUDGED_AGREED};
    return before;
}

/* Adds what has been judged since to what was set aside. A difference that `is_hidden` settles nothing. */
static void take_up(RunComparison *comparison, Judgement before, bool is_hidden) {
    Judgement own = is_hidden ? (Judgement){JUDGED_UNSETTLED, .row = comparison->first} : comparison->result;
    comparison->may_print_alike |= is_hidden;
    comparison->result = before;
    if (own.agreement != JUDGED_AGREED)
        note(comparison, own.agreement, own.mismatch, own.row - comparison->first);
}

static bool shows_byte(const RunComparison *comparison, size_t number, const Cell *cell) {
    const Event *event = library_call_at(comparison, number);
    return !event || (!comparison->may_print_alike &&
                      printing_shows_byte(comparison->sides[SOURCE], comparison->first, event, cell) &&
                      event->operands[0].bits ==
                          history_of(comparison, TARGET, 0)->events.items[number].operands[0].bits);
}

static void judge_memory(RunComparison *comparison, size_t event, Mismatch place) {
    for (Side side = SOURCE; side < SIDES; side++) {
        const History *history = history_of(comparison, side, 0);
        size_t count = cells_before(history, event);
        for (size_t i = 0; i < count && comparison->result.agreement < JUDGED_REFUTED; i++) {
            const Cell *cell = &history->cells.items[i];
            bool visible = event == at_the_end ? caller_sees(comparison, cell->object)
                                               : call_sees(comparison, event, cell->object);
            if (!visible || cell->by_callee || !is_comparable(comparison, cell->object))
                continue;
            Judgement before = set_aside(comparison);
            judge_byte(comparison, cell, event, place);
            take_up(comparison, before,
                    comparison->result.agreement != JUDGED_AGREED && !shows_byte(comparison, event, cell));
        }
    }
}

/* Another thread may use what the source does not write, so even the old value may not be stored there. */
static void judge_new_stores(RunComparison *comparison) {
    const History *history = history_of(comparison, TARGET, 0);
    for (size_t i = 0; i < history->cells.count && comparison->result.agreement < JUDGED_REFUTED; i++) {
        const Cell *cell = &history->cells.items[i];
        if (!caller_sees(comparison, cell->object) || cell->by_callee ||
            machine_has_written(comparison->sides[SOURCE], comparison->first, cell->object, cell->address))
            continue;
        uint64_t base = machine_object(comparison->sides[SOURCE], comparison->first, cell->object).base;
        note(comparison, JUDGED_REFUTED,
             (Mismatch){.reason = REASON_MEMORY,
                        .place = AT_NEW_STORE,
                        .object = cell->object,
                        .offset = cell->address - base},
             0);
    }
}

static void judge_atomics(RunComparison *comparison) {
    const Machine *source = comparison->sides[SOURCE];
    const LoggedAccess *access =
        source->pair->has_atomics
            ? atomics_find_weakened(source, comparison->sides[TARGET], comparison->first)
            : NULL;
    if (!access)
        return;
    unsigned object = pointer_object(access->pointer);
    note(comparison, JUDGED_REFUTED,
         (Mismatch){.reason = REASON_MEMORY,
                    .place = AT_ATOMIC,
                    .object = object,
                    .offset =
                        (uint64_t)access->pointer - machine_object(source, comparison->first, object).base},
         0);
}

static const char *callee_at(const History *history, size_t number) {
    const Event *event = number < history->events.count ? &history->events.items[number] : NULL;
    return event ? ir_callee(event->caller, event->call)->name : NULL;
}

/* A callee that can neither keep an address nor write through it may do the same for two pointers. */
static bool shows_operand(const RunComparison *comparison, size_t number, unsigned operand) {
    const Event *event = &history_of(comparison, SOURCE, 0)->events.items[number];
    if (library_call_at(comparison, number))
        return !comparison->may_print_alike &&
               printing_shows_operand(comparison->sides[SOURCE], comparison->first, event, operand);
    unsigned marks = call_operand_marks(event->caller, event->call, operand);
    if (!(marks & IR_NO_ADDRESS_CAPTURE) || event->call->flags & IR_VOLATILE ||
        (!operand && event->call->flags & IR_FOLDABLE))
        return true;
    unsigned object = pointer_object(comparison->samples[SOURCE][0].bits);
    return !(marks & IR_NO_WRITE) &&
           !(call_promises(event->caller, event->call).forbidden & IR_WRITES_ARGUMENTS) &&
           machine_object(comparison->sides[SOURCE], comparison->first, object).writable;
}

static void judge_operands(RunComparison *comparison, size_t number, Mismatch place) {
    const Event *event = &history_of(comparison, SOURCE, 0)->events.items[number];
    unsigned next = 0;
    place.place = AT_OPERAND;
    for (place.operand = 0; place.operand < event->call->operand_count; place.operand++) {
        IrType type = ir_operand(event->caller, event->call, place.operand)->type;
        for (place.lane = 0; place.lane < ir_lane_count(type); place.lane++, next++) {
            for (Side side = SOURCE; side < SIDES; side++)
                for (unsigned row = 0; row < comparison->group; row++)
                    comparison->samples[side][row] =
                        history_of(comparison, side, row)->events.items[number].operands[next];
            Judgement before = set_aside(comparison);
            judge_lane(comparison, ir_lane_type(type, place.lane), place);
            take_up(comparison, before,
                    comparison->result.agreement != JUDGED_AGREED &&
                        !shows_operand(comparison, number, place.operand));
        }
    }
}

static bool have_same_form(const Event *one, const Event *other) {
    bool same =
        one->call->operand_count == other->call->operand_count &&
        strcmp(ir_callee(one->caller, one->call)->name, ir_callee(other->caller, other->call)->name) == 0;
    for (unsigned i = 0; same && i < one->call->operand_count; i++)
        same = ir_type_equal(ir_operand(one->caller, one->call, i)->type,
                             ir_operand(other->caller, other->call, i)->type);
    return same;
}

/* Does the target make other calls than the source, in a way that may be right? */
static bool may_have_folded_calls(const RunComparison *comparison) {
    const History *source = history_of(comparison, SOURCE, 0);
    const History *target = history_of(comparison, TARGET, 0);
    bool has_foldable = false;
    /* Undefined behaviour cuts the target's calls short, unless it comes after a call that was dropped, in
     * which the source stops. */
    bool stops_in_foldable = source->events.count &&
                             source->events.items[source->events.count - 1].call->flags & IR_FOLDABLE &&
                             comparison->sides[SOURCE]->ends[comparison->first] != END_RETURNED;
    bool differ = source->events.count != target->events.count &&
                  (comparison->sides[TARGET]->ends[comparison->first] != END_UNDEFINED || stops_in_foldable);
    for (size_t i = 0; i < source->events.count; i++) {
        has_foldable |= source->events.items[i].call->flags & IR_FOLDABLE;
        if (i >= target->events.count || have_same_form(&source->events.items[i], &target->events.items[i]))
            continue;
        if (strcmp(callee_at(source, i), callee_at(target, i)) == 0)
            return true;
        differ = true;
    }
    return has_foldable && differ;
}

static bool was_written_by_callee(const History *history, const WorldByte *byte) {
    for (const Cell *cell = history->cells.items; cell < history->cells.items + history->cells.count; cell++)
        if (cell->by_callee && cell->object == byte->object && cell->address == byte->address)
            return true;
    return false;
}

/* A world from the solver names a local by its number, which another local may have on the other side. */
static bool may_write_other_local(const RunComparison *comparison) {
    const World *world = comparison->sides[SOURCE]->batch->worlds[comparison->first];
    for (const WorldByte *byte = world->bytes.items; byte < world->bytes.items + world->bytes.count; byte++)
        if (byte->epoch && byte->object >= OBJECT_FIRST_LOCAL &&
            was_written_by_callee(history_of(comparison, SOURCE, 0), byte) !=
                was_written_by_callee(history_of(comparison, TARGET, 0), byte))
            return true;
    return false;
}

/* False if the two go separate ways, so that nothing later can be compared. */
static bool judge_events(RunComparison *comparison) {
    const History *source = history_of(comparison, SOURCE, 0);
    const History *target = history_of(comparison, TARGET, 0);
    bool loose = comparison->sides[SOURCE]->pair->movable_calls;
    for (size_t number = 0; number < source->events.count || number < target->events.count; number++) {
        Mismatch place = {.reason = REASON_MEMORY,
                          .place = AT_CALL,
                          .call_number = (unsigned)number + 1,
                          .callees = {callee_at(source, number), callee_at(target, number)}};
        if (!place.callees[SOURCE] || !place.callees[TARGET] ||
            strcmp(place.callees[SOURCE], place.callees[TARGET]) != 0) {
            comparison->result =
                (Judgement){loose ? JUDGED_UNSETTLED : JUDGED_REFUTED, place, comparison->first};
            return false;
        }
        Mismatch in_memory = place;
        in_memory.place = AT_MEMORY;
        if (library_call_at(comparison, number)) /* whose format says what its operands mean */
            judge_memory(comparison, number, in_memory);
        judge_operands(comparison, number, place);
        if (!library_call_at(comparison, number))
            judge_memory(comparison, number, in_memory);
    }
    /* Two calls of one function may have changed places, and the world numbers its answers by call. */
    if (loose && source->events.count > 1 && comparison->result.agreement == JUDGED_UNSETTLED)
        return false;
    if (!loose || comparison->result.agreement < JUDGED_UNMATCHED)
        return true;
    if (source->events.count > 1 || comparison->sides[SOURCE]->ends[comparison->first] != END_RETURNED)
        comparison->result.agreement = JUDGED_UNSETTLED;
    return false;
}

Judgement judge_group(const Machine *source, const Machine *target, unsigned first, Sample (*samples)[ROWS]) {
    Ending ends[SIDES] = {source->ends[first], target->ends[first]};
    if (ends[SOURCE] == END_UNDEFINED)
        return (Judgement){.agreement = JUDGED_AGREED};
    if (ends[SOURCE] == END_GAVE_UP || ends[TARGET] == END_GAVE_UP)
        return (Judgement){.agreement = JUDGED_UNSETTLED};
    RunComparison comparison = {
        {source, target}, first, source->batch->group, {.agreement = JUDGED_AGREED}, .samples = samples};
    if (source->histories && (may_have_folded_calls(&comparison) || may_write_other_local(&comparison)))
        return (Judgement){.agreement = JUDGED_UNSETTLED};
    if (ends[TARGET] == END_UNDEFINED) {
        /* The world numbers its answers by call, so they mean something else once calls have moved. */
        bool moved = source->pair->movable_calls && (history_of(&comparison, SOURCE, 0)->events.count > 1 ||
                                                     history_of(&comparison, TARGET, 0)->events.count > 1);
        note(&comparison, moved ? JUDGED_UNSETTLED : JUDGED_REFUTED,
             (Mismatch){.reason = REASON_UB, .place = AT_ENDING}, 0);
    } else if (!source->histories || judge_events(&comparison)) {
        if (ends[SOURCE] != ends[TARGET])
            note(&comparison, JUDGED_REFUTED, (Mismatch){.reason = REASON_VALUE, .place = AT_ENDING}, 0);
        else if (ends[SOURCE] == END_RETURNED)
            judge_results(&comparison);
        if (source->histories && ends[SOURCE] == ends[TARGET] &&
            (ends[SOURCE] == END_RETURNED || ends[SOURCE] == END_UNWOUND)) {
            judge_memory(&comparison, at_the_end, (Mismatch){.reason = REASON_MEMORY, .place = AT_MEMORY});
            judge_new_stores(&comparison);
            judge_atomics(&comparison);
        }
    }
    /* Where other choices may take another path, the source might still match, and the target still fail. */
    for (unsigned row = first; row < first + comparison.group; row++) {
        if (source->doubts[row] && comparison.result.agreement == JUDGED_REFUTED)
            comparison.result.agreement = JUDGED_SUSPECT;
        if (target->doubts[row] && comparison.result.agreement == JUDGED_AGREED)
            comparison.result.agreement = JUDGED_UNSETTLED;
    }
    return comparison.result;
}
