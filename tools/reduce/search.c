/* Finding how a file fails. For each pipeline the whole file is run, and then each function is checked alone.
 */
#include "ir/edit.h"
#include "opt/pipeline.h"
#include "tools/reduce/job.h"

enum { BATCH_INSTRUCTIONS = 4000 };

typedef struct {
    Work *work;
    ModuleCases cases;
    Finding *found;
    StringList tried;    /* the pipelines that the optimizer took */
    const char *refusal; /* what it said when it first did not take the file */
    size_t undecided;
} Search;

/* A bug that needs no undef is worth more, so one that does is only kept in case no other turns up. */
static bool is_settled(const Search *search) {
    return search->found->kind &&
           (search->found->kind != FAILURE_MISCOMPILE || search->found->needs_undef == ANSWER_NO);
}

/* Only failures are looked at again in the lasting arena, so that memory does not grow with the pipelines. */
static bool check_batch(Search *search, const char *pipeline, IrCases originals, Arena *scratch) {
    Work *work = search->work;
    IrCases batch = {0};
    for (size_t i = 0; i < originals.count; i++)
        VEC_PUSH(scratch, &batch, ir_copy(originals.items[i], scratch));
    const OptResult *results = optimizer_run_cases(work->triage.optimizer, pipeline, batch, scratch);
    bool taken = false;
    for (size_t i = 0; i < batch.count && !is_settled(search); i++) {
        taken |= results[i].status != OPT_REJECTED;
        Finding finding = triage_judge(&work->triage, batch.items[i], pipeline, results[i], scratch);
        search->undecided +=
            work->triage.options.effort == EFFORT_DECIDE && finding.verdict.kind >= VERDICT_UNKNOWN;
        if (!finding.kind)
            continue;
        finding = triage_keep(&work->triage, &finding, work->arena);
        if (finding.kind)
            triage_remove_undef(&work->triage, &finding, work->arena);
        if (finding.kind && (!search->found->kind || finding.needs_undef == ANSWER_NO))
            *search->found = finding;
    }
    return taken;
}

/* False if the optimizer took none of them. */
static bool check_cases(Search *search, const char *pipeline, IrCases cases) {
    Arena scratch = {0};
    bool taken = false;
    for (size_t start = 0; start < cases.count && !is_settled(search); arena_reset(&scratch)) {
        IrCases batch = {cases.items + start, 0, 0};
        for (size_t size = 0; start < cases.count && size < BATCH_INSTRUCTIONS; start++, batch.count++)
            size += ir_instruction_count(cases.items[start]);
        taken |= check_batch(search, pipeline, batch, &scratch);
    }
    arena_free(&scratch);
    return taken;
}

static void try_pipeline(Search *search, const char *pipeline) {
    Work *work = search->work;
    Optimizer program = optimizer_as_program(work->job->optimizer);
    Arena scratch = {0};
    Text file = text_of(&scratch, work->original);
    OptResult whole = optimizer_run_text(work->job->optimizer, pipeline, &file, &scratch);
    if (failure_of(whole.status)) /* only a real `opt` prints its stack */
        whole = optimizer_run_text(&program, pipeline, &file, work->arena);
    bool taken = whole.status != OPT_REJECTED;
    if (failure_of(whole.status)) {
        *search->found = (Finding){failure_of(whole.status), pipeline, .result = whole};
    } else if (taken || pipeline_check(work->job->optimizer, pipeline, &(Error){.arena = &scratch})) {
        taken |= check_cases(search, pipeline, search->cases.exact);
        taken |= check_cases(search, pipeline, search->cases.sketches);
    }
    if (taken)
        VEC_PUSH(work->arena, &search->tried, pipeline);
    if (whole.status == OPT_REJECTED && !search->refusal && (taken || !search->tried.count))
        search->refusal = arena_string(work->arena, whole.detail);
    arena_free(&scratch);
}

static int explain_no_failure(const Search *search) {
    Work *work = search->work;
    Text *message = &work->message;
    text_printf(message, "%s: no failure with LLVM %s; tried", work->job->path,
                work->job->optimizer->version);
    for (size_t i = 0; i < search->tried.count; i++)
        text_printf(message, "%s %s", i ? "," : "", search->tried.items[i]);
    if (search->refusal)
        text_printf(message, "\nThe file as a whole was not accepted: %s", search->refusal);
    if (search->cases.unsupported)
        text_printf(message, "\nNot everything could be checked: %s", search->cases.unsupported);
    if (search->undecided)
        text_printf(message, "\n%zu checks were left undecided; ubcheck --passes says why",
                    search->undecided);
    return REDUCE_NO_FAILURE;
}

static bool is_sketch(const Search *search, const IrCase *subject) {
    for (size_t i = 0; subject && i < search->cases.sketches.count; i++)
        if (strcmp(ir_entry(search->cases.sketches.items[i])->name, ir_entry(subject)->name) == 0)
            return true;
    return false;
}

/* The evaluator gets to try every pipeline before the solver tries any. */
int search_for_failure(Work *work, Finding *found) {
    const ReduceJob *job = work->job;
    Search search = {work, .found = found};
    bool readable =
        cases_read(job->path, &work->readable, job->optimizer->release, &search.cases, &work->error);
    const char *unreadable = work->error.message;
    if (!readable && !job->optimizer->external)
        return REDUCE_BAD_INPUT;
    for (size_t i = 0; i < job->pipelines.count && !is_settled(&search); i++)
        try_pipeline(&search, job->pipelines.items[i]);
    work->triage.options.effort = EFFORT_DECIDE;
    for (size_t i = 0; i < search.tried.count && !found->kind; i++)
        check_cases(&search, search.tried.items[i], search.cases.exact);

    if (is_sketch(&search, found->source))
        text_printf(
            &work->warnings,
            "this bug shows in a sketch of @%s, in which what is not modelled was left out; the function as written may not show it\n",
            ir_entry(found->source)->name);
    if (found->kind)
        return REDUCE_DONE;
    if (!readable && search.tried.count)
        search.cases.unsupported =
            string_format(work->arena, "LLVM %u, which reads files for the oracle, says %s",
                          ir_linked_release(), unreadable);
    if (search.tried.count && (search.cases.functions || !readable))
        return explain_no_failure(&search);
    if (!readable)
        error_format(&work->error, "%s", unreadable);
    else if (search.tried.count)
        error_format(&work->error, "%s: it defines no function", job->path);
    else
        error_format(&work->error, "%s: not accepted by LLVM %s: %s", job->path, job->optimizer->version,
                     search.refusal);
    return REDUCE_BAD_INPUT;
}
