/* Asking whether a case has an instruction of some kind. */
#pragma once

#include "oracle/calls.h"

typedef bool ValueTest(const IrFunction *function, const IrValue *value, const void *state);

static inline size_t count_values(const IrCase *subject, ValueTest *holds, const void *state) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            count += holds(subject->functions.items[f], ir_value(subject->functions.items[f], ref), state);
    return count;
}

static inline bool any_value(const IrCase *subject, ValueTest *holds, const void *state) {
    return count_values(subject, holds, state);
}

static inline bool calls_declaration(const IrFunction *function, const IrValue *call) {
    return call->op == OP_CALL && !ir_callee(function, call)->blocks.count;
}

static inline bool calls_unknown(const IrFunction *function, const IrValue *call) {
    return calls_declaration(function, call) &&
           (!ir_is_builtin(ir_callee(function, call)) ||
            string_starts_with(ir_callee(function, call)->name, IR_INDIRECT));
}

/* Lowering leaves many functions of the library without a body, and takes that of a variadic function away.
 */
static inline bool may_call_unknown(const IrFunction *function, const IrValue *call) {
    return calls_unknown(function, call) ||
           (call->op == OP_CALL &&
            (ir_callee(function, call)->is_library ||
             (ir_callee(function, call)->is_variadic && !ir_is_builtin(ir_callee(function, call)))));
}

static inline bool calls_helper(const IrFunction *function, const IrValue *call) {
    return call->op == OP_CALL && ir_is_users_definition(ir_callee(function, call));
}

static inline bool has_write(const IrCase *subject) {
    return ir_contains(subject, OP_STORE) || ir_contains(subject, OP_MEMSET) ||
           ir_contains(subject, OP_MEMCPY) || ir_contains(subject, OP_MEMMOVE);
}

/* Stores through one pointer, and loads through another, show whether the two are equal. */
static inline bool either_may_probe_pointers(const IrCase *const sides[2]) {
    return (has_write(sides[0]) && ir_contains(sides[0], OP_LOAD)) ||
           (has_write(sides[1]) && ir_contains(sides[1], OP_LOAD));
}

/* May an unknown callee give a number that it has made of that operand, if that is a pointer? */
static inline bool may_return_as_number(const IrFunction *function, const IrValue *call, unsigned operand) {
    unsigned marks = call_operand_marks(function, call, operand);
    return calls_unknown(function, call) && call->type.kind != IR_VOID && call->type.kind != IR_POINTER &&
           (marks & (IR_NO_CAPTURE | IR_CAPTURE_BY_RETURN)) != IR_NO_CAPTURE;
}

static inline bool may_number_pointer(const IrFunction *function, const IrValue *call) {
    for (unsigned i = 0; call->op == OP_CALL && i < call->operand_count; i++)
        if (ir_type_contains(ir_operand(function, call, i)->type, IR_POINTER) &&
            may_return_as_number(function, call, i))
            return true;
    return false;
}

static inline bool sets_argument_memory_apart(unsigned forbidden) {
    return (forbidden & (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS)) !=
           (forbidden & (IR_READS_OTHER | IR_WRITES_OTHER)) / IR_READS_OTHER;
}

/* The marks that a call itself puts on any of its operands; 0 for anything but a call. */
static inline unsigned marks_written_on_operands(const IrValue *call) {
    unsigned marks = 0;
    for (unsigned i = 0; call->op == OP_CALL && i < call->operand_count; i++)
        marks |= ir_operand_attributes(call, i)->marks;
    return marks;
}

/* Before lowering, a call of the library or of an intrinsic may stand for accesses. */
static inline bool is_access(const IrFunction *function, const IrValue *value) {
    for (unsigned i = 0; value->op == OP_CALL && ir_is_builtin(ir_callee(function, value)) &&
                         !calls_unknown(function, value) && i < value->operand_count;
         i++)
        if (ir_operand(function, value, i)->type.kind == IR_POINTER)
            return true;
    return ir_op_accesses_memory(value->op);
}

static inline bool either_has_value(const IrCase *const sides[2], ValueTest *holds, const void *state) {
    return any_value(sides[0], holds, state) || any_value(sides[1], holds, state);
}

/* `state` is the beginning of the callee's name. */
static inline bool calls_by_prefix(const IrFunction *function, const IrValue *call, const void *state) {
    return call->op == OP_CALL && string_starts_with(ir_callee(function, call)->name, state);
}

/* `state` is a list of names. */
static inline bool calls_one_of(const IrFunction *function, const IrValue *call, const void *state) {
    return call->op == OP_CALL && string_in_list(ir_callee(function, call)->name, state);
}

static inline bool calls_entry(const IrFunction *function, const IrValue *call, const void *state) {
    (void)function, (void)state;
    return call->op == OP_CALL && call->immediate == 0;
}

/* Any function but the entry does, and so does an entry that recurses. */
static inline bool runs_as_callee(const IrFunction *function) {
    return function != ir_entry(function->owner) || any_value(function->owner, calls_entry, NULL);
}

/* Does it call a function that the user has defined? */
static inline bool has_helper(const IrCase *subject) {
    for (size_t f = 1; f < subject->functions.count; f++)
        if (ir_is_users_definition(subject->functions.items[f]))
            return true;
    return runs_as_callee(ir_entry(subject));
}
