/* A directory of bugs, one directory for each. */
#pragma once

#include "corpus/bug.h"

/* What bug.json says. */
typedef struct {
    const char *id, *title, *kind, *pass, *signature;
    Answer needs_undef;
    uint64_t hits, instructions;
} BugRecord;

typedef VEC(BugRecord) BugRecords;

/* Those that need no undef come first. */
bool corpus_read(const char *directory, BugRecords *records, Error *error);
/* Adds the bug, whose directory appears whole; or if its signature is known, counts a hit. */
bool corpus_add(const char *directory, const Bug *bug, bool *is_new, Error *error);
