/* Lowering the globals that only their own module can see, and the tables that `inrange` divides. */
#include "oracle/lower/steps.h"

static bool have_same_initializer(const IrGlobal *one, const IrGlobal *other) {
    return one->initializer && other->initializer &&
           ir_lanes_equal(one->initializer, other->initializer, ir_lane_count(one->type));
}

/* An internal global that the optimizer has reshaped is another object, whatever its name. */
static bool tell_apart(Lowering *lowering, IrGlobal *global) {
    const IrGlobal *before = ir_find_global(lowering->other, global->name);
    if (!before || !before->internal)
        return true;
    bool was_constant = before->constant || before->is_only_read;
    bool has_same_type = ir_type_equal(before->type, global->type);
    global->constant |= was_constant && global->is_only_read;
    if (has_same_type &&
        (was_constant ? global->constant : !global->constant && have_same_initializer(before, global)))
        return true;
    if (has_same_type && !have_same_initializer(before, global))
        return FAIL(lowering->error, "a change to the initializer of @%s", global->name);
    global->name = string_format(lowering->subject->arena, "%s (reshaped)", global->name);
    return true;
}

/* A function whose address means nothing outside the module may be renamed, or merged with its equal. */
static bool may_have_renamed_function(const IrCase *source, const IrCase *target) {
    bool has_address = false;
    for (size_t i = 0; i < target->globals.count; i++)
        has_address |= target->globals.items[i].function;
    for (const IrGlobal *old = source->globals.items;
         has_address && old < source->globals.items + source->globals.count; old++)
        if (old->function && (old->unnamed_address || source->functions.items[old->function - 1]->internal) &&
            !ir_find_global(target, old->name))
            return true;
    return false;
}

bool lower_internal_globals(Lowering *lowering) {
    IrCase *subject = lowering->subject;
    lowering->is_rough |= lowering->side == TARGET && may_have_renamed_function(lowering->other, subject);
    for (IrGlobal *global = subject->globals.items; global < subject->globals.items + subject->globals.count;
         global++) {
        if (lowering->side == SOURCE || !ir_find_global(lowering->other, global->name))
            global->constant |= global->is_only_read;
        lowering->is_rough |= global->may_be_preset; /* the evaluator would start it from the wrong value */
        if (lowering->side == TARGET && !tell_apart(lowering, global))
            return false;
    }
    return true;
}

static bool is_only_stored(const IrFunction *function, IrRef pointer) {
    for (const IrValue *user = function->values.items; user < function->values.items + function->values.count;
         user++)
        for (unsigned i = 0; i < user->operand_count; i++)
            if (user->operands[i] == pointer && (user->op != OP_STORE || i))
                return false;
    return true;
}

static bool stores_same_range(const IrCase *subject, uint32_t range) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_value(function, ref)->op == OP_GEP && ir_value(function, ref)->immediate == range &&
                is_only_stored(function, ref))
                return true;
    }
    return false;
}

/* A constructor stores the address of its table. If the source does that too, whoever loads the address is
 * bound alike on both sides. Any other use of it may break the promise. */
static bool lower_range(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue *gep = ir_value(builder->function, ref);
    if (gep->op != OP_GEP || !gep->immediate || lowering->side == SOURCE)
        return true;
    if (is_only_stored(builder->function, ref) && stores_same_range(lowering->other, gep->immediate))
        ledger_discharge(lowering->ledger, gep->origin, SLOT_WHOLE, ROWS_OF(INRANGE));
    gep->immediate = 0;
    return true;
}

bool lower_table_ranges(Lowering *lowering) {
    return lower_each_instruction(lowering, lower_range);
}
