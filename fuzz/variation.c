/* What changes from one batch of a workload to the next: its options, the passes before its own, and its
 * target. */
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "fuzz/campaign.h"

/* Percent of the batches; and of a pass's options. */
enum { PREPARED = 15, TUNED = 75, OF_OPTIONS = 45, WITH_NEEDED_TARGET = 90, WITH_OTHER_TARGET = 30 };

/* Some have scalable vectors, one has conditional loads and stores, and one is big-endian. */
static const struct {
    const char *triple, *hints;
    unsigned weight;
} targets[] = {
    {"x86_64-unknown-linux-gnu", " \"target-cpu\"=\"x86-64\"", 4},
    {"x86_64-unknown-linux-gnu", " \"target-cpu\"=\"x86-64-v3\"", 5},
    {"x86_64-unknown-linux-gnu", " \"target-cpu\"=\"x86-64-v4\"", 5},
    {"x86_64-unknown-linux-gnu", " \"target-cpu\"=\"x86-64-v3\" \"target-features\"=\"+cf\"", 1},
    {"aarch64-unknown-linux-gnu", NULL, 2},
    {"aarch64-unknown-linux-gnu", " \"target-features\"=\"+sve2\"", 1},
    {"riscv64-unknown-linux-gnu", " \"target-features\"=\"+m,+d,+v,+zbb\"", 2},
    {"powerpc64-unknown-linux-gnu", " \"target-cpu\"=\"pwr9\"", 1},
};

static StringList draw_options(const Workload *workload, Rng *rng, Arena *arena) {
    StringList drawn = {0};
    bool is_tuned = rng_percent(rng, TUNED);
    for (size_t i = 0; is_tuned && i < workload->options.count; i++) {
        StringList settings = pass_option_settings(workload->options.items[i], arena);
        const char *setting = settings.items[rng_below(rng, settings.count)];
        /* One that is listed twice in a row comes more often, but only once. */
        bool is_there =
            drawn.count && strncmp(drawn.items[drawn.count - 1], setting, strcspn(setting, "=") + 1) == 0;
        if (!is_there && rng_percent(rng, OF_OPTIONS))
            VEC_PUSH(arena, &drawn, setting);
    }
    return drawn;
}

const Pipeline *campaign_pipeline(const Campaign *campaign, BatchPlan plan, Arena *arena) {
    const Workload *workload = &campaign->workloads.items[plan.workload];
    Rng rng = rng_stream(plan.variation, 0);
    if (workload->processor_pipelines.count)
        return workload->processor_pipelines.items[rng_below(&rng, workload->processor_pipelines.count)];
    const char *passes = workload->pipeline->passes;
    if (plan.variation && workload->takes_preparation && campaign->preparations.count &&
        rng_percent(&rng, PREPARED)) {
        for (unsigned left = 1 + rng_below(&rng, 2); left; left--)
            passes = string_format(
                arena, "%s,%s", campaign->preparations.items[rng_below(&rng, campaign->preparations.count)],
                passes);
        passes = string_format(arena, "function(%s)", passes);
    }
    return plan.variation && workload->pipeline->tool->writes_ir
               ? pipeline_of_passes(passes, draw_options(workload, &rng, arena), arena)
               : workload->pipeline;
}

/* The options aside. */
static bool may_give_passes(const Workload *workload, const Pipeline *pipeline) {
    const char *own = workload->pipeline->passes;
    const char *passes = pipeline->passes;
    size_t length = strlen(own);
    size_t before = strlen(passes) - length - strlen(")");
    return strcmp(own, passes) == 0 || pipelines_contain(workload->processor_pipelines, pipeline) ||
           (workload->takes_preparation && strlen(passes) > length + strlen("function()") &&
            passes[before - 1] == ',' && strncmp(passes + before, own, length) == 0);
}

bool workload_may_give(const Workload *workload, const Pipeline *pipeline, Arena *arena) {
    StringList options = pipeline->options;
    size_t known = 0;
    for (size_t i = 0; i < options.count; i++) {
        bool is_known = false;
        for (size_t k = 0; k < workload->options.count && !is_known; k++)
            is_known =
                strings_contain(pass_option_settings(workload->options.items[k], arena), options.items[i]);
        known += is_known;
    }
    return known == options.count && may_give_passes(workload, pipeline);
}

size_t campaign_workload_with(const Campaign *campaign, const Pipeline *pipeline) {
    size_t index = 0;
    while (index < campaign->workloads.count &&
           (!pipeline || !may_give_passes(&campaign->workloads.items[index], pipeline)))
        index++;
    return index;
}

static size_t draw_target(const Workload *workload, Rng *rng) {
    for (size_t i = 0; workload->best_target && i < COUNT_OF(targets); i++)
        if (targets[i].hints && strstr(targets[i].hints, workload->best_target))
            return i;

    size_t drawn = 0;
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        drawn = rng_below(rng, total += targets[i].weight) < targets[i].weight ? i : drawn;
    return drawn;
}

/* Any other hints may be about the model's own code. */
static const char *hints_of_target(const IrCase *model) {
    const char *hints = ir_entry(model)->effects.hints;
    for (size_t i = 0; hints && i < COUNT_OF(targets); i++)
        if (targets[i].hints && strcmp(hints, targets[i].hints) == 0)
            return targets[i].hints;
    return NULL;
}

void campaign_set_targets(const Campaign *campaign, BatchPlan plan, IrCases cases, const IrCase *model) {
    const OptConfig *config = &campaign->optimizer->config;
    Rng rng = rng_stream(plan.variation, 1);
    bool adds_one =
        plan.variation && !config->triple && !config->llc && !*model->triple && !*model->layout_text &&
        rng_percent(&rng, campaign->workloads.items[plan.workload].needs_target ? WITH_NEEDED_TARGET
                                                                                : WITH_OTHER_TARGET);
    size_t drawn = draw_target(&campaign->workloads.items[plan.workload], &rng);
    IrCase target = *model;
    const char *hints = hints_of_target(model);
    for (size_t i = 0; i < cases.count; i++) {
        IrCase *subject = cases.items[i];
        bool moves = !batch_can_share(subject, &target) || adds_one;
        for (size_t f = 0; moves && f < subject->functions.count; f++)
            if (subject->functions.items[f]->blocks.count)
                subject->functions.items[f]->effects.hints = adds_one ? targets[drawn].hints : hints;
        subject->triple = adds_one ? targets[drawn].triple : target.triple;
        subject->layout_text = target.layout_text;
        subject->layout = target.layout;
    }
}
