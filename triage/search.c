/* The evaluator gets to try every setup before the solver tries any. */
#include "triage/search.h"

#include "base/clock.h"
#include "compiler/calls.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/run_line.h"
#include "compiler/setup/settle.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "triage/undef.h"

#include <math.h>

enum { BATCH_INSTRUCTIONS = 4000, LARGE_FILE_BYTES = 1 << 20 };

typedef struct {
    const Triage *triage;
    const InputFile *input;
    double deadline;
    Arena *arena;
    const char *text; /* of the file, for the target of the setup in hand */
    ModuleTarget target;
    const char *settled_by; /* the command from which that target follows */
    ExtractedCases cases;
    Text unextracted; /* the file, for that target, until its cases are needed */
    bool is_program;
    StringList called;      /* the functions that a program can get to */
    const char *unreadable; /* why the loaded LLVM does not accept the file; or NULL */
    SearchResult *best;
    VEC(const Setup *) tried; /* those that the optimizer took */
    Account *account;
} FailureSearch;

/* One setup, and how hard to look under it. */
typedef struct {
    const Setup *setup;
    const Triage *triage;
    JudgeOptions options;
} Attempt;

/* How likely a finding is to be what the user is after. Ordinary code shows two faults that are long known,
 * where LLVM treats bytes as a number: in a short memcpy, and in memory that is not initialised. */
typedef enum {
    PRIORITY_NONE,
    PRIORITY_NEEDS_UNDEF,
    PRIORITY_HAS_MEMCPY,
    PRIORITY_NEVER_RUNS,
    PRIORITY_HIGHEST
} Priority;

static bool never_runs(const FailureSearch *search, const Finding *finding) {
    return search->is_program && finding->subject.ir &&
           !strings_contain(search->called, ir_entry(finding->subject.ir)->name);
}

static Priority priority_of(const FailureSearch *search, const Finding *finding) {
    if (!finding->kind)
        return PRIORITY_NONE;
    if (finding_has_pair(finding) && finding->needs_undef != ANSWER_NO)
        return PRIORITY_NEEDS_UNDEF;
    if (finding_has_pair(finding) &&
        (ir_contains(finding->subject.ir, OP_MEMCPY) || ir_contains(finding->subject.ir, OP_MEMMOVE)))
        return PRIORITY_HAS_MEMCPY;
    return never_runs(search, finding) ? PRIORITY_NEVER_RUNS : PRIORITY_HIGHEST;
}

static bool is_settled(const FailureSearch *search) {
    return priority_of(search, &search->best->finding) == PRIORITY_HIGHEST || clock_now() > search->deadline;
}

static void adopt(const FailureSearch *search, Finding finding, const Setup *setup, bool is_of_sketch) {
    search->best->finding = finding;
    search->best->setup = setup;
    search->best->is_of_sketch = is_of_sketch;
}

static void note_case(const FailureSearch *search, const Finding *finding, Effort effort) {
    Account *account = search->account;
    const Execution *execution = finding->result.execution;
    account->undecided += effort == EFFORT_DECIDE && finding->verdict.kind >= VERDICT_UNKNOWN;
    account->executed += execution_has_run(execution);
    if (execution && !execution_has_run(execution) && !account->unexecuted)
        account->unexecuted = arena_string(search->arena, execution->summary);
}

/* A failure is looked at again, alone. Only that uses the lasting arena. */
static bool check_batch(FailureSearch *search, const Attempt *attempt, IrCases originals, bool are_sketches,
                        Arena *scratch) {
    const Triage *triage = attempt->triage;
    const Pipeline *pipeline = attempt->setup->pipeline;
    Subjects batch = {0};
    for (size_t i = 0; i < originals.count; i++)
        VEC_PUSH(scratch, &batch, (Subject){.ir = ir_copy(originals.items[i], scratch)});
    const OptResult *results = triage->run(triage, pipeline, batch, TIMEOUT_FULL, scratch);
    bool taken = false;
    for (size_t i = 0; i < batch.count && !is_settled(search); i++) {
        taken |= results[i].status != OPT_REJECTED;
        Finding finding =
            triage_judge(triage, batch.items[i], pipeline, results[i], attempt->options, scratch);
        note_case(search, &finding, attempt->options.effort);
        if (!finding.kind)
            continue;
        finding = triage_examine(triage, (Subject){.ir = originals.items[i]}, pipeline, attempt->options,
                                 search->arena);
        if (finding.kind)
            undef_remove(triage, &finding, attempt->options, search->arena);
        if (priority_of(search, &finding) > priority_of(search, &search->best->finding))
            adopt(search, finding, attempt->setup, are_sketches);
    }
    return taken;
}

/* False if the optimizer took none of them. */
static bool check_cases(FailureSearch *search, const Attempt *attempt) {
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

/* Only the judge of programs gives a verdict on a whole file that was compiled. */
static void note_program(const FailureSearch *search, const Finding *whole) {
    Account *account = search->account;
    if (whole->verdict.suspicious)
        VEC_PUSH(search->arena, &account->differs_after, whole->pipeline->text);
    if (whole->verdict.kind == VERDICT_BOUNDED)
        VEC_PUSH(search->arena, &account->same_after, whole->pipeline->text);
    else if (whole->verdict.kind == VERDICT_UNKNOWN && !whole->kind && !account->uncompared)
        account->uncompared = string_format(search->arena, "The program could not be checked after %s: %s",
                                            whole->pipeline->text, whole->verdict.note);
}

static void note_tried(FailureSearch *search, const Setup *setup) {
    for (size_t i = 0; i < search->tried.count; i++)
        if (search->tried.items[i] == setup)
            return;
    VEC_PUSH(search->arena, &search->tried, setup);
    VEC_PUSH(search->arena, &search->account->tried, setup->pipeline->text);
}

static void check_whole(FailureSearch *search, const Attempt *attempt) {
    Arena scratch = {0};
    Finding whole = triage_examine(attempt->triage, (Subject){.module = search->text},
                                   attempt->setup->pipeline, attempt->options, &scratch);
    note_program(search, &whole);
    if (whole.kind)
        adopt(search, triage_keep(attempt->triage, &whole, attempt->options, search->arena), attempt->setup,
              false);
    if (whole.result.status != OPT_REJECTED)
        note_tried(search, attempt->setup);
    else if (!search->account->refusal &&
             (!search->tried.count || pipeline_check(attempt->triage->optimizer, attempt->setup->pipeline,
                                                     &(Error){.arena = &scratch})))
        search->account->refusal = arena_string(search->arena, whole.result.detail);
    arena_free(&scratch);
}

static void extract(FailureSearch *search) {
    Error error = {.arena = search->arena};
    if (search->unextracted.bytes &&
        !extract_cases(search->input->path, &search->unextracted, JUDGE_REFINEMENT,
                       search->triage->rules.release, &search->cases, &error))
        search->unreadable = error.message;
    search->unextracted = (Text){0};
}

static void check_functions(FailureSearch *search, const Attempt *attempt) {
    extract(search);
    bool was_taken = strings_contain(search->account->tried, attempt->setup->pipeline->text);
    if ((was_taken || pipeline_check(attempt->triage->optimizer, attempt->setup->pipeline,
                                     &(Error){.arena = search->arena})) &&
        check_cases(search, attempt))
        note_tried(search, attempt->setup);
}

/* A crash that depends on how memory is laid out may show only in the real `opt`. */
static void check_with_real_program(FailureSearch *search, const Attempt *attempt) {
    if (attempt->triage->optimizer->mode == OPT_AS_PROGRAM)
        return;
    Optimizer program = optimizer_as_program(attempt->triage->optimizer);
    Triage triage = triage_with_optimizer(attempt->triage, &program);
    Finding whole = triage_examine(&triage, (Subject){.module = search->text}, attempt->setup->pipeline,
                                   attempt->options, search->arena);
    if (whole.kind)
        adopt(search, whole, attempt->setup, false);
}

/* A function may be miscompiled only among the others. */
static void check_in_module(FailureSearch *search, const Attempt *attempt) {
    if (search->is_program || search->cases.functions < 2 || !attempt->setup->pipeline->tool->writes_ir)
        return;
    Triage triage = triage_of_module(attempt->triage, NULL);
    Arena scratch = {0};
    Finding whole = triage_examine(&triage, (Subject){.module = search->text}, attempt->setup->pipeline,
                                   attempt->options, &scratch);
    if (whole.kind)
        adopt(search, triage_keep(&triage, &whole, attempt->options, search->arena), attempt->setup, false);
    arena_free(&scratch);
}

/* Reads the file for that setup's target, unless the last one had the same. */
static void read_for(FailureSearch *search, const Optimizer *optimizer, const Pipeline *pipeline) {
    const InputFile *input = search->input;
    const char *settled_by =
        run_line_print(optimizer, pipeline->tool->writes_ir ? &verify_pipeline : pipeline, search->arena);
    if (search->text && strcmp(settled_by, search->settled_by) == 0)
        return;
    search->settled_by = settled_by;
    Text text = text_view(input->text);
    ModuleTarget own = header_target(&text, search->arena);
    ModuleTarget target = settle_target(optimizer, pipeline, own, search->arena);
    if (search->text && header_is_same(target, search->target))
        return;
    bool is_own = header_is_same(target, own);
    text = is_own ? text : header_with_target(&text, target, search->arena);
    search->unextracted =
        is_own ? input->readable : header_with_target(&input->readable, target, search->arena);
    search->target = target;
    search->text = text_string(&text);
    if (text.length < LARGE_FILE_BYTES ||
        behaviour_has_main(search->text)) /* a large one may well fail as a whole */
        extract(search);
}

typedef void Check(FailureSearch *search, const Attempt *attempt);

static void try_setup(FailureSearch *search, const Setup *setup, Check *check, JudgeOptions options) {
    Optimizer optimizer = optimizer_with_setup(search->triage->optimizer, setup);
    Triage triage = triage_with_optimizer(search->triage, &optimizer);
    read_for(search, &optimizer, setup->pipeline);
    check(search, &(Attempt){setup, &triage, options});
    optimizer_close(&optimizer);
}

/* While nothing has been found. */
static void try_again(FailureSearch *search, Check *check, JudgeOptions options) {
    for (size_t i = 0; i < search->tried.count && !search->best->finding.kind && !is_settled(search); i++)
        try_setup(search, search->tried.items[i], check, options);
}

/* What goes wrong with a program as a whole comes before what goes wrong with one of its functions. */
static void try_evaluator(FailureSearch *search, Setups setups) {
    JudgeOptions options = {.effort = EFFORT_REFUTE};
    for (size_t i = 0; search->is_program && i < setups.count && (!i || !is_settled(search)); i++)
        if (!setups.items[i].is_unusual)
            try_setup(search, &setups.items[i], check_whole, options);
    for (size_t i = 0; i < setups.count && (!search->tried.count || !is_settled(search)); i++) {
        if (!search->is_program || setups.items[i].is_unusual)
            try_setup(search, &setups.items[i], check_whole, options);
        if (!is_settled(search))
            try_setup(search, &setups.items[i], check_functions, options);
    }
}

/* The solver gets the time for about FULL_SOLVES checks, so with more of them it has less for each. */
static void try_solver(FailureSearch *search) {
    enum { FULL_SOLVES = 30 };
    const double least_seconds = 0.05;
    double checks = (double)(search->cases.functions * search->tried.count);
    double seconds =
        fmax(search->triage->rules.seconds / (1 + (checks / (double)FULL_SOLVES)), least_seconds);
    for (size_t i = 0; i < search->tried.count && !search->best->finding.kind; i++)
        if (search->tried.items[i]->pipeline->tool->writes_ir)
            try_setup(search, search->tried.items[i], check_functions,
                      (JudgeOptions){EFFORT_DECIDE, .solver_seconds = seconds});
}

static void run_program(FailureSearch *search) {
    const ProgramBehaviour *program = behaviour_of_source(
        &search->triage->oracle->programs, search->text, search->triage->rules.release, BEHAVIOUR_MOST_STEPS);
    Text text = text_view(search->text);
    search->called = calls_from_main(&text, search->arena);
    if (program->run.end == PROGRAM_UNDEFINED)
        search->best->undefined = interpreter_describe_stop(&program->run, search->arena);
    else if (program->run.end > PROGRAM_ABORTED)
        search->account->not_run = string_format(search->arena, "The program could not be run: %s",
                                                 interpreter_describe_stop(&program->run, search->arena));
    else if (!behaviour_is_definite(program))
        search->account->not_run =
            "What the program does depends on undef, a NaN's bits or where objects lie, so its runs were not compared";
}

/* NULL if the finding is a failure of the whole program, under a pipeline that it may have been built with.
 */
static const char *why_unrelated(const FailureSearch *search) {
    static const char certainly[] = "This bug is unrelated to the program's behaviour";
    const SearchResult *best = search->best;
    const char *pipeline = best->setup->pipeline->text;
    const char *name = best->finding.subject.ir ? ir_entry(best->finding.subject.ir)->name : NULL;
    if (never_runs(search, &best->finding))
        return string_format(search->arena,
                             "%s: it is in @%s, which never runs, since nothing in the file leads to it.",
                             certainly, name);
    if (best->setup->is_unusual)
        return string_format(search->arena,
                             "%s, unless it was built with just `%s`, which no compiler does by default.",
                             certainly, pipeline);
    if (!name)
        return NULL;
    if (strings_contain(search->account->differs_after, pipeline))
        return string_format(
            search->arena,
            "The compiled program misbehaves, and this bug is in @%s, which it calls. The two may still be unrelated.",
            name);
    if (strings_contain(search->account->same_after, pipeline))
        return string_format(
            search->arena,
            "This bug is unrelated to the one run that was tried, with no arguments and no input: it shows in @%s alone, and "
            "that run does the same after `%s`. Other arguments or input may reach it.",
            name, pipeline);
    return string_format(
        search->arena,
        "This bug may be unrelated to the program's behaviour: it shows in @%s alone, and no run of the program has shown it.",
        name);
}

static bool has_tried_something(const FailureSearch *search, Error *error) {
    if (search->tried.count && (search->cases.functions || search->unreadable))
        return true;
    if (search->unreadable)
        return FAIL(error, "%s", search->unreadable);
    if (search->tried.count)
        return FAIL(error, "%s: it defines no function", search->input->path);
    return FAIL(error, "%s: not accepted by LLVM %s: %s", search->input->path,
                search->triage->optimizer->version, search->account->refusal);
}

bool search_file(const Triage *triage, const InputFile *input, Setups setups, double deadline,
                 SearchResult *result, Error *error) {
    FailureSearch search = {triage,       input,          deadline,
                            error->arena, .best = result, .account = &result->account};
    *result = (SearchResult){0};
    Optimizer first = optimizer_with_setup(triage->optimizer, setups.items);
    read_for(&search, &first, setups.items[0].pipeline);
    if (search.unreadable && triage->optimizer->mode != OPT_AS_PROGRAM)
        return FAIL(error, "%s", search.unreadable);
    search.is_program = !search.unreadable && behaviour_has_main(search.text);
    if (search.is_program)
        run_program(&search);
    try_evaluator(&search, setups);
    try_again(&search, check_with_real_program, (JudgeOptions){0});
    try_again(&search, check_in_module, (JudgeOptions){.effort = EFFORT_QUICK});
    if (!result->undefined)
        try_solver(&search);
    if (!result->finding.kind)
        extract(&search);
    result->account.ran_out_of_time = clock_now() > deadline;
    result->account.unsupported =
        search.unreadable ? string_format(search.arena, "LLVM %u, which reads files for the oracle, says %s",
                                          llvm_release(), search.unreadable)
                          : search.cases.unsupported;
    if (search.is_program && result->finding.kind)
        result->unrelated = why_unrelated(&search);
    return result->finding.kind || has_tried_something(&search, error);
}
