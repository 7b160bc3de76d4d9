/* Lowering what definitions promise of their parameters. */
#include "oracle/lower/steps.h"
#include "oracle/objects.h"

static void build_implicit_copy(IrBuilder *builder, IrRef to, IrRef from, uint64_t size) {
    IrFunction *function = builder->function;
    IrRef copy = IR_BUILD(builder, OP_MEMMOVE, (IrType){0}, to, from,
                          ir_add_number(function, ir_integer(function->owner->layout.pointer_width), size));
    ir_value(function, copy)->flags = IR_IMPLICIT;
}

/* What a function may do through a pointer. */
enum { USE_READS = 1, USE_WRITES = 2, USE_CAPTURES = 4 };

static unsigned use_by_call(const IrFunction *function, const IrValue *call, unsigned operand) {
    unsigned marks = call_operand_marks(function, call, operand);
    if (marks & IR_BYVAL)
        return USE_READS;
    return (marks & IR_NO_READ ? 0U : USE_READS) | (marks & IR_NO_WRITE ? 0U : USE_WRITES) |
           ((marks & IR_CAPTURE_MARKS) == (IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE)
                ? 0U
                : USE_READS | USE_WRITES | USE_CAPTURES);
}

static unsigned uses_of(const IrFunction *function, IrRef pointer) {
    unsigned uses = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        IrShape shape = ir_ops[user->op].shape;
        for (unsigned i = 0; i < user->operand_count; i++) {
            if (user->operands[i] != pointer)
                continue;
            if (shape == SHAPE_LOAD || (shape == SHAPE_TRANSFER && i == 1))
                uses |= USE_READS;
            else if (shape == SHAPE_TRANSFER || shape == SHAPE_FILL || (shape == SHAPE_STORE && i == 1))
                uses |= USE_WRITES;
            else if (shape == SHAPE_GEP || shape == SHAPE_CALL)
                uses |= shape == SHAPE_GEP ? uses_of(function, ref) : use_by_call(function, user, i);
            else
                uses |= USE_READS | USE_WRITES | USE_CAPTURES;
        }
    }
    return uses;
}

/* The rows that hold of a fresh copy which is used in those ways. */
static IrRows true_of_copy(unsigned uses) {
    IrRows rows = ROWS_OF(BYVAL) | ROWS_OF(NOUNDEF) | ROWS_OF(NONNULL) | ROWS_OF(NOALIAS) |
                  ROWS_OF(WRITABLE) | ROWS_OF(DEAD_ON_RETURN) | ROWS_OF(DEAD_ON_UNWIND) | ROWS_OF(NOT_FREED);
    rows |= uses & USE_READS ? 0 : ROWS_OF(WRITEONLY);
    rows |= uses & USE_WRITES ? 0 : ROWS_OF(READONLY);
    rows |= uses & USE_CAPTURES ? 0 : ROWS_OF(CAPTURES) | ROWS_OF(READ_PROVENANCE);
    return uses ? rows : rows | ROWS_OF(READNONE);
}

/* The function works on a local copy. That is argument memory, but the tiers do not know it. */
static void copy_on_entry(Lowering *lowering, IrFunction *function, IrRef argument) {
    IrAttributes *promised = ir_edit_attributes(function, argument);
    const IrLayout *layout = &function->owner->layout;
    uint64_t size = ir_allocation_size(layout, *promised->pointee);
    unsigned uses = uses_of(function, argument);
    ledger_discharge(lowering->ledger, function->origin, SLOT_FIRST_OPERAND + argument,
                     true_of_copy(uses) | (promised->dereferenceable <= size ? ROWS_OF(DEREFERENCEABLE) : 0));
    unsigned accesses =
        (uses & USE_READS ? IR_READS_ARGUMENTS : 0U) | (uses & USE_WRITES ? IR_WRITES_ARGUMENTS : 0U);
    function->effects.forbidden &= ~accesses;
    IrBuilder builder = {function, {0}};
    IrRef copy =
        ir_build_local(&builder, *promised->pointee,
                       promised->alignment ? promised->alignment : ir_alignment(layout, *promised->pointee));
    ir_replace_uses(function, argument, copy);
    build_implicit_copy(&builder, copy, argument, size);
    *promised =
        (IrAttributes){.marks = IR_BYVAL, .pointee = promised->pointee, .alignment = promised->alignment};
}

/* A volatile or an atomic store may not be the first to write what a parameter initializes. */
static bool has_special_store(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (ir_value(subject->functions.items[f], ref)->flags & (IR_VOLATILE | IR_SYNCHRONIZES))
                return true;
    return false;
}

static void lower_parameter(Lowering *lowering, IrFunction *function, IrRef argument) {
    IrAttributes *promised = ir_edit_attributes(function, argument);
    if (promised->marks & IR_BYVAL)
        copy_on_entry(lowering, function, argument);
    if (promised->initialized_count && has_special_store(function->owner))
        promised->initialized_count = 0;
    uint64_t returned_size =
        promised->marks & IR_SRET ? ir_store_size(&function->owner->layout, *promised->pointee) : 0;
    if (returned_size > promised->dereferenceable)
        promised->dereferenceable = returned_size;
    if (returned_size && !promised->alignment)
        promised->alignment = ir_alignment(&function->owner->layout, *promised->pointee);
    /* The LangRef has the bytes loaded and stored back on entry. */
    uint64_t size = promised->dereferenceable > promised->dereferenceable_or_null
                        ? promised->dereferenceable
                        : promised->dereferenceable_or_null;
    if (size && (promised->marks & IR_WRITABLE ||
                 (returned_size && lowering->pair->release < ir_rows[ROW_WRITABLE].since)))
        build_implicit_copy(&(IrBuilder){function, {0}}, argument, argument, size);
    ledger_discharge(lowering->ledger, function->origin, SLOT_FIRST_OPERAND + argument,
                     ROWS_OF(WRITABLE) | ROWS_OF(SRET));
}

bool lower_parameters(Lowering *lowering) {
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        IrFunction *function = lowering->subject->functions.items[f];
        if (!ir_is_users_definition(function))
            continue;
        for (IrRef ref = 0; ref < function->argument_count; ref++)
            if (ir_value(function, ref)->attributes)
                lower_parameter(lowering, function, ref);
    }
    return true;
}

static bool forget_pointer_promises(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const IrRows tagged = ROWS_OF(READONLY) | ROWS_OF(WRITEONLY) | ROWS_OF(CAPTURES);
    (void)lowering;
    IrValue *call = ir_value(builder->function, ref);
    IrFunction *callee = call->op == OP_CALL ? ir_callee(builder->function, call) : NULL;
    if (!callee || !callee->blocks.count)
        return true;
    callee->effects.forbidden = 0;
    if (call->effects)
        call->effects->forbidden = 0;
    for (unsigned i = 0; i < call->operand_count; i++) {
        if (call->operand_attributes)
            ir_drop_attributes(&call->operand_attributes[i], tagged);
        if (i < callee->argument_count)
            ir_drop_attributes(ir_edit_attributes(callee, i), tagged);
    }
    return true;
}

/* Where tags cannot follow them, they are dropped, and so are left over in the ledger. */
bool lower_callee_promises(Lowering *lowering) {
    ir_tidy(lowering->subject, IR_KEEP_UNUSED);
    return can_track_callee_promises(lowering->subject, lowering->subject->arena) ||
           lower_each_instruction(lowering, forget_pointer_promises);
}
