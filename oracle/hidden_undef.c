/* Undef in the places where the search for a counterexample does not try it. What is found here casts doubt
 * on a proof, and refutes nothing.
 *
 * The proof is made once more, with undef in memory and in the results of unknown functions. Where a value
 * that is wholly undef may make the source undefined, that says nothing of one with only some bits undef, so
 * then those are tried too. */
#include "oracle/tiers.h"

static bool needs_one_value(const IrFunction *function, const IrValue *user) {
    bool needs = (user->op == OP_ASSUME && !(user->flags & IR_BOUND)) || user->op == OP_SWITCH ||
                 (user->op == OP_BR && user->operand_count) ||
                 (user->op != OP_ARGUMENT && ir_attributes_demand_defined(ir_attributes(user))) ||
                 (user->op == OP_RET && ir_attributes_demand_defined(&function->result_attributes)) ||
                 ir_op_has(user->op, TRAIT_DIVIDES);
    for (unsigned i = 0; i < user->operand_count; i++) {
        IrOp from = ir_operand(function, user, i)->op;
        bool is_stored = user->op == OP_STORE && !i;
        needs |= call_operand_marks(function, user, i) & IR_NOUNDEF ||
                 ir_attributes_demand_defined(ir_operand_attributes(user, i)) ||
                 (ir_op_accesses_memory(user->op) && !is_stored && from != OP_CONSTANT && from != OP_GLOBAL &&
                  from != OP_ALLOCA);
    }
    return needs;
}

static bool may_be_undefined_by_undef(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (needs_one_value(subject->functions.items[f], ir_value(subject->functions.items[f], ref)))
                return true;
    return false;
}

static bool reads_the_world(const Pair *pair) {
    bool has_memory = pair->outside_pointers || pair->globals.count || pair->has_unknown_calls;
    for (Side side = SOURCE; side < SIDES && has_memory; side++) {
        for (size_t f = 0; f < pair->sides[side]->functions.count; f++) {
            const IrFunction *function = pair->sides[side]->functions.items[f];
            if (!function->blocks.count && function->result.kind != IR_VOID && !ir_is_builtin(function))
                return true;
        }
        if (ir_contains(pair->sides[side], OP_LOAD))
            return true;
    }
    return false;
}

const char *check_hidden_undef(Check *check) {
    const Pair *pair = check->pair;
    Pair wider = *pair;
    wider.has_undef_world = true;
    wider.has_undef_bits = may_be_undefined_by_undef(pair->sides[SOURCE]);
    if (!reads_the_world(pair) && !(wider.has_undef_bits && pair->has_undef_inputs))
        return NULL;
    check->pair = &wider;
    VerdictKind kind = check_prove(check);
    check->pair = pair;
    return kind != VERDICT_UNKNOWN
               ? NULL
               : string_format(check->arena, "%s if %s (see --disable-undef-input)", check->verdict.note,
                               reads_the_world(pair) ? "memory or the result of a call is undef"
                                                     : "only some bits of an argument are undef");
}
