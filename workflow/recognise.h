/* Finding the stored bug that has the same cause as a failure. A name does not show that, so the stored bug's
 * reproducer is run again. */
#pragma once

#include "workflow/specimens.h"

typedef struct {
    BugRecords bugs;
    bool needs_cures; /* without them no bug of it is recognised, however alike two look */
    Specimens specimens;
    Map listed; /* the directories that catalog_refresh has come to, by the hash of their paths */
} Catalog;

Catalog catalog_of(BugRecords bugs, Arena *arena);
/* Adds the bugs that have come into the directory since the last call, which may be another process's. */
bool catalog_refresh(Catalog *catalog, const char *directory, Error *error);
/* The corpus that comes with ubhunt. It is empty if that is not installed. */
Catalog catalog_of_shipped_corpus(Arena *arena);

/* The stored bug with the same cause; or NULL. The IDs of those that are only related are added to `related`.
 */
BugRecord *catalog_find(Catalog *catalog, const Triage *triage, Specimen specimen, const char *pass,
                        StringList *related, Arena *arena);

/* A failure whose own cures are not known. */
typedef struct {
    Experiment *experiment;
    const char *mistake; /* NULL until it is needed */
    const char *likely;  /* the ID of a bug to be tried first; or NULL */
    /* Once a bug is found: its shape whose cures mend the failure, and those cures. */
    const BugRecord *shape;
    const Identity *identity;
} Screening;

/* The stored bug whose narrow cure mends the failure, and whose mistake it shares; or NULL. This is quick,
 * since it looks for no cure. */
BugRecord *catalog_screen(Catalog *catalog, const Triage *triage, Screening *screening);

/* An ID like that one which no bug of the catalog goes by. */
const char *catalog_unused_id(const Catalog *catalog, const char *id, Arena *arena);
/* Does any shape of a stored bug have that signature? */
bool catalog_has_signature(const BugRecord *stored, const char *signature);
