/* A directory of bugs, one directory for each. */
#pragma once

#include "report/bug.h"

typedef struct BugRecord BugRecord;
typedef VEC(BugRecord) BugRecords;

/* What bug.json says. */
struct BugRecord {
    const char *id, *directory, *title, *pass, *pipeline, *version;
    const char *summary;        /* one sentence on the counterexample; or NULL */
    const char *signature_pass; /* which differs from `pass` for a fault in shared code */
    OpSet operations;           /* those of its signature */
    Identity identity;
    VEC(Identity) in_other_builds;      /* which `ubcorpus check --record` has found */
    StringList former_ids;              /* of the bugs that were merged into it */
    const char *status, *status_detail; /* the detail may be NULL */
    const char *known_as, *upstream;    /* or NULL */
    Severity severity;                  /* the worst of its shapes */
    bool needs_c_flags;      /* its C program fails only with more than a level and an architecture */
    const char *lifted_with; /* the version with which `ubcorpus check --record` last lifted it; or NULL */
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
/* Appends the bugs in a campaign's directory, in a directory of bugs, or in one bug's own. The most severe
 * come first. */
bool store_read(const char *directory, BugRecords *records, Error *error);
/* The same for a directory that a user names: one that holds only other things is taken for a mistake. */
bool store_read_given(const char *directory, BugRecords *records, Error *error);
/* The directories of a bug's variants. Each is laid out like a bug's own. */
StringList store_variant_directories(const char *bug_directory, Arena *arena);
/* A bug's shapes are numbered from 0, which is the bug itself, to its number of variants. */
static inline const BugRecord *store_shape(const BugRecord *bug, size_t number) {
    return number ? &bug->variants.items[number - 1] : bug;
}
/* What that version was seen to do with the shape; or NULL. */
const Sighting *store_sighting(const BugRecord *shape, const char *version);
/* The newest version that was tried on the bug, if that has fixed all its shapes; else NULL. */
const char *store_fixed_by_newest(const BugRecord *bug);
/* Its address on the tracker; NULL unless it is marked as filed. */
const char *store_filed_at(const BugRecord *bug);
/* The bug that has the ID, or else the one that it was merged into; or NULL. */
BugRecord *store_bug_with_id(BugRecords bugs, const char *id);
/* The most severe first, and of those the ones that are still to be filed. What the newest LLVM has fixed
 * comes last. */
void store_sort(BugRecords records);
bool store_same_reproducer(const BugRecord *shape, const BugRecord *other, Arena *arena);
/* Gives the record those shapes of another that it lacks. Nothing is written. */
void store_add_shapes(BugRecord *bug, const BugRecord *other, Arena *arena);
bool store_read_file(const BugRecord *record, const char *name, Text *contents, Error *error);

/* One of its files, with all that is needed to run it on that optimizer. */
bool store_read_reproducer(const BugRecord *bug, const char *name, const Optimizer *optimizer,
                           Reproducer *reproducer, Error *error);
/* Counts more hits of a bug, under the campaign that had them. */
bool store_add_hits(const char *bug_directory, const char *origin, uint64_t hits, Error *error);
/* Gives the bug a status, such as "filed". `detail` may be NULL. */
bool store_mark(const BugRecord *bug, const char *status, const char *detail, Error *error);
/* If the bug is marked as a duplicate of `old_id`, it becomes one of `new_id`. */
bool store_redirect_mark(const char *bug_directory, const char *old_id, const char *new_id, Error *error);
/* Notes what a release was seen to do, in the record and in the report. */
bool store_record_sighting(const BugRecord *bug, Sighting sighting, Error *error);

/* Notes what lifting with that version has shown, in the record and in the report. */
bool store_record_lifting(const BugRecord *shape, const char *version, const Lifted *lifted, Error *error);
/* Notes the shape's cures in the build of that version. */
bool store_record_identity(const BugRecord *shape, const char *version, const Identity *identity,
                           Error *error);

/* merge.c. Unites the bug with the one that is at `home`, if any, under that ID. The result does not depend
 * on the order in which bugs are merged, or on how often. */
bool store_merge(const char *home, const char *id, const BugRecord *bug, Error *error);

typedef enum { TEST_PASSES, TEST_FAILS, TEST_FAILS_WITH_UBCHECK } TestOutcome;
/* export.c. Writes a lit suite. Each test that is expected to fail is marked so. */
bool store_export(const char *directory, BugRecords records, const TestOutcome *expected, Error *error);
