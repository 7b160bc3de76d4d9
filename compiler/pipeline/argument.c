/* Finding one among the arguments of opt or llc. */
#include "compiler/pipeline/argument.h"

const char *argument_value(StringList arguments, size_t *index, const char *name) {
    const char *word = arguments.items[*index];
    const char *rest = word + strspn(word, "-");
    if (rest == word || !string_starts_with(rest, name))
        return NULL;
    rest += strlen(name);
    if (*rest)
        return *rest == '=' ? rest + 1 : NULL;
    return *index + 1 < arguments.count ? arguments.items[++*index] : NULL;
}

bool arguments_have(StringList arguments, const char *beginning) {
    for (size_t i = 0; i < arguments.count; i++)
        if (string_starts_with(arguments.items[i] + strspn(arguments.items[i], "-"), beginning))
            return true;
    return false;
}
