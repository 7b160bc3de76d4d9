/* What a check of functions does not see of two modules: their variables, aliases, constructors and assembly,
 * and how each symbol is linked. */
#pragma once

#include "compiler/module.h"

typedef struct {
    const char *symbol;
    const char *what; /* as in "the target lacks it" */
} ModuleDifference;
typedef VEC(ModuleDifference) ModuleDifferences;

/* The changes that another module could notice, other than those that are always allowed. */
ModuleDifferences module_differences(Module *source, Module *target, Arena *arena);
/* settings.c. Adds the differences that belong to no symbol. */
void module_compare_settings(Module *source, Module *target, ModuleDifferences *found, Arena *arena);
