/* The triage worker screens all that is in the queue, and reduces what no cure explains, most promising
 * first. A failure that is likely to be a new bug is taken at once, unless the campaign has a focus to get
 * to. The likely duplicates, and those that hang or need undef, each have a share of the time. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/usage.h"
#include "compiler/cases.h"
#include "fuzz/worker/filing.h"

#include <unistd.h>

enum { ITEM_SECONDS = 180, RUNS_FOR_A_HANG = 6 };

static const double share_for_samples = 0.01, share_for_duplicates = 0.02, share_while_it_pays = 0.03,
                    share_for_doubtful = 0.25, share_for_screening = 0.06, share_with_focus = 0.15,
                    share_for_undef = 0.06, share_for_hangs = 0.06, seconds_of_grace = 3;

/* What is remembered of an item, so that it is read only once. */
typedef struct {
    const char *name; /* NULL if it cannot be read, or waits for another LLVM */
    FailureTraits traits;
    uint64_t form, sighting, rank;
    size_t size;
    uint32_t
        screened_with; /* one more than the number of bugs that were known when it was last screened; or 0 */
} Summary;

typedef struct {
    const CampaignContext *context;
    Filing filing;
    Arena scratch;
    Arena listings[2]; /* they take turns, since each reading of the queue reads the last one's summaries */
    unsigned current;
    Map summaries;                    /* by the hash of the name */
    double start, on_undef, on_hangs; /* the time spent on failures with undef, and on hangs */
    double on_doubtful;               /* and on those that resemble a known bug */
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
static bool has_time_for_hang(const TriageWorker *worker, double elapsed) {
    const CampaignContext *context = worker->context;
    double limit = context->campaign->optimizer->config.seconds;
    double cost = (double)RUNS_FOR_A_HANG * limit;
    bool is_awaited = campaign_is_gate(context->campaign) || (!context->figures->bugs && elapsed > limit);
    return worker->on_hangs + (is_awaited ? 0 : cost) < seconds_of_grace + (share_for_hangs * elapsed);
}

/* Of the failures with one rank, about one in that many is a new bug. Reducing them pays if it finds one
 * sooner than the campaign has on average. */
static bool is_worth_its_cost(const Summary *summary, double seconds_for_a_bug) {
    static const double least_seconds = 0.4, seconds_per_instruction = 0.04;
    return (double)summary->rank * (least_seconds + (seconds_per_instruction * (double)summary->size)) <=
           seconds_for_a_bug;
}

static bool is_affordable(const TriageWorker *worker, const Summary *summary) {
    const CampaignContext *context = worker->context;
    double elapsed = (clock_now() - worker->start) * worker->context->campaign->jobs;
    bool has_time = summary->traits.kind == FAILURE_HANG
                        ? has_time_for_hang(worker, elapsed)
                        : worker->on_undef < seconds_of_grace + (share_for_undef * elapsed);
    if (is_hang_or_undef(summary) && !has_time && !worker->context->control->finishing)
        return false;
    const Figures *figures = context->figures;
    double on_duplicates = figures_share(figures, PHASE_REDUCING_DUPLICATES);
    if (campaign_is_focused(context->campaign) && !context->campaign->baseline &&
        !context->control->finishing &&
        !figures_allow(figures, PHASE_REDUCING_NEW, share_with_focus - on_duplicates, seconds_of_grace))
        return false;
    if (campaign_is_gate(context->campaign) &&
        !known_bug_of(context->known, known_form(context->known, summary->form)))
        return true;
    bool pays = is_worth_its_cost(summary, elapsed / (double)(1 + context->known->bug_count));
    return !summary->rank ||
           (worker->on_doubtful < seconds_of_grace + (share_for_doubtful * elapsed) &&
            figures_allow(figures, PHASE_REDUCING_DUPLICATES,
                          pays ? share_while_it_pays : share_for_duplicates, seconds_of_grace));
}

/* In a gate, the last failures must not be left to pass for known ones. */
static bool has_time_to_screen(const CampaignContext *context) {
    return campaign_is_gate(context->campaign) ||
           figures_allow(context->figures, PHASE_SCREENING, share_for_screening, seconds_of_grace);
}

/* It is screened once, and again when its form has got a bug. */
static bool awaits_screening(const TriageWorker *worker, const Summary *summary) {
    Known *known = worker->context->known;
    const KnownForm *form = known_form(known, summary->form);
    if (form && form->bug && known_bug_of(known, form)->is_untraced && !known_is_due(summary->sighting))
        return true; /* it only has to be counted */
    if (summary->rank && !has_time_to_screen(worker->context))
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
        unlink(file_join(arena, context->queue, (*worst)->name));
        *worst = waiting->items[--waiting->count];
        figures_count_dropped(context->figures);
    }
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
            (awaits_screening(worker, waiting.items[i]) ||
             (is_affordable(worker, waiting.items[i]) &&
              (!waiting.items[i]->rank || waiting.items[i]->screened_with))))
            best = waiting.items[i];
    }
    worker->context->figures->queued_new = new_ones;
    worker->context->figures->queued_unexplained = unexplained;
    return best;
}

static void take_up(TriageWorker *worker, Summary *summary) {
    const CampaignContext *context = worker->context;
    Error error = {.arena = &worker->scratch};
    const char *claimed = queue_claim(context, summary->name, error.arena);
    QueueItem item;
    double start = clock_now();
    FilingBudget budget = {.may_reduce = is_affordable(worker, summary)};
    budget.may_sample =
        budget.may_reduce && figures_allow(context->figures, PHASE_REDUCING_DUPLICATES, share_for_samples, 0);
    summary->screened_with = context->known->bug_count + 1;
    context->slot->deadline =
        start + (double)ITEM_SECONDS + (4 * context->campaign->optimizer->config.seconds);
    if (claimed && queue_read(claimed, &item, &error) &&
        !filing_process(&worker->filing, &item, budget, &worker->scratch))
        queue_put_back(claimed, error.arena);
    else if (claimed)
        unlink(claimed);
    context->slot->deadline = 0;
    worker->on_doubtful += summary->rank && budget.may_reduce ? clock_now() - start : 0;
    *(summary->traits.kind == FAILURE_HANG ? &worker->on_hangs : &worker->on_undef) +=
        is_hang_or_undef(summary) && budget.may_reduce ? clock_now() - start : 0;
}

void triage_worker_main(const CampaignContext *context) {
    const Campaign *campaign = context->campaign;
    Oracle oracle = {0};
    Lab lab = {0};
    Arena lasting = {0};
    TriageWorker worker = {context, filing_new(context, &oracle, &lab, &lasting), .start = clock_now()};
    for (;; arena_reset(&worker.scratch)) {
        bool finishing = context->control->finishing;
        Summary *best = choose_next(&worker);
        context->control->triaging = best != NULL;
        if (best)
            take_up(&worker, best);
        if (!best && context->figures->counts[COUNT_REDUCED])
            optimizer_close(campaign->optimizer); /* so that its helper's time is counted */
        context->slot->cpu_seconds = usage_own_cpu_seconds();
        if (!best && finishing)
            _exit(0);
        if (!best)
            clock_sleep(0.2);
    }
}
