/* A bug, and its directory: original.ll, reduced.ll, pair.ll, test.ll, report.md and bug.json. */
#pragma once

#include "report/replay.h"
#include "triage/judge.h"

enum { BUG_FORMAT = 1 };

/* Where a bug came from. */
typedef struct {
    const char *tool;
    const char *original;       /* the file before it was reduced */
    const char *campaign;       /* the name that its hits are counted under; NULL if it came from a file */
    uint64_t seed, case_number; /* in that campaign */
} BugOrigin;

typedef struct {
    const Optimizer *optimizer;
    Finding finding;
    const char *pass;    /* the guilty one */
    const char *reduced; /* the file, beginning with its RUN line if it has a pipeline */

    /* These are set once it is confirmed. */
    const char *id, *title;
    Signature signature;
    Description description;

    BugOrigin origin;
    Sightings releases; /* from bug_try_releases */
} Bug;

/* Finds which of the `installed` releases have the bug too. */
void bug_try_releases(Bug *bug, Optimizers installed, Oracle *oracle, Arena *arena);

/* The files that may be in a bug's directory. */
extern const char bug_file_names[];
/* Writes the files into `directory`. One that is new appears whole; in one that exists, bug.json is written
 * last. */
bool bug_write(const Bug *bug, const char *directory, Error *error);
/* bug.json has one for each of the other files, as it was written. */
const char *bug_checksum(const Text *contents, Arena *arena);

/* markdown.c and lit_test.c */
const char *bug_report(const Bug *bug, Arena *arena);
const char *bug_lit_test(const Bug *bug, Arena *arena);
