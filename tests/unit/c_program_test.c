/* A case that is written in C computes what the case does. */
#include "gen/gen.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "triage/c/clang.h"
#include "triage/c/restrict.h"
#include "triage/c/source.h"

#include "tests/unit/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static Arena arena;
static Oracle oracle;
static unsigned programs_for_each_profile = 10;

/* Every input on which the case is defined in C is a counterexample to a target that is never defined. */
static Verdict find_defined_run(const IrCase *restricted, IrFlags float_flags) {
    IrCase *target = ir_copy(restricted, &arena);
    IrFunction *entry = ir_entry(target);
    entry->blocks.items[0].instructions.count = 0;
    ir_append(entry, 0, ir_add_instruction(entry, OP_UNREACHABLE, (IrType){0}, NULL, 0));
    ir_tidy(target, IR_DROP_UNUSED);
    OracleOptions options = {IR_DEFAULT_RELEASE, EFFORT_QUICK,
                             .unroll = {ORACLE_DEFAULT_UNROLL, ORACLE_DEFAULT_UNROLL}};
    return oracle_check(&oracle, c_with_undefined_behaviour(restricted, float_flags, &arena), target,
                        &options, &arena);
}

static const char *as_printed(IrType type, const IrLane *lanes) {
    Text text = {.arena = &arena};
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        uint64_t bits = (uint64_t)lanes[lane].bits;
        if (type.kind != IR_FLOAT)
            text_printf(&text, "%" PRIu64 "\n", bits);
        else
            text_printf(&text, "%a\n",
                        ir_float_is_nan(bits, type.width) ? NAN : ir_float_value(bits, type.width));
    }
    return text_string(&text);
}

/* A program is left out if it shows the bits of a NaN, which the compiler may choose, or if it calls. */
static bool has_one_output(const IrCase *restricted, const Trace *run) {
    return run->ending == END_RETURNED && ir_entry(restricted)->result.kind != IR_VOID &&
           !ir_is_aggregate(ir_entry(restricted)->result) &&
           ir_entry(restricted)->result.kind != IR_POINTER && restricted->functions.count == 1 &&
           !ir_contains(restricted, OP_COPYSIGN);
}

/* What the case leaves in memory is printed after its result. */
static void check_profile(const Triage *triage, const Clang *clang, const char *name) {
    const Grammar *grammar = gen_grammar(&arena);
    const GenProfile *profile = gen_profile(name, IR_DEFAULT_RELEASE, &(Error){.arena = &arena});
    for (uint64_t number = 0, checked = 0; checked < programs_for_each_profile; number++) {
        const IrCase *restricted =
            c_restrict(gen_case(grammar, profile, IR_DEFAULT_RELEASE, 1, number, &arena), 0, &arena);
        Verdict verdict = restricted ? find_defined_run(restricted, 0) : (Verdict){0};
        const Trace *run = &verdict.witness.traces[SOURCE];
        CInput input;
        if (verdict.kind != VERDICT_INCORRECT || !has_one_output(restricted, run) ||
            !c_input_of_verdict(triage, restricted, &verdict, &input, &arena) ||
            !has_one_output(restricted, run))
            continue;
        const char *source = c_source(restricted, &input, &arena);
        const char *expected = as_printed(ir_entry(restricted)->result, run->result);
        ProcessResult actual;
        if (!clang_run(clang, source, "-O0", &actual, &(Error){.arena = &arena}) ||
            !string_starts_with(text_string(&actual.output), expected))
            fail_msg("%s\nThis does not print:\n%s", source, expected);
        checked++;
    }
}

static void generated_cases_compute_the_same_in_c(void **state) {
    (void)state;
    Optimizer optimizer;
    assert_true(optimizer_open(&optimizer, (OptConfig){0}, &arena, &(Error){.arena = &arena}));
    Clang clang = clang_for(&optimizer, NULL, 0, &arena);
    if (!clang.program)
        skip();
    Triage triage = triage_new(&optimizer, &oracle);
    static const char *const profiles[] = {"int",   "fp",     "cfg",  "vector", "shuffles",
                                           "lanes", "memory", "loop", "arrays"};
    for (size_t i = 0; i < COUNT_OF(profiles); i++)
        check_profile(&triage, &clang, profiles[i]);
    optimizer_close(&optimizer);
}

static void what_is_only_poison_in_ir_is_undefined_in_c(void **state) {
    (void)state;
    static const struct {
        const char *instruction;
        IrFlags float_flags;
        bool is_defined;
    } rows[] = {
        {"shl <2 x i8> <i8 1, i8 1>, <i8 0, i8 7>", 0, true},
        {"shl <2 x i8> <i8 1, i8 1>, <i8 0, i8 8>", 0, false},
        {"add nsw i8 127, 1", 0, false},
        {"add nuw i8 -1, 1", 0, true}, /* C cannot say nuw */
        {"bitcast i32 -1 to float", IR_NINF, true},
        {"bitcast i32 -1 to float", IR_NNAN, false},
        {"sitofp i32 100000 to half", IR_NINF, false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text =
            string_format(&arena, "define void @f() {\n%%unused = %s\nret void\n}", rows[i].instruction);
        const IrCase *restricted = c_restrict(parse_case(text, "f", &arena), rows[i].float_flags, &arena);
        assert_int_equal(find_defined_run(restricted, rows[i].float_flags).kind == VERDICT_INCORRECT,
                         rows[i].is_defined);
    }
}

/* An argument gives the number of programs for each profile. */
int main(int count, char **arguments) {
    if (count > 1)
        programs_for_each_profile = (unsigned)strtoul(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_cases_compute_the_same_in_c),
        cmocka_unit_test(what_is_only_poison_in_ir_is_undefined_in_c),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    oracle_free(&oracle);
    arena_free(&arena);
    return failures;
}
