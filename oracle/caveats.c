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

/* The same for a call. */
static uint64_t passing_of_call(const IrFunction *caller, const IrValue *call) {
    const IrFunction *callee = ir_callee(caller, call);
    unsigned result_marks = callee->result_attributes.marks | ir_attributes(call)->marks;
    uint64_t hash = hash_combine(callee->convention, result_marks & PASSING_MARKS);
    for (unsigned i = 0; i < call->operand_count; i++)
        hash = hash_combine(hash, call_operand_marks(caller, call, i) & PASSING_MARKS);
    return hash;
}

/* Is each unknown function called in one way only? `ways` has the first seen, by the callee's name. */
static bool calls_alike(const IrCase *subject, Map *ways, Arena *arena) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *call = ir_value(function, ref);
            if (call->op != OP_CALL || ir_callee(function, call)->blocks.count)
                continue;
            uint64_t name = hash_string(ir_callee(function, call)->name);
            uint64_t way = passing_of_call(function, call);
            const uint64_t *first = map_get(ways, name);
            if (!first)
                map_put(ways, arena, name, ARENA_COPY(arena, uint64_t, &way, 1));
            else if (*first != way)
                return false;
        }
    }
    return true;
}

static bool has_spare_bits(IrType type) {
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        if (ir_lane_type(type, lane).width % 8)
            return true;
    return false;
}

/* Such a load is undefined unless a store of the same type wrote it, and the solver cannot tell. */
static bool loads_spare_bits(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_value(function, ref)->op == OP_LOAD && has_spare_bits(ir_value(function, ref)->type))
                return true;
    }
    return false;
}

const char *check_caveat(const Pair *pair, Arena *arena) {
    const IrCase *source = pair->sides[SOURCE];
    const IrCase *target = pair->sides[TARGET];
    Map ways = {0};
    /* Nothing here tells which call of the source became which of the target. */
    if (!calls_alike(source, &ways, arena))
        return "calls of one function that differ in zeroext, signext or inreg";
    if (passing_of_entry(ir_entry(source)) != passing_of_entry(ir_entry(target)) ||
        !calls_alike(target, &ways, arena))
        return "a change of calling convention, zeroext, signext or inreg";
    return loads_spare_bits(target) ? "a load of a type that is not whole bytes" : NULL;
}
