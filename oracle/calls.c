/* A call is bound by the attributes of its callee as well as by its own. */
#include "oracle/calls.h"

#include "oracle/world.h"

IrEffects call_promises(const IrFunction *caller, const IrValue *call) {
    IrEffects promises = ir_callee(caller, call)->effects;
    if (call->effects) {
        promises.marks |= call->effects->marks;
        promises.forbidden |= call->effects->forbidden;
    }
    return promises;
}

unsigned call_operand_marks(const IrFunction *caller, const IrValue *call, unsigned operand) {
    unsigned marks = ir_operand_attributes(call, operand)->marks;
    return call->op == OP_CALL ? marks | ir_attributes(ir_value(ir_callee(caller, call), operand))->marks
                               : marks;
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
