/* Finding the guilty pass: a binary search for the shortest start of the pipeline that fails. */
#include "triage/blame.h"

#include "base/clock.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/targets.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/settle.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "triage/judge.h"
#include "triage/undef.h"

enum { MAX_PASSES_TO_THIN = 160 };

typedef struct {
    const Triage *triage;
    Finding *finding;
    JudgeOptions options;
    Arena *arena;
    StringList pass_options; /* the options of the pipeline, which go with each part of it */
} Blaming;

/* What the pipeline makes of the finding's subject. False if it fails, or brings undef into a case. */
static bool run_earlier_passes(const Blaming *blaming, const char *passes, Subject *subject) {
    const Finding *finding = blaming->finding;
    OptResult result = triage_run(blaming->triage, *subject,
                                  pipeline_of_passes(passes, blaming->pass_options, blaming->arena),
                                  blaming->options.timeout, blaming->arena);
    if (result.target) /* so that reduction starts from no block that it would drop */
        ir_tidy(result.target, IR_KEEP_UNUSED);
    *subject =
        subject->ir ? (Subject){.ir = result.target} : (Subject){.module = text_string(&result.output)};
    return result.status == OPT_DONE && (!subject->ir || !undef_is_in_case(subject->ir, finding->release) ||
                                         undef_is_in_case(finding->subject.ir, finding->release));
}

/* A pass may crash on anything once it lacks an analysis that an earlier one provides. */
static bool crashes_on_anything(const Blaming *blaming, const Pipeline *pipeline) {
    Text module = settle_empty_module(blaming->triage->optimizer, true, blaming->arena);
    return triage_run(blaming->triage, (Subject){.module = text_string(&module)}, pipeline, TIMEOUT_SHORT,
                      blaming->arena)
               .status == OPT_CRASHED;
}

/* Does `pipeline` fail in the same way: on the subject, or if `before` is not NULL, on what that pipeline
 * makes of it? If so, that becomes the finding. */
static bool adopt(const Blaming *blaming, const char *before, const Pipeline *pipeline) {
    Subject subject = blaming->finding->subject;
    if (before && !run_earlier_passes(blaming, before, &subject))
        return false;
    Finding other = triage_examine(blaming->triage, subject, pipeline, blaming->options, blaming->arena);
    if (!finding_is_alike(blaming->finding, &other) ||
        (other.kind == FAILURE_CRASH && strstr(blaming->finding->pipeline->passes, "require<") &&
         crashes_on_anything(blaming, other.pipeline) &&
         !crashes_on_anything(blaming, blaming->finding->pipeline)))
        return false;
    other.needs_undef = blaming->finding->needs_undef;
    *blaming->finding = other;
    return true;
}

static const Pipeline *with_options(const Blaming *blaming, const char *passes) {
    return pipeline_for_release(pipeline_of_passes(passes, blaming->pass_options, blaming->arena),
                                blaming->finding->release, blaming->arena);
}

static bool adopt_passes(const Blaming *blaming, const char *const *passes, size_t count) {
    return adopt(blaming, NULL,
                 pipeline_of_passes(passes_join(passes, count, blaming->arena), blaming->pass_options,
                                    blaming->arena));
}

/* In its plainest form: without its adaptors and parameters, if they do not matter. */
static bool adopt_pass(const Blaming *blaming, const char *before, const char *pass) {
    Arena *arena = blaming->arena;
    const char *spellings[] = {passes_first_name(pass, arena), passes_innermost(pass, arena), pass};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if ((!i || strcmp(spellings[i], spellings[i - 1]) != 0) &&
            adopt(blaming, before, with_options(blaming, spellings[i])))
            return true;
    return false;
}

/* Drops the passes before the last that are not needed, in ever smaller runs. */
static void thin_out(const Blaming *blaming, StringList passes, double deadline) {
    for (size_t run = passes.count / 2; run && passes.count <= MAX_PASSES_TO_THIN; run /= 2) {
        for (size_t start = 0; start + run < passes.count && clock_now() < deadline;) {
            const char **fewer = ARENA_COPY(blaming->arena, const char *, passes.items, passes.count);
            memmove((void *)(fewer + start), (const void *)(fewer + start + run),
                    (passes.count - start - run) * sizeof *fewer);
            if (adopt_passes(blaming, fewer, passes.count - run))
                passes = (StringList){fewer, passes.count - run, 0};
            else
                start += run;
        }
    }
}

/* Before a pass over loops, LLVM puts each loop into a normal form, with passes that no pipeline names. */
static const char *blame_preparation(const Blaming *blaming, const char *guilty) {
    static const char *const preparations[] = {"loop-simplify", "lcssa"};
    const IrCase *subject = blaming->finding->subject.ir;
    bool has_loops = subject && ir_cfg(ir_entry(subject), blaming->arena).has_loops;
    for (size_t i = 0; has_loops && i < COUNT_OF(preparations); i++)
        if (adopt(blaming, NULL, with_options(blaming, preparations[i])))
            return preparations[i];
    return passes_first_name(guilty, blaming->arena);
}

static bool adopt_options(const Blaming *blaming, LlcOptions *best, LlcOptions other) {
    const Pipeline *pipeline = pipeline_of_llc(other, blaming->arena);
    bool is_adopted = !pipeline_equal(pipeline, blaming->finding->pipeline) && adopt(blaming, NULL, pipeline);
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
static void thin_out_features(const Blaming *blaming, LlcOptions *best) {
    const Target *target = target_of(best->triple, blaming->arena);
    LlcOptions other = *best;
    for (size_t i = 0; target && i < TARGET_MOST_PROCESSORS && target->processors[i].cpu; i++) {
        other.cpu = target->processors[i].cpu;
        other.features = target->processors[i].features;
        if ((strcmp(other.cpu, best->cpu) == 0 && strlen(other.features) >= strlen(best->features)) ||
            adopt_options(blaming, best, other))
            break;
    }
    other = *best;
    other.cpu = "";
    adopt_options(blaming, best, other);
    StringList features = string_split(blaming->arena, best->features, ",");
    for (size_t i = features.count; i--;) {
        StringList fewer = without_item(features, i, blaming->arena);
        Text list = {.arena = blaming->arena};
        for (size_t k = 0; k < fewer.count; k++)
            text_printf(&list, "%s%s", k ? "," : "", fewer.items[k]);
        other = *best;
        other.features = text_string(&list);
        features = adopt_options(blaming, best, other) ? fewer : features;
    }
}

const char *blame_back_end(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                           Arena *arena) {
    (void)deadline;
    const Blaming *blaming = &(Blaming){triage, finding, options, .arena = arena};
    LlcOptions best = blaming->finding->pipeline->llc;
    for (size_t i = best.others.count; i--;) {
        LlcOptions other = best;
        other.others = without_item(best.others, i, blaming->arena);
        adopt_options(blaming, &best, other);
    }
    adopt_options(blaming, &best,
                  (LlcOptions){best.level, best.triple, best.cpu, best.features, false, best.emits_object,
                               best.others});
    adopt_options(blaming, &best,
                  (LlcOptions){2, best.triple, best.cpu, best.features, best.global_isel, best.emits_object,
                               best.others});
    thin_out_features(blaming, &best);
    /* A case is compiled to an object, and the failure may lie in that last step. */
    Subject file = {.module =
                        subject_text(blaming->finding->subject, blaming->finding->release, blaming->arena)};
    best.emits_object = true;
    if (blaming->finding->kind == FAILURE_CRASH &&
        !triage_examine(blaming->triage, file, blaming->finding->pipeline, blaming->options, blaming->arena)
             .kind)
        adopt_options(blaming, &best, best);
    return pipeline_pass_name(blaming->finding->pipeline, blaming->arena);
}

static void drop_unneeded_options(Blaming *blaming) {
    for (size_t i = blaming->pass_options.count; i--;) {
        StringList all = blaming->pass_options;
        blaming->pass_options = without_item(all, i, blaming->arena);
        blaming->pass_options = adopt(blaming, NULL,
                                      pipeline_of_passes(blaming->finding->pipeline->passes,
                                                         blaming->pass_options, blaming->arena))
                                    ? blaming->pass_options
                                    : all;
    }
}

/* Of a lone pass such as `simplifycfg<a;b>`. One parameter alone is left to adopt_pass. */
static void drop_unneeded_parameters(const Blaming *blaming) {
    Arena *arena = blaming->arena;
    const char *passes = blaming->finding->pipeline->passes;
    if (strpbrk(passes, "(,") || !strchr(passes, ';') || !string_ends_with(passes, ">"))
        return;
    StringList parts = string_split(arena, passes, "<;>");
    for (size_t i = parts.count; --i && parts.count > 2;) {
        StringList fewer = without_item(parts, i, arena);
        Text pass = {.arena = arena};
        for (size_t k = 0; k < fewer.count; k++)
            text_printf(&pass, "%s%c", fewer.items[k], k ? ";>"[k + 1 == fewer.count] : '<');
        parts = adopt(blaming, NULL, with_options(blaming, text_string(&pass))) ? fewer : parts;
    }
}

static Finding with_pass_limit(const Blaming *blaming, long limit, Arena *arena) {
    Optimizer limited = optimizer_with_argument(blaming->triage->optimizer,
                                                string_format(arena, "-opt-bisect-limit=%ld", limit), arena);
    Triage triage = triage_with_optimizer(blaming->triage, &limited);
    return triage_examine(&triage, blaming->finding->subject, blaming->finding->pipeline, blaming->options,
                          arena);
}

/* The inliner runs other passes between its own steps, so a module may not fail when they run one after
 * another. LLVM can number each run of a pass on a function, and stop after any. Its log has lines such as
 * "BISECT: running pass (7) gvn on f". */
static void adopt_by_numbers(const Blaming *blaming, StringList passes, double deadline) {
    static const char marker[] = "BISECT: running pass (";
    Arena *arena = blaming->arena;
    Finding whole = with_pass_limit(blaming, -1, arena);
    StringList names = {0};
    for (const char *at = whole.result.log; at && (at = strstr(at, marker)) && strchr(at, ')'); at++)
        VEC_PUSH(arena, &names, string_before(arena, strchr(at, ')') + strlen(") "), " "));
    long good = 0;
    long bad = finding_is_alike(blaming->finding, &whole) ? (long)names.count : 0;
    while (good + 1 < bad && clock_now() < deadline) {
        Arena scratch = {0};
        Finding found = with_pass_limit(blaming, (good + bad) / 2, &scratch);
        *(finding_is_alike(blaming->finding, &found) ? &bad : &good) = (good + bad) / 2;
        arena_free(&scratch);
    }
    Finding original = *blaming->finding;
    Finding before = good + 1 == bad ? with_pass_limit(blaming, good, arena) : (Finding){0};
    blaming->finding->subject.module = text_string(&before.result.output);
    for (size_t i = 0; before.result.output.length && i < passes.count; i++)
        if (strcmp(passes_first_name(passes.items[i], arena), names.items[good]) == 0 &&
            adopt_pass(blaming, NULL, passes.items[i]))
            return;
    *blaming->finding = original;
}

static const char *find_guilty_pass(const Blaming *blaming, double deadline) {
    Arena *arena = blaming->arena;
    const Pipeline *pipeline = blaming->finding->pipeline;
    const Triage *triage = blaming->triage;
    StringList passes = pipeline_split(triage->optimizer, pipeline, arena);
    if (passes.count < 2)
        return passes.count ? blame_preparation(blaming, passes.items[0])
                            : pipeline_pass_name(pipeline, arena);
    if (!adopt_passes(blaming, passes.items, passes.count)) {
        if (judge_of(blaming->finding)->runs_programs)
            adopt_by_numbers(blaming, passes, deadline);
        return pipeline_name_as_a_whole(blaming->finding->pipeline, arena);
    }
    for (size_t good = 0; good + 1 < passes.count;) {
        size_t middle = (good + passes.count) / 2;
        if (adopt_passes(blaming, passes.items, middle))
            passes.count = middle;
        else
            good = middle;
    }
    const char *guilty = passes.items[passes.count - 1];
    /* A program is large either way, and its values are easier to follow once earlier passes have taken them
     * out of memory. */
    const char *earlier = passes.count > 1 ? passes_join(passes.items, passes.count - 1, arena) : NULL;
    bool is_program = judge_of(blaming->finding)->is_unsure;
    if (!adopt_pass(blaming, is_program ? earlier : NULL, guilty) &&
        !adopt_pass(blaming, is_program ? NULL : earlier, guilty))
        thin_out(blaming, passes, deadline);
    return blame_preparation(blaming, guilty);
}

const char *blame_passes(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena) {
    Blaming blaming = {triage, finding, options, arena, finding->pipeline->options};
    const char *pass = find_guilty_pass(&blaming, deadline);
    drop_unneeded_options(&blaming);
    drop_unneeded_parameters(&blaming);
    return pass;
}
