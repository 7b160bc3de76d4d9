/* A call is bound by the attributes of its callee as well as by its own. */
#include "oracle/calls.h"

#include "ir/attachments.h"
#include "oracle/world.h"

IrEffects call_promises(const IrFunction *caller, const IrValue *call) {
    IrEffects promises = ir_callee(caller, call)->effects;
    if (call->effects) {
        promises.marks |= call->effects->marks;
        promises.forbidden |= call->effects->forbidden;
    }
    if (promises.marks & IR_SPECULATABLE) { /* it has no effect but its result */
        promises.marks |= IR_NOUNWIND | IR_WILLRETURN | IR_NOFREE | IR_NOSYNC;
        promises.forbidden |= IR_WRITES;
    }
    return promises;
}

unsigned call_operand_marks(const IrFunction *caller, const IrValue *call, unsigned operand) {
    unsigned marks = ir_operand_attributes(call, operand)->marks;
    bool has_parameter = call->op == OP_CALL && operand < ir_callee(caller, call)->argument_count;
    return has_parameter ? marks | ir_attributes(ir_value(ir_callee(caller, call), operand))->marks : marks;
}

bool call_is_pure(const IrFunction *caller, const IrValue *call) {
    IrEffects promises = call_promises(caller, call);
    return promises.forbidden == (IR_READS | IR_WRITES) && promises.marks & IR_NOUNWIND &&
           promises.marks & (IR_WILLRETURN | IR_MUSTPROGRESS) && !(promises.marks & IR_NORETURN);
}

unsigned argument_tags(unsigned marks) {
    return TAG_ARGUMENT | (marks & IR_NO_READ ? TAG_NO_READ : 0) | (marks & IR_NO_WRITE ? TAG_NO_WRITE : 0) |
           (marks & IR_NO_CAPTURE ? TAG_NO_CAPTURE : 0) |
           ((marks & (IR_NO_CAPTURE | IR_CAPTURE_BY_RETURN)) == IR_NO_CAPTURE ? TAG_NO_RETURN : 0);
}

Provenance secrecy_tags(unsigned marks) {
    if (!(marks & IR_NO_ADDRESS_CAPTURE))
        return 0;
    return TAG_SECRET_ADDRESS | (marks & IR_MAY_TEST_NULL ? 0U : TAG_SECRET_NULLNESS) |
           (marks & IR_CAPTURE_BY_RETURN ? 0U : TAG_SECRET_FROM_CALLER);
}

Provenance secrets_told_to(unsigned marks) {
    return (TAG_SECRET_ADDRESS | TAG_SECRET_NULLNESS) & ~secrecy_tags(marks);
}

bool is_null_test(const IrFunction *function, const IrValue *compare) {
    for (unsigned i = 0; compare->immediate <= IR_ULE && i < 2; i++)
        if (ir_operand(function, compare, i)->op == OP_CONSTANT)
            return true;
    return false;
}

Provenance secrets_seen_by(const IrFunction *function, const IrValue *observer) {
    bool tests_null = observer->op == OP_ICMP && is_null_test(function, observer);
    for (unsigned i = 0; tests_null && i < 2; i++) { /* without inbounds, it tests for some other address */
        const IrValue *operand = ir_operand(function, observer, i);
        tests_null = operand->op != OP_GEP || operand->flags & IR_INBOUNDS;
    }
    return tests_null ? TAG_SECRET_NULLNESS : TAG_SECRET_ADDRESS;
}

/* A hash of how one value is passed. A call has its own attributes and those of its callee. */
static uint64_t passing_of(const IrLayout *layout, const IrAttributes *one, const IrAttributes *other) {
    IrRows rows = ir_rows_on((IrHolder){.attributes = one}) | ir_rows_on((IrHolder){.attributes = other});
    uint64_t hash = (uint64_t)(rows & ir_rows_with_role(ROLE_ABI));
    const IrAttributes *sret = one->marks & IR_SRET ? one : other;
    if (sret->marks & IR_SRET)
        hash = hash_combine(hash, ir_allocation_size(layout, *sret->pointee));
    const IrAttributes *byval = one->marks & IR_BYVAL ? one : other;
    if (byval->marks & IR_BYVAL) /* these say where it lies on the stack */
        hash = hash_combine(hash_combine(hash, ir_allocation_size(layout, *byval->pointee)),
                            byval->alignment ? byval->alignment : ir_alignment(layout, *byval->pointee));
    return hash;
}

uint64_t call_passing(const IrFunction *callee, const IrValue *call) {
    const IrLayout *layout = &callee->owner->layout;
    uint64_t hash = hash_combine(
        hash_combine(callee->convention, callee->variadic_from),
        passing_of(layout, call ? ir_attributes(call) : &ir_no_attributes, &callee->result_attributes));
    for (IrRef ref = 0; ref < callee->argument_count; ref++)
        hash =
            hash_combine(hash, passing_of(layout, call ? ir_operand_attributes(call, ref) : &ir_no_attributes,
                                          ir_attributes(ir_value(callee, ref))));
    return hash;
}

static uint64_t hash_of_type(uint64_t hash, IrType type) {
    hash = hash_combine(hash_combine(hash_combine(hash, type.kind), type.width),
                        (2ULL * type.count) + type.packed);
    for (unsigned i = 0; ir_is_aggregate(type) && i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        hash = hash_of_type(hash, type.members[i]);
    return hash;
}

uint64_t call_signature(const IrFunction *caller, const IrValue *call) {
    const IrLayout *layout = &caller->owner->layout;
    uint64_t hash = hash_of_type(call_passing(ir_callee(caller, call), call), call->type);
    hash = hash_combine(hash, passing_of(layout, ir_attributes(call), &ir_no_attributes));
    for (unsigned i = 0; i < call->operand_count; i++)
        hash = hash_of_type(
            hash_combine(hash, passing_of(layout, ir_operand_attributes(call, i), &ir_no_attributes)),
            ir_operand(caller, call, i)->type);
    return hash;
}
