/* The variables that both sides share: the arguments, the objects, what memory holds and what callees do.
 *
 * A pointer is its provenance above its address, as in world.h. */
#pragma once

#include "oracle/smt/picks.h"

enum { SMT_MAX_OUTSIDE_OBJECTS = 12, EVENT_NUMBER_BITS = 12 };

typedef struct {
    Term value, poison, undef;
    Term undef_bits; /* if it is undef, those that are */
} ArgumentLane;

typedef struct {
    Term base, size, alive, writable;
    Term first_size; /* how much of it can be accessed until some callee makes it grow, as mmap can */
} SmtObject;

typedef struct {
    Term bits, poison, provenance;
    Term is_number;  /* the function wrote it as something other than a pointer */
    Term is_undef;   /* the world left it so */
    Term undef_bits; /* if so, those that are; NULL for all */
} Byte;

/* The places where the encoding consults the world. A model says what it finds there. */
typedef struct {
    Term epoch, object, address, present;
    Byte byte;
} ByteQuestion;

typedef struct {
    const char *callee;
    uint64_t signature;              /* see call_signature */
    Term reached, number, behaviour; /* the last two are NULL for a pure call */
    IrType result_type;
    const Lane *result;
    VEC(IrType) operand_types;
    VEC(Lane) operands;
} CallQuestion;

typedef struct {
    Smt *smt;
    const Pair *pair;
    unsigned pointer_width;
    ArgumentLane *arguments;
    SmtObject *objects; /* those that are not locals */
    unsigned object_count;
    Term local_bases[OBJECT_LIMIT];

    Term assumptions;
    Term tame; /* the world is one that the evaluator can replay */
    VEC(ByteQuestion) byte_questions;
    VEC(CallQuestion) call_questions;
} Environment;

/* With `fixed`, the arguments are that input's. */
void environment_init(Environment *environment, Smt *smt, const Pair *pair, const Input *fixed);

/* Notes a condition under which the evaluator cannot replay a counterexample. */
void environment_keep_tame(Environment *environment, Term wild);

/* How wide the term of a scalar is. */
static inline unsigned term_width_of(IrType scalar) {
    return scalar.width + (scalar.kind == IR_POINTER ? PROVENANCE_BITS : 0U);
}

Term pointer_address(const Environment *environment, Term pointer);
Term pointer_provenance(const Environment *environment, Term pointer);
Term pointer_object_of(const Environment *environment, Term pointer);
/* Without tags. */
Term pointer_to(const Environment *environment, Term object, Term address);

/* What is at an address to begin with; or, after the call numbered `event`, if that call writes it. */
ByteQuestion environment_byte(Environment *environment, Term event, Term object, Term address);
