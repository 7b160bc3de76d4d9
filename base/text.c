/* Text buffers, and a few things that <string.h> lacks. */
#include "base/text.h"

#include <glib.h>
#include <stdio.h>

void text_grow(Text *text, size_t more) {
    text->capacity = (2 * (text->length + more)) + 64;
    char *grown = arena_alloc_raw(text->arena, text->capacity, 1);
    if (text->length)
        memcpy(grown, text->bytes, text->length);
    text->bytes = grown;
}

void text_add_unsigned(Text *text, uint64_t number) {
    if (number < 10) {
        text_add_char(text, (char)('0' + number));
        return;
    }
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + (number % 10));
        number /= 10;
    } while (number);
    text_add_bytes(text, digits + start, sizeof digits - start);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length >= 0) {
        if (text->length + (size_t)length >= text->capacity)
            text_grow(text, (size_t)length);
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->length ? text->bytes : "";
}

Text text_of(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    text_add(&text, string);
    return text;
}

void text_clear(Text *text) {
    text->length = 0;
}

void text_add_shell_word(Text *text, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=,./:@";
    if (*word && !word[strspn(word, plain)]) {
        text_add(text, word);
        return;
    }
    /* `-name='value'` reads better than `'-name=value'`. */
    const char *equals = strchr(word, '=');
    if (*word == '-' && equals && equals < word + strspn(word, plain)) {
        text_add_bytes(text, word, (size_t)(equals + 1 - word));
        word = equals + 1;
    }
    text_add(text, string_take(text->arena, g_shell_quote(word)));
}

void text_add_markup(Text *text, const char *words) {
    text_add(text, string_take(text->arena, g_markup_escape_text(string_to_utf8(text->arena, words), -1)));
}

void text_add_url_escaped(Text *text, const char *words) {
    text_add(text, string_take(text->arena, g_uri_escape_string(words, NULL, false)));
}

void text_add_url_base64(Text *text, const char *words) {
    char *encoded = g_base64_encode((const guchar *)words, strlen(words));
    text_add(text, string_take(text->arena, g_strdelimit(g_strdelimit(encoded, "+", '-'), "/", '_')));
}

const char *string_take(Arena *arena, char *allocated) {
    const char *copy = arena_string(arena, allocated);
    g_free(allocated);
    return copy;
}

bool string_split_shell_words(Arena *arena, const char *line, StringList *words) {
    char **parsed = NULL;
    if (!g_shell_parse_argv(line, NULL, &parsed, NULL))
        return false;
    for (char **word = parsed; *word; word++)
        VEC_PUSH(arena, words, arena_string(arena, *word));
    g_strfreev(parsed);
    return true;
}

const char *string_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

const char *string_before(Arena *arena, const char *string, const char *ends) {
    return arena_substring(arena, string, strcspn(string, ends));
}

const char *string_first_line(Arena *arena, const char *string) {
    return string_before(arena, string, "\r\n");
}

const char *string_after(const char *string, const char *marker) {
    const char *found = strstr(string, marker);
    return found ? found + strlen(marker) : "";
}

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void strings_sort(StringList strings) {
    if (strings.count)
        qsort((void *)strings.items, strings.count, sizeof *strings.items, compare_strings);
}

bool string_in_list(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

void strings_add_all(StringList *strings, StringList more, Arena *arena) {
    for (size_t i = 0; i < more.count; i++)
        VEC_PUSH(arena, strings, more.items[i]);
}

void strings_add_words(StringList *strings, const char *list, Arena *arena) {
    strings_add_all(strings, string_split(arena, list, " "), arena);
}

StringList string_split(Arena *arena, const char *string, const char *separators) {
    StringList pieces = {0};
    for (string += strspn(string, separators); *string; string += strspn(string, separators)) {
        size_t length = strcspn(string, separators);
        VEC_PUSH(arena, &pieces, arena_substring(arena, string, length));
        string += length;
    }
    return pieces;
}

const char *string_to_utf8(Arena *arena, const char *string) {
    return string_take(arena, g_utf8_make_valid(string, -1));
}

const char *string_with_commas(Arena *arena, uint64_t number) {
    return number < 1000 ? string_format(arena, "%u", (unsigned)number)
                         : string_format(arena, "%s,%03u", string_with_commas(arena, number / 1000),
                                         (unsigned)(number % 1000));
}

const char *string_counted(Arena *arena, uint64_t number, const char *noun) {
    return string_format(arena, "%s %s%s", string_with_commas(arena, number), noun, number == 1 ? "" : "s");
}

const char *string_duration(Arena *arena, double seconds) {
    unsigned long whole = (unsigned long)seconds;
    return string_format(arena, "%lu:%02lu:%02lu", whole / 3600, whole / 60 % 60, whole % 60);
}

const char *string_listed(Arena *arena, StringList items) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < items.count; i++) {
        if (i)
            text_add(&text, i + 1 < items.count ? ", " : " and ");
        text_add(&text, items.items[i]);
    }
    return text_string(&text);
}

bool strings_contain(StringList strings, const char *wanted) {
    for (size_t i = 0; i < strings.count; i++)
        if (strcmp(strings.items[i], wanted) == 0)
            return true;
    return false;
}
