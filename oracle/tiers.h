/* The oracle's inside: one check in progress. */
#pragma once

#include "oracle/oracle.h"

typedef struct {
    Oracle *oracle;
    const OracleOptions *options;
    const Pair *pair;
    Arena *arena;
    double seconds_left;
    Verdict verdict;
} Check;

/* Does the input show that the target is wrong? If so the verdict says so, and has it as its witness. */
bool check_input(Check *check, const Input *input);
