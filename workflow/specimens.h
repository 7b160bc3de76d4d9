/* The reproducers of stored bugs, ready to be run again under a cure. Cures belong to one build of LLVM. If a
 * record's are for another, they are found again, and kept in the user's cache. */
#pragma once

#include "report/store.h"

typedef struct {
    Map shapes; /* by the hash of the directory */
    Arena *arena;
} Specimens;

/* The shape's identity, if its record or the cache has cures for the build that the experiment runs; else
 * NULL. It runs nothing. */
const Identity *specimens_known_identity(Specimens *specimens, const Triage *triage, const BugRecord *record,
                                         Experiment *experiment);
/* NULL if the triage's LLVM does not fail on the shape, or cannot be traced. */
Experiment *specimens_experiment(Specimens *specimens, const Triage *triage, const BugRecord *record);
/* Its identity is NULL if the triage's LLVM does not fail on the shape. */
Specimen specimens_get(Specimens *specimens, const Triage *triage, const BugRecord *record);

/* record.c. Finds the cures of the bug's shapes in the triage's LLVM, and writes them into its records. */
bool specimens_record_cures(const Triage *triage, const BugRecord *bug, Error *error);
/* Looks for a C program for a bug that has none, unless that was done with this LLVM before, and writes what
 * it finds into the bug's directory. */
bool specimens_record_lifting(const Triage *triage, const BugRecord *bug, Error *error);
