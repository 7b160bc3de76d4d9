/* Steps that come before the ledger is opened. They only take away code that cannot run, or bodies that are
 * not followed. */
#include "oracle/lower/steps.h"

/* Only an unknown callee is given the operands that have no parameter. */
static bool reads_variable_arguments(const IrFunction *function) {
    for (IrRef ref = 0; function->is_variadic && ref < function->values.count; ref++)
        if (ir_value(function, ref)->op == OP_CALL &&
            string_starts_with(ir_callee(function, ir_value(function, ref))->name, "llvm.va_start"))
            return true;
    return false;
}

/* A function that others can call is checked by itself. One that is available_externally loses its body once
 * the optimizer has looked at it. */
static const char *doubt_about_body(const IrFunction *before, const IrFunction *after, Arena *arena) {
    if (!before->blocks.count || (before->internal && !after->blocks.count))
        return string_format(arena, "@%s has a body on one side only", before->name);
    return before->internal && !ir_equal(ir_case_of(before, arena), ir_case_of(after, arena))
               ? string_format(arena, "@%s reads variable arguments, and has changed", before->name)
               : NULL;
}

bool lower_unfollowed_bodies(Lowering *lowering) {
    IrCase *subject = lowering->subject;
    bool *is_unfollowed = ARENA_NEW(subject->arena, bool, subject->functions.count);
    is_unfollowed[0] = reads_variable_arguments(ir_entry(subject));
    for (size_t f = 1; f < subject->functions.count; f++) {
        IrFunction *function = subject->functions.items[f];
        const IrFunction *given = lowering->pair->given[lowering->side]->functions.items[f];
        const IrFunction *twin = ir_is_builtin(function) && !function->is_library
                                     ? NULL
                                     : ir_find_function(lowering->other, function->name);
        is_unfollowed[f] =
            reads_variable_arguments(given) ||
            (twin && (!twin->blocks.count != !given->blocks.count || reads_variable_arguments(twin)));
        if (!is_unfollowed[f])
            continue;
        const char *doubt =
            lowering->side == TARGET && twin ? doubt_about_body(twin, given, subject->arena) : NULL;
        lowering->pair->doubt = doubt ? doubt : lowering->pair->doubt;
        function->blocks.count = 0;
        function->values.count = function->argument_count;
    }
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrValue *call = function->values.items; call < function->values.items + function->values.count;
             call++) {
            if (call->op == OP_CALL && !call->immediate && is_unfollowed[0])
                return FAIL(lowering->error, "recursion into a function that reads variable arguments");
            call->flags |= call->op == OP_CALL && is_unfollowed[call->immediate] ? IR_ROUGH : 0;
        }
    }
    return true;
}

/* A lifetime.start makes its local dead at first even if it can never run, so that must outlast its block. */
bool lower_late_locals(Lowering *lowering) {
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        const IrFunction *function = lowering->subject->functions.items[f];
        const bool *is_late = ir_find_late_locals(function, function->owner->arena);
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (is_late[ref] && ir_value(function, ref)->op == OP_ALLOCA)
                ir_value(function, ref)->flags |= IR_STARTS_DEAD;
    }
    return true;
}

static bool has_needless_invoke(const IrFunction *function, uint32_t block) {
    IrRefs list = function->blocks.items[block].instructions;
    return ir_terminator(function, block)->op == OP_INVOKE &&
           call_promises(function, ir_value(function, list.items[list.count - 2])).marks & IR_NOUNWIND;
}

/* An invoke of what cannot unwind is a call. */
bool lower_needless_invokes(Lowering *lowering) {
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        const IrFunction *function = lowering->subject->functions.items[f];
        for (uint32_t block = 0; block < function->blocks.count; block++) {
            if (!has_needless_invoke(function, block))
                continue;
            IrRefs list = function->blocks.items[block].instructions;
            IrValue *end = ir_terminator(function, block);
            ir_value(function, list.items[list.count - 2])->flags &= ~(IrFlags)IR_INVOKED;
            end->op = OP_BR;
            end->link_count = 1;
        }
    }
    return true;
}
