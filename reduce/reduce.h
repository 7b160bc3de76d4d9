/* Shrinking a finding, without leaving its bug. It works for any subject and any judge. */
#pragma once

#include "reduce/module/delta.h"
#include "triage/triage.h"

typedef struct {
    double deadline; /* after which the best so far is the result */
    /* To save time, candidates share modules, and one that is slow counts as hung. The result may then not
     * fail when it is run alone and with the full time. A careful reduction does neither. */
    bool is_careful;
    /* The solver seldom makes a case smaller. With this, it is given up once a few of its budgets bring
     * nothing. */
    bool limits_solver;
    bool keeps_program;     /* under a judge that is unsure, a module is not given up for a case */
    const Triage *baseline; /* an optimizer that must go on getting it right; or NULL */

    /* Called with each finding that is smaller than the last; may be NULL. */
    void (*progress)(void *state, const Finding *finding);
    /* Called for a module that stops failing once the loaded LLVM has printed it. Returns the module, cut by
     * other means, or NULL; may itself be NULL. */
    const char *(*cut_elsewhere)(void *state, const Triage *triage, const Finding *finding,
                                 const ModuleTest *test);
    void *state;
} ReduceOptions;

typedef struct {
    Finding finding;
    const char *pass;     /* the guilty one; NULL if the finding has no pipeline */
    const char *function; /* of a whole program, in which the fault was found; or NULL */
    bool is_uncut;        /* the subject is a module that nothing was able to cut */
} Reduced;

/* Cuts a module until one of its functions fails as a case, removes undef if the bug allows it, cuts the
 * pipeline down to the guilty pass, and shrinks the case until no reduction applies. The result fails alike,
 * and has no more undef. */
Reduced reduce_finding(const Triage *triage, Finding finding, ReduceOptions options, Arena *arena);

/* The two steps of that, in case/reduce_case.c and module/reduce_module.c. The second ends as soon as the
 * subject has become a case. */
void reduce_case(const Triage *triage, Reduced *reduced, const ReduceOptions *options, JudgeOptions judging,
                 Arena *arena);
void reduce_module(const Triage *triage, Reduced *reduced, const ReduceOptions *options, JudgeOptions judging,
                   Arena *arena);
