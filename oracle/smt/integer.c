/* Integer operations, as the LangRef words them: a flag is broken if wider arithmetic would differ. */
#include "oracle/smt/encoder.h"

enum { CHEAP_WIDTH = 8 }; /* up to which a multiplier or a divider is no burden */

typedef Term Builder(Z3_context, Term, Term);

static bool is_cheap_factor(const Smt *smt, Term factor, unsigned most_ones) {
    if (!term_is_constant(smt, factor))
        return false;
    IrBits bits = term_bits(smt, factor);
    return ir_count_ones(bits) <= most_ones ||
           ir_count_ones(-bits & ir_all_ones(term_width(smt, factor))) <= most_ones;
}

/* Stands in for `exact` when the encoding is abstract. All that is known of it is that it is a function. */
static Term abstracted(Encoder *encoder, const char *name, Term a, Term b, bool commutes, Term exact) {
    Smt *smt = encoder->smt;
    bool cheap = is_cheap_factor(smt, b, commutes ? 2 : 1) || (commutes && is_cheap_factor(smt, a, 2));
    if (encoder->arithmetic == ARITHMETIC_EXACT || term_width(smt, a) <= CHEAP_WIDTH || cheap ||
        (term_is_constant(smt, a) && term_is_constant(smt, b)))
        return exact;
    encoder->abstracted = true;
    Term in_order = commutes ? BV(ule, a, b) : smt->yes;
    Term operands[] = {term_if(smt, in_order, a, b), term_if(smt, in_order, b, a)};
    return term_apply(smt, name, operands, 2, term_width(smt, exact));
}

static Term multiply(Encoder *encoder, Term a, Term b) {
    Smt *smt = encoder->smt;
    bool is_polynomial = encoder->arithmetic == ARITHMETIC_POLYNOMIAL && term_width(smt, a) > CHEAP_WIDTH;
    Term expanded = is_polynomial ? encode_expanded_product(smt, a, b) : NULL;
    encoder->abstracted |= is_polynomial;
    if (expanded)
        return expanded;
    Term exact = BV(mul, a, b);

    Term product = abstracted(encoder, "mul", a, b, true, exact);
    if (product == exact)
        return exact;
    encoder->has_polynomials = true;
    product = term_if(smt, term_or(smt, bv_is(smt, a, 0), bv_is(smt, b, 1)), a, product);
    return term_if(smt, term_or(smt, bv_is(smt, b, 0), bv_is(smt, a, 1)), b, product);
}

static Term differs_when_wider(const Smt *smt, Builder *build, Term a, Term b, bool is_signed,
                               unsigned extra) {
    Term (*widen)(const Smt *, Term, unsigned) = is_signed ? bv_resize_signed : bv_resize;
    unsigned width = term_width(smt, a);
    Term wide = build(smt->z3, widen(smt, a, width + extra), widen(smt, b, width + extra));
    return term_differs(smt, wide, widen(smt, bv_slice(smt, wide, 0, width), width + extra));
}

Term encode_overflow(Encoder *encoder, IrOp op, Term a, Term b) {
    const Smt *smt = encoder->smt;
    bool is_signed = op == OP_SADD_OVERFLOW || op == OP_SSUB_OVERFLOW || op == OP_SMUL_OVERFLOW;
    if (ir_op_underlying(op) != OP_MUL)
        return differs_when_wider(smt, ir_op_underlying(op) == OP_ADD ? Z3_mk_bvadd : Z3_mk_bvsub, a, b,
                                  is_signed, 1);
    Term exact = is_signed ? differs_when_wider(smt, Z3_mk_bvmul, a, b, true, term_width(smt, a))
                           : term_not(smt, Z3_mk_bvmul_no_overflow(smt->z3, a, b, false));
    Term overflow = abstracted(encoder, is_signed ? "smul.overflow" : "umul.overflow", a, b, true, exact);
    if (overflow == exact)
        return exact;
    return term_and(smt, overflow,
                    term_and(smt, BV(ugt, a, bv_like(smt, a, 1)), BV(ugt, b, bv_like(smt, b, 1))));
}

static Term wraps(Encoder *encoder, IrFlags flags, IrOp unsigned_op, IrOp signed_op, Term a, Term b) {
    const Smt *smt = encoder->smt;
    return term_or(smt, flags & IR_NUW ? encode_overflow(encoder, unsigned_op, a, b) : smt->no,
                   flags & IR_NSW ? encode_overflow(encoder, signed_op, a, b) : smt->no);
}

static Term absolute(const Smt *smt, Term a) {
    return term_if(smt, bv_is_negative(smt, a), BV(neg, a), a);
}

/* The easy cases are spelled out, since a solver is slow to find them in a divider. */
static Term divide_unsigned(Encoder *encoder, Term a, Term b, bool remainder) {
    const Smt *smt = encoder->smt;
    Term zero = bv_like(smt, a, 0);
    Term result = abstracted(encoder, remainder ? "urem" : "udiv", a, b, false,
                             remainder ? BV(urem, a, b) : BV(udiv, a, b));
    if (term_width(smt, a) <= CHEAP_WIDTH || is_cheap_factor(smt, b, 1))
        return result;
    Term bound = remainder ? BV(sub, b, bv_like(smt, b, 1)) : BV(lshr, a, bv_like(smt, a, 1));
    if (encoder->arithmetic != ARITHMETIC_EXACT)
        result = term_if(smt, BV(ule, result, bound), result, bound);
    result = term_if(smt, BV(ult, BV(sub, a, b), b), remainder ? BV(sub, a, b) : bv_like(smt, a, 1), result);
    result = term_if(smt, bv_is(smt, b, 1), remainder ? zero : a, result);
    return term_if(smt, BV(ult, a, b), remainder ? a : zero, result);
}

static Lane divide(Encoder *encoder, IrOp op, IrFlags flags, const Lane *in) {
    Smt *smt = encoder->smt;
    Term a = in[0].value;
    Term b = in[1].value;
    unsigned width = term_width(smt, a);
    bool is_signed = op == OP_SDIV || op == OP_SREM;
    encode_undefined_if(encoder, term_or(smt, in[1].poison, bv_is(smt, b, 0)));
    if (is_signed)
        encode_undefined_if(encoder, term_and(smt, bv_is(smt, b, ir_all_ones(width)),
                                              term_or(smt, in[0].poison, bv_is(smt, a, ir_sign_bit(width)))));
    Term negative = smt->no;
    if (is_signed) {
        negative = op == OP_SREM ? bv_is_negative(smt, a)
                                 : term_differs(smt, bv_is_negative(smt, a), bv_is_negative(smt, b));
        a = absolute(smt, a);
        b = term_is_constant(smt, b) ? term_simplify(smt, absolute(smt, b)) : absolute(smt, b);
    }
    Term result = divide_unsigned(encoder, a, b, op == OP_UREM || op == OP_SREM);
    Term inexact =
        flags & IR_EXACT ? term_not(smt, bv_is(smt, divide_unsigned(encoder, a, b, true), 0)) : smt->no;
    return (Lane){term_if(smt, negative, BV(neg, result), result), inexact, NULL};
}

static Term limit_of(const Smt *smt, Term a, Term negative) {
    IrBits sign = ir_sign_bit(term_width(smt, a));
    return term_if(smt, negative, bv_like(smt, a, sign), bv_like(smt, a, sign - 1));
}

static Lane shift(const Smt *smt, IrOp op, IrFlags flags, Term a, Term b) {
    unsigned width = term_width(smt, a);
    Term poison = BV(uge, b, bv_like(smt, b, width));
    if (op == OP_LSHR || op == OP_ASHR) {
        Term result = op == OP_LSHR ? BV(lshr, a, b) : BV(ashr, a, b);
        Term lost = BV(and, a, BV(not, BV(shl, bv_like(smt, a, ir_all_ones(width)), b)));
        return (Lane){result,
                      term_or(smt, poison, flags & IR_EXACT ? term_not(smt, bv_is(smt, lost, 0)) : smt->no),
                      NULL};
    }
    Term result = BV(shl, a, b);
    Term loses_ones = term_differs(smt, BV(lshr, result, b), a);
    Term loses_sign = term_differs(smt, BV(ashr, result, b), a);
    if (op == OP_USHL_SAT)
        result = term_if(smt, loses_ones, bv_like(smt, a, ir_all_ones(width)), result);
    if (op == OP_SSHL_SAT)
        result = term_if(smt, loses_sign, limit_of(smt, a, bv_is_negative(smt, a)), result);
    poison = term_or(smt, poison, flags & IR_NUW ? loses_ones : smt->no);
    return (Lane){result, term_or(smt, poison, flags & IR_NSW ? loses_sign : smt->no), NULL};
}

static Term compare(const Smt *smt, IrPredicate predicate, Term a, Term b) {
    static Builder *const builders[] = {
        [IR_UGT] = Z3_mk_bvugt, [IR_UGE] = Z3_mk_bvuge, [IR_ULT] = Z3_mk_bvult, [IR_ULE] = Z3_mk_bvule,
        [IR_SGT] = Z3_mk_bvsgt, [IR_SGE] = Z3_mk_bvsge, [IR_SLT] = Z3_mk_bvslt, [IR_SLE] = Z3_mk_bvsle};
    if (predicate <= IR_NE)
        return predicate == IR_EQ ? term_equal(smt, a, b) : term_differs(smt, a, b);
    return builders[predicate](smt->z3, a, b);
}

static Term count_zeros(const Smt *smt, Term a, bool leading) {
    unsigned width = term_width(smt, a);
    Term count = bv_number(smt, width, ir_bit_length(width));
    for (unsigned zeros = width; zeros--;)
        count = term_if(smt, bv_bit(smt, a, leading ? width - 1 - zeros : zeros), bv_like(smt, count, zeros),
                        count);
    return bv_resize(smt, count, width);
}

/* A tree of narrow adders. */
static Term count_ones(const Smt *smt, Term a) {
    unsigned width = term_width(smt, a);
    if (width == 1)
        return a;
    Term low = count_ones(smt, bv_slice(smt, a, 0, width / 2));
    Term high = count_ones(smt, bv_slice(smt, a, width / 2, width - (width / 2)));
    return BV(add, bv_resize(smt, low, ir_bit_length(width)), bv_resize(smt, high, ir_bit_length(width)));
}

static Term reverse(const Smt *smt, Term a, unsigned piece) {
    Term result = NULL;
    for (unsigned position = 0; position < term_width(smt, a); position += piece)
        result = bv_join(smt, result, bv_slice(smt, a, position, piece));
    return result;
}

static Term funnel(const Smt *smt, bool left, Term a, Term b, Term amount) {
    unsigned width = term_width(smt, a);
    Term both = bv_join(smt, a, b);
    amount =
        bv_resize(smt, width == 1 ? bv_like(smt, a, 0) : BV(urem, amount, bv_like(smt, a, width)), 2 * width);
    return left ? bv_slice(smt, BV(shl, both, amount), width, width)
                : bv_slice(smt, BV(lshr, both, amount), 0, width);
}

static Lane convert(const Smt *smt, const IrValue *cast, Term a) {
    unsigned from = term_width(smt, a);
    Term result = (cast->op == OP_SEXT ? bv_resize_signed : bv_resize)(smt, a, cast->type.width);
    Term poison = cast->flags & IR_NNEG ? bv_is_negative(smt, a) : smt->no;
    if (cast->flags & IR_NUW)
        poison = term_differs(smt, bv_resize(smt, result, from), a);
    if (cast->flags & IR_NSW)
        poison = term_or(smt, poison, term_differs(smt, bv_resize_signed(smt, result, from), a));
    return (Lane){result, poison, NULL};
}

static Term three_way(const Smt *smt, IrPredicate less, Term a, Term b, unsigned width) {
    return term_if(smt, compare(smt, less, a, b), bv_number(smt, ir_all_ones(width), width),
                   bv_resize(smt, bv_from_truth(smt, term_differs(smt, a, b)), width));
}

/* The operations that make no poison of their own. */
static Term total_operation(Encoder *encoder, IrOp op, const IrValue *value, const Lane *in, Term a, Term b) {
    const Smt *smt = encoder->smt;
    unsigned width = term_width(smt, a);
    switch (op) {
    case OP_AND:
        return BV(and, a, b);
    case OP_XOR:
        return BV(xor, a, b);
    case OP_SMIN:
        return term_if(smt, BV(slt, a, b), a, b);
    case OP_SMAX:
        return term_if(smt, BV(sgt, a, b), a, b);
    case OP_UMIN:
        return term_if(smt, BV(ult, a, b), a, b);
    case OP_UMAX:
        return term_if(smt, BV(ugt, a, b), a, b);
    case OP_CTPOP:
        return bv_resize(smt, count_ones(smt, a), width);
    case OP_BSWAP:
    case OP_BITREVERSE:
        return reverse(smt, a, op == OP_BSWAP ? 8 : 1);
    case OP_FSHL:
    case OP_FSHR:
        return funnel(smt, op == OP_FSHL, a, b, in[2].value);
    case OP_UADD_SAT:
        return term_if(smt, encode_overflow(encoder, OP_UADD_OVERFLOW, a, b),
                       bv_like(smt, a, ir_all_ones(width)), BV(add, a, b));
    case OP_USUB_SAT:
        return term_if(smt, BV(ult, a, b), bv_like(smt, a, 0), BV(sub, a, b));
    case OP_SADD_SAT:
        return term_if(smt, encode_overflow(encoder, OP_SADD_OVERFLOW, a, b),
                       limit_of(smt, a, bv_is_negative(smt, b)), BV(add, a, b));
    case OP_SSUB_SAT:
        return term_if(smt, encode_overflow(encoder, OP_SSUB_OVERFLOW, a, b), limit_of(smt, a, BV(slt, a, b)),
                       BV(sub, a, b));
    case OP_UCMP:
    case OP_SCMP:
        return three_way(smt, op == OP_UCMP ? IR_ULT : IR_SLT, a, b, value->type.width);
    default:
        __builtin_trap();
    }
}

/* The poison here is the operation's own; the caller adds that of the operands. */
Lane encode_integer(Encoder *encoder, IrOp op, const IrValue *value, const Lane *in) {
    const Smt *smt = encoder->smt;
    IrFlags flags = value->flags;
    Term a = in[0].value;
    Term b = in[1].value;
    Term edge = term_truth(smt, flags & IR_EDGE);
    if (ir_op_has(op, TRAIT_DIVIDES))
        return divide(encoder, op, flags, in);
    if (ir_op_has(op, TRAIT_SHIFTS)) {
        Lane shifted = shift(smt, op, flags, a, b);
        if (op == OP_SHL && encoder->arithmetic == ARITHMETIC_POLYNOMIAL && term_is_constant(smt, b))
            shifted.value = multiply(encoder, a, term_simplify(encoder->smt, BV(shl, bv_like(smt, a, 1), b)));
        return shifted;
    }
    if (ir_ops[op].shape == SHAPE_CAST)
        return convert(smt, value, a);
    switch (op) {
    case OP_ADD:
        return (Lane){BV(add, a, b), wraps(encoder, flags, OP_UADD_OVERFLOW, OP_SADD_OVERFLOW, a, b), NULL};
    case OP_SUB:
        return (Lane){BV(sub, a, b), wraps(encoder, flags, OP_USUB_OVERFLOW, OP_SSUB_OVERFLOW, a, b), NULL};
    case OP_MUL:
        return (Lane){multiply(encoder, a, b),
                      wraps(encoder, flags, OP_UMUL_OVERFLOW, OP_SMUL_OVERFLOW, a, b), NULL};
    case OP_OR:
        return (Lane){BV(or, a, b),
                      flags & IR_DISJOINT ? term_not(smt, bv_is(smt, BV(and, a, b), 0)) : smt->no, NULL};
    case OP_ICMP:
        return (Lane){bv_from_truth(smt, compare(smt, value->immediate, a, b)),
                      flags & IR_SAMESIGN ? term_differs(smt, bv_is_negative(smt, a), bv_is_negative(smt, b))
                                          : smt->no,
                      NULL};
    case OP_ABS:
        return (Lane){absolute(smt, a), term_and(smt, edge, bv_is(smt, a, ir_sign_bit(term_width(smt, a)))),
                      NULL};
    case OP_CTLZ:
    case OP_CTTZ:
        return (Lane){count_zeros(smt, a, op == OP_CTLZ), term_and(smt, edge, bv_is(smt, a, 0)), NULL};
    default:
        return (Lane){total_operation(encoder, op, value, in, a, b), smt->no, NULL};
    }
}
