/* The cause of a finding: the step, the place in LLVM and the mistake. It names and titles a bug. */
#pragma once

#include "triage/cause/fault.h"
#include "triage/cause/needs.h"
#include "triage/cause/repair.h"
#include "triage/signature.h"

struct Cause {
    Step step;
    Fault fault;
    Repair repair; /* of the step's target */
    Needs needs;
    Signature signature;
    const char
        *key;       /* one line, which the findings of one cause share. Without a place it is the signature */
    const char *id; /* a name for the part of LLVM, and a hash of the key */
};

/* Code that many passes call. A fault in it has the same ID, whichever pass shows it. */
typedef struct {
    const char *file_prefix, *name, *tag;
} SharedCode;

/* NULL if the source file is no such code. */
const SharedCode *cause_shared_code_in(const char *file);

/* The finding is reduced, and `pass` is its guilty pass. */
Cause cause_find(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
/* title.c. "[InstCombine] foldFNegIntoConstant keeps ninf on the new fmul". `symptom` is the judge's own
 * title. */
const char *cause_title(const Cause *cause, const char *pass, const char *symptom, Arena *arena);
/* Is the target only more poisonous than the source, or wrong only where poison is about? */
bool cause_only_shows_as_poison(const Cause *cause);
/* The function's name without its class, unless it would then say nothing. */
const char *cause_short_name(const char *function);
