/* What expect.c and tight.c share while they turn runs of the evaluator into records. */
#pragma once

#include "oracle/eval/batch.h"
#include "oracle/native/expect.h"

typedef struct {
    Evaluator *evaluator;
    Pair pair;
    Pool pool;
    Rng rng;
    Batch batch;
    Machine machine;
    Expectation *expectation;
    /* The library may look for the end of a string where the evaluator does not, so zeros follow the objects.
     */
    bool reads_strings;
} Planner;

/* Is it one of the caller's objects, which a record holds? */
static inline bool planner_holds(const Planner *planner, unsigned object) {
    return planner->pair.outside_pointers && object > planner->pair.globals.count &&
           object < planner->pool.object_count;
}

/* expect.c */

/* Moves the caller's objects to the stage, with that one at its very end. Returns how many bytes they take.
 */
uint32_t planner_stage_objects(Planner *planner, unsigned last);
void planner_evaluate(Planner *planner);
/* Is the source defined in that row, and can the harness repeat the run? */
bool planner_can_keep(const Planner *planner, unsigned row);
/* Makes room for so many records of the expectation's size. */
void planner_reserve(Planner *planner, size_t count, Arena *arena);
/* Makes records of the rows that can be kept, until there are `most`. */
void planner_keep_rows(Planner *planner, size_t most);

/* tight.c */

/* An input, with the bytes of one object that the source needs on it. */
typedef struct {
    Input input;
    unsigned object;
    uint64_t needed;
} TightRun;
typedef VEC(TightRun) TightRuns;

/* For each of the caller's objects, the row of the last evaluation that accesses the most of it. */
TightRuns planner_choose_tight_runs(const Planner *planner, Arena *arena);
/* Fills in the expectation, with a record in which that object ends at the guard; or with none. */
void planner_add_tight_record(Planner *planner, const TightRun *run, Arena *arena);
