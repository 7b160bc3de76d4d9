/* Undef in the places where the search for a counterexample does not try it. What is found here casts doubt
 * on a proof, and refutes nothing.
 *
 * The proof is made with undef in memory and in the results of unknown functions. A value that is wholly
 * undef gives the source so much freedom that it says nothing of one with only some bits undef, so any bits
 * may be. */
#include "oracle/check.h"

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

VerdictKind check_prove_hidden_undef(Check *check) {
    const Pair *pair = check->pair;
    Pair wider = *pair;
    wider.has_undef_world = true;
    check->tried_hidden_undef = true;
    if (!reads_the_world(pair) && !pair->has_undef_inputs)
        return VERDICT_UNKNOWN;
    if (pair->repeats_operand && reads_the_world(pair)) {
        check->doubt_from_undef =
            "memory or the result of a call may be undef, and may reach a function that is "
            "modelled only for other values (see --disable-undef-input)";
        return VERDICT_UNKNOWN;
    }
    check->pair = &wider;
    VerdictKind kind = check_prove(check);
    check->pair = pair;
    if (kind == VERDICT_UNKNOWN)
        check->doubt_from_undef =
            string_format(check->arena, "%s if %s (see --disable-undef-input)", check->verdict.note,
                          reads_the_world(pair) ? "memory or the result of a call is undef"
                                                : "only some bits of an argument are undef");
    return kind;
}
