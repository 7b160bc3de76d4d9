/* The blind spots that concern floats and intrinsics. */
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/predicates.h"

static bool rounds(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return ir_op_has(value->op, TRAIT_ROUNDS) && !(value->flags & IR_NNAN);
}

static bool may_pick_other_nans(const Pair *pair) {
    return pair_has_other_nans(pair) && any_value(pair->sides[SOURCE], rounds, NULL);
}

/* There the solver lets the target give any NaN. */
static bool may_rest_on_other_nan(const Pair *pair, const Verdict *verdict) {
    return pair_has_other_nans(pair) && verdict->method == METHOD_SOLVE &&
           any_value(pair->sides[TARGET], rounds, NULL);
}

static bool canonicalizes_nan(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_by_prefix(function, call, "llvm.canonicalize.") && !(call->flags & IR_NNAN);
}

static bool may_lose_payload(const Pair *pair) {
    return any_value(pair->given[SOURCE], canonicalizes_nan, NULL);
}

static bool may_lose_payload_anew(const Pair *pair, const Verdict *verdict) {
    return verdict->witness.mismatch.reason != REASON_POISON &&
           count_values(pair->given[TARGET], canonicalizes_nan, NULL) >
               count_values(pair->given[SOURCE], canonicalizes_nan, NULL);
}

static bool asks_if_variable_is_constant(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_by_prefix(function, call, "llvm.is.constant.") &&
           ir_operand(function, call, 0)->op != OP_CONSTANT && ir_operand(function, call, 0)->op != OP_GLOBAL;
}

static bool may_call_variable_constant(const Pair *pair) {
    return any_value(pair->given[SOURCE], asks_if_variable_is_constant, NULL);
}

static bool takes_float(const IrFunction *function, const IrValue *call) {
    for (unsigned i = 0; call->op == OP_CALL && i < call->operand_count; i++)
        if (ir_operand(function, call, i)->type.kind == IR_FLOAT)
            return true;
    return false;
}

static bool excludes_lanes(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return call->flags & (IR_NNAN | IR_NINF) && ir_lane_count(call->type) > 1 && takes_float(function, call);
}

/* An operand's NaN makes every lane of a call's result poison here, which gives a side too much freedom. */
static bool source_excludes_lanes(const Pair *pair) {
    return any_value(pair->sides[SOURCE], excludes_lanes, NULL);
}

static bool target_excludes_lanes(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->sides[TARGET], excludes_lanes, NULL);
}

static bool passes_either_zero(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return call->flags & IR_NSZ && calls_declaration(function, call) && takes_float(function, call);
}

static bool may_pass_other_zero(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->sides[SOURCE], passes_either_zero, NULL);
}

static bool is_call_with_nsz(const IrFunction *function, const IrValue *call, const void *state) {
    (void)function;
    (void)state;
    return call->op == OP_CALL && call->flags & IR_NSZ;
}

/* nsz may flip a call's zero result here. The LangRef of LLVM 23 speaks only of operands. */
static bool source_flips_result(const Pair *pair) {
    return pair->release >= IR_SINCE_NSZ_ON_OPERANDS &&
           any_value(pair->sides[SOURCE], is_call_with_nsz, NULL);
}

static bool target_flips_result(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return pair->release >= IR_SINCE_NSZ_ON_OPERANDS &&
           any_value(pair->sides[TARGET], is_call_with_nsz, NULL);
}

const BlindSpot blind_spots_of_values[] = {
    {"which NaNs this architecture can give is not modelled", may_pick_other_nans, may_rest_on_other_nan},
    {"llvm.canonicalize keeps the payload of a NaN, which is not modelled", may_lose_payload,
     may_lose_payload_anew},
    {"what llvm.is.constant says of a value that is no literal is up to the optimizer",
     may_call_variable_constant, NULL},
    {"which lanes of a call's result nnan or ninf makes poison is not modelled", source_excludes_lanes,
     target_excludes_lanes},
    {"nsz may change the sign of a zero that is passed to an unknown callee", NULL, may_pass_other_zero},
    {"whether nsz may change the sign of a call's result is not settled", source_flips_result,
     target_flips_result},
    {0},
};
