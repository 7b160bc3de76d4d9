/* Children are forked, so each begins with all that the supervisor has read. */
#include "fuzz/crew.h"

#include "base/clock.h"
#include "base/file.h"
#include "fuzz/directory.h"
#include "fuzz/queue.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIAGE, GUIDE, FIRST_WORKER };
enum { MAX_FRUITLESS_RESTARTS = 50 };

static void *share(size_t count, size_t size) {
    void *memory =
        mmap(NULL, count * size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

bool crew_open(Crew *crew, const Campaign *campaign, Error *error) {
    Arena *arena = error->arena;
    if (!file_make_directory(file_join(arena, campaign->directory, "queue"), error) ||
        !file_make_directory(file_join(arena, campaign->directory, "corpus"), error))
        return false;
    crew->count = FIRST_WORKER + campaign->jobs;
    crew->children = ARENA_NEW(arena, Child, crew->count);
    crew->berths = share(crew->count, sizeof(Berth));
    crew->post = (Post){campaign,
                        share(1, sizeof(Shared)),
                        share(campaign->arms.count, sizeof(ArmState)),
                        .guided = guide_main && !campaign->blind,
                        .corpus = file_resolve(arena, file_join(arena, campaign->directory, "corpus")),
                        .queue = file_join(arena, campaign->directory, "queue"),
                        .bugs = file_join(arena, campaign->directory, "bugs")};
    return (crew->berths && crew->post.shared && crew->post.arms) ||
           FAIL(error, "cannot share memory with the workers: %s", strerror(errno));
}

static _Noreturn void be_child(const Crew *crew, unsigned index) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); /* for what LLVM and libFuzzer say */
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    static const char *const names[] = {"ubfuzz-triage", "ubfuzz-guide", "ubfuzz-worker"};
    prctl(PR_SET_NAME, names[index < FIRST_WORKER ? index : FIRST_WORKER]);
    Post post = crew->post;
    post.berth = &crew->berths[index];
    post.number = index - FIRST_WORKER;
    if (index == TRIAGE)
        triage_worker_main(&post);
    else if (index == GUIDE)
        guide_main(&post);
    else
        worker_main(&post);
    _exit(0);
}

static bool start_child(Crew *crew, unsigned index, Error *error) {
    Berth *berth = &crew->berths[index];
    crew->cpu_of_the_dead += berth->cpu_seconds;
    berth->cpu_seconds = berth->deadline = 0;
    berth->most_megabytes = 0;
    pid_t child = process_fork(OPT_MEGABYTES);
    if (child == 0)
        be_child(crew, index);
    crew->children[index] = (Child){.id = child > 0 ? child : 0};
    return child > 0 || FAIL(error, "cannot start a worker: %s", strerror(errno));
}

static void put_back_claims(const Crew *crew, Arena *arena) {
    StringList claims = queue_claims(&crew->post, arena);
    for (size_t i = 0; i < claims.count; i++)
        queue_put_back(claims.items[i], arena);
}

bool crew_start(Crew *crew, Error *error) {
    process_adopt_orphans();
    put_back_claims(crew, error->arena);
    for (unsigned i = 0; i < crew->count; i++)
        if ((i != GUIDE || crew->post.guided) && !start_child(crew, i, error))
            return false;
    return true;
}

/* What killed the triage worker would kill the next. */
static bool set_claims_aside(const Crew *crew, const char *why, Error *error) {
    StringList claims = queue_claims(&crew->post, error->arena);
    for (size_t i = 0; i < claims.count; i++) {
        QueueItem item;
        crew->post.shared->counts[COUNT_INCIDENTS]++;
        if (queue_read(claims.items[i], &item, error) &&
            !directory_add_incident(crew->post.campaign->directory, why, item.pipeline,
                                    text_string(&item.module), error))
            return false;
        unlink(claims.items[i]);
    }
    return true;
}

/* A child that someone else has killed is not to blame, so its work is taken up again. */
static bool settle_work(const Crew *crew, unsigned index, int status, Error *error) {
    const Campaign *campaign = crew->post.campaign;
    Berth *berth = &crew->berths[index];
    bool is_overdue = crew->children[index].is_overdue;
    bool is_blameless =
        !is_overdue && WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
    ProcessResult end = {WIFSIGNALED(status) ? PROCESS_SIGNALLED : PROCESS_EXITED,
                         .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
    const char *why = is_overdue ? "timeout" : process_describe_end(&end, error->arena);
    if (index == TRIAGE) {
        crew->post.shared->triaging = false;
        if (is_blameless)
            put_back_claims(crew, error->arena);
        return set_claims_aside(crew, why, error);
    }
    if (!berth->batch_is_redone || !berth->batch_length || is_blameless)
        return true;
    berth->batch_length = 0;
    berth->batch_is_redone = false;
    crew->post.shared->counts[COUNT_INCIDENTS]++;
    return directory_add_incident(campaign->directory, why,
                                  campaign->arms.items[berth->batch_recipe.arm].pipeline, berth->batch,
                                  error);
}

static bool replace_child(Crew *crew, unsigned index, int status, Error *error) {
    Shared *shared = crew->post.shared;
    uint64_t functions = shared->counts[COUNT_FUNCTIONS];
    shared->counts[COUNT_RESTARTS]++;
    crew->fruitless_restarts = functions == crew->functions_at_restart ? crew->fruitless_restarts + 1 : 0;
    crew->functions_at_restart = functions;
    if (crew->fruitless_restarts > MAX_FRUITLESS_RESTARTS + crew->count)
        return FAIL(error, "the workers keep dying before they have checked anything; see %s/incidents",
                    crew->post.campaign->directory);
    return settle_work(crew, index, status, error) && start_child(crew, index, error);
}

static bool has_run_away(const Berth *berth, pid_t child) {
    double deadline = berth->deadline;
    uint64_t most = berth->most_megabytes;
    return (deadline > 0 && clock_now() > deadline) || (most && process_megabytes(child) > most);
}

bool crew_tend(Crew *crew, Error *error) {
    for (unsigned i = 0; i < crew->count; i++)
        if (crew->children[i].id && has_run_away(&crew->berths[i], crew->children[i].id))
            crew->children[i].is_overdue = kill(crew->children[i].id, SIGKILL) == 0;
    int status = 0;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (unsigned i = 0; i < crew->count; i++) {
            if (crew->children[i].id != ended)
                continue;
            crew->children[i].id = 0;
            if (crew->post.shared->failed)
                return FAIL(error, "%s", crew->post.shared->failure);
            if (status != 0 && !replace_child(crew, i, status, error))
                return false;
        }
    }
    return true;
}

void crew_stop(Crew *crew, Arena *arena) {
    for (unsigned i = 0; i < crew->count; i++)
        if (crew->children[i].id)
            kill(crew->children[i].id, SIGKILL);
    process_end_descendants();
    memset(crew->children, 0, crew->count * sizeof(Child));
    put_back_claims(crew, arena);
}

bool crew_is_fuzzing(const Crew *crew) {
    for (unsigned i = FIRST_WORKER; i < crew->count; i++)
        if (crew->children[i].id)
            return true;
    return false;
}

bool crew_is_triaging(const Crew *crew) {
    return crew->children[TRIAGE].id;
}

double crew_cpu_seconds(const Crew *crew) {
    double seconds = crew->cpu_of_the_dead + clock_read(CLOCK_PROCESS_CPUTIME_ID);
    for (unsigned i = 0; i < crew->count; i++)
        seconds += crew->berths[i].cpu_seconds;
    return fmax(seconds, process_cpu_seconds());
}

uint64_t crew_megabytes(const Crew *crew) {
    uint64_t megabytes = process_megabytes(getpid());
    for (unsigned i = 0; i < crew->count; i++)
        megabytes += crew->children[i].id ? process_megabytes(crew->children[i].id) : 0;
    return megabytes;
}
