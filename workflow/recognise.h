/* Finding the stored bug that has the same cause as a new one. A name does not show that: the stored bug may
 * be fixed in this LLVM, or have been named by its shape. So its reproducer is run again. */
#pragma once

#include "base/map.h"
#include "report/store.h"

typedef struct {
    BugRecords bugs;
    bool trusts_causes; /* a cause that was stored for this very version is not found again */
    /* Also try bugs whose stored cause is missing, or is from another release. That takes about a third of a
     * second for each, once. */
    bool is_thorough;
    Map causes; /* what each shape was seen to have in the optimizer under test, by its directory */
    Arena *arena;
} Catalog;

/* The corpus that comes with ubhunt. It is empty if that is not installed. */
Catalog catalog_of_shipped_corpus(Arena *arena);
/* The stored bug; or NULL. */
BugRecord *catalog_find(Catalog *catalog, const Triage *triage, const Bug *bug);
/* Does any shape of a stored bug have that signature? */
bool catalog_has_signature(const BugRecord *stored, const char *signature);
