/* A lane of a constant that is undef or poison becomes zero, and all attributes go. */
#include "triage/c/restrict.h"

#include "ir/build.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "triage/c/patterns.h"

static bool has_c_type(IrType type) {
    bool is_lane = type.width == 1 || (type.width >= 8 && ir_count_ones(type.width) == 1);
    return (type.kind == IR_VOID || type.kind == IR_INTEGER || type.kind == IR_FLOAT) && type.width <= 64 &&
           !type.scalable && (!type.count || is_lane);
}

static bool can_translate(const IrFunction *function, const IrValue *value) {
    if (value->op == OP_CALL)
        return value->type.kind == IR_VOID && !ir_callee(function, value)->blocks.count &&
               !ir_is_builtin(ir_callee(function, value));
    return value->op == OP_ARGUMENT || value->op == OP_CONSTANT || value->op == OP_PHI ||
           ir_op_has(value->op, TRAIT_TERMINATOR) || c_pattern(function, value);
}

IrCase *c_restrict(const IrCase *subject, IrFlags float_flags, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    ir_tidy(copy, IR_KEEP_UNUSED);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        function->effects = (IrEffects){0};
        function->result_attributes = ir_no_attributes;
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++) {
            value->flags = c_pattern_flags(value) |
                           (float_flags & ir_op_flags(value->op, value->type, IR_OLDEST_RELEASE));
            value->attributes = value->operand_attributes = NULL;
            value->effects = NULL;
            value->operand_count = value->op == OP_ASSUME ? 1 : value->operand_count;
            if (!has_c_type(value->type) || !can_translate(function, value))
                return NULL;
            for (unsigned lane = 0; value->op == OP_CONSTANT && lane < ir_lane_count(value->type); lane++)
                value->lanes[lane].state = LANE_DEFINED;
        }
    }
    return copy;
}

static void demand_defined(IrBuilder *builder, IrRef ref, IrFlags float_flags) {
    IrAttributes promise = {.marks = IR_NOUNDEF};
    if (ir_type_of(builder, ref).kind == IR_FLOAT)
        promise.excluded_classes =
            (float_flags & IR_NNAN ? IR_CLASS_NAN : 0) | (float_flags & IR_NINF ? IR_CLASS_INFINITY : 0);
    if (ir_type_of(builder, ref).kind != IR_VOID)
        ir_build_promise(builder, ref, promise);
}

IrCase *c_with_undefined_behaviour(const IrCase *restricted, IrFlags float_flags, Arena *arena) {
    IrCase *copy = ir_copy(restricted, arena);
    const IrFunction *original = ir_entry(restricted);
    for (uint32_t block = 0; block < original->blocks.count; block++) {
        const IrRefs *instructions = &original->blocks.items[block].instructions;
        IrBuilder builder = {ir_entry(copy), {block, (uint32_t)instructions->count - 1}};
        for (IrRef ref = 0; !block && ref < original->values.count; ref++)
            if (!ir_is_instruction(ir_value(original, ref)))
                demand_defined(&builder, ref, float_flags);
        for (size_t i = 0; i < instructions->count; i++)
            demand_defined(&builder, instructions->items[i], float_flags);
    }
    /* In the program, an unknown function only prints its arguments. */
    for (IrRef ref = 0; ref < original->values.count; ref++)
        if (ir_value(original, ref)->op == OP_CALL)
            ir_value(ir_entry(copy), ref)->effects =
                ARENA_COPY(arena, IrEffects, &(IrEffects){.marks = IR_WILLRETURN | IR_NOUNWIND}, 1);
    return copy;
}
