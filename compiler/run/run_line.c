/* Of a RUN line we take the pipeline, the target, and the options that tune a pass. Other arguments could
 * load a plugin or write a file, so they count only if the user gives them with --opt-arg. */
#include "compiler/run/run_line.h"

/* With quotes taken off. A pipe is a word by itself. */
static StringList split_words(const char *line, Arena *arena) {
    StringList words = {0};
    Text word = {.arena = arena};
    for (char quote = 0;; line++) {
        if (!*line || (!quote && strchr(" \t|", *line))) {
            if (word.length)
                VEC_PUSH(arena, &words, text_string(&word));
            word = (Text){.arena = arena};
            if (*line == '|')
                VEC_PUSH(arena, &words, "|");
            if (!*line)
                return words;
        } else if (quote ? *line == quote : *line == '\'' || *line == '"') {
            quote = quote ? '\0' : *line;
        } else {
            text_add_char(&word, *line);
        }
    }
}

/* The value of `-name=value` or `--name value` at `words[*index]`; or NULL. */
static const char *option_value(const StringList *words, size_t *index, const char *name) {
    const char *word = words->items[*index];
    const char *rest = word + strspn(word, "-");
    if (rest == word || !string_starts_with(rest, name))
        return NULL;
    rest += strlen(name);
    if (*rest)
        return *rest == '=' ? rest + 1 : NULL;
    return *index + 1 < words->count ? words->items[++*index] : NULL;
}

static bool starts_with_any(const char *word, const char *prefixes, Arena *arena) {
    StringList list = string_split(arena, prefixes, " ");
    for (size_t i = 0; i < list.count; i++)
        if (string_starts_with(word, list.items[i]))
            return true;
    return false;
}

/* A number or a truth value is no file's name, but to -o and its like. */
bool run_line_only_tunes(const char *word, Arena *arena) {
    const char *option = word + strspn(word, "-");
    const char *value = strchr(option, '=');
    if (option == word ||
        starts_with_any(option, "o= load print view dot time debug stats pass-remarks", arena) ||
        strstr(option, "file") || strstr(option, "output") || strstr(option, "dir") ||
        strstr(option, "path") || strstr(option, "dump"))
        return false;
    if (starts_with_any(option, "mattr= aa-pipeline= data-layout= enable- force- opaque-pointers", arena))
        return true;
    return value && (string_in_list(value + 1, "true false") || !value[1 + strspn(value + 1, "-0123456789")]);
}

static void read_option(const char *word, RunLines *found, StringList *bare, Arena *arena) {
    const char *option = word + strspn(word, "-");
    if (option == word || !*option || string_in_list(option, "S o f disable-output verify-each"))
        return;
    if (run_line_only_tunes(word, arena))
        VEC_PUSH(arena, &found->arguments, word);
    else if (strchr(option, '='))
        VEC_PUSH(arena, &found->ignored, word);
    else
        VEC_PUSH(arena, bare, option);
}

/* The target and the options are those of the first line that has any. */
static void read_command(const char *command, RunLines *found, Arena *arena) {
    StringList words = split_words(command, arena);
    RunLines line = {0};
    StringList stages = {0}; /* one `opt` may feed another */
    StringList bare = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *value = NULL;
        if (strcmp(words.items[i], "|") == 0 && (i + 1 == words.count || !strstr(words.items[i + 1], "opt")))
            break;
        if ((value = option_value(&words, &i, "passes")) || (value = option_value(&words, &i, "p")))
            VEC_PUSH(arena, &stages, value);
        else if (string_in_list(words.items[i], "-O1 -O2 -O3 -Os -Oz"))
            VEC_PUSH(arena, &stages, words.items[i]);
        else if ((value = option_value(&words, &i, "mtriple")))
            found->triple = found->triple ? found->triple : value;
        else if ((value = option_value(&words, &i, "mcpu")))
            found->cpu = found->cpu ? found->cpu : value;
        else
            read_option(words.items[i], &line, &bare, arena);
    }
    Text pipeline = {.arena = arena};
    for (size_t i = 0; i < stages.count; i++)
        text_printf(&pipeline, "%s%s", i ? "," : "", stages.items[i]);
    if (stages.count)
        VEC_PUSH(arena, &found->pipelines, text_string(&pipeline));
    else if (!found->old_passes.count)
        found->old_passes = bare;
    found->arguments = found->arguments.count ? found->arguments : line.arguments;
    found->ignored = found->ignored.count ? found->ignored : line.ignored;
}

RunLines run_lines_read(const char *file, Arena *arena) {
    RunLines found = {0};
    Text command = {.arena = arena};
    for (const char *at = file; (at = strstr(at, "RUN:")); at++) {
        text_add(&command, string_first_line(arena, at + strlen("RUN:")));
        if (string_ends_with(text_string(&command), "\\")) {
            command.bytes[command.length - 1] = ' ';
            continue;
        }
        read_command(text_string(&command), &found, arena);
        text_clear(&command);
    }
    return found;
}
