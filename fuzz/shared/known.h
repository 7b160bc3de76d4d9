/* What the processes of a campaign share about its bugs, to decide which failures get a closer look, and
 * when.
 *
 * Only a cure tells which bug a failure is. Its **form**, the rewrite in its smallest cone that fails, costs
 * next to nothing, and says which bug it is likely to be. */
#pragma once

#include "fuzz/shared/figures.h"
#include "report/store.h"

#include <stdatomic.h>

enum { KNOWN_BUGS = 1 << 13, KNOWN_FORMS = 1 << 16, KNOWN_SCREENINGS = 1 << 16, KNOWN_ID_BYTES = 48 };
enum { KNOWN_WAYS = 8 }; /* so many slots of a cache make a set, any of which may hold a key */

typedef struct {
    char id[KNOWN_ID_BYTES];
    uint64_t pass; /* a hash of its name; 0 for a fault that shows in many */
    OpSet operations;
    FailureKind kind;
    _Atomic bool silenced;
    _Atomic bool has_narrow_cure; /* so its failures are recognised without being reduced */
    _Atomic bool is_untraced;     /* this LLVM cannot be traced, so there is only the form to go by */
    bool needs_undef;
    _Atomic uint64_t reductions; /* of failures that no cure explained, and that turned out to be this bug */
    _Atomic uint64_t hits_to_credit;
} KnownBug;

typedef struct {
    _Atomic uint64_t key, count;
    _Atomic uint32_t bug; /* one more than its index; 0 until a failure of this form has been explained */
} KnownForm;

/* Zeroed, it knows no bug. Only the process that holds the lock on the directory of bugs may add any. */
typedef struct {
    _Atomic uint64_t worst_queued_rank; /* while the queue is full; else UINT64_MAX */
    _Atomic uint32_t bug_count;
    KnownBug bugs[KNOWN_BUGS];
    KnownForm forms[KNOWN_FORMS];
    _Atomic uint64_t screenings[KNOWN_SCREENINGS]; /* a cache: the top of a hash, and a count below it */
    _Atomic uint32_t notes_in_set[KNOWN_SCREENINGS / KNOWN_WAYS];
} Known;

/* NULL if there is none. */
KnownBug *known_bug(Known *known, const char *id);
/* The bug, added if it is new; NULL if there is no room. It is silenced or not, as the latest call says. */
KnownBug *known_add_bug(Known *known, const BugRecord *record, bool silenced);

/* Counts a failure for the bug, without a closer look. */
void known_count_hit(KnownBug *bug, Figures *figures);

/* A finding's form: the signature that it would have, if it could be reduced no further. */
uint64_t known_form_key(const Finding *finding, bool has_undef, const char *version, Arena *arena);
/* The form's slot, if it has one; and one that is made for it, by forgetting a rare form if need be. */
KnownForm *known_form(Known *known, uint64_t key);
KnownForm *known_add_form(Known *known, uint64_t key);
/* The bug that failures of the form count for; NULL if there is none yet, or `form` is NULL. */
KnownBug *known_bug_of(Known *known, const KnownForm *form);
void known_set_bug(const Known *known, KnownForm *form, const KnownBug *bug);

/* Notes that the queued failure of that name has been screened by the bugs that are known now. */
void known_note_screening(Known *known, const char *name);
/* One more than the number of bugs that were known when it was last screened; or 0. */
uint32_t known_screened_with(const Known *known, const char *name);

/* Failures of one form are sampled the 1st time that it is seen, the 4th, the 16th, and so on. */
bool known_is_due(uint64_t sighting);

/* What a failure is like, before it is reduced. */
typedef struct {
    uint64_t pass; /* 0 if the pipeline has several */
    OpSet operations;
    FailureKind kind;
    bool has_undef;
} FailureTraits;

/* Hangs are slow to reduce, and bugs that need undef are seldom fixed. So neither may use up the time, or
 * the room in the queue, that other failures need. */
static inline bool known_has_low_priority(const FailureTraits *traits) {
    return traits->has_undef || traits->kind == FAILURE_HANG;
}

/* `source` is NULL for a failure of a whole batch. */
FailureTraits known_traits(const IrCase *source, const Pipeline *pipeline, FailureKind kind, bool has_undef,
                           Arena *arena);
/* Could it be one of the known bugs, by its pass and its operations? */
bool known_resembles_any(const Known *known, const FailureTraits *traits);

/* The rank of a failure in the queue; lower is taken first. Rank 0 means that it resembles no known bug. Of
 * the others, those of low priority come last. `sighting` is 1 for the first failure of its form. */
uint64_t known_rank(Known *known, const FailureTraits *traits, uint64_t key, uint64_t sighting);
