/* Multiplying out. A solver is very slow to see that (4x)y is 4(xy), but quick with sums that have constant
 * coefficients. So a product becomes such a sum, and each product of unknowns in it is an uninterpreted
 * function of its factors, in a fixed order. */
#include "oracle/smt/encoder.h"

enum { MAX_MONOMIALS = 16, MAX_DEGREE = 4, MAX_DEPTH = 6 };

static const char product_name[] = "product";

typedef struct {
    IrBits coefficient;
    unsigned degree;
    Term factors[MAX_DEGREE]; /* sorted by their ids */
} Monomial;

typedef struct {
    unsigned count;
    bool is_too_large;
    Monomial monomials[MAX_MONOMIALS];
} Polynomial;

static void add_monomial(Polynomial *sum, Monomial monomial) {
    sum->is_too_large |= sum->count == MAX_MONOMIALS;
    if (!sum->is_too_large)
        sum->monomials[sum->count++] = monomial;
}

static bool add_factor(const Smt *smt, Monomial *monomial, Term factor) {
    if (monomial->degree == MAX_DEGREE)
        return false;
    unsigned place = monomial->degree++;
    for (; place && term_id(smt, monomial->factors[place - 1]) > term_id(smt, factor); place--)
        monomial->factors[place] = monomial->factors[place - 1];
    monomial->factors[place] = factor;
    return true;
}

static bool is_product(const Smt *smt, Term term) {
    Z3_symbol name = Z3_get_decl_name(smt->z3, Z3_get_app_decl(smt->z3, Z3_to_app(smt->z3, term)));
    return term_arity(smt, term) > 1 && name == Z3_mk_string_symbol(smt->z3, product_name);
}

/* Adds `scale` times the term to the sum. */
static void expand(const Smt *smt, Term term, IrBits scale, unsigned depth, Polynomial *sum) {
    Z3_decl_kind kind =
        depth < MAX_DEPTH && term_arity(smt, term) == 2 ? term_kind(smt, term) : Z3_OP_UNINTERPRETED;
    Term left = kind == Z3_OP_UNINTERPRETED ? NULL : term_argument(smt, term, 0);
    Term right = kind == Z3_OP_UNINTERPRETED ? NULL : term_argument(smt, term, 1);
    if (kind == Z3_OP_BADD || kind == Z3_OP_BSUB) {
        expand(smt, left, scale, depth + 1, sum);
        expand(smt, right, kind == Z3_OP_BADD ? scale : -scale, depth + 1, sum);
    } else if (kind == Z3_OP_BMUL && term_is_constant(smt, right)) {
        expand(smt, left, scale * term_bits(smt, right), depth + 1, sum);
    } else if (kind == Z3_OP_BSHL && term_is_constant(smt, right) && term_bits(smt, right) < IR_MAX_WIDTH) {
        expand(smt, left, scale << term_bits(smt, right), depth + 1, sum);
    } else if (term_is_constant(smt, term)) {
        add_monomial(sum, (Monomial){.coefficient = scale * term_bits(smt, term)});
    } else {
        Monomial monomial = {.coefficient = scale};
        unsigned factors = is_product(smt, term) ? term_arity(smt, term) : 0;
        for (unsigned i = 0; i < factors; i++)
            add_factor(smt, &monomial, term_argument(smt, term, i));
        if (!factors)
            add_factor(smt, &monomial, term);
        add_monomial(sum, monomial);
    }
}

static Term term_of(Smt *smt, const Monomial *monomial, unsigned width) {
    Term coefficient = bv_number(smt, monomial->coefficient, width);
    if (!monomial->degree)
        return coefficient;
    Term unknown = monomial->degree == 1
                       ? monomial->factors[0]
                       : term_apply(smt, product_name, monomial->factors, monomial->degree, width);
    return BV(mul, unknown, coefficient);
}

Term encode_expanded_product(Smt *smt, Term a, Term b) {
    Polynomial left = {0};
    Polynomial right = {0};
    expand(smt, a, 1, 0, &left);
    expand(smt, b, 1, 0, &right);
    if (left.is_too_large || right.is_too_large || left.count * right.count > MAX_MONOMIALS)
        return NULL;
    Term sum = NULL;
    for (unsigned i = 0; i < left.count * right.count; i++) {
        Monomial product = left.monomials[i / right.count];
        const Monomial *other = &right.monomials[i % right.count];
        product.coefficient *= other->coefficient;
        for (unsigned f = 0; f < other->degree; f++)
            if (!add_factor(smt, &product, other->factors[f]))
                return NULL;
        Term addend = term_of(smt, &product, term_width(smt, a));
        sum = sum ? BV(add, sum, addend) : addend;
    }
    return sum;
}
