/* Of a RUN line we take the pipeline, the triple and the CPU. Other arguments could load a plugin or write a
 * file, so they count only if the user gives them with --opt-arg. */
#include "tools/reduce/run_line.h"

/* Up to the first pipe, with quotes taken off. */
static StringList split_words(const char *line, Arena *arena) {
    StringList words = {0};
    Text word = {.arena = arena};
    for (char quote = 0;; line++) {
        if (!*line || (!quote && strchr(" \t|", *line))) {
            if (word.length)
                VEC_PUSH(arena, &words, text_string(&word));
            word = (Text){.arena = arena};
            if (!*line || *line == '|')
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

static void read_command(const char *command, RunLines *found, Arena *arena) {
    StringList words = split_words(command, arena);
    for (size_t i = 0; i < words.count; i++) {
        const char *value = NULL;
        if ((value = option_value(&words, &i, "passes")) || (value = option_value(&words, &i, "p")))
            VEC_PUSH(arena, &found->pipelines, value);
        else if (string_in_list(words.items[i], "-O1 -O2 -O3 -Os -Oz"))
            VEC_PUSH(arena, &found->pipelines, words.items[i]);
        else if ((value = option_value(&words, &i, "mtriple")))
            found->triple = found->triple ? found->triple : value;
        else if ((value = option_value(&words, &i, "mcpu")))
            found->cpu = found->cpu ? found->cpu : value;
    }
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
