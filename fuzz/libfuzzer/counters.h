/* libFuzzer's extra counters: features that it takes like those of its own instrumentation. */
#pragma once

#include <stdint.h>

/* From now until the input ends, the feature is on. Each gets a counter of its own, as long as there are any.
 */
void counters_show(uint64_t feature);
