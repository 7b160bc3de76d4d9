/* Text buffers, and a few things that <string.h> lacks. */
#include "base/text.h"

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
    text_add_char(text, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            text_add(text, "'\\''");
        else
            text_add_char(text, *word);
    }
    text_add_char(text, '\'');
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

const char *string_first_line(Arena *arena, const char *string) {
    return arena_substring(arena, string, strcspn(string, "\r\n"));
}

bool string_in_list(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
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

/* The length of the UTF-8 sequence at `bytes`, or 0 if there is none (RFC 3629). */
static size_t utf8_length(const unsigned char *bytes) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    size_t length = (size_t)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (length < 2 || length > 4)
        return 0;
    uint32_t point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point >= smallest[length] && point <= 0x10ffff && !surrogate ? length : 0;
}

const char *string_to_utf8(Arena *arena, const char *string) {
    char *copy = arena_string(arena, string);
    for (char *at = copy; at && *at;) {
        size_t length = utf8_length((const unsigned char *)at);
        if (!length)
            *at++ = '?';
        at += length;
    }
    return copy;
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
