/* What a target may have gained that neither the evaluator nor the solver holds it to. Such a pair can still
 * be refuted, but a proof of it would be none. */
#include "base/hash.h"
#include "oracle/lower/steps.h"

static const char *gain_of_parameter(const IrFunction *before, const IrFunction *after, IrRef ref) {
    unsigned marks = ir_attributes(ir_value(after, ref))->marks;
    unsigned gained = marks & ~ir_attributes(ir_value(before, ref))->marks;
    if (gained & (IR_DEAD_ON_RETURN | IR_DEAD_ON_UNWIND | IR_READ_CAPTURE) ||
        (gained & IR_NOALIAS && after->owner->functions.count > 1))
        return "a parameter has gained noalias, read_provenance, dead_on_return or dead_on_unwind, which it is not fully held to";
    bool forbids_reading =
        gained & IR_NO_READ || after->effects.forbidden & ~before->effects.forbidden & IR_READS_ARGUMENTS;
    return marks & IR_BYVAL && forbids_reading && ir_count_uses(after, ref)
               ? "a byval argument may be read, despite an attribute"
               : NULL;
}

static bool has_volatile_access(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (ir_value(subject->functions.items[f], ref)->flags & IR_VOLATILE)
                return true;
    return false;
}

static const char *gain_of_definition(const IrFunction *before, const IrFunction *after) {
    if (after->result_attributes.marks & ~before->result_attributes.marks & IR_NOALIAS)
        return "a function has gained noalias on its result, which it is not held to";
    if (ir_find_trait(&after->effects, " memory(") && !ir_find_trait(&before->effects, " memory("))
        return "a function has gained a memory attribute that sets errno or a target's state apart, which it is not held to";
    bool is_volatile = has_volatile_access(after->owner);
    if (is_volatile && (after->effects.marks & ~before->effects.marks & IR_NOSYNC ||
                        after->effects.forbidden & ~before->effects.forbidden &
                            (IR_READS_INACCESSIBLE | IR_WRITES_INACCESSIBLE)))
        return "a function with a volatile access has gained nosync or a memory attribute, which it is not held to";
    const char *gain = NULL;
    for (IrRef ref = 0; !gain && ir_same_signature(before, after) && ref < after->argument_count; ref++)
        gain = is_volatile && ir_attributes(ir_value(after, ref))->initialized_count
                   ? "a volatile store may be the first to write what a parameter initializes"
                   : gain_of_parameter(before, after, ref);
    return gain;
}

/* A hash of the promises that a call makes and is not held to; 0 if it makes none. */
static uint64_t unchecked_promises(const IrFunction *caller, const IrValue *call) {
    const IrFunction *callee = ir_callee(caller, call);
    uint64_t hash =
        callee->is_library ? 0 : ir_attributes(call)->marks & ~callee->result_attributes.marks & IR_NOALIAS;
    for (unsigned i = 0; i < call->operand_count; i++) {
        const IrAttributes *promised = ir_operand_attributes(call, i);
        for (const IrRange *range = promised->initialized;
             range && range < promised->initialized + promised->initialized_count; range++)
            hash = hash_combine(hash_combine(hash + i, (uint64_t)range->low), (uint64_t)range->high);
    }
    return hash;
}

/* How often a case calls the function of that name; and how often with those promises. */
typedef struct {
    size_t all, alike;
} CallCounts;

static CallCounts count_calls(const IrCase *subject, const char *name, uint64_t promises) {
    CallCounts counts = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            if (value->op != OP_CALL || strcmp(ir_callee(function, value)->name, name) != 0)
                continue;
            counts.all++;
            counts.alike += unchecked_promises(function, value) == promises;
        }
    }
    return counts;
}

static bool doubt_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const IrValue *call = ir_value(builder->function, ref);
    if (call->op != OP_CALL)
        return true;
    const char *name = ir_callee(builder->function, call)->name;
    uint64_t promises = unchecked_promises(builder->function, call);
    bool must_not_overlap = string_in_list(name, "strcpy stpcpy strncpy stpncpy strcat strncat");
    if (!promises && !must_not_overlap)
        return true;
    CallCounts before = count_calls(lowering->other, name, promises);
    if (promises && (!before.all || before.alike < before.all))
        lowering->pair->doubt =
            "a call has gained noalias on its result, or initializes on an operand, which it is not held to";
    else if (must_not_overlap && before.all < count_calls(lowering->subject, name, 0).all)
        lowering->pair->doubt = "a new call copies a string, and its operands may overlap";
    return true;
}

bool lower_note_doubts(Lowering *lowering) {
    if (lowering->side == SOURCE)
        return true;
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        const IrFunction *function = lowering->subject->functions.items[f];
        const IrFunction *twin =
            f ? ir_find_function(lowering->other, function->name) : ir_entry(lowering->other);
        const char *gain = twin && function->blocks.count && !ir_is_builtin(function)
                               ? gain_of_definition(twin, function)
                               : NULL;
        lowering->pair->doubt = gain ? gain : lowering->pair->doubt;
    }
    return lower_each_instruction(lowering, doubt_call);
}
