/* Adding to the grammar at run time, and the errors of its parser. */
#include "gen/grammar.h"
#include "ir/verify.h"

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
        {"(switch a a a a a a)", "column 1: this has the wrong number of operands"},
        {"(add a  b)", "column 8: an operand is missing"},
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
                                       cmocka_unit_test(a_bad_pattern_is_refused_with_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
