/* From the optimizer's result to a finding. */
#include "triage/triage.h"

#include "compiler/run/pipeline.h"
#include "ir/edit.h"

enum { SOLVER_SECONDS = 2 };

Triage triage_new(Optimizer *optimizer, Oracle *oracle, Effort effort) {
    return (Triage){optimizer,
                    oracle,
                    {.release = optimizer->release,
                     .effort = effort,
                     .seconds = SOLVER_SECONDS,
                     .unroll = {ORACLE_DEFAULT_UNROLL, ORACLE_DEFAULT_UNROLL}}};
}

void triage_try_first(Triage *triage, const Finding *finding) {
    if (finding->kind != FAILURE_MISCOMPILE)
        return;
    triage->options.first_try = &finding->verdict.witness.input;
    triage->options.first_try_lanes = finding->verdict.pair->lane_count;
}

const char *failure_name(FailureKind kind) {
    static const char *const names[] = {"none", "miscompile", "crash", "hang", "invalid"};
    return names[kind];
}

FailureKind failure_named(const char *name) {
    FailureKind kind = FAILURE_INVALID;
    while (kind != FAILURE_NONE && strcmp(name, failure_name(kind)) != 0)
        kind--;
    return kind;
}

FailureKind failure_of(OptStatus status) {
    static const FailureKind kinds[] = {[OPT_CRASHED] = FAILURE_CRASH,
                                        [OPT_HUNG] = FAILURE_HANG,
                                        [OPT_INVALID] = FAILURE_INVALID,
                                        [OPT_UNSUPPORTED] = FAILURE_NONE};
    return kinds[status];
}

Finding triage_judge(Triage *triage, IrCase *source, const char *pipeline, OptResult result, Arena *arena) {
    Finding finding = {.kind = failure_of(result.status),
                       .pipeline = pipeline,
                       .source = source,
                       .result = result,
                       .verdict = {.kind = VERDICT_UNSUPPORTED, .note = result.detail},
                       .needs_undef = ANSWER_UNDECIDED};
    if (result.status == OPT_DONE)
        finding.verdict = oracle_check(triage->oracle, source, result.target, &triage->options, arena);
    if (finding.verdict.kind == VERDICT_INCORRECT)
        finding.kind = FAILURE_MISCOMPILE;
    return finding;
}

Finding triage_judge_firmly(Triage *triage, IrCase *source, const char *pipeline, OptResult result,
                            Arena *arena) {
    Finding finding = triage_judge(triage, source, pipeline, result, arena);
    Triage firm = *triage;
    firm.options.effort = EFFORT_REFUTE;
    return finding.verdict.suspicious ? triage_judge(&firm, source, pipeline, result, arena) : finding;
}

Finding triage_examine(Triage *triage, IrCase *source, const char *pipeline, Arena *arena) {
    return triage_judge(triage, source, pipeline,
                        *optimizer_run_cases(triage->optimizer, pipeline, (IrCases){&source, 1, 1}, arena),
                        arena);
}

Finding triage_keep(Triage *triage, const Finding *finding, Arena *arena) {
    OptResult result = {.status = finding->result.status,
                        .detail = arena_string(arena, finding->result.detail),
                        .log = arena_string(arena, finding->result.log),
                        .target = finding->result.target ? ir_copy(finding->result.target, arena) : NULL};
    return triage_judge(triage, ir_copy(finding->source, arena), finding->pipeline, result, arena);
}

bool triage_fails_too(Triage *other, const Finding *finding, Arena *arena) {
    Triage triage = *other;
    triage.options.no_undef_inputs = finding->needs_undef == ANSWER_NO;
    triage_try_first(&triage, finding);
    Finding theirs =
        triage_examine(&triage, ir_copy(finding->source, arena),
                       pipeline_normalise(finding->pipeline, triage.options.release, arena), arena);
    return theirs.kind != FAILURE_NONE || theirs.result.status == OPT_REJECTED;
}

bool triage_same_failure(const Finding *one, const Finding *other) {
    return one->kind == other->kind && (one->kind == FAILURE_MISCOMPILE || one->kind == FAILURE_NONE ||
                                        strcmp(triage_symptom(one), triage_symptom(other)) == 0);
}
