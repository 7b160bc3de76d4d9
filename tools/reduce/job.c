/* Each function of the file is tried alone, with what it calls; the smallest that fails is reduced. */
#include "tools/reduce/job.h"

#include "base/file.h"
#include "corpus/bug.h"
#include "ir/module.h"
#include "tools/reduce/whole.h"

typedef struct {
    const ReduceJob *job;
    Triage triage;
    Error error;
    IrCases cases;
    const char *unsupported; /* why the first function that was left out was */
    size_t undecided;
} Work;

static bool load(Work *work, const Text *contents, const char **original) {
    const ReduceJob *job = work->job;
    Arena *arena = work->error.arena;
    IrModule *module = ir_module_parse(job->path, contents, &work->error);
    bool valid = module && ir_module_verify(module, contents, &work->error);
    work->cases = (IrCases){0};
    work->unsupported = NULL;
    StringList names = valid ? ir_module_functions(module, arena) : (StringList){0};
    for (size_t i = 0; i < names.count; i++) {
        Error why = {.arena = arena};
        IrCase *subject = ir_import(module, names.items[i], "", arena, &why);
        if (subject)
            VEC_PUSH(arena, &work->cases, subject);
        else if (!work->unsupported)
            work->unsupported = string_format(arena, "@%s has %s", names.items[i], why.message);
    }
    Text decoded = ir_decode_text(contents, arena);
    *original = valid && ir_is_bitcode(contents) ? ir_module_print(module, arena) : text_string(&decoded);
    ir_module_free(module);
    return valid && (names.count || job->test || FAIL(&work->error, "%s: it defines no function", job->path));
}

/* A bug that needs no undef is worth more, and a small case is quicker to reduce. */
static bool is_better(const Finding *one, const Finding *other) {
    if (!other->kind || !one->kind)
        return one->kind != FAILURE_NONE;
    if ((one->needs_undef == ANSWER_NO) != (other->needs_undef == ANSWER_NO))
        return one->needs_undef == ANSWER_NO;
    return ir_instruction_count(one->source) < ir_instruction_count(other->source);
}

static bool search_pipeline(Work *work, const char *pipeline, Finding *best) {
    Arena *arena = work->error.arena;
    const OptResult *results =
        work->cases.count ? optimizer_run_cases(work->triage.optimizer, pipeline, work->cases, arena) : NULL;
    for (size_t i = 0; results && i < work->cases.count; i++) {
        if (results[i].status == OPT_REJECTED)
            return FAIL(&work->error, "%s: not accepted by LLVM %s: %s", work->job->path,
                        work->triage.optimizer->version, results[i].detail);
        Finding finding = triage_judge(&work->triage, work->cases.items[i], pipeline, results[i], arena);
        work->undecided +=
            work->triage.options.effort == EFFORT_DECIDE && finding.verdict.kind >= VERDICT_UNKNOWN;
        if (finding.kind)
            triage_remove_undef(&work->triage, &finding, arena);
        if (is_better(&finding, best))
            *best = finding;
    }
    return true;
}

/* The evaluator gets to try every pipeline before the solver tries any. */
static bool find_failure(Work *work, Finding *found) {
    const StringList *pipelines = &work->job->pipelines;
    for (Effort effort = EFFORT_REFUTE; effort <= EFFORT_DECIDE && !found->kind; effort++) {
        work->triage.options.effort = effort;
        for (size_t i = 0; i < pipelines->count && found->needs_undef != ANSWER_NO; i++)
            if (!search_pipeline(work, pipelines->items[i], found))
                return false;
    }
    return true;
}

void reduce_job_save(const ReduceJob *job, const char *file, const char *progress) {
    Arena arena = {0};
    if (!file_exists(job->output) || file_is_regular(job->output))
        file_write(job->output, file, &(Error){.arena = &arena}); /* a failure shows at the last write */
    const char *line = string_format(&arena, "\r\033[K%s", progress);
    if (job->progress >= 0)
        file_write_all(job->progress, line, strlen(line));
    arena_free(&arena);
}

static void save_progress(void *state, const Finding *finding) {
    const Work *work = state;
    Arena arena = {0};
    reduce_job_save(work->job,
                    bug_case_file(work->triage.optimizer, finding->pipeline, finding->source, &arena),
                    string_format(&arena, "%zu instructions", ir_instruction_count(finding->source)));
    arena_free(&arena);
}

static int explain_no_failure(const Work *work, Text *message) {
    const ReduceJob *job = work->job;
    text_printf(message, "%s: no failure with LLVM %s; tried", job->path, job->optimizer->version);
    for (size_t i = 0; i < job->pipelines.count; i++)
        text_printf(message, "%s %s", i ? "," : "", job->pipelines.items[i]);
    if (work->unsupported)
        text_printf(message, "\nNot everything could be checked: %s", work->unsupported);
    if (work->undecided)
        text_printf(message, "\n%zu checks were left undecided; ubcheck --passes says why", work->undecided);
    return REDUCE_NO_FAILURE;
}

/* No case fails by itself, but the whole file may. Once that is cut down, one of its cases may fail after
 * all, and is then `found`. */
static int cut_whole_file(Work *work, const char *original, Finding *found, Text *message) {
    const ReduceJob *job = work->job;
    Arena *arena = message->arena;
    const char *pipeline = NULL;
    const char *detail = NULL;
    const char *cut = whole_reduce_failure(job, original, &pipeline, &detail, arena);
    if (!cut)
        return explain_no_failure(work, message);
    Text contents = text_of(arena, cut);
    const char *unused = NULL;
    if (load(work, &contents, &unused) && search_pipeline(work, pipeline, found) && found->kind)
        return REDUCE_DONE;
    text_printf(message, "%s fails: %s\nReduced from %zu bytes to %zu: %s", pipeline, detail,
                strlen(original), strlen(cut), job->output);
    if (job->report)
        text_printf(message, "\nNo report was written, since %s",
                    work->unsupported ? work->unsupported : "no function fails by itself");
    return file_write(job->output, whole_file(job, pipeline, cut, arena), &work->error) ? REDUCE_DONE
                                                                                        : REDUCE_BAD_INPUT;
}

static int reduce_and_report(Work *work, Finding found, const char *original, Text *message) {
    const ReduceJob *job = work->job;
    Arena *arena = message->arena;
    Optimizer program = optimizer_as_program(job->optimizer);
    Finding with_stack = found.kind == FAILURE_CRASH
                             ? triage_examine(&(Triage){&program, work->triage.oracle, work->triage.options},
                                              found.source, found.pipeline, arena)
                             : found;
    if (with_stack.kind == FAILURE_CRASH) { /* only a real `opt` prints its stack */
        work->triage.optimizer = &program;
        found = with_stack;
    }
    size_t before = ir_instruction_count(found.source);
    Reduced reduced =
        reduce_finding(&work->triage, found, (ReduceOptions){job->seconds, save_progress, work}, arena);
    Bug bug;
    if (!bug_confirm(&work->triage, &reduced, &bug, arena)) {
        text_printf(
            message,
            "%s: it failed at first, but not when %s was run on the reduced file: the failure is flaky",
            job->path, program.program);
        return REDUCE_NO_FAILURE;
    }
    bug.original = original;
    bug.tool = "ubreduce";
    if (!file_write(job->output, bug.reduced, &work->error) ||
        (job->report &&
         (!file_make_directory(job->report, &work->error) || !bug_write(&bug, job->report, &work->error))))
        return REDUCE_BAD_INPUT;
    text_printf(
        message, "%s%s\n%s\n", bug.title, bug.finding.needs_undef == ANSWER_YES ? " (needs undef)" : "",
        bug.finding.kind == FAILURE_MISCOMPILE ? bug.explanation.sentence : bug.finding.result.detail);
    text_printf(message, "Reduced from %zu instructions to %zu: %s", before,
                ir_instruction_count(bug.finding.source), job->output);
    if (job->report)
        text_printf(message, "\nThe report: %s", file_join(arena, job->report, "report.md"));
    return REDUCE_DONE;
}

static int work_through(Work *work, Text *message) {
    const ReduceJob *job = work->job;
    const char *original = NULL;
    Finding found = {0};
    if (!load(work, &job->contents, &original) || (!job->test && !find_failure(work, &found)))
        return REDUCE_BAD_INPUT;
    if (job->test)
        return whole_reduce_by_test(job, original, message, &work->error);
    int code = found.kind ? REDUCE_DONE : cut_whole_file(work, original, &found, message);
    return found.kind ? reduce_and_report(work, found, original, message) : code;
}

void reduce_job_serve(void *state, const Text *request, Text *reply) {
    (void)request;
    const ReduceJob *job = state;
    Oracle oracle = {0};
    Work work = {job, triage_new(job->optimizer, &oracle, EFFORT_REFUTE), .error = {.arena = reply->arena}};
    work.triage.options.no_undef_inputs = job->no_undef_inputs;
    Text message = {.arena = reply->arena};
    int code = work_through(&work, &message);
    text_printf(reply, "%d%s", code, code == REDUCE_BAD_INPUT ? work.error.message : text_string(&message));
    optimizer_close(job->optimizer);
    oracle_free(&oracle);
}
