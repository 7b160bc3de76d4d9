/* Children are forked, so each begins with all that the supervisor has read. */
#include "fuzz/supervisor/children.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/json.h"
#include "base/usage.h"
#include "fuzz/store/directory.h"
#include "fuzz/store/unconfirmed.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The guide comes first, and then the two children of each job. */
typedef enum { GUIDE, TRIAGE, WORKER } Role;
enum { MAX_RESTARTS_WITHOUT_PROGRESS = 50 };

#ifndef UBHUNT_LIBFUZZER
void (*const guide_main)(const CampaignContext *context) = NULL;
#endif

static Role role_of(unsigned index) {
    return index ? TRIAGE + ((index - 1) % 2) : GUIDE;
}

static unsigned job_of(unsigned index) {
    return index ? (index - 1) / 2 : 0;
}

/* Zeroed memory that the children will share. Sets `failed` if there is none. */
static void *share(size_t bytes, bool *failed) {
    void *memory =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *failed |= memory == MAP_FAILED;
    return memory;
}

bool children_prepare(Children *children, const Campaign *campaign, Error *error) {
    Arena *arena = error->arena;
    if (!file_make_directory(file_join(arena, campaign->directory, "queue"), error) ||
        !file_make_directory(file_join(arena, campaign->directory, "corpus"), error))
        return false;
    bool failed = false;
    size_t workloads = campaign->workloads.count;
    children->count = 1 + (2 * campaign->jobs);
    children->processes = ARENA_NEW(arena, Child, children->count);
    children->slots = share(children->count * sizeof(WorkerSlot), &failed);
    children->context = (CampaignContext){
        .campaign = campaign,
        .control = share(sizeof(Control), &failed),
        .figures = share(sizeof(Figures), &failed),
        .schedule = share(sizeof(Schedule) + (workloads * sizeof(Account)), &failed),
        .budget = share(sizeof(Budget), &failed),
        .triage_slots = share(campaign->jobs * sizeof(TriageSlot), &failed),
        .backlog = share(sizeof(Backlog), &failed),
        .mailbox = share(sizeof(Mailbox) + (workloads * sizeof(WorkloadPosts)), &failed),
        .known = share(sizeof(Known), &failed),
        .varied = share(sizeof(Varied), &failed),
        .rewrites = share(sizeof(SeenRewrites), &failed),
        .focus = share(sizeof(FocusProgress) + (campaign->focus ? campaign->focus->sites.count : 0), &failed),
        .guided = guide_main && !campaign->blind,
        .corpus = file_resolve(arena, file_join(arena, campaign->directory, "corpus")),
        .queue = file_join(arena, campaign->directory, "queue"),
        .bugs = file_join(arena, campaign->directory, "bugs")};
    if (failed)
        return FAIL(error, "cannot share memory with the workers: %s", strerror(errno));
    budget_start(children->context.budget, children->context.figures,
                 campaign_is_focused(campaign) && !campaign->baseline, campaign_is_gate(campaign));
    schedule_start(children->context.schedule, workloads,
                   (ScheduleSetting){campaign->seeds.items.count > 0, children->context.guided,
                                     campaign_is_focused(campaign) && !campaign->blind,
                                     campaign->optimizer->config.llc != NULL});
    for (size_t i = 0; i < workloads; i++)
        children->context.schedule->workloads[i].weight = campaign->workloads.items[i].weight;
    return true;
}

static _Noreturn void be_child(const Children *children, unsigned index) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); /* for what LLVM and libFuzzer say */
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    static const char *const names[] = {
        [GUIDE] = "ubfuzz-guide", [TRIAGE] = "ubfuzz-triage", [WORKER] = "ubfuzz-worker"};
    prctl(PR_SET_NAME, names[role_of(index)]);
    CampaignContext context = children->context;
    context.slot = &children->slots[index];
    context.number = job_of(index);
    if (role_of(index) == TRIAGE)
        triage_worker_main(&context);
    else if (role_of(index) == GUIDE)
        guide_main(&context);
    else
        worker_main(&context);
    _exit(0);
}

static bool start_child(Children *children, unsigned index, Error *error) {
    WorkerSlot *slot = &children->slots[index];
    children->cpu_seconds_of_ended += slot->cpu_seconds;
    slot->cpu_seconds = slot->deadline = 0;
    slot->most_megabytes = OPT_MEGABYTES;
    pid_t child = process_fork();
    if (child == 0)
        be_child(children, index);
    children->processes[index] = (Child){.id = child > 0 ? child : 0};
    return child > 0 || FAIL(error, "cannot start a worker: %s", strerror(errno));
}

static void put_back_taken(const Children *children, Arena *arena) {
    StringList taken_paths = queue_taken_paths(&children->context, arena);
    for (size_t i = 0; i < taken_paths.count; i++)
        queue_put_back(taken_paths.items[i], arena);
}

bool children_start(Children *children, Error *error) {
    process_adopt_orphans();
    put_back_taken(children, error->arena);
    if (!queue_recover(&children->context, 0, error))
        return false;
    for (unsigned i = 0; i < children->count; i++)
        if ((role_of(i) != GUIDE || children->context.guided) && !start_child(children, i, error))
            return false;
    return true;
}

/* What killed a triage worker would kill the next, unless it was killed from outside. */
static bool settle_taken(const Children *children, TriageSlot *slot, bool is_blameless, const char *why,
                         Error *error) {
    const char *taken = queue_taken_path(&children->context, slot->item, error->arena);
    QueueItem item;
    *slot = (TriageSlot){0};
    if (is_blameless)
        queue_put_back(taken, error->arena);
    if (!file_exists(taken))
        return true;
    children->context.figures->counts[COUNT_INCIDENTS]++;
    if (queue_read(taken, &item, error) &&
        (!unconfirmed_add(&children->context, &item,
                          string_format(error->arena, "ubhunt did not get through reducing it (%s)", why),
                          error) ||
         !directory_add_incident(children->context.campaign->directory, why, item.pipeline,
                                 text_string(&item.module), error)))
        return false;
    unlink(taken);
    return true;
}

static bool was_killed_from_outside(const Child *child, int status) {
    return !child->excess && WIFSIGNALED(status) &&
           (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
}

/* The watchdog and the solver each end a worker with a signal of their own when their time is up. */
static bool ran_out_of_time(int status) {
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGVTALRM || WTERMSIG(status) == SIGPROF);
}

static const char *describe_end(const Child *child, int status, Arena *arena) {
    ProcessResult end = {WIFSIGNALED(status) ? PROCESS_SIGNALLED : PROCESS_EXITED,
                         .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
    if (child->excess || ran_out_of_time(status))
        return child->excess ? child->excess : "timeout";
    return process_describe_end(&end, arena);
}

static void note_restart(const Children *children, unsigned index, int status, Arena *arena) {
    static const char *const activities[] = {
        [ACTIVITY_GENERATING] = "while generating",    [ACTIVITY_LLVM] = "in LLVM",
        [ACTIVITY_CHECKING] = "while checking",        [ACTIVITY_SOLVING] = "in the solver",
        [ACTIVITY_COVERAGE] = "while taking coverage", [ACTIVITY_RECOGNISING] = "while recognising failures"};
    static const char *const helpers[] = {[TRIAGE] = "while reducing", [GUIDE] = "in libFuzzer"};
    const Child *child = &children->processes[index];
    const char *reason =
        was_killed_from_outside(child, status)
            ? "killed from outside"
            : string_format(arena, "%s %s", describe_end(child, status, arena),
                            role_of(index) != WORKER ? helpers[role_of(index)]
                                                     : activities[children->slots[index].activity]);
    json_put_number(children->restart_reasons, reason,
                    json_get_number(children->restart_reasons, reason) + 1);
    children->context.figures->counts[COUNT_RESTARTS]++;
}

/* A child that someone else has killed is not to blame, so its work is taken up again. */
static bool settle_work(const Children *children, unsigned index, int status, Error *error) {
    const Campaign *campaign = children->context.campaign;
    const Child *child = &children->processes[index];
    WorkerSlot *slot = &children->slots[index];
    bool is_blameless = was_killed_from_outside(child, status);
    const char *why = describe_end(child, status, error->arena);
    if (slot->activity == ACTIVITY_LLVM && slot->batch_length && !slot->batch_is_redone &&
        WIFSIGNALED(status) && !is_blameless && !child->excess && !ran_out_of_time(status))
        slot->crash_signal = WTERMSIG(status);
    if (role_of(index) == TRIAGE)
        return settle_taken(children, &children->context.triage_slots[job_of(index)], is_blameless, why,
                            error);
    if (!slot->batch_is_redone || !slot->batch_length || is_blameless)
        return true;
    slot->batch_length = 0;
    slot->batch_is_redone = false;
    slot->crash_signal = 0;
    children->context.figures->counts[COUNT_INCIDENTS]++;
    return directory_add_incident(campaign->directory, why, pipeline_parse(slot->batch, error->arena),
                                  slot_module(slot), error);
}

static bool replace_child(Children *children, unsigned index, int status, Error *error) {
    const CampaignContext *context = &children->context;
    uint64_t functions = context->figures->counts[COUNT_FUNCTIONS];
    note_restart(children, index, status, error->arena);
    children->restarts_without_progress =
        functions == children->functions_at_restart ? children->restarts_without_progress + 1 : 0;
    children->functions_at_restart = functions;
    if (children->restarts_without_progress > MAX_RESTARTS_WITHOUT_PROGRESS + children->count)
        return FAIL(error, "the workers keep dying before they have checked anything; see %s/incidents",
                    children->context.campaign->directory);
    return settle_work(children, index, status, error) && start_child(children, index, error);
}

/* NULL if the child is within its limits. */
static const char *excess_of(const WorkerSlot *slot, pid_t child) {
    double deadline = slot->deadline;
    if (deadline > 0 && clock_now() > deadline)
        return "timeout";
    return usage_megabytes(child) > slot->most_megabytes ? "too much memory" : NULL;
}

bool children_check(Children *children, Error *error) {
    for (unsigned i = 0; i < children->count; i++) {
        Child *child = &children->processes[i];
        const char *excess = child->id ? excess_of(&children->slots[i], child->id) : NULL;
        if (excess && kill(child->id, SIGKILL) == 0)
            child->excess = excess;
    }
    int status = 0;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (unsigned i = 0; i < children->count; i++) {
            if (children->processes[i].id != ended)
                continue;
            children->processes[i].id = 0;
            if (children->context.control->failed)
                return FAIL(error, "%s", children->context.control->failure);
            if (status != 0 && (!queue_recover(&children->context, ended, error) ||
                                !replace_child(children, i, status, error)))
                return false;
        }
    }
    return true;
}

bool children_stop(Children *children, Error *error) {
    for (unsigned i = 0; i < children->count; i++)
        if (children->processes[i].id)
            kill(children->processes[i].id, SIGKILL);
    process_end_descendants();
    memset(children->processes, 0, children->count * sizeof(Child));
    put_back_taken(children, error->arena);
    return queue_recover(&children->context, 0, error);
}

static bool any_runs(const Children *children, Role role) {
    for (unsigned i = 0; i < children->count; i++)
        if (role_of(i) == role && children->processes[i].id)
            return true;
    return false;
}

bool children_are_fuzzing(const Children *children) {
    return any_runs(children, WORKER);
}

bool children_are_triaging(const Children *children) {
    return any_runs(children, TRIAGE);
}

double children_cpu_seconds(const Children *children) {
    double seconds = children->cpu_seconds_of_ended + clock_read(CLOCK_PROCESS_CPUTIME_ID);
    for (unsigned i = 0; i < children->count; i++)
        seconds += children->slots[i].cpu_seconds;
    return fmax(seconds, usage_own_cpu_seconds());
}

uint64_t children_megabytes(const Children *children) {
    uint64_t megabytes = usage_megabytes(getpid());
    for (unsigned i = 0; i < children->count; i++)
        megabytes += children->processes[i].id ? usage_megabytes(children->processes[i].id) : 0;
    return megabytes;
}
