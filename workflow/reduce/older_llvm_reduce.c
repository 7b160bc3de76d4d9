/* An older `opt` cannot read all that our LLVM prints, so its own llvm-reduce makes the first cut. The test
 * that llvm-reduce runs is `ubreduce --judge`, which also keeps the best result so far on disk. */
#include "base/clock.h"
#include "base/file.h"
#include "workflow/reduce/work.h"

#include <math.h>

static const char *best_path(const char *directory, Arena *arena) {
    return file_join(arena, directory, "best.ll");
}

/* The first two lines name a temporary file. */
static const char *without_file_names(const char *module) {
    static const char *const starts[] = {"; ModuleID", "source_filename"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (string_starts_with(module, starts[i]))
            module += strcspn(module, "\n") + (strchr(module, '\n') != NULL);
    return module + strspn(module, "\n");
}

static void add_argument(StringList *command, const char *name, const char *value, Arena *arena) {
    if (value)
        VEC_PUSH(arena, command, string_format(arena, "--test-arg=--%s=%s", name, value));
}

static void describe_judge(StringList *command, const Work *work, const Optimizer *release,
                           const Finding *expected) {
    const ReduceJob *job = work->job;
    Arena *arena = work->arena;
    VEC_PUSH(arena, command, string_format(arena, "--test=%s", file_own_program(arena)));
    add_argument(command, "judge", job->directory, arena);
    add_argument(command, "o", job->output, arena);
    add_argument(command, "test", job->test.program, arena);
    for (size_t i = 0; i < job->test.arguments.count; i++)
        add_argument(command, "test-arg", job->test.arguments.items[i], arena);
    if (!expected->pipeline)
        return;
    add_argument(command, "expect", expected->result.detail, arena);
    add_argument(command, "passes", expected->pipeline->text, arena);
    add_argument(command, "opt", release->program, arena);
    add_argument(command, "triple", release->config.triple, arena);
    add_argument(command, "mcpu", release->config.cpu, arena);
    add_argument(command, "opt-timeout", string_format(arena, "%f", release->config.seconds), arena);
    for (size_t i = 0; i < release->config.arguments.count; i++)
        add_argument(command, "opt-arg", release->config.arguments.items[i], arena);
}

static const char *run_reducer(Work *work, const Optimizer *release, const char *module,
                               const Finding *expected) {
    const ReduceJob *job = work->job;
    Arena *arena = work->arena;
    const char *reducer = optimizer_companion(release, "llvm-reduce", arena);
    const char *input = file_join(arena, job->directory, "input.ll");
    if (!reducer || !file_write(input, module, &work->error) ||
        !file_write(best_path(job->directory, arena), module, &work->error))
        return NULL;
    StringList command = {0};
    VEC_PUSH(arena, &command, reducer);
    VEC_PUSH(arena, &command, "--in-place");
    describe_judge(&command, work, release, expected);
    VEC_PUSH(arena, &command, input);
    ProcessLimits limits = {.seconds = isinf(job->deadline) ? 0 : fmax(job->deadline - clock_now(), 0.1)};
    ProcessResult result;
    Text best = {.arena = arena};
    /* However it ends, by a crash too, the judge has kept the best that it saw. */
    return process_run(&command, &(Text){0}, limits, arena, &result, &work->error) &&
                   file_read(best_path(job->directory, arena), &best, &work->error)
               ? text_string(&best)
               : NULL;
}

/* The older an llvm-reduce is, the more it leaves that its own `opt` can take away. */
static const char *run_cleanup_passes(Work *work, const Optimizer *release, const char *module,
                                      const ModuleTest *test) {
    static const struct {
        const char *argument, *passes;
    } steps[] = {{"-strip-debug", "verify"},
                 {"-strip-named-metadata", "verify"},
                 {NULL, "function(simplifycfg)"},
                 {NULL, "function(dce)"},
                 {NULL, "strip-dead-prototypes"}};
    /* The user's `opt` may be a wrapper. */
    const char *plain_opt = optimizer_companion(release, "opt", work->arena);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Optimizer cleaner = optimizer_as_program(release);
        cleaner.program = plain_opt ? plain_opt : cleaner.program;
        cleaner.config.arguments = (StringList){0};
        if (steps[i].argument)
            VEC_PUSH(work->arena, &cleaner.config.arguments, steps[i].argument);
        Text input = text_of(work->arena, module);
        OptResult result = optimizer_run_text(&cleaner, pipeline_parse(steps[i].passes, work->arena), &input,
                                              TIMEOUT_FULL, work->arena);
        Text cleaned = text_of(work->arena, without_file_names(text_string(&result.output)));
        if (result.status == OPT_DONE && cleaned.length < input.length &&
            test->first_interesting(test->state, &cleaned, 1) == 0)
            test->progress(test->state, module = text_string(&cleaned));
    }
    return module;
}

const char *reduce_with_older_llvm(void *state, const Triage *triage, const Finding *finding,
                                   const ModuleTest *test) {
    Work *work = state;
    const Optimizer *release = triage->optimizer;
    const char *module = finding->subject.module;
    if (work->tried_older_reducer) /* it has done what it can */
        return module;
    module = run_reducer(work, release, run_cleanup_passes(work, release, module, test), finding);
    work->tried_older_reducer = module != NULL;
    return module ? run_cleanup_passes(work, release, module, test) : NULL;
}

static size_t count_undef(const char *module) {
    size_t count = 0;
    for (; (module = strstr(module, " undef")); module++)
        count++;
    return count;
}

bool older_reducer_test(ReduceJob *job, const char *expected_detail, Arena *arena) {
    Error error = {.arena = arena};
    Text best = {.arena = arena};
    const Pipeline *pipeline = job->setups.count ? job->setups.items[0].pipeline : NULL;
    const char *module = text_string(&job->contents);
    if (!file_read(best_path(job->directory, arena), &best, &error) ||
        count_undef(module) > count_undef(text_string(&best)))
        return false;
    job->test.directory = job->directory;
    job->test.deadline = INFINITY;
    job->test.fault.arena = arena;
    Triage triage =
        pipeline ? triage_new(job->optimizer, NULL) : triage_of_user_test(&job->test, job->optimizer, NULL);
    Finding finding =
        triage_examine(&triage, (Subject){.module = module}, pipeline, (JudgeOptions){0}, arena);
    if (!finding.kind || (pipeline && strcmp(finding.result.detail, expected_detail) != 0))
        return false;
    module = without_file_names(module);
    return file_write(best_path(job->directory, arena), module, &error) &&
           work_save(job, job->optimizer, pipeline, module, &error);
}
