/* Options are matched by their whole name. getopt_long_only would also take abbreviations, and scripts that
 * relied on one would break whenever we added an option. */
#include "base/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

void options_add(OptionList *list, Arena *arena, const Option *options, size_t count) {
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, list, options[i]);
}

static const char *dashes(const Option *option) {
    return option->name[1] ? "--" : "-";
}

static bool store_number(const Option *option, const char *value, Error *error) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(value, &end, 10);
    uint64_t maximum = option->maximum ? option->maximum : INT64_MAX;
    if (!isdigit((unsigned char)*value) || *end || errno || number < option->minimum || number > maximum)
        return FAIL(error, "%s%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    dashes(option), option->name, option->minimum, maximum, value);
    *option->number = number;
    return true;
}

static bool store_seconds(const Option *option, const char *value, Error *error) {
    static const struct {
        const char *suffix;
        double seconds;
    } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    char *end = NULL;
    double number = strtod(value, &end);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(end, units[i].suffix) == 0 && number > 0 && number < 1e9) {
            *option->seconds = number * units[i].seconds;
            return true;
        }
    }
    return FAIL(error, "%s%s takes a time such as 90s, 10m or 2h, not '%s'", dashes(option), option->name,
                value);
}

static bool store_flag(const Option *option, const char *value, Error *error) {
    if (value && !string_in_list(value, "true 1 false 0"))
        return FAIL(error, "%s%s takes true or false, not '%s'", dashes(option), option->name, value);
    *option->flag = !value || string_in_list(value, "true 1");
    return true;
}

static bool store(const Option *option, const char *value, Arena *arena, Error *error) {
    if (option->given)
        *option->given = true;
    if (option->flag)
        return store_flag(option, value, error);
    if (!value || (!*value && !option->may_be_empty))
        return FAIL(error, "%s%s needs a value", dashes(option), option->name);
    if (option->number)
        return store_number(option, value, error);
    if (option->seconds)
        return store_seconds(option, value, error);
    if (option->list)
        VEC_PUSH(arena, option->list, value);
    else
        *option->string = value;
    return true;
}

/* The option that `word` names, and the value that is attached to it, as in `-seed=1` or `-j2`. */
static const Option *find(const OptionList *list, const char *word, const char **attached) {
    const char *name = word + (word[1] == '-' ? 2 : 1);
    for (size_t i = 0; i < list->count; i++) {
        const Option *option = &list->items[i];
        if (!string_starts_with(name, option->name))
            continue;
        const char *rest = name + strlen(option->name);
        bool short_number = option->number && !option->name[1] && isdigit((unsigned char)*rest);
        if (*rest && *rest != '=' && !short_number)
            continue;
        *attached = *rest ? rest + (*rest == '=') : NULL;
        return option;
    }
    return NULL;
}

bool options_parse(const OptionList *list, bool come_first, int count, char **words, Arena *arena,
                   StringList *operands, Error *error) {
    bool only_operands = false;
    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            VEC_PUSH(arena, operands, word);
            only_operands |= come_first;
            continue;
        }
        only_operands = strcmp(word, "--") == 0;
        if (only_operands)
            continue;
        const char *value = NULL;
        const Option *option = find(list, word, &value);
        if (!option)
            return FAIL(error, "unknown option '%s' (see --help)", word);
        if (!value && !option->flag && i + 1 < count)
            value = words[++i];
        if (!store(option, value, arena, error))
            return false;
    }
    return true;
}

void options_describe(const OptionList *list, Text *help) {
    for (size_t i = 0; i < list->count; i++) {
        const Option *option = &list->items[i];
        if (!option->help)
            continue;
        const char *form = string_format(help->arena, "%s%s %s", dashes(option), option->name,
                                         option->placeholder ? option->placeholder : "");
        text_printf(help, "  %-24s %s\n", form, option->help);
    }
}
