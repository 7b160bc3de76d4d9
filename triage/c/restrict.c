/* A restricted case is close to what clang makes of its C program. A lane of a constant that is undef or
 * poison becomes zero, every access is aligned, and of the attributes only noalias stays. */
#include "triage/c/restrict.h"

#include "ir/build.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "triage/c/patterns.h"
#include "triage/c/types.h"

/* C cannot take the address of a vector's lane. */
static bool can_address(const IrFunction *function, const IrValue *gep) {
    IrType type = *gep->element;
    for (unsigned i = 2; i < gep->operand_count; i++) {
        if (!ir_is_aggregate(type))
            return false;
        type =
            ir_member(type, type.kind == IR_STRUCT ? (unsigned)ir_operand(function, gep, i)->lanes->bits : 0);
    }
    return c_has_type_in_memory(*gep->element);
}

static bool can_translate(const IrFunction *function, const IrValue *value) {
    switch (value->op) {
    case OP_CALL:
        return !ir_is_builtin(ir_callee(function, value)) && !ir_callee(function, value)->is_variadic &&
               !(value->flags & IR_INVOKED) && ir_callee(function, value) != ir_entry(function->owner);
    case OP_ALLOCA:
        return !value->operand_count && c_has_type_in_memory(*value->element);
    case OP_LOAD:
    case OP_STORE:
        return !value->ordering &&
               c_has_type_in_memory(value->op == OP_LOAD ? value->type
                                                         : ir_operand(function, value, 0)->type);
    case OP_GEP:
        return can_address(function, value);
    case OP_CONSTANT:
        return value->type.kind != IR_POINTER || !value->lanes->bits;
    default:
        return !ir_is_instruction(value) || value->op == OP_PHI || value->op == OP_BR ||
               value->op == OP_SWITCH || value->op == OP_RET || value->op == OP_UNREACHABLE ||
               c_pattern(function, value);
    }
}

static void define_lanes(IrLane *lanes, IrType type) {
    for (unsigned lane = 0; lanes && lane < ir_lane_count(type); lane++)
        lanes[lane].state = LANE_DEFINED;
}

static bool restrict_value(IrFunction *function, IrRef ref, IrFlags float_flags) {
    IrValue *value = ir_value(function, ref);
    const IrLayout *layout = &function->owner->layout;
    if (!c_has_type(value->type) || !can_translate(function, value))
        return false;
    uint32_t marks = IR_NOUNDEF | (ir_attributes(value)->marks & IR_NOALIAS);
    value->flags =
        c_pattern_flags(value) |
        (value->op == OP_CALL ? 0 : float_flags & ir_op_flags(value->op, value->type, IR_OLDEST_RELEASE));
    value->attributes = value->operand_attributes = NULL;
    value->effects = NULL;
    memset(value->nodes, 0, sizeof value->nodes);
    value->operand_count = value->op == OP_ASSUME ? 1 : value->operand_count;
    if (value->op == OP_LOAD || value->op == OP_STORE)
        value->immediate = (uint32_t)ir_alignment(
            layout, value->op == OP_LOAD ? value->type : ir_operand(function, value, 0)->type);
    if (value->op == OP_ALLOCA || value->op == OP_GEP)
        value->immediate = value->op == OP_ALLOCA ? (uint32_t)ir_alignment(layout, *value->element) : 0;
    define_lanes(value->lanes, value->type);
    if (value->op == OP_ARGUMENT)
        ir_edit_attributes(function, ref)->marks = marks;
    return true;
}

static bool restrict_global(IrGlobal *global) {
    bool can_say = !global->function && !global->relocations.count && c_has_type_in_memory(global->type) &&
                   (global->initializer || !global->constant);
    *global = (IrGlobal){global->name, .type = global->type, .constant = global->constant,
                         .initializer = global->initializer};
    define_lanes(global->initializer, global->type);
    return can_say;
}

IrCase *c_restrict(const IrCase *subject, IrFlags float_flags, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    ir_tidy(copy, IR_KEEP_UNUSED);
    copy->nodes.count = 0;
    for (size_t i = 0; i < copy->globals.count; i++)
        if (!restrict_global(&copy->globals.items[i]))
            return NULL;
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        function->effects = (IrEffects){.marks = IR_NOUNWIND};
        function->result_attributes = ir_no_attributes;
        function->internal = f && function->blocks.count;
        function->convention = 0;
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (!c_has_type(function->result) || !restrict_value(function, ref, float_flags))
                return NULL;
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

static void add_undefined_behaviour(IrFunction *copy, const IrFunction *original, IrFlags float_flags) {
    for (uint32_t block = 0; block < original->blocks.count; block++) {
        const IrRefs *instructions = &original->blocks.items[block].instructions;
        IrBuilder builder = {copy, {block, (uint32_t)instructions->count - 1}};
        for (IrRef ref = 0; !block && ref < original->values.count; ref++)
            if (!ir_is_instruction(ir_value(original, ref)))
                demand_defined(&builder, ref, float_flags);
        for (size_t i = 0; i < instructions->count; i++)
            demand_defined(&builder, instructions->items[i], float_flags);
    }
    /* In the program, an unknown function only prints its arguments. */
    IrEffects printing = {.marks = IR_WILLRETURN | IR_NOUNWIND,
                          .forbidden = IR_WRITES_ARGUMENTS | IR_WRITES_OTHER};
    for (IrRef ref = 0; ref < original->values.count; ref++)
        if (ir_value(original, ref)->op == OP_CALL &&
            !ir_callee(original, ir_value(original, ref))->blocks.count)
            ir_value(copy, ref)->effects = ARENA_COPY(copy->owner->arena, IrEffects, &printing, 1);
}

IrCase *c_with_undefined_behaviour(const IrCase *restricted, IrFlags float_flags, Arena *arena) {
    IrCase *copy = ir_copy(restricted, arena);
    for (size_t f = 0; f < copy->functions.count; f++)
        add_undefined_behaviour(copy->functions.items[f], restricted->functions.items[f], float_flags);
    return copy;
}
