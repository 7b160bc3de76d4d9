/* A crash, a hang or invalid output on a whole file. The file is cut down only until our IR can take over. */
#include "base/file.h"
#include "ir/print.h"
#include "tools/reduce/job.h"

typedef struct {
    Work *work;
    Optimizer program;
    Finding *found;
    const char *module;
} Whole;

static bool fails_alike(const Whole *whole, OptResult result) {
    return triage_same_failure(whole->found, &(Finding){failure_of(result.status), .result = result});
}

/* A wrapper around an older `opt` may fail before the module has been read. */
static bool release_reads(const Whole *whole, const Text *module, Arena *arena) {
    Optimizer plain = {.config = {.seconds = whole->work->job->optimizer->config.seconds},
                       .external = true,
                       .program = optimizer_companion(&whole->program, "opt", arena)};
    return whole->program.release >= llvm_linked_release() || !plain.program ||
           file_is_same(plain.program, file_find_program(arena, whole->program.program)) ||
           optimizer_run_text(&plain, "verify", module, arena).status != OPT_REJECTED;
}

static size_t first_failing(void *state, const Text *modules, size_t count) {
    const Whole *whole = state;
    Arena arena = {0};
    const OptResult *results =
        optimizer_run_at_once(&whole->program, whole->found->pipeline, modules, count, &arena);
    size_t first = 0;
    while (first < count &&
           !(fails_alike(whole, results[first]) && release_reads(whole, &modules[first], &arena)))
        first++;
    arena_free(&arena);
    return first;
}

static void save(void *state, const char *module) {
    const Whole *whole = state;
    Arena arena = {0};
    work_save(whole->work->job, whole->found->pipeline, module, &(Error){.arena = &arena});
    arena_free(&arena);
}

static bool adopt_pipeline(void *state, const char *before, const char *pipeline) {
    Whole *whole = state;
    Arena *arena = whole->work->arena;
    OptResult input = {.output = text_of(arena, whole->module)};
    if (before)
        input = optimizer_run_text(&whole->program, before, &input.output, arena);
    if (input.status != OPT_DONE)
        return false;
    OptResult result = optimizer_run_text(&whole->program, pipeline, &input.output, arena);
    if (!fails_alike(whole, result))
        return false;
    whole->found->pipeline = pipeline;
    whole->found->result = result;
    whole->module = text_string(&input.output);
    save(whole, whole->module);
    return true;
}

static bool adopt_a_case(Whole *whole) {
    Work *work = whole->work;
    Triage triage = {&whole->program, work->triage.oracle, work->triage.options};
    triage.options.effort = EFFORT_QUICK;
    IrCases cases = cases_likely(whole->module, whole->program.release, work->arena);
    for (size_t i = 0; i < cases.count; i++) {
        Finding finding = triage_examine(&triage, cases.items[i], whole->found->pipeline, work->arena);
        if (triage_same_failure(whole->found, &finding)) {
            *whole->found = finding;
            return true;
        }
    }
    return false;
}

/* False if an older release would have to do it, and has no llvm-reduce. */
static bool cut(Whole *whole, CutDepth depth) {
    Work *work = whole->work;
    ModuleTest test = {first_failing, save, whole, work->job->jobs, work->job->deadline};
    const char *smaller = reduce_module(whole->module, depth, &test, work->arena);
    if (!smaller) {
        smaller = handoff_reduce(work, &whole->program, whole->module, whole->found, &test);
        const char *ours = smaller ? reduce_module(smaller, depth, &test, work->arena) : NULL;
        smaller = ours ? ours : smaller;
    }
    whole->module = smaller ? smaller : whole->module;
    return smaller != NULL;
}

static void cut_and_blame(Whole *whole, const char **pass) {
    const char *before = whole->module;
    if (adopt_a_case(whole))
        return;
    bool cuttable = cut(whole, CUT_COARSE);
    if (strcmp(before, whole->module) != 0 && adopt_a_case(whole))
        return;
    before = whole->found->pipeline;
    *pass =
        triage_blame_suspect(&(Suspect){adopt_pipeline, whole, &whole->program, whole->work->arena}, before);
    if (before != whole->found->pipeline && adopt_a_case(whole))
        return;
    if (cuttable && cut(whole, CUT_COSMETIC))
        adopt_a_case(whole);
    else
        text_printf(
            &whole->work->warnings,
            "the module was not cut down: LLVM %s does not fail on it as LLVM %u prints it, and has no llvm-reduce beside it\n",
            whole->program.version, llvm_linked_release());
}

const char *whole_reduce(Work *work, Finding *found, const char **pass) {
    Whole whole = {work, optimizer_as_program(work->job->optimizer), found, work->original};
    Finding first = *found;
    save(&whole, whole.module);
    if (found->kind == FAILURE_HANG) {
        whole.program.hasty = true;
        cut_and_blame(&whole, pass);
        whole.program.hasty = false;
        Text result =
            text_of(work->arena, found->source ? ir_print(found->source, whole.program.release, work->arena)
                                               : whole.module);
        if (first_failing(&whole, &result, 1) == 0)
            return whole.module;
        *found = first; /* it was only slow */
        save(&whole, whole.module = work->original);
    }
    cut_and_blame(&whole, pass);
    return whole.module;
}
