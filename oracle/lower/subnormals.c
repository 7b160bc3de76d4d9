/* Lowering the modes in which a target flushes subnormals to zero. */
#include "ir/float.h"
#include "oracle/lower/steps.h"

static void bound_to_normal_numbers(IrBuilder *builder, IrRef value) {
    IrType type = ir_type_of(builder, value);
    if (type.kind != IR_FLOAT)
        return;
    IrRef is_normal =
        ir_with_immediate(builder, IR_BUILD(builder, OP_IS_FPCLASS, ir_integer_like(type, 1), value),
                          IR_CLASS_ALL & ~(IR_CLASS_NEGATIVE_SUBNORMAL | IR_CLASS_POSITIVE_SUBNORMAL));
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        lower_build_bound(builder, type.count ? ir_build_lane(builder, is_normal, lane) : is_normal);
}

/* The LangRef has subnormal operands flushed, but LLVM drops operations that would flush them. So a run in
 * which arithmetic meets a subnormal is not followed. */
static bool avoid_subnormals(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue value = *ir_value(builder->function, ref);
    const IrFunction *written = string_starts_with(builder->function->name, IR_ATOMIC)
                                    ? ir_entry(lowering->subject)
                                    : builder->function;
    if (!ir_find_trait(&written->effects, "denormal") ||
        (value.op != OP_FCMP && !ir_op_has(value.op, TRAIT_ROUNDS) &&
         !(value.op == OP_CALL && ir_is_builtin(ir_callee(builder->function, &value)))))
        return true;
    for (unsigned i = 0; i < value.operand_count; i++)
        bound_to_normal_numbers(builder, value.operands[i]);
    if (value.op == OP_FMULADD)
        bound_to_normal_numbers(builder,
                                IR_BUILD(builder, OP_FMUL, value.type, value.operands[0], value.operands[1]));
    builder->place.index++;
    if (!(value.flags & IR_INVOKED))
        bound_to_normal_numbers(builder, ref);
    return true;
}

/* All that the function says of subnormals, in either spelling. */
static const char *denormal_modes(const IrFunction *function) {
    Text modes = {.arena = function->owner->arena};
    for (const char *at = function->effects.traits; at && (at = strstr(at, "denormal")); at++)
        text_add(&modes,
                 string_before(modes.arena, at, string_starts_with(at, "denormal_fpenv") ? ")" : " "));
    return text_string(&modes);
}

bool lower_denormal_modes(Lowering *lowering) {
    const char *other = denormal_modes(ir_entry(lowering->other));
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        const IrFunction *function = lowering->subject->functions.items[f];
        if (ir_is_users_definition(function) && strcmp(denormal_modes(function), other) != 0)
            lowering->pair->doubt = "the functions have different modes for subnormals";
    }
    ledger_discharge_everywhere(lowering->ledger, ROWS_OF(DENORMALS) | ROWS_OF(DENORMAL_ENV));
    return lower_each_instruction(lowering, avoid_subnormals);
}
