/* Reducing by the user's test. It follows llvm-reduce's protocol: it gets its arguments and then a file, and
 * exits with 0 if the file is interesting. */
#include "base/clock.h"
#include "base/file.h"
#include "tools/reduce/job.h"

#include <math.h>

/* How often the input, and then the result, are tested, to see whether the test agrees with itself. */
enum { REPEATS = 3 };

/* Our printer spells a case for this release if it can: it is the last without `splat`, so older ones read it
 * too. */
enum { PORTABLE_RELEASE = IR_SINCE_SPLAT_SYNTAX - 1 };

typedef struct {
    Work *work;
    bool wants_bitcode;
    const char *fault;   /* why the test could not be run; or NULL */
    const char *refusal; /* how it ended, and what it said, when it first rejected a file */
} Script;

static bool start_test(const ReduceJob *job, const char *path, double deadline, Process *process,
                       Error *error) {
    StringList command = {0};
    VEC_PUSH(error->arena, &command, job->test);
    for (size_t i = 0; i < job->test_arguments.count; i++)
        VEC_PUSH(error->arena, &command, job->test_arguments.items[i]);
    VEC_PUSH(error->arena, &command, path);
    return process_start(process, &command, &(Text){0},
                         (ProcessLimits){.seconds = fmax(deadline - clock_now(), 1e-3)}, error);
}

bool script_accepts(const ReduceJob *job, const char *path, Arena *arena) {
    Process process;
    if (!start_test(job, path, INFINITY, &process, &(Error){.arena = arena}))
        return false;
    ProcessResult result = process_finish(&process, arena);
    return process_succeeded(&result);
}

static size_t first_interesting(void *state, const Text *modules, size_t count) {
    Script *script = state;
    const ReduceJob *job = script->work->job;
    Arena arena = {0};
    Error error = {.arena = &arena};
    Process *processes = ARENA_NEW(&arena, Process, count);
    size_t started = 0;
    for (; started < count && !script->fault; started++) {
        const char *path = string_format(&arena, "%s/candidate-%zu.%s", job->directory, started,
                                         script->wants_bitcode ? "bc" : "ll");
        Text file = script->wants_bitcode ? module_assemble(&modules[started], &arena) : modules[started];
        if (!file_write_bytes(path, file.bytes, file.length, &error) ||
            !start_test(job, path, job->deadline, &processes[started], &error)) {
            script->fault = arena_string(script->work->arena, error.message);
            break;
        }
    }
    size_t first = count;
    for (size_t i = 0; i < started; i++) {
        ProcessResult result = process_finish(&processes[i], &arena);
        first = first == count && process_succeeded(&result) ? i : first;
        if (!script->refusal && !process_succeeded(&result))
            script->refusal = process_describe_failure(&result, script->work->arena);
    }
    arena_free(&arena);
    return first;
}

static void save(void *state, const char *module) {
    const Script *script = state;
    Arena arena = {0};
    work_save(script->work->job, NULL, module, &(Error){.arena = &arena});
    arena_free(&arena);
}

static bool accepts(Script *script, const char *module) {
    return first_interesting(script, &(Text){.bytes = (char *)module, .length = strlen(module)}, 1) == 0;
}

static unsigned count_acceptances(Script *script, const char *module) {
    unsigned accepted = 0;
    for (unsigned i = 0; i < REPEATS; i++)
        accepted += accepts(script, module);
    return accepted;
}

/* The newest installed release that is older than ours, and prints the input so that the test accepts it. */
static const Optimizer *release_that_fits(Script *script, const char **printed) {
    Work *work = script->work;
    Optimizers installed = optimizers_installed(work->arena);
    if (work->job->optimizer->external)
        VEC_PUSH(work->arena, &installed, *work->job->optimizer);
    Text contents = ir_decode_text(&work->job->contents, work->arena);
    for (size_t i = installed.count; i--;) {
        Optimizer *release = &installed.items[i];
        if (strcmp(release->version, llvm_linked_version(work->arena)) == 0)
            continue;
        OptResult result = optimizer_run_text(release, "verify", &contents, work->arena);
        *printed = text_string(&result.output);
        if (result.status == OPT_DONE && accepts(script, *printed))
            return release;
    }
    return NULL;
}

static const char *reduce_a_case(const char *module, unsigned release, const ModuleTest *test, Arena *arena) {
    IrCases cases = cases_likely(module, release, arena);
    const char *reduced = NULL;
    for (size_t i = 0; i < cases.count && !reduced; i++) {
        bool portable = release > PORTABLE_RELEASE && !strstr(module, "splat (");
        reduced = portable ? reduce_case_by_test(cases.items[i], PORTABLE_RELEASE, test, arena) : NULL;
        reduced = reduced ? reduced : reduce_case_by_test(cases.items[i], release, test, arena);
    }
    return reduced;
}

/* The test most likely runs an older `opt`, which cannot read what our LLVM prints. If not, NULL. */
static const char *reduce_for_older_release(Script *script, const ModuleTest *test) {
    Work *work = script->work;
    const char *module = NULL;
    const Optimizer *release = release_that_fits(script, &module);
    if (!release)
        return NULL;
    const char *reduced = reduce_a_case(module, release->release, test, work->arena);
    if (reduced)
        return reduced;
    const char *cut = handoff_reduce(work, release, module, NULL, test);
    reduced = cut ? reduce_a_case(cut, release->release, test, work->arena) : NULL;
    return reduced ? reduced : cut;
}

static ModuleTest test_of(Script *script) {
    const ReduceJob *job = script->work->job;
    return (ModuleTest){first_interesting, save, script, job->jobs, job->deadline};
}

/* Our IR takes over as soon as it can: after the coarse cuts, or else after them all. */
static const char *reduce(Script *script) {
    Arena *arena = script->work->arena;
    ModuleTest test = test_of(script);
    const char *coarse = reduce_module(script->work->original, CUT_COARSE, &test, arena);
    if (!coarse)
        return reduce_for_older_release(script, &test);
    const char *reduced = reduce_a_case(coarse, llvm_linked_release(), &test, arena);
    if (reduced)
        return reduced;
    const char *fine = reduce_module(coarse, CUT_COSMETIC, &test, arena);
    if (!fine)
        return coarse;
    reduced = reduce_a_case(fine, llvm_linked_release(), &test, arena);
    return reduced ? reduced : fine;
}

static int write_result(const Script *script, const char *module) {
    Work *work = script->work;
    const char *output = work->job->output;
    text_printf(&work->message, "Reduced from %zu instructions to %zu: %s",
                module_count_instructions(work->original), module_count_instructions(module), output);
    Text result = text_of(work->arena, module);
    if (script->wants_bitcode && string_ends_with(output, ".bc"))
        result = module_assemble(&result, work->arena);
    return file_write_bytes(output, result.bytes, result.length, &work->error) ? REDUCE_DONE
                                                                               : REDUCE_BAD_INPUT;
}

int script_reduce(Work *work) {
    const ReduceJob *job = work->job;
    Script script = {.work = work};
    unsigned at_first = count_acceptances(&script, work->original);
    if (!at_first && module_is_bitcode(&job->contents)) { /* llvm-reduce would give it bitcode */
        script.wants_bitcode = true;
        at_first = count_acceptances(&script, work->original);
        script.wants_bitcode = at_first;
    }
    const char *reduced = NULL;
    if (at_first) {
        save(&script, work->original);
        reduced = reduce(&script);
    } else if (module_is_bitcode(&job->contents)) {
        ModuleTest test = test_of(&script);
        reduced = reduce_for_older_release(&script, &test);
    }
    unsigned at_last = reduced && clock_now() < job->deadline ? count_acceptances(&script, reduced) : REPEATS;
    if (script.fault) {
        error_format(&work->error, "%s", script.fault);
        return REDUCE_BAD_INPUT;
    }
    if (!at_first && !reduced) {
        text_printf(&work->message, "%s: no failure: %s does not accept it (%s)", job->path, job->test,
                    script.refusal);
        return REDUCE_NO_FAILURE;
    }
    if ((at_first && at_first < REPEATS) || at_last < REPEATS)
        text_printf(&work->warnings,
                    "%s is flaky: of %d runs each, %u accepted the input and %u the result\n", job->test,
                    REPEATS, at_first, reduced ? at_last : at_first);
    if (!reduced)
        text_printf(&work->warnings,
                    "nothing was cut: %s accepts the file as it is, but not as LLVM prints it\n", job->test);
    return write_result(&script, reduced ? reduced : work->original);
}
