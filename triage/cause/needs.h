/* What a failure needs of its source, found by taking each thing away and running the optimizer again. */
#pragma once

#include "triage/triage.h"

typedef struct {
    StringList all;      /* each in words: "nsw on the mul", "a width that is no power of two" */
    const char *unusual; /* the one that a title should name; or NULL */
    IrFlags flags;
    bool odd_width;
    bool poison; /* in a constant or an argument */
} Needs;

/* The finding's subject is a case. What is needed of the input is asked of its wrong step. */
Needs needs_find(const Triage *triage, const Finding *finding, const Finding *step, Arena *arena);
