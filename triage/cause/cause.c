/* Two findings have one cause if the same function makes the same kind of mistake. A large function holds
 * many folds, so there the operations count too. A fault in an analysis is known by that analysis alone,
 * whichever fold has trusted it. */
#include "triage/cause/cause.h"

#include "compiler/run/llc.h"
#include "compiler/run/passes.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "triage/judge.h"

/* Code that many passes call. A fault in it has the same ID, whichever pass shows it. */
typedef struct {
    const char *file_prefix, *name, *tag;
} SharedCode;

static const SharedCode shared_code[] = {
    {"InstructionSimplify", "instsimplify", "InstSimplify"},
    {"ConstantFold", "constant-folding", "ConstantFolding"},
    {"ValueTracking", "value-tracking", "ValueTracking"},
    {"DAGCombiner", "selection-dag", "DAGCombiner"},
    {"TargetLowering", "selection-dag", "SelectionDAG"},
};

static const SharedCode *shared_code_in(const char *file) {
    for (size_t i = 0; file && i < COUNT_OF(shared_code); i++)
        if (string_starts_with(file, shared_code[i].file_prefix))
            return &shared_code[i];
    return NULL;
}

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

static const char *key_of(const Cause *cause, const char *part, Arena *arena) {
    const Fault *fault = &cause->fault;
    const Finding *step = &cause->step.finding;
    Text key = {.arena = arena};
    text_printf(&key, "%s: %s", part,
                fault->analysis.function ? fault->analysis.function : fault->location.function);
    if (fault->analysis.is_wrong_alone && !fault->analysis.about)
        return text_string(&key);
    if (step->judge == &judge_of_execution && fault->location.is_large)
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

/* The verifier has few things to say, so one complaint about one pass, or one large function, may stand for
 * many faults. */
static bool is_too_general(const Cause *cause) {
    const Fault *fault = &cause->fault;
    return cause->step.finding.kind == FAILURE_INVALID && cause->step.finding.subject.ir &&
           !pipeline_is_llc(cause->step.finding.pipeline) && !fault->analysis.function &&
           (!fault->location.function || fault->location.is_large);
}

static const char *with_operations(const char *key, const IrCase *subject, Arena *arena) {
    Text text = text_of(arena, key);
    OpSet operations = operations_in(subject);
    add_families(&text, "; with ", &operations);
    return text_string(&text);
}

/* A pass may ask the simplifier a wrong question. The answer is at fault only if instsimplify fails too. */
static bool is_simplifiers(const Triage *triage, const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    JudgeOptions options = {EFFORT_REFUTE, .no_undef_inputs = step->needs_undef == ANSWER_NO, .hint = step};
    if (pipeline_is_llc(step->pipeline))
        return false;
    return signature_shared_code(cause->signature.pass) ||
           triage_examine(triage, subject_copy(step->subject, arena), "instsimplify", options, arena).kind;
}

Cause cause_find(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    Cause cause = {step_find(triage, finding, pass, arena), .repair = {.place = IR_NONE},
                   .signature = signature_of_bug(triage, finding, pass, arena)};
    if (finding_has_pair(&cause.step.finding))
        cause.repair = repair_find(triage, &cause.step.finding, arena);
    if (finding->subject.ir && finding->kind != FAILURE_HANG)
        cause.needs = needs_find(triage, finding, arena);
    cause.fault = fault_find(triage, finding, &cause.step, cause.repair.place,
                             is_simplifiers(triage, &cause, arena), arena);

    const SharedCode *shared =
        shared_code_in(cause.fault.analysis.function ? cause.fault.analysis.file : cause.fault.location.file);
    const char *part = shared ? shared->name : cause.signature.pass;
    cause.key = cause.fault.location.function ? key_of(&cause, part, arena)
                                              : signature_print(&cause.signature, arena);
    cause.key =
        cause.step.machine_pass ? string_format(arena, "%s: %s", part, cause.step.machine_pass) : cause.key;
    cause.key = is_too_general(&cause) ? with_operations(cause.key, finding->subject.ir, arena) : cause.key;
    cause.id = signature_id(part, cause.key, arena);
    return cause;
}

/* "a constant", "poison", or "add"; NULL if the target does not simply return a value. */
static const char *result_in_words(const Finding *step) {
    const IrFunction *target = ir_entry(step->result.target);
    const IrValue *last = ir_terminator(target, 0);
    if (target->blocks.count > 1 || last->op != OP_RET || !last->operand_count)
        return NULL;
    const IrValue *result = ir_operand(target, last, 0);
    if (result->op != OP_CONSTANT)
        return result->op == OP_ARGUMENT ? "an operand" : ir_op_short_name(result->op);
    return ir_has_lane(result, LANE_POISON) ? "poison" : "a constant";
}

static const char *deed_of(const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    const char *need = cause->needs.unusual ? string_format(arena, ", given %s", cause->needs.unusual) : "";
    if (cause->fault.analysis.is_wrong_alone)
        return string_format(arena, "gets %s wrong%s", cause->fault.analysis.claim, need);
    if (cause->repair.kind)
        return cause->repair.deed;
    const char *result = result_in_words(step);
    const char *operations = operations_in_words(step->subject.ir, arena);
    if (!*need && cause->needs.flags)
        need = string_format(arena, ", given %s", ir_flags_in_words(cause->needs.flags, arena));
    return result && !string_starts_with(operations, result)
               ? string_format(arena, "wrongly folds %s to %s%s", operations, result, need)
               : string_format(arena, "miscompiles %s%s", operations, need);
}

const char *cause_short_name(const char *function) {
    const char *last = strrchr(function, ':');
    bool is_telling =
        last && !string_starts_with(last + 1, "run") && strpbrk(last + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return is_telling ? last + 1 : function;
}

const char *cause_title(const Cause *cause, const char *pass, const char *symptom, Arena *arena) {
    const Fault *fault = &cause->fault;
    const SharedCode *shared =
        shared_code_in(fault->analysis.is_wrong_alone ? fault->analysis.file : fault->location.file);
    const char *pipeline = cause->step.finding.pipeline;
    const char *tag = pipeline_is_llc(pipeline) ? llc_tag(pipeline, arena) : pass_tag(pass, arena);
    tag = shared ? shared->tag : tag;
    const char *function =
        fault->analysis.is_wrong_alone ? fault->analysis.function : fault->location.function;
    function = cause->step.machine_pass ? cause->step.machine_pass : function;
    if (!function)
        return string_format(arena, "[%s] %s", tag, symptom);
    if (!finding_has_pair(&cause->step.finding) && !fault->analysis.is_wrong_alone)
        return string_format(arena, "[%s] %s: %s", tag, cause_short_name(function), symptom);
    return string_format(arena, "[%s] %s %s", tag, cause_short_name(function), deed_of(cause, arena));
}
