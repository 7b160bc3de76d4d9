/* From a subject to a finding. */
#include "compiler/run/batch.h"
#include "compiler/run/pipeline.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "triage/judge.h"
#include "triage/reordering.h"

enum { SOLVER_SECONDS = 2 };

static const Judge *const judges_of_optimizer[] = {&judge_of_compiler, &judge_of_refinement,
                                                   &judge_of_execution, &judge_of_behaviour, NULL};

void triage_execute(const Triage *triage, const char *pipeline, IrCases cases, OptResult *results,
                    unsigned rounds, Arena *arena) {
    if (pipeline_is_llc(pipeline))
        execute_cases(&(Executor){triage->oracle, triage->optimizer, pipeline, triage->rules.release, rounds},
                      cases, results, arena);
}

static OptResult *run_optimizer(const Triage *triage, const char *pipeline, Subjects subjects,
                                OptTimeout timeout, Arena *arena) {
    if (subjects.items[0].ir) {
        IrCases cases = {0};
        for (size_t i = 0; i < subjects.count; i++)
            VEC_PUSH(arena, &cases, subjects.items[i].ir);
        OptResult *results = batch_optimize(triage->optimizer, pipeline, cases, timeout, arena);
        triage_execute(triage, pipeline, cases, results, TRIAGE_ROUNDS, arena);
        return results;
    }
    Text *modules = ARENA_NEW(arena, Text, subjects.count);
    for (size_t i = 0; i < subjects.count; i++)
        modules[i] = text_view(subjects.items[i].module);
    if (subjects.count > 1)
        return optimizer_run_at_once(triage->optimizer, pipeline, modules, subjects.count, timeout, arena);
    OptResult result = optimizer_run_text(triage->optimizer, pipeline, modules, timeout, arena);
    return ARENA_COPY(arena, OptResult, &result, 1);
}

Triage triage_new(Optimizer *optimizer, Oracle *oracle) {
    return (Triage){run_optimizer,
                    judges_of_optimizer,
                    optimizer,
                    .oracle = oracle,
                    .jobs = 1,
                    .rules = {.release = optimizer->release,
                              .seconds = SOLVER_SECONDS,
                              .unroll = {ORACLE_DEFAULT_UNROLL, ORACLE_DEFAULT_UNROLL}}};
}

Triage triage_with_optimizer(const Triage *triage, Optimizer *optimizer) {
    Triage other = *triage;
    other.optimizer = optimizer;
    return other;
}

Triage triage_of_module(const Triage *triage, const char *function) {
    static const Judge *const judges[] = {&judge_of_compiler, &judge_of_refinement, &judge_of_module, NULL};
    Triage other = *triage;
    other.judges = judges;
    other.function = function;
    return other;
}

Triage triage_for(const Triage *triage, const Finding *finding) {
    return finding->judge == &judge_of_module ? triage_of_module(triage, finding->function) : *triage;
}

OracleOptions triage_oracle_options(const Triage *triage, JudgeOptions options) {
    OracleOptions result = triage->rules;
    result.effort = options.effort;
    result.seconds = options.solver_seconds > 0 ? options.solver_seconds : result.seconds;
    result.no_undef_inputs |= options.no_undef_inputs;
    if (options.hint && options.hint->verdict.kind == VERDICT_INCORRECT) {
        result.first_try = &options.hint->verdict.witness.input;
        result.first_try_lanes = options.hint->verdict.pair->lane_count;
    }
    return result;
}

bool judge_supports(const Judge *judge, Subject subject, Error *why) {
    return !judge->supports || judge->supports(subject, why);
}

bool judge_confirms(const Triage *triage, Finding *finding, Arena *arena) {
    return !finding->judge->confirm || finding->judge->confirm(triage, finding, arena);
}

Finding triage_judge(const Triage *triage, Subject subject, const char *pipeline, OptResult result,
                     JudgeOptions options, Arena *arena) {
    Finding finding = {.subject = subject,
                       .release = triage->rules.release,
                       .pipeline = pipeline,
                       .result = result,
                       .verdict = {.kind = VERDICT_UNSUPPORTED, .note = result.detail}};
    for (const Judge *const *judge = triage->judges; *judge && !finding.kind; judge++) {
        finding.kind = (*judge)->decide(triage, &finding, options, arena);
        finding.judge = finding.kind ? *judge : NULL;
    }
    if (finding.kind == FAILURE_MISCOMPILE && reordering_explains(triage, &finding, options, arena)) {
        finding.kind = FAILURE_NONE;
        finding.judge = NULL;
        finding.verdict = (Verdict){VERDICT_UNKNOWN, .note = reordering_note};
    }
    return finding;
}

Finding triage_examine(const Triage *triage, Subject subject, const char *pipeline, JudgeOptions options,
                       Arena *arena) {
    OptResult result = *triage->run(triage, pipeline, (Subjects){&subject, 1, 1}, options.timeout, arena);
    return triage_judge(triage, subject, pipeline, result, options, arena);
}

Finding triage_keep(const Triage *triage, const Finding *finding, JudgeOptions options, Arena *arena) {
    OptResult result = {.status = finding->result.status,
                        .detail = arena_string(arena, finding->result.detail),
                        .log = arena_string(arena, finding->result.log),
                        .output =
                            text_of(arena, finding->subject.ir ? "" : text_string(&finding->result.output)),
                        .target = finding->result.target ? ir_copy(finding->result.target, arena) : NULL,
                        .execution = execution_copy(finding->result.execution, arena)};
    Finding kept = triage_judge(triage, subject_copy(finding->subject, arena),
                                arena_string(arena, finding->pipeline), result, options, arena);
    kept.needs_undef = finding->needs_undef;
    return kept;
}

bool triage_fails_too(const Triage *other, const Finding *finding, JudgeOptions options, Arena *arena) {
    options.no_undef_inputs = finding->needs_undef == ANSWER_NO;
    options.hint = finding;
    Triage alike = triage_for(other, finding);
    Finding theirs =
        triage_examine(&alike, subject_copy(finding->subject, arena),
                       pipeline_normalise(finding->pipeline, other->rules.release, arena), options, arena);
    return theirs.kind != FAILURE_NONE || theirs.result.status == OPT_REJECTED;
}
