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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_mutation_makes_valid_mutants),
                                       cmocka_unit_test(unreachable_blocks_are_valid_and_tidied_away),
                                       cmocka_unit_test(long_lines_of_descent_stay_valid_and_small)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
