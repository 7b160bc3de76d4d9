/* Accounting for time. */
#include "fuzz/shared/figures.h"

#include "base/clock.h"

void figures_charge(Figures *figures, Phase phase, double *start) {
    double now = clock_now();
    figures->microseconds[phase] += now > *start ? (uint64_t)(1e6 * (now - *start)) : 0;
    *start = now;
}

void figures_count_dropped(Figures *figures) {
    figures->counts[COUNT_DISCARDED]++;
    figures->counts[COUNT_DROPPED]++;
}
