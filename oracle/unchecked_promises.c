/* Promises that a target may add, and that neither tier can see broken. Such a pair can be refuted, but not
 * proved. */
#include "base/map.h"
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

static bool calls_declaration(const IrFunction *function, const IrValue *call) {
    return call->op == OP_CALL && !ir_callee(function, call)->blocks.count;
}

static bool calls_unknown(const IrFunction *function, const IrValue *call) {
    return calls_declaration(function, call) && !ir_is_builtin(ir_callee(function, call));
}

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

/* A pure call is no event, so it has no behaviour such as calling back. */
static bool may_recurse_purely(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_unknown(function, call) && call_is_pure(function, call) &&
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

static bool loads_number(const IrFunction *function, const IrValue *load, const void *state) {
    (void)function, (void)state;
    return load->op == OP_LOAD && load->type.kind != IR_POINTER;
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
                ((user->op == OP_PTRTOINT && exposure->counts_casts) ||
                 (user->op == OP_STORE && !i && any_value(function->owner, loads_number, NULL)) ||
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

/* A hash of its personality and its clauses. */
static uint64_t what_lands_on(const IrFunction *function, const IrValue *pad) {
    uint64_t hash = hash_combine(hash_string(function->personality), pad->flags & IR_CLEANUP);
    for (unsigned i = 0; i < pad->operand_count; i++) {
        const IrValue *clause = ir_operand(function, pad, i);
        hash = hash_combine(hash, clause->op == OP_GLOBAL
                                      ? hash_string(function->owner->globals.items[clause->immediate].name)
                                      : clause->type.kind);
    }
    return hash;
}

static bool lands_otherwise(const IrFunction *function, const IrValue *pad, const void *hash) {
    return pad->op == OP_LANDINGPAD && what_lands_on(function, pad) != *(const uint64_t *)hash;
}

/* Both tiers let every exception land on every pad. `state` is the source. */
static bool may_catch_otherwise(const IrFunction *function, const IrValue *pad, const void *state) {
    uint64_t hash = pad->op == OP_LANDINGPAD ? what_lands_on(function, pad) : 0;
    return pad->op == OP_LANDINGPAD && any_value(state, lands_otherwise, &hash);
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
    if (any_value(pair->sides[TARGET], adds_returned, pair->sides[SOURCE]))
        return "the target newly says that an unknown callee returns an operand";
    if (adds_norecurse(pair) && any_value(target, may_recurse_purely, NULL))
        return "the target is newly norecurse, and a callee that touches no memory may still call back";
    if (any_value(target, may_catch_otherwise, source))
        return "which exceptions land on which landingpad is not compared, and the pads are not all alike";
    if (hides_exposed_pointer(pair, arena))
        return "the target newly promises not to capture a pointer that may become a number";
    return any_value(source, resumes_something_else, NULL) || any_value(target, resumes_something_else, NULL)
               ? "what is given to resume is not compared, and it may not be the exception that was caught"
               : NULL;
}
