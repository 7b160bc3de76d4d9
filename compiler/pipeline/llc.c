/* Reading and writing llc's arguments. */
#include "compiler/pipeline/llc.h"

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
    else if ((value = argument_value(words, index, "mtriple")))
        options->triple = value;
    else if ((value = argument_value(words, index, "march")))
        options->triple = options->triple ? options->triple : triple_of_architecture(value);
    else if ((value = argument_value(words, index, "mcpu")))
        options->cpu = value;
    else if ((value = argument_value(words, index, "mattr")))
        options->features =
            string_format(arena, "%s%s%s", options->features, *options->features ? "," : "", value);
    else if ((value = argument_value(words, index, "filetype")))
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

const char *target_directory(const char *triple, Arena *arena) {
    static const char *const directories[][2] = {
        {"x86", "X86"},          {"amd64", "X86"},           {"i386", "X86"},      {"i686", "X86"},
        {"aarch64", "AArch64"},  {"arm64", "AArch64"},       {"riscv", "RISCV"},   {"arm", "ARM"},
        {"thumb", "ARM"},        {"p", "PowerPC"},           {"s390", "SystemZ"},  {"mips", "Mips"},
        {"wasm", "WebAssembly"}, {"loongarch", "LoongArch"}, {"amdgcn", "AMDGPU"}, {"nvptx", "NVPTX"},
        {"hexagon", "Hexagon"},  {"sparc", "SPARC"},         {"avr", "AVR"},       {"bpf", "BPF"}};
    for (size_t i = 0; i < COUNT_OF(directories); i++)
        if (string_starts_with(triple, directories[i][0]))
            return directories[i][1];
    return string_before(arena, triple, "-");
}
