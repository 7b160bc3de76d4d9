/* The blind spots that concern where undef makes a function undefined. */
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/predicates.h"

enum { MOST_STEPS_BACK = 6 };

static bool may_be_undef(const Pair *pair, const IrFunction *function, const IrValue *value, unsigned steps) {
    if (value->op == OP_CONSTANT)
        return ir_has_lane(value, LANE_UNDEF);
    if (value->op == OP_GLOBAL || value->op == OP_ALLOCA || value->op == OP_FREEZE ||
        ir_attributes_demand_defined(ir_attributes(value)))
        return false;
    if (value->op == OP_ARGUMENT)
        return pair->has_undef_inputs || runs_as_callee(function);
    bool may =
        (!ir_is_pure(value) && value->op != OP_GEP) || value->op == OP_SHUFFLE || steps == MOST_STEPS_BACK;
    for (unsigned i = 0; !may && i < value->operand_count; i++)
        may = may_be_undef(pair, function, ir_operand(function, value, i), steps + 1);
    return may;
}

/* Both tiers take the count of an alloca, and a pointer that is assumed to be aligned or not null, to be
 * noundef. The LangRef does not say so. `state` is the pair. */
static bool wrongly_demands_defined(const IrFunction *function, const IrValue *value, const void *state) {
    for (unsigned i = 0; (value->op == OP_ALLOCA || value->op == OP_ASSUME) && i < value->operand_count;
         i++) {
        const IrAttributes *assumed = ir_operand_attributes(value, i);
        if ((value->op == OP_ALLOCA || (i && (assumed->marks & IR_NONNULL || assumed->alignment))) &&
            may_be_undef(state, function, ir_operand(function, value, i), 0))
            return true;
    }
    return false;
}

static bool source_demands_defined(const Pair *pair) {
    return any_value(pair->given[SOURCE], wrongly_demands_defined, pair);
}

static bool target_demands_defined(const Pair *pair, const Verdict *verdict) {
    bool has_undef = pair->has_undef[TARGET] || pair->has_undef_world;
    for (unsigned lane = 0; lane < pair->lane_count; lane++)
        has_undef |= verdict->witness.input.arguments[lane].state == LANE_UNDEF;
    return has_undef && verdict->witness.mismatch.reason == REASON_UB &&
           any_value(pair->given[TARGET], wrongly_demands_defined, pair);
}

const BlindSpot blind_spots_of_undef[] = {
    {"the count of an alloca, or a pointer in a bundle of llvm.assume, may be undef in a harmless way",
     source_demands_defined, target_demands_defined},
    {0},
};
