/* The conditional jumps that one run of LLVM makes, each of which might be a cure if it went the other way.
 */
#pragma once

#include "compiler/cure/lab.h"

/* One way that one jump went. */
typedef struct {
    Cure cure; /* it forces the other way */
    LabFunction function;
    uint64_t jump, destination; /* in the server's memory */
    size_t time;                /* how many other branches were seen before it */
    double rarity;              /* from 0 to 1; see branches_rate */
} Branch;

typedef VEC(Branch) Branches;

/* Those in LLVM's passes, analyses and back ends, in the order in which the run first made them. */
Branches branches_of_run(Lab *lab, LabServer *server, const Text *input, double seconds, Arena *arena);
/* Runs other inputs, one after another. A branch's rarity is how late it is first made, and 1 if it never is.
 */
void branches_rate(LabServer *server, Branches branches, const Text *inputs, size_t count, double seconds,
                   Arena *arena);
/* For each cure, whether the run comes to its jump. */
bool *branches_reached(Lab *lab, LabServer *server, Cures cures, const Text *input, double seconds,
                       Arena *arena);
/* The function whose answer the cure's jump tests. Its symbol is NULL unless that was called just before, and
 * may decide something. */
LabFunction branches_asked_by(Lab *lab, const LabServer *server, const Cure *cure, Arena *arena);
