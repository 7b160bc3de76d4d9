/* Finding the guilty pass: a binary search for the shortest start of the pipeline that fails. */
#include "base/clock.h"
#include "compiler/run/pipeline.h"
#include "ir/cfg.h"
#include "triage/undef.h"

enum { MAX_PASSES_TO_THIN = 160 };

typedef struct {
    const Triage *triage;
    Finding *finding;
    JudgeOptions options;
    Arena *arena;
} Search;

/* What the pipeline makes of the finding's subject. False if it fails, or brings undef into a case. */
static bool run_earlier_passes(const Search *search, const char *pipeline, Subject *subject) {
    const Finding *finding = search->finding;
    OptResult result = *search->triage->run(search->triage, pipeline, (Subjects){subject, 1, 1},
                                            search->options.timeout, search->arena);
    *subject =
        subject->ir ? (Subject){.ir = result.target} : (Subject){.module = text_string(&result.output)};
    return result.status == OPT_DONE && (!subject->ir || !undef_is_in_case(subject->ir, finding->release) ||
                                         undef_is_in_case(finding->subject.ir, finding->release));
}

/* Does `pipeline` fail in the same way: on the subject, or if `before` is not NULL, on what that pipeline
 * makes of it? If so, that becomes the finding. */
static bool adopt(const Search *search, const char *before, const char *pipeline) {
    Subject subject = search->finding->subject;
    if (before && !run_earlier_passes(search, before, &subject))
        return false;
    Finding other = triage_examine(search->triage, subject, pipeline, search->options, search->arena);
    if (!finding_is_alike(search->finding, &other))
        return false;
    other.needs_undef = search->finding->needs_undef;
    *search->finding = other;
    return true;
}

static bool adopt_passes(const Search *search, const char *const *passes, size_t count) {
    return adopt(search, NULL, pipeline_join(passes, count, search->arena));
}

/* In its plainest form: without its adaptors and parameters, if they do not matter. */
static bool adopt_pass(const Search *search, const char *before, const char *pass) {
    Arena *arena = search->arena;
    const char *spellings[] = {pipeline_pass_name(pass, arena), pipeline_innermost(pass, arena), pass};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if ((!i || strcmp(spellings[i], spellings[i - 1]) != 0) &&
            adopt(search, before, pipeline_normalise(spellings[i], search->finding->release, arena)))
            return true;
    return false;
}

/* Drops the passes before the last that are not needed, in ever smaller runs. */
static void thin_out(const Search *search, StringList passes, double deadline) {
    for (size_t run = passes.count / 2; run && passes.count <= MAX_PASSES_TO_THIN; run /= 2) {
        for (size_t start = 0; start + run < passes.count && clock_now() < deadline;) {
            const char **fewer = ARENA_COPY(search->arena, const char *, passes.items, passes.count);
            memmove((void *)(fewer + start), (const void *)(fewer + start + run),
                    (passes.count - start - run) * sizeof *fewer);
            if (adopt_passes(search, fewer, passes.count - run))
                passes = (StringList){fewer, passes.count - run, 0};
            else
                start += run;
        }
    }
}

/* Before a pass over loops, LLVM puts each loop into a normal form, with passes that no pipeline names. */
static const char *blame_preparation(const Search *search, const char *guilty) {
    static const char *const preparations[] = {"loop-simplify", "lcssa"};
    const IrCase *subject = search->finding->subject.ir;
    bool has_loops = subject && ir_cfg(ir_entry(subject), search->arena).has_loops;
    for (size_t i = 0; has_loops && i < COUNT_OF(preparations); i++)
        if (adopt(search, NULL, preparations[i]))
            return preparations[i];
    return pipeline_pass_name(guilty, search->arena);
}

const char *triage_blame(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena) {
    const Search *search = &(Search){triage, finding, options, arena};
    const char *pipeline = finding->pipeline;
    StringList passes = pipeline_split(triage->optimizer, pipeline, arena);
    if (passes.count < 2 || !adopt_passes(search, passes.items, passes.count))
        return passes.count == 1 ? blame_preparation(search, passes.items[0])
                                 : pipeline_pass_name(pipeline, arena);
    for (size_t good = 0; good + 1 < passes.count;) {
        size_t middle = (good + passes.count) / 2;
        if (adopt_passes(search, passes.items, middle))
            passes.count = middle;
        else
            good = middle;
    }
    const char *guilty = passes.items[passes.count - 1];
    if (!adopt_pass(search, NULL, guilty) &&
        !adopt_pass(search, pipeline_join(passes.items, passes.count - 1, arena), guilty))
        thin_out(search, passes, deadline);
    return blame_preparation(search, guilty);
}
