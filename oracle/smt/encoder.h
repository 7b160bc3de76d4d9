/* Encoding one side of a pair as terms. Every block is encoded under the condition that it is reached; loops
 * are unrolled, and calls of defined functions are inlined. */
#pragma once

#include "oracle/smt/environment.h"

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
} SmtEvent;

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

typedef struct SmtFrame {
    const struct SmtFrame *caller;
    const IrFunction *function;
    IrEffects promises;
    unsigned depth;
    Slot *slots;
    const IrValue *current;
} SmtFrame;

typedef struct {
    Smt *smt;
    Environment *environment;
    const Pair *pair;
    Side side;
    unsigned unroll;
    bool abstract; /* costly arithmetic is left uninterpreted */

    SmtFrame *frame;
    Term reached;
    size_t work;
    MemoryState memory;
    Term alive[OBJECT_LIMIT];
    unsigned local_depths[OBJECT_LIMIT];
    unsigned pointers_taken; /* from memory and callees */

    /* The outcome. */
    Term undefined;
    Term exceeded; /* the run is longer than the unrolling */
    Term returned, unwound;
    Lane *result;
    Term event_count;
    VEC(SmtEvent) events;
    VEC(FrozenLane) frozen;
    bool too_large;
    bool abstracted;  /* `abstract` made a difference */
    bool approximate; /* it may miss something that the source can do, or add to what the target can */
} Encoder;

/* encoder.c. Set the fields up to `abstract` first. */
void encode_side(Encoder *encoder);
/* The function is undefined if it gets here and the condition holds. */
void encode_undefined_if(Encoder *encoder, Term condition);

/* values.c */
Lane *encode_leaf(Encoder *encoder, const IrValue *leaf);
/* A new pick for a lane of `site`. A pointer gets no provenance. */
Term encode_pick(Encoder *encoder, PickKind kind, const IrValue *site, unsigned lane, IrType scalar);
/* Whatever needs neither memory nor control flow. */
void encode_computation(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out);

/* integer.c and float.c: one lane. `in` has one lane for each operand. */
Lane encode_integer(Encoder *encoder, IrOp op, const IrValue *value, const Lane *in);
Term encode_overflow(Encoder *encoder, IrOp op, Term a, Term b);
Lane encode_float(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in);
Lane encode_math_flags(Encoder *encoder, IrFlags flags, Lane lane);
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
SmtObject encode_object(Encoder *encoder, Term object);
Term encode_is_aligned(Encoder *encoder, Term pointer, uint64_t alignment);
Term encode_within(Encoder *encoder, Term pointer, Term size);
Term encode_has_tag(const Encoder *encoder, Term pointer, unsigned tag, unsigned depth);
/* Do the running functions' attributes rule the access out? */
Term encode_forbidden(Encoder *encoder, Term pointer, bool writes);
Lane encode_gep(Encoder *encoder, const IrValue *gep, Lane *const *in, unsigned lane);

/* memory.c */
void encode_memory_access(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out);
/* The byte at `address` + `offset`. */
Byte encode_read(Encoder *encoder, const Write *latest, Term object, Term address, uint64_t offset);
void encode_escape(Encoder *encoder, Term pointer);
/* Can a callee get at the object without being given a pointer? */
Term encode_is_public(Encoder *encoder, const MemoryState *memory, Term object);
void encode_callee_writes(Encoder *encoder, const SmtEvent *event);

/* calls.c */
void encode_unknown_call(Encoder *encoder, const IrValue *call, Lane *const *in, Lane *out);
