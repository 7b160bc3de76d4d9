/* Building Z3 terms. The Boolean builders fold constants, so that most of a formula's dead weight never
 * forms. Terms live as long as the Smt. */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "ir/bits.h"

#include <stdbool.h>
#include <z3.h>

typedef Z3_ast Term;
typedef VEC(Term) Terms;

typedef struct {
    Z3_context z3;
    Arena *arena;
    Term yes, no;
    Map simplified;
    Map picks, varying, maybe_varying, surely_varying; /* see picks.h */
    size_t pick_count;
    bool has_floats, has_functions; /* which theories are in use */

    /* See query.h. */
    VEC(Z3_model) models;
    uint64_t resources_left, resources_used;
    double deadline;
} Smt;

void smt_open(Smt *smt, Arena *arena);
void smt_close(Smt *smt);
/* An error in Z3 is our bug, or the end of memory. Either ends the process, which is a child. */
void smt_fail(Z3_context z3, Z3_error_code code);

static inline unsigned term_id(const Smt *smt, Term term) {
    return Z3_get_ast_id(smt->z3, term);
}

/* 0 for what is not a bit-vector. */
unsigned term_width(const Smt *smt, Term term);
bool term_is_constant(const Smt *smt, Term term);
/* Of a numeral, up to its lowest 128 bits; or 1 for true. */
IrBits term_bits(const Smt *smt, Term constant);
unsigned term_arity(const Smt *smt, Term term);
Term term_argument(const Smt *smt, Term term, unsigned index);
Z3_decl_kind term_kind(const Smt *smt, Term term);
Term term_simplify(Smt *smt, Term term);
Term term_substitute(const Smt *smt, Term term, const Terms *from, const Terms *to);

/* A new variable: of `width` bits, or for 0 a Boolean. */
Term term_variable(const Smt *smt, const char *name, unsigned width);
/* The same name, with the same widths, is the same function. */
Term term_apply(Smt *smt, const char *name, const Term *arguments, unsigned count, unsigned width);

Term term_not(const Smt *smt, Term a);
Term term_and(const Smt *smt, Term a, Term b);
Term term_or(const Smt *smt, Term a, Term b);
Term term_if(const Smt *smt, Term condition, Term yes, Term no);
Term term_equal(const Smt *smt, Term a, Term b);

static inline Term term_differs(const Smt *smt, Term a, Term b) {
    return term_not(smt, term_equal(smt, a, b));
}

static inline Term term_implies(const Smt *smt, Term a, Term b) {
    return term_or(smt, term_not(smt, a), b);
}

static inline Term term_truth(const Smt *smt, bool holds) {
    return holds ? smt->yes : smt->no;
}

/* The number is cut to the width. */
Term bv_number(const Smt *smt, IrBits bits, unsigned width);
/* A number as wide as `model`. */
Term bv_like(const Smt *smt, Term model, IrBits bits);
Term bv_is(const Smt *smt, Term a, IrBits bits);
Term bv_slice(const Smt *smt, Term a, unsigned lowest, unsigned width);
Term bv_bit(const Smt *smt, Term a, unsigned position);
/* Does it have any of the bits of `mask`? */
Term bv_has(const Smt *smt, Term a, IrBits mask);
Term bv_is_negative(const Smt *smt, Term a);
Term bv_from_truth(const Smt *smt, Term condition);
/* `high` may be NULL. */
Term bv_join(const Smt *smt, Term high, Term low);
/* These extend or truncate. */
Term bv_resize(const Smt *smt, Term a, unsigned width);
Term bv_resize_signed(const Smt *smt, Term a, unsigned width);

/* Z3's own operations, as in BV(add, a, b), wherever `smt` is in scope. */
#define BV(operation, ...) Z3_mk_bv##operation(smt->z3, __VA_ARGS__)
