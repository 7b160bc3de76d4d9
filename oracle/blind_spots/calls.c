/* The blind spots that concern calls, and what is promised of callees. */
#include "oracle/calls.h"
#include "ir/attachments.h"
#include "ir/edit.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/check.h"
#include "oracle/predicates.h"

/* That a function of the library returns is known without its saying so. */
static bool is_pure_call(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return may_call_unknown(function, call) &&
           (call_is_pure(function, call) ||
            (ir_callee(function, call)->is_library &&
             call_promises(function, call).forbidden == (IR_READS | IR_WRITES)));
}

static bool multiplies_pure_calls_of_undef(const Pair *pair) {
    size_t before = count_values(pair->given[SOURCE], is_pure_call, NULL);
    size_t after = count_values(pair->given[TARGET], is_pure_call, NULL);
    return before &&
           ((pair->has_undef[SOURCE] && (after > 1 || pair->has_loops || has_helper(pair->given[TARGET]))) ||
            (pair->has_undef_inputs && after > before));
}

typedef struct {
    const IrFunction *caller;
    const IrValue *call;
} CallSite;

static bool may_poison_operand(const IrFunction *function, const IrValue *call, unsigned operand) {
    const IrFunction *callee = ir_callee(function, call);
    return call->flags & IR_MATH_FLAGS || ir_attributes_can_poison(ir_operand_attributes(call, operand)) ||
           (operand < callee->argument_count &&
            ir_attributes_can_poison(ir_attributes(ir_value(callee, operand))));
}

/* Only constants show that two calls have different operands. */
static bool may_be_twin(const IrFunction *function, const IrValue *call, const void *state) {
    const CallSite *other = state;
    bool may_be = call != other->call && is_pure_call(function, call, NULL);
    if (may_be && (calls_by_prefix(function, call, IR_INDIRECT) ||
                   calls_by_prefix(other->caller, other->call, IR_INDIRECT)))
        return true;
    may_be = may_be && call->immediate == other->call->immediate &&
             call->operand_count == other->call->operand_count;
    for (unsigned i = 0; may_be && i < call->operand_count; i++) {
        const IrValue *ours = ir_operand(function, call, i);
        const IrValue *theirs = ir_operand(other->caller, other->call, i);
        may_be = ours->op != OP_CONSTANT || theirs->op != OP_CONSTANT || ir_same_operand(ours, theirs) ||
                 ir_has_lane(ours, LANE_UNDEF) || ir_has_lane(theirs, LANE_UNDEF) ||
                 may_poison_operand(function, call, i) || may_poison_operand(other->caller, other->call, i);
    }
    return may_be;
}

/* One call that runs twice is its own twin. `state` is the pair. */
static bool repeats_pure_call(const IrFunction *function, const IrValue *call, const void *state) {
    const Pair *pair = state;
    return is_pure_call(function, call, NULL) && call->type.kind != IR_VOID &&
           (pair->has_loops || runs_as_callee(function) ||
            any_value(function->owner, may_be_twin, &(CallSite){function, call}));
}

static bool may_confuse_pure_calls(const Pair *pair) {
    return any_value(pair->given[TARGET], repeats_pure_call, pair);
}

static bool may_call_back(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_unknown(function, call) ||
           (calls_declaration(function, call) && ir_callee(function, call)->is_library);
}

static bool may_reenter_helper(const Pair *pair) {
    const IrCase *target = pair->given[TARGET];
    bool has_one = false;
    for (size_t f = 1; f < target->functions.count; f++)
        has_one |= target->functions.items[f]->blocks.count &&
                   target->functions.items[f]->effects.marks & IR_NORECURSE &&
                   !ir_is_builtin(target->functions.items[f]);
    return has_one && any_value(target, may_call_back, NULL);
}

static bool is_loose_library_call(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return call->op == OP_CALL && call->flags & IR_REWRITE_FLAGS && ir_callee(function, call)->is_library;
}

static bool may_repeat_loose_library_call(const Pair *pair) {
    return count_values(pair->given[TARGET], is_loose_library_call, NULL) >
           (pair->has_loops || has_helper(pair->given[TARGET]) ? 0 : 1);
}

/* What a call of an unknown function must not newly say. */
typedef struct {
    const IrCase *source;
    uint32_t marks, pure_marks;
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
    return after.marks & ~before.marks &
           (addition->marks | (call_is_pure(function, call) ? addition->pure_marks : 0));
}

static bool says_more(const IrFunction *function, const IrValue *call, const void *state) {
    Addition addition = *(const Addition *)state;
    addition.caller = function;
    addition.call = call;
    return may_call_unknown(function, call) && any_value(addition.source, says_less, &addition);
}

static bool adds_promise_about_recursion(const Pair *pair) {
    return any_value(pair->given[TARGET], says_more,
                     &(Addition){pair->given[SOURCE], IR_NORECURSE, .pure_marks = IR_NOCALLBACK});
}

static bool forbids_only_reads(unsigned forbidden, unsigned marks) {
    return forbidden & IR_READS & ~(forbidden >> 1) || (marks & (IR_NO_READ | IR_NO_WRITE)) == IR_NO_READ;
}

/* Is that promised of a function with a body, by itself or by a call? */
static bool may_only_write(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    bool may = function->blocks.count &&
               forbids_only_reads(function->effects.forbidden, ir_attributes(value)->marks);
    if (value->op != OP_CALL || calls_declaration(function, value))
        return may;
    for (unsigned i = 0; i < value->operand_count; i++)
        may |= forbids_only_reads(0, call_operand_marks(function, value, i));
    return may || forbids_only_reads(call_promises(function, value).forbidden, 0);
}

static bool callee_may_read(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_declaration(function, call) &&
           (call_promises(function, call).forbidden & IR_READS) != IR_READS;
}

/* What is read must have been written under the promise. That is followed only for the function's own loads
 * of its own stores. */
static bool may_read_back_through_others(const Pair *pair) {
    const IrCase *source = pair->sides[SOURCE];
    const IrCase *target = pair->sides[TARGET];
    return any_value(pair->given[TARGET], may_only_write, NULL) &&
           (((pair->has_unknown_calls || pair->has_atomics) &&
             (ir_contains(target, OP_LOAD) || ir_contains(target, OP_MEMCPY) ||
              ir_contains(target, OP_MEMMOVE))) ||
            (has_write(source) && any_value(target, callee_may_read, NULL)));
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

static bool may_tell_pointers_apart(const Pair *pair, const Verdict *verdict) {
    Mismatch mismatch = verdict->witness.mismatch;
    bool differs_in_value = mismatch.reason != REASON_UB && mismatch.reason != REASON_POISON &&
                            mismatch.target.state == LANE_DEFINED;
    bool may_be_of_callee =
        mismatch.place != AT_OPERAND || (mismatch.type.kind == IR_POINTER &&
                                         (uint64_t)mismatch.source.bits == (uint64_t)mismatch.target.bits);
    return differs_in_value && may_be_of_callee && any_value(pair->given[SOURCE], shows_only_address, NULL);
}

static bool drops_returned(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return target_drops_returned(pair);
}

static bool calls_speculatable(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return may_call_unknown(function, call) && call_promises(function, call).marks & IR_SPECULATABLE;
}

/* Such a call is an event in both tiers, though it has no effect, and it reads nothing there. */
static bool speculatively_reads(const IrFunction *function, const IrValue *call, const void *state) {
    return calls_speculatable(function, call, state) && !call_is_pure(function, call);
}

static bool has_speculatable_reader(const Pair *pair) {
    return either_has_value(pair->given, speculatively_reads, NULL);
}

/* The evaluator's callees may break what is declared of their result, which a speculatable one cannot. */
static bool speculatively_promises(const IrFunction *function, const IrValue *call, const void *state) {
    return calls_speculatable(function, call, state) &&
           !ir_attributes_equal(&ir_callee(function, call)->result_attributes, &ir_no_attributes);
}

/* `state` is the source. */
static bool is_no_longer_speculatable(const IrFunction *function, const IrValue *call, const void *state) {
    const IrFunction *before =
        calls_unknown(function, call) ? ir_find_function(state, ir_callee(function, call)->name) : NULL;
    return before && before->effects.marks & IR_SPECULATABLE && !calls_speculatable(function, call, NULL);
}

static bool may_mistake_speculatable(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return has_speculatable_reader(pair) || any_value(pair->given[TARGET], speculatively_promises, NULL) ||
           any_value(pair->given[TARGET], is_no_longer_speculatable, pair->given[SOURCE]);
}

static IrRows passing_rows(const IrAttributes *attributes) {
    return ir_rows_on((IrHolder){.attributes = attributes}) & ir_rows_with_role(ROLE_ABI);
}

static bool passes_otherwise_than_defined(const IrFunction *function, const IrValue *call,
                                          const void *state) {
    (void)state;
    if (call->op != OP_CALL || calls_declaration(function, call) || ir_is_builtin(ir_callee(function, call)))
        return false;
    const IrFunction *callee = ir_callee(function, call);
    bool differs = passing_rows(ir_attributes(call)) != passing_rows(&callee->result_attributes);
    for (IrRef ref = 0; ref < callee->argument_count; ref++)
        differs |= passing_rows(ir_operand_attributes(call, ref)) !=
                   passing_rows(ir_attributes(ir_value(callee, ref)));
    return differs;
}

static bool breaks_passing_to_helper(const Pair *pair) {
    return any_value(pair->given[TARGET], passes_otherwise_than_defined, NULL);
}

/* A bit for the result and for each operand. */
static uint64_t scalable_slots(const IrFunction *function, const IrValue *call) {
    uint64_t slots = call->type.scalable;
    for (unsigned i = 0; i < call->operand_count; i++)
        slots |= (uint64_t)ir_operand(function, call, i)->type.scalable << (1 + (i % 63));
    return slots;
}

static bool scales_otherwise(const IrFunction *function, const IrValue *call, const void *state) {
    const Addition *other = state;
    return calls_one_of(function, call, ir_callee(other->caller, other->call)->name) &&
           scalable_slots(function, call) != scalable_slots(other->caller, other->call);
}

/* `state` is the source. */
static bool changes_scalable_slots(const IrFunction *function, const IrValue *call, const void *state) {
    return calls_declaration(function, call) &&
           any_value(state, scales_otherwise, &(Addition){.caller = function, .call = call});
}

/* Lowering has given each scalable type a fixed size. */
static bool swaps_scalable_and_fixed(const Pair *pair) {
    return pair->vscale &&
           (!ir_same_signature(ir_entry(pair->given[SOURCE]), ir_entry(pair->given[TARGET])) ||
            any_value(pair->given[TARGET], changes_scalable_slots, pair->given[SOURCE]));
}

/* The copy that runs may still be as the source has it. */
static bool may_rely_on_refined_copy(const Pair *pair) {
    const IrCase *target = pair->given[TARGET];
    Arena arena = {0};
    bool may = false;
    for (size_t f = 1; f < target->functions.count && !may; f++) {
        const IrFunction *after = target->functions.items[f];
        const IrFunction *before = after->is_replaceable && after->blocks.count
                                       ? ir_find_function(pair->given[SOURCE], after->name)
                                       : NULL;
        may = before && before->blocks.count &&
              !ir_equal(ir_case_of(before, &arena), ir_case_of(after, &arena));
        arena_reset(&arena);
    }
    arena_free(&arena);
    return may;
}

/* Each call picks how large its result is. */
static bool may_repeat_comparison(const Pair *pair, const Verdict *verdict) {
    const char *comparisons = "memcmp bcmp strcmp strncmp";
    size_t after = count_values(pair->given[TARGET], calls_one_of, comparisons);
    return verdict->witness.mismatch.reason != REASON_UB && after > 1 &&
           after > count_values(pair->given[SOURCE], calls_one_of, comparisons);
}

/* `slot` is 0 for the result, and then counts the parameters. */
static IrRows declared_passing(const IrFunction *function, unsigned slot) {
    return slot > function->argument_count ? 0
                                           : passing_rows(slot ? ir_attributes(ir_value(function, slot - 1))
                                                               : &function->result_attributes);
}

/* `state` is the source, whose declaration is taken to be the library's own. */
static bool misleads_library(const IrFunction *function, const IrValue *call, const void *state) {
    if (call->op != OP_CALL || !ir_is_builtin(ir_callee(function, call)) || calls_unknown(function, call))
        return false;
    const IrFunction *callee = ir_callee(function, call);
    const IrFunction *before = ir_find_function(state, callee->name);
    for (unsigned slot = 0; slot <= call->operand_count; slot++) {
        IrRows passed = declared_passing(callee, slot) |
                        passing_rows(slot ? ir_operand_attributes(call, slot - 1) : ir_attributes(call));
        if (passed & ROWS_OF(INREG) || (callee->is_library && slot <= callee->argument_count &&
                                        passed != declared_passing(before ? before : callee, slot)))
            return true;
    }
    return false;
}

static bool passes_otherwise_to_library(const Pair *pair) {
    return any_value(pair->given[TARGET], misleads_library, pair->given[SOURCE]);
}

static bool has_idle_effect(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->given[TARGET], calls_one_of, "llvm.sideeffect");
}

static bool is_pure_call_with_pointer(const IrFunction *function, const IrValue *call, const void *state) {
    for (unsigned i = 0; is_pure_call(function, call, state) && i < call->operand_count; i++)
        if (ir_operand(function, call, i)->type.kind == IR_POINTER)
            return true;
    return false;
}

static bool forbids_reading(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return (ir_attributes(value)->marks | marks_written_on_operands(value)) & IR_NO_READ;
}

/* memory(none) allows reading a constant, and `readnone` on a pointer does not. */
static bool may_keep_constant_from_pure_callee(const Pair *pair) {
    return any_value(pair->given[TARGET], is_pure_call_with_pointer, NULL) &&
           any_value(pair->given[TARGET], forbids_reading, NULL);
}

const BlindSpot blind_spots_of_calls[] = {
    {"the target may make the same call twice of a function that touches no memory, and the results may differ",
     may_confuse_pure_calls, NULL},
    {"an unknown callee may call back into a defined callee that has norecurse", may_reenter_helper, NULL},
    {"the target may repeat a call of the library that has afn or its kin", may_repeat_loose_library_call,
     NULL},
    {"the target calls a function that touches no memory in more places, and its operand may be undef",
     multiplies_pure_calls_of_undef, NULL},
    {"the target newly says that an unknown callee does not recurse or call back",
     adds_promise_about_recursion, NULL},
    {"the target promises only to write, and what is read back passes through a callee or another thread",
     may_read_back_through_others, NULL},
    {"the target no longer says that an unknown callee returns an operand, which it still does", NULL,
     drops_returned},
    {"they differ for a callee that can tell two pointers apart, and one here sees no more than an address",
     NULL, may_tell_pointers_apart},
    {"speculatable is modelled only for a callee that touches no memory and promises nothing of its result",
     has_speculatable_reader, may_mistake_speculatable},
    {"a call in the target does not pass its values as the function that it calls takes them",
     breaks_passing_to_helper, NULL},
    {"a value is passed as a scalable vector on one side, and as a fixed one on the other",
     swaps_scalable_and_fixed, NULL},
    {"the target calls a function that has changed, and of which another module may provide the copy that runs",
     may_rely_on_refined_copy, NULL},
    {"the target repeats a comparison of the C library, and how large its result is, is not modelled", NULL,
     may_repeat_comparison},
    {"the target passes a value to the library, or takes one, in a way that the library may not use",
     passes_otherwise_to_library, NULL},
    {"the target has llvm.sideeffect, which is taken for a call though it does nothing", NULL,
     has_idle_effect},
    {"the target rules out reading through a pointer, and a callee that touches no memory may still read a constant",
     may_keep_constant_from_pure_callee, NULL},
    {0},
};
