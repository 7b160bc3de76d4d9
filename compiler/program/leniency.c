/* A word is what lies between white space, so an address or a time is left out whole, whatever its length. */
#include "compiler/program/leniency.h"

#include <ctype.h>

enum { MOST_SHOWN = 80 };

typedef struct {
    const Text *stream;
    size_t start, end;
} Word;

/* False at the end of the stream. */
static bool next_word(Word *word) {
    const Text *stream = word->stream;
    word->start = word->end;
    while (word->start < stream->length && isspace((unsigned char)stream->bytes[word->start]))
        word->start++;
    word->end = word->start;
    while (word->end < stream->length && !isspace((unsigned char)stream->bytes[word->end]))
        word->end++;
    return word->start < word->end;
}

static bool words_equal(Word one, Word other) {
    return one.end - one.start == other.end - other.start &&
           (one.start == one.end || memcmp(one.stream->bytes + one.start, other.stream->bytes + other.start,
                                           one.end - one.start) == 0);
}

static bool texts_equal(const Text *one, const Text *other) {
    return words_equal((Word){one, 0, one->length}, (Word){other, 0, other->length});
}

Leniency leniency_between(const NativeRun *one, const NativeRun *other, Arena *arena) {
    Leniency leniency = {!texts_equal(&one->end.errors, &other->end.errors),
                         .files = one->files != other->files};
    Word ours = {.stream = &one->end.output};
    Word theirs = {.stream = &other->end.output};
    size_t count = 0;
    for (; next_word(&ours) && next_word(&theirs); count++)
        if (!words_equal(ours, theirs))
            VEC_PUSH(arena, &leniency.words, count);
    bool is_as_long = ours.start == ours.end && !next_word(&theirs);
    leniency.output = !is_as_long || (!leniency.words.count && !texts_equal(ours.stream, theirs.stream));
    return leniency;
}

const char *leniency_describe(const Leniency *leniency, Arena *arena) {
    StringList parts = {0};
    if (leniency->output || leniency->words.count)
        VEC_PUSH(arena, &parts,
                 leniency->output ? "its output"
                                  : string_format(arena, "%s of its output",
                                                  string_counted(arena, leniency->words.count, "word")));
    if (leniency->errors)
        VEC_PUSH(arena, &parts, "its standard error");
    if (leniency->files)
        VEC_PUSH(arena, &parts, "the files that it writes");
    return parts.count ? string_format(arena, " It is not deterministic, so the comparison leaves out %s.",
                                       string_listed(arena, parts))
                       : "";
}

/* False if the streams are the same. Else `places` gets where each first differs. */
static bool find_difference(const Text *one, const Text *other, const Leniency *leniency, size_t places[2]) {
    Word ours = {one, 0, one->length};
    Word theirs = {other, 0, other->length};
    if (leniency->words.count) {
        ours.end = theirs.end = 0;
        for (size_t count = 0, skipped = 0;; count++) {
            bool has_ours = next_word(&ours);
            bool has_theirs = next_word(&theirs);
            bool is_left_out = skipped < leniency->words.count && leniency->words.items[skipped] == count;
            skipped += is_left_out;
            if (!has_ours || !has_theirs || (!is_left_out && !words_equal(ours, theirs)))
                break;
        }
    }
    size_t same = 0;
    while (ours.start + same < ours.end && theirs.start + same < theirs.end &&
           one->bytes[ours.start + same] == other->bytes[theirs.start + same])
        same++;
    places[0] = ours.start + same;
    places[1] = theirs.start + same;
    return !words_equal(ours, theirs);
}

bool native_ends_equal(const NativeRun *one, const NativeRun *other) {
    return one->end.end == other->end.end &&
           (one->end.code == other->end.code || one->end.end > PROCESS_SIGNALLED);
}

bool native_runs_equal(const NativeRun *one, const NativeRun *other, const Leniency *leniency) {
    size_t places[2];
    return native_ends_equal(one, other) && (leniency->files || one->files == other->files) &&
           (leniency->output || !find_difference(&one->end.output, &other->end.output, leniency, places)) &&
           (leniency->errors || texts_equal(&one->end.errors, &other->end.errors));
}

/* The line of the stream that has that place, or the part of it around there, as plain text. */
static const char *shown_around(const Text *stream, size_t place, Arena *arena) {
    size_t start = place;
    while (start && stream->bytes[start - 1] != '\n')
        start--;
    start = place - start < MOST_SHOWN ? start : place - (MOST_SHOWN / 2);
    if (start >= stream->length)
        return "nothing";
    Text shown = text_of(arena, "`");
    for (size_t i = start; i < stream->length && i < start + MOST_SHOWN && stream->bytes[i] != '\n'; i++) {
        unsigned char byte = (unsigned char)stream->bytes[i];
        text_printf(&shown, byte < ' ' || byte > '~' || byte == '`' ? "\\x%02x" : "%c", byte);
    }
    text_add_char(&shown, '`');
    return text_string(&shown);
}

const char *native_describe_change(const NativeRun *first, const NativeRun *second, const Leniency *leniency,
                                   const char *then, Arena *arena) {
    if (!native_ends_equal(first, second))
        return string_format(arena, "The program %s, but %s it %s.", native_describe_end(first, arena), then,
                             native_describe_end(second, arena));
    size_t places[2];
    bool is_in_output =
        !leniency->output && find_difference(&first->end.output, &second->end.output, leniency, places);
    if (!is_in_output && !leniency->files && first->files != second->files)
        return string_format(arena, "The program writes other files %s.", then);
    const Text *one = is_in_output ? &first->end.output : &first->end.errors;
    const Text *other = is_in_output ? &second->end.output : &second->end.errors;
    if (!is_in_output)
        find_difference(one, other, &(Leniency){0}, places);
    size_t line = 1;
    for (size_t i = 0; i < places[0]; i++)
        line += one->bytes[i] == '\n';
    return string_format(arena, "In line %zu of its %s, the program prints %s, but %s it prints %s.", line,
                         is_in_output ? "output" : "standard error", shown_around(one, places[0], arena),
                         then, shown_around(other, places[1], arena));
}
