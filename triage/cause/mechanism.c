/* Each kind is recognised from the counterexample, from what the target has more or less of than the source,
 * and from the change that mends it. */
#include "triage/cause/mechanism.h"

#include "ir/edit.h"
#include "triage/operations.h"

typedef struct {
    const Cause *cause;
    const IrFunction *source, *target;
    const Witness *witness;
    bool gives_poison, needs_undef;
    Arena *arena;
} Rewrite;

static size_t count_of(const IrFunction *function, IrOp op) {
    size_t count = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        count += ir_value(function, ref)->op == op;
    return count;
}

static bool adds(const Rewrite *rewrite, IrOp op) {
    return count_of(rewrite->target, op) > count_of(rewrite->source, op);
}

static bool removes(const Rewrite *rewrite, IrOp op) {
    return count_of(rewrite->target, op) < count_of(rewrite->source, op);
}

static bool has_run(const Trace *trace, IrOp op) {
    for (size_t i = 0; i < trace->steps.count; i++)
        if (ir_value(trace->steps.items[i].function, trace->steps.items[i].ref)->op == op)
            return true;
    return trace->cut_short;
}

/* The instruction at which the target is undefined; or NULL. */
static const IrValue *undefined_at(const Rewrite *rewrite) {
    const Trace *trace = &rewrite->witness->traces[TARGET];
    return trace->ending == END_UNDEFINED ? trace->instruction : NULL;
}

static const char *speculates(const Rewrite *rewrite) {
    const IrValue *culprit = undefined_at(rewrite);
    if (!culprit || culprit->type.kind == IR_VOID || !count_of(rewrite->source, culprit->op) ||
        has_run(&rewrite->witness->traces[SOURCE], culprit->op))
        return NULL;
    const char *name = operation_name(rewrite->witness->traces[TARGET].function, culprit, rewrite->arena);
    return string_format(rewrite->arena, "speculates %s %s that %s", strchr("aeios", *name) ? "an" : "a",
                         name, ir_op_has(culprit->op, TRAIT_DIVIDES) ? "can trap" : "is not safe to execute");
}

static const char *makes_false_promise(const Rewrite *rewrite) {
    return repair_drops_promise(&rewrite->cause->repair)
               ? string_format(rewrite->arena, "wrongly %s", rewrite->cause->repair.mistake)
               : NULL;
}

static const char *branches_on_poison(const Rewrite *rewrite) {
    const IrValue *culprit = undefined_at(rewrite);
    if (!culprit || (culprit->op != OP_BR && culprit->op != OP_SWITCH))
        return NULL;
    return rewrite->needs_undef ? "introduces a branch on a value that may be undef"
                                : "introduces a branch on a value that may be poison";
}

static const char *turns_undef_into_poison(const Rewrite *rewrite) {
    return rewrite->needs_undef && rewrite->gives_poison ? "turns undef into poison" : NULL;
}

static size_t most_uses(const IrFunction *function) {
    size_t most = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_value(function, ref)->op != OP_CONSTANT && ir_count_uses(function, ref) > most)
            most = ir_count_uses(function, ref);
    return most;
}

static const char *repeats_undef(const Rewrite *rewrite) {
    return rewrite->needs_undef && rewrite->cause->repair.kind == REPAIR_FREEZE &&
                   most_uses(rewrite->target) > most_uses(rewrite->source)
               ? "adds a use of a value that may be undef"
               : NULL;
}

static const char *unguards_poison(const Rewrite *rewrite) {
    if (!rewrite->gives_poison || !removes(rewrite, OP_SELECT) || rewrite->source->blocks.count > 1 ||
        cause_rebuilding(rewrite->cause))
        return NULL;
    if (rewrite->cause->repair.kind == REPAIR_FREEZE && (adds(rewrite, OP_AND) || adds(rewrite, OP_OR)))
        return string_format(rewrite->arena, "lets poison through by turning a select into %s",
                             adds(rewrite, OP_AND) ? "a bitwise and" : "a bitwise or");
    return count_of(rewrite->target, OP_SELECT) ? NULL : "drops a select that holds back poison";
}

/* A bitcast to fewer lanes gives poison wherever one of the lanes that it joins is poison. */
static const char *spreads_poison(const Rewrite *rewrite) {
    for (IrRef ref = 0; rewrite->gives_poison && ref < rewrite->target->values.count; ref++) {
        const IrValue *cast = ir_value(rewrite->target, ref);
        if (cast->op == OP_BITCAST && rewrite->cause->repair.kind == REPAIR_FREEZE &&
            rewrite->cause->repair.place == ref &&
            ir_lane_count(cast->type) < ir_lane_count(ir_operand(rewrite->target, cast, 0)->type))
            return "spreads a poison lane to its neighbors through a bitcast";
    }
    return NULL;
}

static const char *mishandles_constant(const Rewrite *rewrite) {
    const char *need = rewrite->cause->needs.unusual;
    bool has_such_lane = false;
    for (IrRef ref = 0; ref < rewrite->source->values.count; ref++) {
        const IrValue *constant = ir_value(rewrite->source, ref);
        has_such_lane |= ir_has_lane(constant, rewrite->needs_undef ? LANE_UNDEF : LANE_POISON) &&
                         !ir_is_uniform(constant);
    }
    if (!has_such_lane || !need || !string_ends_with(need, "in a constant"))
        return NULL;
    return rewrite->needs_undef ? "mishandles an undef lane of a constant"
                                : "mishandles a poison lane of a constant";
}

/* The first that fits is taken. */
static const char *(*const mechanisms[])(const Rewrite *) = {
    makes_false_promise,     speculates,    branches_on_poison, mishandles_constant,
    turns_undef_into_poison, repeats_undef, unguards_poison,    spreads_poison,
};

const char *mechanism_in_words(const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    Rewrite rewrite = {cause,
                       ir_entry(step->subject.ir),
                       ir_entry(step->result.target),
                       &step->verdict.witness,
                       step->verdict.witness.mismatch.reason != REASON_UB && finding_gives_poison(step),
                       step->needs_undef == ANSWER_YES,
                       arena};
    const char *words = NULL;
    for (size_t i = 0; i < COUNT_OF(mechanisms) && !words; i++)
        words = mechanisms[i](&rewrite);
    return words;
}
