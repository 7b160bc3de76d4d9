/* Subjects, and what is found when they are tested. */
#pragma once

#include "compiler/run/result.h"
#include "oracle/oracle.h"

/* The thing that is tested: a case in our IR, or the text of a module, which may hold anything. Exactly one
 * of the two is set. */
typedef struct {
    IrCase *ir;
    const char *module;
} Subject;

typedef VEC(Subject) Subjects;

/* The subject as a module, in the syntax of that release. */
const char *subject_text(Subject subject, unsigned release, Arena *arena);
size_t subject_instruction_count(Subject subject);
Subject subject_copy(Subject subject, Arena *arena);

typedef enum {
    FAILURE_NONE,
    FAILURE_MISCOMPILE,
    FAILURE_CRASH,
    FAILURE_HANG,
    FAILURE_INVALID,
    FAILURE_INTERESTING, /* to the user's own test. No bug is stored with this kind */
} FailureKind;

const char *failure_name(FailureKind kind);
/* FAILURE_NONE if no stored bug can have a kind of that name. */
FailureKind failure_named(const char *name);

typedef enum { ANSWER_UNDECIDED, ANSWER_NO, ANSWER_YES } Answer;

/* The ways in which a subject can fail. Each has a judge, in triage/judges/. */
typedef enum {
    JUDGE_NONE,
    JUDGE_COMPILER,   /* the compiler crashes, hangs or writes invalid IR */
    JUDGE_REFINEMENT, /* the target does not refine the source */
    JUDGE_EXECUTION,  /* compiled code does something else than its source */
    JUDGE_BEHAVIOUR,  /* a whole program does something else once it is optimized */
    JUDGE_NATIVE,     /* the same, of a program that only the machine itself can run */
    JUDGE_MODULE,     /* a function is miscompiled only within its module */
    JUDGE_USER_TEST,  /* the user's test exits with 0 */
    JUDGES
} JudgeId;

/* What came of testing one subject. It points into the arena that it was made in. */
typedef struct {
    FailureKind kind;
    JudgeId judge; /* the one that found the failure. It says which member of the union holds */
    Subject subject;
    unsigned release;         /* whose syntax and semantics hold */
    const Pipeline *pipeline; /* NULL under the user's own test */
    OptResult result;
    /* It is incorrect for every miscompilation, but has a pair and a witness only under JUDGE_REFINEMENT. It
     * is unsupported if no judge compared anything. */
    Verdict verdict;
    Answer needs_undef;
    union {
        struct {
            const Execution *run;
            const Pipeline
                *control; /* once emulated code is confirmed to be wrong: a pipeline that is right */
        } execution;
        struct {
            uint64_t steps; /* that the source takes */
        } behaviour;
        struct {
            const char *function; /* that is wrong */
        } module;
    };
} Finding;

/* Is it a miscompilation with a source, a target and a counterexample of the oracle's? */
static inline bool finding_has_pair(const Finding *finding) {
    return finding->judge == JUDGE_REFINEMENT && finding->verdict.kind == VERDICT_INCORRECT;
}

/* Is it the same failure, in the eyes of the judge that found the first? */
bool finding_is_alike(const Finding *one, const Finding *other);
/* Does the target of its pair return or store poison, where the source does not? */
bool finding_gives_poison(const Finding *finding);
/* harm.c. What the rewrite of its pair does to a program: "introduces poison". */
const char *finding_harm(const Finding *finding);
extern const char harm_of_wrong_value[]; /* what that is where nothing more can be said */
/* Does its subject have a block that nothing leads to? */
bool finding_has_unreachable_code(const Finding *finding, Arena *arena);
