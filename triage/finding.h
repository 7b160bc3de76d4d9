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

typedef struct Judge Judge;

/* What came of testing one subject. It points into the arena that it was made in. */
typedef struct {
    FailureKind kind;
    const Judge *judge; /* the one that found the failure; NULL if there is none */
    Subject subject;
    unsigned release;     /* whose syntax and semantics hold */
    const char *pipeline; /* NULL under the user's own test */
    OptResult result;
    Verdict verdict; /* the oracle's; unsupported if the oracle was not asked */
    Answer needs_undef;
    const char
        *control; /* of emulated code that is confirmed to be wrong: a pipeline that is right; else NULL */
    const char *function; /* that is wrong, if the subject is a module and its judge says which; else NULL */
    uint64_t steps;       /* that the subject takes, if it is a whole program that has been run */
} Finding;

/* Is it a miscompilation with a source, a target and a counterexample of the oracle's? */
static inline bool finding_has_pair(const Finding *finding) {
    return finding->verdict.kind == VERDICT_INCORRECT;
}

/* Is it the same failure, in the eyes of the judge that found the first? */
bool finding_is_alike(const Finding *one, const Finding *other);
/* Does the target of its pair return or store poison, where the source does not? */
bool finding_gives_poison(const Finding *finding);
