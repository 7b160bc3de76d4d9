/* The course of the job, and what it writes. */
#include "tools/reduce/job.h"

#include "base/clock.h"
#include "base/file.h"
#include "ir/edit.h"
#include "ir/print.h"

#include <math.h>

bool work_save(const ReduceJob *job, const char *pipeline, const char *module, Error *error) {
    Arena *arena = error->arena;
    const char *line = string_format(arena, "\r\033[KReducing: %zu instructions, %zu bytes",
                                     module_count_instructions(module), strlen(module));
    if (job->progress >= 0)
        file_write_all(job->progress, line, strlen(line));
    if (file_exists(job->output) && !file_is_regular(job->output)) /* a pipe gets only the result */
        return true;
    return file_write(
        job->output,
        pipeline ? string_format(arena, "%s\n%s", bug_run_line(job->optimizer, pipeline, arena), module)
                 : module,
        error);
}

/* A failure to write shows at the last write. */
static bool save_finding(void *state, const Finding *finding) {
    const Work *work = state;
    Arena arena = {0};
    work_save(work->job, finding->pipeline,
              ir_print(ir_copy(finding->source, &arena), work->job->optimizer->release, &arena),
              &(Error){.arena = &arena});
    arena_free(&arena);
    return true;
}

static int write_results(Work *work, Bug *bug) {
    const ReduceJob *job = work->job;
    bug->original = work->original;
    bug->tool = "ubreduce";
    if (!file_write(job->output, bug->reduced, &work->error))
        return REDUCE_BAD_INPUT;
    if (job->report) {
        bug_try_releases(bug, optimizers_installed(work->arena), work->triage.oracle, work->arena);
        if (!file_make_directory(job->report, &work->error) || !bug_write(bug, job->report, &work->error))
            return REDUCE_BAD_INPUT;
    }
    text_printf(&work->message, "%s%s\n", bug->title,
                bug->finding.needs_undef == ANSWER_YES ? " (needs undef)" : "");
    if (bug->finding.kind == FAILURE_MISCOMPILE)
        text_printf(&work->message, "%s\n", bug->explanation.sentence);
    text_printf(&work->message, "Reduced from %zu instructions to %zu: %s",
                module_count_instructions(work->original), bug->instructions, job->output);
    if (job->report)
        text_printf(&work->message, "\nThe report: %s", file_join(work->arena, job->report, "report.md"));
    return REDUCE_DONE;
}

static bool confirm_module(Work *work, Finding *found, const char *module) {
    Optimizer program = optimizer_as_program(work->job->optimizer);
    Text text = text_of(work->arena, module);
    OptResult result = optimizer_run_text(&program, found->pipeline, &text, work->arena);
    bool alike = triage_same_failure(found, &(Finding){failure_of(result.status), .result = result});
    found->result = result;
    return alike;
}

static int reduce_and_report(Work *work, Finding found) {
    const ReduceJob *job = work->job;
    const char *pass = NULL;
    const char *module = found.source ? NULL : whole_reduce(work, &found, &pass);
    Bug bug;
    bool confirmed = false;
    if (found.source) {
        ReduceOptions options = {isinf(job->deadline) ? 0 : fmax(job->deadline - clock_now(), 1e-3),
                                 save_finding, .state = work};
        save_finding(work, &found);
        Reduced reduced = reduce_finding(&work->triage, found, options, work->arena);
        confirmed = bug_confirm(&work->triage, &reduced, &bug, work->arena);
    } else if (found.kind == FAILURE_HANG || confirm_module(work, &found, module)) {
        bug = bug_of_module(job->optimizer, found, pass, module, work->arena);
        confirmed = true;
    }
    if (confirmed)
        return write_results(work, &bug);
    text_printf(&work->message,
                "%s: the failure is flaky: it showed at first, but not when %s was run on the result, %s",
                job->path, job->optimizer->program, job->output);
    return REDUCE_NO_FAILURE;
}

static int work_through(Work *work) {
    if (!input_read(work))
        return REDUCE_BAD_INPUT;
    if (work->job->test)
        return script_reduce(work);
    Finding found = {0};
    int code = search_for_failure(work, &found);
    return code == REDUCE_DONE ? reduce_and_report(work, found) : code;
}

/* The reply is the code as a digit, the message, a NUL, and the warnings. */
void reduce_job_serve(void *state, const Text *request, Text *reply) {
    (void)request;
    const ReduceJob *job = state;
    Arena *arena = reply->arena;
    Oracle oracle = {0};
    Work work = {job,
                 arena,
                 triage_new(job->optimizer, &oracle, EFFORT_REFUTE),
                 .message = {.arena = arena},
                 .warnings = {.arena = arena},
                 .error = {.arena = arena}};
    work.triage.options.no_undef_inputs = job->no_undef_inputs;
    int code = work_through(&work);
    text_printf(reply, "%d%s%c%s", code,
                code == REDUCE_BAD_INPUT ? work.error.message : text_string(&work.message), '\0',
                text_string(&work.warnings));
    optimizer_close(job->optimizer);
    oracle_free(&oracle);
}

ReduceReply reduce_job_read_reply(const Text *reply) {
    const char *message = reply->bytes + 1;
    return (ReduceReply){reply->bytes[0] - '0', message, message + strlen(message) + 1};
}
