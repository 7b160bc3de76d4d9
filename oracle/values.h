/* Asking whether a case has an instruction of some kind. */
#pragma once

#include "ir/ir.h"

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
    return calls_declaration(function, call) && !ir_is_builtin(ir_callee(function, call));
}
