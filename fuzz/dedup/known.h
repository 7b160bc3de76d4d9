/* Recognising known bugs cheaply, in memory that the processes of a campaign share.
 *
 * Only reducing a failure tells for sure which bug it is. But its **form**, the rewrite in its smallest cone
 * that fails, costs next to nothing; and once one failure of a form has been reduced, the rest count as that
 * bug. */
#pragma once

#include "report/store.h"

#include <stdatomic.h>

enum { KNOWN_BUGS = 1 << 13, KNOWN_FORMS = 1 << 16, KNOWN_ID_BYTES = 48 };

typedef struct {
    char id[KNOWN_ID_BYTES];
    uint64_t pass; /* a hash of its name; 0 for a fault that shows in many */
    OpSet operations;
    FailureKind kind;
    _Atomic bool silenced;
    bool needs_undef;
    _Atomic uint64_t reductions, hits_to_credit;
} KnownBug;

typedef struct {
    _Atomic uint64_t key, count;
    _Atomic uint32_t bug; /* one more than its index; 0 until a failure of this form has been reduced */
} KnownForm;

/* Zeroed, it knows no bug. Only one process at a time may add bugs. */
typedef struct {
    _Atomic uint64_t worst_queued_rank; /* while the queue is full; else UINT64_MAX */
    _Atomic uint32_t bug_count;
    KnownBug bugs[KNOWN_BUGS];
    KnownForm forms[KNOWN_FORMS];
} Known;

/* NULL if there is none. */
KnownBug *known_bug(Known *known, const char *id);
/* The bug, added if it is new; NULL if there is no room. It is silenced or not, as the latest call says. */
KnownBug *known_add_bug(Known *known, const BugRecord *record, bool silenced);

/* A finding's form: the signature that it would have, if it could be reduced no further. */
uint64_t known_form_key(const Finding *finding, bool has_undef, const char *version, Arena *arena);
/* The form's slot, if it has one; and one that is made for it, by forgetting a rare form if need be. */
KnownForm *known_form(Known *known, uint64_t key);
KnownForm *known_add_form(Known *known, uint64_t key);
/* The bug that failures of the form count for; NULL if there is none yet, or `form` is NULL. */
KnownBug *known_bug_of(Known *known, const KnownForm *form);
void known_set_bug(const Known *known, KnownForm *form, const KnownBug *bug);

/* What a failure is like, before it is reduced. */
typedef struct {
    uint64_t pass; /* 0 if the pipeline has several */
    OpSet operations;
    FailureKind kind;
    bool has_undef;
} FailureTraits;

/* `source` is NULL for a failure of a whole batch. */
FailureTraits known_traits(const IrCase *source, const Pipeline *pipeline, FailureKind kind, bool has_undef,
                           Arena *arena);
/* How often failures were reduced to bugs that this one resembles. If that is 0, it must be a new bug. */
uint64_t known_resemblance(const Known *known, const FailureTraits *traits);

/* The rank of a failure in the queue; lower is reduced first. Rank 0 means that it resembles no known bug.
 * `sighting` is 1 for the first failure of its form. */
uint64_t known_rank(Known *known, const FailureTraits *traits, uint64_t key, uint64_t sighting);
