/* Nothing outside a module can look at its internal variables, and the optimizer may keep them in another
 * form. So what one is left with counts only if a later call shows it. */
#include "oracle/check.h"

#include "ir/build.h"
#include "ir/edit.h"

bool rests_on_private_global(const Verdict *verdict) {
    const Mismatch *mismatch = &verdict->witness.mismatch;
    return (mismatch->place == AT_MEMORY || mismatch->place == AT_NEW_STORE) &&
           pair_is_private(verdict->pair, mismatch->object);
}

/* The new entry has two sets of arguments, and returns the second result. */
static IrCase *called_twice(const IrCase *original, Arena *arena) {
    IrCase *subject = ir_copy(original, arena);
    IrFunction *old = ir_entry(subject);
    IrFunction *entry = ir_add_function(subject, "(twice)", old->result);
    uint32_t last = (uint32_t)subject->functions.count - 1;
    for (uint32_t f = 0; f < last; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++) {
            IrValue *call = ir_value(subject->functions.items[f], ref);
            call->immediate = call->op == OP_CALL && !call->immediate ? last : call->immediate;
        }
    for (size_t i = 0; i < subject->globals.count; i++)
        if (subject->globals.items[i].function == 1)
            subject->globals.items[i].function = last + 1;
    subject->functions.items[0] = entry;
    subject->functions.items[last] = old;
    old->name = "(once)";
    entry->effects.marks = old->effects.marks & IR_NULL_IS_VALID;
    IrRef *arguments = ARENA_NEW(arena, IrRef, 2 * (size_t)old->argument_count);
    for (IrRef ref = 0; ref < 2 * old->argument_count; ref++)
        arguments[ref] = ir_add_argument(entry, ir_value(old, ref % old->argument_count)->type);
    IrBuilder builder = {entry, {ir_add_block(entry), 0}};
    IrRef result = IR_NONE;
    for (size_t call = 0; call < 2; call++)
        result =
            ir_with_immediate(&builder,
                              ir_build_list(&builder, OP_CALL, old->result,
                                            arguments + (call * old->argument_count), old->argument_count),
                              last);
    ir_build_list(&builder, OP_RET, (IrType){0}, &result, old->result.kind != IR_VOID);
    ir_tidy(subject, IR_KEEP_UNUSED);
    return subject;
}

bool second_call_shows_it(Oracle *oracle, const IrCase *source, const IrCase *target,
                          const OracleOptions *options, Arena *arena) {
    OracleOptions twice = *options;
    twice.hides_private_globals = true;
    twice.first_try = NULL;
    return oracle_check(oracle, called_twice(source, arena), called_twice(target, arena), &twice, arena)
               .kind == VERDICT_INCORRECT;
}
