/* The tool llc. Its pipeline holds all its arguments, and its back end takes the place of a pass. */
#include "compiler/pipeline/pipeline.h"

#include <ctype.h>

static StringList arguments(const Pipeline *pipeline, OptSettings settings, unsigned release, Arena *arena) {
    enum { SINCE_RISCV_ABI_BY_FEATURES = 19 };
    (void)settings;
    LlcOptions options = pipeline->llc;
    StringList words = llc_arguments(options, arena);
    if (release && release < SINCE_RISCV_ABI_BY_FEATURES && string_starts_with(options.triple, "riscv64") &&
        strstr(options.features, "+d") && !arguments_have(options.others, "target-abi"))
        VEC_PUSH(arena, &words, "-target-abi=lp64d");
    return words;
}

static const Pipeline *with_option(const Pipeline *pipeline, const char *option, Arena *arena) {
    Text text = text_of(arena, pipeline->text);
    text_add_char(&text, ' ');
    text_add_shell_word(&text, option);
    return pipeline_parse(text_string(&text), arena);
}

static const char *pass_name(const Pipeline *pipeline, Arena *arena) {
    Text name = text_of(arena, target_directory(pipeline->llc.triple, arena));
    for (size_t i = 0; i < name.length; i++)
        name.bytes[i] = (char)tolower((unsigned char)name.bytes[i]);
    text_add(&name, pipeline->llc.global_isel ? "-global-isel" : "");
    return text_string(&name);
}

static const char *tag(const Pipeline *pipeline, const char *pass, Arena *arena) {
    (void)pass;
    return string_format(arena, "%s%s", target_directory(pipeline->llc.triple, arena),
                         pipeline->llc.global_isel ? "][GlobalISel" : "");
}

static const char *test_directory(const Pipeline *pipeline, const char *pass, Arena *arena) {
    (void)pass;
    return string_format(arena, "llvm/test/CodeGen/%s", target_directory(pipeline->llc.triple, arena));
}

const Tool llc_tool = {TOOL_LLC,
                       "llc",
                       .slowness = 4,
                       .before_input = "< ",
                       .arguments = arguments,
                       .with_option = with_option,
                       .pass_name = pass_name,
                       .tag = tag,
                       .test_directory = test_directory};
