/* Thin wrappers over Z3's C API. */
#include "oracle/smt/terms.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

void smt_fail(Z3_context z3, Z3_error_code code) {
    fprintf(stderr, "Z3: %s\n", Z3_get_error_msg(z3, code));
    abort();
}

void smt_open(Smt *smt, Arena *arena) {
    /* A context allocates some 10 MB at once. If malloc keeps them, the next costs 2 ms rather than 20. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 96 << 20);
    Z3_config config = Z3_mk_config();
    *smt = (Smt){.z3 = Z3_mk_context(config), .arena = arena};
    Z3_del_config(config);
    Z3_set_error_handler(smt->z3, smt_fail);
    smt->yes = Z3_mk_true(smt->z3);
    smt->no = Z3_mk_false(smt->z3);
}

void smt_close(Smt *smt) {
    for (size_t i = 0; i < smt->models.count; i++)
        Z3_model_dec_ref(smt->z3, smt->models.items[i]);
    Z3_del_context(smt->z3);
}

unsigned term_width(const Smt *smt, Term term) {
    Z3_sort sort = Z3_get_sort(smt->z3, term);
    return Z3_get_sort_kind(smt->z3, sort) == Z3_BV_SORT ? Z3_get_bv_sort_size(smt->z3, sort) : 0;
}

bool term_is_constant(const Smt *smt, Term term) {
    return term == smt->yes || term == smt->no || term_kind(smt, term) == Z3_OP_BNUM;
}

IrBits term_bits(const Smt *smt, Term constant) {
    uint64_t small = 0;
    if (term_kind(smt, constant) != Z3_OP_BNUM)
        return constant == smt->yes;
    if (Z3_get_numeral_uint64(smt->z3, constant, &small))
        return small;
    IrBits bits = 0;
    for (const char *digit = Z3_get_numeral_string(smt->z3, constant); *digit; digit++)
        bits = (10 * bits) + (unsigned)(*digit - '0');
    return bits;
}

unsigned term_arity(const Smt *smt, Term term) {
    return Z3_get_app_num_args(smt->z3, Z3_to_app(smt->z3, term));
}

Term term_argument(const Smt *smt, Term term, unsigned index) {
    return Z3_get_app_arg(smt->z3, Z3_to_app(smt->z3, term), index);
}

Z3_decl_kind term_kind(const Smt *smt, Term term) {
    return Z3_get_decl_kind(smt->z3, Z3_get_app_decl(smt->z3, Z3_to_app(smt->z3, term)));
}

Term term_simplify(Smt *smt, Term term) {
    Term simple = term_arity(smt, term) ? map_get(&smt->simplified, term_id(smt, term)) : term;
    if (!simple) {
        simple = Z3_simplify(smt->z3, term);
        map_put(&smt->simplified, smt->arena, term_id(smt, term), simple);
    }
    return simple;
}

Term term_substitute(const Smt *smt, Term term, const Terms *from, const Terms *to) {
    return from->count ? Z3_substitute(smt->z3, term, (unsigned)from->count, from->items, to->items) : term;
}

static Z3_sort sort_of(const Smt *smt, unsigned width) {
    return width ? Z3_mk_bv_sort(smt->z3, width) : Z3_mk_bool_sort(smt->z3);
}

Term term_variable(const Smt *smt, const char *name, unsigned width) {
    return Z3_mk_fresh_const(smt->z3, name, sort_of(smt, width));
}

Term term_apply(Smt *smt, const char *name, const Term *arguments, unsigned count, unsigned width) {
    Z3_sort *domain = ARENA_NEW(smt->arena, Z3_sort, count);
    for (unsigned i = 0; i < count; i++)
        domain[i] = Z3_get_sort(smt->z3, arguments[i]);
    smt->has_functions |= count > 0;
    Z3_func_decl function =
        Z3_mk_func_decl(smt->z3, Z3_mk_string_symbol(smt->z3, name), count, domain, sort_of(smt, width));
    return Z3_mk_app(smt->z3, function, count, arguments);
}

Term term_not(const Smt *smt, Term a) {
    if (a == smt->yes || a == smt->no)
        return term_truth(smt, a == smt->no);
    return term_kind(smt, a) == Z3_OP_NOT ? term_argument(smt, a, 0) : Z3_mk_not(smt->z3, a);
}

Term term_and(const Smt *smt, Term a, Term b) {
    if (a == smt->no || b == smt->yes || a == b)
        return a;
    return b == smt->no || a == smt->yes ? b : Z3_mk_and(smt->z3, 2, (Term[]){a, b});
}

Term term_or(const Smt *smt, Term a, Term b) {
    if (a == smt->yes || b == smt->no || a == b)
        return a;
    return b == smt->yes || a == smt->no ? b : Z3_mk_or(smt->z3, 2, (Term[]){a, b});
}

Term term_if(const Smt *smt, Term condition, Term yes, Term no) {
    if (condition == smt->yes || yes == no)
        return yes;
    return condition == smt->no ? no : Z3_mk_ite(smt->z3, condition, yes, no);
}

Term term_equal(const Smt *smt, Term a, Term b) {
    if (a == b || (term_is_constant(smt, a) && term_is_constant(smt, b)))
        return term_truth(smt, a == b);
    return Z3_mk_eq(smt->z3, a, b);
}

Term bv_number(const Smt *smt, IrBits bits, unsigned width) {
    bits &= ir_all_ones(width);
    if (!(bits >> 64))
        return Z3_mk_unsigned_int64(smt->z3, (uint64_t)bits, sort_of(smt, width));
    char digits[40] = {0};
    char *start = digits + sizeof digits - 1;
    for (; bits; bits /= 10)
        *--start = (char)('0' + (bits % 10));
    return Z3_mk_numeral(smt->z3, start, sort_of(smt, width));
}

Term bv_like(const Smt *smt, Term model, IrBits bits) {
    return bv_number(smt, bits, term_width(smt, model));
}

Term bv_is(const Smt *smt, Term a, IrBits bits) {
    return term_equal(smt, a, bv_like(smt, a, bits));
}

Term bv_slice(const Smt *smt, Term a, unsigned lowest, unsigned width) {
    unsigned whole = term_width(smt, a);
    if (width == whole)
        return a;
    if (whole <= 128 && term_is_constant(smt, a))
        return bv_number(smt, term_bits(smt, a) >> lowest, width);
    if (term_kind(smt, a) == Z3_OP_CONCAT && term_arity(smt, a) == 2) {
        unsigned low_width = term_width(smt, term_argument(smt, a, 1));
        if (lowest + width <= low_width)
            return bv_slice(smt, term_argument(smt, a, 1), lowest, width);
        if (lowest >= low_width)
            return bv_slice(smt, term_argument(smt, a, 0), lowest - low_width, width);
    }
    return Z3_mk_extract(smt->z3, lowest + width - 1, lowest, a);
}

Term bv_bit(const Smt *smt, Term a, unsigned position) {
    Term bit = bv_slice(smt, a, position, 1);
    bool from_truth = term_kind(smt, bit) == Z3_OP_ITE &&
                      term_argument(smt, bit, 1) == bv_number(smt, 1, 1) &&
                      term_argument(smt, bit, 2) == bv_number(smt, 0, 1);
    return from_truth ? term_argument(smt, bit, 0) : bv_is(smt, bit, 1);
}

Term bv_has(const Smt *smt, Term a, IrBits mask) {
    Term any = smt->no;
    for (unsigned position = 0; position < ir_bit_length(mask); position++)
        if ((mask >> position) & 1)
            any = term_or(smt, any, bv_bit(smt, a, position));
    return any;
}

Term bv_is_negative(const Smt *smt, Term a) {
    return bv_bit(smt, a, term_width(smt, a) - 1);
}

Term bv_from_truth(const Smt *smt, Term condition) {
    return term_if(smt, condition, bv_number(smt, 1, 1), bv_number(smt, 0, 1));
}

Term bv_join(const Smt *smt, Term high, Term low) {
    return high ? Z3_mk_concat(smt->z3, high, low) : low;
}

Term bv_resize(const Smt *smt, Term a, unsigned width) {
    unsigned old = term_width(smt, a);
    return width > old ? bv_join(smt, bv_number(smt, 0, width - old), a) : bv_slice(smt, a, 0, width);
}

Term bv_resize_signed(const Smt *smt, Term a, unsigned width) {
    unsigned old = term_width(smt, a);
    return width > old ? Z3_mk_sign_ext(smt->z3, width - old, a) : bv_slice(smt, a, 0, width);
}
