/* Promises that a target may add, and that neither tier can see broken. Such a pair can be refuted, but not
 * proved. */
#include "base/map.h"
#include "oracle/calls.h"
#include "oracle/check.h"
#include "oracle/predicates.h"

typedef struct {
    const char *callee;
    unsigned operand;
} Parameter;

static bool says_it_is_returned(const IrFunction *function, const IrValue *call, const void *state) {
    const Parameter *parameter = state;
    return calls_declaration(function, call) &&
           strcmp(ir_callee(function, call)->name, parameter->callee) == 0 &&
           parameter->operand < call->operand_count &&
           call_operand_marks(function, call, parameter->operand) & IR_RETURNED;
}

static bool does_not_say_it_is_returned(const IrFunction *function, const IrValue *call, const void *state) {
    const Parameter *parameter = state;
    return calls_declaration(function, call) &&
           strcmp(ir_callee(function, call)->name, parameter->callee) == 0 &&
           !says_it_is_returned(function, call, state);
}

/* Both tiers take `returned` for a fact about the callee, and not for a promise. `state` is the lowered
 * source, in which a library function has its facts. */
static bool adds_returned(const IrFunction *function, const IrValue *call, const void *state) {
    for (unsigned i = 0; calls_declaration(function, call) && i < call->operand_count; i++) {
        Parameter parameter = {ir_callee(function, call)->name, i};
        if (says_it_is_returned(function, call, &parameter) &&
            (any_value(state, does_not_say_it_is_returned, &parameter) ||
             !any_value(state, says_it_is_returned, &parameter)))
            return true;
    }
    return false;
}

/* `state` is the other side. */
static bool says_returned_alone(const IrFunction *function, const IrValue *call, const void *state) {
    for (unsigned i = 0; calls_declaration(function, call) && i < call->operand_count; i++) {
        Parameter parameter = {ir_callee(function, call)->name, i};
        if (says_it_is_returned(function, call, &parameter) &&
            any_value(state, does_not_say_it_is_returned, &parameter))
            return true;
    }
    return false;
}

bool target_drops_returned(const Pair *pair) {
    return any_value(pair->sides[SOURCE], says_returned_alone, pair->sides[TARGET]);
}

/* A pure call is no event, so it has no behaviour such as calling back. */
static bool may_recurse_purely(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return may_call_unknown(function, call) && call_is_pure(function, call) &&
           !(call_promises(function, call).marks & (IR_NORECURSE | IR_NOCALLBACK));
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

/* A search for where a pointer, or one that is derived from it, becomes a number. */
typedef struct {
    bool counts_casts; /* as well as going through memory */
    Map seen;
    Arena *arena;
} Exposure;

static bool may_become_number(Exposure *exposure, const IrFunction *function, IrRef pointer) {
    if (map_get(&exposure->seen, map_pointer_key(ir_value(function, pointer))))
        return false;
    map_put(&exposure->seen, exposure->arena, map_pointer_key(ir_value(function, pointer)), exposure);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        const IrFunction *callee = user->op == OP_CALL ? ir_callee(function, user) : NULL;
        for (unsigned i = 0; i < user->operand_count; i++)
            if (user->operands[i] == pointer &&
                (((user->op == OP_PTRTOINT || may_return_as_number(function, user, i)) &&
                  exposure->counts_casts) ||
                 (user->op == OP_STORE && !i && ir_contains(function->owner, OP_LOAD)) ||
                 (callee && callee->blocks.count && i < callee->argument_count &&
                  may_become_number(exposure, callee, i)) ||
                 (user->op != OP_LOAD && ir_type_contains(user->type, IR_POINTER) &&
                  may_become_number(exposure, function, ref))))
                return true;
    }
    return false;
}

/* Both tiers see a cast give an address away, but not that it exposes the provenance. */
static bool hides_exposed_pointer(const Pair *pair, Arena *arena) {
    const IrFunction *before = ir_entry(pair->sides[SOURCE]);
    const IrFunction *after = ir_entry(pair->sides[TARGET]);
    for (IrRef ref = 0; ref < after->argument_count; ref++) {
        unsigned added =
            ir_attributes(ir_value(after, ref))->marks & ~ir_attributes(ir_value(before, ref))->marks;
        if (added & (IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE) &&
            may_become_number(&(Exposure){added & IR_NO_CAPTURE, .arena = arena}, after, ref))
            return true;
    }
    return false;
}

/* Both tiers let every exception land, and take all to be the same one. That holds of a pad that is the only
 * one, takes all exceptions, and is not reached twice. */
typedef struct {
    size_t count;
    uint64_t kind; /* a hash of the last one's personality and clauses */
    bool is_rough, may_recur;
} Pads;

static Pads pads_of(const IrCase *subject) {
    Pads pads = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            const IrValue *first = value->operand_count ? ir_operand(function, value, 0) : NULL;
            pads.is_rough |= value->op == OP_RESUME && first && first->op != OP_LANDINGPAD;
            pads.may_recur |= value->op == OP_CALL && ir_callee(function, value) == ir_entry(subject);
            if (value->op != OP_LANDINGPAD)
                continue;
            pads.count++;
            pads.kind = hash_combine(hash_string(function->personality), value->operand_count);
            pads.is_rough |= f || value->operand_count > 1 ||
                             (first && (first->op != OP_CONSTANT || first->type.kind != IR_POINTER ||
                                        first->lanes->state != LANE_DEFINED));
        }
    }
    return pads;
}

static bool handles_exceptions_roughly(const Pair *pair) {
    Pads before = pads_of(pair->given[SOURCE]);
    Pads after = pads_of(pair->given[TARGET]);
    return before.is_rough || after.is_rough || before.count > 1 || after.count > 1 ||
           (before.count && after.count && before.kind != after.kind) ||
           (before.count + after.count && (pair->has_loops || before.may_recur || after.may_recur));
}

/* The LangRef has llvm.stackrestore free it, but LLVM makes it part of the frame. */
const char *unchecked_promise(const Pair *pair, Arena *arena) {
    const IrCase *target = pair->given[TARGET];
    if (any_value(pair->sides[TARGET], adds_returned, pair->sides[SOURCE]))
        return "the target newly says that an unknown callee returns an operand";
    if (adds_norecurse(pair) && any_value(target, may_recurse_purely, NULL))
        return "the target is newly norecurse, and a callee that touches no memory may still call back";
    if (hides_exposed_pointer(pair, arena))
        return "the target newly promises not to capture a pointer that may become a number";
    /* Lowering may have found that nothing unwinds. */
    return (pair->is_partial || ir_contains(pair->sides[SOURCE], OP_RESUME) ||
            ir_contains(pair->sides[TARGET], OP_RESUME)) &&
                   handles_exceptions_roughly(pair)
               ? "which exception lands on which landingpad, and which is resumed, is modelled only for one pad that takes them all"
               : NULL;
}
