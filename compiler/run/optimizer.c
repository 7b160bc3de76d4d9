/* Choosing where the passes run, and running them on text. */
#include "compiler/run/optimizer.h"

#include "base/clock.h"
#include "base/file.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/loaded.h"

#include <assert.h>
#include <math.h>

StringList optimizer_launcher(const Optimizer *optimizer, const char *program, Arena *arena) {
    StringList words = {0};
    VEC_PUSH(arena, &words, program);
    if (optimizer->has_stand_ins)
        VEC_PUSH(arena, &words, string_format(arena, "-libllvm=%s", optimizer->library));
    return words;
}

bool optimizer_check_output(const Optimizer *optimizer, OptTimeout timeout, Error *error) {
    if (optimizer->mode != OPT_AS_PROGRAM || optimizer->config.llc)
        return true;
    Optimizer program = optimizer_as_program(optimizer);
    Text trivial = text_view("define void @f() {\n  ret void\n}\n");
    Module *output = NULL;
    OptResult result =
        optimizer_run_to_module(&program, &verify_pipeline, &trivial, timeout, error->arena, &output);
    bool is_printed = output && module_defines(output, "f");
    module_free(output);
    if (is_printed || result.status == OPT_CRASHED || result.status == OPT_INVALID ||
        result.status == OPT_REJECTED || (result.status == OPT_HUNG && timeout != TIMEOUT_FULL))
        return true;
    return FAIL(error, "%s does not work as an opt, even on an empty function: %s", optimizer->program,
                result.detail ? result.detail : "its output lacks the function");
}

void optimizer_close(Optimizer *optimizer) {
    helper_stop(&optimizer->helper);
}

Optimizer optimizer_as_program(const Optimizer *optimizer) {
    Optimizer program = *optimizer;
    program.mode = OPT_AS_PROGRAM;
    program.helper = (Helper){0};
    return program;
}

Optimizer optimizer_in_process(const Optimizer *optimizer) {
    Optimizer copy = optimizer_as_program(optimizer);
    if (optimizer->mode != OPT_AS_PROGRAM)
        copy.mode = OPT_IN_PROCESS;
    return copy;
}

Optimizer optimizer_with_argument(const Optimizer *optimizer, const char *argument, Arena *arena) {
    Optimizer program = optimizer_as_program(optimizer);
    program.config.arguments.capacity = program.config.arguments.count; /* so that pushing copies the list */
    VEC_PUSH(arena, &program.config.arguments, argument);
    return program;
}

Optimizer optimizer_without_plugins(const Optimizer *optimizer, Arena *arena) {
    Optimizer program = optimizer_as_program(optimizer);
    StringList arguments = optimizer->config.arguments;
    program.config.arguments = (StringList){0};
    for (size_t i = 0; i < arguments.count; i++)
        if (!arguments_have((StringList){&arguments.items[i], 1, 1}, "load"))
            VEC_PUSH(arena, &program.config.arguments, arguments.items[i]);
        else if (!strchr(arguments.items[i], '='))
            i++;
    return program;
}

bool opt_loads_plugin(const OptConfig *config) {
    return arguments_have(config->arguments, "load");
}

const char *optimizer_program(const Optimizer *optimizer, const Tool *tool) {
    const char *const programs[TOOLS] = {[TOOL_OPT] = optimizer->program, [TOOL_LLC] = optimizer->llc};
    return programs[tool->id] ? programs[tool->id] : tool->name;
}

StringList optimizer_arguments(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena) {
    const OptConfig *config = &optimizer->config;
    return pipeline->tool->arguments(pipeline, (OptSettings){config->arguments, config->triple, config->cpu},
                                     optimizer->release, arena);
}

StringList optimizer_command(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena) {
    StringList words = optimizer_launcher(optimizer, optimizer_program(optimizer, pipeline->tool), arena);
    StringList arguments = optimizer_arguments(optimizer, pipeline, arena);
    for (size_t i = 0; i < arguments.count; i++)
        VEC_PUSH(arena, &words, arguments.items[i]);
    return words;
}

typedef struct {
    double seconds;
    bool is_cut_short;
} Allowance;

/* What a module gets for its size must leave half of the time until the deadline. */
static Allowance time_allowed(const Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                              OptTimeout timeout) {
    static const struct {
        double most_seconds, seconds_per_megabyte;
    } timeouts[] = {
        [TIMEOUT_FULL] = {INFINITY, 10}, [TIMEOUT_SHORT] = {0.5, 10}, [TIMEOUT_BATCH] = {0.25, 4}};
    static const double seconds_always_given = 1;
    double for_size =
        timeouts[timeout].seconds_per_megabyte * pipeline->tool->slowness * (double)module->length / 1e6;
    double affordable = optimizer->config.deadline > 0
                            ? fmax((optimizer->config.deadline - clock_now()) / 2, seconds_always_given)
                            : INFINITY;
    return (Allowance){fmin(optimizer->config.seconds, timeouts[timeout].most_seconds) +
                           fmin(for_size, affordable),
                       affordable < for_size};
}

static OptResult noting_allowance(OptResult result, Allowance allowance) {
    result.was_cut_short = result.status == OPT_HUNG && allowance.is_cut_short;
    return result;
}

double optimizer_seconds_for_a_case(const Pipeline *pipeline, size_t bytes) {
    static const double least_seconds = 0.12, seconds_per_megabyte = 10;
    return pipeline->tool->slowness * (least_seconds + (seconds_per_megabyte * (double)bytes / 1e6));
}

static ProcessLimits limits_for(const Text *module, Allowance allowance) {
    enum { LEAST_OUTPUT_MEGABYTES = 64, GROWTH = 32 };
    size_t output = LEAST_OUTPUT_MEGABYTES + ((GROWTH * module->length) >> 20);
    return (ProcessLimits){allowance.seconds, OPT_MEGABYTES,
                           .output_megabytes = output < FILE_MAX_MEGABYTES ? output : FILE_MAX_MEGABYTES};
}

static OptResult result_of(const ProcessResult *end, Arena *arena) {
    if (!process_succeeded(end))
        return opt_failure(end, arena);
    return end->output.length
               ? (OptResult){.output = end->output, .log = text_string(&end->errors)}
               : (OptResult){OPT_UNSUPPORTED, "it printed nothing", .log = text_string(&end->errors)};
}

OptResult *optimizer_run_at_once(const Optimizer *optimizer, const Pipeline *pipeline, const Text *modules,
                                 size_t count, OptTimeout timeout, Arena *arena) {
    StringList command = optimizer_command(optimizer, pipeline, arena);
    OptResult *results = ARENA_NEW(arena, OptResult, count);
    if (optimizer->substitute.run) {
        for (size_t i = 0; i < count; i++) {
            ProcessResult end =
                optimizer->substitute.run(optimizer->substitute.state, &command, &modules[i], arena);
            results[i] = result_of(&end, arena);
        }
        return results;
    }
    Process *processes = ARENA_NEW(arena, Process, count);
    Error error = {.arena = arena};
    Allowance *allowances = ARENA_NEW(arena, Allowance, count);
    for (size_t i = 0; i < count; i++)
        allowances[i] = time_allowed(optimizer, pipeline, &modules[i], timeout);
    size_t started = 0;
    while (started < count && process_start(&processes[started], &command, &modules[started],
                                            limits_for(&modules[started], allowances[started]), &error))
        started++;
    const ProcessResult *ends = process_finish(processes, started, arena);
    for (size_t i = 0; i < count; i++)
        results[i] = i < started ? noting_allowance(result_of(&ends[i], arena), allowances[i])
                                 : (OptResult){.status = OPT_REJECTED, .detail = error.message, .log = ""};
    return results;
}

bool optimizer_runs_here(const Optimizer *optimizer, const Pipeline *pipeline) {
    return optimizer->mode == OPT_IN_PROCESS && loaded_takes(pipeline);
}

OptResult optimizer_run_text(Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                             OptTimeout timeout, Arena *arena) {
    if (optimizer_runs_here(optimizer, pipeline)) {
        assert(!pipeline->tool->writes_ir);
        return loaded_compile(pipeline->llc, module, arena);
    }
    if (optimizer->mode == OPT_AS_PROGRAM || !loaded_takes(pipeline))
        return *optimizer_run_at_once(optimizer, pipeline, module, 1, timeout, arena);
    Allowance allowance = time_allowed(optimizer, pipeline, module, timeout);
    LoadedLimits limits = {
        allowance.seconds,
        timeout == TIMEOUT_FULL
            ? 0
            : optimizer_seconds_for_a_case(pipeline, timeout == TIMEOUT_BATCH ? 0 : module->length)};
    return noting_allowance(
        loaded_run_in_child(&optimizer->helper, &optimizer->config, pipeline, module, limits, arena),
        allowance);
}

const char opt_unreadable_output[] = "LLVM cannot read its own output: ";

/* The verifier lets a few things pass that the parser does not. NULL if the optimizer reads the text. */
static const char *complaint_about(Optimizer *optimizer, const Text *output, Arena *arena) {
    OptResult again = optimizer_run_text(optimizer, &verify_pipeline, output, TIMEOUT_FULL, arena);
    const char *cause = again.status == OPT_REJECTED ? strstr(again.detail, "<stdin>:") : NULL;
    if (!cause)
        return NULL;
    cause += strlen("<stdin>:");
    cause += strspn(cause, "0123456789: ");
    cause += string_starts_with(cause, "error: ") ? strlen("error: ") : 0;
    /* What it quotes differs from one case of a bug to the next. */
    StringList parts = string_split(arena, cause, "'");
    Text words = text_of(arena, opt_unreadable_output);
    for (size_t i = 0; i < parts.count; i++)
        text_add(&words, i % 2 ? "..." : parts.items[i]);
    return text_string(&words);
}

OptResult optimizer_run_to_module(Optimizer *optimizer, const Pipeline *pipeline, const Text *input,
                                  OptTimeout timeout, Arena *arena, Module **output) {
    *output = NULL;
    if (!pipeline->tool->writes_ir)
        return optimizer_run_text(optimizer, pipeline, input, timeout, arena);
    if (optimizer->mode == OPT_IN_PROCESS)
        return loaded_run(&optimizer->config, pipeline, input, arena, output);
    OptResult result = optimizer_run_text(optimizer, pipeline, input, timeout, arena);
    Error error = {.arena = arena};
    *output = result.status == OPT_DONE ? module_parse_what_it_can("output", &result.output, &error) : NULL;
    bool is_read_whole = result.status != OPT_DONE || (*output && !module_omits_any(*output));
    const char *complaint = is_read_whole || pipeline_equal(pipeline, &verify_pipeline)
                                ? NULL
                                : complaint_about(optimizer, &result.output, arena);
    if (complaint) {
        module_free(*output);
        *output = NULL;
        return (OptResult){OPT_INVALID, complaint, .log = complaint};
    }
    if (*output || result.status != OPT_DONE)
        return result;
    return (OptResult){.status = OPT_UNSUPPORTED,
                       .log = error.message,
                       .detail =
                           string_format(arena, "output that our LLVM cannot read (%s)", error.message)};
}
