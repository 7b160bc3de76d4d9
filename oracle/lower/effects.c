/* Lowering the instructions that become calls of made-up functions. */
#include "oracle/lower/steps.h"

static bool is_in_known_object(const IrFunction *function, const IrValue *pointer) {
    return pointer->op == OP_GEP && pointer->flags & IR_INBOUNDS
               ? is_in_known_object(function, ir_operand(function, pointer, 0))
               : pointer->op == OP_ALLOCA || pointer->op == OP_GLOBAL;
}

/* The LangRef leaves open which accesses a volatile memcpy makes, and a local may be split or moved. */
static bool may_be_reshaped(const IrFunction *function, const IrValue *access) {
    return ir_op_is_intrinsic(access->op) ||
           (ir_operand(function, access, access->op == OP_STORE)->op != OP_GLOBAL &&
            ir_contains(function->owner, OP_ALLOCA));
}

/* A volatile access is an ordinary one, and then an event that is told its operands and does nothing. The
 * result of a load's event is the value that the program goes on with. */
static void make_access_observable(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    ir_value(function, ref)->flags &= ~(IrFlags)IR_VOLATILE;
    IrValue access = *ir_value(function, ref);
    IrRef plain = ir_add_value(function, access);
    ir_insert(function, builder->place.block, builder->place.index, plain);
    IrValue event = {.op = OP_CALL,
                     .type = access.type,
                     .attributes = access.attributes,
                     .name = access.name,
                     .operand_count = access.operand_count + (access.op == OP_LOAD),
                     .operands = ARENA_NEW(function->owner->arena, IrRef, access.operand_count + 1),
                     .flags = IR_VOLATILE | (may_be_reshaped(function, &access) ? IR_ROUGH : 0)};
    memcpy(event.operands, access.operands, access.operand_count * sizeof(IrRef));
    event.operands[access.operand_count] = plain;
    ir_value(function, plain)->name = NULL;
    *ir_value(function, ref) = event;
    IrFunction *callee = lower_make_callee(
        function, ref, string_format(function->owner->arena, "(volatile %s)", ir_op_short_name(access.op)));
    callee->effects =
        (IrEffects){.marks = IR_SPECULATABLE, .forbidden = (IR_READS | IR_WRITES) & ~IR_READS_INACCESSIBLE};
    for (IrRef i = 0; i < callee->argument_count; i++)
        if (ir_value(callee, i)->type.kind == IR_POINTER && (access.op != OP_LOAD || !i))
            ir_edit_attributes(callee, i)->marks =
                IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_NO_READ | IR_NO_WRITE;
    if (access.op != OP_LOAD) /* it may not return */
        callee->effects.marks = IR_NOUNWIND | IR_NOFREE | IR_NOSYNC | IR_NOCALLBACK;
    for (unsigned i = access.op == OP_STORE; i < access.operand_count; i++)
        if (ir_operand(function, &access, i)->type.kind == IR_POINTER &&
            !is_in_known_object(function, ir_operand(function, &access, i)))
            lowering->pair->doubt = "a volatile access may reach an address at which no object lies";
}

/* No stack has room for a size that overflows, so that is poison, which the allocation does not take. */
static IrRef build_size(IrBuilder *builder, IrType wide, IrRef count, uint64_t each) {
    unsigned width = ir_type_of(builder, count).width;
    if (width != wide.width) {
        count = IR_BUILD(builder, width < wide.width ? OP_ZEXT : OP_TRUNC, wide, count);
        ir_value(builder->function, count)->flags = width < wide.width ? 0 : IR_NUW;
    }
    IrRef size = IR_BUILD(builder, OP_MUL, wide, count, ir_add_number(builder->function, wide, each));
    ir_value(builder->function, size)->flags = IR_NUW;
    return size;
}

/* An alloca that may run many times, or whose size varies, is an allocation. */
static bool make_allocation(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    IrValue local = *ir_value(function, ref);
    for (IrRef user = 0; user < function->values.count; user++)
        if (ir_ops[ir_value(function, user)->op].shape == SHAPE_LIFETIME &&
            ir_value(function, user)->operands[0] == ref)
            return FAIL(lowering->error,
                        "a lifetime marker on an alloca of variable size, or outside the entry block");
    IrType wide = ir_integer(local.type.width);
    uint64_t each = ir_allocation_size(&function->owner->layout, *local.element);
    const IrValue *count = local.operand_count ? ir_operand(function, &local, 0) : NULL;
    /* The inliner moves an alloca of constant size out of a branch, however large it is. */
    if (count && count->op == OP_CONSTANT && each && count->lanes->bits > ir_all_ones(wide.width) / each)
        return FAIL(lowering->error, "an alloca whose constant size overflows");
    IrRef size = count && each ? build_size(builder, wide, local.operands[0], each)
                               : ir_add_number(function, wide, each);
    *ir_value(function, ref) = (IrValue){.op = OP_CALL,
                                         .type = local.type,
                                         .flags = IR_ALLOCATES,
                                         .name = local.name,
                                         .operand_count = 1,
                                         .operands = ARENA_COPY(function->owner->arena, IrRef, &size, 1)};
    IrFunction *callee = lower_make_callee(function, ref, "(alloca)");
    callee->effects =
        (IrEffects){.marks = IR_SPECULATABLE, .forbidden = (IR_READS | IR_WRITES) & ~IR_READS_INACCESSIBLE};
    callee->result_attributes =
        (IrAttributes){.marks = IR_NOUNDEF | IR_NONNULL, .alignment = local.immediate};
    ir_edit_attributes(callee, 0)->marks = IR_NOUNDEF;
    return true;
}

/* Every exception is taken to be the same one, and to land. With clauses it might not. */
static void make_exception(Lowering *lowering, IrFunction *function, IrRef ref) {
    IrValue *pad = ir_value(function, ref);
    *pad = (IrValue){
        .op = OP_CALL, .type = pad->type, .name = pad->name, .flags = pad->operand_count ? IR_ROUGH : 0};
    IrFunction *callee = lower_make_callee(function, ref, "(exception)");
    callee->effects = (IrEffects){.marks = IR_SPECULATABLE, .forbidden = IR_READS | IR_WRITES};
    callee->result_attributes.marks = IR_NOUNDEF;
    lowering->pair->is_partial = true;
}

static bool lower_effect(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const IrValue *value = ir_value(builder->function, ref);
    if (value->op == OP_ALLOCA && (value->operand_count || builder->place.block))
        return make_allocation(lowering, builder, ref);
    if (value->flags & IR_VOLATILE)
        make_access_observable(lowering, builder, ref);
    else if (value->op == OP_LANDINGPAD)
        make_exception(lowering, builder->function, ref);
    return true;
}

bool lower_effects(Lowering *lowering) {
    return lower_each_instruction(lowering, lower_effect);
}
