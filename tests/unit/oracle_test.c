/* The evaluator, the exact listing and the solver never contradict one another on whole functions.
 *
 * The pairs are generated cases against slightly changed copies of themselves, both ways round. Between them
 * and operations_test, every operation in the table is met. An argument sets how many cases each profile
 * gets. */
#include "base/rng.h"
#include "gen/grammar.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "oracle/eval/lane.h"
#include "oracle/eval/listing.h"
#include "oracle/smt/smt.h"
#include "reduce/case/reductions.h"

#include <stdlib.h>

#include "tests/unit/support.h"

enum { USUAL_CASES = 30 };

static uint64_t cases_per_profile = USUAL_CASES;
static Evaluator evaluator;
static size_t proved, refuted;
static bool met[IR_OP_COUNT];

/* Some reduction that leaves the signature alone. */
static IrCase *changed(const IrCase *original, unsigned release, Rng *rng, Arena *arena) {
    static const Reductions *const registries[] = {&reduce_values, &reduce_details, &reduce_details,
                                                   &reduce_blocks};
    for (;;) {
        IrCase *copy = ir_copy(original, arena);
        const Reductions *registry = registries[rng_below(rng, COUNT_OF(registries))];
        const Reduction *reduction = &registry->items[rng_below(rng, registry->count)];
        Site site = {ir_entry(copy), rng_below(rng, ir_entry(copy)->values.count), NULL};
        if (!reduction->count(site))
            continue;
        reduction->apply(site, rng_below(rng, reduction->count(site)));
        ir_apply_forwards(site.function);
        ir_tidy(copy, IR_KEEP_UNUSED);
        Error error = {.arena = arena};
        if (ir_verify(copy, release, &error) &&
            pair_analyse(&(Pair){.sides = {original, copy}, .release = release}, arena, &error))
            return copy;
    }
}

/* With an undef index, either of two lanes may be poison, but not both. The evaluator judges each lane alone,
 * so it cannot repeat a counterexample that rests on this, and the verdict is unknown. */
static bool ties_lanes_together(const IrFunction *function) {
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++)
        if (value->op == OP_INSERT_ELEMENT && ir_operand(function, value, 2)->op != OP_CONSTANT)
            return true;
    return false;
}

static const char *contradiction(const Pair *pair, Arena *arena) {
    EvalEffort effort = {.rounds = 6, .fuel = 100};
    EvalResult searched = eval_search(&evaluator, pair, effort, arena);
    SmtResult solved = smt_check(
        pair, (SmtOptions){.seconds = 0.3, .unroll = {3, 3}, .arithmetic = ARITHMETIC_ABSTRACT}, arena);
    proved += solved.outcome == SMT_PROVED;
    refuted += solved.outcome == SMT_REFUTED;
    ListingAnswer listed = searched.outcome == EVAL_PASSED
                               ? LISTING_UNDECIDED
                               : listing_compare(pair, &searched.witness.input, arena);
    if (searched.outcome == EVAL_REFUTED && listed == LISTING_ALLOWS)
        return "the evaluator refutes what the listing allows";
    if (solved.outcome == SMT_PROVED && (searched.outcome == EVAL_REFUTED || listed == LISTING_REFUTES))
        return "the solver proves what the evaluator refutes";
    if (solved.outcome != SMT_REFUTED || ties_lanes_together(ir_entry(pair->sides[SOURCE])))
        return NULL;
    if (listing_compare(pair, &solved.input, arena) == LISTING_ALLOWS ||
        eval_replay(&evaluator, pair, &solved.input, effort, arena).outcome == EVAL_PROVED)
        return "the evaluator allows the solver's counterexample";
    return NULL;
}

static void cross_check(const IrCase *source, const IrCase *target, unsigned release, Arena *arena) {
    Pair pair = {.sides = {source, target}, .release = release, .poison_inputs = true};
    assert_true(pair_analyse(&pair, arena, &(Error){.arena = arena}));
    pair_allow_undef_inputs(&pair, arena);
    const char *complaint = NULL;
    if (source != target)
        complaint = contradiction(&pair, arena);
    else if (eval_search(&evaluator, &pair, (EvalEffort){.rounds = 2, .fuel = 100}, arena).outcome ==
             EVAL_REFUTED)
        complaint = "the evaluator refutes a function against itself";
    if (complaint)
        fail_msg("%s, under LLVM %u:\n%s", complaint, release, ir_print_pair(source, target, release, arena));
    for (IrRef ref = 0; source != target && ref < ir_entry(source)->values.count; ref++)
        met[ir_value(ir_entry(source), ref)->op] = true;
}

static void check_variation(const IrCase *original, unsigned release, Rng *rng, Arena *arena) {
    const IrCase *other = changed(original, release, rng, arena);
    cross_check(original, other, release, arena);
    cross_check(other, original, release, arena);
}

static void generated_pairs_get_one_answer(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    const Grammar *grammar = gen_grammar(&lasting);
    for (const GenProfile *profile = gen_profiles + 1; !gen_profile_is_large(profile); profile++) {
        for (uint64_t number = 0; number < 20 * cases_per_profile; number++, arena_reset(&arena)) {
            unsigned release = number % 3 ? IR_DEFAULT_RELEASE : 16;
            Rng rng = rng_stream(3, number);
            const IrCase *original = gen_case(grammar, profile, release, cases_per_profile, number, &arena);
            if (!pair_analyse(&(Pair){.sides = {original, original}, .release = release}, &arena,
                              &(Error){.arena = &arena}))
                continue;
            cross_check(original, original, release, &arena);
            if (number < cases_per_profile)
                check_variation(original, release, &rng, &arena);
        }
    }
    assert_true(proved > 2 * cases_per_profile && refuted > 2 * cases_per_profile);
    arena_free(&arena);
    arena_free(&lasting);
}

static void rarer_operations_get_one_answer(void **state) {
    (void)state;
    Arena arena = {0};
    StringList texts = {0};
    VEC_PUSH(
        &arena, &texts,
        "define {i8, i8} @f(i8 %x) {\n %a = alloca i8\n call void @llvm.lifetime.start.p0(ptr %a)\n store i8 %x, ptr %a\n"
        " %v = load i8, ptr %a\n call void @llvm.lifetime.end.p0(ptr %a)\n"
        " %r = insertvalue {i8, i8} {i8 1, i8 undef}, i8 %v, 0\n ret {i8, i8} %r\n}");
    VEC_PUSH(
        &arena, &texts,
        "@g = global i64 0\ndefine i8 @f(ptr %p) {\n call void @llvm.memmove.p0.p0.i64(ptr %p, ptr @g, i64 2, i1 false)\n"
        " %q = getelementptr nuw i16, ptr %p, i8 3\n %r = ptrtoint ptr %q to i8\n ret i8 %r\n}");
    VEC_PUSH(
        &arena, &texts,
        "define i8 @f(ptr %p, ptr %q) {\n call void @llvm.experimental.noalias.scope.decl(metadata !0)\n"
        " store i8 1, ptr %p, !alias.scope !0\n %r = load i8, ptr %q, !noalias !0\n ret i8 %r\n}\n!0 = !{!1}\n!1 = !{!1, !2}\n!2 = !{!2}");
    VEC_PUSH(
        &arena, &texts,
        "define i8 @f(ptr %p) {\n %a = ptrtoint ptr %p to i64\n %b = add i64 %a, 1\n %q = inttoptr i64 %b to ptr\n %r = load i8, ptr %q\n ret i8 %r\n}");
    for (IrOp op = OP_REDUCE_ADD; op <= OP_REDUCE_UMAX; op++)
        VEC_PUSH(
            &arena, &texts,
            string_format(&arena,
                          "define i3 @f(<3 x i3> %%x) {\n %%y = add nsw <3 x i3> %%x, <i3 1, i3 2, i3 3>\n"
                          " %%r = call i3 @%s.v3i3(<3 x i3> %%y)\n ret i3 %%r\n}",
                          ir_ops[op].name));
    Rng rng = rng_stream(4, 0);
    for (size_t i = 0; i < 12 * cases_per_profile / USUAL_CASES * texts.count; i++) {
        IrCase *original = parse_case(texts.items[i % texts.count], "f", &arena);
        ir_tidy(original, IR_KEEP_UNUSED);
        check_variation(original, IR_DEFAULT_RELEASE, &rng, &arena);
    }
    /* A shorter run, as under the sanitizers, does not meet them all. */
    for (IrOp op = 0; cases_per_profile >= USUAL_CASES && op < (IrOp)IR_OP_COUNT; op++)
        if (!met[op] && !lane_handles(op))
            fail_msg("no test meets %s", ir_ops[op].name);
    arena_free(&arena);
}

int main(int count, char **words) {
    cases_per_profile = count > 1 ? strtoull(words[1], NULL, 10) : cases_per_profile;
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_pairs_get_one_answer),
                                       cmocka_unit_test(rarer_operations_get_one_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
