/* A directive is a keyword and a colon. The two are kept apart in a way that suits the place: by an escape in
 * a string, by quotes in a label, by a space in a comment, and by a pattern in a check. */
#include "report/directives.h"

#include "ir/print.h"

typedef enum { IN_CODE, IN_STRING, IN_COMMENT, IN_CHECK } Place;

bool directives_lit_takes(const char *word) {
    static const char *const keywords[] = {"RUN",         "XFAIL",         "REQUIRES",
                                           "UNSUPPORTED", "ALLOW_RETRIES", "DEFINE"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (string_ends_with(word, keywords[i]))
            return true;
    return false;
}

/* The length of the word at the end of the text, with FileCheck's modifiers. */
static size_t length_of_last_word(const Text *text) {
    size_t length = 0;
    while (length < text->length && strchr(IR_NAME_CHARACTERS "{}", text->bytes[text->length - 1 - length]))
        length++;
    return length;
}

static void add_colon(Text *text, Place place, bool keeps_checks) {
    static const char *const colons[] = {
        [IN_CODE] = "\":", [IN_STRING] = "\\3A", [IN_COMMENT] = " :", [IN_CHECK] = "{{:}}"};
    const char *word =
        arena_string(text->arena, text_string(text) + text->length - length_of_last_word(text));
    if (!directives_lit_takes(word) && (keeps_checks || !strstr(word, "CHECK"))) {
        text_add_char(text, ':');
        return;
    }
    if (place == IN_CODE) {
        const char *label = strrchr(word, '{') ? strrchr(word, '{') + 1 : word;
        text->length -= strlen(label);
        text_printf(text, "\"%s", label);
    }
    text_add(text, colons[place]);
}

static Place place_after(Place place, const char *at, bool keeps_checks) {
    if (place == IN_CODE && *at == ';')
        return keeps_checks && string_starts_with(at, "; CHECK") ? IN_CHECK : IN_COMMENT;
    if (place <= IN_STRING && *at == '"')
        return place == IN_CODE ? IN_STRING : IN_CODE;
    return place >= IN_COMMENT && (*at == '\n' || *at == '\r') ? IN_CODE : place;
}

static void add_without_directives(Text *text, const char *module, bool keeps_checks) {
    Place place = IN_CODE;
    for (const char *at = module; *at; place = place_after(place, at++, keeps_checks)) {
        if (*at == ':')
            add_colon(text, place, keeps_checks);
        else
            text_add_char(text, *at);
    }
}

const char *directives_remove(const char *module, Arena *arena) {
    Text text = {.arena = arena};
    add_without_directives(&text, module, false);
    return text_string(&text);
}

const char *directives_confine(const char *test, Arena *arena) {
    const char *rest = test;
    while (*rest == ';')
        rest += strcspn(rest, "\n") + (strchr(rest, '\n') != NULL);
    Text text = {.arena = arena};
    text_add_bytes(&text, test, (size_t)(rest - test));
    add_without_directives(&text, rest, true);
    return text_string(&text);
}
