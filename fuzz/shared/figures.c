/* Accounting for time. */
#include "fuzz/shared/figures.h"

#include "base/clock.h"

void figures_charge(Figures *figures, Phase phase, double *start) {
    double now = clock_now();
    figures->microseconds[phase] += now > *start ? (uint64_t)(1e6 * (now - *start)) : 0;
    *start = now;
}

static double total_microseconds(const Figures *figures) {
    uint64_t total = 0;
    for (Phase phase = 0; phase < PHASES; phase++)
        total += figures->microseconds[phase];
    return (double)total;
}

double figures_share(const Figures *figures, Phase phase) {
    return (double)figures->microseconds[phase] / (1 + total_microseconds(figures));
}

bool figures_allow(const Figures *figures, Phase phase, double share, double extra_seconds) {
    return (double)figures->microseconds[phase] <
           (1e6 * extra_seconds) + (share * total_microseconds(figures));
}

void figures_count_dropped(Figures *figures) {
    figures->counts[COUNT_DISCARDED]++;
    figures->counts[COUNT_DROPPED]++;
}
