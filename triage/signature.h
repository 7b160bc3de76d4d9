/* A signature is what the reduced findings of one bug have in common: the pass, and either the symptom of a
 * crash or the operations of a wrong rewrite. */
#pragma once

#include "triage/operations.h"
#include "triage/triage.h"

typedef enum { CHANGED_CODE, CHANGED_ATTRIBUTES, CHANGED_RESULT_ATTRIBUTES } SignedChange;

typedef struct {
    const char *pass;
    FailureKind kind;
    const char *symptom; /* of a crash or of invalid output, which have nothing else; or NULL */
    SignedChange change;
    OpSet before, after, flagged; /* in the source, in the target, and with flags in the source */
    bool has_vectors, needs_undef;
} Signature;

/* For a judge's `sign`. The finding need not have a target. */
Signature signature_of_rewrite(const Finding *finding, const char *pass);
/* The signature of a reduced finding. If the fault is in code that many passes share, it names the pass that
 * wraps that code, so that the bug has one signature wherever it shows. */
Signature signature_of_bug(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
/* The name in LLVM of the shared code that the pass of a signature wraps; or NULL. */
const char *signature_shared_code(const char *pass);

/* One line. Stored bugs and forms are named by hashes of it, so it must not change. */
const char *signature_print(const Signature *signature, Arena *arena);
/* The ID of a bug: the name of a pass or of shared code, and a hash of a line that describes the bug. */
const char *signature_id(const char *name, const char *line, Arena *arena);
