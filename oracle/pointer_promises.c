/* Promises about pointers are followed by tags in their provenance. Where tags would miss a broken one, the
 * pair is unsupported. */
#include "oracle/objects.h"
#include "oracle/predicates.h"

/* Tags are kept only for so many depths, and would go stale in memory. */
static bool tags_suffice(const IrFunction *function, unsigned depth, bool restricted, uint8_t *visits) {
    bool stores_pointers = false;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        stores_pointers |=
            value->op == OP_STORE && ir_type_contains(ir_operand(function, value, 0)->type, IR_POINTER);
        if (value->op != OP_CALL || !ir_callee(function, value)->blocks.count)
            continue;
        bool restricts = false;
        for (unsigned i = 0; i < value->operand_count; i++)
            restricts |= ir_type_contains(ir_operand(function, value, i)->type, IR_POINTER) &&
                         (call_promises(function, value).forbidden ||
                          argument_tags(call_operand_marks(function, value, i)) != TAG_ARGUMENT);
        if (restricts && depth + 1 >= TAGGED_DEPTHS)
            return false;
        /* A callee is looked at once for each depth, with and without a restriction: a bit for each. */
        uint8_t visit = (uint8_t)(1U << ((depth < TAGGED_DEPTHS ? depth : TAGGED_DEPTHS - 1) +
                                         (restricted || restricts ? TAGGED_DEPTHS : 0)));
        if (visits[value->immediate] & visit)
            continue;
        visits[value->immediate] |= visit;
        if (!tags_suffice(ir_callee(function, value), depth + 1, restricted || restricts, visits))
            return false;
    }
    return !restricted || !stores_pointers;
}

static bool lets_unknown_callee_keep_pointer(const IrFunction *caller, const IrValue *call) {
    for (unsigned i = 0; !ir_callee(caller, call)->blocks.count && i < call->operand_count; i++)
        if (ir_operand(caller, call, i)->type.kind == IR_POINTER &&
            !(call_operand_marks(caller, call, i) & IR_NO_CAPTURE) &&
            (call_promises(caller, call).forbidden & IR_WRITES) != IR_WRITES)
            return true;
    return false;
}

static bool any_call(const Pair *pair, bool (*holds)(const Pair *, const IrFunction *, const IrValue *)) {
    const IrCase *target = pair->sides[TARGET];
    for (size_t f = 0; f < target->functions.count; f++) {
        const IrFunction *function = target->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_value(function, ref)->op == OP_CALL && holds(pair, function, ir_value(function, ref)))
                return true;
    }
    return false;
}

/* What an unknown callee does through a copy that it kept, or found in memory, is not held to the tags. */
static bool may_use_untagged_copy(const Pair *pair, const IrFunction *caller, const IrValue *call) {
    return !ir_callee(caller, call)->blocks.count &&
           (pair->moves_pointers || ir_contains(pair->sides[TARGET], OP_PTRTOINT) ||
            lets_unknown_callee_keep_pointer(caller, call) || may_number_pointer(caller, call));
}

/* The source may make the same promise of other pointers, so that excuses nothing. */
static bool promises_of_callees_pointer(const Pair *pair, const IrFunction *caller, const IrValue *call) {
    (void)pair;
    const IrFunction *callee = ir_callee(caller, call);
    for (unsigned i = 0; ir_is_users_definition(callee) && i < call->operand_count; i++)
        if (ir_type_contains(ir_operand(caller, call, i)->type, IR_POINTER) &&
            (call_promises(caller, call).forbidden ||
             argument_tags(call_operand_marks(caller, call, i)) != TAG_ARGUMENT))
            return true;
    return false;
}

static bool entry_adds_pointer_promise(const Pair *pair) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    unsigned added = target->effects.forbidden & ~source->effects.forbidden;
    unsigned allowed_elsewhere =
        (~target->effects.forbidden & (IR_READS_OTHER | IR_WRITES_OTHER)) / IR_READS_OTHER;
    for (IrRef ref = 0; ref < source->argument_count; ref++)
        if (ir_type_contains(ir_value(source, ref)->type, IR_POINTER) &&
            (added & allowed_elsewhere || pair_secrecy_tags(pair, TARGET, ref) ||
             argument_tags(ir_attributes(ir_value(target, ref))->marks) &
                 ~argument_tags(ir_attributes(ir_value(source, ref))->marks)))
            return true;
    return false;
}

/* A promise that both sides make binds the target anew, if it has put that argument in the place of an equal
 * pointer. */
static bool may_spread_pointer_promise(const Pair *pair) {
    bool may_know_equality =
        pair->observes_addresses || pair->null_object || either_may_probe_pointers(pair->sides);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    for (IrRef ref = 0; may_know_equality && ref < target->argument_count; ref++)
        if (argument_tags(ir_attributes(ir_value(target, ref))->marks) != TAG_ARGUMENT ||
            (ir_type_contains(ir_value(target, ref)->type, IR_POINTER) &&
             sets_argument_memory_apart(target->effects.forbidden)))
            return true;
    return false;
}

const char *untracked_pointer_promise(const Pair *pair) {
    bool adds_promise = entry_adds_pointer_promise(pair) || any_call(pair, promises_of_callees_pointer);
    if (adds_promise && pair->has_inttoptr)
        return "it makes a new promise about a pointer, and inttoptr may make a copy of that pointer";
    if ((adds_promise || may_spread_pointer_promise(pair)) && any_call(pair, may_use_untagged_copy))
        return "it makes a new promise about a pointer that unknown callees may keep, or find in memory";
    return NULL;
}

bool can_track_callee_promises(const IrCase *subject, Arena *arena) {
    return tags_suffice(ir_entry(subject), 0, false, ARENA_NEW(arena, uint8_t, subject->functions.count));
}
