/* The course of the job, and what it writes. */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/run/llc_setups.h"
#include "compiler/run/run_line.h"
#include "triage/search.h"
#include "workflow/reduce/work.h"

#include <math.h>

static const double least_seconds_for_a_hang = 2;

bool work_save(const ReduceJob *job, const Optimizer *optimizer, const char *pipeline, const char *module,
               Error *error) {
    Arena *arena = error->arena;
    const char *line = string_format(arena, "\r\033[KReducing: %zu instructions, %zu bytes",
                                     module_count_instructions(module), strlen(module));
    if (job->progress >= 0)
        file_write_all(job->progress, line, strlen(line));
    if (file_exists(job->output) && !file_is_regular(job->output)) /* a pipe gets only the result */
        return true;
    return file_write(job->output, pipeline ? run_line_prepend(optimizer, pipeline, module, arena) : module,
                      error);
}

/* A failure to write shows at the last write. */
static bool save_finding(void *state, const Finding *finding) {
    const Work *work = state;
    Arena arena = {0};
    work_save(work->job, work->triage.optimizer, finding->pipeline,
              subject_text(finding->subject, finding->release, &arena), &(Error){.arena = &arena});
    arena_free(&arena);
    return true;
}

Investigation work_investigation(Work *work, Stage last_stage) {
    const ReduceJob *job = work->job;
    return (Investigation){
        last_stage,
        {job->deadline, .progress = save_finding, .cut_elsewhere = reduce_with_older_llvm, .state = work},
        .shipped = &work->shipped,
        .directory = job->report,
        .origin = {.tool = "ubreduce", .original = work->input.text},
        .installed = last_stage == STAGE_FILE ? optimizers_installed(work->arena) : (Optimizers){0}};
}

void work_describe_sizes(Work *work, const Bug *bug) {
    text_printf(&work->message, "Reduced from %zu instructions to %zu: %s",
                module_count_instructions(work->input.text), subject_instruction_count(bug->finding.subject),
                work->job->prints_result ? "standard output" : work->job->output);
}

static int reduce_and_report(Work *work, const Finding *found) {
    const ReduceJob *job = work->job;
    Optimizer *optimizer = work->triage.optimizer;
    Investigation plan = work_investigation(work, job->report ? STAGE_FILE : STAGE_CONFIRM);
    if (found->kind == FAILURE_HANG) {
        /* The input had the whole timeout. Confirming the result must fit into the time that is left. */
        optimizer->config.seconds = fmin(optimizer->config.seconds,
                                         fmax((job->deadline - clock_now()) / 3, least_seconds_for_a_hang));
        plan.reduction.deadline -= optimizer->config.seconds;
    }
    if (found->judge->hand_over) {
        Finding whole = *found;
        text_printf(&work->message, "%s\n",
                    found->judge->explain(&work->triage, &whole, (JudgeOptions){0}, work->arena).summary);
    }
    Bug bug;
    save_finding(work, found);
    Conclusion conclusion = investigate(&work->triage, *found, &plan, &bug, &work->error);
    if (conclusion == CONCLUSION_UNCONFIRMED) {
        text_printf(&work->message,
                    "%s: the failure is flaky: it showed at first, but not when %s was run on the result, %s",
                    job->path, optimizer_command(optimizer, found->pipeline, work->arena).items[0],
                    job->output);
        return REDUCE_NO_FAILURE;
    }
    if (!file_write(job->output, bug.reduced, &work->error) || conclusion == CONCLUSION_NOT_WRITTEN)
        return REDUCE_BAD_INPUT;
    if (conclusion == CONCLUSION_UNCUT)
        text_printf(
            &work->warnings,
            "the module was not cut down: LLVM %s does not fail on it as LLVM %u prints it, and has no llvm-reduce beside it\n",
            optimizer->version, llvm_linked_release());
    if (bug.function)
        text_printf(&work->message, "The pass %s goes wrong in @%s.\n", bug.pass, bug.function);
    text_printf(&work->message, "%s%s\n", bug.title,
                bug.finding.needs_undef == ANSWER_YES ? " (needs undef)" : "");
    if (bug.description.summary)
        text_printf(&work->message, "%s\n", bug.description.summary);
    if (bug.known_as)
        text_printf(&work->message, "This bug is known: %s\n",
                    bug.upstream ? bug.upstream
                                 : string_format(work->arena, "it is %s in ubhunt's corpus", bug.known_as));
    work_describe_sizes(work, &bug);
    if (job->report)
        text_printf(&work->message, "\nThe report: %s", file_join(work->arena, job->report, "report.md"));
    return REDUCE_DONE;
}

/* The back end gets the program as the first of the job's pipelines leaves it, as it would from clang. */
static void search_back_end(Work *work, SearchResult *found) {
    const ReduceJob *job = work->job;
    Text input = text_view(work->input.text);
    OptResult optimized =
        optimizer_run_text(job->optimizer, job->setups.items[0].pipeline, &input, TIMEOUT_FULL, work->arena);
    Setups setups = llc_usual_setups(job->optimizer, &input, work->arena);
    const char *programs[] = {optimized.status == OPT_DONE ? text_string(&optimized.output) : NULL,
                              work->input.text};
    Error error = {.arena = work->arena};
    setups.count = 1;
    for (size_t i = 0; i < COUNT_OF(programs) && !found->finding.kind; i++)
        if (programs[i])
            search_file(&work->triage, &(InputFile){job->path, programs[i], text_view(programs[i])}, setups,
                        job->deadline, found, &error);
    if (found->finding.kind)
        text_add(&work->message, "The optimizer treats the program rightly, but the back end does not.\n");
    else
        work->error.message =
            string_format(work->arena, "%s\nNothing was found in the back end either, with %s",
                          work->error.message, setups.items[0].pipeline);
}

static int work_by_optimizer(Work *work) {
    SearchResult found;
    if (!search_file(&work->triage, &work->input, work->job->setups, work->job->deadline, &found,
                     &work->error))
        return REDUCE_BAD_INPUT;
    if (!found.finding.kind && !found.is_undefined && behaviour_has_main(work->input.text) &&
        !pipeline_is_llc(work->job->setups.items[0].pipeline))
        search_back_end(work, &found);
    if (!found.finding.kind) {
        text_add(&work->message, work->error.message);
        return REDUCE_NO_FAILURE;
    }
    if (found.is_undefined)
        text_add(
            &work->warnings,
            "the program has undefined behaviour of its own, which ubrun shows; this bug may have nothing to do with what you saw\n");
    if (found.is_of_sketch)
        text_printf(
            &work->warnings,
            "this bug shows in a sketch of @%s, in which what is not modelled was left out; the function as written may not show it\n",
            ir_entry(found.finding.subject.ir)->name);
    Optimizer optimizer = optimizer_with_setup(work->job->optimizer, found.setup);
    work->triage.optimizer = &optimizer;
    int code = reduce_and_report(work, &found.finding);
    optimizer_close(&optimizer);
    work->triage.optimizer = work->job->optimizer;
    return code;
}

/* The reply is the code as a digit, the message, a NUL, and the warnings. */
static void serve(void *state, const Text *request, Text *reply) {
    (void)request;
    ReduceJob *job = state;
    Arena *arena = reply->arena;
    Oracle oracle = {0};
    Tracer tracer = {0};
    Work work = {job,
                 arena,
                 job->test.program ? triage_of_user_test(&job->test, job->optimizer, &oracle)
                                   : triage_new(job->optimizer, &oracle),
                 .message = {.arena = arena},
                 .warnings = {.arena = arena},
                 .error = {.arena = arena}};
    work.triage.rules.no_undef_inputs = job->no_undef_inputs;
    work.triage.jobs = job->jobs;
    work.triage.tracer = &tracer;
    work.shipped = job->report ? catalog_of_shipped_corpus(arena) : (Catalog){0};
    int code = REDUCE_BAD_INPUT;
    if (input_read(&work.triage, job->path, &job->contents, &work.input, &work.error))
        code = job->test.program ? work_by_test(&work) : work_by_optimizer(&work);
    text_printf(reply, "%d%s%c%s", code,
                code == REDUCE_BAD_INPUT ? work.error.message : text_string(&work.message), '\0',
                text_string(&work.warnings));
    tracer_free(&tracer);
    oracle_free(&oracle);
}

bool reduce_job_run(ReduceJob *job, ReduceReply *reply, ProcessResult *end, Arena *arena) {
    Helper helper = {
        .function = serve, .state = job, .megabytes = job->test.program ? 0 : 2 * (size_t)OPT_MEGABYTES};
    Error error = {.arena = arena};
    process_catch_interruptions();
    process_adopt_orphans();
    job->test.directory = job->directory = file_make_temporary_directory("ubreduce", &error);
    if (job->directory && job->prints_result)
        job->output = file_join(arena, job->directory, "result.ll");
    if (!job->directory || !helper_send(&helper, &(Text){0}, INFINITY, &error)) {
        *reply = (ReduceReply){REDUCE_BAD_INPUT, error.message, .warnings = ""};
        return true;
    }
    helper_receive(&helper, arena, end);
    helper_stop(&helper);
    process_end_descendants();
    Text result = {.arena = arena};
    if (job->prints_result)
        file_read(job->output, &result, &error);
    file_remove_tree(job->directory);
    if (!process_succeeded(end))
        return false;
    const char *message = end->output.bytes + 1;
    *reply = (ReduceReply){end->output.bytes[0] - '0', message, message + strlen(message) + 1, result.bytes};
    return true;
}
