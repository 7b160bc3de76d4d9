/* Taking a value apart does harm only if its parts can share a pick. */
#include "oracle/repeated_undef.h"

#include "oracle/predicates.h"

/* May one pick of undef go into several lanes of its result? Any may, but those that are known to work lane
 * by lane. */
static bool ties_lanes(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    IrShape shape = ir_ops[value->op].shape;
    if (!ir_is_vector(value->type) || ir_is_builtin(function) || shape == SHAPE_SHUFFLE)
        return false;
    if (shape == SHAPE_INSERT_ELEMENT)
        return ir_operand(function, value, 2)->op != OP_CONSTANT ||
               ir_has_lane(ir_operand(function, value, 2), LANE_UNDEF);
    if (shape == SHAPE_CALL)
        return calls_by_prefix(function, value, "llvm.masked.");
    bool is_by_lanes = shape <= SHAPE_BITCAST || shape == SHAPE_PHI || shape == SHAPE_GEP;
    for (unsigned i = 0; is_by_lanes && i < value->operand_count; i++)
        is_by_lanes = ir_operand(function, value, i)->type.count == value->type.count;
    return !is_by_lanes;
}

/* `state` says whether lanes may be tied. One count serves all the lanes of an x86 shift. */
static bool repeats_operand(const IrFunction *function, const IrValue *call, const void *state) {
    const char *name = call->op == OP_CALL ? ir_callee(function, call)->name : "";
    bool is_x86 = string_starts_with(name, "llvm.x86.");
    bool takes_lanes_apart =
        string_starts_with(name, "llvm.masked.") ||
        (is_x86 && (strstr(name, ".ph") || strstr(name, ".pmadd") || strstr(name, ".pshuf")));
    return (is_x86 && (strstr(name, ".psl") || strstr(name, ".psr"))) ||
           (takes_lanes_apart && *(const bool *)state);
}

/* May one pick of undef go into several of the bytes that it writes? What is loaded has only the ties that
 * some other write has made. */
static bool ties_bytes(const IrFunction *function, const IrValue *write, const void *state) {
    (void)state;
    if (write->op == OP_MEMSET)
        return ir_operand(function, write, 1)->op != OP_CONSTANT ||
               ir_has_lane(ir_operand(function, write, 1), LANE_UNDEF);
    if (write->op != OP_STORE)
        return false;
    const IrValue *stored = ir_operand(function, write, 0);
    bool is_untied = stored->op == OP_CONSTANT || stored->op == OP_GLOBAL || stored->op == OP_ALLOCA ||
                     stored->op == OP_LOAD || stored->op == OP_FREEZE ||
                     (stored->op == OP_ARGUMENT && !runs_as_callee(function));
    return !is_untied && ir_store_size(&function->owner->layout, stored->type) > 1;
}

static bool reads_byte_by_byte(const IrFunction *function, const IrValue *load, const void *state) {
    (void)state;
    return function->is_library && load->op == OP_LOAD;
}

bool may_repeat_undef(const IrCase *subject) {
    return subject->functions.count > 1 &&
           (any_value(subject, repeats_operand, &(bool){any_value(subject, ties_lanes, NULL)}) ||
            (any_value(subject, reads_byte_by_byte, NULL) && any_value(subject, ties_bytes, NULL)));
}
