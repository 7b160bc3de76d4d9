/* The target must not be undefined, and must match the source in each lane of its result, each call, and each
 * byte that can be seen. Bytes are compared at one address, which the adversary picks. */
#include "oracle/smt/refinement.h"
#include "base/clock.h"

typedef struct {
    Smt *smt;
    Encoder *sides[SIDES];
    Term probe_object, probe_address;
    Terms demands;
    Term picks_to_go_on; /* the source runs past the bound, where that is up to its own picks */
} Comparison;

static void demand(Comparison *comparison, Term condition, Term holds) {
    Smt *smt = comparison->smt;
    Term met = term_implies(smt, condition, holds);
    if (met != smt->yes)
        VEC_PUSH(smt->arena, &comparison->demands,
                 term_or(smt, comparison->sides[TARGET]->exceeded,
                         term_and(smt, term_not(smt, comparison->picks_to_go_on), met)));
}

/* What has no provenance, like null, is refined by any pointer with its address, unless that is to a local,
 * whose address is made up. */
static Term provenance_refines(const Smt *smt, Term source, Term target) {
    source = bv_slice(smt, source, 0, OBJECT_BITS);
    target = bv_slice(smt, target, 0, OBJECT_BITS);
    return term_or(
        smt, term_equal(smt, source, target),
        term_and(smt, bv_is(smt, source, OBJECT_NONE), term_not(smt, bv_is_negative(smt, target))));
}

static Term unless_poison(const Smt *smt, Term source_poison, Term target_poison, Term same) {
    if (source_poison == target_poison)
        return term_or(smt, source_poison, same);
    return term_or(smt, source_poison, term_and(smt, term_not(smt, target_poison), same));
}

static Term lane_refines(const Comparison *comparison, IrType type, Lane source, Lane target) {
    const Smt *smt = comparison->smt;
    const Environment *environment = comparison->sides[SOURCE]->environment;
    Term same = term_equal(smt, bv_slice(smt, source.value, 0, type.width),
                           bv_slice(smt, target.value, 0, type.width));
    if (type.kind == IR_POINTER) {
        Term kept = provenance_refines(smt, pointer_provenance(environment, source.value),
                                       pointer_provenance(environment, target.value));
        /* LLVM puts null for a pointer that is equal to it. That is plainly wrong of one that was moved
         * there. */
        Term is_null = environment->pair->may_see_stray_null
                           ? smt->no
                           : bv_is(smt, pointer_address(environment, source.value), 0);
        same = term_and(smt, same, term_or(smt, kept, is_null));
    }
    return unless_poison(smt, source.poison, target.poison, same);
}

/* Which objects can be seen at some point: by an event, or by the caller if that is NULL. */
typedef struct {
    Term condition;
    const SmtEvent *event;
    const Write *writes[SIDES];
} View;

static Term is_seen(const Comparison *comparison, const SmtEvent *event, Term object) {
    Smt *smt = comparison->smt;
    if (!event)
        return term_not(smt, bv_is_negative(smt, object));
    Term sees = event->promises.forbidden & IR_READS_OTHER
                    ? smt->no
                    : encode_is_public(comparison->sides[SOURCE], event->memory, object);
    for (size_t i = 0; i < event->read_objects.count; i++)
        sees = term_or(smt, sees, term_equal(smt, object, event->read_objects.items[i]));
    return sees;
}

static void compare_byte(Comparison *comparison, const View *view, Term object, Term address) {
    Smt *smt = comparison->smt;
    Term condition = term_and(smt, view->condition, is_seen(comparison, view->event, object));
    if (condition == smt->no)
        return;
    Byte source = encode_read(comparison->sides[SOURCE], view->writes[SOURCE], object, address, 0);
    Byte target = encode_read(comparison->sides[TARGET], view->writes[TARGET], object, address, 0);
    Term same = term_and(smt,
                         term_equal(smt,
                                    source.undef_bits
                                        ? encode_unless_undef(comparison->sides[SOURCE], source.is_undef,
                                                              source.undef_bits, source.bits)
                                        : source.bits,
                                    encode_unless_undef(comparison->sides[TARGET], target.is_undef,
                                                        target.undef_bits, target.bits)),
                         provenance_refines(smt, source.provenance, target.provenance));
    same = source.undef_bits ? same : term_or(smt, source.is_undef, same);
    Term exists = encode_within(comparison->sides[SOURCE],
                                pointer_to(comparison->sides[SOURCE]->environment, object, address),
                                bv_number(smt, 1, 1));
    demand(comparison, term_and(smt, condition, exists),
           unless_poison(smt, source.poison, target.poison, same));
}

/* The source may pick anew for each probe. So bytes that share a pick are also compared all at once. */
static void compare_memory(Comparison *comparison, const View *view) {
    enum { LONGEST_COPY = 64 };
    Smt *smt = comparison->smt;
    if (!comparison->probe_object || (!view->writes[SOURCE] && !view->writes[TARGET]))
        return;
    compare_byte(comparison, view, comparison->probe_object, comparison->probe_address);
    bool has_tied_bytes = false;
    for (const Write *write = view->writes[SOURCE]; write; write = write->earlier)
        has_tied_bytes |= write->ties_bytes;
    for (const Write *write = view->writes[SOURCE]; has_tied_bytes && write; write = write->earlier) {
        if (!write->ties_bytes && write->kind != WRITE_COPY)
            continue;
        IrBits length =
            term_is_constant(smt, write->length) ? term_bits(smt, write->length) : LONGEST_COPY + 1;
        comparison->sides[SOURCE]->too_large |=
            (write->kind == WRITE_COPY || write->kind == WRITE_FILL) && length > LONGEST_COPY;
        for (unsigned i = 0; length > 1 && i < length && !comparison->sides[SOURCE]->too_large; i++)
            compare_byte(comparison, view, write->object,
                         BV(add, write->address, bv_like(smt, write->address, i)));
    }
}

static void compare_events(Comparison *comparison, const SmtEvent *source, const SmtEvent *target) {
    Smt *smt = comparison->smt;
    Term both = term_and(smt, source->call.reached, target->call.reached);
    Term paired = term_and(smt, both, term_equal(smt, source->call.number, target->call.number));
    if (paired == smt->no)
        return;
    bool alike = strcmp(source->call.callee, target->call.callee) == 0 &&
                 source->call.signature == target->call.signature &&
                 source->call.operands.count == target->call.operands.count;
    for (size_t i = 0; alike && i < source->call.operands.count; i++)
        alike = ir_type_equal(source->call.operand_types.items[i], target->call.operand_types.items[i]);
    demand(comparison, paired, term_truth(smt, alike));
    for (size_t i = 0; alike && i < source->call.operands.count; i++)
        demand(comparison, paired,
               lane_refines(comparison, source->call.operand_types.items[i], source->call.operands.items[i],
                            target->call.operands.items[i]));
    if (alike)
        compare_memory(comparison, &(View){paired, source, {source->memory->latest, target->memory->latest}});
}

static void compare_results(Comparison *comparison) {
    Smt *smt = comparison->smt;
    const Encoder *source = comparison->sides[SOURCE];
    const Encoder *target = comparison->sides[TARGET];
    IrType type = ir_entry(source->pair->sides[SOURCE])->result;
    /* With no events, a run that does not return is excused anyway. */
    Term returned = source->events.count ? source->returned : smt->yes;
    if (ir_contains(source->pair->sides[SOURCE], OP_INVOKE) ||
        ir_contains(source->pair->sides[TARGET], OP_INVOKE))
        demand(comparison, smt->yes, term_equal(smt, source->unwound, target->unwound));
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        demand(
            comparison, returned,
            lane_refines(comparison, ir_lane_type(type, lane), source->result[lane], target->result[lane]));
    if (comparison->probe_object) {
        compare_memory(comparison, &(View){term_or(smt, returned, source->unwound),
                                           NULL,
                                           {source->memory.latest, target->memory.latest}});
        /* Another thread may use what the source does not write, so even the old value may not be stored
         * there, however the run ends. */
        Term written[SIDES];
        for (Side side = SOURCE; side < SIDES; side++)
            written[side] =
                encode_is_written(comparison->sides[side], comparison->sides[side]->memory.latest,
                                  (WriteOnly){0}, comparison->probe_object, comparison->probe_address, 0);
        demand(comparison,
               term_and(smt, is_seen(comparison, NULL, comparison->probe_object), written[TARGET]),
               written[SOURCE]);
    }
}

/* How many of the side's calls are made with the same operands. */
static Term count_calls_like(Encoder *side, const SmtPureCall *call) {
    Smt *smt = side->smt;
    Term count = bv_number(smt, 0, EVENT_NUMBER_BITS);
    side->work += side->pure_calls.count;
    side->too_large |= side->work > SMT_MAX_WORK;
    for (const SmtPureCall *other = side->pure_calls.items;
         other < side->pure_calls.items + side->pure_calls.count; other++) {
        Term same = strcmp(other->name, call->name) == 0 ? other->reached : smt->no;
        for (size_t i = 0; same != smt->no && i < call->operands.count; i++)
            same = term_and(smt, same, term_equal(smt, other->operands.items[i], call->operands.items[i]));
        count = same == smt->no ? count
                                : BV(add, count, bv_resize(smt, bv_from_truth(smt, same), EVENT_NUMBER_BITS));
    }
    return count;
}

/* A pure call has one result for its operands here, but it may freeze poison. So the target may not repeat
 * one. */
static void compare_pure_calls(Comparison *comparison) {
    Smt *smt = comparison->smt;
    Encoder *target = comparison->sides[TARGET];
    for (size_t i = 1; i < target->pure_calls.count && !target->too_large; i++) {
        const SmtPureCall *call = &target->pure_calls.items[i];
        Term times = count_calls_like(target, call);
        demand(comparison, term_and(smt, call->reached, BV(ugt, times, bv_like(smt, times, 1))),
               BV(ule, times, count_calls_like(comparison->sides[SOURCE], call)));
    }
}

/* Joins the demands that share a pick of the source. */
static Terms separate(Encoder *source, const Terms *demands) {
    Smt *smt = source->smt;
    Term *groups = ARENA_COPY(smt->arena, Term, demands->items, demands->count);
    size_t *leaders = ARENA_NEW(smt->arena, size_t, demands->count);
    Map owners = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < demands->count && !source->too_large; i++, arena_reset(&scratch)) {
        source->too_large = clock_now() > smt->deadline;
        leaders[i] = i;
        Picks picks = picks_in(smt, demands->items[i], &scratch);
        for (size_t p = 0; p < picks.count; p++) {
            const size_t *owner =
                picks.items[p]->side == SOURCE ? map_get(&owners, map_pointer_key(picks.items[p])) : NULL;
            size_t leader = owner ? *owner : i;
            while (leaders[leader] != leader)
                leader = leaders[leader];
            if (leader != i) {
                groups[i] = term_and(smt, groups[leader], groups[i]);
                leaders[leader] = i;
            }
            map_put(&owners, smt->arena, map_pointer_key(picks.items[p]), &leaders[i]);
        }
    }
    arena_free(&scratch);
    Terms separated = {0};
    for (size_t i = 0; i < demands->count; i++)
        if (leaders[i] == i)
            VEC_PUSH(smt->arena, &separated, groups[i]);
    return separated;
}

/* Any address is as good a start as 0. With that of a write, it cancels out wherever the two are compared. */
static Term counted_from_a_write(const Encoder *source, Term offset) {
    Smt *smt = source->smt;
    Term start = NULL;
    for (const Write *write = source->memory.latest; write; write = write->earlier) {
        Picks picks = {0};
        if (write->address)
            picks_collect(smt, write->address, &(Map){0}, &picks);
        start = write->address && !picks.count && encode_is_local(smt, write->object) != smt->yes
                    ? write->address
                    : start;
    }
    return start ? BV(add, start, offset) : offset;
}

/* A run that is longer than the bound excuses the target. The source must not be able to pick its way there.
 */
static Term exceeded_as_usual(const Encoder *source) {
    Smt *smt = source->smt;
    Picks picks = {0};
    Terms variables = {0};
    Terms usual = {0};
    picks_collect(smt, source->exceeded, &(Map){0}, &picks);
    for (size_t i = 0; i < picks.count; i++) {
        VEC_PUSH(smt->arena, &variables, picks.items[i]->variable);
        VEC_PUSH(smt->arena, &usual, picks.items[i]->usual);
    }
    return variables.count ? term_substitute(smt, source->exceeded, &variables, &usual) : source->exceeded;
}

static bool has_pick_of_source(Smt *smt, Term term) {
    Picks picks = picks_in(smt, term, smt->arena);
    for (size_t i = 0; i < picks.count; i++)
        if (picks.items[i]->side == SOURCE)
            return true;
    return false;
}

/* What an event does depends only on its number here. So the source must not be able to pick its way to
 * another call than the target's, and be excused because what the target's call does would be undefined for
 * its own. */
static Term undefined_by_right(Encoder *source, Term events_agree) {
    Smt *smt = source->smt;
    Term early = source->undefined_before_events;
    if (!early || early == source->undefined || !has_pick_of_source(smt, source->undefined) ||
        (events_agree != smt->no && !has_pick_of_source(smt, events_agree)))
        return source->undefined;
    encode_errs_against_target(source, true);
    return term_or(smt, early, term_and(smt, source->undefined, events_agree));
}

Refinement refinement_by_anything(Encoder *source) {
    Smt *smt = source->smt;
    return (Refinement){
        .excuse = undefined_by_right(source, smt->no), .demands = {&smt->no, 1, 1}, .uncovered = smt->no};
}

Refinement refinement_of(Encoder *source, Encoder *target) {
    Smt *smt = source->smt;
    Term exceeded = exceeded_as_usual(source);
    encode_errs_against_target(source, exceeded != source->exceeded);
    Comparison comparison = {.smt = smt,
                             .sides = {source, target},
                             .picks_to_go_on = exceeded != source->exceeded ? source->exceeded : smt->no};
    if (source->pair->has_pointers) {
        comparison.probe_object = encode_pick(target, PICK_PROBE, NULL, 0, ir_integer(OBJECT_BITS));
        comparison.probe_address =
            encode_pick(target, PICK_PROBE, NULL, 0, ir_integer(source->environment->pointer_width));
        comparison.probe_address = counted_from_a_write(source, comparison.probe_address);
    }
    if (target->undefined != smt->no)
        VEC_PUSH(smt->arena, &comparison.demands, term_not(smt, target->undefined));
    demand(&comparison, smt->yes, term_equal(smt, source->event_count, target->event_count));
    size_t first_of_events = comparison.demands.count;
    for (size_t s = 0; s < source->events.count && !source->too_large; s++) {
        source->work += target->events.count;
        source->too_large |= source->work > SMT_MAX_WORK;
        for (size_t t = 0; t < target->events.count; t++)
            compare_events(&comparison, &source->events.items[s], &target->events.items[t]);
    }
    Term events_agree = BV(ule, source->event_count, target->event_count);
    for (size_t i = first_of_events; i < comparison.demands.count; i++)
        events_agree = term_and(smt, events_agree, comparison.demands.items[i]);
    compare_pure_calls(&comparison);
    compare_results(&comparison);
    return (Refinement){.excuse = term_or(smt, undefined_by_right(source, events_agree), exceeded),
                        .demands = separate(source, &comparison.demands),
                        .uncovered = term_and(smt, term_not(smt, source->undefined),
                                              term_or(smt, source->exceeded, target->exceeded))};
}
