/* Command lines, as LLVM's tools take them: one dash or two, and `=` or a space before a value. */
#pragma once

#include "base/error.h"

/* Exactly one of the pointers is set. It says where the value goes, and what kind of value it is. */
typedef struct {
    const char *name;
    const char *placeholder; /* the value's name in the help */
    const char *help;
    bool *flag;
    const char **string;
    StringList *list; /* may be given many times */
    uint64_t *number;
    double *seconds;           /* 90, 90s, 1.5m, 2h or 3d */
    uint64_t minimum, maximum; /* for a number; a maximum of 0 is no limit */
    bool may_be_empty;
    bool *given; /* optional: set if the option appears */
} Option;

typedef VEC(Option) OptionList;

void options_add(OptionList *list, Arena *arena, const Option *options, size_t count);
/* Stores each option's value, and collects the other words in `operands`. If the options
 * `come_first`, they end at the first operand. */
bool options_parse(const OptionList *list, bool come_first, int count, char **words, Arena *arena,
                   StringList *operands, Error *error);
void options_describe(const OptionList *list, Text *help);
