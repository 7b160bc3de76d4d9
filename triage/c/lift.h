/* Lifting: the search around a reduced case for one with the same cure that real code could have. */
#pragma once

#include "triage/c/program.h"

/* About how many cases are tried. */
enum { LIFT_NOT_AT_ALL = 0, LIFT_BRIEFLY = 250, LIFT_USUALLY = 1200, LIFT_THOROUGHLY = 2400 };

typedef struct {
    CProgram program;
    bool is_ordinary; /* some case with ordinary types has the bug, with no option for the pass */
} Lifted;

/* The finding's subject is a case. Without a cure nothing would show that another case has the same bug, so
 * then only its widths are changed. */
Lifted lift_find(const Triage *triage, const Finding *finding, BugTraits bug, size_t most_cases,
                 Arena *arena);
