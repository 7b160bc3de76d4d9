/* Connecting the cuts of a module to a judge. Our IR reduces better, so the module is cut only until one of
 * its functions fails as a case. */
#include "base/file.h"
#include "compiler/run/installed.h"
#include "ir/edit.h"
#include "ir/verify.h"
#include "reduce/reduce.h"
#include "triage/extract.h"
#include "triage/undef.h"

/* With more functions than this, the module is cut before any is tried as a case. */
enum { FEW_FUNCTIONS = 4 };
/* The last release that prints no `splat`, so that older ones read its spelling too. */
enum { PORTABLE_RELEASE = IR_SINCE_SPLAT_SYNTAX - 1 };

typedef struct {
    const Triage *triage;
    const ReduceOptions *options;
    JudgeOptions judging;
    Reduced *reduced;
    Arena *arena;
} Reducer;

/* A wrapper around an older `opt` may fail before it has read the module, and so on one that is not valid for
 * its release. */
static bool is_read_by_release(void *state, const Finding *found) {
    const Optimizer *optimizer = ((const Reducer *)state)->triage->optimizer;
    if (!found->pipeline || optimizer->release >= llvm_release())
        return true;
    Arena arena = {0};
    Optimizer plain = {.config = {.seconds = optimizer->config.seconds},
                       .mode = OPT_AS_PROGRAM,
                       .program = optimizer_companion(optimizer, "opt", &arena)};
    Text module = text_view(found->subject.module);
    bool is_read =
        !plain.program || file_is_same(plain.program, file_find_program(&arena, optimizer->program)) ||
        optimizer_run_text(&plain, &verify_pipeline, &module, TIMEOUT_FULL, &arena).status != OPT_REJECTED;
    arena_free(&arena);
    return is_read;
}

static size_t first_alike(void *state, const Text *modules, size_t count) {
    Reducer *reducer = state;
    const Finding *like = &reducer->reduced->finding;
    Arena scratch = {0};
    Subjects candidates = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&scratch, &candidates, (Subject){.module = text_string(&modules[i])});
    Trial trial = {
        reducer->triage, like, reducer->judging, reducer->options->deadline, .accept = is_read_by_release,
        .state = reducer};
    size_t first = judge_of(like)->first_alike(&trial, candidates, &scratch);
    arena_free(&scratch);
    return first;
}

static void report_progress(void *state, const char *module) {
    const Reducer *reducer = state;
    Finding smaller = reducer->reduced->finding;
    smaller.subject.module = module;
    if (reducer->options->progress)
        reducer->options->progress(reducer->options->state, &smaller);
}

static bool adopt_case(const Reducer *reducer, IrCase *subject, unsigned release) {
    Finding *finding = &reducer->reduced->finding;
    Triage triage = *reducer->triage;
    triage.rules.release = release;
    Finding other =
        triage_examine(&triage, (Subject){.ir = subject}, finding->pipeline,
                       (JudgeOptions){EFFORT_QUICK, .timeout = reducer->judging.timeout}, reducer->arena);
    bool is_alike = finding_is_alike(finding, &other);
    *finding = is_alike ? other : *finding;
    return is_alike;
}

static bool has_many_functions(const char *module) {
    size_t count = 0;
    for (const char *at = module; count <= FEW_FUNCTIONS && (at = strstr(at, "\ndefine ")); at++)
        count++;
    return count > FEW_FUNCTIONS;
}

/* The user's test may run any release, so it is offered the portable spelling first. */
static bool becomes_a_case(const Reducer *reducer) {
    const Finding *finding = &reducer->reduced->finding;
    if (judge_of(finding)->hand_over) {
        reducer->reduced->function = judge_of(finding)->hand_over(reducer->triage, &reducer->reduced->finding,
                                                                  reducer->options->deadline, reducer->arena);
        return reducer->reduced->function;
    }
    if (has_many_functions(finding->subject.module))
        return false;
    unsigned release = finding->release;
    Text module = text_view(finding->subject.module);
    bool tries_portable =
        !finding->pipeline && release > PORTABLE_RELEASE && !strstr(module.bytes, "splat (");
    ExtractedCases cases;
    extract_cases("module", &module, finding->judge, release, &cases, &(Error){.arena = reducer->arena});
    for (size_t i = 0; cases.functions <= FEW_FUNCTIONS && i < cases.exact.count + cases.sketches.count;
         i++) {
        IrCase *subject =
            i < cases.exact.count ? cases.exact.items[i] : cases.sketches.items[i - cases.exact.count];
        ir_tidy(subject, IR_KEEP_UNUSED); /* as reducing it would */
        if ((tries_portable && ir_verify(subject, PORTABLE_RELEASE, &(Error){.arena = reducer->arena}) &&
             adopt_case(reducer, subject, PORTABLE_RELEASE)) ||
            adopt_case(reducer, subject, release))
            return true;
    }
    return false;
}

/* True if the module has changed. */
static bool cut(Reducer *reducer, CutDepth depth) {
    const ReduceOptions *options = reducer->options;
    Finding *finding = &reducer->reduced->finding;
    ModuleTest test = {first_alike, report_progress, reducer, reducer->triage->jobs, options->deadline};
    const char *smaller = delta_cut(finding->subject.module, depth, &test, reducer->arena);
    if (!smaller && options->cut_elsewhere) {
        smaller = options->cut_elsewhere(options->state, reducer->triage, finding, &test);
        const char *ours = smaller ? delta_cut(smaller, depth, &test, reducer->arena) : NULL;
        smaller = ours ? ours : smaller;
    }
    reducer->reduced->is_uncut = !smaller;
    bool changed = smaller && strcmp(smaller, finding->subject.module) != 0;
    finding->subject.module = changed ? smaller : finding->subject.module;
    return changed;
}

/* True if the pipeline has changed. */
static bool blame(Reducer *reducer) {
    Finding *finding = &reducer->reduced->finding;
    const Pipeline *before = finding->pipeline;
    reducer->reduced->pass =
        triage_blame(reducer->triage, finding, reducer->judging, reducer->options->deadline, reducer->arena);
    report_progress(reducer, finding->subject.module);
    return finding->pipeline != before;
}

void reduce_module(const Triage *triage, Reduced *reduced, const ReduceOptions *options, JudgeOptions judging,
                   Arena *arena) {
    Reducer reducer = {triage, options, judging, reduced, arena};
    reducer.judging.hint = finding_has_pair(&reduced->finding) ? NULL : &reduced->finding;
    if (judge_of(&reduced->finding)->hand_over) /* which needs the IR just before the guilty pass */
        blame(&reducer);
    if (judge_of(&reduced->finding)->is_unsure) {
        if (options->keeps_program)
            cut(&reducer, CUT_HARMLESS);
        else if (!becomes_a_case(&reducer) && cut(&reducer, CUT_HARMLESS))
            becomes_a_case(&reducer);
        return;
    }
    bool is_case = becomes_a_case(&reducer) ||
                   (judge_of(&reduced->finding)->runs_programs && cut(&reducer, CUT_PROGRAM) &&
                    becomes_a_case(&reducer)) ||
                   (cut(&reducer, CUT_COARSE) && becomes_a_case(&reducer)) ||
                   (reduced->finding.pipeline && blame(&reducer) && becomes_a_case(&reducer)) ||
                   (!reduced->is_uncut && cut(&reducer, CUT_COSMETIC) && becomes_a_case(&reducer));
    reduced->is_uncut &= !is_case;
    if (!is_case && reduced->finding.needs_undef != ANSWER_NO)
        undef_remove(triage, &reduced->finding, judging, arena);
}
