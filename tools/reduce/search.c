/* Finding how a file fails. For each pipeline the whole file is run, and then each function alone. */
#include "base/clock.h"
#include "compiler/run/pipeline.h"
#include "ir/edit.h"
#include "tools/reduce/job.h"

#include <math.h>

enum { BATCH_INSTRUCTIONS = 4000 };

typedef struct {
    Work *work;
    ModuleCases cases;
    const char *unreadable; /* why the linked LLVM does not accept the file; or NULL */
    Finding *found;
    StringList tried;    /* the pipelines that the optimizer took */
    const char *refusal; /* what it said when it first did not take the file */
    size_t undecided;
} Search;

/* How likely a finding is to be what the user is after. Ordinary code shows two faults that are long known,
 * where LLVM treats bytes as a number: in a short memcpy, and in memory that is not initialised. */
typedef enum { WORTH_NOTHING, WORTH_UNDEF, WORTH_COPY, WORTH_MOST } Worth;

static Worth worth_of(const Finding *finding) {
    if (finding->kind != FAILURE_MISCOMPILE)
        return finding->kind ? WORTH_MOST : WORTH_NOTHING;
    if (finding->needs_undef != ANSWER_NO)
        return WORTH_UNDEF;
    return ir_contains(finding->source, OP_MEMCPY) || ir_contains(finding->source, OP_MEMMOVE) ? WORTH_COPY
                                                                                               : WORTH_MOST;
}

static bool is_settled(const Search *search) {
    return worth_of(search->found) == WORTH_MOST || clock_now() > search->work->job->deadline;
}

/* A failure is looked at again, alone. Only that uses the lasting arena. */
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
        finding = triage_examine(&work->triage, originals.items[i], pipeline, work->arena);
        if (finding.kind)
            triage_remove_undef(&work->triage, &finding, work->arena);
        if (worth_of(&finding) > worth_of(search->found))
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
    if (clock_now() > work->job->deadline)
        text_add(message, "\nThe time ran out before the search did");
    if (search->refusal)
        text_printf(message, "\nThe file as a whole was not accepted: %s", search->refusal);
    if (search->cases.unsupported)
        text_printf(message, "\nSome functions were only checked as sketches, or not at all. For one, %s",
                    search->cases.unsupported);
    if (search->undecided)
        text_printf(message, "\nChecks left undecided: %zu; ubcheck --passes says why", search->undecided);
    return REDUCE_NO_FAILURE;
}

static bool is_sketch(const Search *search, const IrCase *subject) {
    for (size_t i = 0; subject && i < search->cases.sketches.count; i++)
        if (strcmp(ir_entry(search->cases.sketches.items[i])->name, ir_entry(subject)->name) == 0)
            return true;
    return false;
}

/* The solver gets the time for about FULL_SOLVES checks, so with more of them it has less for each. */
static void try_solver(Search *search) {
    enum { FULL_SOLVES = 30 };
    const double least_seconds = 0.05;
    OracleOptions *options = &search->work->triage.options;
    double patience = options->seconds;
    double checks = (double)(search->cases.functions * search->tried.count);
    options->effort = EFFORT_DECIDE;
    options->seconds = fmax(patience / (1 + (checks / (double)FULL_SOLVES)), least_seconds);
    for (size_t i = 0; i < search->tried.count && !search->found->kind; i++) {
        check_cases(search, search->tried.items[i], search->cases.exact);
        check_cases(search, search->tried.items[i], search->cases.sketches);
    }
    options->seconds = patience;
}

/* Either the file shows no failure, or nothing in it could be tried. */
static int explain_nothing_found(Search *search) {
    Work *work = search->work;
    const ReduceJob *job = work->job;
    if (search->unreadable && search->tried.count)
        search->cases.unsupported =
            string_format(work->arena, "LLVM %u, which reads files for the oracle, says %s",
                          llvm_linked_release(), search->unreadable);
    if (search->tried.count && (search->cases.functions || search->unreadable))
        return explain_no_failure(search);
    if (search->unreadable)
        error_format(&work->error, "%s", search->unreadable);
    else if (search->tried.count)
        error_format(&work->error, "%s: it defines no function", job->path);
    else
        error_format(&work->error, "%s: not accepted by LLVM %s: %s", job->path, job->optimizer->version,
                     search->refusal);
    return REDUCE_BAD_INPUT;
}

/* The evaluator gets to try every pipeline before the solver tries any. */
int search_for_failure(Work *work, Finding *found) {
    const ReduceJob *job = work->job;
    Search search = {work, .found = found};
    if (!cases_read(job->path, &work->readable, job->optimizer->release, &search.cases, &work->error))
        search.unreadable = work->error.message;
    if (search.unreadable && !job->optimizer->external)
        return REDUCE_BAD_INPUT;
    for (size_t i = 0; i < job->pipelines.count && (!i || !is_settled(&search)); i++)
        try_pipeline(&search, job->pipelines.items[i]);
    try_solver(&search);
    if (is_sketch(&search, found->source))
        text_printf(
            &work->warnings,
            "this bug shows in a sketch of @%s, in which what is not modelled was left out; the function as written may not show it\n",
            ir_entry(found->source)->name);
    return found->kind ? REDUCE_DONE : explain_nothing_found(&search);
}
