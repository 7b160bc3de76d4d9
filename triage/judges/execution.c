/* The judge of compiled code: it is wrong if it does something else than its source must, on some input. */
#include "oracle/native/execute.h"
#include "triage/judge.h"
#include "triage/operations.h"
#include "triage/pattern.h"

static bool supports(Subject subject, Error *why) {
    return judge_supports(JUDGE_REFINEMENT, subject, why);
}

/* Agreeing on some inputs proves nothing of the rest. */
static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)triage, (void)options, (void)arena;
    static const VerdictKind verdicts[] = {[EXECUTION_NOT_RUN] = VERDICT_UNSUPPORTED,
                                           [EXECUTION_NO_INPUT] = VERDICT_UNKNOWN,
                                           [EXECUTION_AGREED] = VERDICT_BOUNDED};
    const Execution *execution = finding->result.execution;
    if (!execution)
        return FAILURE_NONE;
    finding->execution.run = execution;
    finding->execution.control = NULL;
    finding->verdict =
        (Verdict){execution_went_wrong(execution) ? VERDICT_INCORRECT : verdicts[execution->outcome],
                  .note = execution->summary};
    return execution_went_wrong(execution) ? FAILURE_MISCOMPILE : FAILURE_NONE;
}

/* A wrong store may become a wrong result, or a trap, as the case shrinks. */
static ExecutionOutcome family_of(const Finding *finding) {
    ExecutionOutcome outcome = finding->execution.run->outcome;
    return outcome == EXECUTION_WRONG_MEMORY || outcome == EXECUTION_TRAPPED ? EXECUTION_WRONG_RESULT
                                                                             : outcome;
}

static bool same_failure(const Finding *one, const Finding *other) {
    return family_of(one) == family_of(other);
}

static bool confirm(const Triage *triage, Finding *finding, Arena *arena) {
    return execution_confirm(finding->execution.run, triage->optimizer, finding->pipeline,
                             &finding->execution.control, arena);
}

/* The caller of such a function may be the one that is wrong. */
static bool only_passes_values(const IrCase *source) {
    const IrFunction *entry = ir_entry(source);
    for (const IrValue *value = entry->values.items; value < entry->values.items + entry->values.count;
         value++) {
        bool takes_part = value->op == OP_EXTRACT_VALUE ||
                          (value->op == OP_EXTRACT_ELEMENT && ir_operand(entry, value, 1)->op == OP_CONSTANT);
        if (ir_is_instruction(value) && value->op != OP_RET && !takes_part)
            return false;
    }
    return true;
}

static const char *title_of(const IrCase *source, ExecutionOutcome outcome, Arena *arena) {
    const IrFunction *entry = ir_entry(source);
    const char *pattern = pattern_with_types(source, arena);
    const char *mistake = outcome == EXECUTION_SPLIT ? "Split of an atomic access" : "Wrong code";
    mistake = outcome == EXECUTION_DROPPED ? "Loss of a volatile access" : mistake;
    if (!only_passes_values(source))
        return string_format(arena, "%s%s%s", mistake, pattern ? " for " : "", pattern ? pattern : "");
    Text title = text_of(arena, "Caller and callee disagree on a value of ");
    ir_print_type(&title, entry->argument_count ? ir_value(entry, 0)->type : entry->result);
    return text_string(&title);
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)options;
    const Execution *execution = finding->execution.run;
    const IrCase *source = finding->subject.ir;
    Optimizer program = optimizer_as_program(triage->optimizer);
    Triage real = triage_with_optimizer(triage, &program);
    bool may_be_of_caller = only_passes_values(source);
    const char *module =
        may_be_of_caller ? execution->program : subject_text(finding->subject, finding->release, arena);
    OptResult compiled =
        triage_run(&real, (Subject){.module = module}, finding->pipeline, TIMEOUT_FULL, arena);
    Description description = {title_of(source, execution->outcome, arena),
                               "miscompiles",
                               reason_name(execution_reason(execution)),
                               execution->summary,
                               .evidence = execution->details,
                               .assembly = text_string(&compiled.output),
                               .execution = execution,
                               .may_be_of_caller = may_be_of_caller};
    if (finding->execution.control)
        VEC_PUSH(
            arena, &description.notes,
            string_format(
                arena,
                "The code was run under an emulator. The same program is right there when it is compiled with `%s`. That does not rule out a fault of the emulator in an instruction which only the failing code has.",
                finding->execution.control->text));
    if (finding->needs_undef == ANSWER_YES)
        VEC_PUSH(arena, &description.notes, "This needs `undef`: it was tried without, and does not show.");
    return description;
}

/* The operation whose result is returned, if a back end lowers it by code of its own; else NULL. */
static const IrValue *specially_lowered_result(const IrFunction *function) {
    const IrValue *last = ir_terminator(function, 0);
    const IrValue *result = last->op == OP_RET && last->operand_count ? ir_operand(function, last, 0) : NULL;
    return result && ir_is_instruction(result) &&
                   (string_starts_with(ir_ops[result->op].name, "llvm.") ||
                    ir_op_has(result->op, TRAIT_DIVIDES))
               ? result
               : NULL;
}

/* What feeds such an operation mostly just tells the compiler something about its operands. */
static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    (void)arena;
    Signature signature = signature_of_rewrite(finding, pass);
    const IrValue *result = specially_lowered_result(ir_entry(finding->subject.ir));
    if (result) {
        signature.before = signature.flagged = (OpSet){0};
        op_set_add(&signature.before, operation_family(result->op));
    }
    return signature;
}

const Judge judge_of_execution = {.supports = supports,
                                  .decide = decide,
                                  .same_failure = same_failure,
                                  .first_alike = trial_in_groups,
                                  .confirm = confirm,
                                  .explain = explain,
                                  .sign = sign};
