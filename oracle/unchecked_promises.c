/* Promises that a target may add, and that neither tier can see broken. Such a pair can be refuted, but not
 * proved. */
#include "oracle/calls.h"
#include "oracle/tiers.h"

typedef bool ValueTest(const IrFunction *function, const IrValue *value, const void *state);

static bool any_value(const IrCase *subject, ValueTest *holds, const void *state) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (holds(function, ir_value(function, ref), state))
                return true;
    }
    return false;
}

static bool calls_unknown(const IrFunction *function, const IrValue *call) {
    return call->op == OP_CALL && !ir_callee(function, call)->blocks.count &&
           !ir_is_builtin(ir_callee(function, call));
}

typedef struct {
    const char *callee;
    unsigned operand;
} Parameter;

static bool says_it_is_returned(const IrFunction *function, const IrValue *call, const void *state) {
    const Parameter *parameter = state;
    return calls_unknown(function, call) && strcmp(ir_callee(function, call)->name, parameter->callee) == 0 &&
           parameter->operand < call->operand_count &&
           call_operand_marks(function, call, parameter->operand) & IR_RETURNED;
}

static bool does_not_say_it_is_returned(const IrFunction *function, const IrValue *call, const void *state) {
    const Parameter *parameter = state;
    return calls_unknown(function, call) && strcmp(ir_callee(function, call)->name, parameter->callee) == 0 &&
           !says_it_is_returned(function, call, state);
}

/* Both tiers take `returned` for a fact about the callee, and not for a promise. `state` is the source. */
static bool adds_returned(const IrFunction *function, const IrValue *call, const void *state) {
    for (unsigned i = 0; calls_unknown(function, call) && i < call->operand_count; i++) {
        Parameter parameter = {ir_callee(function, call)->name, i};
        if (says_it_is_returned(function, call, &parameter) &&
            any_value(state, does_not_say_it_is_returned, &parameter))
            return true;
    }
    return false;
}

/* A pure call is no event, so it has no behaviour such as calling back. */
static bool may_recurse_purely(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_unknown(function, call) && call_is_pure(function, call) &&
           !(call_promises(function, call).marks & (IR_NORECURSE | IR_NOCALLBACK));
}

static size_t count_calls(const IrCase *subject, const char *name) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *call = function->values.items;
             call < function->values.items + function->values.count; call++)
            count += call->op == OP_CALL && strcmp(ir_callee(function, call)->name, name) == 0;
    }
    return count;
}

/* Both tiers give it one result for the same operands, but it may freeze poison. `state` is the source. */
static bool repeats_pure_call(const IrFunction *function, const IrValue *call, const void *state) {
    if (!calls_unknown(function, call) || !call_is_pure(function, call) || call->type.kind == IR_VOID)
        return false;
    size_t count = count_calls(function->owner, ir_callee(function, call)->name);
    return count > 1 && count > count_calls(state, ir_callee(function, call)->name);
}

static bool adds_norecurse(const Pair *pair) {
    const IrCase *target = pair->given[TARGET];
    for (size_t f = 0; f < target->functions.count; f++) {
        const IrFunction *after = target->functions.items[f];
        const IrFunction *before =
            f ? ir_find_function(pair->given[SOURCE], after->name) : ir_entry(pair->given[SOURCE]);
        if (after->blocks.count && after->effects.marks & IR_NORECURSE &&
            !(before && before->effects.marks & IR_NORECURSE))
            return true;
    }
    return false;
}

static bool loads_number(const IrFunction *function, const IrValue *load, const void *state) {
    (void)function, (void)state;
    return load->op == OP_LOAD && load->type.kind != IR_POINTER;
}

/* Does the pointer, or one that is derived from it, become a number: by a cast, or through memory? */
static bool may_become_number(const IrFunction *function, IrRef pointer, bool *is_seen) {
    if (is_seen[pointer])
        return false;
    is_seen[pointer] = true;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        for (unsigned i = 0; i < user->operand_count; i++)
            if (user->operands[i] == pointer &&
                (user->op == OP_PTRTOINT ||
                 (user->op == OP_STORE && !i && any_value(function->owner, loads_number, NULL)) ||
                 (user->op != OP_LOAD && ir_type_contains(user->type, IR_POINTER) &&
                  may_become_number(function, ref, is_seen))))
                return true;
    }
    return false;
}

static bool hides_exposed_pointer(const Pair *pair, Arena *arena) {
    const IrFunction *before = ir_entry(pair->given[SOURCE]);
    const IrFunction *after = ir_entry(pair->given[TARGET]);
    for (IrRef ref = 0; ref < after->argument_count; ref++)
        if (ir_attributes(ir_value(after, ref))->marks & ~ir_attributes(ir_value(before, ref))->marks &
                IR_NO_CAPTURE &&
            may_become_number(after, ref, ARENA_NEW(arena, bool, after->values.count)))
            return true;
    return false;
}

/* Is it made of nothing but what landing pads gave, and memory? */
static bool is_caught_exception(const IrFunction *function, const IrValue *value, unsigned depth) {
    enum { DEEPEST = 6 };
    if (value->op == OP_LANDINGPAD || value->op == OP_LOAD || depth == DEEPEST)
        return true;
    if (value->op != OP_PHI && value->op != OP_INSERT_VALUE && value->op != OP_EXTRACT_VALUE)
        return false;
    for (unsigned i = 0; i < value->operand_count; i++) {
        const IrValue *operand = ir_operand(function, value, i);
        bool is_blank = value->op == OP_INSERT_VALUE && !i && operand->op == OP_CONSTANT;
        if (!is_blank && !is_caught_exception(function, operand, depth + 1))
            return false;
    }
    return true;
}

static bool resumes_something_else(const IrFunction *function, const IrValue *resume, const void *state) {
    (void)state;
    return resume->op == OP_RESUME && resume->operand_count &&
           !is_caught_exception(function, ir_operand(function, resume, 0), 0);
}

const char *unchecked_promise(const Pair *pair, Arena *arena) {
    const IrCase *source = pair->given[SOURCE];
    const IrCase *target = pair->given[TARGET];
    if (any_value(target, adds_returned, source))
        return "the target newly says that an unknown callee returns an operand";
    if (any_value(target, repeats_pure_call, source))
        return "the target may repeat a call whose result may vary";
    if (adds_norecurse(pair) && any_value(target, may_recurse_purely, NULL))
        return "the target is newly norecurse, and a callee that touches no memory may still call back";
    if (hides_exposed_pointer(pair, arena))
        return "the target newly promises not to capture a pointer that may become a number";
    return any_value(source, resumes_something_else, NULL) || any_value(target, resumes_something_else, NULL)
               ? "what is given to resume is not compared, and it may not be the exception that was caught"
               : NULL;
}
