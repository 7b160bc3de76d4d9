/* The least change to a wrong target that makes it right, found by experiment. */
#pragma once

#include "triage/triage.h"

typedef enum {
    REPAIR_NONE,
    REPAIR_DROP_FLAG,
    REPAIR_DROP_ATTRIBUTE, /* or metadata */
    REPAIR_FREEZE,
    REPAIR_DEFINE_LANES, /* of a constant that has undef or poison in it */
} RepairKind;

typedef struct {
    RepairKind kind;
    IrRef place;   /* the value of the wrong target that is changed; IR_NONE for the function, or for many */
    IrFlags flags; /* that are dropped */
    const char *mistake;   /* what LLVM did wrong: "keeps ninf on the new fmul" */
    const char *change;    /* "dropping ninf from %r" */
    const IrCase *target;  /* the corrected one */
    VerdictKind verdict;   /* on that target */
    bool assumes_no_undef; /* the verdict leaves out arguments that are undef */
} Repair;

static inline bool repair_drops_promise(const Repair *repair) {
    return repair->kind == REPAIR_DROP_FLAG || repair->kind == REPAIR_DROP_ATTRIBUTE;
}

/* The finding is a miscompilation of a case. */
Repair repair_find(const Triage *triage, const Finding *finding, Arena *arena);
/* Gives the solver more time on a repair that was found, for a report. The verdict may become incorrect. */
void repair_prove(const Triage *triage, const Finding *finding, Repair *repair, Arena *arena);
/* A quicker search, for a flag or an attribute only. It proves nothing. */
Repair repair_find_promise_to_drop(const Triage *triage, const Finding *finding, Arena *arena);
