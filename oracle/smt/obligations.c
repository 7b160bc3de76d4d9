/* An obligation of the ledger is matched by an equal one on the same operation, with equal operands, after as
 * many events.
 *
 * A !tbaa tag is an obligation too, since it also binds what callers and unknown callees do with the byte. It
 * is matched by an access of that byte whose tag says as much. Among atomics, a plain access promises that no
 * other thread writes its bytes just then, and is matched by a plain access between the same two events. */
#include "oracle/smt/obligations.h"

#include "ir/aliasing.h"
#include "oracle/calls.h"
#include "oracle/smt/query.h"

/* The tags of a pointer differ with the depth of calls, so they are left out. */
static Lane plain_lane(Encoder *encoder, Lane lane, IrType type) {
    lane = *lanes_copy(encoder->smt, &lane, 1, COPY_SETTLED);
    lane.value =
        bv_slice(encoder->smt, lane.value, 0, type.width + (type.kind == IR_POINTER ? OBJECT_BITS : 0U));
    return lane;
}

void obligations_note(Encoder *encoder, const IrValue *instruction, Lane *const *in) {
    const IrFunction *function = encoder->frame->function;
    PairObligations obligations = encoder->pair->has_obligations
                                      ? encoder->pair->obligations[encoder->side][instruction->origin]
                                      : (PairObligations){0};
    if (!obligations.count)
        return;
    bool is_call = instruction->op == OP_CALL;
    bool has_a_time = is_call ? !call_is_pure(function, instruction) : ir_op_accesses_memory(instruction->op);
    SmtObligation made = {.reached = encoder->reached, .time = has_a_time ? encoder->event_count : NULL};
    uint64_t operation =
        hash_string(is_call ? ir_callee(function, instruction)->name : ir_ops[instruction->op].name);
    for (unsigned lane = 0; lane < ir_lane_count(instruction->type); lane++)
        operation = hash_combine(operation, ir_lane_type(instruction->type, lane).width);
    if (instruction->op == OP_LOAD || instruction->op == OP_STORE)
        operation = hash_combine(
            operation,
            ir_store_size(
                &function->owner->layout,
                (instruction->op == OP_LOAD ? instruction : ir_operand(function, instruction, 0))->type));
    for (unsigned i = 0; instruction->op != OP_PHI && i < instruction->operand_count; i++) {
        IrType type = ir_operand(function, instruction, i)->type;
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
            Lane operand = plain_lane(encoder, in[i][lane], ir_lane_type(type, lane));
            VEC_PUSH(encoder->smt->arena, &made.operands, operand);
            operation = hash_combine(operation, term_width(encoder->smt, operand.value));
        }
    }
    for (size_t i = 0; i < obligations.count; i++) {
        made.obligation =
            (PairObligation){hash_combine(operation, obligations.items[i].key), obligations.items[i].doubt};
        VEC_PUSH(encoder->smt->arena, &encoder->obligations, made);
    }
}

static Term is_matched_by(const Smt *smt, const SmtObligation *made, const SmtObligation *other) {
    if (made->obligation.key != other->obligation.key)
        return smt->no;
    Term matched = term_and(smt, other->reached,
                            made->time && other->time ? term_equal(smt, made->time, other->time) : smt->yes);
    for (size_t i = 0; i < made->operands.count; i++) {
        Lane ours = made->operands.items[i];
        Lane theirs = other->operands.items[i];
        matched = term_and(smt, matched, term_equal(smt, ours.poison, theirs.poison));
        matched =
            term_and(smt, matched, term_or(smt, ours.poison, term_equal(smt, ours.value, theirs.value)));
    }
    return matched;
}

static Term covers_byte(const Encoder *encoder, const SmtAccess *access, Term object, Term address) {
    Smt *smt = encoder->smt;
    Term offset = BV(sub, address, pointer_address(encoder->environment, access->pointer));
    Term is_within =
        term_and(smt, term_equal(smt, object, pointer_object_of(encoder->environment, access->pointer)),
                 BV(ult, offset, access->size));
    return term_and(smt, access->happens, term_simplify(smt, is_within));
}

/* `known` has the answers so far, as truth values. */
static bool tag_covers(const Encoder *target, Map *known, uint32_t general, uint32_t particular) {
    const IrCase *const *sides = target->pair->sides;
    uint64_t key = hash_combine(general, particular);
    if (!map_get(known, key))
        map_put(known, target->smt->arena, key,
                term_truth(target->smt, ir_tag_covers(sides[TARGET], general, sides[SOURCE], particular)));
    return map_get(known, key) == target->smt->yes;
}

static bool is_private(const Encoder *target, Term object) {
    const PairLocal *local = term_is_constant(target->smt, object)
                                 ? pair_local(target->pair, TARGET, (unsigned)term_bits(target->smt, object))
                                 : NULL;
    return local && !local->escapes;
}

/* When some byte that others can reach gets a new tag. */
static Term has_new_tag(Encoder *source, Encoder *target) {
    Smt *smt = target->smt;
    Term offset = term_variable(smt, "offset", target->environment->pointer_width);
    Term found = smt->no;
    Map known = {0};
    for (const SmtAccess *access = target->accesses.items;
         access < target->accesses.items + target->accesses.count; access++) {
        if (!access->site.tag || !access->size ||
            (!access->site.writes && target->pair->release < IR_SINCE_UNSPECULATED_ALIASING))
            continue;
        Term object = pointer_object_of(target->environment, access->pointer);
        Term address = BV(add, pointer_address(target->environment, access->pointer), offset);
        Term is_new = term_and(smt, access->happens, BV(ult, offset, access->size));
        is_new = term_and(smt, is_new, encode_object(target, object).writable);
        if (!target->pair->has_unknown_calls)
            is_new = term_and(smt, is_new, term_not(smt, encode_is_local(smt, object)));
        for (const SmtAccess *old = source->accesses.items;
             is_new != smt->no && old < source->accesses.items + source->accesses.count; old++)
            if (old->size && old->site.writes >= access->site.writes &&
                tag_covers(target, &known, access->site.tag, old->site.tag))
                is_new = term_and(smt, is_new, term_not(smt, covers_byte(source, old, object, address)));
        found = term_or(smt, found, is_private(target, object) ? smt->no : is_new);
    }
    return found;
}

static bool is_plain_access(const SmtAccess *access) {
    return access->size && !access->site.instruction->ordering;
}

/* Such a callee may take or release a lock that guards any memory. */
static bool may_lock(const Encoder *source) {
    for (const SmtEvent *event = source->events.items; event < source->events.items + source->events.count;
         event++)
        if (!(event->promises.marks & IR_NOSYNC) &&
            !(event->promises.forbidden & (IR_READS_OTHER | IR_WRITES_OTHER)))
            return true;
    return false;
}

/* Another thread may store atomically where the source has an atomic access. A plain load of that byte then
 * gives undef, which the source may ignore and the target may not. */
static Term is_atomic_in_source(const Encoder *source, Term object, Term address) {
    Smt *smt = source->smt;
    Term found = smt->no;
    for (const SmtAccess *old = source->accesses.items; old < source->accesses.items + source->accesses.count;
         old++)
        if (old->size && !is_plain_access(old))
            found = term_or(smt, found, covers_byte(source, old, object, address));
    return found;
}

static Term has_new_plain_access(Encoder *source, Encoder *target, bool counts_loads) {
    Smt *smt = target->smt;
    Term offset = term_variable(smt, "offset", target->environment->pointer_width);
    Term found = smt->no;
    for (const SmtAccess *access = target->accesses.items;
         access < target->accesses.items + target->accesses.count; access++) {
        Term object = pointer_object_of(target->environment, access->pointer);
        if (!is_plain_access(access) || is_private(target, object) || !(counts_loads || access->site.writes))
            continue;
        Term address = BV(add, pointer_address(target->environment, access->pointer), offset);
        Term is_new = term_and(smt, access->happens, BV(ult, offset, access->size));
        is_new = counts_loads ? is_new : term_and(smt, is_new, access->is_public);
        if (!access->site.writes)
            found = term_or(smt, found, term_and(smt, is_new, is_atomic_in_source(source, object, address)));
        for (const SmtAccess *old = source->accesses.items;
             old < source->accesses.items + source->accesses.count; old++)
            if (is_plain_access(old) && old->site.writes >= access->site.writes)
                is_new = term_and(smt, is_new,
                                  term_not(smt, term_and(smt, covers_byte(source, old, object, address),
                                                         term_equal(smt, old->time, access->time))));
        found = term_or(smt, found, is_new);
    }
    return found;
}

static bool is_invariant_load(const SmtAccess *access) {
    const IrValue *load = access->site.instruction;
    return load->op == OP_LOAD && ir_attributes(load)->marks & IR_INVARIANT;
}

/* When the target stores to a byte that it promises never changes. */
static Term stores_to_invariant(Encoder *target) {
    Smt *smt = target->smt;
    Term offset = term_variable(smt, "offset", target->environment->pointer_width);
    Term found = smt->no;
    const SmtAccess *end = target->accesses.items + target->accesses.count;
    for (const SmtAccess *load = target->accesses.items; load < end; load++)
        for (const SmtAccess *store = target->accesses.items; is_invariant_load(load) && store < end;
             store++) {
            if (!store->size || !store->site.writes)
                continue;
            Term is_stored =
                covers_byte(target, store, pointer_object_of(target->environment, load->pointer),
                            BV(add, pointer_address(target->environment, load->pointer), offset));
            found =
                term_or(smt, found,
                        term_and(smt, term_and(smt, load->happens, BV(ult, offset, load->size)), is_stored));
        }
    return found;
}

/* The source's picks are taken for the adversary's here, which only makes it harder to find a match. */
static bool may_happen(const Encoder *source, const Encoder *target, Term condition) {
    Smt *smt = source->smt;
    Term excused = term_or(smt, source->undefined, term_or(smt, source->exceeded, target->exceeded));
    Term formula =
        term_and(smt, source->environment->assumptions, term_and(smt, condition, term_not(smt, excused)));
    return formula != smt->no && query(smt, formula, QUERY_PLAIN, NULL) != QUERY_UNSATISFIABLE;
}

const char *obligations_check(Encoder *source, Encoder *target) {
    const Smt *smt = source->smt;
    for (const SmtObligation *made = target->obligations.items;
         made < target->obligations.items + target->obligations.count; made++) {
        Term is_unmatched = made->reached;
        for (size_t i = 0; i < source->obligations.count; i++)
            is_unmatched = term_and(smt, is_unmatched,
                                    term_not(smt, is_matched_by(smt, made, &source->obligations.items[i])));
        if (may_happen(source, target, is_unmatched))
            return made->obligation.doubt;
    }
    if (target->pair->has_atomics && may_happen(source, target, has_new_plain_access(source, target, true)))
        return "the target may make a plain access where the source makes none, or an atomic one, which another thread could race with";
    if (may_lock(source) && may_happen(source, target, has_new_plain_access(source, target, false)))
        return "the target may store between two calls where the source does not, and those may take or release a lock";
    if (may_happen(source, target, stores_to_invariant(target)))
        return "the target may store to memory that it loads with !invariant.load";
    return target->accesses.count && may_happen(source, target, has_new_tag(source, target))
               ? "the target has a !tbaa tag that the source may lack for that byte, and callers or callees may use another"
               : NULL;
}
