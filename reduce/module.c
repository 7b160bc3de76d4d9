/* Delta debugging, with each kind of cut in turn: at all its places at once, then at half of them, and so on.
 * A cut is kept only if the text gets shorter, so this ends. */
#include "reduce/module.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/map.h"
#include "ir/cut.h"

typedef struct {
    const ModuleTest *test;
    double deadline;
    Text best;
    Arena *arena;
    Map rejected; /* by hash */
} Cutter;

/* The best module after the cut, or NULL if that is invalid; and how many places it had. */
static const char *cut_copy(const Cutter *cutter, unsigned kind, size_t first, size_t end, size_t *count,
                            Arena *scratch) {
    IrModule *module = ir_module_parse("module", &cutter->best, &(Error){.arena = scratch});
    *count = module ? ir_cut_count(module, kind) : 0;
    const char *text =
        first < *count && ir_cut(module, kind, first, end) ? ir_module_print(module, scratch) : NULL;
    ir_module_free(module);
    return text ? text + strspn(text, "\n") : NULL;
}

static bool keep_if_better(Cutter *cutter, const char *text) {
    if (!text || strlen(text) >= cutter->best.length || map_get(&cutter->rejected, hash_string(text)))
        return false;
    if (!cutter->test->is_interesting(cutter->test->state, text)) {
        map_put(&cutter->rejected, cutter->arena, hash_string(text), cutter);
        return false;
    }
    text_clear(&cutter->best);
    text_add(&cutter->best, text);
    cutter->test->progress(cutter->test->state, text);
    return true;
}

static bool cut_all_that_can_go(Cutter *cutter, unsigned kind) {
    Arena scratch = {0};
    bool improved = false;
    size_t count = 0;
    cut_copy(cutter, kind, SIZE_MAX, SIZE_MAX, &count, &scratch);
    for (size_t run = count; run; run = run == 1 ? 0 : (run + 1) / 2) {
        for (size_t first = 0;
             first < count && (cutter->test->seconds == 0 || clock_now() < cutter->deadline);
             arena_reset(&scratch)) {
            bool kept = keep_if_better(cutter, cut_copy(cutter, kind, first, first + run, &count, &scratch));
            improved |= kept;
            first += kept ? 0 : run; /* else the places that follow have moved up */
        }
    }
    arena_free(&scratch);
    return improved;
}

const char *reduce_module(const char *module, const ModuleTest *test, Arena *arena) {
    Cutter cutter = {test, clock_now() + test->seconds, text_of(arena, module), arena, {0}};
    for (bool improved = true; improved;) {
        improved = false;
        for (unsigned kind = 0; kind < ir_cut_kinds(); kind++)
            improved |= cut_all_that_can_go(&cutter, kind);
    }
    return text_string(&cutter.best);
}
