/* Tasks form a list, in the order of the output. An input's functions go right after the task that lists
 * them. */
#include "base/clock.h"
#include "workflow/check/worker.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

typedef struct Task {
    struct Task *next;
    CheckTask what;
    const char *function; /* "" to list them */
    bool started, finished;
    Text reply;
} Task;

typedef struct {
    const CheckPlan *plan;
    Arena *arena;
    Helper *helpers;
    Task **running; /* for each helper */
    Task *unprinted;
} Schedule;

static Task *insert_after(Task *task, Arena *arena, CheckTask what, const char *function) {
    Task added = {.next = task->next, .what = what, .function = function, .reply = {.arena = arena}};
    return task->next = ARENA_COPY(arena, Task, &added, 1);
}

/* A backstop, for when the solver or the optimizer overruns its own limit. One task may use each several
 * times. */
static double seconds_for(const CheckPlan *plan, const Task *task) {
    enum { SECONDS_TO_LOAD = 600, SECONDS_TO_EVALUATE = 20, SOLVER_RUNS = 6, OPTIMIZER_RUNS = 6 };
    double optimizing = (double)OPTIMIZER_RUNS * plan->optimizer->config.seconds;
    double checking = (double)SECONDS_TO_EVALUATE + ((double)SOLVER_RUNS * plan->options.seconds);
    double seconds = optimizing + (*task->function ? checking : (double)SECONDS_TO_LOAD);
    return plan->deadline > 0 ? fmin(seconds, fmax(plan->deadline - clock_now(), 0.01)) : seconds;
}

static bool is_out_of_time(const CheckPlan *plan) {
    return plan->deadline > 0 && clock_now() >= plan->deadline;
}

static void leave_unknown(const CheckPlan *plan, Task *task, const char *why) {
    CheckRecord record = {.file = plan->inputs.items[task->what.input].paths[SOURCE],
                          .function = *task->function ? task->function : "(all)",
                          .reversed = task->what.reversed,
                          .width = task->what.width,
                          .outcome = VERDICT_UNKNOWN,
                          .note =
                              is_out_of_time(plan) ? "the time for the whole run was up (see --time)" : why};
    check_add_record(plan, &record, &task->reply);
}

static bool start_tasks(Schedule *schedule, Arena *scratch, Error *error) {
    Task *task = schedule->unprinted;
    for (unsigned i = 0; i < schedule->plan->jobs; i++) {
        while (task && task->started)
            task = task->next;
        if (!task || schedule->helpers[i].busy)
            continue;
        Text request = {.arena = scratch};
        text_add_bytes(&request, &task->what, sizeof task->what);
        text_add(&request, task->function);
        if (!helper_send(&schedule->helpers[i], &request, seconds_for(schedule->plan, task), error))
            return false;
        task->started = true;
        schedule->running[i] = task;
    }
    return true;
}

static void take_failure(const Schedule *schedule, Task *task, const ProcessResult *result) {
    Arena *arena = schedule->arena;
    const char *path = schedule->plan->inputs.items[task->what.input].paths[SOURCE];
    const char *cause = process_describe_failure(result, arena);
    if (!*task->function && !is_out_of_time(schedule->plan)) {
        text_printf(&task->reply, "%c%s: LLVM could not read it (%s)%c", REPLY_ERROR, path, cause, '\0');
        return;
    }
    leave_unknown(schedule->plan, task,
                  result->end == PROCESS_SIGNALLED && result->code == SIGPROF
                      ? "the solver ran out of time"
                      : string_format(arena, "the check was cut short (%s)", cause));
}

/* Once the time is up, nothing more is started. */
static void give_up_tasks(const Schedule *schedule) {
    for (Task *task = schedule->unprinted; task && is_out_of_time(schedule->plan); task = task->next) {
        if (!task->started)
            leave_unknown(schedule->plan, task, NULL);
        task->finished |= !task->started;
        task->started = true;
    }
}

static void take_reply(const Schedule *schedule, Task *task, const Text *reply) {
    Task *last = task;
    for (size_t at = 0; at < reply->length; at += strlen(reply->bytes + at) + 1) {
        const char *item = reply->bytes + at;
        if (*item != REPLY_FUNCTION) {
            text_add_bytes(&task->reply, item, strlen(item) + 1);
            continue;
        }
        char *space = NULL;
        size_t setup = strtoul(item + 1, &space, 10);
        const CheckPlan *plan = schedule->plan;
        for (size_t w = 0; !w || w < plan->widths.count; w++)
            for (unsigned reversed = 0; reversed <= plan->bidirectional; reversed++)
                last = insert_after(last, schedule->arena,
                                    (CheckTask){task->what.input, setup, reversed,
                                                plan->widths.count ? plan->widths.items[w] : 0},
                                    arena_string(schedule->arena, space + 1));
    }
}

/* Gives out the results that have no unfinished task before them. */
static void print_finished(Schedule *schedule, CheckOutput *output, void *state, CheckTotals *totals) {
    for (const Task *task; (task = schedule->unprinted) && task->finished; schedule->unprinted = task->next) {
        for (size_t at = 0; at < task->reply.length; at += strlen(task->reply.bytes + at) + 1) {
            char kind = task->reply.bytes[at];
            bool is_record = kind <= OUTCOME_KINDS;
            totals->refused += kind == REPLY_REFUSAL;
            totals->dropped += kind == REPLY_DROPPED;
            totals->bad_inputs += kind == REPLY_ERROR;
            if (is_record)
                totals->outcomes[kind - 1]++;
            output(state, is_record, task->reply.bytes + at + 1);
        }
        if (schedule->plan->stops_at_error &&
            (totals->outcomes[VERDICT_INCORRECT] || totals->outcomes[OUTCOME_OPT_FAILED])) {
            schedule->unprinted = NULL;
            return;
        }
    }
}

bool check_run(const CheckPlan *plan, CheckOutput *output, void *state, CheckTotals *totals, Error *error) {
    Arena *arena = error->arena;
    Schedule schedule = {plan, arena, ARENA_NEW(arena, Helper, plan->jobs),
                         ARENA_NEW(arena, Task *, plan->jobs), NULL};
    for (unsigned i = 0; i < plan->jobs; i++)
        schedule.helpers[i] = (Helper){.function = check_worker_serve,
                                       .state = check_worker_new(plan, arena),
                                       .megabytes = plan->megabytes};
    Task head = {0};
    for (size_t input = plan->inputs.count; input--;)
        insert_after(&head, arena, (CheckTask){.input = input}, "");
    schedule.unprinted = head.next;
    Arena scratch = {0};
    while (schedule.unprinted && start_tasks(&schedule, &scratch, error)) {
        Helper *helper = helper_wait_any(schedule.helpers, plan->jobs, &scratch);
        Task *task = schedule.running[helper - schedule.helpers];
        ProcessResult result;
        helper_receive(helper, &scratch, &result);
        if (process_succeeded(&result))
            take_reply(&schedule, task, &result.output);
        else
            take_failure(&schedule, task, &result);
        task->finished = true;
        give_up_tasks(&schedule);
        print_finished(&schedule, output, state, totals);
        arena_reset(&scratch);
    }
    for (unsigned i = 0; i < plan->jobs; i++)
        helper_stop(&schedule.helpers[i]);
    arena_free(&scratch);
    return !schedule.unprinted;
}
