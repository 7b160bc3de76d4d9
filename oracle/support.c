/* The limits of the evaluator and the solver that show in one case. */
#include "oracle/support.h"
#include "oracle/calls.h"
#include "oracle/lower/lower.h"

enum { MAX_FUNCTIONS = 1000 };

static bool supports_indices(const IrFunction *function, const IrValue *gep, Error *why) {
    IrType stepped = *gep->element;
    for (unsigned i = 2; i < gep->operand_count; i++) {
        if (ir_is_vector(stepped) &&
            8 * ir_allocation_size(&function->owner->layout, ir_member(stepped, 0)) != stepped.width)
            return FAIL(why, "getelementptr into a vector whose lanes are not whole bytes");
        stepped = ir_member(
            stepped, stepped.kind == IR_STRUCT ? (unsigned)ir_operand(function, gep, i)->lanes[0].bits : 0);
    }
    return true;
}

static bool has_odd_pointers(IrType type) {
    for (unsigned i = 0; ir_is_aggregate(type) && i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        if (has_odd_pointers(type.members[i]))
            return true;
    return type.kind == IR_POINTER && type.width != 32 && type.width != 64;
}

static bool supports_value(const IrFunction *function, const IrValue *value, Error *why) {
    if (has_odd_pointers(value->type))
        return FAIL(why, "pointers that are not 32 or 64 bits wide");
    if (value->effects && value->effects->marks & IR_SPECULATABLE)
        return FAIL(why, "the attribute speculatable on a call");
    for (unsigned i = 0; value->op == OP_CALL && i < value->operand_count; i++)
        if (call_operand_marks(function, value, i) & IR_RETURNED &&
            !ir_type_equal(ir_operand(function, value, i)->type, value->type))
            return FAIL(why, "a call that returns an operand in another type");
    return value->op != OP_GEP || supports_indices(function, value, why);
}

bool oracle_supports_value(const IrFunction *function, uint32_t block, const IrValue *value, Error *why) {
    bool is_plain =
        value->op != OP_CALL && lower_leaves_value(function, value) && (value->op != OP_ALLOCA || block == 0);
    return is_plain ? supports_value(function, value, why)
                    : FAIL(why, "this form of %s", ir_ops[value->op].name);
}

static bool supports_function(const IrFunction *function, Error *why) {
    if (ir_is_users_definition(function) && function->effects.marks & IR_SPECULATABLE)
        return FAIL(why, "the attribute speculatable on a definition");
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        if (ir_attributes(ir_value(function, ref))->marks & IR_RETURNED &&
            !ir_type_equal(ir_value(function, ref)->type, function->result))
            return FAIL(why, "a function that returns an argument in another type");
    for (IrRef ref = 0; function->owner->layout.pointer_width != 64 && ref < function->values.count; ref++)
        if (!ir_is_instruction(ir_value(function, ref)) &&
            !supports_value(function, ir_value(function, ref), why))
            return false;
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        for (size_t i = 0; i < instructions->count; i++)
            if (!supports_value(function, ir_value(function, instructions->items[i]), why))
                return false;
    }
    return true;
}

bool pair_admit(Pair *pair, Arena *arena, Error *error) {
    for (Side side = SOURCE; side < SIDES; side++) {
        pair->given[side] = pair->sides[side];
        if (pair->sides[side]->functions.count > MAX_FUNCTIONS)
            return FAIL(error, "more than %d functions", MAX_FUNCTIONS);
    }
    if (!lower_pair(pair, arena, error))
        return false;
    for (Side side = pair->sides[SOURCE] == pair->sides[TARGET] ? TARGET : SOURCE; side < SIDES; side++)
        for (size_t i = 0; i < pair->sides[side]->functions.count; i++)
            if (!supports_function(pair->sides[side]->functions.items[i], error))
                return false;
    return true;
}

bool oracle_supports(const IrCase *subject, Error *why) {
    return pair_admit(&(Pair){.sides = {subject, subject}, .release = IR_DEFAULT_RELEASE}, why->arena, why);
}
