/* The course of the job, and what it writes. */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/setup/llc_setups.h"
#include "compiler/setup/run_line.h"
#include "triage/search.h"
#include "workflow/reduce/work.h"

#include <math.h>

static const double least_seconds_for_a_hang = 2;

bool work_save(const ReduceJob *job, const Optimizer *optimizer, const Pipeline *pipeline, const char *module,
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
        .most_lifted = job->skips_c ? LIFT_NOT_AT_ALL : LIFT_USUALLY};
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
    if (judge_of(found)->hand_over) {
        Finding whole = *found;
        text_printf(&work->message, "%s\n",
                    judge_of(found)->explain(&work->triage, &whole, (JudgeOptions){0}, work->arena).summary);
    }
    Bug bug;
    save_finding(work, found);
    Conclusion conclusion = investigate(&work->triage, *found, &plan, &bug, &work->error);
    if (conclusion == CONCLUSION_UNCONFIRMED || conclusion == CONCLUSION_ONLY_SLOW) {
        text_printf(&work->message, "%s: the failure is flaky: %s. The smallest file that showed it is %s",
                    job->path, work->error.message, job->output);
        return REDUCE_NO_FAILURE;
    }
    if (!file_write(job->output, bug.reduced, &work->error) || conclusion == CONCLUSION_NOT_WRITTEN)
        return REDUCE_BAD_INPUT;
    if (conclusion == CONCLUSION_UNCUT)
        text_printf(
            &work->warnings,
            "the module was not cut down: LLVM %s does not fail on it as LLVM %u prints it, and has no llvm-reduce beside it\n",
            optimizer->version, llvm_release());
    if (bug.finding.pipeline->tool->writes_ir && !pipeline_is_single(bug.finding.pipeline))
        text_printf(
            &work->message,
            "The failure shows after the pass %s, but needs others too, and one of those may be at fault.\n",
            bug.pass);
    else if (bug.function)
        text_printf(&work->message, "The pass %s goes wrong in @%s.\n", bug.pass, bug.function);
    text_printf(&work->message, "%s%s\n", bug.title,
                bug.finding.needs_undef == ANSWER_YES ? " (needs undef)" : "");
    if (bug.description.summary)
        text_printf(&work->message, "%s\n", bug.description.summary);
    if (bug.has_drifted)
        text_add(
            &work->message,
            "This may not be the failure that the input has: what cures the reduced case does not cure the input.\n");
    if (bug.known_as)
        text_printf(&work->message, "This bug is known: %s\n",
                    bug.upstream ? bug.upstream
                                 : string_format(work->arena, "it is %s in ubhunt's corpus", bug.known_as));
    work_describe_sizes(work, &bug);
    if (job->report)
        text_printf(&work->message, "\nThe report: %s", file_join(work->arena, job->report, "report.md"));
    return REDUCE_DONE;
}

/* The back end gets the program as the first of the job's pipelines leaves it, as it would from clang, and
 * then as it is. The account is that of the first that could be tried. */
static SearchResult search_back_end(Work *work) {
    const ReduceJob *job = work->job;
    Text input = text_view(work->input.text);
    OptResult optimized =
        optimizer_run_text(job->optimizer, job->setups.items[0].pipeline, &input, TIMEOUT_FULL, work->arena);
    Setups setups = llc_usual_setups(job->optimizer, work->arena);
    const char *programs[] = {optimized.status == OPT_DONE ? text_string(&optimized.output) : NULL,
                              work->input.text};
    SearchResult best = {0};
    setups.count = 1;
    for (size_t i = 0; i < COUNT_OF(programs) && (!best.finding.kind || best.unrelated); i++) {
        SearchResult found;
        if (programs[i] &&
            search_file(&work->triage, &(InputFile){job->path, programs[i], text_view(programs[i])}, setups,
                        job->deadline, &found, &(Error){.arena = work->arena}) &&
            (!best.account.tried.count || (found.finding.kind && (!best.finding.kind || !found.unrelated))))
            best = found;
    }
    return best;
}

static void describe_back_end(Text *text, const Account *account) {
    if (!account->tried.count) {
        text_add(text, "\nThe back end could not be tried");
        return;
    }
    text_printf(text, "\nThe back end compiles it with %s", account->tried.items[0]);
    if (account->same_after.count)
        text_add(text, ". That code was run, and does the same");
    else if (account->uncompared)
        text_printf(text, "\n%s", account->uncompared);
    else
        text_add(text, ", but the program's code was not run");
}

static const char *next_step(const Work *work, const Account *account) {
    if (account->ran_out_of_time)
        return "give it more --time";
    if (behaviour_has_main(work->input.text))
        return "check the program with -fsanitize=address,undefined; give the options that it fails with, by --cc-arg, "
               "--passes or --llc; or reduce it by a script of your own, with --test";
    return "name the command that fails, by --opt or --llc, --passes, --opt-arg, --triple and --mcpu; or reduce the file by a "
           "script of your own, with --test";
}

/* `in_back_end` is NULL unless the back end was searched after the optimizer. */
static int say_nothing_was_found(Work *work, const SearchResult *found, const SearchResult *in_back_end) {
    Text *text = &work->message;
    if (found->undefined) { /* the fault is then most likely the program's own */
        text_printf(text, "%s: before any pass has run, the program has %s", work->job->path,
                    found->undefined);
        return REDUCE_NO_FAILURE;
    }
    text_printf(text, "%s: no failure with LLVM %s; tried %s", work->job->path, work->job->optimizer->version,
                account_name_pipelines(found->account.tried, work->arena));
    account_add_details(text, &found->account);
    if (in_back_end)
        describe_back_end(text, &in_back_end->account);
    text_printf(text, "\nNext: %s", next_step(work, &found->account));
    return REDUCE_NO_FAILURE;
}

/* The label comes first, and then what is known of the program itself. */
static void say_it_is_unrelated(Work *work, const SearchResult *found, const SearchResult *in_optimizer) {
    work->remark = found->unrelated;
    text_add(&work->message, found->unrelated);
    if (in_optimizer->undefined)
        text_printf(&work->message, "\nBefore any pass has run, the program has %s", in_optimizer->undefined);
    account_add_program(&work->message, &in_optimizer->account);
    text_add(&work->message, "\n");
}

static int work_by_optimizer(Work *work) {
    SearchResult first;
    if (!search_file(&work->triage, &work->input, work->job->setups, work->job->deadline, &first,
                     &work->error))
        return REDUCE_BAD_INPUT;
    bool goes_on = (!first.finding.kind || first.unrelated) && !first.undefined &&
                   behaviour_has_main(work->input.text) &&
                   work->job->setups.items[0].pipeline->tool->writes_ir;
    SearchResult second = goes_on ? search_back_end(work) : (SearchResult){0};
    bool is_in_back_end = second.finding.kind && (!first.finding.kind || !second.unrelated);
    SearchResult found = is_in_back_end ? second : first;
    if (!found.finding.kind)
        return say_nothing_was_found(work, &first, goes_on ? &second : NULL);
    if (found.unrelated)
        say_it_is_unrelated(work, &found, &first);
    if (is_in_back_end && (!found.unrelated || found.account.differs_after.count))
        text_add(&work->message,
                 first.account.same_after.count && !first.account.uncompared
                     ? "The optimizer treats the program rightly, but the back end does not.\n"
                     : "The back end fails on the program.\n");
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
    process_catch_interruptions();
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
