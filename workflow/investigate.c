/* A finding is first reduced in the quick way. Only if that result is not confirmed is it reduced again,
 * carefully. */
#include "workflow/investigate.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/usage.h"
#include "compiler/run/batch.h"
#include "compiler/run/passes.h"
#include "compiler/run/run_line.h"
#include "ir/edit.h"
#include "triage/undef.h"

#include <math.h>

enum { MOST_EXTENSIONS = 5 };

static Reduced reduce_with_extensions(const Triage *triage, Finding finding, ReduceOptions options,
                                      double extension, Arena *arena) {
    double cpu_at_start = usage_own_cpu_seconds();
    for (unsigned extensions = 0;; extensions++) {
        Reduced reduced = reduce_finding(triage, finding, options, arena);
        bool lacked_cpu_time = finding.kind != FAILURE_HANG && clock_now() >= options.deadline &&
                               usage_own_cpu_seconds() - cpu_at_start < extension / 4;
        if (!lacked_cpu_time || reduced.cancelled || extensions == MOST_EXTENSIONS)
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
    OptResult result = found.subject.ir ? *batch_optimize_printed(&program, found.pipeline,
                                                                  (IrCases){&found.subject.ir, 1, 1}, &file,
                                                                  timeout, 1, arena)
                                        : optimizer_run_text(&program, found.pipeline, &file, timeout, arena);
    bug->reduced = file.bytes;
    bug->finding = triage_judge(&real, found.subject, found.pipeline, result, options, arena);
    bug->finding.needs_undef = found.needs_undef;
    if (bug->finding.kind != found.kind)
        return false;
    bug->description = bug->finding.judge->explain(&real, &bug->finding, options, arena);
    return true;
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

static bool is_known(const Investigation *plan, const Signature *signature, Arena *arena) {
    return plan->is_known && plan->is_known(plan->reduction.state, signature_id(signature, arena));
}

/* A case gets a plain name, unless the failure depends on its own. */
static bool confirm(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena) {
    Finding found = bug->finding;
    Finding renamed = found;
    renamed.subject.ir = found.subject.ir ? named_plainly(found.subject.ir, arena) : NULL;
    bool is_renamed =
        found.subject.ir && strcmp(ir_entry(found.subject.ir)->name, ir_entry(renamed.subject.ir)->name) != 0;
    /* A hang that is known need not be waited for again. */
    Signature expected = found.judge->sign(&found, bug->pass, arena);
    OptTimeout timeout =
        found.kind == FAILURE_HANG && is_known(plan, &expected, arena) ? TIMEOUT_SHORT : TIMEOUT_FULL;
    if (!fails_from_file(triage, renamed, timeout, bug, arena) &&
        !(is_renamed && fails_from_file(triage, found, timeout, bug, arena)))
        return false;
    bug->signature = signature_of_bug(triage, &bug->finding, bug->pass, arena);
    bug->id = signature_id(&bug->signature, arena);
    bug->title = string_to_utf8(
        arena, string_format(arena, "[%s] %s", pass_tag(bug->pass, arena), bug->description.title));
    return true;
}

static Conclusion reduce_and_confirm(const Triage *triage, Finding finding, const Investigation *plan,
                                     bool is_careful, Bug *bug, Arena *arena) {
    ReduceOptions options = plan->reduction;
    options.is_careful = is_careful;
    Reduced reduced = reduce_with_extensions(triage, finding, options, plan->extension_seconds, arena);
    if (reduced.cancelled)
        return CONCLUSION_CANCELLED;
    bug->finding = reduced.finding;
    bug->pass = reduced.pass;
    if (plan->last_stage == STAGE_REDUCE)
        bug->reduced = file_of(triage->optimizer, &bug->finding, arena);
    else if (!confirm(triage, plan, bug, arena))
        return CONCLUSION_UNCONFIRMED;
    return reduced.is_uncut ? CONCLUSION_UNCUT : CONCLUSION_COMPLETE;
}

/* If it does not, a careful reduction has nothing to start from. */
static bool fails_in_real_opt(const Triage *triage, const Finding *finding, Arena *arena) {
    Optimizer program = optimizer_as_program(triage->optimizer);
    Triage real = triage_with_optimizer(triage, &program);
    return triage_examine(&real, finding->subject, finding->pipeline,
                          (JudgeOptions){EFFORT_DECIDE, .hint = finding}, arena)
               .kind == finding->kind;
}

Conclusion investigate(const Triage *triage, Finding finding, const Investigation *plan, Bug *bug,
                       Error *error) {
    Arena *arena = error->arena;
    JudgeOptions thorough = {.effort = EFFORT_DECIDE};
    *bug = (Bug){triage->optimizer, finding, .origin = plan->origin};
    if (plan->last_stage == STAGE_BLAME) {
        undef_remove(triage, &bug->finding, thorough, arena);
        bug->pass = triage_blame(triage, &bug->finding, thorough, INFINITY, arena);
        return CONCLUSION_COMPLETE;
    }
    Conclusion conclusion = reduce_and_confirm(triage, finding, plan, false, bug, arena);
    if (conclusion == CONCLUSION_UNCONFIRMED && fails_in_real_opt(triage, &finding, arena))
        conclusion = reduce_and_confirm(triage, finding, plan, true, bug, arena);
    if (conclusion > CONCLUSION_UNCUT || plan->last_stage < STAGE_FILE)
        return conclusion;
    if (!optimizer_is_unchanged(triage->optimizer, true, error))
        return CONCLUSION_NOT_WRITTEN;
    if (plan->reduction.baseline &&
        triage_fails_too(plan->reduction.baseline, &bug->finding, thorough, arena))
        return CONCLUSION_IN_BASELINE;
    if (is_known(plan, &bug->signature, arena))
        return CONCLUSION_KNOWN;
    bug_try_releases(bug, plan->installed, triage->oracle, arena);
    return bug_write(bug, plan->directory ? plan->directory : file_join(arena, plan->bugs, bug->id), error)
               ? conclusion
               : CONCLUSION_NOT_WRITTEN;
}
