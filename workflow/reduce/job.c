/* The course of the job, and what it writes. */
#include "base/file.h"
#include "base/self.h"
#include "compiler/cut/cut.h"
#include "compiler/setup/run_line.h"
#include "workflow/reduce/work.h"

#include <math.h>

void work_show(const ReduceJob *job, const char *activity) {
    static const char clear_line[] = "\r\033[K";
    if (job->progress >= 0 && file_write_all(job->progress, clear_line, strlen(clear_line)))
        file_write_all(job->progress, activity, strlen(activity));
}

bool work_save(const ReduceJob *job, const Optimizer *optimizer, const Pipeline *pipeline, const char *module,
               Error *error) {
    Arena *arena = error->arena;
    work_show(job, string_format(arena, "Reducing: %zu instructions, %zu bytes",
                                 module_count_instructions(module), strlen(module)));
    if (file_exists(job->output) && !file_is_regular(job->output)) /* a pipe gets only the result */
        return true;
    return file_write(job->output, pipeline ? run_line_prepend(optimizer, pipeline, module, arena) : module,
                      error);
}

/* A failure to write shows at the last write. */
static void save_finding(void *state, const Finding *finding) {
    const Work *work = state;
    Arena arena = {0};
    work_save(work->job, work->triage.optimizer, finding->pipeline,
              subject_text(finding->subject, finding->release, &arena), &(Error){.arena = &arena});
    arena_free(&arena);
}

Investigation work_investigation(Work *work, Stage last_stage) {
    const ReduceJob *job = work->job;
    return (Investigation){
        last_stage,
        {job->deadline, .progress = save_finding, .cut_elsewhere = reduce_with_older_llvm, .state = work},
        .shipped = &work->shipped,
        .directory = job->report,
        .origin = {.tool = "ubreduce", .original = work->input.text, .remark = work->remark},
        .installed = last_stage == STAGE_FILE ? optimizers_installed(work->arena) : (Optimizers){0},
        .most_lifted = job->skips_c ? LIFT_NOT_AT_ALL : LIFT_USUALLY,
        .is_wanted = work->symptom.whole.finding.kind ? work_tie_to_program : NULL};
}

void work_describe_sizes(Work *work, const Bug *bug) {
    text_printf(&work->message, "Reduced from %zu instructions to %zu: %s",
                module_count_instructions(work->input.text), subject_instruction_count(bug->finding.subject),
                work->job->prints_result ? "standard output" : work->job->output);
}

int work_conclude(Work *work, Conclusion conclusion, const Bug *bug) {
    const ReduceJob *job = work->job;
    const Optimizer *optimizer = work->triage.optimizer;
    if (conclusion == CONCLUSION_UNCONFIRMED || conclusion == CONCLUSION_ONLY_SLOW) {
        text_printf(&work->message, "%s: the failure is flaky: %s. The smallest file that showed it is %s",
                    job->path, work->error.message, job->output);
        return REDUCE_NO_FAILURE;
    }
    if (conclusion == CONCLUSION_OUT_OF_TIME) {
        text_printf(
            &work->message,
            "%s: the failure is unconfirmed. LLVM had not finished when the time ran out, and may only be slow on so large a module. The smallest file that showed it is %s\nNext: give it more --time",
            job->path, job->output);
        return REDUCE_NO_FAILURE;
    }
    if (!file_write(job->output, bug->reduced, &work->error) || conclusion == CONCLUSION_NOT_WRITTEN)
        return REDUCE_BAD_INPUT;
    if (conclusion == CONCLUSION_UNCUT)
        text_printf(
            &work->warnings,
            "the module was not cut down: LLVM %s does not fail on it as LLVM %u prints it, and has no llvm-reduce beside it\n",
            optimizer->version, llvm_release());
    if (strcmp(bug->pass, PIPELINE_AS_A_WHOLE) == 0)
        text_add(&work->message, "The failure could not be traced to one pass of the pipeline.\n");
    else if (bug->finding.pipeline->tool->writes_ir && !pipeline_is_single(bug->finding.pipeline))
        text_printf(
            &work->message,
            "The failure shows after the pass %s, but needs others too, and one of those may be at fault.\n",
            bug->pass);
    else if (bug->function)
        text_printf(&work->message, "The pass %s goes wrong in @%s.\n", bug->pass,
                    module_name_in_whole(bug->function, work->arena));
    text_printf(&work->message, "%s%s\n", bug->title,
                bug->finding.needs_undef == ANSWER_YES ? " (needs undef)" : "");
    if (bug->description.summary)
        text_printf(&work->message, "%s\n", bug->description.summary);
    if (bug->has_slid)
        text_add(
            &work->message,
            "This may not be the failure that the input has: what cures one of the two does not cure the other.\n");
    if (bug->origin.remark != work->remark)
        text_printf(&work->message, "%s\n", bug->origin.remark);
    if (bug->known_as)
        text_printf(&work->message, "This bug is known: %s\n",
                    bug->upstream ? bug->upstream
                                  : string_format(work->arena, "it is %s in ubhunt's corpus", bug->known_as));
    work_describe_sizes(work, bug);
    if (job->report)
        text_printf(&work->message, "\nThe report: %s", file_join(work->arena, job->report, "report.md"));
    return REDUCE_DONE;
}

/* The interpreter comes first, because it knows whether a program is defined. */
static int work_by_optimizer(Work *work) {
    const ReduceJob *job = work->job;
    bool needs_machine = job->needs_machine;
    if (!needs_machine && behaviour_has_main(work->input.text)) {
        work_show(job, "Interpreting the program");
        const ProgramBehaviour *source =
            behaviour_of_source(&work->triage.oracle->programs, work->input.text, work->triage.rules.release,
                                BEHAVIOUR_MOST_STEPS);
        needs_machine = !behaviour_is_definite(source) && source->run.end != PROGRAM_UNDEFINED;
    }
    int code = needs_machine ? work_by_program(work) : WORK_GOES_ON;
    return code == WORK_GOES_ON ? work_by_search(work) : code;
}

/* The reply is the code as a digit, the message, a NUL, and the warnings. */
static void serve(void *state, const Text *request, Text *reply) {
    (void)request;
    ReduceJob *job = state;
    Arena *arena = reply->arena;
    Oracle oracle = {0};
    Lab lab = {0};
    Work work = {job,
                 arena,
                 job->test.program ? triage_of_user_test(&job->test, job->optimizer, &oracle)
                                   : triage_new(job->optimizer, &oracle),
                 .message = {.arena = arena},
                 .warnings = {.arena = arena},
                 .error = {.arena = arena}};
    work.triage.rules.no_undef_inputs = job->no_undef_inputs;
    work.triage.jobs = job->jobs;
    work.triage.lab = &lab;
    work.shipped = job->report ? catalog_of_shipped_corpus(arena) : (Catalog){0};
    int code = REDUCE_BAD_INPUT;
    if (input_read(&work.triage, job->path, &job->contents, &work.input, &work.error))
        code = job->test.program ? work_by_test(&work) : work_by_optimizer(&work);
    text_printf(reply, "%d%s%c%s", code,
                code == REDUCE_BAD_INPUT ? work.error.message : text_string(&work.message), '\0',
                text_string(&work.warnings));
    lab_free(&lab);
    oracle_free(&oracle);
}

bool reduce_job_run(ReduceJob *job, ReduceReply *reply, ProcessResult *end, Arena *arena) {
    Helper helper = {
        .function = serve, .state = job, .megabytes = job->test.program ? 0 : 2 * (size_t)OPT_MEGABYTES};
    Error error = {.arena = arena};
    self_catch_interruptions();
    process_adopt_orphans();
    job->test.directory = job->directory = file_make_temporary_directory("ubreduce", &error);
    if (job->directory)
        process_remove_at_end(job->directory);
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
