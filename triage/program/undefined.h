/* Looking for a program's own undefined behaviour, before LLVM is blamed. */
#pragma once

#include "compiler/program/native.h"

typedef struct {
    const char *found;    /* what it is, and where, beginning with "undefined behaviour"; or NULL */
    bool overflows_stack; /* without optimization */
    StringList clean;     /* the tools that ran it to its end, and found nothing */
} UndefinedSearch;

/* The slower checks are made only for a program that `misbehaves`. */
UndefinedSearch undefined_search(const NativeProgram *program, bool misbehaves, double deadline,
                                 Arena *arena);
/* A sentence on an option that gives a meaning to some undefined behaviour, and with which the optimized
 * program does as it should; or NULL. */
const char *undefined_hidden_by_option(const NativeProgram *program, double deadline, Arena *arena);
