/* Judging the candidates for a case by a test of their text. */
#include "base/clock.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "oracle/oracle.h"
#include "reduce/case/shrink.h"
#include "reduce/module/delta.h"

typedef struct {
    const ModuleTest *test;
    Arena home; /* of the best */
    const char *text;
    Oracle oracle;
    bool best_is_defined;
} TextJudge;

static void keep(Shrinker *shrinker, const IrCase *subject, const Text *module, Arena *scratch) {
    TextJudge *judge = shrinker->state;
    arena_reset(&judge->home);
    shrinker->best = ir_copy(subject, &judge->home);
    judge->text = arena_string(&judge->home, text_string(module));
    judge->best_is_defined = oracle_finds_defined_run(&judge->oracle, subject, shrinker->release, scratch);
    judge->test->progress(judge->test->state, judge->text);
}

/* A test seldom minds if the case turns into undefined behaviour, but whoever reads the result does. */
static size_t first_interesting(Shrinker *shrinker, IrCases candidates, Arena *scratch) {
    TextJudge *judge = shrinker->state;
    const ModuleTest *test = judge->test;
    Text *modules = ARENA_NEW(scratch, Text, test->width);
    size_t *indices = ARENA_NEW(scratch, size_t, test->width);
    for (size_t next = 0; next < candidates.count && clock_now() < test->deadline;) {
        size_t count = 0;
        for (; count < test->width && next < candidates.count; next++) {
            if (judge->best_is_defined &&
                !oracle_finds_defined_run(&judge->oracle, candidates.items[next], shrinker->release, scratch))
                continue;
            modules[count] = text_of(scratch, ir_print(candidates.items[next], shrinker->release, scratch));
            indices[count++] = next;
        }
        size_t kept = count ? test->first_interesting(test->state, modules, count) : 0;
        if (kept < count) {
            keep(shrinker, candidates.items[indices[kept]], &modules[kept], scratch);
            return indices[kept];
        }
    }
    return candidates.count;
}

const char *reduce_case_by_test(const IrCase *subject, unsigned release, const ModuleTest *test,
                                Arena *arena) {
    TextJudge judge = {.test = test};
    Shrinker shrinker = {first_interesting, &judge, COST_PER_CANDIDATE, release, .deadline = test->deadline};
    if (ir_verify(subject, release, &(Error){.arena = arena}) && shrink_begin(&shrinker, subject))
        shrink(&shrinker);
    const char *text = arena_string(arena, judge.text);
    arena_free(&judge.home);
    oracle_free(&judge.oracle);
    return text;
}
