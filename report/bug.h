/* A bug, and the files of its directory. */
#pragma once

#include "report/replay.h"
#include "triage/cause/impact.h"
#include "triage/cause/sweep.h"
#include "triage/judge.h"

enum { BUG_FORMAT = 1, REPORT_MOST_LINES = 150 };

/* Where a bug came from. */
typedef struct {
    const char *tool;
    const char *original;       /* the file before it was reduced */
    const char *campaign;       /* the name that its hits are counted under; NULL if it came from a file */
    uint64_t seed, case_number; /* in that campaign */
    const char *remark;         /* on how it is related to the program that it was found in; or NULL */
} BugOrigin;

typedef struct {
    const Optimizer *optimizer;
    Finding finding;
    const char *pass; /* the guilty one */

    const char *reduced; /* the file, beginning with its RUN line if it has a pipeline */

    /* These are set once it is confirmed. */
    const char *id, *title;
    Cause cause;
    bool has_slid;           /* its cures do not mend the failure that it was reduced from */
    Description description; /* of the one wrong step */

    /* These are set for filing. */
    BugOrigin origin;
    Impact impact;
    Sweep sweep;
    bool step_needs_context; /* the pipeline gets the source of the wrong step right */
    const IrCase
        *smaller_step;  /* the source of the wrong step, if it is smaller and fails by itself; or NULL */
    Sightings releases; /* from bug_try_releases */
    const Optimizer *baseline; /* which gets it right; or NULL */
    const char *baseline_output;
    const char *known_as,
        *upstream; /* its ID in the shipped corpus, and its address on LLVM's tracker; or NULL */
    StringList
        related; /* the IDs of stored bugs that share a cure with it, but were not seen to be the same */
    const char *function; /* of a whole program, in which the fault was found; or NULL */
    bool is_variant;      /* it is another shape of a stored bug, which gets its hits */
} Bug;

/* Finds which of the `installed` releases have the bug too. */
void bug_try_releases(Bug *bug, Optimizers installed, Oracle *oracle, Arena *arena);

/* The files that may be in a bug's directory. */
extern const char bug_file_names[];
/* Writes the files into `directory`. One that is new appears whole; in one that exists, bug.json is written
 * last. */
bool bug_write(const Bug *bug, const char *directory, Error *error);
/* Writes a copy of a known bug's directory, with the bug's ID and origin. */
bool bug_copy_known(const Bug *bug, const char *known, const char *directory, Error *error);
/* bug.json has one for each of the other files, as it was written. */
const char *bug_checksum(const Text *contents, Arena *arena);

/* markdown.c, lit_test.c and upstream_test.c */
const char *bug_report(const Bug *bug, Arena *arena);
const char *bug_lit_test(const Bug *bug, Arena *arena);
const char *bug_upstream_test(const Bug *bug, Arena *arena);
/* markdown.c. A report with the sentence that says which known bug it is. */
const char *bug_report_as_known(const char *report, const Bug *bug, Arena *arena);
/* markdown.c. A report that says where the bug was filed; or with NULL, one that does not. */
const char *bug_report_as_filed(const char *report, const char *address, Arena *arena);
/* releases.c. `version` is the one in which the bug was found. */
void report_add_releases(Text *text, Sightings releases, const char *version, const Tool *tool);
/* The report with its list of releases made anew. */
const char *bug_report_with_releases(const char *report, Sightings releases, const char *version,
                                     const Tool *tool, Arena *arena);
/* from_c.c. A program of more lines than that is left to its own file. */
#define REPORT_C_NOT_TRIED "C was not tried"
void report_add_c_program(Text *text, const CProgram *program, size_t most_lines);
const char *bug_report_with_c_program(const char *report, const CProgram *program, Arena *arena);
/* sweep.c. A pair of more lines than that is left to its own file. */
void report_add_sweep(Text *text, const Sweep *sweep, size_t most_lines);
/* lit_test.c. Adds a comment in which lit and FileCheck find no directive. */
void lit_add_comment(Text *text, const char *comment);
/* The RUN line, and comments that say what is wrong. */
Text lit_test_heading(const Bug *bug, Arena *arena);
/* The printed lines of a module's function, from its signature to the last before the closing brace. */
StringList lit_lines_of_function(const char *module, const char *name, Arena *arena);
/* upstream_test.c. The reduced module, with its function named for what it does. */
const char *bug_renamed_module(const Bug *bug, Arena *arena);

/* llc_test.c: the two tests, for a bug in a back end. */
const char *bug_llc_lit_test(const Bug *bug, Arena *arena);
const char *bug_llc_upstream_test(const Bug *bug, Arena *arena);
/* The instructions and labels of a function, with single spaces. */
StringList llc_lines_of_function(const char *assembly, const char *name, Arena *arena);

/* "[InstCombine] foldX goes wrong" gives "foldX goes wrong". */
const char *bug_title_without_tag(const Bug *bug);
