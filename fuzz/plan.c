/* What a campaign spends its time on. */
#include "compiler/run/pipeline.h"
#include "fuzz/campaign.h"

enum { MAX_SEED_PIPELINES = 32, USUAL_WEIGHT = 1000 };

typedef struct {
    const char *pipeline, *profile;
    unsigned weight;
} UsualArm;

/* Shares of the time, in thousandths, to begin with. Most wrong folds are instcombine's, which also runs
 * instsimplify's. */
static const UsualArm usual_arms[] = {
    {"instcombine", "mix", 470},
    {"instcombine", "fp", 110},
    {"instcombine", "memory", 30},
    {"instsimplify", "mix", 20},
    {"instsimplify", "fp", 10},
    {"aggressive-instcombine", "mix", 10},
    {"reassociate", "mix", 15},
    {"sccp", "mix", 15},
    {"correlated-propagation", "cfg", 20},
    {"constraint-elimination", "cfg", 20},
    {"gvn", "mix", 10},
    {"gvn", "memory", 10},
    {"newgvn", "cfg", 10},
    {"early-cse", "mix", 10},
    {"simplifycfg", "cfg", 15},
    {"simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts;switch-range-to-icmp>", "cfg", 10},
    {"jump-threading", "cfg", 10},
    {"bdce", "mix", 10},
    {"float2int", "fp", 5},
    {"div-rem-pairs", "int", 3},
    {"vector-combine", "vector", 35},
    {"slp-vectorizer", "vector", 25},
    {"sroa", "memory", 7},
    {"dse", "memory", 7},
    {"memcpyopt", "memory", 5},
    {"loop-mssa(licm)", "loop", 10},
    {"indvars", "loop", 25},
    {"loop-idiom", "loop", 4},
    {"loop-deletion", "loop", 3},
    {"loop-mssa(loop-rotate,simple-loop-unswitch<nontrivial>)", "loop", 4},
    {"loop-unroll", "loop", 4},
    {"loop-reduce", "loop", 8},
    {"loop-vectorize", "loop", 10},
    {"O2", "mix", 30},
    {"O2", "loop", 10},
};

unsigned campaign_release(const Campaign *campaign) {
    unsigned release = campaign->optimizer->release;
    return campaign->baseline && campaign->baseline->release < release ? campaign->baseline->release
                                                                       : release;
}

static bool needs_target(const char *pipeline) {
    return strstr(pipeline, "vector") || strstr(pipeline, "lookup") || strstr(pipeline, "loop-reduce") ||
           strstr(pipeline, "loop-idiom");
}

static bool add_arm(Campaign *campaign, UsualArm workload, Error *error) {
    const GenProfile *profile = gen_profile(workload.profile, campaign_release(campaign), error);
    if (profile)
        VEC_PUSH(error->arena, &campaign->workloads,
                 (Workload){pipeline_normalise(workload.pipeline, campaign->optimizer->release, error->arena),
                            profile, workload.weight,
                            !campaign->optimizer->config.triple && needs_target(workload.pipeline)});
    return profile != NULL;
}

/* A usual profile that the release is too old for is left out. */
static bool add_pipeline(Campaign *campaign, UsualArm workload, StringList profiles, Error *error) {
    if (!profiles.count)
        add_arm(campaign, workload, error);
    for (size_t i = 0; i < profiles.count; i++)
        if (!add_arm(campaign, (UsualArm){workload.pipeline, profiles.items[i], workload.weight}, error))
            return false;
    return true;
}

static bool begins_with_same_pass(const Campaign *campaign, const char *usual, const char *named,
                                  Arena *arena) {
    usual = pipeline_normalise(usual, campaign->optimizer->release, arena);
    return strcmp(pipeline_pass_name(usual, arena), pipeline_pass_name(named, arena)) == 0;
}

/* A pipeline that is named gets the profiles that suit it. */
static bool add_named(Campaign *campaign, const char *pipeline, StringList profiles, Error *error) {
    unsigned total = 0;
    bool suits[COUNT_OF(usual_arms)];
    for (size_t i = 0; i < COUNT_OF(usual_arms); i++) {
        suits[i] = !profiles.count && gen_profile(usual_arms[i].profile, campaign_release(campaign), error) &&
                   begins_with_same_pass(campaign, usual_arms[i].pipeline, pipeline, error->arena);
        total += suits[i] ? usual_arms[i].weight : 0;
    }
    for (size_t i = 0; i < COUNT_OF(usual_arms); i++) {
        if (!suits[i] || !total)
            continue;
        unsigned weight = 1 + (USUAL_WEIGHT * usual_arms[i].weight / total);
        add_arm(campaign, (UsualArm){pipeline, usual_arms[i].profile, weight}, error);
    }
    return total || add_pipeline(campaign, (UsualArm){pipeline, "mix", 1 + USUAL_WEIGHT}, profiles, error);
}

static bool have_same_pipeline(const Seed *one, const Seed *other) {
    if (!one->pipeline || !other->pipeline)
        return one->pipeline == other->pipeline;
    return strcmp(one->pipeline, other->pipeline) == 0;
}

/* Each gets time by its share of the seeds, unless that is tiny. */
static bool add_seed_pipelines(Campaign *campaign, StringList profiles, Error *error) {
    const Seed *seeds = campaign->seeds.items.items;
    size_t count = campaign->seeds.items.count;
    for (size_t first = 0, end = 0, added = 0; first < count && added < MAX_SEED_PIPELINES; first = end) {
        while (end < count && have_same_pipeline(&seeds[first], &seeds[end]))
            end++;
        size_t weight = USUAL_WEIGHT * (end - first) / count;
        if (!seeds[first].pipeline || weight < USUAL_WEIGHT / (4 * MAX_SEED_PIPELINES))
            continue;
        added++;
        if (!add_pipeline(campaign, (UsualArm){seeds[first].pipeline, "mix", (unsigned)weight}, profiles,
                          error))
            return false;
    }
    return true;
}

static bool is_accepted(Optimizer *optimizer, const char *pipeline, Error *error) {
    return !optimizer ||
           pipeline_check(optimizer, pipeline_normalise(pipeline, optimizer->release, error->arena), error);
}

/* A usual pipeline that an optimizer lacks is left out. */
static bool keep_accepted_arms(Campaign *campaign, Error *error) {
    Workloads *workloads = &campaign->workloads;
    size_t kept = 0;
    for (size_t i = 0; i < workloads->count; i++) {
        const char *pipeline = workloads->items[i].pipeline;
        if ((kept && strcmp(pipeline, workloads->items[kept - 1].pipeline) == 0) ||
            (is_accepted(campaign->optimizer, pipeline, error) &&
             is_accepted(campaign->baseline, pipeline, error)))
            workloads->items[kept++] = workloads->items[i];
    }
    workloads->count = kept;
    optimizer_close(campaign->optimizer);
    return kept > 0;
}

bool campaign_plan(Campaign *campaign, StringList pipelines, StringList profiles, Error *error) {
    for (size_t i = 0; i < campaign->seeds.items.count; i++) {
        Seed *seed = &campaign->seeds.items.items[i];
        seed->pipeline = seed->pipeline
                             ? pipeline_normalise(seed->pipeline, campaign->optimizer->release, error->arena)
                             : NULL;
    }
    for (size_t i = 0; i < pipelines.count; i++)
        if (!is_accepted(campaign->baseline, pipelines.items[i], error) ||
            !add_named(campaign, pipelines.items[i], profiles, error))
            return false;
    campaign->mixes_profiles = !profiles.count;
    if (pipelines.count)
        return true;
    for (size_t i = 0; i < COUNT_OF(usual_arms); i++)
        if (!add_pipeline(campaign, usual_arms[i], profiles, error))
            return false;
    return add_seed_pipelines(campaign, profiles, error) && keep_accepted_arms(campaign, error);
}
