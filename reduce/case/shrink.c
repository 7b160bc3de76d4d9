/* The driver. It makes candidates, and hands them to the judge smallest first.
 *
 * A large case is first cut in bulk, by delta debugging: a reduction is applied to half the sites at once,
 * then to a quarter, and so on. */
#include "reduce/case/shrink.h"

#include "base/clock.h"
#include "base/hash.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "reduce/case/reductions.h"

#include <stdlib.h>

enum {
    SMALL_CASE = 24,   /* instructions, up to which nothing is cut in bulk */
    SHORTEST_RUN = 3,  /* of sites that are cut at once */
    BULK_VARIANTS = 2, /* only a reduction's first few are tried in bulk */
    DEPTH_OF_A_SHAPE = 2,
    POOL_INSTRUCTIONS = 6000, /* about so many are made before the judge is asked */
};

static const Reductions *const registries[] = {&reduce_values, &reduce_blocks, &reduce_types, &reduce_details,
                                               &reduce_order};

typedef struct {
    IrCase *subject;
    CaseSize size;
    uint64_t text, edit; /* hashes: of the result, and of what was done to what kind of site */
    size_t order;
} Candidate;

typedef struct {
    Shrinker *shrinker;
    CaseSize size;     /* of the best */
    bool only_shorter; /* a candidate must have fewer instructions */
    Arena memory, scratch;
    Map rejected_texts;
    /* An edit that failed will most likely fail again after another has succeeded, so it is not tried again
     * until nothing else is left. Two edits may have one hash. So a rejection counts only from the next
     * success on, unless each candidate costs a run of its own. */
    Map rejected_edits;
    VEC(uint64_t) latest_rejections;
    VEC(Candidate) pool;
    Map pooled_texts;
    size_t pooled_instructions;
} Driver;

static bool out_of_time(const Driver *driver) {
    return clock_now() > driver->shrinker->deadline;
}

static int compare_candidates(const void *one, const void *other) {
    const Candidate *first = one;
    const Candidate *second = other;
    int by_size = reduce_compare_sizes(&first->size, &second->size);
    return by_size ? by_size : (first->order > second->order) - (first->order < second->order);
}

static bool is_small_and_costly(const Driver *driver) {
    return driver->shrinker->cost == COST_PER_CANDIDATE &&
           ir_instruction_count(driver->shrinker->best) <= SMALL_CASE / 3;
}

/* Empties the pool. True if a candidate became the best. */
static bool flush(Driver *driver) {
    IrCases cases = {0};
    if (driver->pool.count)
        qsort(driver->pool.items, driver->pool.count, sizeof(Candidate), compare_candidates);
    for (size_t i = 0; i < driver->pool.count; i++)
        VEC_PUSH(&driver->scratch, &cases, driver->pool.items[i].subject);
    size_t kept = cases.count ? driver->shrinker->first_kept(driver->shrinker, cases, &driver->scratch) : 0;
    for (size_t i = 0; i < kept; i++) {
        map_put(&driver->rejected_texts, &driver->memory, driver->pool.items[i].text, driver);
        if (driver->pool.items[i].edit)
            VEC_PUSH(&driver->memory, &driver->latest_rejections, driver->pool.items[i].edit);
    }
    while (driver->latest_rejections.count && (kept < cases.count || is_small_and_costly(driver)))
        map_put(&driver->rejected_edits, &driver->memory,
                driver->latest_rejections.items[--driver->latest_rejections.count], driver);
    if (kept < cases.count)
        driver->size = driver->pool.items[kept].size;
    memset(&driver->pool, 0, sizeof driver->pool);
    driver->pooled_texts = (Map){0};
    driver->pooled_instructions = 0;
    arena_reset(&driver->scratch);
    return kept < cases.count;
}

static void tidy(const Shrinker *shrinker, IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        ir_apply_forwards(subject->functions.items[f]);
    ir_tidy(subject, shrinker->tidying);
    bool dropped = false;
    for (size_t f = 0; f < subject->functions.count && !shrinker->keeps_arguments; f++)
        dropped |= !ir_is_builtin(subject->functions.items[f]) &&
                   ir_drop_unused_arguments(subject->functions.items[f]);
    if (dropped)
        ir_tidy(subject, shrinker->tidying);
}

static bool is_progress(const Driver *driver, const Candidate *candidate) {
    if (driver->only_shorter &&
        ir_instruction_count(candidate->subject) >= ir_instruction_count(driver->shrinker->best))
        return false;
    return reduce_compare_sizes(&candidate->size, &driver->size) < 0 &&
           candidate->size.parts[SIZE_UNDEF] <= driver->size.parts[SIZE_UNDEF];
}

static void pool_if_new(Driver *driver, Candidate candidate) {
    const Shrinker *shrinker = driver->shrinker;
    if (!shrinker->keeps_names)
        ir_name_canonically(candidate.subject);
    candidate.text = hash_string(ir_print(candidate.subject, shrinker->release, &driver->scratch));
    if (map_get(&driver->rejected_texts, candidate.text) || map_get(&driver->pooled_texts, candidate.text))
        return;
    map_put(&driver->pooled_texts, &driver->scratch, candidate.text, driver);
    VEC_PUSH(&driver->scratch, &driver->pool, candidate);
}

/* Pools the case if it is valid, smaller and new. True if the pool was then full, and held a better one. */
static bool offer(Driver *driver, IrCase *subject, uint64_t edit) {
    const Shrinker *shrinker = driver->shrinker;
    driver->pooled_instructions += ir_instruction_count(shrinker->best);
    tidy(shrinker, subject);
    if (ir_verify(subject, shrinker->release, &(Error){.arena = &driver->scratch})) {
        Candidate candidate = {subject, reduce_size(subject, shrinker->release, shrinker->prefers_arguments),
                               .edit = edit, .order = driver->pool.count};
        if (is_progress(driver, &candidate))
            pool_if_new(driver, candidate);
    }
    return driver->pooled_instructions > POOL_INSTRUCTIONS && flush(driver);
}

static Site site_in(const Driver *driver, const IrCase *subject, size_t function, IrRef ref) {
    const IrLane *const *seen = driver->shrinker->seen;
    return (Site){subject->functions.items[function], ref, function || !seen ? NULL : seen[ref]};
}

/* Applies one variant at each site from `first` to `end`. */
static IrCase *changed(Driver *driver, const Reduction *reduction, size_t function, IrRef first, IrRef end,
                       unsigned variant) {
    IrCase *copy = ir_copy(driver->shrinker->best, &driver->scratch);
    for (IrRef ref = first; ref < end; ref++)
        if (variant < reduction->count(site_in(driver, copy, function, ref)))
            reduction->apply(site_in(driver, copy, function, ref), variant);
    return copy;
}

/* A hash of the site that other edits mostly leave as it is. */
static uint64_t shape_of(Site site, unsigned depth) {
    const IrValue *value = site_value(site);
    uint64_t key = value->op;
    if (value->op == OP_CONSTANT)
        key = hash_combine(key, site.function->values.count - site.ref);
    if (value->op == OP_ARGUMENT)
        key = hash_combine(key, site.ref);
    for (unsigned i = 0; depth && i < value->operand_count; i++)
        if (ir_is_instruction(ir_operand(site.function, value, i)))
            key =
                hash_combine(key + i, shape_of((Site){site.function, .ref = value->operands[i]}, depth - 1));
    return value->operand_count ? hash_combine(key, ir_operand(site.function, value, 0)->type.kind) : key;
}

static bool offer_singly(Driver *driver, const Reduction *reduction, size_t function, IrRef stride) {
    const IrCase *best = driver->shrinker->best;
    for (IrRef ref = 0; ref < best->functions.items[function]->values.count && !out_of_time(driver);
         ref += stride) {
        Site site = site_in(driver, best, function, ref);
        uint64_t shape = shape_of(site, is_small_and_costly(driver) ? 0 : DEPTH_OF_A_SHAPE);
        for (unsigned variant = 0, count = reduction->count(site); variant < count; variant++) {
            uint64_t edit = hash_combine(hash_combine(hash_string(reduction->name), variant), shape);
            if (!map_get(&driver->rejected_edits, edit) &&
                offer(driver, changed(driver, reduction, function, ref, ref + 1, variant), edit))
                return true;
        }
    }
    return false;
}

static bool offer_in_bulk(Driver *driver, const Reduction *reduction, size_t function, IrRef run) {
    if (!reduction->in_bulk)
        return reduction->in_strides && offer_singly(driver, reduction, function, run);
    const IrCase *best = driver->shrinker->best;
    IrRef count = (IrRef)best->functions.items[function]->values.count;
    for (IrRef first = 0; first < count && !out_of_time(driver); first += run) {
        IrRef end = first + run < count ? first + run : count;
        unsigned most = 0;
        for (IrRef ref = first; ref < end; ref++) {
            unsigned variants = reduction->count(site_in(driver, best, function, ref));
            most = variants > most ? variants : most;
        }
        for (unsigned variant = 0; variant < most && variant < BULK_VARIANTS; variant++)
            if (offer(driver, changed(driver, reduction, function, first, end, variant), 0))
                return true;
    }
    return false;
}

static bool offer_everywhere(Driver *driver, const Reduction *reduction, IrRef run) {
    const IrCase *best = driver->shrinker->best;
    for (size_t function = 0; function < best->functions.count; function++)
        if (!ir_is_builtin(best->functions.items[function]) &&
            (run > 1 ? offer_in_bulk : offer_singly)(driver, reduction, function, run))
            return true;
    return driver->shrinker->cost == COST_PER_CANDIDATE && flush(driver);
}

/* One pass over every reduction, until one helps. With `run` above 1, in bulk. */
static bool improve(Driver *driver, IrRef run) {
    /* Up to this size, making the later candidates costs less than one more call of the judge. */
    size_t in_one_go = driver->shrinker->cost == COST_PER_BATCH ? SMALL_CASE : SMALL_CASE / 4;
    for (size_t r = 0; r < COUNT_OF(registries); r++) {
        for (size_t i = 0; i < registries[r]->count; i++)
            if (offer_everywhere(driver, &registries[r]->items[i], run))
                return true;
        if (ir_instruction_count(driver->shrinker->best) > in_one_go && flush(driver))
            return true;
    }
    return flush(driver);
}

static void cut_in_bulk(Driver *driver) {
    for (IrRef parts = 2; !out_of_time(driver);) {
        size_t size = ir_instruction_count(driver->shrinker->best);
        if (size / parts < SHORTEST_RUN || size <= SMALL_CASE)
            return;
        if (!improve(driver, (IrRef)(size / parts)))
            parts *= 2;
    }
}

static void improve_to_the_end(Driver *driver) {
    for (bool again = true; again;) {
        bool improved = false;
        while (!out_of_time(driver) && improve(driver, 1))
            improved = true;
        again = improved && driver->rejected_edits.count;
        driver->rejected_edits = (Map){0};
        driver->latest_rejections.count = 0;
    }
}

void shrink(Shrinker *shrinker) {
    Driver driver = {shrinker,
                     .size = reduce_size(shrinker->best, shrinker->release, shrinker->prefers_arguments)};
    cut_in_bulk(&driver);
    improve_to_the_end(&driver);
    /* What only keeps a value alive can go, if the pass looks at that value even when it is dead. */
    if (shrinker->tidying == IR_DROP_UNUSED && ir_instruction_count(shrinker->best) > 3) {
        shrinker->tidying = IR_KEEP_UNUSED;
        driver.only_shorter = true;
        bool helps = improve(&driver, 1);
        driver.only_shorter = false;
        if (helps)
            improve_to_the_end(&driver);
        else
            shrinker->tidying = IR_DROP_UNUSED;
    }
    arena_free(&driver.memory);
    arena_free(&driver.scratch);
}

/* The reductions need each constant to have one use. What is unused stays only if the judge insists, as do
 * names. */
bool shrink_begin(Shrinker *shrinker, const IrCase *subject) {
    static const struct {
        IrTidying tidying;
        bool keeps_arguments, keeps_names;
    } preparations[] = {
        {IR_DROP_UNUSED, false, false}, {IR_DROP_UNUSED, true, false}, {IR_KEEP_UNUSED, true, false},
        {IR_DROP_UNUSED, false, true},  {IR_DROP_UNUSED, true, true},  {IR_KEEP_UNUSED, true, true},
    };
    Arena scratch = {0};
    Map offered = {0};
    bool kept = false;
    for (size_t i = 0; i < COUNT_OF(preparations) && !kept; i++) {
        shrinker->tidying = preparations[i].tidying;
        shrinker->keeps_arguments = preparations[i].keeps_arguments;
        shrinker->keeps_names = preparations[i].keeps_names;
        IrCase *copy = ir_copy(subject, &scratch);
        tidy(shrinker, copy);
        if (!shrinker->keeps_names)
            ir_name_canonically(copy);
        uint64_t text = hash_string(ir_print(copy, shrinker->release, &scratch));
        kept =
            !map_get(&offered, text) && shrinker->first_kept(shrinker, (IrCases){&copy, 1, 1}, &scratch) == 0;
        map_put(&offered, &scratch, text, shrinker);
    }
    arena_free(&scratch);
    return kept;
}
