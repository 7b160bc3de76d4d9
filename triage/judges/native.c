/* The judge of real programs. The subject is one part of a program, and is linked with the others and run. It
 * fails if the program does what it should with the subject as it is, and something else with the subject
 * compiled. */
#include "compiler/program/native.h"
#include "triage/judge.h"
#include "triage/judges/reordering.h"
#include "triage/program/handover.h"

/* `optimizer` is NULL for no optimization. */
static const NativeRun *run_with(const NativeProgram *program, const char *module, Optimizer *optimizer,
                                 LlcOptions options, Error *error) {
    const char *object = native_compile(program, module, optimizer, options, error);
    if (!object)
        return NULL;
    NativeProgram other = native_with_object(program, program->slot, object);
    return native_run_once(&other, error);
}

static const NativeRun *run_target(const Triage *triage, const Finding *finding, Error *error) {
    const NativeProgram *program = triage->native;
    LlcOptions options = finding->pipeline->llc;
    if (finding->pipeline->tool->writes_ir)
        return run_with(program, text_string(&finding->result.output), NULL, program->plain, error);
    return target_check_cpu(program->target, options, "", error)
               ? run_with(program, finding->subject.module, triage->optimizer, options, error)
               : NULL;
}

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    const NativeProgram *program = triage->native;
    if (!finding->subject.module || finding->result.status != OPT_DONE)
        return FAILURE_NONE;
    Arena scratch = {0};
    Error why = {&scratch, .message = "the program misbehaves before that already"};
    const NativeRun *source = run_with(program, finding->subject.module, NULL, program->plain, &why);
    const NativeRun *target =
        source && native_is_as_reference(program, source) ? run_target(triage, finding, &why) : NULL;
    finding->needs_undef = ANSWER_NO;
    if (!target)
        finding->verdict = (Verdict){VERDICT_UNKNOWN, .note = arena_string(arena, why.message)};
    else
        finding->verdict =
            (Verdict){.kind = native_is_as_reference(program, target) ? VERDICT_BOUNDED : VERDICT_INCORRECT};
    arena_free(&scratch);
    return finding->verdict.kind == VERDICT_INCORRECT ? reordering_rule_out(triage, finding, options, arena)
                                                      : FAILURE_NONE;
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)options;
    const NativeRun *target = run_target(triage, finding, &(Error){.arena = arena});
    return (Description){
        "A program behaves differently once it is optimized", "changes", reason_name(REASON_VALUE),
        .summary = target ? native_describe_change(&triage->native->reference, target,
                                                   &triage->native->leniency, "once it is optimized", arena)
                          : NULL};
}

static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    return judge_of_behaviour.sign(finding, pass, arena);
}

const Judge judge_of_native = {.decide = decide,
                               .runs_programs = true,
                               .is_unsure = true,
                               .first_alike = trial_in_groups,
                               .hand_over = handover_at_wrong_step,
                               .explain = explain,
                               .sign = sign};
