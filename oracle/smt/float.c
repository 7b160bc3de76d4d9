/* Floats are their bits. Signs, classes, comparisons and NaNs are plain bit-vector logic; only the operations
 * that round, in rounding.c, need Z3's theory of floats. */
#include "ir/float.h"
#include "oracle/smt/encoder.h"

static Term magnitude(const Smt *smt, Term bits) {
    return bv_slice(smt, bits, 0, term_width(smt, bits) - 1);
}

static Term with_sign(const Smt *smt, Term sign, Term bits) {
    return bv_join(smt, sign, magnitude(smt, bits));
}

static Term sign_of(const Smt *smt, Term bits) {
    return bv_slice(smt, bits, term_width(smt, bits) - 1, 1);
}

Term encode_float_is(const Smt *smt, Term bits, unsigned classes) {
    unsigned width = term_width(smt, bits);
    unsigned fraction_width = ir_fraction_width(width);
    Term exponent = bv_slice(smt, bits, fraction_width, width - 1 - fraction_width);
    Term lowest = bv_is(smt, exponent, 0);
    Term highest = bv_is(smt, exponent, ~(IrBits)0);
    Term bare = bv_is(smt, bv_slice(smt, bits, 0, fraction_width), 0);
    Term quiet = bv_bit(smt, bits, fraction_width - 1);
    Term negative = bv_is_negative(smt, bits);
    /* Each kind has two classes, which `first_if` tells apart. */
    const struct {
        Term holds, first_if;
        unsigned first, second;
    } kinds[] = {
        {term_and(smt, highest, term_not(smt, bare)), quiet, IR_CLASS_QUIET_NAN, IR_CLASS_SIGNALING_NAN},
        {term_and(smt, highest, bare), negative, IR_CLASS_NEGATIVE_INFINITY, IR_CLASS_POSITIVE_INFINITY},
        {term_not(smt, term_or(smt, lowest, highest)), negative, IR_CLASS_NEGATIVE_NORMAL,
         IR_CLASS_POSITIVE_NORMAL},
        {term_and(smt, lowest, term_not(smt, bare)), negative, IR_CLASS_NEGATIVE_SUBNORMAL,
         IR_CLASS_POSITIVE_SUBNORMAL},
        {term_and(smt, lowest, bare), negative, IR_CLASS_NEGATIVE_ZERO, IR_CLASS_POSITIVE_ZERO},
    };
    Term any = smt->no;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Term wanted = term_if(smt, kinds[i].first_if, term_truth(smt, classes & kinds[i].first),
                              term_truth(smt, classes & kinds[i].second));
        any = term_or(smt, any, term_and(smt, kinds[i].holds, wanted));
    }
    return any;
}

static Term is_nan(const Smt *smt, Term bits) {
    return encode_float_is(smt, bits, IR_CLASS_NAN);
}

static Term number_of(Lane lane) {
    return lane.number ? lane.number : lane.value;
}

/* A choice lasts for the run; but each sample of undef that goes through the operation gets its own. */
static Term choose(Encoder *encoder, PickKind kind, unsigned lane, unsigned width, Term varies_if) {
    Smt *smt = encoder->smt;
    Pick pattern = {.side = encoder->side,
                    .lasting = true,
                    .origin = kind,
                    .site = kind == PICK_NAN ? encoder->frame->current : NULL,
                    .lane = lane};
    Term lasting = pick_new(smt, pattern, width);
    if (varies_if == smt->no)
        return lasting;

    pattern.lasting = false;
    pattern.matters = varies_if;
    pattern.usual = lasting;
    return term_if(smt, varies_if, pick_new(smt, pattern, width), lasting);
}

static Term flip_coin(Encoder *encoder, Term varies_if) {
    return bv_bit(encoder->smt, choose(encoder, PICK_COIN, 0, 1, varies_if), 0);
}

static Term varies(Encoder *encoder, Term term) {
    Smt *smt = encoder->smt;
    Term possibly = term_may_vary(smt, term);
    if (possibly == smt->no || !term_varies(smt, term_simplify(smt, term)))
        return smt->no;
    return encode_freedom(encoder, term_surely_varies(smt, term), possibly);
}

Lane encode_math_flags(Encoder *encoder, IrFlags flags, Lane lane) {
    Smt *smt = encoder->smt;
    unsigned excluded = (flags & IR_NNAN ? IR_CLASS_NAN : 0U) | (flags & IR_NINF ? IR_CLASS_INFINITY : 0U);
    if (excluded)
        lane.poison = term_or(smt, lane.poison, encode_float_is(smt, number_of(lane), excluded));
    if (flags & IR_NNAN)
        lane = (Lane){number_of(lane), lane.poison, NULL};
    if (flags & IR_NSZ) {
        Term flips = term_and(smt, encode_float_is(smt, number_of(lane), IR_CLASS_ZERO),
                              flip_coin(encoder, varies(encoder, lane.value)));
        Term flipped = with_sign(smt, BV(not, sign_of(smt, number_of(lane))), bv_like(smt, lane.value, 0));
        lane = lane_if(smt, flips, (Lane){flipped, lane.poison, NULL}, lane);
    }
    return lane;
}

Term encode_call_operand_flags(Encoder *encoder, const IrValue *call, Lane *const *in) {
    const Smt *smt = encoder->smt;
    const IrFunction *function = encoder->frame->function;
    Term poison = smt->no;
    for (unsigned i = 0; call->flags & IR_MATH_FLAGS && i < call->operand_count; i++) {
        IrType type = ir_operand(function, call, i)->type;
        for (unsigned lane = 0; type.kind == IR_FLOAT && lane < ir_lane_count(type); lane++) {
            Term excluded = encode_math_flags(encoder, call->flags & (IR_NNAN | IR_NINF),
                                              (Lane){in[i][lane].value, smt->no, in[i][lane].number})
                                .poison;
            /* A poison operand may be refined to a NaN. */
            poison = term_or(smt, poison,
                             call->flags & (IR_NNAN | IR_NINF) ? term_or(smt, excluded, in[i][lane].poison)
                                                               : smt->no);
            if (ir_callee(function, call)->blocks.count)
                in[i][lane] = encode_math_flags(encoder, call->flags & IR_NSZ, in[i][lane]);
        }
    }
    return poison;
}

/* The pick is the NaN that is wanted. If the rules do not allow it, the result is the preferred NaN. */
static Term choose_nan(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in,
                       Term varies_if) {
    Smt *smt = encoder->smt;
    unsigned width = value->type.width;
    unsigned fraction_width = ir_fraction_width(width);
    Term wanted = choose(encoder, PICK_NAN, lane, width, varies_if);
    Term fraction = bv_slice(smt, wanted, 0, fraction_width);
    Term quiet = bv_like(smt, fraction, ir_float_quiet_bit(width));
    Term allowed =
        term_or(smt, term_truth(smt, encoder->pair->allows_any_nan), term_equal(smt, fraction, quiet));
    for (unsigned i = 0; i < value->operand_count; i++) {
        unsigned given_width = ir_fraction_width(term_width(smt, in[i].value));
        Term padded = bv_join(smt, bv_slice(smt, in[i].value, 0, given_width), bv_number(smt, 0, 64));
        Term copied = bv_slice(smt, padded, 64 + given_width - fraction_width, fraction_width);
        Term propagated =
            term_or(smt, term_equal(smt, fraction, copied), term_equal(smt, fraction, BV(or, copied, quiet)));
        allowed = term_or(smt, allowed, term_and(smt, is_nan(smt, number_of(in[i])), propagated));
    }
    Term preferred = bv_like(smt, wanted, ir_float_infinity(width) | ir_float_quiet_bit(width));
    return term_if(smt, term_and(smt, is_nan(smt, wanted), allowed), wanted, preferred);
}

/* For numbers, with -0 below +0. */
static Term is_below(const Smt *smt, Term a, Term b) {
    Term by_magnitude = term_if(smt, bv_is_negative(smt, a), BV(ugt, magnitude(smt, a), magnitude(smt, b)),
                                BV(ult, magnitude(smt, a), magnitude(smt, b)));
    return term_if(smt, term_equal(smt, sign_of(smt, a), sign_of(smt, b)), by_magnitude,
                   bv_is_negative(smt, a));
}

static Term both_zero(const Smt *smt, Term a, Term b) {
    return term_and(smt, encode_float_is(smt, a, IR_CLASS_ZERO), encode_float_is(smt, b, IR_CLASS_ZERO));
}

static Term compare(const Smt *smt, unsigned predicate, Term a, Term b) {
    Term unequal = term_if(smt, is_below(smt, a, b), term_truth(smt, predicate & IR_IF_LESS),
                           term_truth(smt, predicate & IR_IF_GREATER));
    Term ordered = term_if(smt, term_or(smt, term_equal(smt, a, b), both_zero(smt, a, b)),
                           term_truth(smt, predicate & IR_IF_EQUAL), unequal);
    return term_if(smt, term_or(smt, is_nan(smt, a), is_nan(smt, b)),
                   term_truth(smt, predicate & IR_IF_UNORDERED), ordered);
}

static bool nsz_breaks_ties(const Encoder *encoder, const IrValue *value) {
    return value->flags & IR_NSZ && encoder->pair->release >= IR_SINCE_NSZ_BREAKS_TIES &&
           ir_op_is_float_extremum(value->op);
}

static Term extremum(Encoder *encoder, const IrValue *value, const Lane *in, Term varies_if,
                     Term *gives_nan) {
    IrOp op = value->op;
    const Smt *smt = encoder->smt;
    Term a = number_of(in[0]);
    Term b = number_of(in[1]);
    bool least = op == OP_MINNUM || op == OP_MINIMUM || op == OP_MINIMUMNUM;
    Term takes_first = least ? is_below(smt, a, b) : is_below(smt, b, a);
    *gives_nan =
        (op == OP_MINIMUM || op == OP_MAXIMUM ? term_or : term_and)(smt, is_nan(smt, a), is_nan(smt, b));
    if (nsz_breaks_ties(encoder, value))
        takes_first = term_if(smt, both_zero(smt, a, b), flip_coin(encoder, varies_if), takes_first);
    if (op == OP_MINNUM || op == OP_MAXNUM) {
        Term coin = flip_coin(encoder, varies_if);
        Term signals = term_or(smt, encode_float_is(smt, in[0].value, IR_CLASS_SIGNALING_NAN),
                               encode_float_is(smt, in[1].value, IR_CLASS_SIGNALING_NAN));
        bool ordered = encoder->pair->release >= IR_SINCE_ORDERED_MINNUM;
        encode_errs_against_target(encoder,
                                   ordered && encoder->side == TARGET); /* LLVM does not keep to it */
        if (ordered)
            *gives_nan = term_or(smt, *gives_nan, term_and(smt, signals, coin));
        else
            takes_first = term_if(smt, both_zero(smt, a, b), coin, takes_first);
    }
    return term_if(
        smt, term_or(smt, is_nan(smt, b), term_and(smt, term_not(smt, is_nan(smt, a)), takes_first)), a, b);
}

/* What reassoc and its kin allow is not modelled. Each operation of the target may give anything that depends
 * on its operands. One of the source, with the same flags, may give the exact result, or what the target's
 * first or its own counterpart would. */
static Term loosened(Encoder *encoder, const IrValue *value, const Term *numbers, Term exact,
                     Term varies_if) {
    Smt *smt = encoder->smt;
    unsigned joined = 0; /* tells apart the operations that it may be rewritten with */
    for (unsigned i = 0; i < value->operand_count; i++) {
        const IrValue *operand = ir_operand(encoder->frame->function, value, i);
        joined +=
            ir_is_instruction(operand) && operand->flags & IR_REWRITE_FLAGS ? operand->op * operand->op : 0;
    }
    const char *name = string_format(smt->arena, "%s.%u.%u", ir_ops[value->op].name,
                                     value->flags & IR_REWRITE_FLAGS, joined);
    Term in_order = ir_op_has(value->op, TRAIT_COMMUTATIVE) ? BV(ule, numbers[0], numbers[1]) : smt->yes;
    Term operands[] = {term_if(smt, in_order, numbers[0], numbers[1]),
                       term_if(smt, in_order, numbers[1], numbers[0]), numbers[2]};
    Term loose = encode_unsettled(encoder, name, operands, value->operand_count, value->type.width);
    unsigned earlier = encoder->loosened[value->op]++;
    if (earlier) {
        Term own = encode_unsettled(encoder, string_format(smt->arena, "%s.%u", name, earlier), operands,
                                    value->operand_count, value->type.width);
        loose = encoder->side == TARGET ? own : term_if(smt, flip_coin(encoder, varies_if), loose, own);
    }
    return encoder->side == TARGET ? loose : term_if(smt, flip_coin(encoder, varies_if), exact, loose);
}

static Term maybe_fused(Encoder *encoder, IrType type, const Term *numbers, Term varies_if, Term *gives_nan) {
    const Smt *smt = encoder->smt;
    Term fused_nan = NULL;
    Term product_nan = NULL;
    Term sum_nan = NULL;
    Term fused = encode_rounded(encoder, &(IrValue){.op = OP_FMA, .type = type}, numbers, &fused_nan);
    Term product = encode_rounded(encoder, &(IrValue){.op = OP_FMUL, .type = type}, numbers, &product_nan);
    Term addends[] = {product, numbers[2], NULL};
    Term sum = encode_rounded(encoder, &(IrValue){.op = OP_FADD, .type = type}, addends, &sum_nan);
    Term coin = flip_coin(encoder, varies_if);
    Term result = term_if(smt, coin, sum, fused);
    *gives_nan = term_if(smt, coin, term_or(smt, product_nan, sum_nan), fused_nan);
    return result;
}

static Lane calculate(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in) {
    Smt *smt = encoder->smt;
    Term numbers[3];
    Term varies_if = smt->no;
    for (unsigned i = 0; i < 3; i++) {
        numbers[i] = number_of(in[i]);
        varies_if = term_or(smt, varies_if, varies(encoder, in[i].value));
    }
    Term gives_nan = NULL;
    Term result = NULL;
    if (value->op >= OP_MINNUM && value->op <= OP_MAXIMUMNUM) {
        result = extremum(encoder, value, in, varies_if, &gives_nan);
    } else if (value->op == OP_FMULADD) {
        result = maybe_fused(encoder, value->type, numbers, varies_if, &gives_nan);
    } else {
        result = encode_rounded(encoder, value, numbers, &gives_nan);
    }
    Term number = term_if(smt, gives_nan,
                          bv_like(smt, result, ir_float_bits(__builtin_nan(""), value->type.width)), result);
    if (value->flags & IR_REWRITE_FLAGS) {
        result = number = loosened(encoder, value, numbers, number, varies_if);
        gives_nan = is_nan(smt, number);
    }
    if (value->flags & IR_NNAN)
        return (Lane){number, smt->no, NULL};
    return (Lane){term_if(smt, gives_nan, choose_nan(encoder, value, lane, in, varies_if), result), smt->no,
                  number};
}

static Lane change_sign(const Smt *smt, IrOp op, const Lane *in) {
    Term results[] = {in[0].value, in[0].number};
    for (unsigned i = 0; i < 2 && results[i]; i++) {
        Term sign = op == OP_FNEG ? BV(not, sign_of(smt, results[i])) : bv_number(smt, 0, 1);
        results[i] = with_sign(smt, op == OP_COPYSIGN ? sign_of(smt, in[1].value) : sign, results[i]);
    }
    return (Lane){results[0], smt->no, results[1]};
}

static Lane operate(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in) {
    const Smt *smt = encoder->smt;
    switch (value->op) {
    case OP_FNEG:
    case OP_FABS:
    case OP_COPYSIGN:
        return change_sign(smt, value->op, in);
    case OP_IS_FPCLASS:
        return (Lane){bv_from_truth(smt, encode_float_is(smt, in[0].value, value->immediate)), smt->no, NULL};
    case OP_FCMP:
        return (Lane){bv_from_truth(smt, compare(smt, value->immediate, number_of(in[0]), number_of(in[1]))),
                      smt->no, NULL};
    case OP_FPTOUI:
    case OP_FPTOSI:
        return encode_float_to_integer(encoder, value, number_of(in[0]));
    case OP_UITOFP:
    case OP_SITOFP:
        return (Lane){encode_integer_to_float(encoder, value, in[0].value),
                      value->flags & IR_NNEG ? bv_is_negative(smt, in[0].value) : smt->no, NULL};
    default:
        return calculate(encoder, value, lane, in);
    }
}

Lane encode_float(Encoder *encoder, const IrValue *value, unsigned lane, const Lane *in) {
    IrFlags flags = value->op == OP_FCMP || nsz_breaks_ties(encoder, value) ? value->flags & ~(IrFlags)IR_NSZ
                                                                            : value->flags;
    bool takes_integer = value->op == OP_SITOFP || value->op == OP_UITOFP;
    Lane operands[3];
    Term poison = encoder->smt->no;
    for (unsigned i = 0; i < 3; i++) {
        operands[i] = i < value->operand_count ? encode_math_flags(encoder, takes_integer ? 0 : flags, in[i])
                                               : operands[0];
        poison = term_or(encoder->smt, poison, operands[i].poison);
    }
    /* Before LLVM 23, whether nsz may flip the sign of a result is disputed. An integer 0 has no sign, so
     * there it is the result's that is free. */
    if (encoder->pair->release >= IR_SINCE_NSZ_ON_OPERANDS && !takes_integer)
        flags &= ~(IrFlags)IR_NSZ;
    encode_errs_against_target(encoder, encoder->side == TARGET && flags & IR_NSZ && !takes_integer);
    Lane result = operate(encoder, value, lane, operands);
    result.poison = term_or(encoder->smt, result.poison, poison);
    return value->type.kind == IR_FLOAT ? encode_math_flags(encoder, flags, result) : result;
}
