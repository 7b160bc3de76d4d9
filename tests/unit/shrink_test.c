/* The shrinking driver, with judges that need no compiler. */
#include "base/clock.h"
#include "base/rng.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "reduce/case/shrink.h"

#include <math.h>

#include "tests/unit/support.h"

enum { SEEDS = 40 };

static Arena arena;

/* It keeps any case that has the operation, and checks what it is offered. */
typedef struct {
    IrOp wanted;
    size_t offers;
} OperationJudge;

static size_t first_with_operation(Shrinker *shrinker, IrCases candidates, Arena *scratch) {
    OperationJudge *judge = shrinker->state;
    for (size_t i = 0; i < candidates.count; i++) {
        judge->offers++;
        Error error = {.arena = scratch};
        if (!ir_verify(candidates.items[i], IR_DEFAULT_RELEASE, &error))
            fail_msg("%s\n%s", error.message, ir_print(candidates.items[i], IR_DEFAULT_RELEASE, scratch));
        if (ir_contains(candidates.items[i], judge->wanted)) {
            shrinker->best = ir_copy(candidates.items[i], &arena);
            return i;
        }
    }
    return candidates.count;
}

static const IrCase *shrunk(const IrCase *subject, OperationJudge *judge, CandidateCost cost,
                            double deadline) {
    Shrinker shrinker = {first_with_operation, judge, cost, IR_DEFAULT_RELEASE, .deadline = deadline};
    if (!shrink_begin(&shrinker, subject))
        return NULL;
    shrink(&shrinker);
    return shrinker.best;
}

static size_t size_of(const IrCase *subject) {
    return subject_instruction_count((Subject){.ir = (IrCase *)subject});
}

/* A chain of operations that the seed chooses, with one udiv in it. */
static IrCase *chain(uint64_t seed) {
    static const char *const operations[] = {"add nsw", "xor", "mul", "and", "shl nuw", "sub"};
    enum { LENGTH = 30 };
    Rng rng = rng_stream(seed, 0);
    Text text = text_of(&arena, "define i32 @f(i32 %v0, i32 %y) {\n");
    size_t division = rng_below(&rng, LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        text_printf(&text, "%%v%zu = %s i32 %%v%zu, %%v%zu\n", i + 1,
                    i == division ? "udiv" : operations[rng_below(&rng, COUNT_OF(operations))], i,
                    (size_t)rng_below(&rng, i + 1));
    text_printf(&text, "ret i32 %%v%d\n}", LENGTH);
    return parse_case(text_string(&text), "f", &arena);
}

static void only_what_the_judge_needs_is_left(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++, arena_reset(&arena)) {
        OperationJudge judge = {.wanted = OP_UDIV};
        const IrCase *best = shrunk(chain(seed), &judge, (CandidateCost)(seed % 3), INFINITY);
        assert_true(ir_contains(best, OP_UDIV));
        assert_in_range(size_of(best), 1, 2);
        assert_true(ir_equal(best, shrunk(best, &judge, COST_SLIGHT, INFINITY)));
    }
}

static void a_case_that_the_judge_rejects_is_not_begun(void **state) {
    (void)state;
    assert_null(shrunk(chain(1), &(OperationJudge){.wanted = OP_SREM}, COST_SLIGHT, INFINITY));
}

static void nothing_is_tried_past_the_deadline(void **state) {
    (void)state;
    OperationJudge judge = {.wanted = OP_UDIV};
    IrCase *subject = chain(2);
    assert_int_equal(size_of(shrunk(subject, &judge, COST_SLIGHT, clock_now() - 1)), size_of(subject));
    assert_int_equal(judge.offers, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_the_judge_needs_is_left),
                                       cmocka_unit_test(a_case_that_the_judge_rejects_is_not_begun),
                                       cmocka_unit_test(nothing_is_tried_past_the_deadline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
