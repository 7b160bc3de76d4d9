/* Lowering what definitions promise, and the globals that only their own module can see. */
#include "oracle/lower/steps.h"
#include "oracle/objects.h"

static void build_implicit_copy(IrBuilder *builder, IrRef to, IrRef from, uint64_t size) {
    IrFunction *function = builder->function;
    IrRef copy = IR_BUILD(builder, OP_MEMMOVE, (IrType){0}, to, from,
                          ir_add_number(function, ir_integer(function->owner->layout.pointer_width), size));
    ir_value(function, copy)->flags = IR_IMPLICIT;
}

static bool is_only_read(const IrFunction *function, IrRef pointer) {
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        for (unsigned i = 0; i < user->operand_count; i++)
            if (user->operands[i] == pointer && user->op != OP_LOAD &&
                !(ir_ops[user->op].shape == SHAPE_TRANSFER && i == 1) &&
                !(user->op == OP_GEP && is_only_read(function, ref)) &&
                !(user->op == OP_CALL && call_operand_marks(function, user, i) & (IR_NO_WRITE | IR_BYVAL)))
                return false;
    }
    return true;
}

/* The function works on a local copy, to which the parameter's promises do not apply. */
static void copy_on_entry(Lowering *lowering, IrFunction *function, IrRef argument) {
    IrAttributes *promised = ir_edit_attributes(function, argument);
    const IrLayout *layout = &function->owner->layout;
    bool may_break_promise =
        (promised->marks & IR_NO_WRITE || function->effects.forbidden & IR_WRITES_ARGUMENTS) &&
        !is_only_read(function, argument);
    if (may_break_promise && lowering->side == TARGET)
        lowering->pair->doubt = "a byval argument may be written to, despite an attribute";
    IrBuilder builder = {function, {0}};
    IrRef copy =
        ir_build_local(&builder, *promised->pointee,
                       promised->alignment ? promised->alignment : ir_alignment(layout, *promised->pointee));
    ir_value(function, copy)->flags = may_break_promise ? IR_ROUGH : 0;
    ir_replace_uses(function, argument, copy);
    build_implicit_copy(&builder, copy, argument, ir_allocation_size(layout, *promised->pointee));
    *promised =
        (IrAttributes){.marks = IR_BYVAL, .pointee = promised->pointee, .alignment = promised->alignment};
}

static void lower_parameter(Lowering *lowering, IrFunction *function, IrRef argument) {
    IrAttributes *promised = ir_edit_attributes(function, argument);
    if (promised->marks & IR_BYVAL)
        copy_on_entry(lowering, function, argument);
    uint64_t returned_size =
        promised->marks & IR_SRET ? ir_store_size(&function->owner->layout, *promised->pointee) : 0;
    if (returned_size > promised->dereferenceable)
        promised->dereferenceable = returned_size;
    if (returned_size && !promised->alignment)
        promised->alignment = ir_alignment(&function->owner->layout, *promised->pointee);
    /* The LangRef has the bytes loaded and stored back on entry. */
    if (promised->dereferenceable &&
        (promised->marks & IR_WRITABLE || (returned_size && lowering->pair->release < IR_SINCE_WRITABLE)))
        build_implicit_copy(&(IrBuilder){function, {0}}, argument, argument, promised->dereferenceable);
}

bool lower_parameters(Lowering *lowering) {
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        IrFunction *function = lowering->subject->functions.items[f];
        if (!function->blocks.count || ir_is_builtin(function))
            continue;
        for (IrRef ref = 0; ref < function->argument_count; ref++)
            if (ir_value(function, ref)->attributes)
                lower_parameter(lowering, function, ref);
    }
    return true;
}

static bool forget_pointer_promises(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const unsigned tagged = IR_NO_READ | IR_NO_WRITE | IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE;
    IrValue *call = ir_value(builder->function, ref);
    IrFunction *callee = call->op == OP_CALL ? ir_callee(builder->function, call) : NULL;
    if (!callee || !callee->blocks.count)
        return true;
    const IrFunction *given = ir_find_function(lowering->pair->given[lowering->side], callee->name);
    bool promised = call_promises(builder->function, call).forbidden || (given && given->effects.forbidden);
    callee->effects.forbidden = 0;
    if (call->effects)
        call->effects->forbidden = 0;
    for (unsigned i = 0; i < call->operand_count; i++) {
        promised |= call_operand_marks(builder->function, call, i) & tagged;
        if (given && i < given->argument_count)
            promised |= ir_attributes(ir_value(given, i))->marks & tagged;
        if (call->operand_attributes)
            call->operand_attributes[i].marks &= ~tagged;
        if (i < callee->argument_count)
            ir_edit_attributes(callee, i)->marks &= ~tagged;
    }
    call->flags |= promised && lowering->side == SOURCE && !ir_is_builtin(callee) ? IR_ROUGH : 0;
    return true;
}

/* Where tags cannot follow them, they are dropped. That takes freedom from a side, so a source that has lost
 * some cannot be refuted, and a target that has cannot be proved. */
bool lower_callee_promises(Lowering *lowering) {
    ir_tidy(lowering->subject, IR_KEEP_UNUSED);
    if (can_track_callee_promises(lowering->subject, lowering->subject->arena))
        return true;
    if (lowering->side == TARGET)
        lowering->pair->doubt =
            "a callee that stores pointers, or is nested deeply, is not held to its promises about them";
    return lower_each_instruction(lowering, forget_pointer_promises);
}

static bool is_same_variable(const IrGlobal *one, const IrGlobal *other) {
    return one->constant == other->constant && ir_type_equal(one->type, other->type) && one->initializer &&
           other->initializer &&
           ir_lanes_equal(one->initializer, other->initializer, ir_lane_count(one->type));
}

/* An internal global that the optimizer has reshaped is another object, whatever its name. */
bool lower_internal_globals(Lowering *lowering) {
    IrCase *subject = lowering->subject;
    for (size_t i = 0; lowering->side == TARGET && i < subject->globals.count; i++) {
        IrGlobal *global = &subject->globals.items[i];
        const IrGlobal *before = ir_find_global(lowering->other, global->name);
        if (!before || !before->internal || is_same_variable(before, global) ||
            (before->constant && ir_type_equal(before->type, global->type)))
            continue;
        if (ir_type_equal(before->type, global->type) &&
            (!before->initializer || !global->initializer ||
             !ir_lanes_equal(before->initializer, global->initializer, ir_lane_count(global->type))))
            return FAIL(lowering->error, "a change to the initializer of @%s", global->name);
        global->name = string_format(subject->arena, "%s (reshaped)", global->name);
    }
    return true;
}
