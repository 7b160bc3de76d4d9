/* Encoding one side of a pair as terms. Every block is encoded under the condition that it is reached; loops
 * are unrolled, and calls of defined functions are inlined. */
#pragma once

#include "oracle/aliasing.h"
#include "oracle/smt/environment.h"
#include "oracle/smt/smt.h"

enum { SMT_MAX_WORK = 60000 }; /* about so many instructions, after unrolling and inlining */

typedef struct Write Write;

/* What the encoding knows of memory at some point. */
typedef struct {
    const Write *latest;
    /* For each local, whether callees may know of it; NULL if not. */
    Term escaped[OBJECT_LIMIT - OBJECT_FIRST_LOCAL];
} MemoryState;

/* A call of an unknown function that is not pure. */
typedef struct {
    CallQuestion call;
    IrEffects promises;
    const MemoryState *memory;           /* before the call */
    Terms read_objects, written_objects; /* those that it may read, and does write, through its operands */
    Terms used_objects;                  /* those that it does read or write in that way */
} SmtEvent;

/* A call of an unknown function that is pure. */
typedef struct {
    const char *name;
    Term reached;
    Terms operands;
} SmtPureCall;

/* A running function that may only write through some pointer. What it has not written reads as poison. */
typedef struct {
    Term applies;
    const Write *before_call;
    Term start, length;  /* of the bytes that this holds for, as by `initializes`; NULL for all */
    Provenance identity; /* if not 0, only a write through a pointer that has it counts */
} WriteOnly;

/* Where a load or a copy reads from. */
typedef struct {
    Term object, address;
    Term is_dead_local; /* so what is read is poison */
    VEC(WriteOnly) write_only;
} ReadOrigin;

struct Write {
    const Write *earlier;
    enum { WRITE_BYTES, WRITE_FILL, WRITE_COPY, WRITE_UNDEF, WRITE_BY_CALLEE } kind;
    Term happens, object, address, length;
    Term provenance; /* of the pointer that an instruction writes through; else NULL */
    const Byte *bytes;
    bool ties_bytes; /* they derive from undef, but not each from an undef of its own */
    ReadOrigin origin;
    const SmtEvent *event;
};

typedef struct {
    Lane *lanes;
    bool used; /* so the next use needs a copy */
} Slot;

/* What a freeze gave, for the evaluator to repeat. */
typedef struct {
    const IrValue *site;
    unsigned lane;
    Term value;
} FrozenLane;

typedef struct {
    AccessSite site;
    Term happens, pointer, size;
    Term time;      /* how many events came before it */
    Term is_public; /* a callee could get at the object by then */
} SmtAccess;

/* An obligation, where a run takes it on. */
typedef struct {
    PairObligation obligation;
    Term reached;
    Term time; /* how many events came before it; NULL if that cannot matter */
    VEC(Lane) operands;
} SmtObligation;

typedef struct SmtFrame {
    const struct SmtFrame *caller;
    const IrFunction *function;
    IrEffects promises;
    unsigned depth;
    const IrValue *call;          /* in the caller; NULL for the entry */
    const Invocation *invocation; /* NULL unless the pair has aliasing */
    const Write *before_call;     /* the latest write when the function was entered */
    Slot *slots;
    const IrValue *current;
} SmtFrame;

typedef struct {
    Smt *smt;
    Environment *environment;
    const Pair *pair;
    Side side;
    unsigned unroll;
    Arithmetic arithmetic;

    SmtFrame *frame;
    Term reached;
    size_t work;
    MemoryState memory;
    Term alive[OBJECT_LIMIT];
    Term has_grown; /* a callee has made the objects as large as they can be */
    unsigned local_depths[OBJECT_LIMIT];
    unsigned pointers_taken; /* from memory and callees */
    VEC(SmtAccess) accesses;
    unsigned identities_taken;
    Term escaped_identities; /* a provenance; NULL for none */

    /* The outcome. */
    Term undefined;
    Term exceeded; /* the run is longer than the unrolling */
    Term returned, unwound;
    Lane *result;
    Term event_count;
    VEC(SmtEvent) events;
    VEC(SmtPureCall) pure_calls; /* those whose result is not known to be the same each time */
    VEC(FrozenLane) frozen;
    VEC(SmtObligation) obligations;
    bool too_large;
    bool abstracted, has_polynomials; /* see SmtResult */
    Term undefined_before_events;     /* NULL if there are none */
    unsigned loosened[IR_OP_COUNT];   /* how many lanes of each operation have had reassoc or its kin */
    bool approximate;                 /* only the functions of approximation.c set this */
} Encoder;

/* The innermost function whose promises bind the current instruction; or NULL. */
static inline const SmtFrame *promising_frame(const Encoder *encoder) {
    return encoder->frame->current->flags & IR_IMPLICIT ? encoder->frame->caller : encoder->frame;
}

/* encoder.c. Set the fields up to `arithmetic` first. */
void encode_side(Encoder *encoder);
/* The function is undefined if it gets here and the condition holds. */
void encode_undefined_if(Encoder *encoder, Term condition);

/* The current instruction throws if the condition holds. */
void encode_unwinding(Encoder *encoder, Term unwinds);

/* approximation.c. Wherever the encoding is not exact, it goes through one of these. */
/* For a condition under which a side has more freedom: it is undefined, or poison, or has another choice.
 * `surely` implies the true condition, which implies `possibly`. */
Term encode_freedom(Encoder *encoder, Term surely, Term possibly);
/* For what the LangRef leaves open, or the environment decides: a function of `key` that both sides share.
 * With a `width` of 0 it is a truth value. */
Term encode_unsettled(Encoder *encoder, const char *question, const Term *key, unsigned count,
                      unsigned width);
/* Where the condition holds, the world may have something about `key` that the evaluator never meets. Both
 * sides get the same answer, and in a counterexample it is no. */
Term encode_exception(Encoder *encoder, Term condition, const char *question, Term key);
/* It is disputed whether the condition makes the function undefined. */
void encode_disputed_if(Encoder *encoder, const char *question, Term condition);
/* Notes that the terms just made give the source too little freedom, or the target too much. */
void encode_errs_against_target(Encoder *encoder, bool does);

/* polynomial.c. The product, multiplied out; NULL if it would be too large. */
Term encode_expanded_product(Smt *smt, Term a, Term b);

/* values.c */
Lane *encode_leaf(Encoder *encoder, const IrValue *leaf);
/* A new pick for a lane of `site`. A pointer gets no provenance. */
Term encode_pick(Encoder *encoder, PickKind kind, const IrValue *site, unsigned lane, IrType scalar);
/* The value, with those bits of the other that are in the mask. A mask of NULL has all bits. */
Term encode_with_bits_of(const Smt *smt, Term value, Term other, Term mask);
/* The value, with a pick for those bits if it is undef. */
Term encode_unless_undef(Encoder *encoder, Term is_undef, Term undef_bits, Term value);
/* Whatever needs neither memory nor control flow. */
void encode_computation(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out);

/* integer.c and float.c: one lane. `in` has one lane for each operand. */
Lane encode_integer(Encoder *encoder, IrOp op, const IrValue *value, const Lane *in);
Term encode_overflow(Encoder *encoder, IrOp op, Term a, Term b);
Lane encode_float(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in);
Lane encode_math_flags(Encoder *encoder, IrFlags flags, Lane lane);
/* What the fast-math flags of a call make of its operands. Returns whether that makes its result poison. */
Term encode_call_operand_flags(Encoder *encoder, const IrValue *call, Lane *const *in);
Term encode_float_is(const Smt *smt, Term bits, unsigned classes);
/* rounding.c: the bits of a result that is not a NaN; and when it is one. */
Term encode_rounded(Encoder *encoder, const IrValue *value, const Term *in, Term *is_nan);
Lane encode_float_to_integer(Encoder *encoder, const IrValue *cast, Term in);
Term encode_integer_to_float(Encoder *encoder, const IrValue *cast, Term in);

/* promises.c */
/* Makes poison, or a set of several values, undefined; and returns the one value. */
Lane *encode_defined(Encoder *encoder, const Lane *lanes, unsigned count);
Lane *encode_attributes(Encoder *encoder, const IrAttributes *attributes, IrType type, Lane *lanes);
void encode_returned(Encoder *encoder, const IrValue *ret, Lane *result);

/* pointers.c */
/* The provenance of a pointer that was made from this number. */
Term encode_provenance_at(Encoder *encoder, Term address);
SmtObject encode_object(Encoder *encoder, Term object);
Term encode_is_aligned(Encoder *encoder, Term pointer, uint64_t alignment);
Term encode_within(Encoder *encoder, Term pointer, Term size);
/* For a read through the pointer, or a promise that one is possible, if the condition holds. */
void encode_read_of_function(Encoder *encoder, Term pointer, Term condition);
Term encode_has_tag(const Encoder *encoder, Term pointer, unsigned tag, unsigned depth);
Term encode_is_fresh(Encoder *encoder, Term object);
/* Do the attributes of one running function rule out reading, or writing, through the pointer? */
Term encode_frame_forbids(Encoder *encoder, const SmtFrame *frame, Term pointer, bool writes);
/* The condition holds, and the object is no constant, which `memory(...)` says nothing about. */
Term encode_unless_constant(Encoder *encoder, Term condition, Term object);
/* Is the access undefined because of the attributes of some running function? A read through a pointer that
 * may only be written is not: it gives poison, unless that function has written the byte. */
Term encode_forbidden(Encoder *encoder, Term pointer, bool writes);
/* Does the pointer have one of these TAG_SECRET tags? */
Term encode_has_secret(Encoder *encoder, Term pointer, Provenance tags);
Lane encode_gep(Encoder *encoder, const IrValue *gep, Lane *const *in, unsigned lane);

/* aliasing.c. These do nothing unless the frame has an invocation. */

/* Adds the current instruction to the log. It is undefined where it conflicts with an earlier access. */
void encode_log_access(Encoder *encoder, Term pointer, Term size, bool writes);
/* Adds to the origin of a read what the running functions promise by `initializes`. */
void encode_uninitialized_reads(Encoder *encoder, Term pointer, ReadOrigin *origin);
/* Holds the target to `initializes`, where it hands the pointer to an unknown callee; with NULL, as the
 * current function returns. */
void encode_is_initialized(Encoder *encoder, Term pointer);

/* What was written through a pointer with one of those identities becomes poison, if this is reached. */
void encode_discard_writes(Encoder *encoder, Provenance identities);

/* accesses.c: loads, stores, transfers and lifetimes. */
void encode_memory_access(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out);
/* Holds the entry, as it ends, to its promises not to leave a pointer where the caller can find it. */
void encode_no_pointer_is_left(Encoder *encoder);

/* memory.c */
void encode_write(Encoder *encoder, Write write);
/* The byte at `address` + `offset`. */
Byte encode_read(Encoder *encoder, const Write *latest, Term object, Term address, uint64_t offset);
/* Does a write up to `latest` cover the byte? The limit says which writes count. */
Term encode_is_written(Encoder *encoder, const Write *latest, WriteOnly limit, Term object, Term address,
                       uint64_t offset);
/* What a running function reads at `index` + `offset` from the origin. `index` may be NULL. */
Byte encode_read_through(Encoder *encoder, const Write *latest, const ReadOrigin *origin, Term index,
                         uint64_t offset);
Byte encode_plain_byte(const Smt *smt, Term bits, Term poison);
Byte encode_undef_byte(Encoder *encoder);
Term encode_is_local(Smt *smt, Term object);
void encode_escape(Encoder *encoder, Term pointer);
/* Can a callee get at the object without being given a pointer? */
Term encode_is_public(Encoder *encoder, const MemoryState *memory, Term object);
void encode_callee_writes(Encoder *encoder, const SmtEvent *event);

/* calls.c */
void encode_unknown_call(Encoder *encoder, const IrValue *call, Lane *const *in, Lane *out);
