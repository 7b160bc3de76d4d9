/* Promises about pointers are followed by tags in their provenance. Where tags would miss a broken one, the
 * pair is unsupported. */
#include "oracle/objects.h"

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

/* We follow where a pointer's provenance goes, but not what is learned of its address. So a promise about
 * that stands only if the address is not looked at, or is compared under the same promise on both sides. */
static bool address_promises_are_idle(const Pair *pair) {
    const IrFunction *entries[] = {ir_entry(pair->sides[SOURCE]), ir_entry(pair->sides[TARGET])};
    bool converts =
        ir_contains(pair->sides[SOURCE], OP_PTRTOINT) || ir_contains(pair->sides[TARGET], OP_PTRTOINT);
    for (IrRef ref = 0; pair->observes_addresses && ref < entries[SOURCE]->argument_count; ref++) {
        bool in_source = ir_attributes(ir_value(entries[SOURCE], ref))->marks & IR_NO_ADDRESS_CAPTURE;
        bool in_target = ir_attributes(ir_value(entries[TARGET], ref))->marks & IR_NO_ADDRESS_CAPTURE;
        if (in_source ? converts : in_target)
            return false;
    }
    return true;
}

/* What an unknown callee does with a pointer that it finds in memory is not held to that pointer's tags. */
static bool new_promise_may_leak(const Pair *pair) {
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    const IrFunction *target = ir_entry(pair->sides[TARGET]);
    for (IrRef ref = 0; pair->has_unknown_calls && pair->moves_pointers && ref < source->argument_count;
         ref++)
        if (argument_tags(ir_attributes(ir_value(target, ref))->marks) &
            ~argument_tags(ir_attributes(ir_value(source, ref))->marks))
            return true;
    return false;
}

bool can_track_entry_promises(const Pair *pair, Error *error) {
    if (new_promise_may_leak(pair))
        return FAIL(error, "a new promise about a pointer that unknown callees may find in memory");
    return address_promises_are_idle(pair) ||
           FAIL(error, "a promise not to capture an address, in a function that looks at addresses");
}

bool can_track_callee_promises(const IrCase *subject, Arena *arena, Error *error) {
    return tags_suffice(ir_entry(subject), 0, false, ARENA_NEW(arena, uint8_t, subject->functions.count)) ||
           FAIL(error, "a callee with promises about its pointers that stores pointers, or is nested deeply");
}
