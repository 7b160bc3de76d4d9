/* libFuzzer finds the counters by the name of their section, and clears them before each input. */
#include "fuzz/libfuzzer/counters.h"

#include "base/map.h"

enum { COUNTERS = 1 << 18 }; /* libFuzzer tells no more apart */

__attribute__((used, retain, section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTERS];

void counters_show(uint64_t feature) {
    static Arena arena;
    static Map assigned;
    uint8_t *counter = map_get(&assigned, feature);
    if (!counter) {
        counter = &counters[assigned.count % COUNTERS];
        map_put(&assigned, &arena, feature, counter);
    }
    *counter = 1;
}
