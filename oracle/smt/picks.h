/* Picks: the variables that stand for a function's choices.
 *
 * A term that derives from undef stands for a set: all that it can be, for any values of the picks in it.
 * Each use of it gets a copy with picks of its own. A freeze makes a copy whose picks are lasting, and are
 * never copied again. The source's picks are ours to choose; the target's are the adversary's. */
#pragma once

#include "oracle/pair.h"
#include "oracle/smt/terms.h"

enum { SMT_MAX_PICKS = 20000, SMT_MAX_ROUTED_PICKS = 1000 };

typedef struct {
    Term value, poison;
    /* A float with some fixed NaN in place of the chosen one, for what cannot tell them apart; NULL if the
     * value will do. It lets both sides share their arithmetic, whichever NaNs they choose. */
    Term number;
} Lane;

typedef enum { PICK_UNDEF, PICK_FREEZE, PICK_NAN, PICK_COIN, PICK_PROBE, PICK_ARGUMENT } PickKind;

/* The uses that a pick's value went through, latest first. */
typedef struct Route {
    const struct Route *earlier;
    uint64_t use; /* a hash of the user's name and the operand's position */
} Route;

typedef struct {
    Term variable;
    Side side;
    bool lasting;
    unsigned origin;     /* a PickKind; for an argument, plus the number of its lane */
    Term matters;        /* where it is not ignored: if the argument is undef, say */
    Term usual;          /* a value for it that is free of picks for each use */
    const IrValue *site; /* where the evaluator makes the same choice */
    unsigned lane;
    const Route *route;
} Pick;

typedef VEC(const Pick *) Picks;

/* A new pick of `width` bits, like `pattern`. `matters` and `usual` may be NULL, for always and 0. */
Term pick_new(Smt *smt, Pick pattern, unsigned width);
/* NULL if the term is not a pick. */
const Pick *pick_of(const Smt *smt, Term term);
/* Appends the picks in the term, from left to right, skipping the subterms in `seen`. */
void picks_collect(Smt *smt, Term term, Map *seen, Picks *picks);
/* The same for one term, with all the memory that it takes from that arena. */
Picks picks_in(Smt *smt, Term term, Arena *arena);
/* Does it hold a pick that each use makes afresh? */
bool term_varies(Smt *smt, Term term);
/* Two conditions that bound whether the term stands for several values. */
Term term_may_vary(Smt *smt, Term term);
Term term_surely_varies(Smt *smt, Term term);

typedef enum {
    COPY_FOR_USE,
    COPY_FROZEN,
    COPY_SETTLED, /* one member of the set, with no picks for each use */
} CopyKind;

/* Copies the lanes together, so that what they share stays shared. */
Lane *lanes_copy(Smt *smt, const Lane *lanes, unsigned count, CopyKind kind);
/* Adds a use to the routes of the picks in the lanes, which must be that use's own. */
void lanes_note_use(Smt *smt, const Lane *lanes, unsigned count, uint64_t use);
Lane lane_if(const Smt *smt, Term condition, Lane yes, Lane no);
