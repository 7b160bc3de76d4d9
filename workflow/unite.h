/* Deciding, before anything is written, which bugs of a merge have one cause. */
#pragma once

#include "workflow/recognise.h"

/* Where a bug goes: into the directory of a bug with the same cause, or into a new one. */
typedef struct {
    const char *directory, *id;
} Home;

/* A home for each of the `incoming` bugs, among or beside those that are in `bugs`, which are `own`. The
 * triage's LLVM is run on their reproducers. Two that it cannot compare are united only if they share an ID
 * or a cure. */
Home *unite_bugs(const Triage *triage, const char *bugs, BugRecords own, BugRecords incoming, Arena *arena);
