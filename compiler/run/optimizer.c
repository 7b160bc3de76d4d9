/* Choosing a back end, and running batches on it. */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/run/backend.h"
#include "ir/edit.h"
#include "ir/print.h"

#include <math.h>
#include <stdlib.h>

/* A large module gets longer before it counts as a hang. */
static const double seconds_per_megabyte = 10, seconds_in_haste = 0.5;
/* A batch that takes too long is only split, so it need not be given long. */
static const double seconds_for_a_batch = 0.25, seconds_per_megabyte_of_a_batch = 4;
enum { SPLIT_WAYS = 6, SECONDS_FOR_A_VERSION = 30 };

/* Debian's name for it, if that is the very one that came with the linked LLVM. */
static const char *linked_program(Arena *arena) {
    const char *path = UBHUNT_LLVM_TOOLS "/opt";
    const char *name = string_format(arena, "opt-%u", llvm_linked_release());
    const char *found = file_find_program(arena, name);
    return found && (file_is_same(found, path) || !file_exists(path)) ? name : path;
}

static bool ask_version(Optimizer *optimizer, Arena *arena, Error *error) {
    if (!file_find_program(arena, optimizer->program))
        return FAIL(error, "%s: no such program (--opt takes the name or the path of an opt)",
                    optimizer->program);
    const char *words[] = {optimizer->program, "--version"};
    ProcessResult result;
    if (!process_run(&(StringList){words, 2, 2}, &(Text){0},
                     (ProcessLimits){.seconds = SECONDS_FOR_A_VERSION}, arena, &result, error))
        return false;
    const char *found = strstr(text_string(&result.output), "LLVM version ");
    if (!found)
        return FAIL(error, "%s: not an opt: --version names no LLVM version", optimizer->program);
    found += strlen("LLVM version ");
    optimizer->version =
        arena_substring(arena, found, strspn(found, "0123456789.abcdefghijklmnopqrstuvwxyz-"));
    return true;
}

bool optimizer_open(Optimizer *optimizer, OptConfig config, Arena *arena, Error *error) {
    /* Symbolizing a stack through libLLVM takes seconds, and the plain dump names the functions too. */
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
    config.seconds = config.seconds > 0 ? config.seconds : (double)OPT_DEFAULT_SECONDS;
    /* Only a real `opt` takes all of opt's arguments. */
    *optimizer = (Optimizer){.config = config,
                             .external = config.program || config.arguments.count,
                             .program = config.program ? config.program : linked_program(arena),
                             .version = llvm_linked_version(arena)};
    optimizer->helper =
        (Helper){.function = linked_serve, .state = &optimizer->config, .megabytes = OPT_MEGABYTES};
    if (optimizer->external && !ask_version(optimizer, arena, error))
        return false;
    unsigned long major = strtoul(optimizer->version, NULL, 10);
    optimizer->newer_than_known = major > IR_NEWEST_RELEASE;
    optimizer->release = optimizer->newer_than_known ? IR_NEWEST_RELEASE : (unsigned)major;
    return major >= IR_OLDEST_RELEASE || FAIL(error, "%s is LLVM %s; the oldest that is supported is %d",
                                              optimizer->program, optimizer->version, IR_OLDEST_RELEASE);
}

void optimizer_close(Optimizer *optimizer) {
    helper_stop(&optimizer->helper);
}

Optimizer optimizer_as_program(const Optimizer *optimizer) {
    Optimizer program = *optimizer;
    program.external = true;
    program.helper = (Helper){0};
    return program;
}

bool opt_loads_plugin(const OptConfig *config) {
    for (size_t i = 0; i < config->arguments.count; i++)
        if (string_starts_with(config->arguments.items[i] + strspn(config->arguments.items[i], "-"), "load"))
            return true;
    return false;
}

StringList optimizer_command(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    const OptConfig *config = &optimizer->config;
    StringList words = {0};
    VEC_PUSH(arena, &words, optimizer->program);
    VEC_PUSH(arena, &words, "-S");
    /* A plugin must be loaded before its pass is named. */
    for (size_t i = 0; i < config->arguments.count; i++)
        VEC_PUSH(arena, &words, config->arguments.items[i]);
    VEC_PUSH(arena, &words, string_format(arena, "-passes=%s", pipeline));
    if (config->triple)
        VEC_PUSH(arena, &words, string_format(arena, "-mtriple=%s", config->triple));
    if (config->cpu)
        VEC_PUSH(arena, &words, string_format(arena, "-mcpu=%s", config->cpu));
    return words;
}

typedef struct {
    double seconds, per_megabyte;
} Patience;

static Patience patience_for(const Optimizer *optimizer, bool is_batch) {
    double seconds = fmin(optimizer->config.seconds, optimizer->hasty ? seconds_in_haste : INFINITY);
    return is_batch ? (Patience){seconds_for_a_batch, seconds_per_megabyte_of_a_batch}
                    : (Patience){seconds, seconds_per_megabyte};
}

static double time_for(const Text *module, Patience patience) {
    return patience.seconds + (patience.per_megabyte * (double)module->length / 1e6);
}

static OptResult *run_programs(const Optimizer *optimizer, const char *pipeline, const Text *modules,
                               size_t count, Patience patience, Arena *arena) {
    StringList command = optimizer_command(optimizer, pipeline, arena);
    Process *processes = ARENA_NEW(arena, Process, count);
    OptResult *results = ARENA_NEW(arena, OptResult, count);
    Error error = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        if (!process_start(&processes[i], &command, &modules[i],
                           (ProcessLimits){time_for(&modules[i], patience), OPT_MEGABYTES}, &error))
            results[i] = (OptResult){.status = OPT_REJECTED, .detail = error.message, .log = ""};
    for (size_t i = 0; i < count; i++) {
        if (results[i].status == OPT_REJECTED)
            continue;
        ProcessResult ended = process_finish(&processes[i], arena);
        results[i] = process_succeeded(&ended)
                         ? (OptResult){.output = ended.output, .log = text_string(&ended.errors)}
                         : opt_failure(&ended, arena);
    }
    return results;
}

OptResult *optimizer_run_at_once(const Optimizer *optimizer, const char *pipeline, const Text *modules,
                                 size_t count, Arena *arena) {
    return run_programs(optimizer, pipeline, modules, count, patience_for(optimizer, false), arena);
}

static OptResult run_text(Optimizer *optimizer, const char *pipeline, const Text *module, Patience patience,
                          Arena *arena) {
    return optimizer->external
               ? *run_programs(optimizer, pipeline, module, 1, patience, arena)
               : linked_run_in_child(optimizer, pipeline, module, time_for(module, patience), arena);
}

OptResult optimizer_run_text(Optimizer *optimizer, const char *pipeline, const Text *module, Arena *arena) {
    return run_text(optimizer, pipeline, module, patience_for(optimizer, false), arena);
}

/* A case that is alone keeps its names. */
static const char *entry_name(IrCases cases, size_t index, Arena *arena) {
    if (cases.count == 1)
        return ir_entry(cases.items[0])->name;
    Text name = text_of(arena, "case.");
    text_add_unsigned(&name, index);
    return text_string(&name);
}

const char *opt_batch_suffix(const char *entry_name) {
    return string_starts_with(entry_name, "case.") ? entry_name + strlen("case") : "";
}

bool opt_can_share_batch(const IrCase *one, const IrCase *other) {
    return strcmp(one->triple, other->triple) == 0 && strcmp(one->layout_text, other->layout_text) == 0;
}

Text opt_print_batch(IrCases cases, unsigned release, Arena *arena) {
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, release);
    for (size_t i = 0; i < cases.count; i++) {
        const char *name = entry_name(cases, i, arena);
        ir_printer_add(&printer, cases.items[i], name, cases.count == 1 ? "" : opt_batch_suffix(name));
    }
    ir_printer_finish(&printer);
    return text;
}

Module *opt_read_output(OptResult *result, Arena *arena) {
    if (result->status != OPT_DONE)
        return NULL;
    Error error = {.arena = arena};
    Module *module = module_parse("output", &result->output, &error);
    if (!module)
        *result = (OptResult){
            .status = OPT_UNSUPPORTED,
            .log = error.message,
            .detail = string_format(arena, "output that our LLVM cannot read (%s)", error.message)};
    return module;
}

static OptResult run_to_module(Optimizer *optimizer, const char *pipeline, const Text *input,
                               Patience patience, Arena *arena, Module **module) {
    if (optimizer->direct && !optimizer->external)
        return linked_run(&optimizer->config, pipeline, input, arena, module);
    OptResult result = run_text(optimizer, pipeline, input, patience, arena);
    *module = opt_read_output(&result, arena);
    return result;
}

void optimizer_run_for_coverage(const Optimizer *optimizer, const char *pipeline, IrCases cases,
                                Arena *arena) {
    Text input = opt_print_batch(cases, optimizer->release, arena);
    Module *output = NULL;
    linked_run(&optimizer->config, pipeline, &input, arena, &output);
    module_free(output);
}

static OptResult import_target(Module *output, IrCases cases, size_t index, Arena *arena) {
    Error error = {.arena = arena};
    const char *name = entry_name(cases, index, arena);
    IrCase *target =
        module_import(output, name, cases.count == 1 ? "" : opt_batch_suffix(name), arena, &error);
    if (!target)
        return (OptResult){.status = OPT_UNSUPPORTED, .detail = error.message};
    ir_inherit_layout(cases.items[index], target);
    return (OptResult){.status = OPT_DONE, .target = target};
}

static void run_in_parts(Optimizer *optimizer, const char *pipeline, IrCases cases, OptResult *results,
                         Arena *arena) {
    size_t size = (cases.count + SPLIT_WAYS - 1) / SPLIT_WAYS;
    for (size_t first = 0; first < cases.count; first += size) {
        IrCases part = {cases.items + first, cases.count - first < size ? cases.count - first : size, 0};
        memcpy(results + first, optimizer_run_cases(optimizer, pipeline, part, arena),
               part.count * sizeof *results);
    }
}

OptResult *optimizer_run_batch(Optimizer *optimizer, const char *pipeline, IrCases cases, const Text *module,
                               Arena *arena) {
    OptResult *results = ARENA_NEW(arena, OptResult, cases.count);
    Module *output = NULL;
    double start = clock_now();
    OptResult whole =
        run_to_module(optimizer, pipeline, module, patience_for(optimizer, cases.count > 1), arena, &output);
    optimizer->seconds_in_llvm += clock_now() - start;
    for (size_t i = 0; output && i < cases.count; i++)
        results[i] = import_target(output, cases, i, arena);
    start = clock_now();
    module_free(output);
    optimizer->seconds_in_llvm += clock_now() - start;
    if (whole.status != OPT_DONE && cases.count == 1)
        results[0] = whole;
    else if (whole.status != OPT_DONE)
        run_in_parts(optimizer, pipeline, cases, results, arena);
    return results;
}

OptResult *optimizer_run_cases(Optimizer *optimizer, const char *pipeline, IrCases cases, Arena *arena) {
    Text module = opt_print_batch(cases, optimizer->release, arena);
    return optimizer_run_batch(optimizer, pipeline, cases, &module, arena);
}
