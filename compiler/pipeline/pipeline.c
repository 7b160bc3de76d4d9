/* Reading and making pipelines. This is the only place that knows their text. */
#include "compiler/pipeline/pipeline.h"

static const char before_options[] = " with ", before_arguments[] = "llc ";

const Pipeline verify_pipeline = {&opt_tool, "verify", .passes = "verify"};
const Pipeline simplify_pipeline = {&opt_tool, "instsimplify", .passes = "instsimplify"};

const Pipeline *pipeline_parse(const char *text, Arena *arena) {
    if (!text)
        return NULL;
    Pipeline pipeline = {&opt_tool, .text = arena_string(arena, text)};
    const char *end = strstr(text, before_options);
    pipeline.passes = pipeline.text;
    if (string_starts_with(text, before_arguments)) {
        StringList words = {0};
        string_split_shell_words(arena, text + strlen(before_arguments), &words);
        pipeline.tool = &llc_tool;
        pipeline.llc = llc_options_of_arguments(words, "", arena);
    } else if (end) {
        pipeline.passes = arena_substring(arena, text, (size_t)(end - text));
        pipeline.options = string_split(arena, end + strlen(before_options), " ");
        pipeline.options.capacity = pipeline.options.count; /* so that a copy can be pushed to */
    }
    return ARENA_COPY(arena, Pipeline, &pipeline, 1);
}

const Pipeline *pipeline_of_passes(const char *passes, StringList options, Arena *arena) {
    Text text = text_of(arena, passes);
    for (size_t i = 0; i < options.count; i++)
        text_printf(&text, "%s%s", i ? " " : before_options, options.items[i]);
    return pipeline_parse(text_string(&text), arena);
}

const Pipeline *pipeline_of_llc(LlcOptions options, Arena *arena) {
    Text text = text_of(arena, before_arguments);
    StringList words = llc_arguments(options, arena);
    for (size_t i = 0; i < words.count; i++) {
        text_add(&text, i ? " " : "");
        text_add_shell_word(&text, words.items[i]);
    }
    return pipeline_parse(text_string(&text), arena);
}

const char *pipeline_text(const Pipeline *pipeline) {
    return pipeline ? pipeline->text : NULL;
}

const Pipeline *pipeline_copy(const Pipeline *pipeline, Arena *arena) {
    return pipeline_parse(pipeline_text(pipeline), arena);
}

bool pipeline_equal(const Pipeline *one, const Pipeline *other) {
    return one && other ? strcmp(one->text, other->text) == 0 : one == other;
}

bool pipelines_contain(Pipelines pipelines, const Pipeline *wanted) {
    for (size_t i = 0; i < pipelines.count; i++)
        if (pipeline_equal(pipelines.items[i], wanted))
            return true;
    return false;
}

const Pipeline *pipeline_for_release(const Pipeline *pipeline, unsigned release, Arena *arena) {
    return pipeline->tool->for_release ? pipeline->tool->for_release(pipeline, release, arena) : pipeline;
}

const Pipeline *pipeline_named(const char *text, unsigned release, Arena *arena) {
    return pipeline_for_release(pipeline_parse(text, arena), release, arena);
}

const char *pipeline_pass_name(const Pipeline *pipeline, Arena *arena) {
    return pipeline->tool->pass_name(pipeline, arena);
}

const char *pipeline_name_as_a_whole(const Pipeline *pipeline, Arena *arena) {
    return pipeline->tool->writes_ir && strchr(pipeline->passes, ',') ? PIPELINE_AS_A_WHOLE
                                                                      : pipeline_pass_name(pipeline, arena);
}

bool pipeline_has_level(const Pipeline *pipeline) {
    return strstr(pipeline->passes, "<O");
}

bool pipeline_is_single(const Pipeline *pipeline) {
    return !pipeline->tool->writes_ir || (!strchr(pipeline->passes, ',') && !pipeline_has_level(pipeline));
}
