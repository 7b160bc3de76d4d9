/* libFuzzer's extra counters: features that it takes like those of its own instrumentation. */
#pragma once

#include <stdint.h>

/* Turns the feature on until the input ends. Each gets a counter of its own, while there are any. */
void counters_show(uint64_t feature);
