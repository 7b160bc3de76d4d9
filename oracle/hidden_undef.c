/* Undef in the places where the search for a counterexample does not try it. What is found here casts doubt
 * on a proof, and refutes nothing.
 *
 * For memory and the results of unknown functions, the proof is made once more. An argument is undef either
 * wholly or not at all; where one gains noundef, the pair is also tested with just one bit of it undef. */
#include "oracle/tiers.h"

#include "ir/build.h"
#include "ir/edit.h"

static void make_bit_undef(IrFunction *function, IrRef argument, IrBits bit) {
    IrType type = ir_value(function, argument)->type;
    IrRef noise[] = {ir_add_uniform(function, type, (IrLane){.state = LANE_UNDEF}),
                     ir_add_number(function, type, bit)};
    IrRef parts[] = {argument, ir_add_instruction(function, OP_AND, type, noise, 2)};
    IrRef mixed = ir_add_instruction(function, OP_XOR, type, parts, 2);
    ir_replace_uses(function, argument, mixed);
    if (ir_attributes_demand_defined(ir_attributes(ir_value(function, argument))))
        ir_build_promise(&(IrBuilder){function, {0}}, mixed, ir_no_attributes);
    ir_insert(function, 0, 0, mixed);
    ir_insert(function, 0, 0, parts[1]);
}

static bool seems_wrong(const Check *check, IrCase *const *sides) {
    enum { SHARE_OF_THE_SOLVER = 8 };
    OracleOptions options = *check->options;
    options.effort = EFFORT_REFUTE;
    options.no_undef_inputs = options.no_poison_inputs = true;
    options.may_end_process = false;
    options.seconds /= (double)SHARE_OF_THE_SOLVER;
    for (Side side = SOURCE; side < SIDES; side++)
        ir_tidy(sides[side], IR_KEEP_UNUSED);
    return oracle_check(check->oracle, sides[SOURCE], sides[TARGET], &options, check->arena).kind ==
           VERDICT_INCORRECT;
}

static bool gains_noundef(const Pair *pair, IrRef argument) {
    const IrValue *before = ir_value(ir_entry(pair->given[SOURCE]), argument);
    return before->type.kind == IR_INTEGER && before->type.width > 1 &&
           !ir_attributes_demand_defined(ir_attributes(before)) &&
           ir_attributes_demand_defined(ir_attributes(ir_value(ir_entry(pair->given[TARGET]), argument)));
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

static const char *doubt_about_undef_world(Check *check) {
    if (!reads_the_world(check->pair))
        return NULL;
    const Pair *pair = check->pair;
    Pair wider = *pair;
    wider.has_undef_world = true;
    check->pair = &wider;
    VerdictKind kind = check_prove(check);
    check->pair = pair;
    return kind != VERDICT_UNKNOWN
               ? NULL
               : string_format(check->arena,
                               "%s if memory or the result of a call is undef (see --disable-undef-input)",
                               check->verdict.note);
}

static const char *doubt_about_single_bits(const Check *check) {
    const Pair *pair = check->pair;
    IrCase *sides[SIDES];
    for (IrRef argument = 0; argument < ir_entry(pair->given[SOURCE])->argument_count; argument++) {
        for (unsigned is_high = 0; is_high <= 1 && gains_noundef(pair, argument); is_high++) {
            for (Side side = SOURCE; side < SIDES; side++) {
                IrFunction *entry = ir_entry(sides[side] = ir_copy(pair->given[side], check->arena));
                make_bit_undef(entry, argument,
                               is_high ? ir_sign_bit(ir_value(entry, argument)->type.width) : 1);
            }
            if (seems_wrong(check, sides))
                return "it seems to be wrong if only some bits of an argument are undef (see --disable-undef-input)";
        }
    }
    return NULL;
}

const char *check_hidden_undef(Check *check) {
    const char *doubt = doubt_about_undef_world(check);
    return doubt ? doubt : doubt_about_single_bits(check);
}
