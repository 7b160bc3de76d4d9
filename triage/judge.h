/* A judge knows one way in which a subject can fail. Blame, reduction, confirmation and reports go through
 * this table, and so work for every judge. */
#pragma once

#include "oracle/explain.h"
#include "triage/signature.h"
#include "triage/trial.h"

/* A failure in words, for a report. What does not apply is NULL. */
typedef struct {
    const char *title;    /* without the name of the pass. Of a pair, it says only what the rewrite does */
    const char *verb;     /* what LLVM does to the file, as in "crashes on" */
    const char *reason;   /* a word or a line, for bug.json */
    const char *summary;  /* one sentence on what goes wrong */
    const char *pair;     /* a module with @src and @tgt */
    const char *evidence; /* a log, to be shown as it is */
    StringList notes;     /* paragraphs of Markdown */
    const Explanation *counterexample;
    const char *assembly;       /* that the back end gives */
    const Execution *execution; /* of that code */
    bool may_be_of_caller; /* the fault may be in how a value is passed. The assembly then has `main` too */
} Description;

typedef struct {
    /* Can it examine the subject? If not, `why` says what is in the way. NULL if it takes every subject. */
    bool (*supports)(Subject subject, Error *why);
    /* Looks at the finding's subject and result, and says how it fails, if it does. It may set the
     * verdict. */
    FailureKind (*decide)(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena);
    /* Are two of its findings of one kind the same failure? NULL if they always are. */
    bool (*same_failure)(const Finding *one, const Finding *other);

    /* The triage that sees its finding again, if that is not the usual one; or NULL. */
    Triage (*narrow)(const Triage *triage, const Finding *finding);
    bool needs_unreachable_blocks; /* they may matter to its failures, though reducing a case drops them */
    /* Its subjects are whole programs. One fails only if many steps work together, and is right only if it
     * has run to its end. */
    bool runs_programs;
    /* It cannot see undefined behaviour. So its subjects are cut only in ways that add none, and its findings
     * are not filed. */
    bool is_unsure;

    /* Finds the first candidate that fails alike. Most judges use trial_in_groups. */
    size_t (*first_alike)(const Trial *trial, Subjects candidates, Arena *scratch);
    /* A case is reduced in rounds, numbered from 0. Sets the options for one, or says that there are no more.
     * NULL for a single round. */
    bool (*plan_round)(const Triage *triage, const Finding *best, unsigned round, JudgeOptions *options);

    /* Looks in the finding's module for a case on which another judge sees the same fault, and if there is
     * one makes that the finding. Returns the function that it came from, or NULL. May itself be NULL. */
    const char *(*hand_over)(const Triage *triage, Finding *finding, double deadline, Arena *arena);

    /* Shows the failure in some independent way, before it is reported; or NULL. */
    bool (*confirm)(const Triage *triage, Finding *finding, Arena *arena);
    /* These two are NULL for a judge whose findings are not filed as bugs. `explain` may simplify the
     * counterexample. */
    Description (*explain)(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena);
    Signature (*sign)(const Finding *finding, const char *pass, Arena *arena);
} Judge;

extern const Judge judge_of_compiler, judge_of_refinement, judge_of_execution, judge_of_behaviour,
    judge_of_native, judge_of_module, judge_of_user_test;

const Judge *judge_with_id(JudgeId id);
/* The finding must be a failure. */
const Judge *judge_of(const Finding *finding);
bool judge_supports(JudgeId judge, Subject subject, Error *why);
/* The finding must be a failure. */
bool judge_confirms(const Triage *triage, Finding *finding, Arena *arena);
