/* The judge that leaves the decision to the user's test. A run has the status OPT_DONE if the test accepts
 * the file, and else OPT_REJECTED. */
#include "triage/judges/user_test.h"

#include "base/clock.h"
#include "base/file.h"
#include "triage/judge.h"

#include <math.h>

static bool start_test(UserTest *test, const char *module, size_t number, Process *process, Arena *arena) {
    const char *path = string_format(arena, "%s/candidate-%zu.%s", test->directory, number,
                                     test->wants_bitcode ? "bc" : "ll");
    Text file = text_view(module);
    file = test->wants_bitcode ? module_assemble(&file, arena) : file;
    StringList command = {0};
    VEC_PUSH(arena, &command, test->program);
    for (size_t i = 0; i < test->arguments.count; i++)
        VEC_PUSH(arena, &command, test->arguments.items[i]);
    VEC_PUSH(arena, &command, path);
    return !test->fault.message && file_write_bytes(path, file.bytes, file.length, &test->fault) &&
           process_start(process, &command, &(Text){0},
                         (ProcessLimits){.seconds = fmax(test->deadline - clock_now(), 1e-3)}, &test->fault);
}

static OptResult *run_test(const Triage *triage, const Pipeline *pipeline, Subjects subjects,
                           OptTimeout timeout, Arena *arena) {
    (void)pipeline, (void)timeout;
    Process *processes = ARENA_NEW(arena, Process, subjects.count);
    size_t started = 0;
    while (started < subjects.count &&
           start_test(triage->test, subject_text(subjects.items[started], triage->rules.release, arena),
                      started, &processes[started], arena))
        started++;
    const ProcessResult *ends = process_finish(processes, started, arena);
    OptResult *results = ARENA_NEW(arena, OptResult, subjects.count);
    for (size_t i = 0; i < subjects.count; i++)
        if (i < started && process_succeeded(&ends[i]))
            results[i].log =
                string_format(arena, "%s%s", text_string(&ends[i].output), text_string(&ends[i].errors));
        else
            results[i] =
                (OptResult){OPT_REJECTED, .detail = i < started ? process_describe_failure(&ends[i], arena)
                                                                : triage->test->fault.message};
    return results;
}

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)triage, (void)options, (void)arena;
    return finding->result.status == OPT_DONE ? FAILURE_INTERESTING : FAILURE_NONE;
}

const Judge judge_of_user_test = {.decide = decide, .first_alike = trial_in_groups};

Triage triage_of_user_test(UserTest *test, Optimizer *optimizer, Oracle *oracle) {
    static const JudgeId judges[] = {JUDGE_USER_TEST, JUDGE_NONE};
    Triage triage = triage_new(optimizer, oracle);
    triage.run = run_test;
    triage.judges = judges;
    triage.test = test;
    return triage;
}
