/* Finding the guilty pass: a binary search for the shortest start of the pipeline that fails. */
#include "compiler/run/pipeline.h"
#include "triage/triage.h"

enum { MAX_PASSES_TO_THIN = 160 };

static bool adopt_passes(const Suspect *suspect, const char *const *passes, size_t count) {
    return suspect->adopt(suspect->state, NULL, pipeline_join(passes, count, suspect->arena));
}

/* In its plainest form: without its adaptors and parameters, if they do not matter. */
static bool adopt_pass(const Suspect *suspect, const char *before, const char *pass) {
    Arena *arena = suspect->arena;
    const char *spellings[] = {pipeline_pass_name(pass, arena), pipeline_innermost(pass, arena), pass};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if ((!i || strcmp(spellings[i], spellings[i - 1]) != 0) &&
            suspect->adopt(suspect->state, before,
                           pipeline_normalise(spellings[i], suspect->optimizer->release, arena)))
            return true;
    return false;
}

/* Drops the passes before the last that are not needed, in ever smaller runs. */
static void thin_out(const Suspect *suspect, StringList passes) {
    for (size_t run = passes.count / 2; run && passes.count <= MAX_PASSES_TO_THIN; run /= 2) {
        for (size_t start = 0; start + run < passes.count;) {
            const char **fewer = ARENA_COPY(suspect->arena, const char *, passes.items, passes.count);
            memmove((void *)(fewer + start), (const void *)(fewer + start + run),
                    (passes.count - start - run) * sizeof *fewer);
            if (adopt_passes(suspect, fewer, passes.count - run))
                passes = (StringList){fewer, passes.count - run, 0};
            else
                start += run;
        }
    }
}

const char *triage_blame_suspect(const Suspect *suspect, const char *pipeline) {
    Arena *arena = suspect->arena;
    StringList passes = pipeline_split(suspect->optimizer, pipeline, arena);
    if (passes.count < 2 || !adopt_passes(suspect, passes.items, passes.count))
        return pipeline_pass_name(passes.count == 1 ? passes.items[0] : pipeline, arena);
    for (size_t good = 0; good + 1 < passes.count;) {
        size_t middle = (good + passes.count) / 2;
        if (adopt_passes(suspect, passes.items, middle))
            passes.count = middle;
        else
            good = middle;
    }
    const char *guilty = passes.items[passes.count - 1];
    if (!adopt_pass(suspect, NULL, guilty) &&
        !adopt_pass(suspect, pipeline_join(passes.items, passes.count - 1, arena), guilty))
        thin_out(suspect, passes);
    return pipeline_pass_name(guilty, arena);
}

typedef struct {
    Triage *triage;
    Finding *finding;
    Arena *arena;
} SuspectCase;

static bool adopt_for_case(void *state, const char *before, const char *pipeline) {
    const SuspectCase *suspect = state;
    IrCase *source = suspect->finding->source;
    if (before)
        source =
            optimizer_run_cases(suspect->triage->optimizer, before, (IrCases){&source, 1, 1}, suspect->arena)
                ->target;
    unsigned release = suspect->triage->options.release;
    if (source && triage_mentions_undef(source, release) &&
        !triage_mentions_undef(suspect->finding->source, release))
        return false;
    Finding other = source ? triage_examine(suspect->triage, source, pipeline, suspect->arena) : (Finding){0};
    if (!triage_same_failure(suspect->finding, &other))
        return false;
    other.needs_undef = suspect->finding->needs_undef;
    *suspect->finding = other;
    return true;
}

const char *triage_blame(Triage *triage, Finding *finding, Arena *arena) {
    SuspectCase suspect = {triage, finding, arena};
    return triage_blame_suspect(&(Suspect){adopt_for_case, &suspect, triage->optimizer, arena},
                                finding->pipeline);
}
