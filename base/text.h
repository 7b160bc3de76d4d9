/* Text that grows in an arena: `Text text = {.arena = arena};`. It may hold any bytes. */
#pragma once

#include "base/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

/* Makes room for so many more bytes and a NUL. */
void text_grow(Text *text, size_t more);

static inline void text_add_bytes(Text *text, const void *bytes, size_t length) {
    if (text->length + length >= text->capacity)
        text_grow(text, length);
    char *end = text->bytes + text->length;
    text->length += length;
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
}

void text_add_unsigned(Text *text, uint64_t number);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

static inline void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char character) {
    text_add_bytes(text, &character, 1);
}

/* The text with a NUL after it; valid until the text next changes. */
const char *text_string(const Text *text);
void text_clear(Text *text);
Text text_of(Arena *arena, const char *string);

/* A text that shares the string's bytes, and must not be changed. */
static inline Text text_view(const char *string) {
    return (Text){.bytes = (char *)string, .length = strlen(string)};
}

/* Adds `word` so that a POSIX shell, or lit, reads it back as exactly one word. */
void text_add_shell_word(Text *text, const char *word);
/* Adds `words` so that HTML shows them as they are. */
void text_add_markup(Text *text, const char *words);

/* Adds `words` so that they are one value in a URL's query. */
void text_add_url_escaped(Text *text, const char *words);
/* Adds them in the form of Base64 that a URL can hold. */
void text_add_url_base64(Text *text, const char *words);
/* Copies a string that GLib has allocated, or NULL, and frees the original. */
const char *string_take(Arena *arena, char *allocated);
const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
/* The first line, without its end. */
const char *string_first_line(Arena *arena, const char *string);
/* Up to the first of the characters in `ends`; all of the string if it has none. */
const char *string_before(Arena *arena, const char *string, const char *ends);
/* What follows the first `marker`; "" if there is none. */
const char *string_after(const char *string, const char *marker);
/* Is `word` one of the words in `list`, which single spaces separate? */
bool string_in_list(const char *word, const char *list);
bool strings_contain(StringList strings, const char *wanted);
void strings_sort(StringList strings);
void strings_add_all(StringList *strings, StringList more, Arena *arena);
/* Adds the words of `list`, which spaces separate. */
void strings_add_words(StringList *strings, const char *list, Arena *arena);
/* The pieces between the characters of `separators`; empty ones are dropped. */
StringList string_split(Arena *arena, const char *string, const char *separators);
/* Appends the words of a command, unquoted as a POSIX shell would. Nothing is expanded or run. False if there
 * is no word, or a quote is left open. */
bool string_split_shell_words(Arena *arena, const char *line, StringList *words);
/* "1,234", and "1 bug" or "2 bugs". */
const char *string_with_commas(Arena *arena, uint64_t number);
const char *string_counted(Arena *arena, uint64_t number, const char *noun);
/* "a", "a and b", or "a, b and c". */
const char *string_listed(Arena *arena, StringList items);
/* "1:02:03". */
const char *string_duration(Arena *arena, double seconds);
/* A copy in which every byte that is not part of valid UTF-8 has become U+FFFD. */
const char *string_to_utf8(Arena *arena, const char *string);
