/* Finding the cures of a failure, and ranking them by how little else they change. */
#pragma once

#include "compiler/cure/cure.h"
#include "triage/cause/fault.h"
#include "triage/cause/identity.h"

typedef enum { SUSPECT_FOLD, SUSPECT_ANALYSIS, SUSPECT_LAST_CHANGE, SUSPECT_CALLEE } SuspectRole;

/* A function of LLVM that may need the fix. A cure lies in it, unless it only made the last change, or is the
 * callee whose answer a best cure overrules. */
typedef struct {
    SourcePlace place;
    SuspectRole role;
} Suspect;

enum { MOST_SUSPECTS = 3, MOST_NARROWEST = 3 };

typedef struct {
    VEC(Suspect) suspects; /* the best first */
    Cures
        narrowest; /* of those in the first suspect, or for a vectorizer in any; empty if no cure was found */
    bool is_narrow;    /* they leave nearly all of the pass's other work as it is */
    Cures runners_up;  /* the best of each other suspect, if it is narrow too */
    Cures of_suspects; /* the best of each suspect, narrow or not */
    const char *why_none;
} Diagnosis;

/* `fault` is what the tracer saw, which only weighs in the ranking. If `known` is not NULL and its cures mend
 * the failure, there is no search. */
Diagnosis cures_find(const Triage *triage, const Finding *finding, const char *pass, const Fault *fault,
                     const Identity *known, Arena *arena);
/* The best cures of a failure that is not reduced, or as many as are found by the deadline. They live in the
 * experiment's arena. */
Diagnosis cures_of_original(Experiment *experiment, const char *pass, double deadline);
const char *suspect_role_name(SuspectRole role);
