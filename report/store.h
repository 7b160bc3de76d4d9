/* A directory of bugs, one directory for each. */
#pragma once

#include "report/bug.h"

typedef struct BugRecord BugRecord;
typedef VEC(BugRecord) BugRecords;

/* What bug.json says. */
struct BugRecord {
    const char *id, *directory, *title, *pass, *pipeline, *version;
    const char *signature_pass; /* which differs from `pass` for a fault in shared code */
    OpSet operations;           /* of the source, as its signature has them */
    FailureKind kind;
    Answer needs_undef;
    uint64_t hits, instructions;
    OptConfig config;
    Sightings releases;
    const char *fixed_in; /* the oldest version in which `ubcorpus check --record` saw it fixed; or NULL */
    BugRecords variants;  /* its other shapes */
};

/* Where a directory keeps its bugs: below `bugs` if it is a campaign's, else in itself. */
const char *store_bugs_directory(const char *directory, Arena *arena);
/* Appends the bugs in a campaign's directory, in a directory of bugs, or in one bug's own. Those that need no
 * undef come first. */
bool store_read(const char *directory, BugRecords *records, Error *error);
/* The same for a directory that a user names: one that holds only other things is taken for a mistake. */
bool store_read_given(const char *directory, BugRecords *records, Error *error);
/* The directories of a bug's variants. Each is laid out like a bug's own. */
StringList store_variant_directories(const char *bug_directory, Arena *arena);
/* A bug's shapes are numbered from 0, which is the bug itself, to its number of variants. */
static inline const BugRecord *store_shape(const BugRecord *bug, size_t number) {
    return number ? &bug->variants.items[number - 1] : bug;
}
/* Gives the record those shapes of another that it lacks. Nothing is written. */
void store_add_shapes(BugRecord *bug, const BugRecord *other, Arena *arena);
bool store_read_file(const BugRecord *record, const char *name, Text *contents, Error *error);

/* One of its files, with all that is needed to run it on that optimizer. */
bool store_read_reproducer(const BugRecord *bug, const char *name, const Optimizer *optimizer,
                           Reproducer *reproducer, Error *error);
/* Counts more hits of a bug, under the campaign that had them. */
bool store_add_hits(const char *bug_directory, const char *origin, uint64_t hits, Error *error);
/* Notes what a release was seen to do. */
bool store_record_sighting(const BugRecord *bug, Sighting sighting, Error *error);

/* merge.c. Unites the bug with the one that is at `home`, if any. The result does not depend on the order in
 * which bugs are merged, or on how often. */
bool store_merge(const char *home, const BugRecord *bug, Error *error);

/* export.c. Writes a lit suite. Each test whose `expected_to_fail` is set is marked so. */
bool store_export(const char *directory, BugRecords records, const bool *expected_to_fail, Error *error);
