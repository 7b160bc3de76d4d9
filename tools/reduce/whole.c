/* A test follows llvm-reduce's protocol: it gets its arguments and then a file, and exits with 0 if the file
 * is interesting. */
#include "tools/reduce/whole.h"

#include "base/file.h"
#include "corpus/bug.h"
#include "reduce/module.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const ReduceJob *job;
    size_t runs;
    const char *candidate; /* the file that the user's test is given */
    Optimizer program;     /* or else what is to fail, */
    const char *pipeline;
    OptResult failure; /* and how */
} Whole;

const char *whole_file(const ReduceJob *job, const char *pipeline, const char *module, Arena *arena) {
    return pipeline ? string_format(arena, "%s\n%s", bug_run_line(job->optimizer, pipeline, arena), module)
                    : module;
}

static void save(void *state, const char *module) {
    const Whole *whole = state;
    Arena arena = {0};
    reduce_job_save(whole->job, whole_file(whole->job, whole->pipeline, module, &arena),
                    string_format(&arena, "%zu bytes", strlen(module)));
    arena_free(&arena);
}

static bool passes_test(void *state, const char *module) {
    Whole *whole = state;
    Arena arena = {0};
    Error error = {.arena = &arena};
    StringList command = {0};
    VEC_PUSH(&arena, &command, whole->job->test);
    for (size_t i = 0; i < whole->job->test_arguments.count; i++)
        VEC_PUSH(&arena, &command, whole->job->test_arguments.items[i]);
    VEC_PUSH(&arena, &command, whole->candidate);
    ProcessResult result;
    whole->runs++;
    bool interesting = file_write(whole->candidate, module, &error) &&
                       process_run(&command, &(Text){0}, (ProcessLimits){0}, &arena, &result, &error) &&
                       process_succeeded(&result);
    arena_free(&arena);
    return interesting;
}

int whole_reduce_by_test(const ReduceJob *job, const char *module, Text *message, Error *error) {
    Arena *arena = error->arena;
    const char *temporary = getenv("TMPDIR");
    char *directory =
        arena_string(arena, file_join(arena, temporary ? temporary : "/tmp", "ubreduce-XXXXXX"));
    if (!mkdtemp(directory)) {
        error_format(error, "%s: cannot write: %s", directory, strerror(errno));
        return REDUCE_BAD_INPUT;
    }
    Whole whole = {job, .candidate = file_join(arena, directory, "candidate.ll")};
    const char *reduced =
        passes_test(&whole, module)
            ? reduce_module(module, &(ModuleTest){passes_test, save, &whole, job->seconds}, arena)
            : NULL;
    bool steady = reduced && passes_test(&whole, reduced);
    unlink(whole.candidate);
    rmdir(directory);
    if (!reduced) {
        text_printf(message, "%s: no failure: %s does not exit with 0 on it", job->path, job->test);
        return REDUCE_NO_FAILURE;
    }
    text_printf(message, "Reduced from %zu bytes to %zu, in %zu runs of the test: %s", strlen(module),
                strlen(reduced), whole.runs, job->output);
    if (!steady)
        text_printf(message, "\nWarning: %s is flaky: it accepted this result once, and then rejected it",
                    job->test);
    return file_write(job->output, reduced, error) ? REDUCE_DONE : REDUCE_BAD_INPUT;
}

static bool fails_alike(void *state, const char *module) {
    Whole *whole = state;
    Arena arena = {0};
    Text input = text_of(&arena, module);
    OptResult result = optimizer_run_text(&whole->program, whole->pipeline, &input, &arena);
    bool alike = result.status == whole->failure.status && strcmp(result.detail, whole->failure.detail) == 0;
    arena_free(&arena);
    return alike;
}

const char *whole_reduce_failure(const ReduceJob *job, const char *module, const char **pipeline,
                                 const char **detail, Arena *arena) {
    Whole whole = {job, .program = optimizer_as_program(job->optimizer)};
    Text input = text_of(arena, module);
    for (size_t i = 0; i < job->pipelines.count; i++) {
        whole.pipeline = job->pipelines.items[i];
        whole.failure = optimizer_run_text(&whole.program, whole.pipeline, &input, arena);
        if (whole.failure.status == OPT_DONE || whole.failure.status == OPT_REJECTED)
            continue;
        *pipeline = whole.pipeline;
        *detail = whole.failure.detail;
        return reduce_module(module, &(ModuleTest){fails_alike, save, &whole, job->seconds}, arena);
    }
    return NULL;
}
