/* Escaping for Markdown. */
#include "report/prose.h"

#include <ctype.h>

/* An underscore within a word is no markup, nor is an ampersand that begins no entity. */
static bool is_markup(const char *start, const char *at) {
    if (*at == '_')
        return at == start || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    if (*at == '&')
        return at[1 + strspn(at + 1, "#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")] ==
               ';';
    if (*at == '<')
        return !isdigit((unsigned char)at[1]) ||
               strchr(at, '@'); /* a vector, unless it is an address for mail */
    return strchr("*\\@`", *at) || string_starts_with(at, "](");
}

/* Markdown must not take any of it for markup, or for a person's name. */
void markdown_add_prose(Text *text, const char *prose) {
    for (const char *at = prose; *at; at++)
        text_printf(text, is_markup(prose, at) ? "\\%c" : "%c", *at);
}

/* It is longer than any run of backticks inside. */
static const char *fence_for(const char *code, size_t least, Arena *arena) {
    size_t length = least;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        length = strspn(at, "`") >= length ? strspn(at, "`") + 1 : length;
    return memset(arena_alloc(arena, length + 1, 1), '`', length);
}

const char *markdown_name(const char *name, Arena *arena) {
    const char *fence = fence_for(name, 1, arena);
    return string_format(arena, fence[1] ? "%s %s %s" : "%s%s%s", fence, string_first_line(arena, name),
                         fence);
}

/* The name of a global would read as that of a person. */
static void add_with_globals(Text *text, const char *prose) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (const char *at; (at = strchr(prose, '@')) && strspn(at + 1, letters);) {
        size_t length = 1 + strspn(at + 1, letters);
        markdown_add_prose(text, arena_substring(text->arena, prose, (size_t)(at - prose)));
        text_printf(text, "`%.*s`", (int)length, at);
        prose = at + length;
        if (*prose == '@') /* two pieces of code must not touch */
            break;
    }
    markdown_add_prose(text, prose);
}

void markdown_add_sentence(Text *text, const char *sentence) {
    for (const char *open, *close; (open = strchr(sentence, '`')) && (close = strchr(open + 1, '`')) &&
                                   close > open + 1 && close[1] != '`';
         sentence = close + 1) {
        add_with_globals(text, arena_substring(text->arena, sentence, (size_t)(open - sentence)));
        text_add(text, markdown_name(arena_substring(text->arena, open + 1, (size_t)(close - open - 1)),
                                     text->arena));
    }
    add_with_globals(text, sentence);
}

size_t markdown_count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || !text[1];
    return count;
}

void markdown_add_code(Text *text, const char *language, const char *code, size_t most_lines) {
    const char *fence = fence_for(code, 3, text->arena);
    text_printf(text, "%s%s\n", fence, language);
    for (size_t line = 0; *code && line < most_lines; line++) {
        size_t length = strcspn(code, "\n");
        text_printf(text, "%.*s\n", (int)length, code);
        code += length + (code[length] != '\0');
    }
    if (*code)
        text_printf(text, "... %s ...\n",
                    string_counted(text->arena, markdown_count_lines(code), "more line"));
    text_printf(text, "%s\n\n", fence);
}
