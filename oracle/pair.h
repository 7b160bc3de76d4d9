/* A source and a target, with the facts about them that the evaluator and the encoder both need: what they
 * contain, and how their objects are numbered. Nothing here says what an operation means. */
#pragma once

#include "base/error.h"
#include "oracle/calls.h"
#include "oracle/world.h"

typedef enum { SOURCE, TARGET, SIDES } Side;

enum { ALIGNMENT_BITS = 12 };

enum { HEAP_OBJECTS = 16, PAIR_MAX_GLOBALS = 110 };

/* An address in the initializer of a global. */
typedef struct {
    uint64_t offset; /* in the global */
    unsigned object;
    uint64_t addend;
} PairAddress;

typedef struct {
    const char *name;
    uint64_t size, alignment;
    bool constant;
    bool is_function;   /* it is taken for a constant of at least one byte, which need not be readable */
    bool may_be_larger; /* it is defined elsewhere, so `size` is only the least that it can have */
    bool is_absolute;   /* its address lies in `addresses`, and may be null or that of another object */
    IrRange addresses;
    bool may_share_address; /* it is empty, or its address is not significant */
    /* An internal variable. The evaluator starts it from its initializer, and keeps unknown callees away from
     * it. The solver takes it for any other global. */
    bool is_private;
    bool is_internal;
    bool is_used_by[SIDES];
    bool may_be_read_by_target;
    IrLane *bytes[SIDES];             /* of a constant or a private variable with an initializer; else NULL */
    VEC(PairAddress) pointers[SIDES]; /* among those bytes */
} PairGlobal;

/* The n-th alloca whose address escapes has the same number on both sides. */
typedef struct {
    const IrValue *site;
    unsigned object;
    uint64_t size, alignment;
    bool escapes, starts_dead;
} PairLocal;

/* An attachment of an instruction that neither tier holds it to: see lower/ledger.h. */
typedef struct {
    uint64_t key;      /* it is equal for two that say the same */
    const char *doubt; /* what to say if the source has no such obligation */
} PairObligation;
typedef VEC(PairObligation) PairObligations;

typedef struct {
    const IrCase *sides[SIDES]; /* from pair_admit on, as they are lowered */
    const IrCase *given[SIDES]; /* as they were before */
    unsigned release;
    unsigned vscale;     /* 0 stands for 1 */
    const char *doubt;   /* why a proof of the lowered pair is none of the given one; or NULL */
    bool is_partial;     /* the lowered pair lacks some runs of the given one */
    bool allows_any_nan; /* the release has no rules for NaNs, or the target has payloads of its own */
    bool has_aliasing;   /* metadata on it, or an argument that needs an identity */
    bool has_inttoptr;
    bool shares_declarations;            /* the two sides are from one module */
    bool hides_private_globals;          /* what they hold at the end makes no counterexample */
    bool is_only_tested;                 /* no proof will be sought, so lowering need not prepare for one */
    PairObligations *obligations[SIDES]; /* for each origin; or NULL */
    bool has_obligations;                /* in the target */
    bool has_undef_world;    /* any bits of memory, of an unknown function's result or of an argument may be
                                undef */
    bool may_see_stray_null; /* a pointer that has been moved to address 0, or from there, could show */
    bool may_see_growth;     /* an object that is larger than what can be accessed of it could show */
    bool hands_out_pointers; /* an unknown callee may find a pointer in memory, keep one, or give one */
    bool has_atomics, has_allocations;
    bool has_fences; /* in the target */
    /* an intrinsic was lowered to code that uses one twice, which is wrong if that is undef */
    bool repeats_operand;
    bool may_revive_locals[SIDES]; /* a pointer to a callee's local may last until its next call */
    unsigned null_object;          /* the one that lies at null, if null may be accessed; else OBJECT_NONE */
    unsigned first_heap_object;    /* the evaluator numbers allocations from here, among the locals; or 0 */

    unsigned local_numbers; /* how many are in use, from OBJECT_FIRST_LOCAL on */
    bool poison_inputs;

    unsigned lane_count; /* of all the arguments */
    IrType *lane_types;
    bool *may_be_undef;        /* for each lane: undef is allowed, and could show what no single value does */
    bool *may_be_partly_undef; /* for each such lane: some bits of it could show what all of them do not */
    bool has_undef_inputs;

    bool has_undef[SIDES]; /* a constant, a mask or an alloca can bring it in */
    bool has_loops, has_pointers, has_unknown_calls;
    bool movable_calls;      /* some event cannot touch all memory, so may be merged or moved */
    bool restricts_callees;  /* a function of the source promises something of memory that binds its unknown
                                callees */
    bool weakens_calls;      /* a call that writes nothing in the source does not say so in the target */
    bool strengthens_calls;  /* or the other way round */
    bool moves_pointers;     /* loads, stores or copies one */
    bool observes_addresses; /* in a way that depends on where objects lie */
    bool observes_alignment_only; /* and sees no more than the lowest ALIGNMENT_BITS of them */
    /* The optimizer may have added a look at an address on which nothing depends, as a loop's test for
     * overlap is. */
    bool may_add_observations;
    unsigned outside_pointers; /* arguments, loads and calls: places where one can come in */
    VEC(PairGlobal) globals;   /* object n is global n - 1 */
    VEC(PairLocal) locals[SIDES];
} Pair;

/* False if the two cannot be compared, or hold something that the oracle does not model. Set `sides`,
 * `release` and `poison_inputs` first. */
bool pair_analyse(Pair *pair, Arena *arena, Error *error);
/* Does the LangRef let its architecture give further payloads, or not hold it to the rules for NaNs? */
bool pair_has_other_nans(const Pair *pair);
/* Does the source seem to have a loop that counts from one constant to another? */
bool pair_has_counted_loop(const Pair *pair);
/* Lets the arguments be undef, wherever that could matter. */
void pair_allow_undef_inputs(Pair *pair, Arena *arena);

unsigned pair_global_object(const Pair *pair, const IrFunction *function, const IrValue *global);

/* NULL if the object is not a global. */
static inline const PairGlobal *pair_global(const Pair *pair, unsigned object) {
    return object && object <= pair->globals.count ? &pair->globals.items[object - 1] : NULL;
}

static inline bool pair_is_constant(const Pair *pair, unsigned object) {
    return pair_global(pair, object) && pair_global(pair, object)->constant;
}

static inline bool pair_is_function(const Pair *pair, unsigned object) {
    return pair_global(pair, object) && pair_global(pair, object)->is_function;
}

static inline bool pair_is_private(const Pair *pair, unsigned object) {
    return pair_global(pair, object) && pair_global(pair, object)->is_private;
}

/* Does a test for null tell nothing new of a pointer with these attributes? */
bool pair_knows_nullness(const Pair *pair, const IrAttributes *promised);
/* The TAG_SECRET tags for an argument of one side's entry. The target gets only those of promises that it
 * adds, because the optimizer is free to look at an address that the source did not look at. A look that
 * nothing depends on breaks no promise, so the source's tags may rule out a counterexample, but prove
 * nothing. */
Provenance pair_secrecy_tags(const Pair *pair, Side side, IrRef argument);
const PairLocal *pair_local(const Pair *pair, Side side, unsigned object);
const PairLocal *pair_local_at(const Pair *pair, Side side, const IrValue *site);

/* The depth of the call that owns a local. The copy of a byval operand belongs to the callee. */
static inline unsigned local_depth(const PairLocal *local, unsigned depth) {
    return depth + ((local->site->flags & IR_IMPLICIT) != 0);
}

/* Is it the load and store that `writable` stands for? */
static inline bool is_write_back(const IrValue *transfer) {
    return transfer->flags & IR_IMPLICIT && transfer->operands[0] == transfer->operands[1];
}
