/* What a target may get wrong that neither the evaluator nor the solver would see. Such a pair can still be
 * refuted, but is never correct. */
#include "oracle/tiers.h"

#include "base/hash.h"
#include "base/map.h"

enum { PASSING_MARKS = IR_ZEROEXT | IR_SIGNEXT | IR_INREG };

/* A hash of how the entry takes its arguments and gives its result. */
static uint64_t passing_of_entry(const IrFunction *entry) {
    uint64_t hash = hash_combine(entry->convention, entry->result_attributes.marks & PASSING_MARKS);
    for (IrRef ref = 0; ref < entry->argument_count; ref++)
        hash = hash_combine(hash, ir_attributes(ir_value(entry, ref))->marks & PASSING_MARKS);
    return hash;
}

/* The same for a call, with its callee's name. */
static uint64_t passing_of_call(const IrFunction *caller, const IrValue *call) {
    const IrFunction *callee = ir_callee(caller, call);
    uint64_t hash = hash_combine(hash_string(callee->name), callee->convention);
    hash = hash_combine(hash, (callee->result_attributes.marks | ir_attributes(call)->marks) & PASSING_MARKS);
    for (unsigned i = 0; i < call->operand_count; i++)
        hash = hash_combine(hash, call_operand_marks(caller, call, i) & PASSING_MARKS);
    return hash;
}

static bool calls_unknown(const IrFunction *function, const IrValue *value) {
    return value->op == OP_CALL && !ir_callee(function, value)->blocks.count;
}

/* The names of the unknown functions that the case calls, and the ways in which it does. */
static Map ways_of_calling(const IrCase *subject, Arena *arena) {
    Map ways = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            if (!calls_unknown(function, value))
                continue;
            map_put(&ways, arena, hash_string(ir_callee(function, value)->name), function);
            map_put(&ways, arena, passing_of_call(function, value), function);
        }
    }
    return ways;
}

static bool has_spare_bits(IrType type) {
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        if (ir_lane_type(type, lane).width % 8)
            return true;
    return false;
}

const char *check_caveat(const Pair *pair, Arena *arena) {
    static const char passing[] = "a change of calling convention, zeroext, signext or inreg";
    const IrCase *target = pair->sides[TARGET];
    if (passing_of_entry(ir_entry(pair->sides[SOURCE])) != passing_of_entry(ir_entry(target)))
        return passing;
    Map ways = ways_of_calling(pair->sides[SOURCE], arena);
    for (size_t f = 0; f < target->functions.count; f++) {
        const IrFunction *function = target->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            /* The result is undefined unless a store of the same type wrote it, and we do not note which did.
             */
            if (value->op == OP_LOAD && has_spare_bits(value->type))
                return "a load of a type that is not whole bytes";
            if (calls_unknown(function, value) &&
                map_get(&ways, hash_string(ir_callee(function, value)->name)) &&
                !map_get(&ways, passing_of_call(function, value)))
                return passing;
        }
    }
    return NULL;
}
