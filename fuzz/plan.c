/* What a campaign spends its time on. */
#include "compiler/cases.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/targets.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/llc_setups.h"
#include "compiler/setup/settle.h"
#include "fuzz/campaign.h"

enum { MAX_SEED_PIPELINES = 32, USUAL_WEIGHT = 1000 };
/* How a pipeline's time is divided between its usual functions and large ones. */
enum { USUAL_PARTS = 12, LARGE_PARTS = 1, LARGE_PARTS_IF_REBUILDING = 8 };

unsigned campaign_release(const Campaign *campaign) {
    unsigned release = campaign->optimizer->release;
    return campaign->baseline && campaign->baseline->release < release ? campaign->baseline->release
                                                                       : release;
}

static bool add_workload(Campaign *campaign, const Pipeline *pipeline, PassProfile wanted, Error *error) {
    const GenProfile *profile = gen_profile(wanted.name, campaign_release(campaign), error);
    if (profile)
        VEC_PUSH(error->arena, &campaign->workloads,
                 (Workload){pipeline_for_release(pipeline, campaign->optimizer->release, error->arena),
                            profile, wanted.weight, .needs_target = passes_need_target(pipeline->passes)});
    return profile != NULL;
}

/* The user's profiles take the place of the usual one. A usual one that the release is too old for is left
 * out. */
static bool add_pipeline(Campaign *campaign, const Pipeline *pipeline, PassProfile usual, StringList profiles,
                         Error *error) {
    if (!profiles.count)
        add_workload(campaign, pipeline, usual, error);
    for (size_t i = 0; i < profiles.count; i++)
        if (!add_workload(campaign, pipeline, (PassProfile){profiles.items[i], usual.weight}, error))
            return false;
    return true;
}

static bool begins_with_pass(const Campaign *campaign, const Pipeline *pipeline, const Pass *pass,
                             Arena *arena) {
    const Pipeline *usual = pipeline_named(pass_pipeline(pass), campaign->optimizer->release, arena);
    return strcmp(pipeline_pass_name(usual, arena), pipeline_pass_name(pipeline, arena)) == 0;
}

/* A pipeline that is named gets the profiles that suit its first pass. */
static bool add_named(Campaign *campaign, const Pipeline *pipeline, StringList profiles, Error *error) {
    VEC(PassProfile) suited = {0};
    unsigned total = 0;
    for (const Pass *pass = known_passes; !profiles.count && pass < known_passes + known_pass_count; pass++) {
        for (size_t i = 0; i < PASS_MAX_PROFILES && pass->profiles[i].name; i++) {
            if (!begins_with_pass(campaign, pipeline, pass, error->arena) ||
                !gen_profile(pass->profiles[i].name, campaign_release(campaign), error))
                continue;
            VEC_PUSH(error->arena, &suited, pass->profiles[i]);
            total += pass->profiles[i].weight;
        }
    }
    for (size_t i = 0; total && i < suited.count; i++)
        add_workload(campaign, pipeline,
                     (PassProfile){suited.items[i].name, 1 + (USUAL_WEIGHT * suited.items[i].weight / total)},
                     error);
    return total || add_pipeline(campaign, pipeline, (PassProfile){"mix", 1 + USUAL_WEIGHT}, profiles, error);
}

/* Each gets time by its share of the seeds, unless that is tiny. */
static bool add_seed_pipelines(Campaign *campaign, StringList profiles, Error *error) {
    const Seed *seeds = campaign->seeds.items.items;
    size_t count = campaign->seeds.items.count;
    for (size_t first = 0, end = 0, added = 0; first < count && added < MAX_SEED_PIPELINES; first = end) {
        while (end < count && pipeline_equal(seeds[first].pipeline, seeds[end].pipeline))
            end++;
        size_t weight = USUAL_WEIGHT * (end - first) / count;
        if (!seeds[first].pipeline || weight < USUAL_WEIGHT / (4 * MAX_SEED_PIPELINES))
            continue;
        added++;
        if (!add_pipeline(campaign, seeds[first].pipeline, (PassProfile){"mix", (unsigned)weight}, profiles,
                          error))
            return false;
    }
    return true;
}

static bool is_accepted(Optimizer *optimizer, const Pipeline *pipeline, Error *error) {
    return !optimizer ||
           pipeline_check(optimizer, pipeline_for_release(pipeline, optimizer->release, error->arena), error);
}

/* A usual pipeline that an optimizer lacks is left out. */
static bool keep_accepted_workloads(Campaign *campaign, Error *error) {
    Workloads *workloads = &campaign->workloads;
    size_t kept = 0;
    for (size_t i = 0; i < workloads->count; i++) {
        const Pipeline *pipeline = workloads->items[i].pipeline;
        if ((kept && pipeline_equal(pipeline, workloads->items[kept - 1].pipeline)) ||
            (is_accepted(campaign->optimizer, pipeline, error) &&
             is_accepted(campaign->baseline, pipeline, error)))
            workloads->items[kept++] = workloads->items[i];
    }
    workloads->count = kept;
    optimizer_close(campaign->optimizer);
    return kept > 0;
}

/* The same level and selector for each processor of the target that can be run, unless the user has named
 * one. */
static Pipelines pipelines_for_processors(Campaign *campaign, const Pipeline *pipeline, Error *error) {
    LlcOptions options = pipeline->llc;
    const Target *target = target_of(options.triple, error->arena);
    Pipelines processor_pipelines = {0};
    bool varies = target && !*options.cpu && strcmp(options.features, target->processors[0].features) == 0;
    for (size_t i = 0; varies && i < TARGET_MOST_PROCESSORS && target->processors[i].cpu; i++) {
        options.cpu = target->processors[i].cpu;
        options.features = target->processors[i].features;
        pipeline = pipeline_of_llc(options, error->arena);
        if (target_check_cpu(target, options, "", error) &&
            is_accepted(campaign->optimizer, pipeline, error) &&
            is_accepted(campaign->baseline, pipeline, error))
            VEC_PUSH(error->arena, &processor_pipelines, pipeline);
    }
    return processor_pipelines;
}

/* Each level and each selector. The first gets most of the time, and all the profiles. Code that cannot be
 * run is verified instead. */
static bool plan_back_end(Campaign *campaign, StringList profiles, Error *error) {
    static const unsigned weights[] = {14, 2, 1, 1, 2, 1};
    static const PassProfile suited[] = {{"lanes", 10}, {"int", 4},    {"shuffles", 2}, {"vector", 2},
                                         {"fp", 2},     {"memory", 1}, {"cfg", 1},      {"idioms", 1},
                                         {"arrays", 3}, {"loop", 1},   {"bundles", 1}};
    const OptConfig *config = &campaign->optimizer->config;
    LlcOptions options = llc_configured(config, error->arena);
    if (!target_of(options.triple, error->arena))
        VEC_PUSH(error->arena, &options.others, "-verify-machineinstrs");
    Pipelines pipelines = llc_levels_and_selectors(config, options, error->arena);
    for (size_t i = 0; i < pipelines.count; i++) {
        size_t first = campaign->workloads.count;
        for (size_t k = 0; k < (profiles.count ? 1 : COUNT_OF(suited)) && (!i || k < 2); k++)
            if (!add_pipeline(campaign, pipelines.items[i],
                              (PassProfile){suited[k].name, weights[i] * suited[k].weight}, profiles, error))
                return false;
        Pipelines processor_pipelines = pipelines_for_processors(campaign, pipelines.items[i], error);
        for (; first < campaign->workloads.count; first++)
            campaign->workloads.items[first].processor_pipelines = processor_pipelines;
    }
    return keep_accepted_workloads(campaign, error);
}

/* The loaded LLVM ignores an option that it lacks, so it is the real `opt` that is asked. */
static bool accepts_options(const Campaign *campaign, StringList words, Error *error) {
    StringList settings = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *setting = pass_option_settings(words.items[i], error->arena).items[0];
        if (!i || strncmp(setting, words.items[i - 1], strcspn(setting, "=")) != 0)
            VEC_PUSH(error->arena, &settings, setting);
    }
    const Pipeline *pipeline = pipeline_of_passes("verify", settings, error->arena);
    Optimizer tested = optimizer_as_program(campaign->optimizer);
    return is_accepted(&tested, pipeline, error) && is_accepted(campaign->baseline, pipeline, error);
}

static StringList accepted_options(const Campaign *campaign, const Pass *pass, Error *error) {
    StringList words = string_split(error->arena, pass->options ? pass->options : "", " ");
    StringList accepted = {0};
    bool takes_all = !words.count || accepts_options(campaign, words, error);
    for (size_t i = 0; i < words.count; i++)
        if (takes_all || accepts_options(campaign, (StringList){words.items + i, 1, 1}, error))
            VEC_PUSH(error->arena, &accepted, words.items[i]);
    return accepted;
}

/* A user who gives arguments has chosen the options, and one who names pipelines has chosen the passes. */
static void plan_variation(Campaign *campaign, bool may_prepare, Error *error) {
    Workloads workloads = campaign->workloads;
    for (const Pass *pass = known_passes; pass < known_passes + known_pass_count; pass++) {
        const Pipeline *pipeline =
            pipeline_named(pass_pipeline(pass), campaign->optimizer->release, error->arena);
        if (campaign_workload_with(campaign, pipeline) == workloads.count)
            continue;
        StringList options = campaign->optimizer->config.arguments.count
                                 ? (StringList){0}
                                 : accepted_options(campaign, pass, error);
        if (pass->prepares && may_prepare)
            VEC_PUSH(error->arena, &campaign->preparations, pipeline->passes);
        for (Workload *workload = workloads.items; workload < workloads.items + workloads.count; workload++) {
            if (!pipeline_equal(workload->pipeline, pipeline))
                continue;
            workload->options = options;
            workload->best_target = pass->best_target;
            workload->takes_preparation = may_prepare && !pass->is_of_module;
        }
    }
}

const Pipeline *campaign_plain_pipeline(const Campaign *campaign, Arena *arena) {
    const OptConfig *config = &campaign->optimizer->config;
    return config->llc ? pipeline_of_llc(llc_configured(config, arena), arena) : &verify_pipeline;
}

static void choose_target(Campaign *campaign, Arena *arena) {
    Text empty = settle_empty_module(campaign->optimizer, true, arena);
    empty = settle_module(campaign->optimizer, campaign_plain_pipeline(campaign, arena), &empty, arena);
    campaign->target = header_target(&empty, arena);
    IrCases cases = cases_read_own(&empty, READ_FIRST_FUNCTION, arena);
    if (cases.count && cases.items[0]->layout.pointer_width != ir_default_layout.pointer_width)
        campaign->model = cases.items[0];
}

bool campaign_plan(Campaign *campaign, Pipelines pipelines, StringList profiles, Error *error) {
    for (size_t i = 0; i < campaign->seeds.items.count; i++) {
        Seed *seed = &campaign->seeds.items.items[i];
        seed->pipeline =
            seed->pipeline ? pipeline_for_release(seed->pipeline, campaign->optimizer->release, error->arena)
                           : NULL;
    }
    for (size_t i = 0; i < pipelines.count; i++)
        if (!is_accepted(campaign->baseline, pipelines.items[i], error) ||
            !add_named(campaign, pipelines.items[i], profiles, error))
            return false;
    campaign->mixes_profiles = !profiles.count;
    choose_target(campaign, error->arena);
    if (campaign->optimizer->config.llc)
        return plan_back_end(campaign, profiles, error);
    for (const Pass *pass = known_passes; !pipelines.count && pass < known_passes + known_pass_count; pass++)
        for (size_t i = 0; i < PASS_MAX_PROFILES && pass->profiles[i].name; i++)
            if (!add_pipeline(campaign, pipeline_parse(pass_pipeline(pass), error->arena), pass->profiles[i],
                              profiles, error))
                return false;
    if (!pipelines.count &&
        (!add_seed_pipelines(campaign, profiles, error) || !keep_accepted_workloads(campaign, error)))
        return false;
    plan_variation(campaign, !pipelines.count, error);
    return true;
}

/* A pass that plans before it rewrites has most of its faults where the plan is large. */
static unsigned weight_of_large_functions(const Workload *workload, Arena *arena) {
    const Pass *pass = workload->pipeline->tool->writes_ir
                           ? pass_named(pipeline_pass_name(workload->pipeline, arena))
                           : NULL;
    return workload->weight * (pass && pass->rebuilds ? LARGE_PARTS_IF_REBUILDING : LARGE_PARTS);
}

void campaign_add_large_workloads(Campaign *campaign, Arena *arena) {
    Workloads *workloads = &campaign->workloads;
    if (!campaign->mixes_profiles || campaign->baseline || campaign_is_focused(campaign))
        return;
    for (size_t i = 0, usual = workloads->count; i < usual; i++) {
        Workload large = workloads->items[i];
        large.profile = gen_large_profile(large.profile, campaign_release(campaign), arena);
        large.weight = weight_of_large_functions(&large, arena);
        workloads->items[i].weight *= USUAL_PARTS;
        size_t same = usual;
        while (same < workloads->count && (workloads->items[same].profile != large.profile ||
                                           !pipeline_equal(workloads->items[same].pipeline, large.pipeline)))
            same++;
        if (same < workloads->count)
            workloads->items[same].weight += large.weight;
        else if (large.profile)
            VEC_PUSH(arena, workloads, large);
    }
}
