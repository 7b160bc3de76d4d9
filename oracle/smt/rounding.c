/* The floating-point operations that round.
 *
 * Each is split into a core, which works on magnitudes in a fixed order, and plain logic for signs and
 * special values. Rewrites that only move signs or swap operands then share the core, and an abstract
 * encoding can leave it uninterpreted and still prove them. */
#include "ir/float.h"
#include "oracle/smt/encoder.h"

static Z3_sort float_sort(const Smt *smt, unsigned width) {
    return Z3_mk_fpa_sort(smt->z3, width - 1 - ir_fraction_width(width), ir_fraction_width(width) + 1);
}

static Term as_float(Smt *smt, Term bits) {
    return Z3_mk_fpa_to_fp_bv(smt->z3, bits, float_sort(smt, term_width(smt, bits)));
}

static Term constant(const Smt *smt, Term model, double value) {
    return bv_like(smt, model, ir_float_bits(value, term_width(smt, model)));
}

static Term absolute(const Smt *smt, Term bits) {
    return bv_resize(smt, bv_slice(smt, bits, 0, term_width(smt, bits) - 1), term_width(smt, bits));
}

static Term signed_as(const Smt *smt, Term negative, Term bits) {
    return bv_join(smt, bv_from_truth(smt, negative), bv_slice(smt, bits, 0, term_width(smt, bits) - 1));
}

static Term signs_differ(const Smt *smt, Term a, Term b) {
    return term_differs(smt, bv_is_negative(smt, a), bv_is_negative(smt, b));
}

/* The bits of `exact`, or an unknown function of `in`. What it is for a NaN does not matter. */
static Term core(Encoder *encoder, const char *name, Term exact, const Term *in, unsigned count) {
    Smt *smt = encoder->smt;
    Term bits = Z3_mk_fpa_to_ieee_bv(smt->z3, exact);
    bool known = true;
    for (unsigned i = 0; i < count; i++)
        known = known && encoder->arithmetic != ARITHMETIC_EXACT &&
                term_is_constant(smt, term_simplify(smt, in[i]));
    if (encoder->arithmetic == ARITHMETIC_EXACT ||
        (known && term_is_constant(smt, term_simplify(smt, bits)))) {
        smt->has_floats |= encoder->arithmetic == ARITHMETIC_EXACT;
        return known ? term_simplify(smt, bits) : bits;
    }
    encoder->abstracted = true;
    Term result = term_apply(smt, name, in, count, term_width(smt, bits));
    return term_if(smt, encode_float_is(smt, result, IR_CLASS_NAN), bv_like(smt, result, 0), result);
}

static Term nearest(const Smt *smt) {
    return Z3_mk_fpa_rne(smt->z3);
}

static Term multiply(Encoder *encoder, Term a, Term b, Term *is_nan) {
    Smt *smt = encoder->smt;
    Term in_order = BV(ule, absolute(smt, a), absolute(smt, b));
    Term low = absolute(smt, term_if(smt, in_order, a, b));
    Term high = absolute(smt, term_if(smt, in_order, b, a));
    /* A constant factor makes a far smaller circuit, if the order does not hide it. */
    bool keep =
        encoder->arithmetic == ARITHMETIC_EXACT && (term_is_constant(smt, a) || term_is_constant(smt, b));
    Term in[] = {keep ? absolute(smt, term_is_constant(smt, a) ? b : a) : low,
                 keep ? absolute(smt, term_is_constant(smt, a) ? a : b) : high};
    Term product =
        core(encoder, "fmul",
             Z3_mk_fpa_mul(smt->z3, nearest(smt), as_float(smt, in[0]), as_float(smt, in[1])), in, 2);
    Term zero = bv_is(smt, low, 0);
    Term infinite = encode_float_is(smt, high, IR_CLASS_INFINITY);
    product = term_if(smt, term_or(smt, zero, term_equal(smt, high, constant(smt, a, 1))), low, product);
    product = term_if(smt, term_or(smt, infinite, term_equal(smt, low, constant(smt, a, 1))), high, product);
    *is_nan = term_or(smt, *is_nan, term_and(smt, zero, infinite));
    return signed_as(smt, signs_differ(smt, a, b), product);
}

static Term add(Encoder *encoder, Term a, Term b, Term *is_nan) {
    Smt *smt = encoder->smt;
    Term opposed = signs_differ(smt, a, b);
    Term in_order = BV(ule, absolute(smt, a), absolute(smt, b));
    Term larger = term_if(smt, in_order, b, a);
    Term in[] = {absolute(smt, larger), signed_as(smt, opposed, term_if(smt, in_order, a, b))};
    Term sum = core(encoder, "fadd",
                    Z3_mk_fpa_add(smt->z3, nearest(smt), as_float(smt, in[0]), as_float(smt, in[1])), in, 2);
    Term infinite = encode_float_is(smt, larger, IR_CLASS_INFINITY);
    Term cancels = term_and(smt, opposed, term_equal(smt, absolute(smt, a), absolute(smt, b)));
    if (encoder->arithmetic != ARITHMETIC_EXACT) {
        Term unused = smt->no;
        sum = term_if(smt, term_equal(smt, a, b), multiply(encoder, a, constant(smt, a, 2), &unused), sum);
    }
    sum = term_if(smt, term_or(smt, infinite, encode_float_is(smt, in[1], IR_CLASS_ZERO)), larger, sum);
    *is_nan = term_or(smt, *is_nan, term_and(smt, infinite, cancels));
    return term_if(smt, cancels, bv_like(smt, a, 0), signed_as(smt, bv_is_negative(smt, larger), sum));
}

static Term divide(Encoder *encoder, Term a, Term b, Term *is_nan) {
    Smt *smt = encoder->smt;
    Term in[] = {absolute(smt, a), absolute(smt, b)};
    Term quotient =
        core(encoder, "fdiv",
             Z3_mk_fpa_div(smt->z3, nearest(smt), as_float(smt, in[0]), as_float(smt, in[1])), in, 2);
    Term alike = term_equal(smt, in[0], in[1]);
    Term extreme = encode_float_is(smt, a, IR_CLASS_ZERO | IR_CLASS_INFINITY);
    quotient = term_if(smt, alike, constant(smt, a, 1), quotient);
    quotient = term_if(smt, term_or(smt, extreme, term_equal(smt, in[1], constant(smt, a, 1))), a, quotient);
    *is_nan = term_or(smt, *is_nan, term_and(smt, alike, extreme));
    return signed_as(smt, signs_differ(smt, a, b), quotient);
}

/* Z3's remainder is not C's, and its circuit is far too large: fmod is known only as a function. */
static Term remainder_of(Encoder *encoder, Term a, Term b, Term *is_nan) {
    Smt *smt = encoder->smt;
    Term in[] = {absolute(smt, a), absolute(smt, b)};
    Term rest = term_apply(smt, "frem", in, 2, term_width(smt, a));
    rest = term_if(smt, term_and(smt, BV(ult, rest, in[1]), term_differs(smt, in[0], in[1])), rest,
                   bv_like(smt, a, 0));
    encoder->approximate = true;
    *is_nan =
        term_or(smt, *is_nan, term_or(smt, encode_float_is(smt, a, IR_CLASS_INFINITY), bv_is(smt, in[1], 0)));
    return signed_as(smt, bv_is_negative(smt, a), term_if(smt, BV(ult, in[0], in[1]), a, rest));
}

/* Z3's own fused multiply-add is wrong for some subnormals, so this works in a format wide enough to be
 * exact. */
static Term fuse(Encoder *encoder, const Term *in, Term *is_nan) {
    Smt *smt = encoder->smt;
    Z3_context z3 = smt->z3;
    unsigned width = term_width(smt, in[0]);
    unsigned precision = ir_fraction_width(width) + 1;
    Z3_sort wide = Z3_mk_fpa_sort(z3, width - precision + 2, 2 * precision);
    Term operands[3];
    for (unsigned i = 0; i < 3; i++)
        operands[i] = Z3_mk_fpa_to_fp_float(z3, nearest(smt), as_float(smt, in[i]), wide);
    Term product = Z3_mk_fpa_mul(z3, nearest(smt), operands[0], operands[1]);
    /* Of the two neighbours of an inexact sum, the odd one rounds as the sum itself would. */
    Term below = Z3_mk_fpa_add(z3, Z3_mk_fpa_rtn(z3), product, operands[2]);
    Term above = Z3_mk_fpa_add(z3, Z3_mk_fpa_rtp(z3), product, operands[2]);
    Term sum = Z3_mk_ite(z3, bv_bit(smt, Z3_mk_fpa_to_ieee_bv(z3, below), 0), below, above);
    Term infinite = term_or(smt, encode_float_is(smt, in[0], IR_CLASS_INFINITY),
                            encode_float_is(smt, in[1], IR_CLASS_INFINITY));
    Term zero =
        term_or(smt, encode_float_is(smt, in[0], IR_CLASS_ZERO), encode_float_is(smt, in[1], IR_CLASS_ZERO));
    Term opposed = term_differs(smt, signs_differ(smt, in[0], in[1]), bv_is_negative(smt, in[2]));
    *is_nan = term_or(
        smt, *is_nan,
        term_and(smt, infinite,
                 term_or(smt, zero, term_and(smt, opposed, encode_float_is(smt, in[2], IR_CLASS_INFINITY)))));
    Term in_order = BV(ule, absolute(smt, in[0]), absolute(smt, in[1]));
    Term key[] = {signed_as(smt, signs_differ(smt, in[0], in[1]), term_if(smt, in_order, in[0], in[1])),
                  absolute(smt, term_if(smt, in_order, in[1], in[0])), in[2]};
    return core(encoder, "fma", Z3_mk_fpa_to_fp_float(z3, nearest(smt), sum, float_sort(smt, width)), key, 3);
}

/* Clears the bits below the point, after adding what makes that round the right way. */
static Term round_to_whole(const Smt *smt, IrOp op, Term a) {
    unsigned width = term_width(smt, a);
    unsigned fraction_width = ir_fraction_width(width);
    Term size = absolute(smt, a);
    Term one = constant(smt, a, 1);
    Term exponent = BV(lshr, BV(sub, size, one), bv_like(smt, a, fraction_width));
    Term below_point = BV(lshr, bv_like(smt, a, ir_all_ones(fraction_width)), exponent);
    Term unit = BV(add, below_point, bv_like(smt, a, 1));
    Term half = BV(lshr, unit, bv_like(smt, a, 1));
    Term added = bv_like(smt, a, 0);
    Term small_goes_up = smt->no;
    if (op == OP_FLOOR || op == OP_CEIL) {
        Term away = op == OP_FLOOR ? bv_is_negative(smt, a) : term_not(smt, bv_is_negative(smt, a));
        added = term_if(smt, away, below_point, added);
        small_goes_up = term_and(smt, away, term_not(smt, bv_is(smt, size, 0)));
    } else if (op == OP_ROUND) {
        added = half;
        small_goes_up = BV(uge, size, constant(smt, a, 0.5));
    } else if (op != OP_FTRUNC) {
        added =
            term_if(smt, bv_is(smt, BV(and, size, unit), 0), BV(lshr, below_point, bv_like(smt, a, 1)), half);
        small_goes_up = BV(ugt, size, constant(smt, a, 0.5));
    }
    Term large = BV(and, BV(add, size, added), BV(not, below_point));
    return signed_as(
        smt, bv_is_negative(smt, a),
        term_if(smt, BV(ult, size, one), term_if(smt, small_goes_up, one, bv_like(smt, a, 0)), large));
}

Term encode_rounded(Encoder *encoder, const IrValue *value, const Term *in, Term *is_nan) {
    Smt *smt = encoder->smt;
    IrShape shape = ir_ops[value->op].shape;
    Term a = in[0];
    Term size = absolute(smt, a);
    *is_nan = encode_float_is(smt, a, IR_CLASS_NAN);
    for (unsigned i = 1; i < (shape == SHAPE_TERNARY ? 3U : 1U + (shape == SHAPE_BINARY)); i++)
        *is_nan = term_or(smt, *is_nan, encode_float_is(smt, in[i], IR_CLASS_NAN));
    switch (value->op) {
    case OP_FADD:
        return add(encoder, a, in[1], is_nan);
    case OP_FSUB:
        return add(encoder, a, signed_as(smt, term_not(smt, bv_is_negative(smt, in[1])), in[1]), is_nan);
    case OP_FMUL:
        return multiply(encoder, a, in[1], is_nan);
    case OP_FDIV:
        return divide(encoder, a, in[1], is_nan);
    case OP_FREM:
        return remainder_of(encoder, a, in[1], is_nan);
    case OP_FMA:
        return fuse(encoder, in, is_nan);
    case OP_SQRT:
        *is_nan =
            term_or(smt, *is_nan, term_and(smt, bv_is_negative(smt, a), term_not(smt, bv_is(smt, size, 0))));
        return term_if(
            smt, bv_is(smt, size, 0), a,
            absolute(smt, core(encoder, "sqrt", Z3_mk_fpa_sqrt(smt->z3, nearest(smt), as_float(smt, size)),
                               &size, 1)));
    case OP_FPTRUNC:
    case OP_FPEXT: {
        Term converted = Z3_mk_fpa_to_fp_float(smt->z3, nearest(smt), as_float(smt, size),
                                               float_sort(smt, value->type.width));
        return signed_as(smt, bv_is_negative(smt, a), core(encoder, "resize", converted, &size, 1));
    }
    default:
        return round_to_whole(smt, value->op, a);
    }
}

/* The significand, shifted by the exponent. */
Lane encode_float_to_integer(Encoder *encoder, const IrValue *cast, Term in) {
    const Smt *smt = encoder->smt;
    unsigned from = term_width(smt, in);
    unsigned to = cast->type.width;
    unsigned fraction_width = ir_fraction_width(from);
    unsigned room = to + fraction_width + 2;
    Term size = absolute(smt, in);
    Term one = constant(smt, in, 1);
    Term below_one = BV(ult, size, one);
    Term exponent = BV(lshr, BV(sub, size, one), bv_like(smt, in, fraction_width));
    Term significand =
        bv_resize(smt, bv_join(smt, bv_number(smt, 1, 1), bv_slice(smt, in, 0, fraction_width)), room);
    Term whole =
        term_if(smt, below_one, bv_number(smt, 0, to),
                bv_slice(smt, BV(shl, significand, bv_resize(smt, exponent, room)), fraction_width, to));
    Term negative = term_and(smt, bv_is_negative(smt, in), term_not(smt, below_one));
    Term result = term_if(smt, negative, BV(neg, whole), whole);
    Term too_large = term_and(smt, term_not(smt, below_one), BV(uge, exponent, bv_like(smt, in, to)));
    Term wrong_sign =
        cast->op == OP_FPTOUI ? negative : term_differs(smt, negative, bv_is_negative(smt, result));
    return (Lane){result,
                  term_or(smt, encode_float_is(smt, in, IR_CLASS_NAN | IR_CLASS_INFINITY),
                          term_or(smt, too_large, wrong_sign)),
                  NULL};
}

Term encode_integer_to_float(Encoder *encoder, const IrValue *cast, Term in) {
    const Smt *smt = encoder->smt;
    Term negative = cast->op == OP_SITOFP ? bv_is_negative(smt, in) : smt->no;
    /* Z3 mishandles integers narrower than the format's exponent. */
    Term size = term_if(smt, negative, BV(neg, in), in);
    size = bv_resize(smt, size, term_width(smt, in) < 32 ? 32 : term_width(smt, in));
    Term converted = Z3_mk_fpa_to_fp_unsigned(smt->z3, nearest(smt), size, float_sort(smt, cast->type.width));
    return signed_as(smt, negative, core(encoder, "itofp", converted, &size, 1));
}
