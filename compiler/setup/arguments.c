/* A switch, a number or a choice from a list cannot name a file, so it is safe unless its name says that it
 * writes one. Free text may name a file, so it is safe only for the options that are listed here. */
#include "compiler/setup/arguments.h"

#include "base/hash.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"

typedef enum { VALUE_UNLISTED, VALUE_NONE, VALUE_NUMBER, VALUE_CHOICE, VALUE_TEXT } ValueKind;

static const ValueKind value_kinds[] = {VALUE_UNLISTED, VALUE_NONE, VALUE_NUMBER, VALUE_CHOICE, VALUE_TEXT};

static const char safe_text_options[] =
    "aa-pipeline data-layout debug-counter disable-builtin enable-builtin force-attribute force-remove-attribute "
    "internalize-public-api-list march mattr opt-disable rng-seed sve-tail-folding target-abi trap-func "
    "expandvp-override-evl-transform expandvp-override-mask-transform sbvec-passes sbvec-collect-seeds "
    "code-model relocation-model float-abi frame-pointer fp-contract denormal-fp-math regalloc x86-asm-syntax";

static const char words_of_files[] = "o load file filename path dir directory output prefix log";

static const char options_that_hide_failures[] = "disable-verify stats debug-pass-manager thinlto-bc";

/* Words in the name of a switch that writes a file, starts a viewer, or replaces the module as the output. */
static const char words_of_output[] = "dot dump export help print save show version view";

/* The kind that a line of the help gives after the option's name, as in "=<uint>   - Limit". */
static ValueKind kind_in_help(const char *rest, Arena *arena) {
    if (*rest == '[' || (*rest != '=' && !string_starts_with(rest, " <")))
        return *rest == '[' ? VALUE_TEXT : VALUE_NONE;
    const char *placeholder = string_before(arena, rest + 1, " ");
    if (string_in_list(placeholder, "<int> <uint> <long> <ulong> <number> <N> <x> <ElementCount>"))
        return VALUE_NUMBER;
    return strcmp(placeholder, "<value>") == 0 ? VALUE_CHOICE : VALUE_TEXT;
}

static void ask_for_help(OptionCatalog *catalog) {
    Arena *arena = catalog->arena;
    Optimizer asker = optimizer_with_argument(catalog->optimizer, "--help-list-hidden", arena);
    OptResult help = optimizer_run_text(&asker, &verify_pipeline, &(Text){0}, TIMEOUT_FULL, arena);
    StringList lines = string_split(arena, text_string(&help.output), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        if (!string_starts_with(lines.items[i], "  -"))
            continue;
        const char *name = lines.items[i] + strspn(lines.items[i], " -");
        size_t length = strcspn(name, " =[");
        uint64_t key = hash_string(arena_substring(arena, name, length));
        if (!map_get(&catalog->kinds,
                     key)) /* an option whose value is optional is listed without one first */
            map_put(&catalog->kinds, arena, key, (void *)&value_kinds[kind_in_help(name + length, arena)]);
    }
    catalog->was_asked = true;
}

static const char *name_of(const char *argument, Arena *arena) {
    argument += strspn(argument, "-");
    return string_before(arena, argument, "=");
}

static ValueKind kind_of(OptionCatalog *catalog, const char *name) {
    if (!catalog->was_asked)
        ask_for_help(catalog);
    const ValueKind *kind = map_get(&catalog->kinds, hash_string(name));
    return kind ? *kind : VALUE_UNLISTED;
}

bool argument_takes_value(OptionCatalog *catalog, const char *argument) {
    return !strchr(argument, '=') && kind_of(catalog, name_of(argument, catalog->arena)) > VALUE_NONE;
}

static bool has_word(const char *name, const char *list, Arena *arena) {
    StringList words = string_split(arena, name, "-");
    for (size_t i = 0; i < words.count; i++)
        if (string_in_list(words.items[i], list))
            return true;
    return false;
}

/* An option that the help does not list may belong to a plugin or to another release, so it is judged by its
 * value. */
static bool may_name_a_file(ValueKind kind, const char *name, const char *value, Arena *arena) {
    if (kind != VALUE_UNLISTED || !value)
        return kind == VALUE_TEXT;
    bool is_plain = string_in_list(value + 1, "true false") || !value[1 + strspn(value + 1, "-0123456789")];
    return !is_plain || has_word(name, words_of_files, arena);
}

/* No help is at hand for a pipeline that is stored, so each argument has to speak for itself. */
static const char *llc_objection(const Pipeline *pipeline, Arena *arena) {
    StringList others = pipeline->llc.others;
    for (size_t i = 0; i < others.count; i++) {
        const char *argument = others.items[i];
        const char *why =
            has_word(name_of(argument, arena), words_of_files, arena)
                ? "it may name a file"
                : argument_objection(&(OptionCatalog){.arena = arena, .was_asked = true}, argument);
        if (why)
            return string_format(arena, "'%s' is not taken from a file, because %s", argument, why);
    }
    return NULL;
}

const char *pipeline_objection(const Pipeline *pipeline, Arena *arena) {
    if (pipeline->tool->id == TOOL_LLC)
        return llc_objection(pipeline, arena);
    StringList options = pipeline->options;
    for (size_t i = 0; i < options.count; i++)
        if (!passes_have_option(options.items[i], arena))
            return string_format(arena, "'%s' is not a pass", options.items[i]);
    StringList passes = string_split(arena, pipeline->passes, ",()<>;");
    for (size_t i = 0; i < passes.count; i++)
        if (has_word(passes.items[i], "dot view gcov dump export", arena) || strchr(passes.items[i], '/'))
            return string_format(arena, "%s writes or reads a file, or starts a viewer", passes.items[i]);
    return NULL;
}

const char *argument_objection(OptionCatalog *catalog, const char *argument) {
    const char *name = name_of(argument, catalog->arena);
    if (*argument != '-' || !*name)
        return "it names a file";
    if (string_in_list(name, safe_text_options))
        return NULL;
    if (string_starts_with(name, "passes-ep-"))
        return pipeline_objection(pipeline_parse(argument, catalog->arena), catalog->arena);
    if (string_in_list(name, options_that_hide_failures))
        return "it would hide the output, or a fault in it";
    ValueKind kind = kind_of(catalog, name);
    if (may_name_a_file(kind, name, strchr(argument, '='), catalog->arena))
        return "it may name a file";
    if (kind != VALUE_NUMBER &&
        (has_word(name, words_of_output, catalog->arena) || string_starts_with(name, "time-")))
        return "it prints something, or writes a file";
    return argument_takes_value(catalog, argument) ? "it lacks its value" : NULL;
}
