/* Places where the evaluator and the solver share a simplification that could make a verdict false. Each is a
 * row, with a test for the pairs that it could matter to. */
#include "ir/aliasing.h"
#include "oracle/calls.h"
#include "oracle/tiers.h"
#include "oracle/values.h"

static bool is_load_with(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function;
    return value->op == OP_LOAD && (value->flags & IR_VOLATILE) == *(const IrFlags *)state;
}

static bool rounds(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return ir_op_has(value->op, TRAIT_ROUNDS) && !(value->flags & IR_NNAN);
}

static bool may_pick_other_nans(const Pair *pair) {
    return pair_has_other_nans(pair) && any_value(pair->given[SOURCE], rounds, NULL);
}

static bool drops_load_near_volatile(const Pair *pair) {
    return any_value(pair->given[SOURCE], is_load_with, &(IrFlags){IR_VOLATILE}) &&
           count_values(pair->given[TARGET], is_load_with, &(IrFlags){0}) <
               count_values(pair->given[SOURCE], is_load_with, &(IrFlags){0});
}

static bool is_pure_call(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_unknown(function, call) && call_is_pure(function, call);
}

static bool multiplies_pure_calls_of_undef(const Pair *pair) {
    size_t before = count_values(pair->given[SOURCE], is_pure_call, NULL);
    return (pair->has_undef[SOURCE] || pair->has_undef_inputs) && before &&
           count_values(pair->given[TARGET], is_pure_call, NULL) > before;
}

/* What a call of an unknown function must not newly say. */
typedef struct {
    const IrCase *source;
    uint32_t marks, pure_marks, forbidden, operand_marks;
    const IrFunction *caller; /* of the target's call that is being compared */
    const IrValue *call;
} Addition;

static bool says_less(const IrFunction *function, const IrValue *call, const void *state) {
    const Addition *addition = state;
    if (call->op != OP_CALL ||
        strcmp(ir_callee(function, call)->name, ir_callee(addition->caller, addition->call)->name) != 0)
        return false;
    IrEffects before = call_promises(function, call);
    IrEffects after = call_promises(addition->caller, addition->call);
    bool less = after.marks & ~before.marks &
                    (addition->marks | (call_is_pure(function, call) ? addition->pure_marks : 0)) ||
                after.forbidden & ~before.forbidden & addition->forbidden;
    for (unsigned i = 0; i < call->operand_count && i < addition->call->operand_count; i++)
        less |= call_operand_marks(addition->caller, addition->call, i) &
                ~call_operand_marks(function, call, i) & addition->operand_marks;
    return less;
}

static bool says_more(const IrFunction *function, const IrValue *call, const void *state) {
    Addition addition = *(const Addition *)state;
    addition.caller = function;
    addition.call = call;
    return calls_unknown(function, call) && any_value(addition.source, says_less, &addition);
}

static bool adds_promise_about_recursion(const Pair *pair) {
    return any_value(pair->given[TARGET], says_more,
                     &(Addition){pair->given[SOURCE], IR_NORECURSE, .pure_marks = IR_NOCALLBACK});
}

static bool may_only_write(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    unsigned forbidden = function->effects.forbidden;
    return function->blocks.count &&
           (forbidden & IR_READS & ~(forbidden >> 1) ||
            (ir_attributes(value)->marks & (IR_NO_READ | IR_NO_WRITE)) == IR_NO_READ);
}

static bool forbids_reading_back(const Pair *pair) {
    return any_value(pair->given[SOURCE], may_only_write, NULL) &&
           any_value(pair->given[TARGET], says_more,
                     &(Addition){pair->given[SOURCE], .forbidden = IR_READS, .operand_marks = IR_NO_READ});
}

static bool sets_argument_memory_apart(unsigned forbidden) {
    return (forbidden & (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS)) !=
           (forbidden & (IR_READS_OTHER | IR_WRITES_OTHER)) / IR_READS_OTHER;
}

static bool hides_pointer_in_argument(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && ir_is_aggregate(value->type) &&
           ir_type_contains(value->type, IR_POINTER) && function->blocks.count &&
           sets_argument_memory_apart(function->effects.forbidden);
}

static bool helper_stores_pointer(const IrFunction *function, const IrValue *store, const void *state) {
    (void)state;
    return store->op == OP_STORE && function != ir_entry(function->owner) && !ir_is_builtin(function) &&
           ir_type_contains(ir_operand(function, store, 0)->type, IR_POINTER);
}

static bool calls_helper_by_argument_memory(const IrFunction *function, const IrValue *call,
                                            const void *state) {
    (void)state;
    return call->op == OP_CALL && !calls_declaration(function, call) &&
           !ir_is_builtin(ir_callee(function, call)) &&
           sets_argument_memory_apart(call_promises(function, call).forbidden);
}

/* A pointer in an aggregate is taken for an argument, and one that a helper has stored still passes for one
 * in the next. */
static bool mistakes_argument_memory(const Pair *pair) {
    for (Side side = SOURCE; side < SIDES; side++)
        if (any_value(pair->given[side], hides_pointer_in_argument, NULL) ||
            (any_value(pair->given[side], helper_stores_pointer, NULL) &&
             any_value(pair->given[side], calls_helper_by_argument_memory, NULL)))
            return true;
    return false;
}

static bool helper_looks_at_secret(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    if (function == ir_entry(function->owner) || ir_is_builtin(function) ||
        (value->op != OP_PTRTOINT && value->op != OP_ICMP) ||
        ir_operand(function, value, 0)->type.kind != IR_POINTER)
        return false;
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        if (secrecy_tags(ir_attributes(ir_value(function, ref))->marks) & secrets_seen_by(function, value))
            return true;
    return false;
}

static bool has_helper_that_may_tell(const Pair *pair) {
    return any_value(pair->given[TARGET], helper_looks_at_secret, NULL);
}

static bool declares_scope(const IrFunction *function, const IrValue *value, const void *state) {
    return value->op == OP_SCOPE && ir_declared_scope(function->owner, value) == *(const uint32_t *)state;
}

static bool has_tangled_scope(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    if (value->op == OP_SCOPE)
        return count_values(function->owner, declares_scope,
                            &(uint32_t){ir_declared_scope(function->owner, value)}) > 1;
    return value->nodes[IR_IN_SCOPES] && ir_scopes_keep_apart(function->owner, value, value, (IrScopes){0});
}

static bool has_tangled_scopes(const Pair *pair) {
    return any_value(pair->given[TARGET], has_tangled_scope, NULL);
}

static bool is_volatile_with_nosync(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->flags & IR_VOLATILE && value->effects && value->effects->marks & IR_NOSYNC;
}

static bool denies_that_volatile_synchronizes(const Pair *pair) {
    return any_value(pair->given[TARGET], is_volatile_with_nosync, NULL);
}

static bool moves_made_pointer(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_GEP && !(value->flags & IR_NUW) &&
           ir_operand(function, value, 0)->op == OP_INTTOPTR;
}

/* The end of one object may be the start of the next, and an inttoptr is given only one of them. */
static bool may_step_back_into_object(const Pair *pair) {
    return any_value(pair->given[SOURCE], moves_made_pointer, NULL) &&
           (ir_contains(pair->given[SOURCE], OP_LOAD) || ir_contains(pair->given[SOURCE], OP_STORE));
}

static const char argument_memory[] =
    "which pointers count as arguments for memory(argmem) is modelled only roughly here";

static const struct {
    bool (*applies)(const Pair *pair);
    const char *why;
} of_proofs[] = {
    {may_pick_other_nans, "which NaNs this architecture can give is not modelled"},
    {drops_load_near_volatile,
     "the target drops a load, and a volatile load may change the memory that it reads"},
    {multiplies_pure_calls_of_undef,
     "the target calls a function that touches no memory in more places, and its operand may be undef"},
    {adds_promise_about_recursion,
     "the target newly says that an unknown callee does not recurse or call back"},
    {forbids_reading_back,
     "the target newly says that an unknown callee does not read, though it may read back what has been written"},
    {mistakes_argument_memory, argument_memory},
    {has_helper_that_may_tell, "a defined callee promises not to capture an address, and looks at one"},
    {denies_that_volatile_synchronizes, "the target has nosync on a volatile operation"},
    {may_step_back_into_object,
     "a pointer from inttoptr is moved, and may belong to either of two objects that touch"},
    {has_tangled_scopes, "the target declares an alias scope twice, or keeps an access apart from itself"},
};

const char *blind_spot_of_proof(const Pair *pair) {
    for (size_t i = 0; i < COUNT_OF(of_proofs); i++)
        if (of_proofs[i].applies(pair))
            return of_proofs[i].why;
    return NULL;
}

/* The evaluator's callees tell two pointers apart by their objects, even if they can only see an address, or
 * less. */
static bool shows_only_address(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    const unsigned through = IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS;
    for (unsigned i = 0; calls_unknown(function, call) && i < call->operand_count; i++) {
        unsigned marks = call_operand_marks(function, call, i);
        if (ir_operand(function, call, i)->type.kind == IR_POINTER &&
            ((marks & IR_NO_READ && marks & IR_NO_WRITE) ||
             (call_promises(function, call).forbidden & through) == through))
            return true;
    }
    return false;
}

const char *blind_spot_of_counterexample(const Verdict *verdict) {
    const Pair *pair = verdict->pair;
    Mismatch mismatch = verdict->witness.mismatch;
    bool differs_in_value = mismatch.reason != REASON_UB && mismatch.reason != REASON_POISON &&
                            mismatch.target.state == LANE_DEFINED;
    bool may_be_of_callee =
        mismatch.place != AT_OPERAND || (mismatch.type.kind == IR_POINTER &&
                                         (uint64_t)mismatch.source.bits == (uint64_t)mismatch.target.bits);
    if (mistakes_argument_memory(pair) && mismatch.reason == REASON_UB)
        return argument_memory;
    if (target_drops_returned(pair))
        return "the target no longer says that an unknown callee returns an operand, which it still does";
    return differs_in_value && may_be_of_callee && any_value(pair->given[SOURCE], shows_only_address, NULL)
               ? "they differ for a callee that can tell two pointers apart, and one here sees no more than an address"
               : NULL;
}
