/* LLVM 23 writes a float as its bits (f0x3F666666), by name (+inf, -qnan, +nan(0x1), +snan(0x1)), or in as
 * few decimal digits as identify it. A literal has the floating-point type that was named last on its
 * line. */
#include "compiler/respell.h"

#include "ir/float.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

static const char math_flags[] = "fast reassoc nnan ninf nsz arcp contract afn";

static bool bits_of_name(const char *name, unsigned width, uint64_t *bits) {
    uint64_t payload = strchr(name, '(') ? strtoull(strchr(name, '(') + 1, NULL, 16) : 0;
    *bits = ir_float_infinity(width) | payload;
    if (strcmp(name, "qnan") == 0 || string_starts_with(name, "nan("))
        *bits |= ir_float_quiet_bit(width);
    else if (strcmp(name, "inf") != 0 && !(string_starts_with(name, "snan(") && payload))
        return false;
    return payload < ir_float_quiet_bit(width);
}

static bool bits_of_literal(const char *word, unsigned width, uint64_t *bits) {
    char *end = NULL;
    if (string_starts_with(word, "f0x")) {
        *bits = strtoull(word + 1, &end, 16);
        return !*end && strlen(word) == strlen("f0x") + (width / 4);
    }
    bool has_sign = *word == '+' || *word == '-';
    if (has_sign && bits_of_name(word + 1, width, bits)) {
        *bits |= *word == '-' ? ir_float_sign(width) : 0;
        return true;
    }
    if (!isdigit((unsigned char)word[has_sign]) || !strchr(word, '.'))
        return false;
    *bits = ir_float_bits(width == 32 ? (double)strtof(word, &end) : strtod(word, &end), width);
    return !*end;
}

/* LLVM 22 writes a float as the double that has its value. */
static void add_float(Text *text, uint64_t bits, unsigned width) {
    if (width == 32)
        bits = ir_float_is_nan(bits, width) ? ir_float_resize_nan(bits, width, 64)
                                            : ir_float_bits(ir_float_value(bits, width), 64);
    text_printf(text, width == 16 ? "0xH%04" PRIX64 : "0x%016" PRIX64, bits);
}

/* The width of the literals that follow the word; 0 for a type that we leave alone. */
static unsigned width_after(const char *word, unsigned so_far) {
    if (string_in_list(word, "bfloat x86_fp80 fp128 ppc_fp128"))
        return 0;
    if (strcmp(word, "half") == 0)
        return 16;
    if (strcmp(word, "float") == 0)
        return 32;
    return strcmp(word, "double") == 0 ? 64 : so_far;
}

static size_t token_length(const char *at) {
    if (*at == ';')
        return strlen(at);
    if (*at == '"')
        return 1 + strcspn(at + 1, "\"") + (strchr(at + 1, '"') != NULL);
    size_t length = strcspn(at, " \t\r,;\"()[]{}<>=");
    if (length > 3 && string_starts_with(at + length - 3, "nan(0x") && strchr(at, ')'))
        return (size_t)(strchr(at, ')') - at) + 1;
    return length ? length : 1;
}

static void add_with_floats(Text *text, const char *line, Arena *scratch) {
    for (unsigned width = 0; *line; line += token_length(line)) {
        const char *word = arena_substring(scratch, line, token_length(line));
        uint64_t bits = 0;
        width = width_after(word, width);
        if (width && bits_of_literal(word, width, &bits))
            add_float(text, bits, width);
        else
            text_add(text, word);
    }
}

/* On a conversion from an integer, the flags apply to the result, as they do on a select of that result. */
static const char *with_flags_on_select(const char *line, size_t number, Arena *arena) {
    const char *operation =
        strstr(line, " = sitofp ") ? strstr(line, " = sitofp ") : strstr(line, " = uitofp ");
    if (!operation || line[strspn(line, " \t")] != '%')
        return line;
    const char *rest = operation + strlen(" = sitofp ");
    Text kept = {.arena = arena};
    Text moved = {.arena = arena};
    for (const char *word;
         string_in_list(word = arena_substring(arena, rest, token_length(rest)), math_flags) ||
         strcmp(word, "nneg") == 0;
         rest += strlen(word) + strspn(rest + strlen(word), " "))
        text_printf(strcmp(word, "nneg") == 0 ? &kept : &moved, "%s ", word);
    const char *to = strstr(rest, " to ");
    if (!moved.length || !to)
        return line;
    const char *type = string_before(arena, to + strlen(" to "), ",;\r");
    return string_format(
        arena,
        "  %%converted.on.line.%zu%.*s%s%.*s to %s %.*s = select %si1 true, %s %%converted.on.line.%zu, %s poison%s",
        number, (int)strlen(" = sitofp "), operation, text_string(&kept), (int)(to - rest), rest, type,
        (int)(operation - line), line, text_string(&moved), type, number, type,
        to + strlen(" to ") + strlen(type));
}

Text respell_newer_syntax(const Text *module, Arena *arena) {
    Text text = {.arena = arena};
    Arena scratch = {0};
    size_t number = 1;
    for (const char *at = text_string(module); *at; number++, arena_reset(&scratch)) {
        size_t length = strcspn(at, "\n");
        add_with_floats(&text, with_flags_on_select(arena_substring(&scratch, at, length), number, &scratch),
                        &scratch);
        text_add_char(&text, '\n');
        at += length + (at[length] == '\n');
    }
    arena_free(&scratch);
    return text;
}
