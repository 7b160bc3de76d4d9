/* Finding the guilty pass: a binary search for the shortest start of the pipeline that fails. */
#include "opt/pipeline.h"
#include "triage/triage.h"

enum { MAX_PASSES_TO_THIN = 160 };

/* If the pipeline fails on the source in the same way, that becomes the finding. */
static bool adopt(Triage *triage, Finding *finding, IrCase *source, const char *pipeline, Arena *arena) {
    Finding other = triage_examine(triage, source, pipeline, arena);
    if (!triage_same_failure(finding, &other))
        return false;
    other.needs_undef = finding->needs_undef;
    *finding = other;
    return true;
}

static bool adopt_pass(Triage *triage, Finding *finding, IrCase *source, const char *pass, Arena *arena) {
    const char *forms[] = {pipeline_pass_name(pass, arena), pipeline_innermost(pass, arena), pass};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (adopt(triage, finding, source, pipeline_normalise(forms[i], triage->optimizer->release, arena),
                  arena))
            return true;
    return false;
}

/* Drops the passes before the last that are not needed, in ever smaller runs. */
static void thin_out(Triage *triage, Finding *finding, StringList passes, Arena *arena) {
    for (size_t run = passes.count / 2; run && passes.count <= MAX_PASSES_TO_THIN; run /= 2) {
        for (size_t start = 0; start + run < passes.count;) {
            const char **fewer = ARENA_COPY(arena, const char *, passes.items, passes.count);
            memmove((void *)(fewer + start), (const void *)(fewer + start + run),
                    (passes.count - start - run) * sizeof *fewer);
            if (adopt(triage, finding, finding->source, pipeline_join(fewer, passes.count - run, arena),
                      arena))
                passes = (StringList){fewer, passes.count - run, 0};
            else
                start += run;
        }
    }
}

const char *triage_blame(Triage *triage, Finding *finding, Arena *arena) {
    StringList passes = pipeline_split(triage->optimizer, finding->pipeline, arena);
    if (passes.count < 2 ||
        !adopt(triage, finding, finding->source, pipeline_join(passes.items, passes.count, arena), arena))
        return pipeline_pass_name(passes.count == 1 ? passes.items[0] : finding->pipeline, arena);
    for (size_t good = 0; good + 1 < passes.count;) {
        size_t middle = (good + passes.count) / 2;
        if (adopt(triage, finding, finding->source, pipeline_join(passes.items, middle, arena), arena))
            passes.count = middle;
        else
            good = middle;
    }
    const char *guilty = passes.items[passes.count - 1];
    const char *before = pipeline_join(passes.items, passes.count - 1, arena);
    const OptResult *earlier =
        optimizer_run_cases(triage->optimizer, before, (IrCases){&finding->source, 1, 1}, arena);
    if (!adopt_pass(triage, finding, finding->source, guilty, arena) &&
        !(earlier->target && adopt_pass(triage, finding, earlier->target, guilty, arena)))
        thin_out(triage, finding, passes, arena);
    return pipeline_pass_name(guilty, arena);
}
