/* The profiles: how often each group of productions is drawn, and how dense the flags and the holes are. */
#include "gen/grammar.h"

/* clang-format off */
const GenProfile gen_profiles[] = {
    /* The groups: plain idiom select undef vector cfg float memory loop array long machine bundle call module identity convention */
    {"mix",     0,  14, .groups = {0}, .large = "large-cfg"},
    {"int",     30, 14, {3, 4, 3, 0,  0, 0,  0, 0,  0, 0, 0,  0,  0,  0,  0,  2}, .flags = 30, .noundef = 15, .large = "large-cfg"},
    {"undef",   22, 14, {3, 3, 4, 10, 0, 1,  0, 0,  0, 0, 0,  0,  0,  0,  0,  2}, .vectors = 25, .flags = 35, .holes = 60, .undef = 65, .noundef = 15, .large = "large-cfg"},
    {"vector",  38, 14, {3, 3, 3, 2,  5, 0,  0, 0,  0, 0, 0,  1,  0,  0,  0,  3}, .vectors = 100, .flags = 30, .holes = 30, .undef = 25, .noundef = 15, .large = "large-lanes"},
    {"cfg",     10, 14, {2, 1, 1, 2,  0, 14, 0, 0,  0, 0, 0,  0,  0,  0,  0,  0}, GROUP_CFG, .vectors = 4, .flags = 35, .holes = 30, .undef = 40, .noundef = 30, .large = "large-cfg"},
    {"fp",      0,  14, {1, 0, 1, 1,  1, 1,  4, 0,  0, 0, 0,  0,  0,  0,  0,  0}, GROUP_FLOAT, .vectors = 15, .floats = 70, .flags = 18, .holes = 30, .undef = 15, .noundef = 20, .large = "large-lanes"},
    {"memory",  0,  15, {2, 1, 1, 1,  0, 2,  1, 30, 0, 0, 0,  0,  0,  0,  0,  0}, GROUP_MEMORY, .vectors = 15, .floats = 8, .flags = 25, .holes = 20, .undef = 30, .noundef = 30, .large = "large-cfg"},
    {"loop",    0,  14, {3, 1, 1, 0,  0, 1,  1, 0,  8, 0, 0,  0,  0,  0,  0,  0}, GROUP_LOOP, .floats = 6, .flags = 30, .noundef = 40, .large = "large-cfg"},
    {"arrays",  0,  15, {4, 1, 1, 0,  0, 1,  1, 0,  1, 9, 0,  0,  0,  0,  0,  0}, GROUP_ARRAY, .floats = 15, .flags = 25, .noundef = 40, .large = "large-arrays"},
    {"idioms",  0,  15, {2, 1, 1, 0,  0, 1,  1, 0,  0, 0, 30, 0,  0,  0,  0,  0}, GROUP_LONG, .vectors = 10, .flags = 8, .holes = 30, .noundef = 20, .large = "large-cfg"},
    {"shuffles", 0, 14, {3, 1, 1, 1,  8, 0,  2, 1,  0, 0, 0,  2,  0,  0,  0,  0}, GROUP_VECTOR, .vectors = 100, .floats = 15, .flags = 25, .holes = 30, .undef = 20, .noundef = 15, .large = "large-lanes"},
    {"lanes",   0,  14, {4, 1, 1, 1,  3, 0,  1, 0,  0, 0, 0,  12, 0,  0,  0,  0, 12}, GROUP_MACHINE, SHAPES_LEGAL, .vectors = 100, .floats = 10, .flags = 12, .holes = 30, .undef = 8, .noundef = 15, .large = "large-lanes"},
    {"bundles", 0,  14, {6, 1, 1, 1,  1, 0,  1, 0,  0, 0, 0,  1,  20, 0,  0,  0}, GROUP_BUNDLE, SHAPES_BUNDLES, .vectors = 100, .floats = 20, .flags = 20, .holes = 15, .undef = 20, .noundef = 15, .large = "large-bundles"},
    {"calls",   0,  15, {2, 1, 1, 1,  1, 0,  2, 2,  0, 0, 0,  0,  0,  20, 0,  0}, GROUP_CALL, .vectors = 20, .floats = 50, .flags = 18, .holes = 30, .undef = 15, .noundef = 20, .large = "large-lanes"},
    {"modules", 0,  15, {3, 1, 1, 1,  0, 2,  1, 3,  1, 0, 0,  0,  0,  0,  20, 0}, GROUP_MODULE, .vectors = 8, .floats = 8, .flags = 30, .holes = 20, .undef = 30, .noundef = 30, .large = "large-cfg"},
    {"large-bundles", 0, 15, {6, 1, 1, 1, 2, 3, 1, 1, 1, 0, 0, 1, 20, 0, 0, 0}, GROUP_BUNDLE, SHAPES_BUNDLES, .vectors = 100, .floats = 15, .flags = 15, .holes = 10, .undef = 10, .noundef = 5, .statements = 8},
    {"large-lanes",   0, 15, {4, 1, 1, 1, 6, 1, 1, 1, 0, 0, 0, 8, 0,  0, 0, 0}, GROUP_PLAIN,  SHAPES_LEGAL,   .vectors = 85, .floats = 15, .flags = 15, .holes = 30, .undef = 10, .noundef = 5, .statements = 30},
    {"large-arrays",  0, 15, {4, 1, 1, 0, 0, 1, 1, 0, 1, 9, 0, 0, 0,  0, 0, 0}, GROUP_ARRAY, .floats = 15, .flags = 25, .noundef = 20, .statements = 6},
    {"large-cfg",     0, 15, {3, 1, 1, 1, 0, 9, 1, 4, 6, 1, 0, 0, 0,  0, 1, 0}, GROUP_PLAIN, .vectors = 8, .floats = 8, .flags = 25, .holes = 20, .undef = 20, .noundef = 10, .statements = 16},
};
/* clang-format on */

const size_t gen_profile_count = COUNT_OF(gen_profiles);
