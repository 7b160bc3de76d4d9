/* Pipelines for the back end. Such a pipeline is the word "llc" and llc's arguments, quoted as for a shell:
 * "llc -O2 -mtriple=aarch64-linux-gnu -mattr=+sve". It goes wherever a pipeline of `opt` does. */
#pragma once

#include "base/text.h"

typedef struct {
    unsigned level;
    const char *triple;
    const char *cpu, *features; /* "" if there are none */
    bool global_isel;           /* with SelectionDAG for the functions that it cannot select */
    bool emits_object;          /* rather than assembly */
    StringList others;          /* only a real llc takes these */
} LlcOptions;

/* `pipeline` may be NULL. */
static inline bool pipeline_is_llc(const char *pipeline) {
    return pipeline && string_starts_with(pipeline, "llc ");
}

/* Of two arguments for one thing the later counts, but features add up. With no triple among them, it is
 * `usual_triple`. */
LlcOptions llc_options_of_arguments(StringList arguments, const char *usual_triple, Arena *arena);
LlcOptions llc_options(const char *pipeline, Arena *arena);
StringList llc_arguments(LlcOptions options, Arena *arena);
const char *llc_pipeline(LlcOptions options, Arena *arena);

/* What stands for the pass in a bug: "x86", or "aarch64-global-isel". */
const char *llc_pass_name(const char *pipeline, Arena *arena);
/* The same as the tracker has it: "X86", or "AArch64][GlobalISel". */
const char *llc_tag(const char *pipeline, Arena *arena);
/* Such as "llvm/test/CodeGen/X86". */
const char *llc_test_directory(const char *pipeline, Arena *arena);
