/* Two findings have one cause if the same function makes the same kind of mistake. A large function holds
 * many folds, so there the operations count too. A fault in an analysis is known by that analysis alone,
 * whichever fold has trusted it. A pass that rebuilds code from a plan goes wrong in the plan, and not in the
 * function that writes the code, so there the shape of the code takes the function's place. */
#include "triage/cause/key.h"

#include "compiler/pipeline/llc.h"
#include "ir/cfg.h"
#include "ir/print.h"
#include "triage/judge.h"

static bool survives(const IrValue *value, const IrFunction *source, const IrFunction *target) {
    for (const IrValue *other = target->values.items; other < target->values.items + target->values.count;
         other++) {
        bool same = other->op == value->op && other->name && value->name &&
                    strcmp(other->name, value->name) == 0 && other->flags == value->flags &&
                    other->operand_count == value->operand_count;
        for (unsigned i = 0; same && i < value->operand_count; i++) {
            const IrValue *ours = ir_operand(source, value, i);
            const IrValue *theirs = ir_operand(target, other, i);
            same =
                ours->name && theirs->name ? strcmp(ours->name, theirs->name) == 0 : ours->op == theirs->op;
        }
        if (same)
            return true;
    }
    return false;
}

/* The last instruction that a rewrite replaces or changes, which is where the pattern of a fold begins; or
 * NULL. */
static const IrValue *root_of_rewrite(const Finding *finding) {
    const IrFunction *source = ir_entry(finding->subject.ir);
    const IrFunction *target = ir_entry(finding->result.target);
    for (IrRef ref = (IrRef)source->values.count; ref--;) {
        const IrValue *value = ir_value(source, ref);
        if (ir_is_instruction(value) && value->type.kind != IR_VOID && !survives(value, source, target))
            return value;
    }
    return NULL;
}

static IrOp fold_family(IrOp op) {
    return op >= OP_FADD && op <= OP_FDIV ? OP_FADD : operation_family(op);
}

static void add_families(Text *key, const char *lead, const OpSet *set) {
    StringList names = op_set_names(set, key->arena);
    for (size_t i = 0; i < names.count; i++)
        text_printf(key, "%s%s", i ? " " : lead, names.items[i]);
}

static void add_family(Text *key, const char *lead, IrOp op) {
    OpSet set = {0};
    op_set_add(&set, fold_family(op));
    add_families(key, lead, &set);
}

/* What tells the folds of a large function apart. */
static void add_pattern(Text *key, const Cause *cause) {
    const Finding *step = &cause->step.finding;
    if ((cause->repair.kind == REPAIR_DROP_FLAG || cause->repair.kind == REPAIR_DROP_ATTRIBUTE) &&
        cause->repair.place != IR_NONE) {
        add_family(key, " to ", ir_value(ir_entry(step->result.target), cause->repair.place)->op);
        return;
    }
    const IrValue *root = root_of_rewrite(step);
    if (!root)
        return;
    add_family(key, " of ", root->op);
    if (cause->needs.flags) {
        text_printf(key, " with %s", ir_flags_in_words(cause->needs.flags, key->arena));
        return;
    }
    if (!string_in_list(cause->signature.pass,
                        "instcombine instsimplify")) /* no other pass has many folds for one operation */
        return;
    OpSet operands = {0};
    for (unsigned i = 0; i < root->operand_count; i++)
        if (ir_is_instruction(ir_operand(ir_entry(step->subject.ir), root, i)))
            op_set_add(&operands, fold_family(ir_operand(ir_entry(step->subject.ir), root, i)->op));
    add_families(key, " on ", &operands);
}

static const char *kind_of_mistake(const Cause *cause) {
    if (cause->repair.kind == REPAIR_DROP_FLAG)
        return "flag";
    if (cause->repair.kind == REPAIR_DROP_ATTRIBUTE)
        return "attribute";
    return cause->step.finding.needs_undef == ANSWER_YES ? "undef" : "result";
}

static const char *key_by_place(const Cause *cause, const char *part, Arena *arena) {
    const Fault *fault = &cause->fault;
    const Finding *step = &cause->step.finding;
    Text key = {.arena = arena};
    text_printf(&key, "%s: %s", part,
                fault->analysis.function ? fault->analysis.function : fault->location.function);
    if (fault->analysis.is_wrong_alone && !fault->analysis.about)
        return text_string(&key);
    if (step->judge == JUDGE_EXECUTION && fault->location.is_large)
        add_families(&key, " with ", &cause->signature.before);
    if (!finding_has_pair(step)) {
        text_printf(&key, ": %s", failure_name(step->kind));
        if (step->kind == FAILURE_INVALID ||
            (step->kind == FAILURE_CRASH && string_starts_with(step->result.detail, "Assertion")))
            text_printf(&key, ": %s", cause->signature.symptom);
        return text_string(&key);
    }
    if (fault->analysis.about)
        add_family(&key, " of ", fault->analysis.about);
    else if (!fault->analysis.function && fault->location.is_large)
        add_pattern(&key, cause);
    if (fault->analysis.about)
        text_add(&key, step->needs_undef == ANSWER_YES ? ": undef" : ": result");
    else
        text_printf(&key, ": %s", kind_of_mistake(cause));
    return text_string(&key);
}

Rebuilding key_rebuilding(const Cause *cause) {
    const Pass *pass = pass_named(cause->signature.pass);
    return pass && finding_has_pair(&cause->step.finding) ? pass->rebuilds : REBUILDS_NOTHING;
}

static bool is_counter(const IrFunction *function, const IrValue *next) {
    const IrValue *step = next->op == OP_ADD || next->op == OP_SUB ? ir_operand(function, next, 1) : NULL;
    return step && step->op == OP_CONSTANT && step->lanes->state == LANE_DEFINED;
}

OpSet key_carried_operations(const IrFunction *function, Arena *arena) {
    IrCfg cfg = ir_cfg(function, arena);
    const IrPlace *places = ir_places(function, arena);
    OpSet carried = {0};
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *phi = ir_value(function, ref);
        for (unsigned i = 0; phi->op == OP_PHI && i < phi->operand_count; i++) {
            const IrValue *next = ir_operand(function, phi, i);
            if (cfg.position[phi->links[i]] >= cfg.position[places[ref].block] && ir_is_instruction(next) &&
                !is_counter(function, next))
                op_set_add(&carried, fold_family(next->op));
        }
    }
    return carried;
}

/* Adds how often each operation on integers is done, with one for each lane. */
static void count_lanes(const IrFunction *function, int sign, int counts[IR_OP_COUNT]) {
    static const IrOp reduced[] = {OP_ADD, OP_MUL, OP_AND, OP_OR, OP_XOR, OP_SMIN, OP_SMAX, OP_UMIN, OP_UMAX};
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++) {
        if (value->op >= OP_REDUCE_ADD && value->op <= OP_REDUCE_UMAX)
            counts[reduced[value->op - OP_REDUCE_ADD]] +=
                sign * ((int)ir_operand(function, value, 0)->type.count - 1);
        else if (ir_ops[value->op].shape == SHAPE_BINARY && value->type.kind == IR_INTEGER)
            counts[value->op] += sign * (int)ir_lane_count(value->type);
    }
}

static bool has_floats(const IrFunction *function) {
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_value(function, ref)->type.kind == IR_FLOAT)
            return true;
    return false;
}

/* To fill a vector, one operation may be done in the place of another, or at another width. False if there is
 * no such thing to tell. */
static bool add_shape_of_lanes(Text *key, const Finding *step) {
    int gained[IR_OP_COUNT] = {0};
    count_lanes(ir_entry(step->subject.ir), -1, gained);
    count_lanes(ir_entry(step->result.target), 1, gained);
    OpSet replaced = {0};
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        if (gained[op] < 0)
            op_set_add(&replaced, operation_family(op));
    bool narrows = ir_contains(step->result.target, OP_TRUNC) && !ir_contains(step->subject.ir, OP_TRUNC);
    bool is_of_floats = has_floats(ir_entry(step->subject.ir));
    text_printf(key, "%s of %s", narrows ? "narrowed lanes" : "lanes", is_of_floats ? "floats" : "integers");
    add_families(key, " without ", &replaced);
    return narrows || is_of_floats || !op_set_includes(&(OpSet){0}, &replaced);
}

/* False if the loop only counts. */
static bool add_shape_of_loop(Text *key, const Finding *step) {
    OpSet carried = key_carried_operations(ir_entry(step->subject.ir), key->arena);
    text_add(key, "loop");
    add_families(key, " that carries ", &carried);
    return !op_set_includes(&(OpSet){0}, &carried);
}

/* NULL if the shape is too plain to tell one fault from another. */
static const char *key_by_shape(const Cause *cause, const char *part, Arena *arena) {
    const Finding *step = &cause->step.finding;
    bool is_of_loop = key_rebuilding(cause) == REBUILDS_LOOPS;
    Text key = {.arena = arena};
    text_printf(&key, "%s: ", part);
    bool is_telling = (is_of_loop ? add_shape_of_loop : add_shape_of_lanes)(&key, step);
    bool drops = cause->repair.kind == REPAIR_DROP_ATTRIBUTE ||
                 (cause->repair.kind == REPAIR_DROP_FLAG && cause->repair.flags != IR_NSZ);
    if (drops && cause->repair.place != IR_NONE) {
        text_printf(&key, ": %s", kind_of_mistake(cause));
        add_family(&key, " on ", ir_value(ir_entry(step->result.target), cause->repair.place)->op);
        return text_string(&key);
    }
    bool is_poison = is_of_loop ? cause_only_shows_as_poison(cause) : finding_gives_poison(step);
    if (step->needs_undef == ANSWER_YES)
        text_add(&key, ": undef");
    else
        text_add(&key, is_poison ? ": poison" : ": result");
    return is_telling ? text_string(&key) : NULL;
}

/* The verifier has few things to say, so one complaint about one pass, or one large function, may stand for
 * many faults. */
static bool is_too_general(const Cause *cause) {
    const Fault *fault = &cause->fault;
    return cause->step.finding.kind == FAILURE_INVALID && cause->step.finding.subject.ir &&
           cause->step.finding.pipeline->tool->writes_ir && !fault->analysis.function &&
           (!fault->location.function || fault->location.is_large);
}

static const char *with_operations(const char *key, const IrCase *subject, Arena *arena) {
    Text text = text_of(arena, key);
    OpSet operations = operations_in(subject);
    add_families(&text, "; with ", &operations);
    return text_string(&text);
}

const char *key_of_cause(const Cause *cause, const Finding *finding, const char *part, Arena *arena) {
    if (cause->step.machine_pass)
        return string_format(arena, "%s: %s", part, cause->step.machine_pass);
    const Fault *fault = &cause->fault;
    const char *key = fault->location.function && !fault->analysis.function && key_rebuilding(cause)
                          ? key_by_shape(cause, part, arena)
                          : NULL;
    if (!key)
        key = fault->location.function ? key_by_place(cause, part, arena)
                                       : signature_print(&cause->signature, arena);
    return is_too_general(cause) ? with_operations(key, finding->subject.ir, arena) : key;
}
