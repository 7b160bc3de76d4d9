/* The supervisor's children: starting them, and replacing those that die or hang. */
#pragma once

#include "fuzz/shared.h"

typedef struct {
    pid_t id; /* 0 once it has finished */
    bool is_overdue;
} Child;

typedef struct {
    Post post; /* each child's, but for its berth and number */
    Berth *berths;
    Child *children;
    unsigned count;
    double cpu_of_the_dead;
    uint64_t fruitless_restarts, functions_at_restart;
} Crew;

/* The shared memory lasts as long as the process. */
bool crew_open(Crew *crew, const Campaign *campaign, Error *error);
bool crew_start(Crew *crew, Error *error);
/* False if a child has failed for good. */
bool crew_tend(Crew *crew, Error *error);
/* Ends them all, and puts back what the triage worker had in hand. */
void crew_stop(Crew *crew, Arena *arena);

bool crew_is_fuzzing(const Crew *crew);
bool crew_is_triaging(const Crew *crew);
double crew_cpu_seconds(const Crew *crew);
uint64_t crew_megabytes(const Crew *crew);
