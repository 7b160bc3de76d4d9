/* The entries of a corpus that share a pipeline and a target are run as one module, under breakpoints. */
#include "fuzz/reach.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "compiler/setup/arguments.h"
#include "compiler/setup/setups.h"
#include "compiler/trace/names.h"
#include "compiler/trace/sites.h"
#include "fuzz/store/entry.h"
#include "ir/edit.h"

#include <stdlib.h>

enum { LARGEST_BATCH = 512 };

/* Cases that wait to be run in one module. */
typedef struct {
    const Pipeline *pipeline;
    IrCases cases;
    Arena arena;
} Waiting;

typedef struct {
    Survey survey;
    Sites sites;
    _Atomic bool *is_reached;
    size_t files;
    VEC(Waiting *) waiting; /* one for each pipeline and target */
    Arena scratch;
} Measurement;

static void find_sites(Measurement *measurement, const Image *image, const Map *files) {
    Arena *arena = measurement->survey.arena;
    Symbol *functions = image->table->functions.items;
    Map rewrites = {0};
    bool is_of_llc = measurement->survey.optimizer.config.llc;
    for (size_t i = 0; i < image->table->functions.count; i++)
        if (symbol_is(&functions[i], is_of_llc ? NAMES_NODE_SOURCE : NAMES_MAKER, arena))
            map_put(&rewrites, arena, functions[i].address, &functions[i]);
    for (Symbol *stub = image->table->imports.items;
         stub < image->table->imports.items + image->table->imports.count; stub++)
        if (symbol_is(stub, NAMES_MAKER, arena) || symbol_is(stub, NAMES_ANNOTATOR, arena) ||
            symbol_is(stub, NAMES_FLAG_SETTER, arena))
            map_put(&rewrites, arena, stub->address, stub);
    for (Symbol *function = functions; function < functions + image->table->functions.count; function++) {
        bool is_of_pass = image->table->is_plugin
                              ? symbol_is_plugins_own(function, arena)
                              : function->file && !function->file_is_guessed &&
                                    (is_of_llc ? symbol_is(function, NAMES_DAG_COMBINER, arena)
                                               : map_get(files, hash_string(function->file)) != NULL);
        if (!is_of_pass || map_get(&rewrites, function->address) ||
            !survey_may_call(image, function, &rewrites))
            continue;
        CodeSteps steps = survey_decode(&measurement->survey, image, function, &measurement->scratch);
        for (const CodeStep *step = steps.items; step < steps.items + steps.count; step++)
            if ((step->flow == FLOW_CALL || step->flow == FLOW_JUMP) && map_get(&rewrites, step->target))
                VEC_PUSH(arena, &measurement->sites, (Site){image, function, .address = step->address});
        arena_reset(&measurement->scratch);
    }
}

static bool run(Measurement *measurement, const Optimizer *optimizer, const Pipeline *pipeline,
                const Text *module, Error *error) {
    Error passing = {.arena = &measurement->scratch};
    SiteHits hits;
    if (!sites_watch(&(SiteWatch){optimizer, measurement->sites, .is_seen = measurement->is_reached},
                     pipeline, module, &hits, &passing))
        return FAIL(error, "%s", passing.message);
    for (size_t i = 0; i < hits.count; i++)
        measurement->is_reached[hits.items[i].site] = true;
    return true;
}

static bool run_waiting_cases(Measurement *measurement, Waiting *waiting, Error *error) {
    const Optimizer *optimizer = &measurement->survey.optimizer;
    Text module = batch_print(waiting->cases, optimizer->release, &measurement->scratch);
    bool ran = !waiting->cases.count || run(measurement, optimizer, waiting->pipeline, &module, error);
    measurement->files += waiting->cases.count;
    waiting->cases = (IrCases){0};
    arena_free(&waiting->arena);
    arena_reset(&measurement->scratch);
    return ran;
}

static Waiting *waiting_like(Measurement *measurement, const Pipeline *pipeline, const IrCase *subject) {
    Arena *arena = measurement->survey.arena;
    for (size_t i = 0; i < measurement->waiting.count; i++) {
        Waiting *waiting = measurement->waiting.items[i];
        if (pipeline_equal(pipeline, waiting->pipeline) &&
            (!waiting->cases.count || batch_can_share(subject, waiting->cases.items[0])))
            return waiting;
    }
    VEC_PUSH(arena, &measurement->waiting,
             ARENA_COPY(arena, Waiting, &(Waiting){.pipeline = pipeline_copy(pipeline, arena)}, 1));
    return measurement->waiting.items[measurement->waiting.count - 1];
}

static bool run_by_run_lines(Measurement *measurement, const Text *file, Error *error) {
    const Optimizer *optimizer = &measurement->survey.optimizer;
    Setups setups = setups_from_run_lines(optimizer, file, &(StringList){0}, &measurement->scratch);
    for (const Setup *setup = setups.items; setup < setups.items + setups.count; setup++) {
        Optimizer configured = optimizer_with_setup(optimizer, setup);
        if (!run(measurement, &configured, setup->pipeline, file, error))
            return false;
    }
    measurement->files += setups.count > 0;
    arena_reset(&measurement->scratch);
    return true;
}

static bool take_file(Measurement *measurement, const Text *file, Error *error) {
    unsigned release = measurement->survey.optimizer.release;
    const Pipeline *pipeline = entry_header(text_string(file), file->arena).pipeline;
    bool is_of_llc = measurement->survey.optimizer.config.llc;
    if (!pipeline)
        return is_of_llc || run_by_run_lines(measurement, file, error);
    pipeline = pipeline_for_release(pipeline, release, file->arena);
    IrCase *subject = pipeline->tool->writes_ir == is_of_llc || pipeline_objection(pipeline, file->arena)
                          ? NULL
                          : entry_case(file, release, file->arena);
    if (!subject)
        return true;
    Waiting *waiting = waiting_like(measurement, pipeline, subject);
    VEC_PUSH(&waiting->arena, &waiting->cases, ir_copy(subject, &waiting->arena));
    return waiting->cases.count < LARGEST_BATCH || run_waiting_cases(measurement, waiting, error);
}

static bool take_directory(Measurement *measurement, const char *directory, Error *error) {
    const char *corpus = file_join(error->arena, directory, "corpus");
    StringList paths = {0};
    bool fine =
        file_walk_modules(file_is_directory(corpus) ? corpus : directory, error->arena, &paths, error);
    Arena arena = {0};
    for (size_t i = 0; fine && i < paths.count; i++, arena_reset(&arena)) {
        Text file = {.arena = &arena};
        fine = file_read_text(paths.items[i], &file, error) && take_file(measurement, &file, error);
    }
    arena_free(&arena);
    for (size_t i = 0; i < measurement->waiting.count; i++) {
        fine = fine && run_waiting_cases(measurement, measurement->waiting.items[i], error);
        arena_free(&measurement->waiting.items[i]->arena);
    }
    return fine;
}

/* Most passes lie in one file, and go by its name. */
static const char *pass_in(const char *file, Arena *arena) {
    static const char *const spread[][2] = {{"InstCombine", "InstCombine"},
                                            {"InstructionCombining", "InstCombine"},
                                            {"TruncInstCombine", "AggressiveInstCombine"},
                                            {"VPlan", "LoopVectorize"},
                                            {"LoopVectoriz", "LoopVectorize"},
                                            {"SimplifyCFG", "SimplifyCFG"},
                                            {"LoopUnroll", "LoopUnroll"}};
    for (size_t i = 0; i < COUNT_OF(spread); i++)
        if (string_starts_with(file, spread[i][0]))
            return spread[i][1];
    return string_before(arena, file, ".");
}

static ReachRow *count_in(ReachRows *rows, const char *name, bool is_reached, Arena *arena) {
    size_t index = rows->count;
    while (index && strcmp(rows->items[index - 1]->name, name) != 0)
        index--;
    if (!index) {
        VEC_PUSH(arena, rows, ARENA_COPY(arena, ReachRow, &(ReachRow){.name = name}, 1));
        index = rows->count;
    }
    rows->items[index - 1]->sites++;
    rows->items[index - 1]->reached += is_reached;
    return rows->items[index - 1];
}

static int compare_rows(const void *one, const void *other) {
    const ReachRow *first = *(ReachRow *const *)one;
    const ReachRow *second = *(ReachRow *const *)other;
    size_t ours = first->sites - (first->functions.count ? 0 : first->reached);
    size_t theirs = second->sites - (second->functions.count ? 0 : second->reached);
    return ours != theirs ? (ours < theirs) - (ours > theirs) : strcmp(first->name, second->name);
}

static ReachRows tabulate(const Measurement *measurement, Arena *arena) {
    ReachRows passes = {0};
    for (size_t i = 0; i < measurement->sites.count; i++) {
        Symbol *function = measurement->sites.items[i].function;
        const SymbolTable *table = measurement->sites.items[i].image->table;
        ReachRow *pass =
            count_in(&passes, table->is_plugin ? file_base_name(table->path) : pass_in(function->file, arena),
                     measurement->is_reached[i], arena);
        count_in(&pass->functions, *symbol_name(function, arena) ? function->name : "(templates)",
                 measurement->is_reached[i], arena);
    }
    for (size_t i = 0; i < passes.count; i++)
        qsort((void *)passes.items[i]->functions.items, passes.items[i]->functions.count, sizeof(ReachRow *),
              compare_rows);
    if (passes.count)
        qsort((void *)passes.items, passes.count, sizeof(ReachRow *), compare_rows);
    return passes;
}

bool reach_measure(const Optimizer *optimizer, StringList directories, Reach *reach, Error *error) {
    Measurement measurement = {0};
    Survey *survey = &measurement.survey;
    if (!survey_open(survey, optimizer, error))
        return FAIL(error, "reach needs an %s that can be traced, but %s",
                    optimizer->config.llc ? "llc" : "opt", error->message);
    Map files = survey_files_of_passes(survey);
    bool has_plugin = false;
    for (size_t i = 0; i < survey->images.count; i++)
        has_plugin |= survey->images.items[i].table->is_plugin;
    for (size_t i = 0; i < survey->images.count; i++)
        if (survey->images.items[i].table->is_plugin == has_plugin)
            find_sites(&measurement, &survey->images.items[i], &files);
    sites_sort(&measurement.sites);
    measurement.is_reached = ARENA_NEW(error->arena, _Atomic bool, measurement.sites.count);
    bool fine = measurement.sites.count ||
                FAIL(error, "%s: no rewrites were found in its code; it must be linked statically",
                     optimizer->program);
    for (size_t i = 0; fine && i < directories.count; i++)
        fine = take_directory(&measurement, directories.items[i], error);
    arena_free(&measurement.scratch);
    *reach = (Reach){tabulate(&measurement, error->arena), measurement.files};
    return fine &&
           (reach->files ||
            FAIL(
                error,
                optimizer->config.llc
                    ? "%s: there is no corpus of a campaign on a back end"
                    : "%s: there is no corpus for opt, and no file with a RUN line for it; for a back end, give --llc",
                directories.items[0]));
}
