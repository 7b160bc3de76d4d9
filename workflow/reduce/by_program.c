/* From a program that misbehaves on the machine to its file, its pass and its function; and from there by the
 * shared path. */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/cut/cut.h"
#include "compiler/program/intrinsics.h"
#include "compiler/setup/llc_setups.h"
#include "triage/account.h"
#include "triage/program/latent.h"
#include "triage/program/undefined.h"
#include "workflow/reduce/work.h"

#include <math.h>

static const double most_seconds_for_a_run = 120;

const char work_next_step_for_program[] =
    "give what it fails with, by --run-arg, --run-stdin, --run-file, --cc-arg, --passes or --llc; or reduce it by a script of your own, with --test";

int work_blame_program(Work *work, const char *undefined) {
    text_printf(&work->message, "%s: before any pass has run, the program has %s", work->job->path,
                undefined);
    return REDUCE_NO_FAILURE;
}

static bool begin(Work *work) {
    const ReduceJob *job = work->job;
    Comparison *comparison = &work->symptom.comparison;
    *comparison = (Comparison){0};
    for (size_t i = 0; i < job->program.files.count; i++)
        VEC_PUSH(
            work->arena, &comparison->units,
            (Unit){&job->program.files.items[i], .module = i ? job->modules.items[i - 1] : work->input.text});
    work_show(job, "Building and running the program without optimization");
    const Pipeline *first = job->setups.items[0].pipeline;
    LlcOptions options =
        first->tool->writes_ir ? llc_configured(&job->optimizer->config, work->arena) : first->llc;
    return comparison_begin(comparison, &work->triage, &job->program, options, job->directory,
                            fmin(most_seconds_for_a_run, (job->deadline - clock_now()) / 4), &work->error);
}

/* Returns the unit on which LLVM itself fails, or NULL. */
static const Unit *optimize(Work *work, Optimizer *optimizer, const Pipeline *pipeline) {
    Comparison *comparison = &work->symptom.comparison;
    for (Unit *unit = comparison->units.items; unit < comparison->units.items + comparison->units.count;
         unit++) {
        work_show(work->job, string_format(work->arena, "Optimizing %s", file_base_name(unit->file->path)));
        unit->passes = pipeline->tool->writes_ir ? pipeline : NULL;
        if (work->job->uses_own_levels)
            unit->passes =
                pipeline_named(source_file_level(unit->file, work->arena), optimizer->release, work->arena);
        unit->back_end = unit->passes ? comparison_back_end_after(unit->passes, unit->file,
                                                                  comparison->program.plain, work->arena)
                                      : pipeline;
        if (!comparison_optimize(comparison, optimizer, unit, &work->error))
            return unit;
    }
    return NULL;
}

bool work_reproduce(Work *work, Optimizer *optimizer, const Pipeline *pipeline) {
    Comparison *comparison = &work->symptom.comparison;
    bool differs = begin(work) && native_run_is_whole(&comparison->program.reference) &&
                   !optimize(work, optimizer, pipeline) &&
                   comparison_differs(comparison, &work->error) == ANSWER_YES;
    comparison->guilty = differs ? comparison->units.items : NULL;
    return differs;
}

/* The program has shown nothing, so a search of its functions is all that is left. That takes only one file.
 */
static int go_on(Work *work, const char *account) {
    work->symptom.account = account;
    if (!work->job->needs_machine)
        return WORK_GOES_ON;
    text_printf(&work->message, "%s: no failure with LLVM %s\n%s\nNext: %s", work->job->path,
                work->job->optimizer->version, account, work_next_step_for_program);
    return REDUCE_NO_FAILURE;
}

static int search_unit(Work *work, const Unit *unit) {
    work->input = (InputFile){unit->file->path, unit->module, text_view(unit->module)};
    if (work->job->uses_own_levels)
        work->job->setups.items[0].pipeline = unit->passes;
    work->symptom.account = "The program was not run, since LLVM fails before it is built";
    return WORK_GOES_ON;
}

static UndefinedSearch look_for_undefined(Work *work, bool misbehaves) {
    work_show(work->job, "Looking for undefined behaviour in the program");
    return undefined_search(&work->symptom.comparison.program, misbehaves, work->job->deadline, work->arena);
}

/* The unoptimized build gives nothing to compare with. `why` is NULL if that is because it does not end well.
 */
static int explain_broken_reference(Work *work, const char *why) {
    const NativeRun *reference = &work->symptom.comparison.program.reference;
    UndefinedSearch search =
        reference->end.end <= PROCESS_SIGNALLED ? look_for_undefined(work, true) : (UndefinedSearch){0};
    if (search.found)
        return work_blame_program(work, search.found);
    if (search.overflows_stack)
        why = "it overflows its stack even without optimization, and that is not LLVM's fault";
    else if (!why)
        why = string_format(work->arena, "even without optimization it %s",
                            native_describe_end(reference, work->arena));
    return go_on(work, string_format(work->arena, "The program's runs were not compared: %s", why));
}

/* The user's own compiler does a little more than its passes and its back end do when they are run apart. */
static const char *change_with_own_compiler(Work *work) {
    const NativeProgram *program = &work->symptom.comparison.program;
    const OptConfig *config = &work->job->optimizer->config;
    NativeRun run;
    NativeRun control; /* the program may read the clock */
    bool differs = work->job->uses_own_levels && !config->program && !config->arguments.count &&
                   native_run_built_with(program, "", (Sandbox){.seconds = native_seconds_allowed(program)},
                                         &run, &work->error) &&
                   !native_is_as_reference(program, &run) &&
                   native_run_anew(program, native_seconds_allowed(program), &control, &work->error) &&
                   native_is_as_reference(program, &control);
    return differs ? native_describe_change(&program->reference, &run, &program->leniency,
                                            "when the compiler itself builds it,", work->arena)
                   : NULL;
}

static int explain_sameness(Work *work, StringList tried) {
    const NativeProgram *program = &work->symptom.comparison.program;
    const ProcessResult *end = &program->reference.end;
    const char *change = change_with_own_compiler(work);
    UndefinedSearch search = look_for_undefined(work, change);
    if (search.found)
        return work_blame_program(work, search.found);
    Text account = {.arena = work->arena};
    text_printf(
        &account,
        "The program was built and run, and does the same after %s and the back end: it %s, and prints %s.%s",
        account_name_pipelines(tried, work->arena), native_describe_end(&program->reference, work->arena),
        string_counted(work->arena, end->output.length + end->errors.length, "byte"),
        leniency_describe(&program->leniency, work->arena));
    if (!process_succeeded(end))
        text_add(&account, " It runs in a sandbox, with no files but those of --run-file.");
    if (change)
        text_printf(&account, "\nUnconfirmed: %s The passes and the back end alone do not show that.",
                    change);
    work->symptom.was_same = true;
    return go_on(work, text_string(&account));
}

/* A report without bug.json, since nothing but the user's program can show the failure again. */
static bool write_unconfirmed_report(Work *work, const Bug *bug) {
    const char *directory = work->job->report;
    Text report =
        text_of(work->arena, "# Unconfirmed: a program behaves differently once it is optimized\n\n");
    StringList lines = string_split(work->arena, text_string(&work->message), "\n");
    for (size_t i = 0; i < lines.count; i++)
        text_printf(&report, "    %s\n", lines.items[i]);
    text_printf(
        &report,
        "\nThis is with LLVM %s. `reduced.ll` has the code whose compilation makes the difference. It needs the rest of the program to run.\n",
        work->job->optimizer->version);
    return file_make_directory(directory, &work->error) &&
           file_write(file_join(work->arena, directory, "reduced.ll"), bug->reduced, &work->error) &&
           file_write(file_join(work->arena, directory, "report.md"), text_string(&report), &work->error);
}

static int conclude_unconfirmed(Work *work, const Bug *bug, StringList clean) {
    const Symptom *symptom = &work->symptom;
    Text *text = &work->message;
    const Finding *narrowed = &symptom->narrowed.finding;
    SourceLine place = symptom->function ? source_line_of_function(symptom->whole.finding.subject.module,
                                                                   symptom->function, work->arena)
                                         : (SourceLine){0};
    const char *hidden =
        undefined_hidden_by_option(&symptom->comparison.program, work->job->deadline, work->arena);
    if (!file_write(work->job->output, bug->reduced, &work->error))
        return REDUCE_BAD_INPUT;
    text_add(text, "The failure is unconfirmed, and no bug of LLVM is named. ");
    if (clock_now() > work->job->deadline)
        text_add(text, "The time ran out before a wrong step was found, so try again with more --time.\n");
    else
        text_printf(
            text,
            "The program first misbehaves after %s, in %s. The oracle did not refute that step, so the program may have undefined behaviour of its own.\n",
            narrowed->pipeline->tool->writes_ir
                ? string_format(work->arena, "the pass %s", bug->pass)
                : string_format(work->arena, "`%s`", bug->finding.pipeline->text),
            place.function ? source_line_describe(place, work->arena)
                           : file_base_name(symptom->comparison.guilty->file->path));
    if (intrinsics_are_in(bug->reduced, work->arena))
        text_add(
            text,
            "The code uses the target's intrinsics, so it was judged only against its unoptimized build.\n");
    if (clean.count)
        text_printf(text, "Nothing was found by %s.\n", string_listed(work->arena, clean));
    else
        text_add(text, "No sanitizer has checked the program.\n");
    if (hidden) {
        text_add(text, hidden);
        return REDUCE_NO_FAILURE;
    }
    const char *workaround = work_find_workaround(work, place);
    text_printf(text, "%s%s", workaround + (*workaround != 0), *workaround ? "\n" : "");
    if (work->job->report && !write_unconfirmed_report(work, bug))
        return REDUCE_BAD_INPUT;
    work_describe_sizes(work, bug);
    return REDUCE_DONE;
}

/* The program of `whole` is the comparison's. Isolating a function changes a copy of it. */
static bool narrow_down(Work *work, Optimizer *optimizer) {
    const ReduceJob *job = work->job;
    Symptom *symptom = &work->symptom;
    Triage triage = triage_with_optimizer(&work->triage, optimizer);
    work_show(job, "Looking for the file");
    symptom->whole.triage = triage_of_program(&triage, &symptom->comparison.program);
    Finding found = symptom->whole.finding =
        comparison_narrow(&symptom->comparison, &symptom->whole.triage, work->arena);
    if (found.judge != JUDGE_NATIVE)
        return false;
    const Unit *unit = symptom->comparison.guilty;
    work->input = (InputFile){unit->file->path, unit->module, text_view(unit->module)};
    work_save(job, optimizer, found.pipeline, found.subject.module, &work->error);
    work_show(job, "Looking for the pass");
    NativeProgram *part = ARENA_COPY(work->arena, NativeProgram, &symptom->comparison.program, 1);
    part->deadline = job->deadline;
    work->triage = triage_of_program(&triage, part);
    triage_blame(&work->triage, &found, (JudgeOptions){0}, job->deadline, work->arena);
    work_save(job, optimizer, found.pipeline, found.subject.module, &work->error);
    work_show(job, "Looking for the function");
    StringList functions = program_isolate(part, &work->triage, &found, job->deadline, work->arena);
    work_save(job, optimizer, found.pipeline, found.subject.module, &work->error);
    symptom->function = functions.count == 1 ? functions.items[0] : NULL;
    symptom->narrowed = (ProgramFailure){work->triage, found};
    return true;
}

/* Looks for a wrong step before the one that shows. The symptom is left as it was unless there is one. */
static Conclusion investigate_earlier_steps(Work *work, const Investigation *plan, Bug *bug) {
    enum { MOST_LEADS = 6 };
    Symptom *symptom = &work->symptom;
    const Symptom shown = *symptom;
    const Unit *unit = symptom->comparison.guilty;
    if (!unit->passes || clock_now() > work->job->deadline)
        return CONCLUSION_UNWANTED;
    work_show(work->job, "Checking the earlier passes");
    NativeProgram compiled = native_with_back_end(&symptom->comparison.program, unit->back_end->llc);
    if (!shown.whole.finding.pipeline->tool->writes_ir) {
        symptom->whole.triage =
            triage_of_program(&shown.whole.triage, ARENA_COPY(work->arena, NativeProgram, &compiled, 1));
        symptom->whole.finding = triage_examine(&symptom->whole.triage, (Subject){.module = unit->module},
                                                unit->passes, (JudgeOptions){0}, work->arena);
    }
    LatentSearch search = latent_begin(&work->triage, unit->module, unit->passes,
                                       shown.narrowed.finding.subject.module, work->arena);
    Conclusion conclusion = CONCLUSION_UNWANTED;
    double deadline = (clock_now() + work->job->deadline) / 2;
    for (unsigned leads = 0; symptom->whole.finding.kind && leads < MOST_LEADS &&
                             (conclusion == CONCLUSION_UNWANTED || conclusion == CONCLUSION_UNCONFIRMED);
         leads++) {
        Finding lead = latent_next(&search, deadline, work->arena);
        if (!lead.kind)
            break;
        /* A lead from the whole pipeline includes the step that shows, so its cure may be tried on that. */
        symptom->is_latent = search.step.pipeline != unit->passes;
        symptom->narrowed.finding = symptom->is_latent ? search.step : shown.narrowed.finding;
        symptom->function = module_name_in_whole(search.function, work->arena);
        conclusion = investigate(&work->triage, lead, plan, bug, &work->error);
    }
    if (conclusion != CONCLUSION_UNWANTED && conclusion != CONCLUSION_UNCONFIRMED)
        return conclusion;
    *symptom = shown;
    return CONCLUSION_UNWANTED;
}

static int explain_difference(Work *work, Optimizer *optimizer) {
    Symptom *symptom = &work->symptom;
    const Comparison *comparison = &symptom->comparison;
    const char *change =
        native_describe_change(&comparison->program.reference, &comparison->changed,
                               &comparison->program.leniency, "once it is optimized", work->arena);
    UndefinedSearch search = look_for_undefined(work, true);
    if (search.found)
        return work_blame_program(work, search.found);
    symptom->is_unchecked = !search.clean.count;
    text_printf(&work->message, "%s%s%s\n", change,
                leniency_describe(&comparison->program.leniency, work->arena),
                comparison->varies
                    ? " That build is not deterministic, and misbehaves in another way in a second run."
                    : "");
    if (!narrow_down(work, optimizer)) {
        const char *why = symptom->whole.finding.verdict.note;
        text_printf(
            &work->message,
            "The failure is unconfirmed: it does not show again when the program is built step by step%s%s.",
            why ? ", since " : "", why ? why : "");
        return REDUCE_NO_FAILURE;
    }
    Investigation plan = work_investigation(work, work->job->report ? STAGE_FILE : STAGE_CONFIRM);
    Bug bug;
    Conclusion conclusion = investigate(&work->triage, symptom->narrowed.finding, &plan, &bug, &work->error);
    if (conclusion == CONCLUSION_UNWANTED || conclusion == CONCLUSION_NOT_REFUTED) {
        Bug earlier;
        Conclusion other = investigate_earlier_steps(work, &plan, &earlier);
        if (other != CONCLUSION_UNWANTED)
            return work_conclude(work, other, &earlier);
    }
    if (conclusion == CONCLUSION_UNWANTED) {
        plan.reduction.keeps_program = true;
        conclusion = investigate(&work->triage, symptom->narrowed.finding, &plan, &bug, &work->error);
    }
    return conclusion == CONCLUSION_NOT_REFUTED ? conclude_unconfirmed(work, &bug, search.clean)
                                                : work_conclude(work, conclusion, &bug);
}

/* False if the program does the same under that setup; else `code` is the job's. */
static bool shows_something(Work *work, const Setup *setup, int *code) {
    Optimizer optimizer = optimizer_with_setup(work->job->optimizer, setup);
    const Unit *failing = optimize(work, &optimizer, setup->pipeline);
    work_show(work->job, "Running the optimized program");
    Answer differs = failing ? ANSWER_UNDECIDED : comparison_differs(&work->symptom.comparison, &work->error);
    if (failing)
        *code = search_unit(work, failing);
    else if (differs != ANSWER_NO)
        *code = differs == ANSWER_YES ? explain_difference(work, &optimizer)
                                      : explain_broken_reference(work, work->error.message);
    optimizer_close(&optimizer);
    work->triage.optimizer = work->job->optimizer;
    return differs != ANSWER_NO;
}

int work_by_program(Work *work) {
    const ReduceJob *job = work->job;
    const NativeRun *reference = &work->symptom.comparison.program.reference;
    bool has_begun = begin(work);
    if (!has_begun && reference->seconds <= 0) {
        const char *account =
            string_format(work->arena, "The program could not be run: %s", work->error.message);
        error_format(&work->error, "%s: %s", job->path, account);
        return job->needs_machine ? REDUCE_BAD_INPUT : go_on(work, account);
    }
    if (!has_begun || !native_run_is_whole(reference))
        return explain_broken_reference(work, has_begun ? NULL : work->error.message);
    StringList tried = {0};
    int code = WORK_GOES_ON;
    for (size_t i = 0; i < job->setups.count && (!i || clock_now() < job->deadline); i++) {
        if (i && job->setups.items[i].is_unusual)
            continue;
        if (shows_something(work, &job->setups.items[i], &code))
            return code;
        VEC_PUSH(work->arena, &tried, job->setups.items[i].pipeline->text);
    }
    return explain_sameness(work, tried);
}
