/* What a campaign spends its time on. */
#include "fuzz/campaign.h"

#include "opt/pipeline.h"

typedef struct {
    const char *pipeline, *profile;
    unsigned weight;
} UsualArm;

/* Most wrong folds are instcombine's, which also runs instsimplify's. */
static const UsualArm usual_arms[] = {
    {"instcombine", "mix", 68},
    {"instcombine", "fp", 4},
    {"instcombine", "memory", 1},
    {"aggressive-instcombine", "mix", 1},
    {"reassociate", "mix", 3},
    {"sccp", "mix", 3},
    {"correlated-propagation", "cfg", 3},
    {"constraint-elimination", "cfg", 2},
    {"gvn", "mix", 2},
    {"early-cse", "mix", 2},
    {"simplifycfg", "cfg", 3},
    {"jump-threading", "cfg", 1},
    {"bdce", "mix", 2},
    {"vector-combine", "vector", 2},
    {"indvars", "loop", 1},
    {"O2", "mix", 2},
};

static bool add_arm(Arms *arms, UsualArm arm, unsigned release, Error *error) {
    const GenProfile *profile = gen_profile(arm.profile, release, error);
    if (profile)
        VEC_PUSH(error->arena, arms,
                 (Arm){pipeline_normalise(arm.pipeline, release, error->arena), profile, arm.weight});
    return profile != NULL;
}

bool campaign_plan(StringList pipelines, StringList profiles, unsigned release, Arms *arms, Error *error) {
    for (size_t p = 0; p < (pipelines.count ? pipelines.count : COUNT_OF(usual_arms)); p++) {
        UsualArm arm = pipelines.count ? (UsualArm){pipelines.items[p], "mix", 1} : usual_arms[p];
        if (!profiles.count)
            add_arm(arms, arm, release,
                    error); /* which leaves out a profile that the release is too old for */
        for (size_t i = 0; i < profiles.count; i++)
            if (!add_arm(arms, (UsualArm){arm.pipeline, profiles.items[i], arm.weight}, release, error))
                return false;
    }
    return true;
}
