/* A call is bound by the attributes of its callee as well as by its own. */
#include "oracle/calls.h"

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
