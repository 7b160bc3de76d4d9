/* What a proof up to a bound cannot see: whether a loop ends. */
#include "ir/cfg.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

typedef struct {
    size_t all, promised; /* the edges that lead back, and those of them with a promise of progress */
    bool has_promise;     /* on any branch */
} BackEdges;

static BackEdges back_edges_of(const IrCase *subject) {
    BackEdges edges = {0};
    Arena arena = {0};
    for (size_t f = 0; f < subject->functions.count; f++, arena_reset(&arena)) {
        const IrFunction *function = subject->functions.items[f];
        IrCfg cfg = function->blocks.count ? ir_cfg(function, &arena) : (IrCfg){0};
        for (uint32_t place = 0; place < cfg.count; place++) {
            const IrValue *last = ir_terminator(function, cfg.order[place]);
            bool is_promised = last->flags & IR_PROGRESS;
            edges.has_promise |= is_promised;
            for (unsigned i = 0; i < last->link_count; i++) {
                bool leads_back = cfg.position[last->links[i]] <= place;
                edges.all += leads_back;
                edges.promised += leads_back && (is_promised || function->effects.marks & IR_MUSTPROGRESS);
            }
        }
    }
    arena_free(&arena);
    return edges;
}

static bool promises_that_helper_ends(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_helper(function, call) &&
           call_promises(function, call).marks & (IR_WILLRETURN | IR_MUSTPROGRESS);
}

static bool leaves_helper_free(const IrFunction *function, const IrValue *call, const void *state) {
    return calls_helper(function, call) && !promises_that_helper_ends(function, call, state);
}

const char *blind_spot_of_bound(const Pair *pair) {
    BackEdges before = back_edges_of(pair->given[SOURCE]);
    BackEdges after = back_edges_of(pair->given[TARGET]);
    if (before.has_promise && after.all - after.promised < before.all - before.promised)
        return "the target drops a loop that need not end, unless another loop's promise of progress covers it";
    uint32_t had = ir_entry(pair->given[SOURCE])->effects.marks;
    uint32_t gained = ir_entry(pair->given[TARGET])->effects.marks & ~had;
    bool promises_more =
        gained & (IR_WILLRETURN | IR_MUSTPROGRESS) ||
        (after.promised > before.promised && before.all > before.promised) ||
        (count_values(pair->given[TARGET], promises_that_helper_ends, NULL) >
             count_values(pair->given[SOURCE], promises_that_helper_ends, NULL) &&
         (before.all > before.promised || any_value(pair->given[SOURCE], leaves_helper_free, NULL)));
    return promises_more && !(had & IR_WILLRETURN)
               ? "the target newly promises to end, and some runs go past the bound"
               : NULL;
}
