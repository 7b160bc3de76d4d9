/* From a subject to a finding. */
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "triage/judge.h"
#include <assert.h>

enum { SOLVER_SECONDS = 2 };

static const JudgeId judges_of_optimizer[] = {JUDGE_COMPILER, JUDGE_REFINEMENT, JUDGE_EXECUTION,
                                              JUDGE_BEHAVIOUR, JUDGE_NONE};

void triage_execute(const Triage *triage, const Pipeline *pipeline, IrCases cases, OptResult *results,
                    unsigned rounds, Arena *arena) {
    if (pipeline && !pipeline->tool->writes_ir)
        execute_cases(&(Executor){triage->oracle, triage->optimizer, pipeline, triage->rules.release, rounds},
                      cases, results, arena);
}

static OptResult *run_optimizer(const Triage *triage, const Pipeline *pipeline, Subjects subjects,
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
    static const JudgeId judges[] = {JUDGE_COMPILER, JUDGE_REFINEMENT, JUDGE_MODULE, JUDGE_NONE};
    Triage other = *triage;
    other.judges = judges;
    other.function = function;
    return other;
}

Triage triage_of_program(const Triage *triage, const NativeProgram *program) {
    static const JudgeId judges[] = {JUDGE_COMPILER, JUDGE_REFINEMENT, JUDGE_EXECUTION, JUDGE_NATIVE,
                                     JUDGE_NONE};
    Triage other = *triage;
    other.judges = judges;
    other.native = program;
    return other;
}

Triage triage_with_forks(const Triage *triage, const Finding *finding, Arena *arena) {
    static const ForcedRun limit = {.seconds = 0.25, .bytes = 100000};
    const Optimizer *optimizer = triage->optimizer;
    Optimizer traced;
    if (!triage->lab || !finding_has_pair(finding) || optimizer->mode != OPT_AS_PROGRAM ||
        optimizer->substitute.run ||
        !tracer_choose(&triage->lab->tracer, optimizer, finding->pipeline, &traced, &(Error){.arena = arena}))
        return *triage;
    ForcedRun *unforced = ARENA_COPY(arena, ForcedRun, &limit, 1);
    unforced->lab = triage->lab;
    traced = lab_optimizer(&traced, unforced);
    Triage forking = triage_with_optimizer(triage, ARENA_COPY(arena, Optimizer, &traced, 1));
    OptResult result = triage_run(&forking, finding->subject, finding->pipeline, TIMEOUT_SHORT, arena);
    return result.target && ir_equal(result.target, finding->result.target) ? forking : *triage;
}

Triage triage_for(const Triage *triage, const Finding *finding) {
    return finding->judge && judge_of(finding)->narrow ? judge_of(finding)->narrow(triage, finding) : *triage;
}

OracleOptions triage_oracle_options(const Triage *triage, JudgeOptions options) {
    OracleOptions result = triage->rules;
    result.effort = options.effort;
    result.seconds = options.solver_seconds > 0 ? options.solver_seconds : result.seconds;
    result.no_undef_inputs |= options.no_undef_inputs;
    /* Long runs are for a first verdict, and for finding again what only they have shown. */
    result.skips_long_runs |=
        options.hint ? !options.hint->verdict.took_long_run : options.solver_seconds > 0;
    if (options.hint && finding_has_pair(options.hint)) {
        result.first_try = &options.hint->verdict.witness.input;
        result.first_try_lanes = options.hint->verdict.pair->lane_count;
    }
    return result;
}

static bool is_another_bugs(const Triage *triage, const Finding *finding, JudgeOptions options,
                            Arena *arena) {
    Triage cured = triage_with_optimizer(triage, triage->cured);
    cured.cured = NULL;
    options = (JudgeOptions){EFFORT_REFUTE, .no_undef_inputs = options.no_undef_inputs, .hint = finding,
                             .timeout = options.timeout};
    Finding theirs =
        triage_examine(&cured, subject_copy(finding->subject, arena), finding->pipeline, options, arena);
    return theirs.kind || theirs.result.status != OPT_DONE ||
           (judge_of(finding)->runs_programs && theirs.verdict.kind != VERDICT_BOUNDED);
}

Finding triage_judge(const Triage *triage, Subject subject, const Pipeline *pipeline, OptResult result,
                     JudgeOptions options, Arena *arena) {
    Finding finding = {.subject = subject,
                       .release = triage->rules.release,
                       .pipeline = pipeline,
                       .result = result,
                       .verdict = {.kind = VERDICT_UNSUPPORTED, .note = result.detail}};
    for (const JudgeId *judge = triage->judges; *judge && !finding.kind; judge++) {
        finding.judge = *judge;
        finding.kind = judge_with_id(*judge)->decide(triage, &finding, options, arena);
        finding.judge = finding.kind ? *judge : JUDGE_NONE;
    }
    if (finding.kind && triage->cured && is_another_bugs(triage, &finding, options, arena))
        return (Finding){.subject = subject,
                         .release = finding.release,
                         .pipeline = pipeline,
                         .result = result,
                         .verdict = {.kind = VERDICT_UNKNOWN}};
    assert((finding.kind == FAILURE_MISCOMPILE) == (finding.verdict.kind == VERDICT_INCORRECT));
    return finding;
}

OptResult triage_run(const Triage *triage, Subject subject, const Pipeline *pipeline, OptTimeout timeout,
                     Arena *arena) {
    assert(!subject.ir != !subject.module);
    return *triage->run(triage, pipeline, (Subjects){&subject, 1, 1}, timeout, arena);
}

Finding triage_examine(const Triage *triage, Subject subject, const Pipeline *pipeline, JudgeOptions options,
                       Arena *arena) {
    OptResult result = triage_run(triage, subject, pipeline, options.timeout, arena);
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
                                pipeline_copy(finding->pipeline, arena), result, options, arena);
    kept.needs_undef = finding->needs_undef;
    return kept;
}

bool triage_fails_too(const Triage *other, const Finding *finding, JudgeOptions options, Arena *arena) {
    options.no_undef_inputs = finding->needs_undef == ANSWER_NO;
    options.hint = finding;
    Triage alike = triage_for(other, finding);
    Finding theirs =
        triage_examine(&alike, subject_copy(finding->subject, arena),
                       pipeline_for_release(finding->pipeline, other->rules.release, arena), options, arena);
    return theirs.kind != FAILURE_NONE || theirs.result.status == OPT_REJECTED;
}
