/* The cause of a finding: the step, the mistake, and the cures with their place in LLVM. It names and titles
 * a bug. */
#pragma once

#include "compiler/pipeline/passes.h"
#include "triage/cause/cures.h"
#include "triage/cause/identity.h"
#include "triage/cause/needs.h"
#include "triage/cause/repair.h"
#include "triage/signature.h"

struct Cause {
    /* These are set by cause_begin. */
    Step step;
    Repair repair; /* of the step's target */
    Signature signature;
    Identity identity; /* but for its cures */

    Needs needs;
    Fault fault;
    Diagnosis diagnosis;
    const char *key; /* one line: the function of the best cure, and the mistake. Without a cure it is the
                        signature */
    const char *id;  /* a name for the part of LLVM, and a hash of the key */
};

/* Code that many passes call. A fault in it has the same ID, whichever pass shows it. */
typedef struct {
    const char *file_prefix, *name, *tag;
} SharedCode;

/* NULL if the source file is no such code. */
const SharedCode *cause_shared_code_in(const char *file);

/* The quick half of finding a cause. The finding is reduced, and `pass` is its guilty pass. */
Cause cause_begin(const Triage *triage, const Finding *finding, const char *pass, Arena *arena);
/* `known` is NULL unless the cures of this very finding are known already. */
void cause_complete(Cause *cause, const Triage *triage, const Finding *finding, const char *pass,
                    const Identity *known, Arena *arena);
/* What kind of mistake a failure shows: "crash", "hang", "invalid", "undef", "flag", "attribute" or "result".
 */
const char *cause_mistake(const Finding *finding, const Repair *repair);
/* The place of the best cure; NULL if there is none. */
const SourcePlace *cause_confirmed_place(const Cause *cause);
/* Is it wrong code from a pass that makes a plan, and then writes new code from it? */
Rebuilding cause_rebuilding(const Cause *cause);

/* title.c. "[InstCombine] visitLShr: Wrong fold of lshr(X, 0) to 0 gives a wrong value". `symptom` is the
 * judge's own title. */
const char *cause_title(const Cause *cause, const char *pass, const char *symptom, Arena *arena);
/* Is it a driver, a dispatcher or a getter, which lies on the way to many faults? */
bool cause_is_generic(const char *function);
/* The function that was traced making the wrong change, if that is likely to help a reader; else NULL. */
const char *cause_last_changer(const Cause *cause);
/* Does the best cure lie where the mistake is made, as far as can be told, and not only on the way there? */
bool cause_points_at_fault(const Cause *cause);
/* Is the target only more poisonous than the source, or undefined only where poison is about? */
bool cause_only_shows_as_poison(const Cause *cause);
/* The function's name without its class, unless it would then say nothing. */
const char *cause_short_name(const char *function);
/* A pass that builds from a plan may crash, or write invalid IR, because shared code has rightly folded
 * something that it built. A cure there does not put the fault there. */
bool cause_is_only_set_off_by(const Cause *cause, const SourcePlace *place);
