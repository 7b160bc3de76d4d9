/* What compiles a lifted case: clang, and the optimizer under test, with and without the bug's cures. */
#pragma once

#include "triage/c/clang.h"
#include "triage/triage.h"

enum { TOOLCHAIN_CURES = 3 };

/* The options of clang that a search is made for. */
typedef struct {
    const char *cpu; /* for a bug in a pass; or "" */
    IrFlags float_flags;
} CSetting;

/* What tells a bug from others. */
typedef struct {
    Cures cures;
    bool needs_poison; /* in its source */
} BugTraits;

/* It points into itself, so it must not be copied. */
typedef struct {
    const Triage *triage;
    const Finding *finding;
    LlcOptions target; /* with clang's level */
    Clang clang;
    IrFlags float_flags;
    bool needs_poison;
    Optimizer *plain;                /* without the user's options */
    const Pipeline *middle_end;      /* what clang runs at that level */
    const Pipeline *without_options; /* the finding's pipeline */
    Optimizer *quick, *quick_plain;  /* the triage's and `plain`, for many runs: see triage_with_forks */
    /* The same as `plain`, each under one cure. None if the bug has no cure. */
    size_t cure_count;
    Optimizer cured[TOOLCHAIN_CURES];
    ForcedRun forced_runs[TOOLCHAIN_CURES];
    Optimizer plain_program;
} Toolchain;

void toolchain_open(Toolchain *toolchain, const Triage *triage, const Finding *finding, BugTraits bug,
                    CSetting setting, Arena *arena);

static inline bool toolchain_tests_back_end(const Toolchain *toolchain) {
    return !toolchain->finding->pipeline->tool->writes_ir;
}
