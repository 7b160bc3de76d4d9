/* Escaping for Markdown. */
#include "report/prose.h"

/* Markdown must not take any of it for markup, or for a person's name. */
void markdown_add_prose(Text *text, const char *prose) {
    for (; *prose; prose++)
        text_printf(text, strchr("<*_\\&@`", *prose) || string_starts_with(prose, "](") ? "\\%c" : "%c",
                    *prose);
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
