/* The evaluator gets to try every setup before the solver tries any. */
#include "triage/search.h"

#include "base/clock.h"
#include "compiler/run/llc.h"
#include "compiler/run/pipeline.h"
#include "ir/edit.h"
#include "triage/undef.h"

#include <math.h>

enum { BATCH_INSTRUCTIONS = 4000 };

typedef struct {
    const Triage *triage;
    const InputFile *input;
    double deadline;
    Arena *arena;
    ExtractedCases cases;
    const char *unreadable; /* why the linked LLVM does not accept the file; or NULL */
    SearchResult *best;
    VEC(const Setup *) tried; /* those that the optimizer took */
    const char *refusal;      /* what it said when it first did not take the file */
    size_t undecided;
} Search;

/* One setup, and how hard to look under it. */
typedef struct {
    const Setup *setup;
    const Triage *triage;
    JudgeOptions options;
} Attempt;

/* How likely a finding is to be what the user is after. Ordinary code shows two faults that are long known,
 * where LLVM treats bytes as a number: in a short memcpy, and in memory that is not initialised. */
typedef enum { PRIORITY_NONE, PRIORITY_NEEDS_UNDEF, PRIORITY_HAS_MEMCPY, PRIORITY_HIGHEST } Priority;

static Priority priority_of(const Finding *finding) {
    if (!finding_has_pair(finding))
        return finding->kind ? PRIORITY_HIGHEST : PRIORITY_NONE;
    if (finding->needs_undef != ANSWER_NO)
        return PRIORITY_NEEDS_UNDEF;
    return ir_contains(finding->subject.ir, OP_MEMCPY) || ir_contains(finding->subject.ir, OP_MEMMOVE)
               ? PRIORITY_HAS_MEMCPY
               : PRIORITY_HIGHEST;
}

static bool is_settled(const Search *search) {
    return priority_of(&search->best->finding) == PRIORITY_HIGHEST || clock_now() > search->deadline;
}

/* A failure is looked at again, alone. Only that uses the lasting arena. */
static bool check_batch(Search *search, const Attempt *attempt, IrCases originals, bool are_sketches,
                        Arena *scratch) {
    const Triage *triage = attempt->triage;
    const char *pipeline = attempt->setup->pipeline;
    Subjects batch = {0};
    for (size_t i = 0; i < originals.count; i++)
        VEC_PUSH(scratch, &batch, (Subject){.ir = ir_copy(originals.items[i], scratch)});
    const OptResult *results = triage->run(triage, pipeline, batch, TIMEOUT_FULL, scratch);
    bool taken = false;
    for (size_t i = 0; i < batch.count && !is_settled(search); i++) {
        taken |= results[i].status != OPT_REJECTED;
        Finding finding =
            triage_judge(triage, batch.items[i], pipeline, results[i], attempt->options, scratch);
        search->undecided +=
            attempt->options.effort == EFFORT_DECIDE && finding.verdict.kind >= VERDICT_UNKNOWN;
        if (!finding.kind)
            continue;
        finding = triage_examine(triage, (Subject){.ir = originals.items[i]}, pipeline, attempt->options,
                                 search->arena);
        if (finding.kind)
            undef_remove(triage, &finding, attempt->options, search->arena);
        if (priority_of(&finding) > priority_of(&search->best->finding))
            *search->best = (SearchResult){finding, attempt->setup, are_sketches, search->best->is_undefined};
    }
    return taken;
}

/* False if the optimizer took none of them. */
static bool check_cases(Search *search, const Attempt *attempt) {
    Arena scratch = {0};
    bool taken = false;
    for (unsigned are_sketches = 0; are_sketches <= 1; are_sketches++) {
        IrCases cases = are_sketches ? search->cases.sketches : search->cases.exact;
        for (size_t start = 0; start < cases.count && !is_settled(search); arena_reset(&scratch)) {
            IrCases batch = {cases.items + start, 0, 0};
            for (size_t size = 0; start < cases.count && size < BATCH_INSTRUCTIONS; start++, batch.count++)
                size += ir_instruction_count(cases.items[start]);
            taken |= check_batch(search, attempt, batch, are_sketches, &scratch);
        }
    }
    arena_free(&scratch);
    return taken;
}

static void check_file(Search *search, const Attempt *attempt) {
    const char *pipeline = attempt->setup->pipeline;
    Arena scratch = {0};
    Finding whole = triage_examine(attempt->triage, (Subject){.module = search->input->text}, pipeline,
                                   attempt->options, &scratch);
    bool taken = whole.result.status != OPT_REJECTED;
    if (whole.kind)
        *search->best = (SearchResult){triage_keep(attempt->triage, &whole, attempt->options, search->arena),
                                       .setup = attempt->setup};
    else if (taken || pipeline_check(attempt->triage->optimizer, pipeline, &(Error){.arena = &scratch}))
        taken |= check_cases(search, attempt);
    if (taken)
        VEC_PUSH(search->arena, &search->tried, attempt->setup);
    if (whole.result.status == OPT_REJECTED && !search->refusal && (taken || !search->tried.count))
        search->refusal = arena_string(search->arena, whole.result.detail);
    arena_free(&scratch);
}

static void try_setup(Search *search, const Setup *setup, JudgeOptions options) {
    Optimizer optimizer = optimizer_with_setup(search->triage->optimizer, setup);
    Triage triage = triage_with_optimizer(search->triage, &optimizer);
    if (options.effort == EFFORT_DECIDE)
        check_cases(search, &(Attempt){setup, &triage, options});
    else
        check_file(search, &(Attempt){setup, &triage, options});
    optimizer_close(&optimizer);
}

/* A crash that depends on how memory is laid out may show only in the real `opt`. */
static void try_real_opt(Search *search) {
    for (size_t i = 0; i < search->tried.count && !search->best->finding.kind && !is_settled(search); i++) {
        const Setup *setup = search->tried.items[i];
        Optimizer optimizer = optimizer_with_setup(search->triage->optimizer, setup);
        if (optimizer.mode == OPT_AS_PROGRAM)
            continue;
        optimizer = optimizer_as_program(&optimizer);
        Triage triage = triage_with_optimizer(search->triage, &optimizer);
        Finding whole = triage_examine(&triage, (Subject){.module = search->input->text}, setup->pipeline,
                                       (JudgeOptions){0}, search->arena);
        if (whole.kind)
            *search->best = (SearchResult){whole, .setup = setup};
    }
}

/* The solver gets the time for about FULL_SOLVES checks, so with more of them it has less for each. */
static void try_solver(Search *search) {
    enum { FULL_SOLVES = 30 };
    const double least_seconds = 0.05;
    double checks = (double)(search->cases.functions * search->tried.count);
    double seconds =
        fmax(search->triage->rules.seconds / (1 + (checks / (double)FULL_SOLVES)), least_seconds);
    for (size_t i = 0; i < search->tried.count && !search->best->finding.kind; i++)
        if (!pipeline_is_llc(search->tried.items[i]->pipeline))
            try_setup(search, search->tried.items[i],
                      (JudgeOptions){EFFORT_DECIDE, .solver_seconds = seconds});
}

static const ProgramBehaviour *behaviour_of_input(const Search *search) {
    return behaviour_of_source(&search->triage->oracle->programs, search->input->text,
                               search->triage->rules.release, BEHAVIOUR_MOST_STEPS);
}

static const char *describe_program(const Search *search) {
    const ProgramBehaviour *program = behaviour_of_input(search);
    if (behaviour_is_definite(program))
        return "The program was run, and does the same after each pipeline";
    if (program->run.end <= PROGRAM_ABORTED)
        return "What the program does depends on undef, a NaN's bits or where objects lie, so its runs were not compared";
    return string_format(search->arena, "The program could not be run: %s",
                         interpreter_describe_stop(&program->run, search->arena));
}

/* The fault is then most likely the program's own. */
static bool is_undefined_program(const Search *search, Error *error) {
    const ProgramBehaviour *program =
        behaviour_has_main(search->input->text) && !search->unreadable ? behaviour_of_input(search) : NULL;
    if (!program || program->run.end != PROGRAM_UNDEFINED)
        return false;
    error->message =
        string_format(search->arena, "%s: before any pass has run, the program has %s", search->input->path,
                      interpreter_describe_stop(&program->run, search->arena));
    return true;
}

static const char *describe_what_was_tried(const Search *search) {
    Text message = {.arena = search->arena};
    text_printf(&message, "%s: no failure with LLVM %s; tried", search->input->path,
                search->triage->optimizer->version);
    for (size_t i = 0; i < search->tried.count; i++)
        text_printf(&message, "%s %s", i ? "," : "", search->tried.items[i]->pipeline);
    if (clock_now() > search->deadline)
        text_add(&message, "\nThe time ran out before the search did");
    if (search->refusal)
        text_printf(&message, "\nThe file as a whole was not accepted: %s", search->refusal);
    const char *unsupported =
        search->unreadable
            ? string_format(search->arena, "LLVM %u, which reads files for the oracle, says %s",
                            llvm_linked_release(), search->unreadable)
            : search->cases.unsupported;
    if (unsupported)
        text_printf(&message, "\nSome functions were only checked as sketches, or not at all. For one, %s",
                    unsupported);
    if (behaviour_has_main(search->input->text))
        text_printf(&message, "\n%s", describe_program(search));
    if (search->undecided)
        text_printf(&message, "\nChecks left undecided: %zu; ubcheck --passes says why", search->undecided);
    return text_string(&message);
}

static bool explain_nothing_found(const Search *search, Error *error) {
    if (search->tried.count && (search->cases.functions || search->unreadable)) {
        error->message = describe_what_was_tried(search);
        return true;
    }
    if (search->unreadable)
        return FAIL(error, "%s", search->unreadable);
    if (search->tried.count)
        return FAIL(error, "%s: it defines no function", search->input->path);
    return FAIL(error, "%s: not accepted by LLVM %s: %s", search->input->path,
                search->triage->optimizer->version, search->refusal);
}

bool search_file(const Triage *triage, const InputFile *input, Setups setups, double deadline,
                 SearchResult *result, Error *error) {
    Search search = {triage, input, deadline, error->arena, .best = result};
    *result = (SearchResult){0};
    if (!extract_cases(input->path, &input->readable, &judge_of_refinement, triage->rules.release,
                       &search.cases, error))
        search.unreadable = error->message;
    if (search.unreadable && triage->optimizer->mode != OPT_AS_PROGRAM)
        return false;
    result->is_undefined = is_undefined_program(&search, error);
    for (size_t i = 0; i < setups.count && (!i || !is_settled(&search)); i++)
        try_setup(&search, &setups.items[i], (JudgeOptions){.effort = EFFORT_REFUTE});
    try_real_opt(&search);
    if (result->is_undefined && !result->finding.kind)
        return is_undefined_program(&search, error);
    try_solver(&search);
    return result->finding.kind || explain_nothing_found(&search, error);
}
