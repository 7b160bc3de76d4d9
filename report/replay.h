/* Does another optimizer have a bug that is already reduced? */
#pragma once

#include "compiler/run/installed.h"
#include "triage/triage.h"

typedef enum {
    PRESENCE_AFFECTED,
    PRESENCE_UNAFFECTED,
    PRESENCE_UNKNOWN,     /* the oracle did not decide, or it fails in another way */
    PRESENCE_UNSUPPORTED, /* that release lacks something in the file, or the pass */
} Presence;

typedef struct {
    const char *version;
    Presence presence;
    const char *output; /* that it was just seen to print; else NULL */
    const char
        *otherwise; /* how it was just seen to fail, as in "hangs", if that is not the bug's way; else NULL */
} Sighting;

typedef VEC(Sighting) Sightings;

typedef struct {
    Text file;
    const Pipeline *pipeline;
    OptConfig config; /* only its arguments, triple and CPU are used */
    FailureKind kind;
    Answer needs_undef;
    const char *detail; /* of a crash; or NULL */
} Reproducer;

/* The same optimizer as a program, which counts as hung after far less time than usual. */
Optimizer replay_with_short_limit(const Optimizer *optimizer);
/* The file is respelled for the optimizer's release, and judged by the rules of that release. */
Sighting replay_bug(const Reproducer *reproducer, const Optimizer *optimizer, Oracle *oracle, Arena *arena);
/* The failure that the triage's optimizer shows on the reproducer; with the subject as a case, if it can be
 * one. `program` receives the optimizer that `replayed` uses. */
Finding replay_finding(const Reproducer *reproducer, const Triage *triage, Optimizer *program,
                       Triage *replayed, Arena *arena);
/* The oldest release that has the bug, after one that does not, among those up to `version`; or
 * NULL. The sightings are in order of version. */
const char *replay_regressed_in(Sightings sightings, const char *version);
/* Has a release from `version` on fixed one of two bugs, and not the other? */
bool replay_fixed_apart(Sightings one, Sightings other, const char *version);
const char *presence_name(Presence presence);
Presence presence_named(const char *name);
/* Does FileCheck, with the checks of the file `test`, accept what the optimizer makes of the reproducer? */
bool replay_test_passes(const Reproducer *reproducer, const char *test, const Optimizer *optimizer,
                        const char *filecheck, Arena *arena);
