/* How much a bug matters. */
#pragma once

#include "triage/c/lift.h"
#include "triage/cause/cause.h"

/* The worst comes first. */
typedef enum {
    SEVERITY_WRONG_IN_C,
    SEVERITY_CRASH_FROM_C,
    SEVERITY_SERIOUS, /* a wrong value, a crash or a hang, in a pass that runs by default */
    SEVERITY_POISON_ONLY,
    SEVERITY_UNUSUAL, /* it was seen only with an unusual type, or with an option for the pass */
    SEVERITY_NON_DEFAULT_PASS,
    SEVERITY_NEEDS_UNDEF,
    SEVERITY_DESIGN_GAP,
    SEVERITY_CANNOT_SELECT,
    SEVERITIES
} Severity;

const char *severity_name(Severity severity);
/* SEVERITIES if there is none of that name, or `name` is NULL. */
Severity severity_named(const char *name);
/* A heading for the bugs of that severity. */
const char *severity_heading(Severity severity);

typedef struct {
    Severity severity;
    const char *design_gap; /* the one that the bug belongs to, as a sentence; or NULL */
    Answer survives_o2;
    CProgram program;
} Impact;

/* `most_lifted` is the number of cases that lifting may try. */
Impact impact_assess(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                     size_t most_lifted, Arena *arena);
/* What lifting makes of a severity; only some are worth it. */
bool severity_is_worth_lifting(Severity severity);
Severity severity_once_lifted(Severity severity, FailureKind kind, const Lifted *lifted);
/* The part of impact_assess which each tool does in its own way. */
Impact impact_of_pass(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                      Arena *arena);
Impact impact_of_back_end(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                          Arena *arena);
