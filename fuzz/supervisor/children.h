/* The supervisor's children: starting them, and replacing those that die or hang. */
#pragma once

#include "fuzz/context.h"

#include <jansson.h>

typedef struct {
    pid_t id;           /* 0 once it has finished */
    const char *excess; /* for which the supervisor has killed it; or NULL */
} Child;

typedef struct {
    CampaignContext context; /* each child's, but for its slot and number */
    WorkerSlot *slots;
    Child *processes;
    unsigned count;
    double cpu_seconds_of_ended;
    uint64_t restarts_without_progress, functions_at_restart;
    json_t *restart_reasons; /* a count for each */
} Children;

/* The shared memory lasts as long as the process. */
bool children_prepare(Children *children, const Campaign *campaign, Error *error);
bool children_start(Children *children, Error *error);
/* False if a child has failed for good. */
bool children_check(Children *children, Error *error);
/* Ends them all, and puts back what they had in hand. */
bool children_stop(Children *children, Error *error);

bool children_are_fuzzing(const Children *children);
bool children_are_triaging(const Children *children);
double children_cpu_seconds(const Children *children);
uint64_t children_megabytes(const Children *children);
