/* The supervisor resumes the directory, keeps its files up to date, and decides when to stop. */
#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "fuzz/crew.h"
#include "fuzz/directory.h"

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
    Crew crew;
    Stats stats;
    History history;
    CampaignStatus status;
    double start, *arm_seconds;
    Map announced; /* the bugs, by the hash of their IDs */
    uint64_t bugs_announced;
    Arena *arena;
    Arena scratch;
} Supervisor;

static void update_status(Supervisor *supervisor) {
    const Post *post = &supervisor->crew.post;
    const Shared *shared = post->shared;
    CampaignStatus *status = &supervisor->status;
    for (Count count = 0; count < COUNTS; count++)
        status->recent.counts[count] = shared->counts[count];
    for (Phase phase = 0; phase < PHASES; phase++)
        status->recent.phases[phase] = (double)shared->microseconds[phase] / 1e6;
    status->recent.seconds = clock_now() - supervisor->start;
    status->recent.cpu_seconds = crew_cpu_seconds(&supervisor->crew);
    status->all = supervisor->stats.own;
    totals_add(&status->all, &supervisor->stats.others);
    totals_add(&status->all, &status->recent);
    status->last_discovery =
        shared->corpus > status->corpus ? status->recent.seconds : status->last_discovery;
    status->corpus = shared->corpus;
    status->coverage = post->coverage ? coverage_count(post->coverage) : shared->rewrite_count;
    for (size_t i = 0; i < supervisor->campaign->arms.count; i++)
        supervisor->arm_seconds[i] = (double)post->arms[i].account.microseconds / 1e6;
    status->queued = shared->queued;
    status->bugs = supervisor->announced.count;
    status->first_unsupported = *shared->unsupported_reason ? shared->unsupported_reason : NULL;
    status->finishing = shared->stopping || shared->finishing;
}

/* Tells the user of new bugs; or at the start, tells the workers of those that are there already. */
static bool note_bugs(Supervisor *supervisor, bool aloud, Error *error) {
    BugRecords records = {0};
    supervisor->bugs_announced = supervisor->crew.post.shared->bugs;
    if (!corpus_read(supervisor->crew.post.bugs, &records, error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        if (map_get(&supervisor->announced, hash_string(records.items[i].id)))
            continue;
        map_put(&supervisor->announced, supervisor->arena, hash_string(records.items[i].id), supervisor);
        update_status(supervisor);
        if (!aloud) {
            known_add_bug(&supervisor->crew.post.shared->known, &records.items[i], false, error->arena);
            continue;
        }
        supervisor->status.last_bug = supervisor->status.recent.seconds;
        supervisor->campaign->report(supervisor->campaign->state, &supervisor->status, &records.items[i]);
    }
    return true;
}

static bool save_stats(Supervisor *supervisor, bool is_last, Error *error) {
    const Shared *shared = supervisor->crew.post.shared;
    uint64_t next = shared->next_case + (is_last ? 0 : (uint64_t)CASES_AHEAD * supervisor->campaign->jobs);
    supervisor->status.megabytes = is_last ? supervisor->status.megabytes : crew_megabytes(&supervisor->crew);
    history_add(&supervisor->history, &supervisor->status, is_last);
    return stats_write(supervisor->campaign, &supervisor->stats, &supervisor->status,
                       next < shared->end_case ? next : shared->end_case, error);
}

/* A bug that the user has taken away meanwhile is let be. */
static bool credit_hits(const Post *post, Error *error) {
    Known *known = &post->shared->known;
    for (KnownBug *bug = known->bugs; bug < known->bugs + known->bug_count; bug++) {
        uint64_t hits = atomic_exchange(&bug->hits_to_credit, 0);
        const char *home = hits ? file_join(error->arena, post->bugs, bug->id) : NULL;
        if (home && file_exists(home) && !corpus_credit(home, post->origin, hits, error))
            return false;
    }
    return true;
}

static bool save_the_rest(Supervisor *supervisor, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    const Post *post = &supervisor->crew.post;
    BugRecords bugs = {0};
    return credit_hits(post, error) && known_write_forms(&post->shared->known, campaign->directory, error) &&
           history_write(campaign->directory, &supervisor->history, error) &&
           corpus_read(post->bugs, &bugs, error) &&
           page_write(campaign->directory, campaign->optimizer->version, &supervisor->status,
                      &supervisor->history, bugs, error);
}

static bool is_over(const Supervisor *supervisor) {
    const Campaign *campaign = supervisor->campaign;
    double overtime = fmin(seconds_to_finish, 3 + (campaign->seconds / 5));
    return process_interruption() || !crew_is_triaging(&supervisor->crew) ||
           (campaign->stop_on_bug && supervisor->crew.post.shared->hits) ||
           (campaign->seconds > 0 && supervisor->status.recent.seconds > campaign->seconds + overtime);
}

static bool watch(Supervisor *supervisor, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    Shared *shared = supervisor->crew.post.shared;
    for (double stats_due = 0, page_due = seconds_between_stats; !is_over(supervisor); clock_sleep(tick)) {
        arena_reset(&supervisor->scratch);
        if (!crew_tend(&supervisor->crew, error) ||
            (shared->bugs != supervisor->bugs_announced && !note_bugs(supervisor, true, error)))
            return false;
        update_status(supervisor);
        campaign->report(campaign->state, &supervisor->status, NULL);
        double now = supervisor->status.recent.seconds;
        if ((now >= stats_due && !save_stats(supervisor, false, error)) ||
            (now >= page_due && !save_the_rest(supervisor, error)))
            return false;
        stats_due = now >= stats_due ? now + seconds_between_stats : stats_due;
        page_due = now >= page_due ? now + fmin(now, seconds_between_pages) : page_due;
        shared->stopping = campaign->seconds > 0 && now >= campaign->seconds;
        shared->finishing = !crew_is_fuzzing(&supervisor->crew);
    }
    return true;
}

static void choose_feedback(Supervisor *supervisor) {
    const Campaign *campaign = supervisor->campaign;
    Post *post = &supervisor->crew.post;
    Error why = {supervisor->arena, "an external opt cannot be given breakpoints"};
    post->coverage = campaign->optimizer->external ? NULL : coverage_table_new(&why);
    supervisor->status.feedback = post->coverage ? "blocks of LLVM" : "rewrites seen";
    supervisor->status.drawback = post->coverage ? NULL : why.message;
    if (!guide_main && !campaign->blind)
        supervisor->status.drawback = "this build has no libFuzzer, so it is blind";
}

/* The user's known bugs come first, so that one which is also in the directory is silent. */
static bool resume(Supervisor *supervisor, Error *error) {
    Campaign *campaign = supervisor->campaign;
    Post *post = &supervisor->crew.post;
    StringList entries;
    if (!stats_read(campaign, &supervisor->stats, error) ||
        !history_read(campaign->directory, &supervisor->history, error) ||
        !directory_check_formats(campaign->directory, &entries, error) ||
        !crew_open(&supervisor->crew, campaign, error))
        return false;
    Shared *shared = post->shared;
    post->old_entries = post->guided ? entries : (StringList){0};
    post->origin = supervisor->stats.origin;
    supervisor->status = (CampaignStatus){.corpus = entries.count, .last_bug = -1, .last_discovery = -1};
    supervisor->status.arm_seconds = supervisor->arm_seconds =
        ARENA_NEW(error->arena, double, campaign->arms.count);
    shared->corpus = entries.count;
    shared->next_case = supervisor->stats.next_case;
    shared->end_case = campaign->count ? shared->next_case + campaign->count : INT64_MAX;
    shared->worst_rank = UINT64_MAX;
    choose_feedback(supervisor);
    for (size_t i = 0; i < campaign->known.count; i++)
        known_add_bug(&shared->known, &campaign->known.items[i], true, error->arena);
    return note_bugs(supervisor, false, error) &&
           known_read_forms(&shared->known, campaign->directory, error);
}

static bool supervise(Supervisor *supervisor, CampaignResult *result, Error *error) {
    Error passing = {.arena = &supervisor->scratch};
    process_catch_interruptions();
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is an error like a full disk */
    update_status(supervisor);
    bool fine = save_stats(supervisor, false, &passing) && crew_start(&supervisor->crew, &passing) &&
                watch(supervisor, &passing);
    crew_stop(&supervisor->crew, &supervisor->scratch);
    update_status(supervisor);
    if (!fine || !note_bugs(supervisor, true, &passing) || !save_stats(supervisor, true, &passing) ||
        !save_the_rest(supervisor, &passing))
        return FAIL(error, "%s", passing.message);
    result->status = supervisor->status;
    result->hits = supervisor->crew.post.shared->hits;
    return corpus_read(supervisor->crew.post.bugs, &result->bugs, error);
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
        directory_sweep(campaign->directory, error->arena);
    if (lock >= 0)
        close(lock);
    json_decref(supervisor->stats.runs);
    arena_free(&supervisor->scratch);
    return fine;
}
