/* Reading and writing llc's arguments. */
#include "compiler/run/llc.h"

#include "compiler/run/run_line.h"
#include "compiler/run/targets.h"

#include <ctype.h>

enum { USUAL_LEVEL = 2 };

static const char falls_back[] = "-global-isel-abort=0";

static bool is_level(const char *word) {
    return string_starts_with(word, "-O") && isdigit((unsigned char)word[2 + (word[2] == '=')]);
}

/* The names of architectures are those of triples, with few exceptions. */
static const char *triple_of_architecture(const char *name) {
    if (string_in_list(name, "x86-64 x86"))
        return name[3] ? "x86_64" : "i686";
    return strcmp(name, "ppc32") == 0 ? "ppc" : name;
}

/* False if the word at `*index` is not one that has a field. */
static bool take_known(LlcOptions *options, StringList words, size_t *index, Arena *arena) {
    const char *word = words.items[*index];
    const char *value = NULL;
    if (is_level(word))
        options->level = (unsigned)(word[strlen(word) - 1] - '0');
    else if ((value = run_line_option(words, index, "mtriple")))
        options->triple = value;
    else if ((value = run_line_option(words, index, "march")))
        options->triple = options->triple ? options->triple : triple_of_architecture(value);
    else if ((value = run_line_option(words, index, "mcpu")))
        options->cpu = value;
    else if ((value = run_line_option(words, index, "mattr")))
        options->features =
            string_format(arena, "%s%s%s", options->features, *options->features ? "," : "", value);
    else if ((value = run_line_option(words, index, "filetype")))
        options->emits_object = strcmp(value, "obj") == 0;
    else if (*word == '-' && string_in_list(word + strspn(word, "-"), "global-isel global-isel=1"))
        options->global_isel = true;
    else
        return false;
    return true;
}

LlcOptions llc_options_of_arguments(StringList arguments, const char *usual_triple, Arena *arena) {
    LlcOptions options = {USUAL_LEVEL, .cpu = "", .features = ""};
    for (size_t i = 0; i < arguments.count; i++)
        if (!take_known(&options, arguments, &i, arena) && strcmp(arguments.items[i], falls_back) != 0)
            VEC_PUSH(arena, &options.others, arguments.items[i]);
    options.triple = options.triple ? options.triple : usual_triple;
    options.others.capacity = options.others.count; /* so that a copy can be pushed to */
    return options;
}

LlcOptions llc_options(const char *pipeline, Arena *arena) {
    StringList words = {0};
    string_split_shell_words(arena, pipeline + strlen("llc "), &words);
    return llc_options_of_arguments(words, "", arena);
}

StringList llc_arguments(LlcOptions options, Arena *arena) {
    StringList words = {0};
    VEC_PUSH(arena, &words, string_format(arena, "-O%u", options.level));
    const char *const values[][2] = {{"mtriple", options.triple},
                                     {"mcpu", options.cpu},
                                     {"mattr", options.features},
                                     {"filetype", options.emits_object ? "obj" : ""}};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (*values[i][1])
            VEC_PUSH(arena, &words, string_format(arena, "-%s=%s", values[i][0], values[i][1]));
    bool says_when_to_abort = false;
    for (size_t i = 0; i < options.others.count; i++)
        says_when_to_abort |= strstr(options.others.items[i], "-global-isel-abort") != NULL;
    if (options.global_isel)
        VEC_PUSH(arena, &words, "-global-isel");
    if (options.global_isel && !says_when_to_abort)
        VEC_PUSH(arena, &words, falls_back);
    for (size_t i = 0; i < options.others.count; i++)
        VEC_PUSH(arena, &words, options.others.items[i]);
    return words;
}

const char *llc_pipeline(LlcOptions options, Arena *arena) {
    Text pipeline = text_of(arena, "llc");
    StringList words = llc_arguments(options, arena);
    for (size_t i = 0; i < words.count; i++) {
        text_add_char(&pipeline, ' ');
        text_add_shell_word(&pipeline, words.items[i]);
    }
    return text_string(&pipeline);
}

const char *llc_pass_name(const char *pipeline, Arena *arena) {
    LlcOptions options = llc_options(pipeline, arena);
    Text name = text_of(arena, target_directory(options.triple, arena));
    for (size_t i = 0; i < name.length; i++)
        name.bytes[i] = (char)tolower((unsigned char)name.bytes[i]);
    text_add(&name, options.global_isel ? "-global-isel" : "");
    return text_string(&name);
}

const char *llc_tag(const char *pipeline, Arena *arena) {
    LlcOptions options = llc_options(pipeline, arena);
    return string_format(arena, "%s%s", target_directory(options.triple, arena),
                         options.global_isel ? "][GlobalISel" : "");
}

const char *llc_test_directory(const char *pipeline, Arena *arena) {
    return string_format(arena, "llvm/test/CodeGen/%s",
                         target_directory(llc_options(pipeline, arena).triple, arena));
}
