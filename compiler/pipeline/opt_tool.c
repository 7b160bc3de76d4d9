/* The tool opt. Its passes are a list of `name<parameters>(nested list)`, in which parameters hold no commas
 * or brackets. */
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "ir/release.h"

static void add_instcombine(Text *text, const char *parameters, unsigned release) {
    StringList given = string_split(text->arena, parameters, "<;>");
    StringList kept = {0};
    bool decided = false;
    for (size_t i = 0; i < given.count; i++) {
        bool of_fixpoint = string_ends_with(given.items[i], "verify-fixpoint");
        decided |= of_fixpoint;
        if (!of_fixpoint || release >= IR_SINCE_FIXPOINT_CHECK)
            VEC_PUSH(text->arena, &kept, given.items[i]);
    }
    if (!decided && release >= IR_SINCE_FIXPOINT_CHECK)
        VEC_PUSH(text->arena, &kept, "no-verify-fixpoint");
    text_add(text, "instcombine");
    for (size_t i = 0; i < kept.count; i++)
        text_printf(text, "%c%s%s", i ? ';' : '<', kept.items[i], i + 1 == kept.count ? ">" : "");
}

static const Pipeline *for_release(const Pipeline *pipeline, unsigned release, Arena *arena) {
    Text text = {.arena = arena};
    for (const char *rest = pipeline->passes; *rest;) {
        rest += strspn(rest, " ");
        const char *pass = string_before(arena, rest, ",()");
        if (string_in_list(pass + (*pass == '-'), "O0 O1 O2 O3 Os Oz"))
            text_printf(&text, "default<%s>", pass + (*pass == '-'));
        else if (strcmp(pass, "instcombine") == 0 || string_starts_with(pass, "instcombine<"))
            add_instcombine(&text, pass + strlen("instcombine"), release);
        else
            text_add(&text, pass);
        rest += strlen(pass);
        if (*rest)
            text_add_char(&text, *rest++);
    }
    return pipeline_of_passes(text_string(&text), pipeline->options, arena);
}

/* Neighbours share their adaptors, so that each function still goes through them all before the next does. */
const char *passes_join(const char *const *passes, size_t count, Arena *arena) {
    Text text = {.arena = arena};
    StringList open = {0};
    for (size_t i = 0; i <= count; i++) {
        StringList path = i < count ? string_split(arena, passes[i], "()") : (StringList){0};
        size_t shared = 0;
        while (shared + 1 < open.count && shared + 1 < path.count &&
               strcmp(open.items[shared], path.items[shared]) == 0)
            shared++;
        for (size_t depth = shared + 1; depth < open.count; depth++)
            text_add_char(&text, ')');
        for (size_t depth = shared; depth < path.count; depth++)
            text_printf(&text, "%s%s%s", i && depth == shared ? "," : "", path.items[depth],
                        depth + 1 < path.count ? "(" : "");
        open = path;
    }
    return count ? text_string(&text) : "verify";
}

const char *passes_innermost(const char *passes, Arena *arena) {
    while (passes[strcspn(passes, ",()")] == '(')
        passes = strchr(passes, '(') + 1;
    return string_before(arena, passes, ",)");
}

const char *passes_first_name(const char *passes, Arena *arena) {
    const char *pass = passes_innermost(passes, arena);
    return strstr(pass, "<O") && !string_starts_with(pass, "loop-") ? pass : string_before(arena, pass, "<");
}

static StringList arguments(const Pipeline *pipeline, OptSettings settings, unsigned release, Arena *arena) {
    (void)release;
    StringList words = {0};
    VEC_PUSH(arena, &words, "-S");
    /* A plugin must be loaded before its pass is named. */
    for (size_t i = 0; i < settings.arguments.count; i++)
        VEC_PUSH(arena, &words, settings.arguments.items[i]);
    VEC_PUSH(arena, &words, string_format(arena, "-passes=%s", pipeline->passes));
    for (size_t i = 0; i < pipeline->options.count; i++)
        VEC_PUSH(arena, &words, pipeline->options.items[i]);
    if (settings.triple)
        VEC_PUSH(arena, &words, string_format(arena, "-mtriple=%s", settings.triple));
    if (settings.cpu)
        VEC_PUSH(arena, &words, string_format(arena, "-mcpu=%s", settings.cpu));
    return words;
}

static const Pipeline *with_option(const Pipeline *pipeline, const char *option, Arena *arena) {
    StringList options = pipeline->options;
    VEC_PUSH(arena, &options, option);
    return pipeline_of_passes(pipeline->passes, options, arena);
}

static const char *pass_name(const Pipeline *pipeline, Arena *arena) {
    return passes_first_name(pipeline->passes, arena);
}

static const char *tag(const Pipeline *pipeline, const char *pass, Arena *arena) {
    (void)pipeline;
    return pass_tag(pass, arena);
}

static const char *test_directory(const Pipeline *pipeline, const char *pass, Arena *arena) {
    (void)pipeline;
    return pass_test_directory(pass, arena);
}

const Tool opt_tool = {TOOL_OPT,
                       "opt",
                       .writes_ir = true,
                       .slowness = 1,
                       .before_input = "",
                       .arguments = arguments,
                       .for_release = for_release,
                       .with_option = with_option,
                       .pass_name = pass_name,
                       .tag = tag,
                       .test_directory = test_directory};
