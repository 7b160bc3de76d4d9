/* A bug, and its directory: original.ll, reduced.ll, pair.ll, test.ll, report.md and bug.json. */
#pragma once

#include "oracle/explain.h"
#include "reduce/reduce.h"
#include "report/replay.h"

enum { BUG_FORMAT = 1 };

typedef struct {
    const Optimizer *optimizer;
    Finding finding;
    const char *id, *pass, *signature, *title;
    const char *reduced;     /* the file, beginning with its RUN line */
    const char *output;      /* what `opt` printed for it */
    Explanation explanation; /* of a miscompilation */
    size_t instructions;
    Sightings releases; /* from bug_try_releases */

    /* Where it came from. The caller fills these in. */
    const char *original, *tool;
    const char *origin; /* the campaign that its hits are counted under; or NULL */
    bool from_seed;
    uint64_t seed, case_number;
} Bug;

/* The pass that the signature names, and a hash of it. */
const char *bug_id(const char *signature, Arena *arena);

/* False unless the failure shows again, from the text of the reduced case, with the real `opt`. */
bool bug_confirm(Triage *triage, const Reduced *reduced, Bug *bug, Arena *arena);

/* A crash, a hang or invalid output on a module that our IR cannot hold. */
Bug bug_of_module(const Optimizer *optimizer, Finding finding, const char *pass, const char *module,
                  Arena *arena);

/* Finds which of the `installed` releases have the bug too. */
void bug_try_releases(Bug *bug, Optimizers installed, Oracle *oracle, Arena *arena);

/* "; RUN: opt -S -passes=... %s", without the end of the line. */
const char *bug_run_line(const Optimizer *optimizer, const char *pipeline, Arena *arena);
/* The case, after its RUN line. */
const char *bug_case_file(const Optimizer *optimizer, const char *pipeline, const IrCase *subject,
                          Arena *arena);

/* The files that may be in a bug's directory. */
extern const char bug_file_names[];
/* Writes the files into `directory`, which must exist; bug.json comes last. */
bool bug_write(const Bug *bug, const char *directory, Error *error);

/* report.c and lit_test.c */
const char *bug_title(const Bug *bug, Arena *arena);
const char *bug_report(const Bug *bug, Arena *arena);
const char *bug_lit_test(const Bug *bug, Arena *arena);
/* bug.json has one for each of the other files, as it was written. */
const char *bug_checksum(const Text *contents, Arena *arena);
