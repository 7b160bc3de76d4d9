/* The supervisor's children: starting them, and replacing those that die or hang. */
#pragma once

#include "fuzz/context.h"

typedef struct {
    pid_t id; /* 0 once it has finished */
    bool is_overdue;
} Child;

typedef struct {
    CampaignContext context; /* each child's, but for its slot and number */
    WorkerSlot *slots;
    Child *processes;
    unsigned count;
    double cpu_seconds_of_ended;
    uint64_t restarts_without_progress, functions_at_restart;
} Children;

/* The shared memory lasts as long as the process. */
bool children_prepare(Children *children, const Campaign *campaign, Error *error);
bool children_start(Children *children, Error *error);
/* False if a child has failed for good. */
bool children_check(Children *children, Error *error);
/* Ends them all, and puts back what the triage worker had in hand. */
void children_stop(Children *children, Arena *arena);

bool children_are_fuzzing(const Children *children);
bool children_are_triaging(const Children *children);
double children_cpu_seconds(const Children *children);
uint64_t children_megabytes(const Children *children);
