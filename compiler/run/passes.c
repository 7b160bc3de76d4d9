/* Most wrong folds are instcombine's, so it has most of the time. It also runs the folds of instsimplify. */
#include "compiler/run/passes.h"
#include "base/file.h"

#include <ctype.h>

/* clang-format off */
const Pass known_passes[] = {
    {"instcombine",            "InstCombine",           .profiles = {{"mix", 470}, {"fp", 110}, {"memory", 30}},
     .counter = "instcombine-visit"},
    {"instsimplify",           "InstSimplify",          .profiles = {{"mix", 20}, {"fp", 10}},
     .shared_code = "InstructionSimplify"},
    {"aggressive-instcombine", "AggressiveInstCombine", .profiles = {{"mix", 10}}},
    {"reassociate",                                     .profiles = {{"mix", 15}}},
    {"sccp",                   "SCCP",                  .profiles = {{"mix", 15}}},
    {"correlated-propagation", "CVP",                   .profiles = {{"cfg", 20}},
     .tests = "CorrelatedValuePropagation"},
    {"constraint-elimination",                          .profiles = {{"cfg", 20}}, .counter = "conds-eliminated"},
    {"gvn",                    "GVN",                   .profiles = {{"mix", 10}, {"memory", 10}}},
    {"newgvn",                 "NewGVN",                .profiles = {{"cfg", 10}}, .counter = "newgvn-vn"},
    {"early-cse",              "EarlyCSE",              .profiles = {{"mix", 10}}, .counter = "early-cse"},
    {"simplifycfg",            "SimplifyCFG",           .profiles = {{"cfg", 15}}},
    {"switch-to-lookup",                                .profiles = {{"cfg", 10}}, .needs_target = true,
     .pipeline = "simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts;switch-range-to-icmp>"},
    {"jump-threading",                                  .profiles = {{"cfg", 10}}},
    {"bdce",                   "BDCE",                  .profiles = {{"mix", 10}}},
    {"float2int",              "Float2Int",             .profiles = {{"fp", 5}}},
    {"div-rem-pairs",                                   .profiles = {{"int", 3}},
     .counter = "div-rem-pairs-transform"},
    {"vector-combine",                                  .profiles = {{"vector", 35}}, .needs_target = true},
    {"slp-vectorizer",         "SLP",                   .profiles = {{"vector", 25}}, .needs_target = true,
     .counter = "slp-vectorized", .tests = "SLPVectorizer"},
    {"sroa",                   "SROA",                  .profiles = {{"memory", 7}}},
    {"dse",                    "DSE",                   .profiles = {{"memory", 7}},
     .counter = "dse-memoryssa", .tests = "DeadStoreElimination"},
    {"memcpyopt",              "MemCpyOpt",             .profiles = {{"memory", 5}}},
    {"licm",                   "LICM",                  .profiles = {{"loop", 10}}, .pipeline = "loop-mssa(licm)"},
    {"indvars",                "IndVars",               .profiles = {{"loop", 25}}, .tests = "IndVarSimplify"},
    {"loop-idiom",                                      .profiles = {{"loop", 4}}, .needs_target = true},
    {"loop-deletion",                                   .profiles = {{"loop", 3}}},
    {"simple-loop-unswitch",                            .profiles = {{"loop", 4}},
     .pipeline = "loop-mssa(loop-rotate,simple-loop-unswitch<nontrivial>)"},
    {"loop-unroll",                                     .profiles = {{"loop", 4}}},
    {"loop-reduce",                                     .profiles = {{"loop", 8}}, .needs_target = true,
     .tests = "LoopStrengthReduce", .is_implicit = true},
    {"loop-vectorize",         "LV",                    .profiles = {{"loop", 10}}, .needs_target = true,
     .tests = "LoopVectorize"},
    {"load-store-vectorizer",                           .needs_target = true},
    {"adce",                   .tag = "ADCE"},
    {"ipsccp",                 .tag = "IPSCCP", .tests = "SCCP"},
    {"inline",                 .tag = "Inliner", .tests = "Inline"},
    {"loop-simplify",          .is_implicit = true},
    {.name = "O1"},
    {"O2",                                              .profiles = {{"mix", 30}, {"loop", 10}}},
    {.name = "O3"},
};
/* clang-format on */

const size_t known_pass_count = COUNT_OF(known_passes);

const char *pass_pipeline(const Pass *pass) {
    return pass->pipeline ? pass->pipeline : pass->name;
}

const Pass *pass_named(const char *name) {
    for (size_t i = 0; i < known_pass_count; i++)
        if (strcmp(name, known_passes[i].name) == 0)
            return &known_passes[i];
    return NULL;
}

const char *pass_tag(const char *name, Arena *arena) {
    const Pass *pass = pass_named(name);
    if (pass && pass->tag)
        return pass->tag;
    Text tag = {.arena = arena};
    for (const char *at = name; *at; at++)
        if (*at != '-')
            text_add_char(&tag, at == name || at[-1] == '-' ? (char)toupper((unsigned char)*at) : *at);
    return text_string(&tag);
}

const char *pass_test_directory(const char *name, Arena *arena) {
    const Pass *pass = pass_named(name);
    return file_join(arena, "llvm/test/Transforms",
                     pass && pass->tests ? pass->tests : pass_tag(name, arena));
}

bool passes_need_target(const char *pipeline) {
    for (size_t i = 0; i < known_pass_count; i++)
        if (known_passes[i].needs_target && strstr(pipeline, known_passes[i].name))
            return true;
    return false;
}
