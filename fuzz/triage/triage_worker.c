/* A triage worker screens what is in the queue, and reduces what no cure explains, most promising first, as
 * far as the budget allows. Each but the first looks at the queue only while the one before it is busy, so
 * there are as many at work as the queue needs. */
#include "base/clock.h"
#include "base/usage.h"
#include "fuzz/store/queue_listing.h"
#include "fuzz/triage/filing.h"

#include <stdio.h>
#include <unistd.h>

enum { ITEM_SECONDS = 180, RUNS_FOR_A_HANG = 6 };

typedef struct {
    const CampaignContext *context;
    Filing filing;
    Arena scratch;
    QueueListing listing;
    double start;
} TriageWorker;

static bool comes_before(const QueueSummary *one, const QueueSummary *other) {
    if (one->rank != other->rank)
        return one->rank < other->rank;
    if (known_has_low_priority(&one->traits) != known_has_low_priority(&other->traits))
        return known_has_low_priority(&other->traits);
    return one->size < other->size;
}

static Expense expense_of_screening(const QueueSummary *summary) {
    return known_has_low_priority(&summary->traits) ? EXPENSE_SCREENING_LOW_PRIORITY : EXPENSE_SCREENING;
}

static Expense expense_of_reducing(const QueueSummary *summary) {
    if (summary->traits.kind == FAILURE_HANG)
        return EXPENSE_HANGS;
    return summary->traits.has_undef ? EXPENSE_UNDEF : EXPENSE_DUPLICATES;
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

static bool is_affordable(const TriageWorker *worker, const QueueSummary *summary) {
    const CampaignContext *context = worker->context;
    bool has_time = summary->traits.kind == FAILURE_HANG
                        ? has_time_for_hang(worker)
                        : !summary->traits.has_undef || budget_allows(context->budget, EXPENSE_UNDEF, 0);
    if (!context->control->finishing && !(has_time && budget_allows(context->budget, EXPENSE_REDUCING, 0)))
        return false;
    if (campaign_is_gate(context->campaign) &&
        !known_bug_of(context->known, known_form(context->known, summary->form)))
        return true;
    return !summary_is_like_known_bug(summary) ||
           budget_allows(context->budget, expense_of_reducing(summary), 0);
}

/* It is screened once, and again when its form has got a bug. */
static bool awaits_screening(const TriageWorker *worker, const QueueSummary *summary) {
    Known *known = worker->context->known;
    const KnownForm *form = known_form(known, summary->form);
    if (form && form->bug && known_bug_of(known, form)->is_untraced && !known_is_due(summary->sighting))
        return true; /* it only has to be counted */
    if ((summary_is_like_known_bug(summary) || summary->traits.kind == FAILURE_HANG) &&
        !budget_allows(worker->context->budget, expense_of_screening(summary), 0))
        return false;
    if (!summary->screened_with)
        return true;
    bool has_newer_bug = form && form->bug >= summary->screened_with; /* both count from 1 */
    return has_newer_bug && known_bug_of(known, form)->has_narrow_cure;
}

/* Once its form has a bug, screening it will most likely do. */
static bool is_in_other_hands(const CampaignContext *context, const QueueSummary *summary) {
    for (unsigned job = 0; summary->form && job < context->campaign->jobs; job++)
        if (context->triage_slots[job].form == summary->form)
            return !known_bug_of(context->known, known_form(context->known, summary->form));
    return false;
}

/* The best item that there is time for; or NULL. */
static const QueueSummary *choose_next(TriageWorker *worker) {
    Error error = {.arena = &worker->scratch};
    if (!listing_update_and_trim(&worker->listing, worker->context, &error))
        control_fail(worker->context->control, error.message);
    const QueueSummary *best = NULL;
    for (size_t i = 0; i < worker->listing.waiting.count; i++) {
        const QueueSummary *item = worker->listing.waiting.items[i];
        if ((!best || comes_before(item, best)) && !is_in_other_hands(worker->context, item) &&
            (awaits_screening(worker, item) ||
             (is_affordable(worker, item) && (!summary_is_like_known_bug(item) || item->screened_with))))
            best = item;
    }
    return best;
}

static void take_up(TriageWorker *worker, const QueueSummary *summary) {
    const CampaignContext *context = worker->context;
    TriageSlot *slot = &context->triage_slots[context->number];
    Error error = {.arena = &worker->scratch};
    QueueItem item;
    double start = clock_now();
    const char *taken = queue_take(context, summary->name, error.arena);
    if (!taken)
        return;
    snprintf(slot->item, sizeof slot->item, "%s", summary->name);
    slot->form = summary->form;
    FilingBudget budget = {.may_reduce = is_affordable(worker, summary)};
    budget.may_sample = budget.may_reduce && budget_allows(context->budget, EXPENSE_SAMPLES, 0);
    known_note_screening(context->known, summary->name);
    context->slot->deadline =
        start + (double)ITEM_SECONDS + (4 * context->campaign->optimizer->config.seconds);
    FilingResult result = queue_read(taken, &item, &error)
                              ? filing_process(&worker->filing, &item, budget, &worker->scratch)
                              : (FilingResult){0};
    if (result.must_wait)
        queue_put_back(taken, error.arena);
    else
        unlink(taken);
    context->slot->deadline = 0;
    *slot->item = '\0';
    slot->form = 0;
    Expense expense = result.is_reduced ? expense_of_reducing(summary) : expense_of_screening(summary);
    if (!result.is_new || expense == EXPENSE_HANGS || expense == EXPENSE_UNDEF)
        budget_charge(context->budget, expense, clock_now() - start);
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
        const QueueSummary *best = is_needed ? choose_next(&worker) : NULL;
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
