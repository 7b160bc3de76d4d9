/* What is generated is valid, lives, and survives being printed and imported. */
#include "gen/grammar.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "ir/print.h"
#include "ir/verify.h"

#include "ir/retype.h"
#include "tests/unit/support.h"

static void generated_cases_survive_a_round_trip(void **state) {
    (void)state;
    static const unsigned releases[] = {14, 15, 16, 19, 22};
    Arena lasting = {0};
    Arena arena = {0};
    const Grammar *grammar = gen_grammar(&lasting);
    for (const GenProfile *profile = gen_profiles; profile < gen_profiles + gen_profile_count; profile++) {
        for (uint64_t number = 0; number < (gen_profile_is_large(profile) ? 250U : 2500U);
             number++, arena_reset(&arena)) {
            unsigned release = releases[number % COUNT_OF(releases)];
            if (release >= profile->since)
                check_round_trip(gen_case(grammar, profile, release, 7, number, &arena), release, &arena);
        }
    }
    arena_free(&arena);
    arena_free(&lasting);
}

static void what_the_generator_never_makes_survives_too(void **state) {
    (void)state;
    Arena arena = {0};
    IrCase *subject = parse_case(
        "@c = internal constant { i8, [2 x i16] } { i8 1, [2 x i16] [i16 2, i16 undef] }\n"
        "define internal fastcc signext i8 @\"odd name\"(ptr readonly captures(none) %p) memory(argmem: read) nounwind {\n"
        "  %v = load i8, ptr %p, !range !{i8 0, i8 2, i8 5, i8 9}\n  ret i8 %v\n}\n"
        "define { i128, float } @f(i128 range(i128 -5, 170141183460469231731687303715884105727) %x) noinline {\n"
        "  %a = alloca i32\n  call void @llvm.lifetime.start.p0(ptr %a)\n  %i = ptrtoint ptr %a to i32\n  store i32 %i, ptr %a\n"
        "  %v = tail call fastcc i8 @\"odd name\"(ptr nonnull getelementptr inbounds (i8, ptr @c, i64 2))\n"
        "  call void @llvm.assume(i1 true) [ \"align\"(ptr %a, i64 4), \"nonnull\"(ptr %a), \"noundef\"(i8 %v) ]\n"
        "  call void @llvm.lifetime.end.p0(ptr %a)\n"
        "  %r = insertvalue { i128, float } { i128 poison, float 0x7FF0000020000000 }, i128 %x, 0\n  ret { i128, float } %r\n}\n",
        "f", &arena);
    ir_tidy(subject, IR_DROP_UNUSED);
    check_round_trip(subject, IR_DEFAULT_RELEASE, &arena);
    assert_non_null(strstr(ir_print(subject, IR_DEFAULT_RELEASE, &arena), "float 0x7FF0000020000000"));
    assert_false(ir_verify(subject, 16, &(Error){.arena = &arena}));
    arena_free(&arena);
}

static void every_half_converts_back(void **state) {
    (void)state;
    for (uint64_t bits = 0; bits < 1 << 16; bits++)
        if (!ir_float_is_nan(bits, 16))
            assert_int_equal(ir_float_bits(ir_float_value(bits, 16), 16), bits);
    assert_int_equal(ir_float_bits(2049, 16), 0x6800); /* ties go to even */
    assert_int_equal(ir_float_bits(2051, 16), 0x6802);
    assert_int_equal(ir_float_bits(65519.9, 16), 0x7bff);
    assert_int_equal(ir_float_bits(65520, 16), 0x7c00);
}

static void a_narrowed_shift_keeps_its_amount_within_the_type(void **state) {
    (void)state;
    Arena arena = {0};
    IrCase *subject =
        parse_case("define i128 @f(i128 %x) {\n %r = shl i128 %x, -2\n ret i128 %r\n}", "f", &arena);
    ir_retype(subject, &(IrRetyping){.kind = IR_INTEGER, .from_width = 128, .width = 8});
    assert_non_null(strstr(ir_print(subject, IR_DEFAULT_RELEASE, &arena), "shl i8 %x, -2"));
    arena_free(&arena);
}

static void a_struct_of_scalars_becomes_one_of_vectors(void **state) {
    (void)state;
    Arena arena = {0};
    IrCase *subject =
        parse_case("define {i8, i16} @f() {\n ret {i8, i16} {i8 1, i16 poison}\n}", "f", &arena);
    ir_retype(subject, &(IrRetyping){.count = 4});
    assert_non_null(
        strstr(ir_print(subject, IR_DEFAULT_RELEASE, &arena), "{ <4 x i8> splat (i8 1), <4 x i16> poison }"));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_cases_survive_a_round_trip),
                                       cmocka_unit_test(a_struct_of_scalars_becomes_one_of_vectors),
                                       cmocka_unit_test(what_the_generator_never_makes_survives_too),
                                       cmocka_unit_test(a_narrowed_shift_keeps_its_amount_within_the_type),
                                       cmocka_unit_test(every_half_converts_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
