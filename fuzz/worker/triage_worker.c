/* A triage worker screens what is in the queue, and reduces what no cure explains, most promising first, as
 * far as the budget allows. Each but the first looks at the queue only while the one before it is busy, so
 * there are as many at work as the queue needs. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/usage.h"
#include "compiler/cases.h"
#include "fuzz/worker/filing.h"

#include <stdio.h>
#include <unistd.h>

enum { ITEM_SECONDS = 180, RUNS_FOR_A_HANG = 6 };

/* What is remembered of an item, so that it is read only once. */
typedef struct {
    const char *name; /* NULL if it cannot be read, or waits for another LLVM */
    FailureTraits traits;
    uint64_t form, sighting, rank;
    size_t size;
    uint32_t screened_with; /* as known_screened_with gives it */
} Summary;

typedef struct {
    const CampaignContext *context;
    Filing filing;
    Arena scratch;
    Arena listings[2]; /* they take turns, since each reading of the queue reads the last one's summaries */
    unsigned current;
    Map summaries; /* by the hash of the name */
    double start;
} TriageWorker;

static Summary summarise(TriageWorker *worker, const char *name) {
    Error error = {.arena = &worker->scratch};
    QueueItem item;
    if (!queue_read(file_join(error.arena, worker->context->queue, name), &item, &error) ||
        (item.version && strcmp(item.version, worker->context->campaign->optimizer->version) != 0))
        return (Summary){0};
    IrCases cases =
        item.is_of_batch ? (IrCases){0} : cases_read_own(&item.module, READ_BATCH_ENTRIES, error.arena);
    const IrCase *first = cases.count ? cases.items[0] : NULL;
    return (Summary){name, known_traits(first, item.pipeline, item.kind, item.has_undef, error.arena),
                     item.form, item.sighting,
                     .size = first ? ir_instruction_count(first)
                                   : module_count_instructions(text_string(&item.module))};
}

static bool is_hang_or_undef(const Summary *summary) {
    return summary->traits.has_undef || summary->traits.kind == FAILURE_HANG;
}

static bool comes_before(const Summary *one, const Summary *other) {
    if (is_hang_or_undef(one) != is_hang_or_undef(other) && (one->rank > 0) == (other->rank > 0))
        return is_hang_or_undef(other);
    return one->rank != other->rank ? one->rank < other->rank : one->size < other->size;
}

/* A hang takes a few times the limit on a run. So it waits until its share has come to that much, unless it
 * may be all that there is to find. */
static bool has_time_for_hang(const TriageWorker *worker) {
    const CampaignContext *context = worker->context;
    double limit = context->campaign->optimizer->config.seconds;
    double elapsed = (clock_now() - worker->start) * context->campaign->jobs;
    bool is_awaited = campaign_is_gate(context->campaign) || (!context->figures->bugs && elapsed > limit);
    return budget_allows(context->budget, EXPENSE_HANGS, is_awaited ? 0 : (double)RUNS_FOR_A_HANG * limit);
}

static bool is_affordable(const TriageWorker *worker, const Summary *summary) {
    const CampaignContext *context = worker->context;
    bool has_time = summary->traits.kind == FAILURE_HANG
                        ? has_time_for_hang(worker)
                        : !summary->traits.has_undef || budget_allows(context->budget, EXPENSE_UNDEF, 0);
    if (!context->control->finishing && !(has_time && budget_allows(context->budget, EXPENSE_REDUCING, 0)))
        return false;
    if (campaign_is_gate(context->campaign) &&
        !known_bug_of(context->known, known_form(context->known, summary->form)))
        return true;
    return !summary->rank || (budget_allows(context->budget, EXPENSE_DOUBTFUL, 0) &&
                              budget_allows(context->budget, EXPENSE_DUPLICATES, 0));
}

/* It is screened once, and again when its form has got a bug. */
static bool awaits_screening(const TriageWorker *worker, const Summary *summary) {
    Known *known = worker->context->known;
    const KnownForm *form = known_form(known, summary->form);
    if (form && form->bug && known_bug_of(known, form)->is_untraced && !known_is_due(summary->sighting))
        return true; /* it only has to be counted */
    if (summary->rank && !budget_allows(worker->context->budget, EXPENSE_SCREENING, 0))
        return false;
    return !summary->screened_with ||
           (form && form->bug >= summary->screened_with && known_bug_of(known, form)->has_narrow_cure);
}

typedef VEC(Summary *) Summaries;

/* Of two with one rank, the later of a form says less. */
static bool comes_later(const Summary *one, const Summary *other) {
    return one->rank != other->rank ? one->rank > other->rank : one->sighting > other->sighting;
}

/* Those that no cure has explained leave room for those that are still to be screened. */
static void trim_queue(const TriageWorker *worker, Summaries *waiting, Arena *arena) {
    const CampaignContext *context = worker->context;
    for (;;) {
        size_t screened = 0;
        for (size_t i = 0; i < waiting->count; i++)
            screened += waiting->items[i]->screened_with > 0;
        bool has_too_many_screened = screened > QUEUE_LIMIT - QUEUE_UNSCREENED;
        Summary **worst = NULL;
        for (Summary **item = waiting->items; item < waiting->items + waiting->count; item++)
            if (((*item)->screened_with || !has_too_many_screened) && (!worst || comes_later(*item, *worst)))
                worst = item;
        /* Never 0, so that what must be a new bug always gets in. */
        context->known->worst_queued_rank =
            !worst || waiting->count < QUEUE_LIMIT ? UINT64_MAX : (*worst)->rank + !(*worst)->rank;
        context->figures->queued = waiting->count;
        context->figures->unscreened = waiting->count - screened;
        if (!worst || (waiting->count <= QUEUE_LIMIT && !has_too_many_screened))
            return;
        if (unlink(file_join(arena, context->queue, (*worst)->name)) == 0)
            figures_count_dropped(context->figures);
        *worst = waiting->items[--waiting->count];
    }
}

/* Once its form has a bug, screening it will most likely do. */
static bool is_in_other_hands(const CampaignContext *context, const Summary *summary) {
    for (unsigned job = 0; summary->form && job < context->campaign->jobs; job++)
        if (context->triage_slots[job].form == summary->form)
            return !known_bug_of(context->known, known_form(context->known, summary->form));
    return false;
}

/* Reads the queue, drops its least promising failures if it is over its limit, and returns the best item that
 * there is time for; or NULL. */
static Summary *choose_next(TriageWorker *worker) {
    worker->current = !worker->current;
    Arena *arena = &worker->listings[worker->current];
    arena_reset(arena);
    Error error = {.arena = arena};
    StringList names;
    if (!file_list(worker->context->queue, arena, &names, &error))
        control_fail(worker->context->control, error.message);
    Map summaries = {0};
    Summaries waiting = {0};
    for (size_t i = 0; i < names.count; i++) {
        const Summary *old = map_get(&worker->summaries, hash_string(names.items[i]));
        Summary fresh = old ? *old : summarise(worker, names.items[i]);
        Summary *summary = ARENA_COPY(arena, Summary, &fresh, 1);
        map_put(&summaries, arena, hash_string(names.items[i]), summary);
        if (!summary->name)
            continue;
        summary->name = names.items[i];
        summary->screened_with = known_screened_with(worker->context->known, summary->name);
        summary->rank =
            known_rank(worker->context->known, &summary->traits, summary->form, summary->sighting);
        VEC_PUSH(arena, &waiting, summary);
    }
    worker->summaries = summaries;
    trim_queue(worker, &waiting, arena);
    Summary *best = NULL;
    uint64_t new_ones = 0;
    uint64_t unexplained = 0;
    for (size_t i = 0; i < waiting.count; i++) {
        bool has_bug =
            known_bug_of(worker->context->known, known_form(worker->context->known, waiting.items[i]->form));
        new_ones += !has_bug && !waiting.items[i]->rank;
        unexplained += !has_bug;
        if ((!best || comes_before(waiting.items[i], best)) &&
            !is_in_other_hands(worker->context, waiting.items[i]) &&
            (awaits_screening(worker, waiting.items[i]) ||
             (is_affordable(worker, waiting.items[i]) &&
              (!waiting.items[i]->rank || waiting.items[i]->screened_with))))
            best = waiting.items[i];
    }
    worker->context->figures->queued_new = new_ones;
    worker->context->figures->queued_unexplained = unexplained;
    return best;
}

static void take_up(TriageWorker *worker, const Summary *summary) {
    const CampaignContext *context = worker->context;
    TriageSlot *slot = &context->triage_slots[context->number];
    Error error = {.arena = &worker->scratch};
    QueueItem item;
    double start = clock_now();
    const char *claimed = queue_claim(context, summary->name, error.arena);
    if (!claimed)
        return;
    snprintf(slot->item, sizeof slot->item, "%s", summary->name);
    slot->form = summary->form;
    FilingBudget budget = {.may_reduce = is_affordable(worker, summary)};
    budget.may_sample = budget.may_reduce && budget_allows(context->budget, EXPENSE_SAMPLES, 0);
    known_note_screening(context->known, summary->name);
    context->slot->deadline =
        start + (double)ITEM_SECONDS + (4 * context->campaign->optimizer->config.seconds);
    if (queue_read(claimed, &item, &error) &&
        !filing_process(&worker->filing, &item, budget, &worker->scratch))
        queue_put_back(claimed, error.arena);
    else
        unlink(claimed);
    context->slot->deadline = 0;
    *slot->item = '\0';
    slot->form = 0;
    if (budget.may_reduce && summary->rank)
        budget_charge(context->budget, EXPENSE_DOUBTFUL, clock_now() - start);
    if (budget.may_reduce && is_hang_or_undef(summary))
        budget_charge(context->budget, summary->traits.kind == FAILURE_HANG ? EXPENSE_HANGS : EXPENSE_UNDEF,
                      clock_now() - start);
}

static bool any_is_busy(const CampaignContext *context) {
    for (unsigned job = 0; job < context->campaign->jobs; job++)
        if (context->triage_slots[job].is_busy)
            return true;
    return false;
}

/* It ends once there is nothing left for it or any other, which might put an item back. */
void triage_worker_main(const CampaignContext *context) {
    TriageSlot *slot = &context->triage_slots[context->number];
    Oracle oracle = {0};
    Lab lab = {0};
    Arena lasting = {0};
    TriageWorker worker = {context, .start = clock_now()};
    for (;; arena_reset(&worker.scratch)) {
        bool is_ending = context->control->finishing && !any_is_busy(context);
        bool is_needed = !context->number || context->control->finishing || slot[-1].is_busy;
        const Summary *best = is_needed ? choose_next(&worker) : NULL;
        slot->is_busy = best != NULL;
        if (best && !worker.filing.context)
            worker.filing = filing_new(context, &oracle, &lab, &lasting);
        if (best)
            take_up(&worker, best);
        else /* so that its helper's time is counted */
            optimizer_close(context->campaign->optimizer);
        context->slot->cpu_seconds = usage_own_cpu_seconds();
        if (!best && is_ending)
            _exit(0);
        if (!best)
            clock_sleep(0.2);
    }
}
