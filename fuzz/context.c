/* Small things that every process of a campaign does. */
#include "fuzz/context.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

#ifndef UBHUNT_LIBFUZZER
void (*const guide_main)(const CampaignContext *context) = NULL;
#endif

void shared_fail(Shared *shared, const char *message) {
    if (!atomic_exchange(&shared->failed, true))
        snprintf(shared->failure, sizeof shared->failure, "%s", message);
    _exit(1);
}

void shared_charge(Shared *shared, Phase phase, double *start) {
    double now = clock_now();
    shared->microseconds[phase] += now > *start ? (uint64_t)(1e6 * (now - *start)) : 0;
    *start = now;
}

bool shared_allows(const Shared *shared, Phase phase, double share, double grace) {
    uint64_t total = 0;
    for (Phase other = 0; other < PHASES; other++)
        total += shared->microseconds[other];
    return (double)shared->microseconds[phase] < (1e6 * grace) + (share * (double)total);
}

size_t shared_arm_with(const CampaignContext *context, const char *pipeline) {
    const Workloads *workloads = &context->campaign->workloads;
    size_t workload = 0;
    while (workload < workloads->count &&
           (!pipeline || strcmp(workloads->items[workload].pipeline, pipeline) != 0))
        workload++;
    return workload;
}
