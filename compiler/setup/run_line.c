/* The rules are lit's: a directive that ends in a backslash goes on in the next one, DEFINE and REDEFINE give
 * values to %{names}, and END. ends the script. */
#include "compiler/setup/run_line.h"

#include "base/file.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_COMMAND_BYTES = 1 << 20 };

typedef struct {
    const char *name, *value;
} Definition;

typedef struct {
    Arena *arena;
    VEC(Definition) definitions;
    const char *program;
    OptPipes pipes;
} Script;

static const char *trimmed(const char *start, size_t length, Arena *arena) {
    for (; length && isspace((unsigned char)*start); length--)
        start++;
    while (length && isspace((unsigned char)start[length - 1]))
        length--;
    return arena_substring(arena, start, length);
}

static void define(Script *script, const char *text) {
    size_t equals = strcspn(text, "=");
    if (!text[equals] || !string_starts_with(text, "%{"))
        return;
    Definition definition = {trimmed(text, equals, script->arena),
                             trimmed(text + equals + 1, strlen(text + equals + 1), script->arena)};
    size_t index = 0;
    while (index < script->definitions.count &&
           strcmp(script->definitions.items[index].name, definition.name) != 0)
        index++;
    if (index == script->definitions.count)
        VEC_PUSH(script->arena, &script->definitions, definition);
    script->definitions.items[index] = definition;
}

/* A later definition may use an earlier one, so the later is expanded first. */
static const char *expand(const Script *script, const char *command) {
    for (size_t i = script->definitions.count; i--;) {
        Definition definition = script->definitions.items[i];
        Text text = {.arena = script->arena};
        for (const char *use; text.length < MAX_COMMAND_BYTES && (use = strstr(command, definition.name));
             command = use + strlen(definition.name))
            text_printf(&text, "%.*s%s", (int)(use - command), command, definition.value);
        text_add(&text, command);
        command = text_string(&text);
    }
    return command;
}

/* The length of the first simple command. A semicolon inside a word is taken for part of a pipeline. */
static size_t command_length(const char *line) {
    char quote = 0;
    const char *at = line;
    for (; *at; at++) {
        if (!quote &&
            (*at == '|' || string_starts_with(at, "&&") || (*at == ';' && (!at[1] || at[1] == ' '))))
            break;
        if (*at == '\\' && at[1] && quote != '\'')
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = quote ? 0 : *at;
    }
    return (size_t)(at - line);
}

/* The program may be spelled as a path, a substitution or a variable, and may open a subshell. */
static bool is_program(const char *word, const char *program) {
    const char *name = file_base_name(word + strspn(word, "%$({"));
    size_t length = strlen(program);
    return strncasecmp(name, program, length) == 0 && strchr("-.}", name[length]);
}

/* Other words may stand before the program, as in `not --crash`, `env NAME=value`, `timeout 10` or `%if x
 * %{`. */
static void add_if_program(OptPipe *pipe, const char *program, const char *command, Arena *arena) {
    StringList words = {0};
    string_split_shell_words(arena, command, &words);
    bool has_prefix =
        words.count && (string_in_list(words.items[0], "not env timeout time %if %else %} ( {") ||
                        strchr(words.items[0], '='));
    size_t first = 0;
    while (has_prefix && first < words.count && !is_program(words.items[first], program))
        first++;
    if (first < words.count && is_program(words.items[first], program))
        VEC_PUSH(arena, pipe, (StringList){words.items + first + 1, words.count - first - 1, 0});
}

static void run(Script *script, const char *line) {
    OptPipe pipe = {0};
    for (line = expand(script, line); *line;) {
        size_t length = command_length(line);
        add_if_program(&pipe, script->program, arena_substring(script->arena, line, length), script->arena);
        line += length;
        bool feeds_next = line[0] == '|' && line[1] != '|' && line[1];
        line += strspn(line, "|&;");
        if (!feeds_next && pipe.count)
            VEC_PUSH(script->arena, &script->pipes, pipe);
        pipe = feeds_next ? pipe : (OptPipe){0};
    }
}

static bool is_end(const char *line) {
    return strcmp(line + strspn(line, "; \t"), "END.") == 0;
}

OptPipes run_lines_read(const Text *file, const char *program, Arena *arena) {
    Script script = {.arena = arena, .program = program};
    Text directive = {.arena = arena};
    StringList lines = string_split(arena, module_is_bitcode(file) ? "" : text_string(file), "\r\n");
    for (size_t i = 0; i < lines.count && !is_end(lines.items[i]); i++) {
        const char *runs = strstr(lines.items[i], "RUN:");
        const char *defines = strstr(lines.items[i], "DEFINE:");
        const char *keyword = runs && (!defines || runs < defines) ? runs : defines;
        if (!keyword)
            continue;
        const char *rest = strchr(keyword, ':') + 1;
        text_add(&directive, trimmed(rest, strlen(rest), arena));
        if (string_ends_with(text_string(&directive), "\\")) {
            directive.bytes[directive.length - 1] = ' ';
            continue;
        }
        (keyword == runs ? run : define)(&script, text_string(&directive));
        text_clear(&directive);
    }
    return script.pipes;
}

const char *run_line_pipeline(OptPipe pipe, Arena *arena) {
    Text pipeline = {.arena = arena};
    for (const StringList *arguments = pipe.items; arguments < pipe.items + pipe.count; arguments++) {
        for (size_t i = 0; i < arguments->count; i++) {
            const char *word = arguments->items[i];
            const char *passes = argument_value(*arguments, &i, "passes");
            passes = passes ? passes : argument_value(*arguments, &i, "p");
            if (*word == '-' && string_in_list(word + strspn(word, "-"), "O0 O1 O2 O3 Os Oz"))
                passes = word + strspn(word, "-");
            if (passes && *passes)
                text_printf(&pipeline, "%s%s", pipeline.length ? "," : "", passes);
        }
    }
    return pipeline.length ? text_string(&pipeline) : NULL;
}

const char *run_line_print(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena) {
    StringList words = optimizer_arguments(optimizer, pipeline, arena);
    Text quoted = {.arena = arena};
    for (size_t i = 0; i < words.count; i++) {
        text_add_char(&quoted, ' ');
        text_add_shell_word(&quoted, words.items[i]);
    }
    Text line = text_of(arena, "; RUN: ");
    text_add(&line, pipeline->tool->name);
    for (const char *at = text_string(&quoted); *at; at++) {
        text_add(&line, *at == '%' ? "%" : ""); /* lit would substitute */
        text_add_char(&line, *at == '\n' || *at == '\r' ? ' ' : *at);
    }
    text_printf(&line, " %s%%s", pipeline->tool->before_input);
    return text_string(&line);
}

const char *run_line_prepend(const Optimizer *optimizer, const Pipeline *pipeline, const char *module,
                             Arena *arena) {
    return string_format(arena, "%s\n%s", run_line_print(optimizer, pipeline, arena), module);
}
