/* Finding the guilty pass: a binary search for the shortest start of the pipeline that fails. */
#include "base/clock.h"
#include "compiler/run/pipeline.h"
#include "compiler/run/settle.h"
#include "compiler/run/targets.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "triage/undef.h"

enum { MAX_PASSES_TO_THIN = 160 };

typedef struct {
    const Triage *triage;
    Finding *finding;
    JudgeOptions options;
    Arena *arena;
    StringList pass_options; /* the options of the pipeline, which go with each part of it */
} Search;

/* What the pipeline makes of the finding's subject. False if it fails, or brings undef into a case. */
static bool run_earlier_passes(const Search *search, const char *pipeline, Subject *subject) {
    const Finding *finding = search->finding;
    OptResult result = *search->triage->run(
        search->triage, pipeline_with_options(pipeline, search->pass_options, search->arena),
        (Subjects){subject, 1, 1}, search->options.timeout, search->arena);
    if (result.target) /* so that reduction starts from no block that it would drop */
        ir_tidy(result.target, IR_KEEP_UNUSED);
    *subject =
        subject->ir ? (Subject){.ir = result.target} : (Subject){.module = text_string(&result.output)};
    return result.status == OPT_DONE && (!subject->ir || !undef_is_in_case(subject->ir, finding->release) ||
                                         undef_is_in_case(finding->subject.ir, finding->release));
}

/* A pass may crash on anything once it lacks an analysis that an earlier one provides. */
static bool crashes_on_anything(const Search *search, const char *pipeline) {
    Text module = settle_empty_module(search->triage->optimizer, true, search->arena);
    return optimizer_run_text(search->triage->optimizer, pipeline, &module, TIMEOUT_SHORT, search->arena)
               .status == OPT_CRASHED;
}

/* Does `pipeline` fail in the same way: on the subject, or if `before` is not NULL, on what that pipeline
 * makes of it? If so, that becomes the finding. */
static bool adopt(const Search *search, const char *before, const char *pipeline) {
    Subject subject = search->finding->subject;
    if (before && !run_earlier_passes(search, before, &subject))
        return false;
    Finding other = triage_examine(search->triage, subject,
                                   pipeline_with_options(pipeline, search->pass_options, search->arena),
                                   search->options, search->arena);
    if (!finding_is_alike(search->finding, &other) ||
        (other.kind == FAILURE_CRASH && strstr(search->finding->pipeline, "require<") &&
         crashes_on_anything(search, other.pipeline) &&
         !crashes_on_anything(search, search->finding->pipeline)))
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

static bool adopt_options(const Search *search, LlcOptions *best, LlcOptions other) {
    const char *pipeline = llc_pipeline(other, search->arena);
    bool is_adopted = strcmp(pipeline, search->finding->pipeline) != 0 && adopt(search, NULL, pipeline);
    *best = is_adopted ? other : *best;
    return is_adopted;
}

static StringList without_item(StringList list, size_t index, Arena *arena) {
    StringList rest = {0};
    for (size_t i = 0; i < list.count; i++)
        if (i != index)
            VEC_PUSH(arena, &rest, list.items[i]);
    return rest;
}

/* The plainest processor that will do, and then each of its features in turn. */
static void thin_out_features(const Search *search, LlcOptions *best) {
    const Target *target = target_of(best->triple, search->arena);
    LlcOptions other = *best;
    for (size_t i = 0; target && i < TARGET_MOST_PROCESSORS && target->processors[i].cpu; i++) {
        other.cpu = target->processors[i].cpu;
        other.features = target->processors[i].features;
        if ((strcmp(other.cpu, best->cpu) == 0 && strlen(other.features) >= strlen(best->features)) ||
            adopt_options(search, best, other))
            break;
    }
    other = *best;
    other.cpu = "";
    adopt_options(search, best, other);
    StringList features = string_split(search->arena, best->features, ",");
    for (size_t i = features.count; i--;) {
        StringList fewer = without_item(features, i, search->arena);
        Text list = {.arena = search->arena};
        for (size_t k = 0; k < fewer.count; k++)
            text_printf(&list, "%s%s", k ? "," : "", fewer.items[k]);
        other = *best;
        other.features = text_string(&list);
        features = adopt_options(search, best, other) ? fewer : features;
    }
}

static const char *blame_back_end(const Search *search) {
    LlcOptions best = llc_options(search->finding->pipeline, search->arena);
    for (size_t i = best.others.count; i--;) {
        LlcOptions other = best;
        other.others = without_item(best.others, i, search->arena);
        adopt_options(search, &best, other);
    }
    adopt_options(search, &best,
                  (LlcOptions){best.level, best.triple, best.cpu, best.features, false, best.emits_object,
                               best.others});
    adopt_options(search, &best,
                  (LlcOptions){2, best.triple, best.cpu, best.features, best.global_isel, best.emits_object,
                               best.others});
    thin_out_features(search, &best);
    /* A case is compiled to an object, and the failure may lie in that last step. */
    Subject file = {.module =
                        subject_text(search->finding->subject, search->finding->release, search->arena)};
    best.emits_object = true;
    if (search->finding->kind == FAILURE_CRASH &&
        !triage_examine(search->triage, file, search->finding->pipeline, search->options, search->arena).kind)
        adopt_options(search, &best, best);
    return llc_pass_name(search->finding->pipeline, search->arena);
}

static void drop_unneeded_options(Search *search) {
    for (size_t i = search->pass_options.count; i--;) {
        StringList all = search->pass_options;
        search->pass_options = without_item(all, i, search->arena);
        search->pass_options = adopt(search, NULL, pipeline_passes(search->finding->pipeline, search->arena))
                                   ? search->pass_options
                                   : all;
    }
}

static const char *blame_passes(const Search *search, double deadline) {
    Arena *arena = search->arena;
    const char *pipeline = search->finding->pipeline;
    const Triage *triage = search->triage;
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

const char *triage_blame(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena) {
    Search search = {triage, finding, options, arena, pipeline_options(finding->pipeline, arena)};
    if (pipeline_is_llc(finding->pipeline))
        return blame_back_end(&search);
    const char *pass = blame_passes(&search, deadline);
    drop_unneeded_options(&search);
    return pass;
}
