/* The supervisor resumes the directory, keeps its files up to date, and decides when to stop. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/self.h"
#include "fuzz/store/directory.h"
#include "fuzz/store/page/page.h"
#include "fuzz/store/queue_listing.h"
#include "fuzz/supervisor/children.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

/* While a campaign runs, stats.json claims so many cases more than each worker has had; so one that is killed
 * is resumed past all that it did. */
enum { CASES_AHEAD = 1 << 20 };

static const double tick = 0.05, seconds_between_stats = 2, seconds_between_pages = 20;
static const double seconds_to_finish = 15; /* for reducing what is new, once the time is up */

typedef struct {
    Campaign *campaign;
    Children children;
    Stats stats;
    History history;
    CampaignStatus status;
    double start, *workload_seconds;
    StringList added; /* the IDs of this run's bugs */
    Map announced;    /* the bugs, by the hash of their IDs */
    uint64_t bugs_announced;
    Arena *arena;
    Arena scratch;
} Supervisor;

static void update_status(Supervisor *supervisor) {
    const CampaignContext *context = &supervisor->children.context;
    CampaignStatus *status = &supervisor->status;
    for (Count count = 0; count < COUNTS; count++)
        status->recent.counts[count] = context->figures->counts[count];
    for (Phase phase = 0; phase < PHASES; phase++)
        status->recent.phases[phase] = (double)context->figures->microseconds[phase] / 1e6;
    status->recent.seconds = clock_now() - supervisor->start;
    status->recent.cpu_seconds = children_cpu_seconds(&supervisor->children);
    status->all = supervisor->stats.own;
    totals_add(&status->all, &supervisor->stats.others);
    totals_add(&status->all, &status->recent);
    status->last_discovery =
        context->figures->corpus > status->corpus ? status->recent.seconds : status->last_discovery;
    status->corpus = context->figures->corpus;
    status->coverage = context->coverage ? coverage_count(context->coverage) : context->rewrites->count;
    status->coverage = supervisor->campaign->focus ? context->focus->count : status->coverage;
    for (size_t i = 0; i < supervisor->campaign->workloads.count; i++)
        supervisor->workload_seconds[i] = (double)context->schedule->workloads[i].microseconds / 1e6;
    status->queued = context->figures->queued;
    status->bugs = supervisor->announced.count;
    status->first_unsupported =
        *context->figures->unsupported_reason ? context->figures->unsupported_reason : NULL;
    status->finishing = context->control->stopping || context->control->finishing;
}

static bool can_trace(const Campaign *campaign, Arena *arena) {
    Tracer tracer = {0};
    bool can = tracer_choose(&tracer, campaign->optimizer, campaign->workloads.items[0].pipeline,
                             &(Optimizer){0}, &(Error){.arena = arena});
    tracer_free(&tracer);
    return can;
}

/* Tells the user of new bugs; or at the start, tells the workers of those that are there already. */
static bool note_bugs(Supervisor *supervisor, bool aloud, Error *error) {
    BugRecords records = {0};
    supervisor->bugs_announced = supervisor->children.context.figures->bugs;
    if (!store_read(supervisor->children.context.bugs, &records, error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        if (map_get(&supervisor->announced, hash_string(records.items[i].id)))
            continue;
        map_put(&supervisor->announced, supervisor->arena, hash_string(records.items[i].id), supervisor);
        update_status(supervisor);
        if (!aloud) {
            known_add_bug(supervisor->children.context.known, &records.items[i], false);
            continue;
        }
        VEC_PUSH(supervisor->arena, &supervisor->added, arena_string(supervisor->arena, records.items[i].id));
        supervisor->status.last_bug = supervisor->status.recent.seconds;
        supervisor->campaign->report(supervisor->campaign->state, &supervisor->status, &records.items[i]);
    }
    return true;
}

static bool save_stats(Supervisor *supervisor, bool is_last, Error *error) {
    const CampaignContext *context = &supervisor->children.context;
    uint64_t next =
        context->backlog->next_case + (is_last ? 0 : (uint64_t)CASES_AHEAD * supervisor->campaign->jobs);
    supervisor->status.megabytes =
        is_last ? supervisor->status.megabytes : children_megabytes(&supervisor->children);
    history_add(&supervisor->history, &supervisor->status, is_last);
    return stats_write(supervisor->campaign, &supervisor->stats, &supervisor->status,
                       next < context->backlog->end_case ? next : context->backlog->end_case, error);
}

/* A bug that the user has taken away meanwhile is let be. */
static bool credit_hits(const CampaignContext *context, Error *error) {
    Known *known = context->known;
    for (KnownBug *bug = known->bugs; bug < known->bugs + known->bug_count; bug++) {
        uint64_t hits = atomic_exchange(&bug->hits_to_credit, 0);
        const char *home = hits ? file_join(error->arena, context->bugs, bug->id) : NULL;
        if (home && file_exists(home) && !store_add_hits(home, context->origin, hits, error))
            return false;
    }
    return true;
}

static bool save_the_rest(Supervisor *supervisor, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    const CampaignContext *context = &supervisor->children.context;
    return credit_hits(context, error) && forms_write(context->known, campaign->directory, error) &&
           varied_write(context->varied, campaign->directory, error) &&
           history_write(campaign->directory, &supervisor->history, error) &&
           page_write(campaign->directory, error);
}

static bool is_over(const Supervisor *supervisor) {
    const Campaign *campaign = supervisor->campaign;
    double overtime = fmin(seconds_to_finish, 3 + (campaign->seconds / 5));
    return self_interruption() || !children_are_triaging(&supervisor->children) ||
           (campaign->stop_on_bug && supervisor->children.context.figures->hits) ||
           (campaign->seconds > 0 && supervisor->status.recent.seconds > campaign->seconds + overtime);
}

static bool watch(Supervisor *supervisor, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    const CampaignContext *context = &supervisor->children.context;
    for (double stats_due = 0, page_due = seconds_between_stats; !is_over(supervisor); clock_sleep(tick)) {
        arena_reset(&supervisor->scratch);
        if (!optimizer_is_unchanged(campaign->optimizer, false, error) ||
            (campaign->baseline && !optimizer_is_unchanged(campaign->baseline, false, error)) ||
            !children_check(&supervisor->children, error) ||
            (context->figures->bugs != supervisor->bugs_announced && !note_bugs(supervisor, true, error)))
            return false;
        update_status(supervisor);
        campaign->report(campaign->state, &supervisor->status, NULL);
        double now = supervisor->status.recent.seconds;
        if ((now >= stats_due && !save_stats(supervisor, false, error)) ||
            (now >= page_due && !save_the_rest(supervisor, error)))
            return false;
        stats_due = now >= stats_due ? now + seconds_between_stats : stats_due;
        page_due = now >= page_due ? now + fmin(now, seconds_between_pages) : page_due;
        context->control->stopping = campaign->seconds > 0 && now >= campaign->seconds;
        context->control->finishing = !children_are_fuzzing(&supervisor->children);
    }
    return true;
}

static void choose_feedback(Supervisor *supervisor) {
    const Campaign *campaign = supervisor->campaign;
    CampaignContext *context = &supervisor->children.context;
    Error why = {supervisor->arena,
                 .message = "an external opt can be given breakpoints only if it has symbols"};
    context->coverage =
        campaign->optimizer->mode == OPT_AS_PROGRAM || campaign->focus ? NULL : coverage_table_new(&why);
    bool has_blocks = context->coverage || campaign->focus;
    supervisor->status.feedback = has_blocks ? "blocks of LLVM" : "rewrites seen";
    supervisor->status.limitation = has_blocks ? NULL : why.message;
    if (campaign_is_focused(campaign))
        supervisor->status.feedback = "blocks in focus";
    if (!guide_main && !campaign->blind)
        supervisor->status.limitation = "this build has no libFuzzer, so it is blind";
}

/* The user's known bugs come last, so that one which is also in the directory is silent. */
static bool resume(Supervisor *supervisor, Error *error) {
    Campaign *campaign = supervisor->campaign;
    CampaignContext *context = &supervisor->children.context;
    StringList entries;
    StringList notes = {0};
    if (!damage_set_aside(campaign->directory, &notes, error) ||
        !stats_read(campaign, &supervisor->stats, error) ||
        !history_read(campaign->directory, &supervisor->history, error) ||
        !children_prepare(&supervisor->children, campaign, error) ||
        !file_list(context->corpus, error->arena, &entries, error))
        return false;
    page_note_if_taken(campaign->directory, &notes, error->arena);
    context->old_entries = context->guided ? entries : (StringList){0};
    context->origin = supervisor->stats.origin;
    supervisor->children.restart_reasons = stats_restart_reasons(&supervisor->stats);
    supervisor->status =
        (CampaignStatus){.notes = notes, .corpus = entries.count, .last_bug = -1, .last_discovery = -1};
    supervisor->status.workload_seconds = supervisor->workload_seconds =
        ARENA_NEW(error->arena, double, campaign->workloads.count);
    context->figures->corpus = entries.count;
    context->backlog->next_case = supervisor->stats.next_case;
    context->backlog->end_case = campaign->count ? context->backlog->next_case + campaign->count : INT64_MAX;
    context->known->worst_queued_rank = UINT64_MAX;
    choose_feedback(supervisor);
    if (!note_bugs(supervisor, false, error))
        return false;
    for (size_t i = 0; i < campaign->silenced.count; i++)
        known_add_bug(context->known, &campaign->silenced.items[i], true);
    bool is_untraced = context->known->bug_count && !can_trace(campaign, error->arena);
    for (uint32_t i = 0; i < context->known->bug_count; i++)
        context->known->bugs[i].is_untraced = is_untraced;
    return forms_read(context->known, campaign->directory, error) &&
           varied_read(context->varied, campaign->directory, error);
}

/* A gate depends on this count, so it is taken once no child holds an item any more. */
static bool count_queue(const CampaignContext *context, CampaignResult *result, Error *error) {
    QueueListing listing = {0};
    bool fine = listing_update_and_trim(&listing, context, error);
    result->unlike_any = listing.unlike_any;
    result->unexplained = listing.unexplained;
    listing_free(&listing);
    return fine;
}

static bool supervise(Supervisor *supervisor, CampaignResult *result, Error *error) {
    Error passing = {.arena = &supervisor->scratch};
    self_catch_interruptions();
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is an error like a full disk */
    update_status(supervisor);
    bool fine = save_stats(supervisor, false, &passing) && children_start(&supervisor->children, &passing) &&
                watch(supervisor, &passing);
    Error stopping = {.arena = &supervisor->scratch};
    fine = children_stop(&supervisor->children, fine ? &passing : &stopping) && fine &&
           count_queue(&supervisor->children.context, result, &passing);
    update_status(supervisor);
    if (!fine || !note_bugs(supervisor, true, &passing) || !save_stats(supervisor, true, &passing) ||
        !save_the_rest(supervisor, &passing))
        return FAIL(error, "%s", passing.message);
    result->status = supervisor->status;
    result->hits = supervisor->children.context.figures->hits;
    result->added = supervisor->added;
    return store_read(supervisor->children.context.bugs, &result->bugs, error);
}

bool campaign_run(Campaign *campaign, CampaignResult *result, Error *error) {
    Supervisor *supervisor = ARENA_NEW(error->arena, Supervisor, 1);
    supervisor->campaign = campaign;
    supervisor->arena = error->arena;
    supervisor->start = clock_now();
    *result = (CampaignResult){0};
    int lock = -1;
    bool opened = directory_open(campaign->directory, &lock, error);
    bool fine = opened && resume(supervisor, error) && supervise(supervisor, result, error);
    if (opened) /* the children that were stopped may have been writing */
        directory_remove_unfinished(campaign->directory, error->arena);
    if (lock >= 0)
        close(lock);
    json_decref(supervisor->stats.runs);
    arena_free(&supervisor->scratch);
    return fine;
}
