/* The supervisor starts the children, restarts those that die or hang, and keeps stats.json up to date. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "fuzz/shared.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIAGE = 0, MAX_FRUITLESS_RESTARTS = 50 };

static const double tick = 0.05;
static const double seconds_to_finish = 15; /* for reducing what is new, once the time is up */

typedef struct {
    Campaign *campaign;
    Shared *shared;
    pid_t *children; /* 0 for one that has finished */
    unsigned child_count;
    CampaignStatus earlier; /* the totals before this run */
    double start, cpu_of_the_dead;
    uint64_t restarts, fruitless_restarts, functions_at_restart;
    Map announced; /* the bugs, by the hash of their IDs */
    const char *bugs;
    Arena *arena;
    Arena scratch;
} Supervisor;

static bool start_child(Supervisor *supervisor, unsigned index, Error *error) {
    Berth *berth = &supervisor->shared->berths[index];
    supervisor->cpu_of_the_dead += berth->cpu_seconds;
    berth->cpu_seconds = berth->deadline = 0;
    berth->batch_length = 0;
    pid_t child = process_fork(OPT_MEGABYTES);
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); /* for LLVM's own output and last words */
        if (nowhere >= 0) {
            dup2(nowhere, STDOUT_FILENO);
            dup2(nowhere, STDERR_FILENO);
        }
        (index == TRIAGE ? triage_worker_main : worker_main)(supervisor->campaign, supervisor->shared, berth);
    }
    supervisor->children[index] = child > 0 ? child : 0;
    return child > 0 || FAIL(error, "cannot start a worker: %s", strerror(errno));
}

static bool replace_child(Supervisor *supervisor, unsigned index, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    const Berth *berth = &supervisor->shared->berths[index];
    uint64_t functions = supervisor->shared->functions;
    supervisor->restarts++;
    supervisor->fruitless_restarts =
        functions == supervisor->functions_at_restart ? supervisor->fruitless_restarts + 1 : 0;
    supervisor->functions_at_restart = functions;
    if (index == TRIAGE)
        queue_release_claims(campaign, false, &supervisor->scratch);
    else if (berth->batch_length &&
             !queue_add(campaign, QUEUED_BATCH, berth->batch_first,
                        campaign->arms.items[berth->batch_arm].pipeline, berth->batch, error))
        return false;
    if (supervisor->fruitless_restarts > MAX_FRUITLESS_RESTARTS)
        supervisor->shared->stopping = true;
    return start_child(supervisor, index, error);
}

/* We adopt the orphans of killed children too, so that their time is counted and none is left behind. */
static bool tend_children(Supervisor *supervisor, Error *error) {
    for (unsigned i = 0; i < supervisor->child_count; i++) {
        double deadline = supervisor->shared->berths[i].deadline;
        if (supervisor->children[i] && deadline > 0 && clock_now() > deadline)
            kill(supervisor->children[i], SIGKILL);
    }
    int status = 0;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (unsigned i = 0; i < supervisor->child_count; i++) {
            if (supervisor->children[i] != ended)
                continue;
            supervisor->children[i] = 0;
            if (supervisor->shared->failed)
                return FAIL(error, "%s", supervisor->shared->failure);
            if (status != 0 && !replace_child(supervisor, i, error))
                return false;
        }
    }
    return true;
}

static CampaignStatus current_status(const Supervisor *supervisor) {
    const Shared *shared = supervisor->shared;
    CampaignStatus status = supervisor->earlier;
    status.recent_functions = shared->functions;
    status.recent_seconds = clock_now() - supervisor->start;
    status.functions += status.recent_functions;
    status.seconds += status.recent_seconds;
    status.unchanged += shared->unchanged;
    status.unsupported += shared->unsupported;
    status.failures += shared->failures;
    status.discarded += shared->discarded;
    status.unconfirmed += shared->unconfirmed;
    status.restarts += supervisor->restarts;
    status.queued = shared->queued;
    status.bugs = supervisor->announced.count;
    status.first_unsupported = shared->unsupported ? shared->unsupported_reason : NULL;
    status.finishing = shared->finishing;
    double of_children = supervisor->cpu_of_the_dead;
    for (unsigned i = 0; i < supervisor->child_count; i++)
        of_children += shared->berths[i].cpu_seconds;
    status.cpu_seconds += fmax(of_children, process_cpu_seconds());
    return status;
}

static bool announce_bugs(Supervisor *supervisor, bool aloud, Error *error) {
    BugRecords records;
    if (!corpus_read(supervisor->bugs, &records, error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        if (map_get(&supervisor->announced, hash_string(records.items[i].id)))
            continue;
        map_put(&supervisor->announced, supervisor->arena, hash_string(records.items[i].id), supervisor);
        CampaignStatus status = current_status(supervisor);
        if (aloud)
            supervisor->campaign->report(supervisor->campaign->state, &status, &records.items[i]);
    }
    return true;
}

static bool save(const Supervisor *supervisor, Error *error) {
    const Shared *shared = supervisor->shared;
    CampaignStatus status = current_status(supervisor);
    return stats_write(supervisor->campaign, &status,
                       shared->next_case < shared->end_case ? shared->next_case : shared->end_case, error);
}

static bool watch(Supervisor *supervisor, Error *error) {
    const Campaign *campaign = supervisor->campaign;
    Shared *shared = supervisor->shared;
    double saved = 0;
    uint64_t bugs = 0;
    for (;
         !process_interruption() && supervisor->children[TRIAGE] && !(campaign->stop_on_bug && shared->hits);
         clock_sleep(tick)) {
        arena_reset(&supervisor->scratch);
        uint64_t bugs_now = shared->bugs;
        if (!tend_children(supervisor, error) ||
            (bugs_now != bugs && !announce_bugs(supervisor, true, error)))
            return false;
        bugs = bugs_now;
        CampaignStatus status = current_status(supervisor);
        campaign->report(campaign->state, &status, NULL);
        if (status.recent_seconds >= saved && !save(supervisor, error))
            return false;
        saved += status.recent_seconds >= saved ? 2 : 0;
        if (campaign->seconds > 0 &&
            status.recent_seconds > campaign->seconds + fmin(seconds_to_finish, 3 + (campaign->seconds / 5)))
            break;
        shared->stopping |= campaign->seconds > 0 && status.recent_seconds >= campaign->seconds;
        bool working = false;
        for (unsigned i = TRIAGE + 1; i < supervisor->child_count; i++)
            working |= supervisor->children[i] != 0;
        shared->finishing = !working;
    }
    return true;
}

/* The lock goes with the last process that holds it, however that ends. */
static bool lock_directory(const char *directory, int *lock, Error *error) {
    *lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (unsigned attempt = 0; *lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         attempt++) {
        if (attempt == 10)
            return FAIL(error, "%s: another campaign is running in this directory", directory);
        clock_sleep(tick); /* the children of one that was killed take a moment to follow */
    }
    return true;
}

static bool supervise(Supervisor *supervisor, CampaignResult *result, Error *error) {
    Error passing = {.arena = &supervisor->scratch};
    bool fine = announce_bugs(supervisor, false, &passing);
    process_catch_interruptions();
    process_adopt_orphans();
    queue_release_claims(supervisor->campaign, true, &supervisor->scratch);
    for (unsigned i = 0; fine && i < supervisor->child_count; i++)
        fine = start_child(supervisor, i, &passing);
    fine = fine && watch(supervisor, &passing);
    process_end_descendants();
    queue_release_claims(supervisor->campaign, true, &supervisor->scratch);
    fine = fine && announce_bugs(supervisor, true, &passing) && save(supervisor, &passing);
    if (!fine)
        return FAIL(error, "%s", passing.message);
    result->status = current_status(supervisor);
    result->status.first_unsupported = arena_string(error->arena, result->status.first_unsupported);
    result->hits = supervisor->shared->hits;
    return corpus_read(supervisor->bugs, &result->bugs, error);
}

bool campaign_run(Campaign *campaign, CampaignResult *result, Error *error) {
    Arena *arena = error->arena;
    Supervisor supervisor = {campaign,
                             .child_count = campaign->jobs + 1,
                             .children = ARENA_NEW(arena, pid_t, campaign->jobs + 1),
                             .bugs = file_join(arena, campaign->directory, "bugs"),
                             .arena = arena,
                             .start = clock_now()};
    uint64_t next_case = 0;
    int lock = -1;
    size_t size = sizeof(Shared) + (supervisor.child_count * sizeof(Berth));
    bool fine = file_make_directory(campaign->directory, error) &&
                lock_directory(campaign->directory, &lock, error) &&
                stats_read(campaign, &supervisor.earlier, &next_case, error) &&
                file_make_directory(supervisor.bugs, error) &&
                file_make_directory(queue_directory(campaign, arena), error);
    supervisor.shared =
        fine ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) : MAP_FAILED;
    if (supervisor.shared != MAP_FAILED) {
        supervisor.shared->next_case = next_case;
        supervisor.shared->end_case = campaign->count ? next_case + campaign->count : INT64_MAX;
        fine = supervise(&supervisor, result, error);
        munmap(supervisor.shared, size);
    } else if (fine) {
        fine = FAIL(error, "cannot share memory with the workers: %s", strerror(errno));
    }
    if (lock >= 0)
        close(lock);
    arena_free(&supervisor.scratch);
    return fine;
}
