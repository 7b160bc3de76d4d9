/* Printing cases into one module, and importing each one's target from the output. */
#include "compiler/run/batch.h"

#include "base/clock.h"
#include "compiler/run/loaded.h"
#include "compiler/run/targets.h"
#include "ir/edit.h"
#include "ir/print.h"

enum { SPLIT_WAYS = 6, COST_OF_A_HANG = 3 };

const char *batch_entry_name(IrCases cases, size_t index, Arena *arena) {
    if (cases.count == 1)
        return ir_entry(cases.items[0])->name;
    Text name = text_of(arena, BATCH_ENTRY_PREFIX);
    text_add_unsigned(&name, index);
    return text_string(&name);
}

const char *batch_suffix(const char *entry_name) {
    return string_starts_with(entry_name, BATCH_ENTRY_PREFIX) ? strchr(entry_name, '.') : "";
}

bool batch_can_share(const IrCase *one, const IrCase *other) {
    return strcmp(one->triple, other->triple) == 0 && strcmp(one->layout_text, other->layout_text) == 0;
}

Text batch_print(IrCases cases, unsigned release, Arena *arena) {
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, release);
    for (size_t i = 0; i < cases.count; i++) {
        const char *name = batch_entry_name(cases, i, arena);
        ir_printer_add(&printer, cases.items[i], name, cases.count == 1 ? "" : batch_suffix(name));
    }
    ir_printer_finish(&printer);
    return text;
}

const Pipeline *batch_pipeline(const Pipeline *pipeline, Arena *arena) {
    if (pipeline->tool->writes_ir || !target_of(pipeline->llc.triple, arena))
        return pipeline;
    LlcOptions options = pipeline->llc;
    options.emits_object = true;
    return pipeline_of_llc(options, arena);
}

void batch_run_for_coverage(const Optimizer *optimizer, const Pipeline *pipeline, IrCases cases,
                            Arena *arena) {
    Text input = batch_print(cases, optimizer->release, arena);
    Module *output = NULL;
    if (loaded_takes(pipeline))
        loaded_run(&optimizer->config, batch_pipeline(pipeline, arena), &input, arena, &output);
    module_free(output);
}

static OptResult import_target(Module *output, IrCases cases, size_t index, Arena *arena) {
    Error error = {.arena = arena};
    const char *name = batch_entry_name(cases, index, arena);
    IrCase *target = module_import(output, name, cases.count == 1 ? "" : batch_suffix(name), arena, &error);
    if (!target)
        return (OptResult){.status = OPT_UNSUPPORTED, .detail = error.message};
    ir_inherit_layout(cases.items[index], target);
    return (OptResult){.status = OPT_DONE, .target = target};
}

/* One batch, and the parts that it is split into. */
typedef struct {
    Optimizer *optimizer;
    const Pipeline *pipeline;
    OptTimeout timeout;
    size_t failures_left; /* once none is left, a part that fails is split no further */
    Arena *arena;
    bool has_had_suspect;
    size_t failures; /* that have been traced to a case or a part */
    JointFailure joint;
} Splitter;

static void optimize_part(Splitter *splitter, IrCases cases, const Text *module, OptResult *results);

static void optimize_range(Splitter *splitter, IrCases cases, size_t first, size_t end, OptResult *results) {
    if (first >= end || !splitter->failures_left)
        return;
    IrCases part = {cases.items + first, end - first, 0};
    Text module = batch_print(part, splitter->optimizer->release, splitter->arena);
    optimize_part(splitter, part, &module, results + first);
}

/* Around the suspect, if there is one. Should it turn out to be innocent, the rest are split evenly. */
static void split(Splitter *splitter, IrCases cases, size_t suspect, OptResult *results) {
    for (size_t i = 0; i < cases.count; i++)
        results[i] = (OptResult){OPT_UNSUPPORTED, .detail = "it was in a batch on which opt fails many times",
                                 .was_skipped = true};
    if (suspect && suspect <= cases.count) {
        optimize_range(splitter, cases, suspect - 1, suspect, results);
        if (results[suspect - 1].status != OPT_DONE) {
            /* The others are most likely fine, so even after a hang they get one more run. */
            splitter->failures_left += !splitter->failures_left && !splitter->has_had_suspect;
            splitter->has_had_suspect = true;
            optimize_range(splitter, cases, 0, suspect - 1, results);
            optimize_range(splitter, cases, suspect, cases.count, results);
            return;
        }
    }
    size_t size = (cases.count + SPLIT_WAYS - 1) / SPLIT_WAYS;
    for (size_t first = 0; first < cases.count; first += size)
        optimize_range(splitter, cases, first, first + size < cases.count ? first + size : cases.count,
                       results);
}

static void optimize_part(Splitter *splitter, IrCases cases, const Text *module, OptResult *results) {
    Optimizer *optimizer = splitter->optimizer;
    Module *output = NULL;
    double start = clock_now();
    size_t failures = splitter->failures;
    OptResult whole = optimizer_run_to_module(optimizer, splitter->pipeline, module,
                                              cases.count > 1 ? TIMEOUT_BATCH : splitter->timeout,
                                              splitter->arena, &output);
    double seconds = clock_now() - start;
    optimizer->seconds_in_llvm += seconds;
    for (size_t i = 0; output && i < cases.count; i++)
        results[i] = import_target(output, cases, i, splitter->arena);
    start = clock_now();
    module_free(output);
    optimizer->seconds_in_llvm += clock_now() - start;
    if (whole.status == OPT_DONE && !splitter->pipeline->tool->writes_ir) {
        const Text *object =
            splitter->pipeline->llc.emits_object ? ARENA_COPY(splitter->arena, Text, &whole.output, 1) : NULL;
        for (size_t i = 0; i < cases.count; i++)
            results[i] = (OptResult){.object = object, .symbol = batch_entry_name(cases, i, splitter->arena)};
    } else if (whole.status == OPT_DONE && cases.count == 1) {
        results[0].output = whole.output;
    } else if (cases.count == 1) {
        results[0] = whole;
        splitter->failures++;
        size_t cost = whole.status == OPT_HUNG ? COST_OF_A_HANG : whole.status != OPT_REJECTED;
        splitter->failures_left -= cost < splitter->failures_left ? cost : splitter->failures_left;
    } else if (whole.status != OPT_DONE) {
        double before = optimizer->seconds_in_llvm;
        split(splitter, cases, whole.suspect, results);
        /* A batch that is only slow takes as long in parts. */
        bool is_stuck = whole.status == OPT_HUNG && optimizer->seconds_in_llvm - before < seconds / 2;
        if (failures == splitter->failures && splitter->failures_left &&
            (whole.status == OPT_CRASHED || whole.status == OPT_INVALID || is_stuck)) {
            splitter->joint = (JointFailure){text_string(module), whole};
            splitter->failures++;
        }
    }
}

OptResult *batch_optimize_printed(Optimizer *optimizer, const Pipeline *pipeline, IrCases cases,
                                  const Text *module, OptTimeout timeout, size_t most_failures,
                                  JointFailure *joint, Arena *arena) {
    OptResult *results = ARENA_NEW(arena, OptResult, cases.count);
    Splitter splitter = {optimizer, batch_pipeline(pipeline, arena), timeout, most_failures, .arena = arena};
    optimize_part(&splitter, cases, module, results);
    *joint = splitter.joint;
    return results;
}

OptResult *batch_optimize(Optimizer *optimizer, const Pipeline *pipeline, IrCases cases, OptTimeout timeout,
                          Arena *arena) {
    Text module = batch_print(cases, optimizer->release, arena);
    return batch_optimize_printed(optimizer, pipeline, cases, &module, timeout, SIZE_MAX, &(JointFailure){0},
                                  arena);
}
