/* When two failures are one bug. When in doubt they are two, because a false "known" loses a bug. */
#pragma once

#include "triage/cause/experiment.h"

/* What a bug is known by, in one build of LLVM. */
typedef struct {
    const char *mistake; /* one word; see cause_mistake */
    Cures cures;         /* its narrowest; empty if it has none, or LLVM cannot be traced */
    bool is_narrow;      /* they do not turn off much of a pass */
    const char *signature;
    Cures runners_up; /* narrow ones in other functions */
} Identity;

/* A failure that can be run again. */
typedef struct {
    const Identity *identity;
    Experiment *experiment; /* NULL if LLVM cannot be traced */
} Specimen;

typedef enum { CAUSES_UNRELATED, CAUSES_RELATED, CAUSES_SAME } CauseRelation;

/* Does one of the cures mend the failure? */
bool specimen_is_cured_by(Specimen specimen, Cures cures);
/* A function that crashes on unreachable code lacks one check, though each path to it has cures of its own.
 * So such a bug is known by its signature, up to the name of that function. NULL for any other failure. */
const char *specimen_place_of_unreachable_crash(Specimen specimen);
/* Two are the same if each is cured by the other's cures, and their mistakes agree. Ranking is not exact, so
 * for one of the two a runner-up will do. They are related if only one is cured, or the mistakes differ. */
CauseRelation same_cause(Specimen one, Specimen other);
