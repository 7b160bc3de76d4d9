/* Most forced branches change nothing, or give one of a few outputs, so each output is judged once. */
#include "triage/cause/experiment.h"

#include "base/clock.h"
#include "base/hash.h"
#include "compiler/run/batch.h"

/* A forced branch often makes LLVM loop, so a run gets only a few times as long as the failing one took. */
static const double least_seconds = 0.008, times_as_long = 3, seconds_of_a_hang = 0.03, solver_seconds = 0.05;

static uint64_t hash_of_output(const Text *output) {
    return hash_words(output->bytes, output->length);
}

static OptResult run(Experiment *experiment, const Cure *cure, Arena *arena) {
    experiment->forced.cure = cure;
    return optimizer_run_text(&experiment->optimizer, experiment->pipeline, &experiment->module,
                              TIMEOUT_SHORT, arena);
}

static Finding examine(Experiment *experiment, const Cure *cure, Arena *arena) {
    const Finding *finding = experiment->finding;
    experiment->forced.cure = cure;
    JudgeOptions options = {finding->kind == FAILURE_MISCOMPILE && cure ? EFFORT_DECIDE : EFFORT_REFUTE,
                            .solver_seconds = cure ? solver_seconds : 0,
                            .no_undef_inputs = finding->needs_undef == ANSWER_NO, .hint = finding,
                            .timeout = TIMEOUT_SHORT};
    if (cure && experiment->spares_solver && finding->verdict.method != METHOD_SOLVE) {
        options.effort = EFFORT_QUICK;
        options.settles_suspicions = true;
    }
    return triage_examine(&experiment->triage, subject_copy(finding->subject, arena), finding->pipeline,
                          options, arena);
}

bool experiment_open(Experiment *experiment, const Triage *triage, const Finding *finding, Error *error) {
    Arena *arena = error->arena;
    Subject subject = finding->subject;
    Optimizer traced;
    if (!tracer_choose(&triage->lab->tracer, triage->optimizer, finding->pipeline, &traced, error))
        return false;
    bool is_hang = finding->kind == FAILURE_HANG;
    *experiment =
        (Experiment){finding,
                     {triage->lab, .seconds = is_hang ? seconds_of_a_hang : traced.config.seconds},
                     .module = subject.ir ? batch_print((IrCases){&subject.ir, 1, 1}, finding->release, arena)
                                          : text_view(subject.module),
                     .pipeline = subject.ir ? batch_pipeline(finding->pipeline, arena) : finding->pipeline,
                     .arena = arena};
    experiment->forced.bytes = is_hang ? 0 : experiment->module.length;
    experiment->optimizer = lab_optimizer(&traced, &experiment->forced);
    experiment->triage = triage_for(triage, finding);
    experiment->triage.optimizer = &experiment->optimizer;
    StringList command = optimizer_command(&traced, experiment->pipeline, arena);
    if (!lab_server(triage->lab, &command, error))
        return false;
    double start = clock_now();
    OptResult result = run(experiment, NULL, arena);
    if (!is_hang)
        experiment->forced.seconds = least_seconds + (times_as_long * (clock_now() - start));
    experiment->failing_output = hash_of_output(&result.output);
    bool is_same_output = result.output.length && finding->result.output.length &&
                          experiment->failing_output == hash_of_output(&finding->result.output);
    bool fails = result.status == OPT_DONE
                     ? is_same_output || examine(experiment, NULL, arena).kind
                     : opt_status_is_failure(result.status) && finding->kind != FAILURE_MISCOMPILE;
    return fails ||
           FAIL(error, "the failure did not show while %s was being traced", finding->pipeline->tool->name);
}

LabServer *experiment_server(Experiment *experiment, const Pipeline *pipeline) {
    StringList command = optimizer_command(&experiment->optimizer, pipeline, experiment->arena);
    return lab_server(experiment->forced.lab, &command, &(Error){.arena = experiment->arena});
}

/* A crash is mended by any valid output. Wrong code is mended only by what the judges have compared. */
static bool is_right(const Finding *before, const Finding *after) {
    if (after->kind || after->result.status != OPT_DONE)
        return false;
    const Verdict *verdict = &after->verdict;
    return before->kind != FAILURE_MISCOMPILE || verdict->kind == VERDICT_CORRECT ||
           verdict->kind == VERDICT_BOUNDED ||
           (verdict->kind == VERDICT_UNKNOWN && !verdict->suspicious &&
            (verdict->source_ran || before->judge == JUDGE_MODULE) && before->verdict.method != METHOD_SOLVE);
}

bool experiment_is_cured_by(Experiment *experiment, const Cure *cure) {
    static bool answers[] = {false, true};
    Arena scratch = {0};
    OptResult result = run(experiment, cure, &scratch);
    uint64_t hash = hash_of_output(&result.output);
    bool *answer = result.status != OPT_DONE || hash == experiment->failing_output
                       ? answers
                       : map_get(&experiment->verdicts, hash);
    if (!answer) {
        Finding after = examine(experiment, cure, &scratch);
        answer = &answers[is_right(experiment->finding, &after)];
        map_put(&experiment->verdicts, experiment->arena, hash, answer);
    }
    arena_free(&scratch);
    return *answer;
}
