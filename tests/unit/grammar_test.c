/* Adding to the grammar at run time, and the errors of its parser. */
#include "gen/grammar.h"
#include "ir/verify.h"

#include "compiler/cases.h"
#include "tests/unit/support.h"

static Arena arena;

static size_t count_with_operation(const Grammar *grammar, IrOp op) {
    const GenProfile *profile = gen_profile("int", IR_DEFAULT_RELEASE, &(Error){.arena = &arena});
    size_t count = 0;
    for (uint64_t number = 0; number < 200; number++) {
        const IrCase *subject = gen_case(grammar, profile, IR_DEFAULT_RELEASE, 1, number, &arena);
        assert_true(ir_verify(subject, IR_DEFAULT_RELEASE, &(Error){.arena = &arena}));
        count += ir_contains(subject, op);
    }
    return count;
}

static void a_new_production_is_used(void **state) {
    (void)state;
    Grammar *grammar = gen_grammar(&arena);
    assert_true(count_with_operation(grammar, OP_BITREVERSE) < 40);
    Production production = {1U << MAKES_INTEGER, GROUP_PLAIN, 100000, "(bitreverse (xor a C))"};
    assert_true(gen_add_production(grammar, production, &(Error){.arena = &arena}));
    assert_true(count_with_operation(grammar, OP_BITREVERSE) > 120);
}

/* Is it `xor (shl x, S), -1 << S`, with those two constants in that relation? */
static bool has_related_constants(const IrFunction *function, const IrValue *value) {
    if (value->op != OP_XOR || value->type.count || ir_operand(function, value, 0)->op != OP_SSHL_SAT)
        return false;
    const IrValue *amount = ir_operand(function, ir_operand(function, value, 0), 1);
    const IrValue *mask = ir_operand(function, value, 1);
    return amount->op == OP_CONSTANT && mask->op == OP_CONSTANT && amount->lanes->bits > 0 &&
           amount->lanes->bits != 5 && value->type.width != 16 &&
           mask->lanes->bits == ((~(IrBits)0 << amount->lanes->bits) & ir_all_ones(value->type.width));
}

static size_t count_related(const Grammar *grammar) {
    const GenProfile *profile = gen_profile("int", IR_DEFAULT_RELEASE, &(Error){.arena = &arena});
    size_t count = 0;
    for (uint64_t number = 0; number < 2000; number++) {
        const IrFunction *function =
            ir_entry(gen_case(grammar, profile, IR_DEFAULT_RELEASE, 1, number, &arena));
        for (IrRef ref = 0; ref < function->values.count; ref++)
            count += has_related_constants(function, ir_value(function, ref));
    }
    return count;
}

static void a_learnt_shape_keeps_its_relations_at_other_widths(void **state) {
    (void)state;
    Grammar *grammar = gen_grammar(&arena);
    Text seed = text_view(
        "define i16 @f(i16 %x) {\n  %s = call i16 @llvm.sshl.sat.i16(i16 %x, i16 5)\n  %r = xor i16 %s, -32\n  ret i16 %r\n}\n");
    const IrCase *subject = cases_read_own(&seed, READ_FIRST_FUNCTION, &arena).items[0];
    assert_true(count_related(grammar) < 3);
    assert_true(gen_learn(grammar, subject));
    assert_false(gen_learn(grammar, subject));
    assert_true(count_related(grammar) > 30);
}

static void a_bad_pattern_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"(ad a b)", "column 2: there is no operation or construct called ad"},
        {"(add|sbu a b)", "column 6: there is no operation or construct called sbu"},
        {"(icmp:lt a b)", "column 7: there is no predicate called lt"},
        {"(add a BIG)", "column 8: there is no constant called BIG"},
        {"(add a (mul a b)", "column 17: a closing bracket is missing"},
        {"(add a b))", "column 10: there is text after its end"},
        {"(add a)", "column 1: this has the wrong number of operands"},
        {"(add a (if a b))", "column 8: this has the wrong number of operands"},
        {"(switch a a a a a a a a a a)", "column 1: this has the wrong number of operands"},
        {"(add a  b)", "column 8: an operand is missing"},
        {"(add+nws a b)", "column 6: there is no flag called nws"},
        {"(add:8 a b)", "column 6: this operation cannot take 8"},
        {"(as:q7 a)", "column 2: this construct cannot take the word q7"},
        {"(add a [add C b])", "column 8: this cannot be computed from two constants"},
        {"(store a b)", "column 2: only a construct can make a store"},
        {"", "column 1: an operand is missing"},
    };
    Grammar *grammar = gen_grammar(&arena);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Error error = {.arena = &arena};
        assert_false(gen_add_production(grammar, (Production){1, GROUP_PLAIN, 1, rows[i][0]}, &error));
        assert_string_equal(error.message,
                            string_format(&arena, "the pattern '%s', %s", rows[i][0], rows[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_new_production_is_used),
                                       cmocka_unit_test(a_learnt_shape_keeps_its_relations_at_other_widths),
                                       cmocka_unit_test(a_bad_pattern_is_refused_with_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
