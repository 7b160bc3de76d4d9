/* Mutants are valid in LLVM's eyes, and every mutation makes some. */
#include "gen/mutations.h"

#include "compiler/cases.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "tests/unit/support.h"

static const unsigned releases[] = {14, 16, 19, 22};

static void each_mutation_makes_valid_mutants(void **state) {
    (void)state;
    enum { TRIES = 300 };
    const Mutations *registries[] = {&mutate_in_place, &mutate_shape};
    Arena lasting = {0};
    Arena arena = {0};
    Mutator mutator = {gen_grammar(&lasting), gen_profiles, .release = IR_DEFAULT_RELEASE};
    for (uint64_t number = 0; number < 20; number++)
        VEC_PUSH(&lasting, &mutator.donors,
                 gen_case(mutator.grammar, gen_profiles, mutator.release, 2, number, &lasting));
    for (size_t r = 0; r < COUNT_OF(registries); r++) {
        for (const Mutation *mutation = registries[r]->items;
             mutation < registries[r]->items + registries[r]->count; mutation++) {
            unsigned made = 0;
            for (uint64_t number = 0; number < TRIES; number++, arena_reset(&arena)) {
                const IrCase *parent =
                    gen_case(mutator.grammar, gen_profiles, mutator.release, 1, number, &arena);
                const IrCase *mutant = gen_apply_mutation(&mutator, mutation, parent, number, &arena);
                if (mutant)
                    check_round_trip(mutant, mutator.release, &arena);
                made += mutant != NULL;
            }
            if (made < TRIES / 12)
                fail_msg("%s made only %u mutants", mutation->name, made);
        }
    }
    arena_free(&arena);
    arena_free(&lasting);
}

static void long_lines_of_descent_stay_valid_and_small(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    const Grammar *grammar = gen_grammar(&lasting);
    for (uint64_t line = 0; line < 320; line++, arena_reset(&arena)) {
        Mutator mutator = {grammar, &gen_profiles[line % gen_profile_count],
                           .release = releases[line / gen_profile_count % COUNT_OF(releases)]};
        if (mutator.release < mutator.profile->since)
            continue;
        IrCase *subject = gen_case(grammar, mutator.profile, mutator.release, 3, line, &arena);
        size_t first_size = ir_instruction_count(subject);
        for (uint64_t generation = 0; generation < 60; generation++) {
            VEC_PUSH(&arena, &mutator.donors, subject);
            IrCase *mutant = gen_mutant(&mutator, subject, hash_combine(line, generation), &arena);
            if (mutant)
                check_round_trip(subject = mutant, mutator.release, &arena);
            assert_in_range(ir_instruction_count(subject), 1, first_size + 250);
        }
    }
    arena_free(&arena);
    arena_free(&lasting);
}

/* A mutation may add a parameter to a function that calls itself. */
static void large_mutants_are_valid(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    Mutator mutator = {gen_grammar(&lasting), &gen_profiles[gen_profile_count - 1],
                       .release = IR_DEFAULT_RELEASE};
    IrCase *recursive = parse_case("define i32 @f(i32 %x) {\n %a = mul i32 %x, 3\n %b = call i32 @f(i32 %a)\n"
                                   "%c = xor i32 %b, %a\n ret i32 %c\n}\n",
                                   "f", &lasting);
    ir_forget_names(recursive);
    VEC_PUSH(&lasting, &mutator.donors, recursive);
    for (uint64_t number = 0; number < 3; number++)
        VEC_PUSH(&lasting, &mutator.donors,
                 gen_case(mutator.grammar, mutator.profile, mutator.release, 5, number, &lasting));
    unsigned made = 0;
    for (uint64_t number = 0; number < 400; number++, arena_reset(&arena)) {
        const IrCase *mutant =
            gen_large_mutant(&mutator, mutator.donors.items[number % 2 ? 0 : number / 2 % 4], number, &arena);
        if (mutant)
            check_round_trip(mutant, mutator.release, &arena);
        made += mutant != NULL;
    }
    assert_true(made > 300);
    arena_free(&arena);
    arena_free(&lasting);
}

static void unreachable_blocks_are_valid_and_tidied_away(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    const Grammar *grammar = gen_grammar(&lasting);
    size_t added = 0;
    for (uint64_t number = 0; number < 600; number++, arena_reset(&arena)) {
        const IrCase *plain = gen_case(grammar, &gen_profiles[number % gen_profile_count], IR_DEFAULT_RELEASE,
                                       4, number, &arena);
        IrCase *subject = ir_copy(plain, &arena);
        gen_add_unreachable_block(subject, number);
        added += ir_instruction_count(subject) > ir_instruction_count(plain) + 1;
        Text text = text_view(ir_print(subject, IR_DEFAULT_RELEASE, &arena));
        Error error = {.arena = &arena};
        ImportedModule imported;
        if (!cases_read(&text, (CaseRequest){.selection = READ_FIRST_FUNCTION, .verifies = true}, &imported,
                        &error))
            fail_msg("%s\n%s", error.message, text.bytes);
        ir_tidy(subject, IR_KEEP_UNUSED);
        assert_true(ir_equal(subject, plain));
    }
    assert_in_range(added, 400, 600);
    arena_free(&arena);
    arena_free(&lasting);
}

static bool any_holds(IrCases cases, const char *text, Arena *arena) {
    for (size_t i = 0; i < cases.count; i++)
        if (strstr(ir_print(cases.items[i], IR_DEFAULT_RELEASE, arena), text))
            return true;
    return false;
}

static void neighbours_vary_each_thing_that_a_guard_may_test(void **state) {
    (void)state;
    Arena arena = {0};
    Mutator mutator = {gen_grammar(&arena), gen_profiles, .release = IR_DEFAULT_RELEASE};
    IrCase *parent =
        parse_case("define i1 @f(i8 %0) {\n  %2 = shl i8 %0, 3\n  %3 = icmp ult i8 %2, 16\n  ret i1 %3\n}\n",
                   "f", &arena);
    ir_forget_names(parent);
    ir_tidy_fully(parent);
    IrCases neighbours = gen_neighbours(&mutator, parent, &arena);
    static const char *const expected[] = {
        "shl nsw i8",        "shl nuw i8", "icmp samesign ult", "i8 poison", "i8 undef",
        "call void @use.i8", "shl i8 3, ", "icmp sge",          "shl i33",   "shl i128"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (!any_holds(neighbours, expected[i], &arena))
            fail_msg("no neighbour has '%s'", expected[i]);
    for (int number = -8; number < 8; number++)
        assert_true(any_holds(neighbours, string_format(&arena, "icmp ult i4 %%2, %d\n", number), &arena));
    arena_free(&arena);
}

static void neighbours_of_generated_cases_are_valid(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    Mutator mutator = {gen_grammar(&lasting), .release = IR_DEFAULT_RELEASE};
    size_t count = 0;
    for (uint64_t number = 0; number < 150; number++, arena_reset(&arena)) {
        mutator.profile = &gen_profiles[number % gen_profile_count];
        const IrCase *parent = gen_case(mutator.grammar, mutator.profile, mutator.release, 4, number, &arena);
        IrCases neighbours =
            ir_instruction_count(parent) <= 12 ? gen_neighbours(&mutator, parent, &arena) : (IrCases){0};
        for (size_t i = 0; i < neighbours.count; i++)
            check_round_trip(neighbours.items[i], mutator.release, &arena);
        count += neighbours.count;
    }
    assert_true(count > 1000);
    arena_free(&arena);
    arena_free(&lasting);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_mutation_makes_valid_mutants),
                                       cmocka_unit_test(large_mutants_are_valid),
                                       cmocka_unit_test(unreachable_blocks_are_valid_and_tidied_away),
                                       cmocka_unit_test(neighbours_vary_each_thing_that_a_guard_may_test),
                                       cmocka_unit_test(neighbours_of_generated_cases_are_valid),
                                       cmocka_unit_test(long_lines_of_descent_stay_valid_and_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
