/* All the cases of one object are run by one process. If that dies, the file of records says in which case,
 * and another process goes on from the next. */
#include "oracle/native/execute.h"

#include "ir/print.h"
#include "oracle/native/compare.h"
#include "oracle/native/harness.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_DEATHS = 12 };

static const double seconds_to_run = 0.5, seconds_per_megabyte = 0.1, seconds_per_trap = 1e-3,
                    seconds_for_a_program = 2;

/* Some records of a case. The job with its plain ones comes first. */
typedef struct {
    const IrCase *subject;
    OptResult *result;
    Expectation expectation;
} Job;

/* The cases that share an object. */
typedef struct {
    const Executor *executor;
    const Target *target;
    LlcOptions options;
    VEC(Job) jobs;
    uint64_t length; /* of the file of records */
    uint8_t *file;
    Arena scratch;
    Arena *arena;
} Group;

static const char *copy_of(const char *string, Arena *arena) {
    return string ? arena_string(arena, string) : NULL;
}

const Execution *execution_copy(const Execution *execution, Arena *arena) {
    if (!execution)
        return NULL;
    Execution copy = {execution->outcome,
                      copy_of(execution->summary, arena),
                      copy_of(execution->details, arena),
                      copy_of(execution->program, arena),
                      copy_of(execution->expected, arena),
                      copy_of(execution->actual, arena),
                      ARENA_COPY(arena, IrLane, execution->arguments, execution->lane_count),
                      execution->lane_count};
    return ARENA_COPY(arena, Execution, &copy, 1);
}

static void leave_unrun(OptResult *result, const char *why, Arena *arena) {
    result->execution = execution_copy(&(Execution){EXECUTION_NOT_RUN, .summary = why}, arena);
}

/* The evaluator takes a pointer to be as wide as the case's own layout says, and a record has room for 64
 * bits. */
static bool check_pointers(const IrCase *subject, const Target *target, Error *why) {
    for (size_t f = 0; target->pointer_width < 64 && f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if (value->type.kind == IR_POINTER)
                return FAIL(why, "a pointer, on a target of %u bits", target->pointer_width);
    }
    return true;
}

static void add_job(Group *group, const IrCase *subject, OptResult *result) {
    const Executor *executor = group->executor;
    Error why = {.arena = &group->scratch};
    RunPlan plan = {executor->release, executor->rounds, group->length,
                    string_in_list("x86_64", group->target->names) ? RECORD_WATCHED : RECORD_TIGHT,
                    group->target->flushes_subnormals};
    Expectations expectations;
    const char *attributes = ir_entry(subject)->effects.hints;
    if ((attributes && strstr(attributes, "\"target-") &&
         !target_check_cpu(group->target, group->options, attributes, &why)) ||
        !check_pointers(subject, group->target, &why) ||
        !expect_runs(&executor->oracle->evaluator, subject, plan, &expectations, &why)) {
        leave_unrun(result, why.message, group->arena);
        return;
    }
    if (!expectations.items->count) {
        result->execution = execution_copy(
            &(Execution){EXECUTION_NO_INPUT, .summary = "no input on which the evaluator sees it return"},
            group->arena);
        return;
    }
    for (size_t i = 0; i < expectations.count; i++) {
        group->length = expectation_end(&expectations.items[i]);
        VEC_PUSH(&group->scratch, &group->jobs, (Job){subject, result, expectations.items[i]});
    }
}

/* The harness gets the plainest compilation that keeps the calling convention. The selector of -O0 crashes on
 * some types, and then that of -O1 gets a try. */
static bool compile_harness(Group *group, Text *object, Error *error) {
    HarnessCase *cases = ARENA_NEW(error->arena, HarnessCase, group->jobs.count);
    for (size_t i = 0; i < group->jobs.count; i++)
        cases[i] = (HarnessCase){&group->jobs.items[i].expectation, group->jobs.items[i].result->symbol};
    const char *harness =
        harness_print(cases, group->jobs.count, group->length, group->target->pointer_width, error->arena);
    bool avoids_global_isel =
        strcmp(target_directory(group->options.triple, error->arena), "AArch64") == 0; /* its -O0 has that */
    LlcOptions plain = {avoids_global_isel, group->options.triple, group->options.cpu,
                        .features = group->options.features};
    for (; plain.level <= 1; plain.level++)
        if (executable_compile(group->executor->optimizer, plain, harness, object, error))
            return true;
    return false;
}

static bool link_harness(Group *group, const Text *object, Executable *executable, Error *error) {
    Text objects[] = {*object, {0}};
    return compile_harness(group, &objects[1], error) &&
           executable_link(group->target, group->options, group->executor->optimizer, objects,
                           COUNT_OF(objects), HARNESS_STAND_IN, executable, error);
}

static void write_records(const Group *group, size_t first) {
    for (size_t i = first; i < group->jobs.count; i++) {
        const Expectation *expectation = &group->jobs.items[i].expectation;
        uint8_t *records = memcpy(group->file + expectation->start, expectation->inputs,
                                  expectation->count * expectation->size);
        for (size_t record = 0; record < expectation->count; record++)
            *(RecordHeader *)(records + (record * expectation->size)) =
                (RecordHeader){expectation->size, .function = (uint32_t)i,
                               .memory_size = (uint16_t)expectation->layout.memory_size,
                               .is_watched = expectation->kind == RECORD_WATCHED};
    }
    *(uint64_t *)group->file = group->jobs.items[first].expectation.start - FIRST_RECORD;
}

/* An emulator may lack an instruction, and whatever exits by itself is not the code under test. */
static Execution judge_death(Group *group, const Job *job, uint64_t reached, const ProcessResult *end) {
    const Expectation *expectation = &job->expectation;
    size_t record = reached < expectation->start ? 0 : (reached - expectation->start) / expectation->size;
    const RecordHeader *header =
        (const RecordHeader *)(group->file + expectation->start + (record * expectation->size));
    if (end->end == PROCESS_EXITED || header->lacked_function ||
        (end->end == PROCESS_SIGNALLED && end->code == SIGILL &&
         target_is_emulated(group->target, &group->scratch)))
        return (Execution){EXECUTION_NOT_RUN,
                           .summary = string_format(&group->scratch, "code that cannot be run here (%s)",
                                                    process_describe_failure(end, &group->scratch))};
    return compare_unfinished(group->executor, job->subject, expectation, record, end, &group->scratch);
}

static bool is_misemulated(Group *group, const IrCase *subject) {
    Arena *arena = &group->scratch;
    if (!group->target->misemulated || !target_is_emulated(group->target, arena))
        return false;
    LlcOptions options = group->options;
    options.emits_object = false;
    Text module = text_view(ir_print(subject, group->executor->release, arena));
    OptResult assembly = optimizer_run_text(group->executor->optimizer, pipeline_of_llc(options, arena),
                                            &module, TIMEOUT_FULL, arena);
    return target_misemulates(group->target, text_string(&assembly.output), arena);
}

/* Returns the first job that it has not dealt with. */
static size_t run_from(Group *group, size_t next, const Executable *executable, int records, Error *error) {
    write_records(group, next);
    Sandbox sandbox = {.seconds = seconds_to_run + (seconds_per_megabyte * (double)group->length / 1e6)};
    for (const Job *job = group->jobs.items + next; job < group->jobs.items + group->jobs.count; job++)
        if (job->expectation.kind == RECORD_WATCHED)
            sandbox.seconds += seconds_per_trap * (double)job->expectation.accesses.count;
    const char *path = sandbox_lend(&sandbox, records, error->arena);
    ProcessResult end;
    if (!executable_run(executable, (StringList){&path, 1, 1}, sandbox, &end, error))
        return next;
    uint64_t reached = FIRST_RECORD + *(const uint64_t *)group->file;
    for (bool has_died = false; !has_died && next < group->jobs.count; next++) {
        const Job *job = &group->jobs.items[next];
        const Expectation *expectation = &job->expectation;
        has_died = reached < expectation_end(expectation);
        Execution execution = has_died ? judge_death(group, job, reached, &end)
                                       : compare_records(group->executor, job->subject, expectation,
                                                         group->file + expectation->start, &group->scratch);
        if (execution_went_wrong(&execution) && is_misemulated(group, job->subject))
            execution =
                (Execution){EXECUTION_NOT_RUN, .summary = "an instruction that this emulator gets wrong"};
        if (expectation->kind == RECORD_PLAIN ||
            (execution_went_wrong(&execution) && job->result->execution->outcome == EXECUTION_AGREED))
            job->result->execution = execution_copy(&execution, group->arena);
    }
    /* Code that has died would only die again. */
    while (next < group->jobs.count && group->jobs.items[next].expectation.kind != RECORD_PLAIN)
        next++;
    return next;
}

static void run_jobs(Group *group, const Text *object) {
    Error error = {&group->scratch, .message = "a place in a batch whose code dies many times"};
    Executable executable;
    size_t next = 0;
    group->length += RECORD_ALIGNMENT; /* for the header that ends the file */
    if (group->jobs.count && link_harness(group, object, &executable, &error)) {
        int descriptor = process_share_bytes(&(Text){0});
        group->file = ftruncate(descriptor, (off_t)group->length) == 0
                          ? mmap(NULL, group->length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                          : MAP_FAILED;
        for (unsigned deaths = 0;
             group->file != MAP_FAILED && next < group->jobs.count && deaths < MOST_DEATHS; deaths++)
            next = run_from(group, next, &executable, descriptor, &error);
        munmap(group->file, group->length);
        close(descriptor);
        close(executable.descriptor);
    }
    for (; next < group->jobs.count; next++)
        leave_unrun(group->jobs.items[next].result, error.message, group->arena);
}

/* The answer for the last options is remembered, because it takes a run of LLVM. */
static bool can_run(const Executor *executor, const Target *target, LlcOptions options, Error *why) {
    options.level = 0;
    uint64_t key = hash_string(pipeline_of_llc(options, why->arena)->text);
    if (!target)
        return FAIL(why, "code for %s, which cannot be run here", options.triple);
    if (executor->oracle->runnable_cpu != key && !target_check_cpu(target, options, "", why))
        return false;
    executor->oracle->runnable_cpu = key;
    return true;
}

void execute_cases(const Executor *executor, IrCases cases, OptResult *results, Arena *arena) {
    LlcOptions options = executor->pipeline->llc;
    const Target *target = target_of(options.triple, arena);
    Error why = {.arena = arena};
    bool is_runnable = can_run(executor, target, options, &why);
    for (size_t first = 0, end = 0; first < cases.count; first = end) {
        Group group = {executor, target, options, .length = FIRST_RECORD, .arena = arena};
        for (; end < cases.count && results[end].object == results[first].object; end++) {
            if (results[end].status == OPT_DONE && is_runnable)
                add_job(&group, cases.items[end], &results[end]);
            else if (results[end].status == OPT_DONE)
                leave_unrun(&results[end], why.message, arena);
        }
        run_jobs(&group, results[first].object);
        arena_free(&group.scratch);
    }
}

bool execute_program(Optimizer *optimizer, const Pipeline *pipeline, const char *module, Sandbox sandbox,
                     ProcessResult *result, Error *error) {
    LlcOptions options = pipeline->llc;
    const Target *target = target_of(options.triple, error->arena);
    Text object;
    Executable executable;
    if (!target)
        return FAIL(error, "code for %s cannot be run here", options.triple);
    if (!target_check_cpu(target, options, "", error) ||
        !executable_compile(optimizer, options, module, &object, error) ||
        !executable_link(target, options, optimizer, &object, 1, NULL, &executable, error))
        return false;
    bool ran = executable_run(&executable, (StringList){0}, sandbox, result, error);
    close(executable.descriptor);
    return ran;
}

bool execute_check_tools(Optimizer *optimizer, LlcOptions options, Error *error) {
    enum { CODE = 42, SECONDS = 30 };
    Arena *arena = error->arena;
    const Target *target = target_of(options.triple, arena);
    if (!target)
        return true;
    const char *module = string_format(arena, "define i32 @main() {\n  ret i32 %d\n}\n", CODE);
    LlcOptions plain = {1, options.triple, "", .features = target->processors[0].features};
    ProcessResult end;
    return execute_program(optimizer, pipeline_of_llc(plain, arena), module, (Sandbox){.seconds = SECONDS},
                           &end, error) &&
           ((end.end == PROCESS_EXITED && end.code == CODE) ||
            FAIL(
                error, "even an empty program for %s does not run (%s)%s", options.triple,
                process_describe_failure(&end, arena),
                strstr(text_string(&end.errors), "Permission denied")
                    ? "; in the sandbox an emulator can start no other program, so link to it rather than wrap it"
                    : ""));
}

Pipelines execute_other_pipelines(const Pipeline *pipeline, Arena *arena) {
    LlcOptions options = pipeline->llc;
    const Target *target = target_of(options.triple, arena);
    LlcOptions others[] = {
        {options.level ? 0 : 2, options.triple, options.cpu, .features = options.features},
        {options.level, options.triple, options.cpu, options.features, .global_isel = !options.global_isel},
        {0, options.triple, "", .features = target ? target->processors[0].features : ""}};
    Pipelines pipelines = {0};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        VEC_PUSH(arena, &pipelines, pipeline_of_llc(others[i], arena));
    return pipelines;
}

typedef enum { SHOWS_NOTHING, SHOWS_RIGHT, SHOWS_WRONG } Showing;

static Showing run_own_program(const Execution *execution, Optimizer *optimizer, const Pipeline *pipeline,
                               Arena *arena) {
    ProcessResult result;
    if (!execute_program(optimizer, pipeline, execution->program, (Sandbox){.seconds = seconds_for_a_program},
                         &result, &(Error){.arena = arena}))
        return SHOWS_NOTHING;
    if (!process_succeeded(&result))
        return execution->actual ? SHOWS_NOTHING : SHOWS_WRONG;
    const char *printed = string_first_line(arena, text_string(&result.output));
    if (execution->expected)
        return strcmp(printed, execution->expected) == 0 ? SHOWS_RIGHT : SHOWS_WRONG;
    return execution->actual && strcmp(printed, execution->actual) == 0 ? SHOWS_WRONG : SHOWS_RIGHT;
}

bool execution_confirm(const Execution *execution, Optimizer *optimizer, const Pipeline *pipeline,
                       const Pipeline **control, Arena *arena) {
    *control = NULL;
    if (run_own_program(execution, optimizer, pipeline, arena) != SHOWS_WRONG)
        return false;
    LlcOptions options = pipeline->llc;
    const Target *target = target_of(options.triple, arena);
    if (!target_is_emulated(target, arena))
        return true;
    Pipelines others = execute_other_pipelines(pipeline, arena);
    for (size_t i = 0; i < others.count && !*control; i++)
        *control = run_own_program(execution, optimizer, others.items[i], arena) == SHOWS_RIGHT
                       ? others.items[i]
                       : NULL;
    return *control;
}
