/* Most wrong folds are instcombine's, so it has most of the time. It also runs the folds of instsimplify. */
#include "compiler/pipeline/passes.h"
#include "base/file.h"

#include <ctype.h>

/* clang-format off */
const Pass known_passes[] = {
    {"instcombine",            "InstCombine",
     .profiles = {{"mix", 250}, {"fp", 60}, {"memory", 25}, {"shuffles", 25}, {"calls", 18}, {"lanes", 6}, {"idioms", 6}, {"loop", 5}},
     .counter = "instcombine-visit", .prepares = true},
    {"instsimplify",           "InstSimplify",          .profiles = {{"mix", 14}, {"fp", 8}, {"memory", 2}, {"calls", 2}},
     .shared_code = "InstructionSimplify"},
    {"aggressive-instcombine", "AggressiveInstCombine", .profiles = {{"idioms", 14}}, .needs_target = true},
    {"reassociate",                                     .profiles = {{"mix", 10}, {"bundles", 2}, {"calls", 2}}, .prepares = true},
    {"sccp",                   "SCCP",                  .profiles = {{"mix", 10}, {"loop", 2}}},
    {"correlated-propagation", "CVP",                   .profiles = {{"cfg", 12}, {"mix", 4}},
     .tests = "CorrelatedValuePropagation"},
    {"constraint-elimination",                          .profiles = {{"cfg", 10}, {"loop", 4}, {"memory", 2}}, .counter = "conds-eliminated"},
    {"gvn",                    "GVN",                   .profiles = {{"mix", 5}, {"memory", 10}, {"arrays", 3}}, .prepares = true,
     .options = "-enable-split-backedge-in-load-pre"},
    {"newgvn",                 "NewGVN",                .profiles = {{"cfg", 5}, {"memory", 3}}},
    {"early-cse",              "EarlyCSE",              .profiles = {{"mix", 5}, {"memory", 2}}, .counter = "early-cse", .prepares = true},
    {"simplifycfg",            "SimplifyCFG",           .profiles = {{"cfg", 14}, {"memory", 4}}, .prepares = true,
     .options = "-phi-node-folding-threshold=4|20 -bonus-inst-threshold=3 -simplifycfg-merge-cond-stores-aggressively"},
    {"switch-to-lookup",                                .profiles = {{"cfg", 14}, {"memory", 4}}, .needs_target = true,
     .pipeline = "simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts;switch-range-to-icmp;forward-switch-cond>",
     .options = "-two-entry-phi-node-folding-threshold=20"},
    {"conditional-faulting",                            .profiles = {{"memory", 4}}, .needs_target = true, .best_target = "+cf",
     .pipeline = "simplifycfg<hoist-common-insts;hoist-loads-stores-with-cond-faulting;speculate-unpredictables>"},
    {"jump-threading",                                  .profiles = {{"cfg", 8}, {"memory", 2}}, .prepares = true,
     .options = "-jump-threading-across-loop-headers"},
    {"bdce",                   "BDCE",                  .profiles = {{"mix", 5}}},
    {"float2int",              "Float2Int",             .profiles = {{"fp", 3}}},
    {"div-rem-pairs",                                   .profiles = {{"int", 2}}, .counter = "div-rem-pairs-transform"},
    {"vector-combine",                                  .profiles = {{"shuffles", 28}, {"lanes", 14}, {"calls", 2}}, .needs_target = true},
    {"slp-vectorizer",         "SLP",                   .profiles = {{"bundles", 90}, {"shuffles", 8}}, .needs_target = true,
     .rebuilds = REBUILDS_LANES, .counter = "slp-vectorized", .tests = "SLPVectorizer",
     .options = "-slp-threshold=-99999|-99999|-100|-10 -slp-threshold=-99999|-20 -slp-min-reg-size=16|32 -slp-vectorize-non-power-of-2 -slp-revec"},
    {"sroa",                   "SROA",                  .profiles = {{"memory", 8}}, .prepares = true},
    {"dse",                    "DSE",                   .profiles = {{"memory", 6}, {"arrays", 1}},
     .counter = "dse-memoryssa", .tests = "DeadStoreElimination"},
    {"memcpyopt",              "MemCpyOpt",             .profiles = {{"memory", 6}}},
    {"licm",                   "LICM",                  .profiles = {{"loop", 6}, {"arrays", 5}}, .pipeline = "loop-mssa(licm)", .prepares = true},
    {"indvars",                "IndVars",               .profiles = {{"loop", 20}, {"arrays", 5}}, .tests = "IndVarSimplify", .prepares = true,
     .options = "-replexitval=always"},
    {"loop-idiom",                                      .profiles = {{"idioms", 4}, {"arrays", 4}}, .needs_target = true},
    {"loop-deletion",                                   .profiles = {{"loop", 3}}},
    {"loop-rotate",                                     .profiles = {{"loop", 2}}, .prepares = true},
    {"simple-loop-unswitch",                            .profiles = {{"loop", 6}},
     .pipeline = "loop-mssa(loop-rotate,simple-loop-unswitch<nontrivial>)"},
    {"loop-unroll",                                     .profiles = {{"loop", 6}, {"arrays", 2}}, .prepares = true,
     .options = "-unroll-runtime -unroll-max-count=2|3 -unroll-runtime-multi-exit -unroll-peel-count=1|2 -unroll-threshold=10|30 -unroll-allow-partial"},
    {"loop-reduce",            "LSR",                   .profiles = {{"loop", 6}, {"arrays", 5}}, .needs_target = true,
     .rebuilds = REBUILDS_LOOPS, .tests = "LoopStrengthReduce", .is_implicit = true},
    {"loop-vectorize",         "LV",                    .profiles = {{"arrays", 55}, {"loop", 15}}, .needs_target = true,
     .rebuilds = REBUILDS_LOOPS, .tests = "LoopVectorize",
     .options = "-force-vector-width=2|4 -force-vector-width=2|4|1 -force-vector-interleave=1|2 -enable-interleaved-mem-accesses "
                "-prefer-predicate-over-epilogue=predicate-else-scalar-epilogue -prefer-inloop-reductions "
                "-epilogue-vectorization-force-VF=2 -vectorizer-maximize-bandwidth "
                "-force-tail-folding-style=data-and-control|data-with-evl -enable-masked-interleaved-mem-accesses"},
    {"load-store-vectorizer",                           .profiles = {{"bundles", 2}, {"memory", 1}}, .needs_target = true},
    {"loop-fusion",                                     .profiles = {{"arrays", 3}}, .options = "-loop-fusion-peel-max-count=3"},
    {"loop-interchange",                                .profiles = {{"arrays", 4}}, .options = "-loop-interchange-threshold=-100 -cache-line-size=64"},
    {"loop-unroll-and-jam",                             .profiles = {{"arrays", 3}},
     .options = "-allow-unroll-and-jam -allow-unroll-and-jam -unroll-and-jam-count=2|4 -unroll-runtime"},
    {"loop-simplifycfg",       "LoopSimplifyCFG",       .profiles = {{"loop", 2}, {"cfg", 1}}},
    {"loop-flatten",                                    .profiles = {{"arrays", 2}}},
    {"loop-load-elim",                                  .profiles = {{"arrays", 2}}},
    {"loop-distribute",                                 .profiles = {{"arrays", 2}}, .options = "-enable-loop-distribute -enable-loop-distribute"},
    {"loop-bound-split",                                .profiles = {{"loop", 2}}},
    {"irce",                   "IRCE",                  .profiles = {{"loop", 3}}, .options = "-irce-skip-profitability-checks -irce-skip-profitability-checks"},
    {"gvn-sink",               "GVNSink",               .profiles = {{"cfg", 2}, {"memory", 1}}},
    {"gvn-hoist",              "GVNHoist",              .profiles = {{"cfg", 1}, {"memory", 1}}},
    {"dfa-jump-threading",     "DFAJumpThreading",      .profiles = {{"cfg", 2}}},
    {"mldst-motion",           "MergedLoadStoreMotion", .profiles = {{"memory", 1}}},
    {"separate-const-offset-from-gep", "SeparateConstOffsetFromGEP", .profiles = {{"memory", 3}}, .needs_target = true},
    {"slsr",                   "SLSR",                  .profiles = {{"int", 1}, {"memory", 1}}, .tests = "StraightLineStrengthReduce"},
    {"nary-reassociate",                                .profiles = {{"bundles", 1}, {"memory", 1}}},
    {"scalarizer",                                      .profiles = {{"shuffles", 3}, {"memory", 1}}, .pipeline = "scalarizer<load-store>"},
    {"scalarize-masked-mem-intrin",                     .profiles = {{"calls", 1}}},
    {"adce",                   "ADCE",                  .profiles = {{"cfg", 1}}},
    {"tailcallelim",           "TailCallElim",          .profiles = {{"modules", 1}}},
    {"infer-alignment",                                 .profiles = {{"memory", 1}}},
    {"speculative-execution",                           .profiles = {{"cfg", 1}}},
    {"canon-freeze",           "CanonicalizeFreezeInLoops", .profiles = {{"loop", 1}}, .is_implicit = true},
    {"expand-reductions",                               .profiles = {{"lanes", 1}}, .needs_target = true, .is_implicit = true},
    {"function-attrs",                                  .profiles = {{"modules", 2}, {"memory", 1}}, .is_of_module = true},
    {"ipsccp",                 "IPSCCP",                .profiles = {{"modules", 4}}, .tests = "SCCP", .is_of_module = true},
    {"inline",                 "Inliner",               .profiles = {{"modules", 5}}, .tests = "Inline", .is_of_module = true},
    {"globalopt",              "GlobalOpt",             .profiles = {{"modules", 3}}, .is_of_module = true},
    {"deadargelim",            "DeadArgElim",           .profiles = {{"modules", 2}}, .is_of_module = true},
    {"argpromotion",           "ArgPromotion",          .profiles = {{"modules", 2}}, .tests = "ArgumentPromotion", .is_of_module = true},
    {"loop-simplify",          .is_implicit = true},
    {"O1",                     .is_of_module = true},
    {"O2",                                              .profiles = {{"mix", 14}, {"loop", 6}, {"memory", 3}, {"modules", 2}}, .is_of_module = true},
    {"O3",                                              .profiles = {{"arrays", 8}, {"bundles", 3}}, .is_of_module = true, .needs_target = true},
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

StringList pass_option_settings(const char *word, Arena *arena) {
    StringList parts = string_split(arena, word, "=|");
    StringList settings = {0};
    for (size_t i = parts.count > 1; i < parts.count; i++)
        VEC_PUSH(arena, &settings, i ? string_format(arena, "%s=%s", parts.items[0], parts.items[i]) : word);
    return settings;
}

bool passes_have_option(const char *option, Arena *arena) {
    for (const Pass *pass = known_passes; pass < known_passes + known_pass_count; pass++) {
        StringList words = string_split(arena, pass->options ? pass->options : "", " ");
        for (size_t i = 0; i < words.count; i++)
            if (strings_contain(pass_option_settings(words.items[i], arena), option))
                return true;
    }
    return false;
}

bool passes_need_target(const char *pipeline) {
    for (size_t i = 0; i < known_pass_count; i++)
        if (known_passes[i].needs_target && strstr(pipeline, known_passes[i].name))
            return true;
    return false;
}
