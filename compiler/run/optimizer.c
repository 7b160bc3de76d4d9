/* Choosing where the passes run, and running them on text. */
#include "compiler/run/optimizer.h"

#include "base/file.h"
#include "compiler/llvm/libraries.h"
#include "compiler/run/installed.h"
#include "compiler/run/llc.h"
#include "compiler/run/loaded.h"
#include "compiler/run/pipeline.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { SECONDS_FOR_A_VERSION = 30 };

/* Debian's name for it, if that is the very one that came with the default LLVM. */
static const char *default_program(Arena *arena) {
    const char *path = UBHUNT_LLVM_TOOLS "/opt";
    const char *name = "opt-" UBHUNT_LLVM_RELEASE;
    const char *found = file_find_program(arena, name);
    return found && (file_is_same(found, path) || !file_exists(path)) ? name : path;
}

const char *optimizer_tested_program(const Optimizer *optimizer) {
    if (optimizer->has_stand_ins)
        return optimizer->library;
    return optimizer->config.llc && optimizer->llc ? optimizer->llc : optimizer->program;
}

static StringList launcher_of(const Optimizer *optimizer, const char *program, Arena *arena) {
    StringList words = {0};
    VEC_PUSH(arena, &words, program);
    if (optimizer->has_stand_ins)
        VEC_PUSH(arena, &words, string_format(arena, "-libllvm=%s", optimizer->library));
    return words;
}

static bool ask_version(Optimizer *optimizer, Arena *arena, Error *error) {
    const char *program = optimizer->config.llc ? optimizer->llc : optimizer->program;
    const char *tool = optimizer->config.llc ? "llc" : "opt";
    if (!file_find_program(arena, program))
        return FAIL(error, "%s: no such program (--%s takes the name or the path of an %s)", program, tool,
                    tool);
    StringList words = launcher_of(optimizer, program, arena);
    VEC_PUSH(arena, &words, "--version");
    ProcessResult result;
    if (!process_run(&words, &(Text){0}, (ProcessLimits){.seconds = SECONDS_FOR_A_VERSION}, arena, &result,
                     error))
        return false;
    const char *found = strstr(text_string(&result.output), "LLVM version ");
    if (!found && optimizer->has_stand_ins)
        return FAIL(error, "%s", string_first_line(arena, text_string(&result.errors)));
    if (!found)
        return FAIL(error, "%s: not an %s: --version names no LLVM version", program, tool);
    found += strlen("LLVM version ");
    optimizer->version =
        arena_substring(arena, found, strspn(found, "0123456789.abcdefghijklmnopqrstuvwxyz-"));
    return true;
}

static uint64_t stamp_of(const Optimizer *optimizer, Arena *arena) {
    const char *path = optimizer->library ? optimizer->library
                                          : file_find_program(arena, optimizer_tested_program(optimizer));
    return path ? file_stamp(path) : 0;
}

/* Of `opt` and `llc`, the one that was not asked for is that of the same release. */
static void choose_other_program(Optimizer *optimizer, Arena *arena) {
    const char *given = optimizer->config.llc;
    if (given &&
        (llvm_library() || !file_is_same(file_find_program(arena, given), UBHUNT_LLVM_TOOLS "/llc"))) {
        optimizer->mode = OPT_AS_PROGRAM;
        optimizer->program = given;
        const char *opt = optimizer_companion(optimizer, "opt", arena);
        optimizer->program = opt ? opt : "opt";
    }
    const char *llc = optimizer_companion(optimizer, "llc", arena);
    const char *name = string_format(arena, "llc-%lu", strtoul(optimizer->version, NULL, 10));
    const char *on_path = file_find_program(arena, name);
    optimizer->llc = !llc || (on_path && file_is_same(on_path, llc)) ? name : llc;
    optimizer->llc = given ? given : optimizer->llc;
}

static bool open_programs(Optimizer *optimizer, Arena *arena, Error *error) {
    optimizer->program = optimizer->config.program ? optimizer->config.program : default_program(arena);
    optimizer->llc = optimizer->config.llc;
    if ((optimizer->mode == OPT_AS_PROGRAM || optimizer->llc) && !ask_version(optimizer, arena, error))
        return false;
    choose_other_program(optimizer, arena);
    return true;
}

/* With a library, "llc" means its own back end, and so does the llc in its prefix. */
static bool names_own_back_end(const char *library, const char *llc, Arena *arena) {
    const char *own = library_program(library, "llc", arena);
    const char *given = file_find_program(arena, llc);
    return strcmp(llc, "llc") == 0 || file_is_same(llc, library) ||
           (own && given && file_is_same(own, given)) ||
           (!given && strcmp(llc, string_format(arena, "llc-%u", llvm_release())) == 0);
}

static bool open_library(Optimizer *optimizer, const char *library, Arena *arena, Error *error) {
    optimizer->library = library;
    optimizer->program = library_program(library, "opt", arena);
    optimizer->llc = library_program(library, "llc", arena);
    optimizer->has_stand_ins = !optimizer->program || !optimizer->llc;
    if (optimizer->has_stand_ins) {
        optimizer->program = file_beside_own_program(arena, "ubhunt-libopt");
        optimizer->llc = file_beside_own_program(arena, "ubhunt-libllc");
    }
    if (optimizer->has_stand_ins && opt_loads_plugin(&optimizer->config))
        return FAIL(error, "%s has no opt beside it, and only an opt can load a plugin; name one with --opt",
                    library);
    if (llvm_library() && file_is_same(library, llvm_library()))
        return true;
    optimizer->mode = OPT_AS_PROGRAM;
    return ask_version(optimizer, arena, error);
}

static bool open_compiler(Optimizer *optimizer, Arena *arena, Error *error) {
    const OptConfig *config = &optimizer->config;
    const char *library = config->library ? config->library : llvm_library();
    if (library && !llvm_is_default_library(library) && !config->program &&
        (!config->llc || names_own_back_end(library, config->llc, arena)))
        return open_library(optimizer, library, arena, error);
    optimizer->mode = llvm_library() ? OPT_AS_PROGRAM : optimizer->mode;
    return open_programs(optimizer, arena, error);
}

bool optimizer_open(Optimizer *optimizer, OptConfig config, Arena *arena, Error *error) {
    /* Symbolizing a stack through libLLVM takes seconds, and the plain dump names the functions too. */
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
    config.seconds = config.seconds > 0 ? config.seconds : (double)OPT_DEFAULT_SECONDS;
    /* Only a program takes all of opt's arguments. */
    *optimizer = (Optimizer){.config = config,
                             .mode = config.program || config.arguments.count ? OPT_AS_PROGRAM : OPT_IN_CHILD,
                             .version = llvm_version()};
    if (!open_compiler(optimizer, arena, error))
        return false;
    optimizer->stamp = stamp_of(optimizer, arena);
    unsigned long major = strtoul(optimizer->version, NULL, 10);
    optimizer->newer_than_known = major > IR_NEWEST_RELEASE;
    optimizer->release = optimizer->newer_than_known ? IR_NEWEST_RELEASE : (unsigned)major;
    return major >= IR_OLDEST_RELEASE ||
           FAIL(error, "%s is LLVM %s; the oldest that is supported is %d",
                optimizer_tested_program(optimizer), optimizer->version, IR_OLDEST_RELEASE);
}

bool optimizer_is_unchanged(const Optimizer *optimizer, bool asks_version, Error *error) {
    Optimizer now = *optimizer;
    bool same = stamp_of(optimizer, error->arena) == optimizer->stamp &&
                (!asks_version || optimizer->mode != OPT_AS_PROGRAM ||
                 (ask_version(&now, error->arena, error) && strcmp(now.version, optimizer->version) == 0));
    return same ||
           FAIL(error,
                "%s was rebuilt, replaced or removed, so it may no longer be LLVM %s; run the command again",
                optimizer_tested_program(optimizer), optimizer->version);
}

bool optimizer_check_output(const Optimizer *optimizer, OptTimeout timeout, Error *error) {
    if (optimizer->mode != OPT_AS_PROGRAM || optimizer->config.llc)
        return true;
    Optimizer program = optimizer_as_program(optimizer);
    Text trivial = text_view("define void @f() {\n  ret void\n}\n");
    Module *output = NULL;
    OptResult result = optimizer_run_to_module(&program, "verify", &trivial, timeout, error->arena, &output);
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

bool opt_loads_plugin(const OptConfig *config) {
    for (size_t i = 0; i < config->arguments.count; i++)
        if (string_starts_with(config->arguments.items[i] + strspn(config->arguments.items[i], "-"), "load"))
            return true;
    return false;
}

static StringList arguments_of_llc(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    enum { SINCE_RISCV_ABI_BY_FEATURES = 19 };
    LlcOptions options = llc_options(pipeline, arena);
    StringList words = llc_arguments(options, arena);
    if (optimizer->release && optimizer->release < SINCE_RISCV_ABI_BY_FEATURES &&
        string_starts_with(options.triple, "riscv64") && strstr(options.features, "+d") &&
        !strstr(pipeline, "-target-abi"))
        VEC_PUSH(arena, &words, "-target-abi=lp64d");
    return words;
}

StringList optimizer_arguments(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    if (pipeline_is_llc(pipeline))
        return arguments_of_llc(optimizer, pipeline, arena);
    const OptConfig *config = &optimizer->config;
    StringList words = {0};
    VEC_PUSH(arena, &words, "-S");
    /* A plugin must be loaded before its pass is named. */
    for (size_t i = 0; i < config->arguments.count; i++)
        VEC_PUSH(arena, &words, config->arguments.items[i]);
    VEC_PUSH(arena, &words, string_format(arena, "-passes=%s", pipeline_passes(pipeline, arena)));
    StringList options = pipeline_options(pipeline, arena);
    for (size_t i = 0; i < options.count; i++)
        VEC_PUSH(arena, &words, options.items[i]);
    if (config->triple)
        VEC_PUSH(arena, &words, string_format(arena, "-mtriple=%s", config->triple));
    if (config->cpu)
        VEC_PUSH(arena, &words, string_format(arena, "-mcpu=%s", config->cpu));
    return words;
}

StringList optimizer_command(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    StringList words =
        launcher_of(optimizer, pipeline_is_llc(pipeline) ? optimizer->llc : optimizer->program, arena);
    StringList arguments = optimizer_arguments(optimizer, pipeline, arena);
    for (size_t i = 0; i < arguments.count; i++)
        VEC_PUSH(arena, &words, arguments.items[i]);
    return words;
}

static double seconds_allowed(const Optimizer *optimizer, const char *pipeline, const Text *module,
                              OptTimeout timeout) {
    static const struct {
        double most_seconds, seconds_per_megabyte;
    } timeouts[] = {
        [TIMEOUT_FULL] = {INFINITY, 10}, [TIMEOUT_SHORT] = {0.5, 10}, [TIMEOUT_BATCH] = {0.25, 4}};
    return fmin(optimizer->config.seconds, timeouts[timeout].most_seconds) +
           (timeouts[timeout].seconds_per_megabyte * pipeline_slowness(pipeline) * (double)module->length /
            1e6);
}

double optimizer_seconds_for_a_case(const char *pipeline, size_t bytes) {
    static const double least_seconds = 0.12, seconds_per_megabyte = 10;
    return pipeline_slowness(pipeline) * (least_seconds + (seconds_per_megabyte * (double)bytes / 1e6));
}

static ProcessLimits limits_for(const Optimizer *optimizer, const char *pipeline, const Text *module,
                                OptTimeout timeout) {
    enum { LEAST_OUTPUT_MEGABYTES = 64, GROWTH = 32 };
    size_t output = LEAST_OUTPUT_MEGABYTES + ((GROWTH * module->length) >> 20);
    return (ProcessLimits){seconds_allowed(optimizer, pipeline, module, timeout), OPT_MEGABYTES,
                           .output_megabytes = output < FILE_MAX_MEGABYTES ? output : FILE_MAX_MEGABYTES};
}

OptResult *optimizer_run_at_once(const Optimizer *optimizer, const char *pipeline, const Text *modules,
                                 size_t count, OptTimeout timeout, Arena *arena) {
    StringList command = optimizer_command(optimizer, pipeline, arena);
    Process *processes = ARENA_NEW(arena, Process, count);
    Error error = {.arena = arena};
    size_t started = 0;
    while (started < count &&
           process_start(&processes[started], &command, &modules[started],
                         limits_for(optimizer, pipeline, &modules[started], timeout), &error))
        started++;
    const ProcessResult *ends = process_finish(processes, started, arena);
    OptResult *results = ARENA_NEW(arena, OptResult, count);
    for (size_t i = 0; i < count; i++) {
        if (i >= started)
            results[i] = (OptResult){.status = OPT_REJECTED, .detail = error.message, .log = ""};
        else if (process_succeeded(&ends[i]) && !ends[i].output.length)
            results[i] =
                (OptResult){OPT_UNSUPPORTED, "it printed nothing", .log = text_string(&ends[i].errors)};
        else if (process_succeeded(&ends[i]))
            results[i] = (OptResult){.output = ends[i].output, .log = text_string(&ends[i].errors)};
        else
            results[i] = opt_failure(&ends[i], arena);
    }
    return results;
}

bool optimizer_runs_here(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    return optimizer->mode == OPT_IN_PROCESS && loaded_takes(pipeline, arena);
}

OptResult optimizer_run_text(Optimizer *optimizer, const char *pipeline, const Text *module,
                             OptTimeout timeout, Arena *arena) {
    if (optimizer_runs_here(optimizer, pipeline, arena)) {
        assert(pipeline_is_llc(pipeline));
        return loaded_compile(llc_options(pipeline, arena), module, arena);
    }
    if (optimizer->mode == OPT_AS_PROGRAM || !loaded_takes(pipeline, arena))
        return *optimizer_run_at_once(optimizer, pipeline, module, 1, timeout, arena);
    LoadedLimits limits = {
        seconds_allowed(optimizer, pipeline, module, timeout),
        timeout == TIMEOUT_FULL
            ? 0
            : optimizer_seconds_for_a_case(pipeline, timeout == TIMEOUT_BATCH ? 0 : module->length)};
    return loaded_run_in_child(&optimizer->helper, &optimizer->config, pipeline, module, limits, arena);
}

const char opt_unreadable_output[] = "LLVM cannot read its own output: ";

/* The verifier lets a few things pass that the parser does not. NULL if the optimizer reads the text. */
static const char *complaint_about(Optimizer *optimizer, const Text *output, Arena *arena) {
    OptResult again = optimizer_run_text(optimizer, "verify", output, TIMEOUT_FULL, arena);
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

OptResult optimizer_run_to_module(Optimizer *optimizer, const char *pipeline, const Text *input,
                                  OptTimeout timeout, Arena *arena, Module **output) {
    *output = NULL;
    if (pipeline_is_llc(pipeline))
        return optimizer_run_text(optimizer, pipeline, input, timeout, arena);
    if (optimizer->mode == OPT_IN_PROCESS)
        return loaded_run(&optimizer->config, pipeline, input, arena, output);
    OptResult result = optimizer_run_text(optimizer, pipeline, input, timeout, arena);
    Error error = {.arena = arena};
    *output = result.status == OPT_DONE ? module_parse_what_it_can("output", &result.output, &error) : NULL;
    bool is_read_whole = result.status != OPT_DONE || (*output && !module_omits_any(*output));
    const char *complaint = is_read_whole || strcmp(pipeline, "verify") == 0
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
