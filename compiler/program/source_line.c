/* LLVM prints each node of metadata on a line of its own, as `!7 = !DILocation(line: 3, scope: !5)`. */
#include "compiler/program/source_line.h"

#include "base/file.h"

#include <stdlib.h>

/* The line of the node that the key refers to; or "". */
static const char *follow(const char *module, const char *line, const char *key, Arena *arena) {
    const char *number = string_after(line, key);
    const char *node = *number == '!'
                           ? strstr(module, string_format(arena, "\n!%lu = ", strtoul(number + 1, NULL, 10)))
                           : NULL;
    return node ? string_first_line(arena, node + 1) : "";
}

static const char *quoted(const char *line, const char *key, Arena *arena) {
    const char *value = string_after(line, key);
    return *value == '"' ? string_before(arena, value + 1, "\"") : NULL;
}

bool source_is_of_library(const char *file) {
    return string_starts_with(file, "/usr/lib") || string_starts_with(file, "/usr/bin") ||
           string_starts_with(file, "/usr/include") || string_starts_with(file, "/rustc/") ||
           string_starts_with(file, "library/") || strstr(file, "/include/c++/") ||
           strstr(file, "/rustlib/") || strstr(file, "compiler-rt/");
}

static SourceLine line_in_scope(const char *module, const char *scope, const char *numbered, Arena *arena) {
    SourceLine place = {.file = quoted(follow(module, scope, "file: ", arena), "filename: ", arena),
                        .line = strtoul(string_after(numbered, "line: "), NULL, 10)};
    while (*scope && !strstr(scope, "!DISubprogram("))
        scope = follow(module, scope, "scope: ", arena);
    place.function = quoted(scope, "(name: ", arena);
    place.symbol = quoted(scope, "linkageName: ", arena);
    place.symbol = place.symbol ? place.symbol : place.function;
    return place;
}

static SourceLine line_of_instruction(const char *module, const char *instruction, Arena *arena) {
    SourceLine place = {0};
    for (const char *location = follow(module, instruction, "!dbg ", arena);
         *location && (!place.file || source_is_of_library(place.file));
         location = follow(module, location, "inlinedAt: ", arena))
        place = line_in_scope(module, follow(module, location, "scope: ", arena), location, arena);
    return place;
}

/* Without the names and numbers of values, labels, attributes and metadata, which any change moves. */
static const char *shape_of(const char *line, Arena *arena) {
    Text shape = {.arena = arena};
    for (const char *at = line; *at && *at != ';'; at += strchr("%!#", *at) ? 1 + strcspn(at + 1, " ,)]") : 1)
        text_add_char(&shape, *at);
    return text_string(&shape);
}

static StringList instructions_of(const char *module, Arena *arena) {
    StringList lines = string_split(arena, module, "\n");
    StringList instructions = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (string_starts_with(lines.items[i], "  "))
            VEC_PUSH(arena, &instructions, lines.items[i]);
    return instructions;
}

SourceLine source_line_of_change(const char *right, const char *wrong, Arena *arena) {
    enum { MOST_WITHOUT_A_LINE = 8 };
    StringList ours = instructions_of(right, arena);
    StringList theirs = instructions_of(wrong, arena);
    size_t first = 0;
    while (first < ours.count && first < theirs.count &&
           strcmp(shape_of(ours.items[first], arena), shape_of(theirs.items[first], arena)) == 0)
        first++;
    SourceLine place = {0};
    for (size_t i = first; i < ours.count && i < first + MOST_WITHOUT_A_LINE && !place.line; i++)
        place = line_of_instruction(right, ours.items[i], arena);
    return place.line ? place : (SourceLine){0};
}

SourceLine source_line_of_function(const char *module, const char *symbol, Arena *arena) {
    const char *plain = string_format(arena, " @%s(", symbol);
    const char *in_quotes = string_format(arena, " @\"%s\"(", symbol);
    for (const char *at = module; (at = strstr(at, "\ndefine ")); at++) {
        const char *line = string_first_line(arena, at + 1);
        const char *scope =
            strstr(line, plain) || strstr(line, in_quotes) ? follow(module, line, "!dbg ", arena) : "";
        if (*scope)
            return line_in_scope(module, scope, scope, arena);
    }
    return (SourceLine){symbol, .symbol = symbol};
}

StringList source_line_symbols(const char *module, Arena *arena) {
    StringList symbols = {0};
    for (const char *at = module; (at = strstr(at, "distinct !DISubprogram(")); at++) {
        const char *line = string_first_line(arena, at);
        const char *symbol = quoted(line, strstr(line, "linkageName: ") ? "linkageName: " : "(name: ", arena);
        if (symbol)
            VEC_PUSH(arena, &symbols, symbol);
    }
    return symbols;
}

const char *source_line_describe(SourceLine place, Arena *arena) {
    const char *name = place.function ? place.function : "?";
    name = string_starts_with(name, "operator")
               ? name
               : string_before(arena, name, "<"); /* without the arguments of a template */
    const char *function = string_format(arena, "`%s`", name);
    return place.file ? string_format(arena, "%s (%s:%lu)", function, file_base_name(place.file), place.line)
                      : function;
}
