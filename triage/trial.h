/* Trying candidates: which is the first that fails like a given finding? This is all that a reducer asks of a
 * judge. */
#pragma once

#include "triage/triage.h"

typedef struct {
    const Triage *triage;
    const Finding *like;
    JudgeOptions options;
    double deadline;
    /* May turn a candidate down before a program is started for it alone; or NULL. */
    bool (*is_worth_running)(void *state, Subject candidate, Arena *scratch);
    /* Has the last word on a candidate that fails alike. The finding lives in the scratch arena. */
    bool (*accept)(void *state, const Finding *found);
    void *state;
} Trial;

/* Runs the candidates in order, as many at a time as the program under test can take. Returns the index of
 * the first that is accepted, or the count. */
size_t trial_in_groups(const Trial *trial, Subjects candidates, Arena *scratch);
/* The candidates from `start` on that can share one module: at most `most`, and at least one. */
Subjects trial_batch_from(Subjects candidates, size_t start, size_t most);
