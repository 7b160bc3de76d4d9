/* A finding is first reduced in the quick way. Only if that result is not confirmed is it reduced again,
 * carefully. */
#include "workflow/investigate.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/usage.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "compiler/setup/run_line.h"
#include "ir/edit.h"
#include "triage/undef.h"
#include "workflow/file_bug.h"

#include <assert.h>
#include <math.h>

enum { MOST_EXTENSIONS = 5 };

static Reduced reduce_with_extensions(const Triage *triage, Finding finding, ReduceOptions options,
                                      double extension, Arena *arena) {
    double cpu_at_start = usage_own_cpu_seconds();
    for (unsigned extensions = 0;; extensions++) {
        Reduced reduced = reduce_finding(triage, finding, options, arena);
        bool lacked_cpu_time = finding.kind != FAILURE_HANG && clock_now() >= options.deadline &&
                               usage_own_cpu_seconds() - cpu_at_start < extension / 4;
        if (!lacked_cpu_time || extensions == MOST_EXTENSIONS)
            return reduced;
        finding = reduced.finding;
        options.deadline = clock_now() + extension;
    }
}

static const char *file_of(const Optimizer *optimizer, const Finding *finding, Arena *arena) {
    const char *module = subject_text(finding->subject, finding->release, arena);
    return finding->pipeline ? run_line_prepend(optimizer, finding->pipeline, module, arena) : module;
}

/* Runs the very file that a user will get. */
static bool fails_from_file(const Triage *triage, Finding found, OptTimeout timeout, Bug *bug, Arena *arena) {
    Optimizer program = optimizer_as_program(triage->optimizer);
    Triage real = triage_with_optimizer(triage, &program);
    JudgeOptions options = {EFFORT_DECIDE, .no_undef_inputs = found.needs_undef == ANSWER_NO};
    Text file = text_view(file_of(&program, &found, arena));
    OptResult result =
        found.subject.ir
            ? *batch_optimize_printed(&program, found.pipeline, (IrCases){&found.subject.ir, 1, 1}, &file,
                                      timeout, 1, &(JointFailure){0}, arena)
            : triage_run(&real, (Subject){.module = file.bytes}, found.pipeline, timeout, arena);
    if (found.subject.ir)
        triage_execute(&real, found.pipeline, (IrCases){&found.subject.ir, 1, 1}, &result, TRIAGE_ROUNDS,
                       arena);
    bug->reduced = file.bytes;
    bug->finding = triage_judge(&real, found.subject, found.pipeline, result, options, arena);
    bug->finding.needs_undef = found.needs_undef;
    /* The stack of a crash is printed in another way by the real `opt`, so only the kind is compared. */
    return bug->finding.kind == found.kind && !result.was_cut_short &&
           judge_confirms(&real, &bug->finding, arena);
}

static IrCase *named_plainly(const IrCase *subject, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    bool taken = false;
    for (size_t i = 1; i < copy->functions.count; i++)
        taken |= strcmp(copy->functions.items[i]->name, "f") == 0;
    for (size_t i = 0; i < copy->globals.count; i++)
        taken |= strcmp(copy->globals.items[i].name, "f") == 0;
    ir_entry(copy)->name = taken ? "test" : "f";
    return copy;
}

/* A hang that is known need not be waited for again. */
static bool is_known_hang(const Investigation *plan, const Bug *bug, Arena *arena) {
    const Catalog *catalogs[] = {plan->silenced, plan->filed};
    Signature signature = judge_of(&bug->finding)->sign(&bug->finding, bug->pass, arena);
    for (size_t k = 0; bug->finding.kind == FAILURE_HANG && k < COUNT_OF(catalogs); k++)
        for (size_t i = 0; catalogs[k] && i < catalogs[k]->bugs.count; i++)
            if (catalog_has_signature(&catalogs[k]->bugs.items[i], signature_print(&signature, arena)))
                return true;
    return false;
}

/* A reader should see at once that a bug needs an option of the pass. One that has a value only sets a cost
 * or a size, and is left to the command. */
static const char *options_in_title(const Bug *bug, Arena *arena) {
    const StringList lists[] = {bug->finding.pipeline->options, bug->optimizer->config.arguments};
    for (size_t k = 0; k < COUNT_OF(lists) && bug->finding.pipeline->tool->writes_ir; k++)
        for (size_t i = 0; i < lists[k].count; i++)
            if (!strchr(lists[k].items[i], '=') && passes_have_option(lists[k].items[i], arena))
                return string_format(arena, " (with %s)", lists[k].items[i]);
    return "";
}

static void name_and_explain(const Triage *triage, Bug *bug, Arena *arena) {
    Cause *cause = &bug->cause;
    Finding *shown = bug->finding.kind == FAILURE_MISCOMPILE ? &cause->step.finding : &bug->finding;
    bug->description = judge_of(shown)->explain(
        triage, shown, (JudgeOptions){EFFORT_DECIDE, .no_undef_inputs = shown->needs_undef == ANSWER_NO},
        arena);
    bug->id = cause->id;
    bug->title = string_to_utf8(
        arena, string_format(arena, "%s%s", cause_title(cause, bug->pass, bug->description.title, arena),
                             options_in_title(bug, arena)));
}

/* A case gets a plain name, unless the failure depends on its own. */
static bool confirm(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena) {
    Finding found = bug->finding;
    Finding renamed = found;
    renamed.subject.ir = found.subject.ir ? named_plainly(found.subject.ir, arena) : NULL;
    bool is_renamed =
        found.subject.ir && strcmp(ir_entry(found.subject.ir)->name, ir_entry(renamed.subject.ir)->name) != 0;
    OptTimeout timeout = is_known_hang(plan, bug, arena) ? TIMEOUT_SHORT : TIMEOUT_FULL;
    if (!fails_from_file(triage, renamed, timeout, bug, arena) &&
        !(is_renamed && fails_from_file(triage, found, timeout, bug, arena)))
        return false;
    bug->cause = cause_begin(triage, &bug->finding, bug->pass, arena);
    return true;
}

static Conclusion reduce_and_confirm(const Triage *triage, Finding finding, const Investigation *plan,
                                     bool is_careful, Bug *bug, Arena *arena) {
    ReduceOptions options = plan->reduction;
    options.is_careful = is_careful;
    Reduced reduced = reduce_with_extensions(triage, finding, options, plan->extension_seconds, arena);
    bug->finding = reduced.finding;
    bug->pass = reduced.pass;
    bug->function = reduced.function;
    if (plan->last_stage == STAGE_REDUCE || judge_of(&bug->finding)->is_unsure)
        bug->reduced = file_of(triage->optimizer, &bug->finding, arena);
    else if (!confirm(triage, plan, bug, arena))
        return bug->finding.result.was_cut_short ? CONCLUSION_OUT_OF_TIME : CONCLUSION_UNCONFIRMED;
    return reduced.is_uncut ? CONCLUSION_UNCUT : CONCLUSION_COMPLETE;
}

/* What the program that a user would run makes of it, with the full time. */
static Finding in_real_program(const Triage *triage, const Finding *finding, Arena *arena) {
    Optimizer program = optimizer_as_program(triage->optimizer);
    Triage real = triage_with_optimizer(triage, &program);
    return triage_examine(&real, finding->subject, finding->pipeline,
                          (JudgeOptions){EFFORT_DECIDE, .hint = finding}, arena);
}

/* The quick reduction gave nothing that fails for real. So the failure is reduced carefully, or else filed as
 * it is. A run that only took long may go on to fail in another way. */
static Conclusion reduce_without_shortcuts(const Triage *triage, Finding finding, const Investigation *plan,
                                           Bug *bug, Error *error) {
    Arena *arena = error->arena;
    const char *program = optimizer_program(triage->optimizer, finding.pipeline->tool);
    Finding real = in_real_program(triage, &finding, arena);
    if (real.result.was_cut_short)
        return CONCLUSION_OUT_OF_TIME;
    if (!real.kind && finding.kind == FAILURE_HANG) {
        error_format(error, "%s is slow on it, but finishes in time", program);
        return CONCLUSION_ONLY_SLOW;
    }
    if (!real.kind) {
        error_format(error, "it failed at first, but not when %s was run on it", program);
        return CONCLUSION_UNCONFIRMED;
    }
    finding = real.kind == finding.kind ? finding : real;
    Investigation again = *plan;
    again.reduction.deadline = fmax(plan->reduction.deadline, clock_now() + plan->extension_seconds);
    Conclusion conclusion = reduce_and_confirm(triage, finding, &again, true, bug, arena);
    if (conclusion != CONCLUSION_UNCONFIRMED)
        return conclusion;
    bug->finding = finding;
    bug->pass = pipeline_name_as_a_whole(finding.pipeline, arena);
    bug->function = NULL;
    if (confirm(triage, plan, bug, arena))
        return CONCLUSION_COMPLETE;
    if (bug->finding.kind == finding.kind)
        error_format(
            error,
            "the compiled code is wrong in the harness, but a program of its own did not confirm that the compiler is at fault");
    else
        error_format(error, "%s fails on it only some of the time", program);
    return CONCLUSION_UNCONFIRMED;
}

/* If the IR just before the wrong step fails too, what it reduces to shows that step with nothing before
 * it. */
static void reduce_from_wrong_step(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena) {
    const Finding *step = &bug->cause.step.finding;
    if (!bug->cause.step.limit || !finding_has_pair(step) ||
        ir_equal(step->subject.ir, bug->finding.subject.ir))
        return;
    Finding later = triage_examine(
        triage, subject_copy(step->subject, arena), step->pipeline,
        (JudgeOptions){EFFORT_REFUTE, .no_undef_inputs = step->needs_undef == ANSWER_NO, .hint = step},
        arena);
    later.needs_undef = step->needs_undef;
    if (!finding_is_alike(step, &later))
        return;
    ReduceOptions options = plan->reduction;
    options.progress = NULL;
    Reduced reduced = reduce_finding(triage, later, options, arena);
    Bug again = *bug;
    again.finding = reduced.finding;
    again.pass = reduced.pass;
    if (!ir_equal(reduced.finding.subject.ir, bug->finding.subject.ir) &&
        subject_instruction_count(reduced.finding.subject) <=
            subject_instruction_count(bug->finding.subject) &&
        confirm(triage, plan, &again, arena))
        *bug = again;
}

static Conclusion reduce_to_cause(const Triage *triage, Finding finding, const Investigation *plan, Bug *bug,
                                  Error *error) {
    Conclusion conclusion = reduce_and_confirm(triage, finding, plan, false, bug, error->arena);
    if (conclusion == CONCLUSION_UNCONFIRMED)
        conclusion = reduce_without_shortcuts(triage, finding, plan, bug, error);
    if (!conclusion_is_complete(conclusion) || plan->last_stage < STAGE_CONFIRM)
        return conclusion;
    if (judge_of(&bug->finding)->is_unsure) /* so no part of LLVM is to be suspected */
        return conclusion;
    reduce_from_wrong_step(triage, plan, bug, error->arena);
    Triage uncured = *triage;
    uncured.cured = NULL;
    if (triage->cured &&
        !pipeline_is_single(bug->finding.pipeline)) { /* later passes may only hide another bug */
        Finding blamed = bug->finding;
        bug->pass = triage_blame(&uncured, &blamed, (JudgeOptions){.effort = EFFORT_REFUTE},
                                 plan->reduction.deadline, error->arena);
        bug->cause = cause_begin(&uncured, &bug->finding, bug->pass, error->arena);
    }
    cause_complete(&bug->cause, &uncured, &bug->finding, bug->pass, NULL, error->arena);
    return conclusion;
}

static bool is_cured_by(const Triage *triage, const Finding *finding, Cures cures, Arena *arena) {
    Experiment experiment;
    return experiment_open(&experiment, triage, finding, &(Error){.arena = arena}) &&
           specimen_is_cured_by((Specimen){.experiment = &experiment}, cures);
}

/* Checks that a reduction has not slid from one bug to another. It is enough if the result's cure also mends
 * the original, and either is narrow or both crash with one message. That is not enough for a program whose
 * wrong step was not found, where the cure may only have stopped an earlier step. Otherwise the original's
 * own cure is found. If that does not mend the result, the original is reduced again, by steps that the cure
 * still mends. True if the bug is now another. */
static bool keep_cause(const Triage *triage, const Finding *original, const Investigation *plan, Bug *bug,
                       Arena *arena) {
    static const double most_seconds = 20;
    Experiment experiment;
    bool is_uncut = original->subject.ir && bug->finding.subject.ir &&
                    ir_equal(original->subject.ir, bug->finding.subject.ir);
    if (!bug->cause.identity.cures.count || is_uncut ||
        !experiment_open(&experiment, triage, original, &(Error){.arena = arena}))
        return false;
    bool is_mended = specimen_is_cured_by((Specimen){.experiment = &experiment}, bug->cause.identity.cures);
    bool has_same_message = original->kind == FAILURE_CRASH &&
                            !string_starts_with(original->result.detail, "SIG") &&
                            strcmp(original->result.detail, bug->finding.result.detail) == 0;
    if (is_mended && (bug->cause.identity.is_narrow || has_same_message) &&
        (!judge_of(original)->runs_programs || judge_of(original)->is_unsure))
        return false;
    Investigation again = *plan;
    double now = clock_now();
    again.reduction.deadline = fmax(plan->reduction.deadline, now + plan->extension_seconds);
    Diagnosis diagnosis = cures_of_original(&experiment, bug->pass,
                                            now + fmin(most_seconds, (again.reduction.deadline - now) / 2));
    Cures cures = diagnosis.narrowest;
    bug->has_slid = cures.count ? !is_cured_by(triage, &bug->finding, cures, arena)
                                : !is_mended && original->kind != FAILURE_HANG;
    bool has_slid = bug->has_slid;
    /* A broad cure mends other bugs too, so then the other suspects must agree. */
    for (size_t i = 1; !has_slid && !is_mended && !diagnosis.is_narrow && i < diagnosis.of_suspects.count;
         i++) {
        cures = (Cures){&diagnosis.of_suspects.items[i], 1, 1};
        has_slid = !is_cured_by(triage, &bug->finding, cures, arena);
    }
    if (!has_slid || !cures.count)
        return false;
    experiment.forced.cure = cures.items;
    Triage controlled = *triage;
    controlled.cured = &experiment.optimizer;
    Bug kept = {triage->optimizer, *original, .origin = plan->origin};
    bool is_kept = reduce_to_cause(&controlled, *original, &again, &kept, &(Error){.arena = arena}) ==
                       CONCLUSION_COMPLETE &&
                   !judge_of(&kept.finding)->is_unsure && is_cured_by(triage, &kept.finding, cures, arena);
    if (is_kept)
        *bug = kept;
    return is_kept;
}

static bool is_in_baseline(const Triage *baseline, Bug *bug, Arena *arena) {
    if (triage_fails_too(baseline, &bug->finding, (JudgeOptions){.effort = EFFORT_DECIDE}, arena))
        return true;
    Optimizer program = optimizer_as_program(baseline->optimizer);
    Triage real = triage_with_optimizer(baseline, &program);
    OptResult result =
        triage_run(&real, (Subject){.module = subject_text(bug->finding.subject, program.release, arena)},
                   pipeline_for_release(bug->finding.pipeline, program.release, arena), TIMEOUT_FULL, arena);
    bug->baseline = baseline->optimizer;
    bug->baseline_output = result.status == OPT_DONE ? text_string(&result.output) : NULL;
    return false;
}

static Conclusion explain_and_file(const Triage *triage, const Investigation *plan, Matches matches, Bug *bug,
                                   Error *error) {
    if (plan->last_stage == STAGE_FILE && !optimizer_is_unchanged(triage->optimizer, true, error))
        return CONCLUSION_NOT_WRITTEN;
    name_and_explain(triage, bug, error->arena);
    if (plan->is_wanted && !plan->is_wanted(plan->reduction.state, bug))
        return CONCLUSION_UNWANTED;
    if (plan->last_stage < STAGE_FILE)
        return CONCLUSION_COMPLETE;
    if (plan->reduction.baseline && is_in_baseline(plan->reduction.baseline, bug, error->arena))
        return CONCLUSION_IN_BASELINE;
    return file_bug(triage, plan, matches, bug, error);
}

/* NULL unless a plugin is loaded, and LLVM fails alike without it. `finding` then becomes that failure. */
static const Triage *without_innocent_plugin(const Triage *triage, Finding *finding, Arena *arena) {
    if (!opt_loads_plugin(&triage->optimizer->config))
        return NULL;
    Optimizer bare = optimizer_without_plugins(triage->optimizer, arena);
    Triage judging = triage_with_optimizer(triage, ARENA_COPY(arena, Optimizer, &bare, 1));
    Finding again = triage_examine(
        &judging, subject_copy(finding->subject, arena), finding->pipeline,
        (JudgeOptions){EFFORT_DECIDE, .no_undef_inputs = finding->needs_undef == ANSWER_NO, .hint = finding},
        arena);
    if (again.kind != finding->kind)
        return NULL;
    *finding = again;
    return ARENA_COPY(arena, Triage, &judging, 1);
}

static Conclusion investigate_fully(const Triage *triage, Finding finding, const Investigation *plan,
                                    Bug *bug, Error *error) {
    Arena *arena = error->arena;
    Finding original = finding;
    original.subject = subject_copy(finding.subject, arena);
    Conclusion conclusion = reduce_to_cause(triage, finding, plan, bug, error);
    if (!conclusion_is_complete(conclusion) || plan->last_stage < STAGE_CONFIRM)
        return conclusion;
    if (judge_of(&bug->finding)->is_unsure)
        return CONCLUSION_NOT_REFUTED;
    Finding of_llvm = bug->finding;
    const Triage *bare = plan->reduction.baseline ? NULL : without_innocent_plugin(triage, &of_llvm, arena);
    if (bare) {
        *bug = (Bug){bare->optimizer, of_llvm, .origin = plan->origin};
        return investigate_fully(bare, of_llvm, plan, bug, error);
    }
    /* A campaign keeps a new bug that its failure has slid to. The next failure like it will slide to a known
     * bug, and be checked. */
    Matches matches = plan->bugs ? match_bug(triage, plan, bug, arena) : (Matches){0};
    bool is_checked = !plan->bugs || matches.silenced || matches.filed;
    if ((is_checked && keep_cause(triage, &original, plan, bug, arena)) || !plan->bugs)
        matches = match_bug(triage, plan, bug, arena);
    Conclusion filed = explain_and_file(triage, plan, matches, bug, error);
    return filed == CONCLUSION_COMPLETE ? conclusion : filed;
}

Conclusion investigate_stored(const Triage *triage, const BugRecord *shape, const Identity *identity,
                              const Investigation *plan, Bug *bug, Error *error) {
    Arena *arena = error->arena;
    Reproducer reproducer;
    if (!store_read_reproducer(shape, "reduced.ll", triage->optimizer, &reproducer, error))
        return CONCLUSION_UNCONFIRMED;
    Optimizer *program = ARENA_NEW(arena, Optimizer, 1);
    Triage judging;
    *bug = (Bug){program, replay_finding(&reproducer, triage, program, &judging, arena), .pass = shape->pass,
                 .origin = plan->origin};
    if (!program->config.triple && !program->config.cpu && !program->config.arguments.count &&
        !triage->optimizer->config.triple && !triage->optimizer->config.cpu)
        judging.optimizer = triage->optimizer; /* which need not start a program for each run */
    if (bug->finding.kind != shape->kind || !confirm(&judging, plan, bug, arena))
        return CONCLUSION_UNCONFIRMED;
    cause_complete(&bug->cause, &judging, &bug->finding, bug->pass, identity, arena);
    return explain_and_file(&judging, plan, match_bug(triage, plan, bug, arena), bug, error);
}

Conclusion investigate(const Triage *triage, Finding finding, const Investigation *plan, Bug *bug,
                       Error *error) {
    assert(finding.kind && finding.judge);
    assert(plan->last_stage < STAGE_FILE || plan->directory || (plan->bugs && plan->filed));
    *bug = (Bug){triage->optimizer, finding, .origin = plan->origin};
    Triage judging = triage_for(triage, &finding);
    if (plan->last_stage > STAGE_BLAME)
        return investigate_fully(&judging, finding, plan, bug, error);
    JudgeOptions thorough = {.effort = EFFORT_DECIDE};
    undef_remove(triage, &bug->finding, thorough, error->arena);
    bug->pass = triage_blame(triage, &bug->finding, thorough, INFINITY, error->arena);
    return CONCLUSION_COMPLETE;
}
