/* An llc's options come from three places: the file's RUN line, the command line, and what is usual. */
#include "compiler/setup/llc_setups.h"

#include "compiler/pipeline/pipeline.h"
#include "compiler/run/targets.h"
#include "compiler/setup/arguments.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/run_line.h"

static LlcOptions with_configured(StringList words, const OptConfig *config, Arena *arena) {
    for (size_t i = 0; i < config->llc_arguments.count; i++)
        VEC_PUSH(arena, &words, config->llc_arguments.items[i]);
    LlcOptions options = llc_options_of_arguments(
        words, config->file_triple ? config->file_triple : target_host_triple(arena), arena);
    options.triple = config->triple ? config->triple : options.triple;
    options.cpu = config->cpu ? config->cpu : options.cpu;
    return options;
}

LlcOptions llc_configured(const OptConfig *config, Arena *arena) {
    LlcOptions options = with_configured((StringList){0}, config, arena);
    const Target *target = target_of(options.triple, arena);
    if (target && !*options.cpu && *target->processors[0].features && !strstr(options.features, "+d"))
        options.features = string_format(arena, "%s%s%s", target->processors[0].features,
                                         *options.features ? "," : "", options.features);
    return options;
}

Pipelines llc_levels_and_selectors(const OptConfig *config, LlcOptions options, Arena *arena) {
    static const struct {
        unsigned level;
        bool global_isel;
    } ways[] = {{2, false}, {2, true}, {3, false}, {1, false}, {0, false}, {0, true}};
    Pipelines pipelines = {0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        options.level = arguments_have(config->llc_arguments, "O") ? options.level : ways[i].level;
        if (!arguments_have(config->llc_arguments, "global-isel") && target_of(options.triple, arena))
            options.global_isel = ways[i].global_isel;
        const Pipeline *pipeline = pipeline_of_llc(options, arena);
        if (!pipelines_contain(pipelines, pipeline))
            VEC_PUSH(arena, &pipelines, pipeline);
    }
    return pipelines;
}

/* The arguments for `opt` are not for llc. */
static Setup setup_of(const Optimizer *optimizer, const Pipeline *pipeline) {
    Setup setup = {pipeline, .config = optimizer->config};
    setup.config.arguments = (StringList){0};
    return setup;
}

Setups llc_usual_setups(const Optimizer *optimizer, Arena *arena) {
    const OptConfig *config = &optimizer->config;
    Pipelines pipelines = llc_levels_and_selectors(config, llc_configured(config, arena), arena);
    Setups setups = {0};
    for (size_t i = 0; i < pipelines.count; i++) {
        VEC_PUSH(arena, &setups, setup_of(optimizer, pipelines.items[i]));
        setups.items[i].is_unusual =
            !arguments_have(config->llc_arguments, "global-isel") && pipelines.items[i]->llc.global_isel;
    }
    return setups;
}

/* Without the files, and whatever a file may not ask for. */
static StringList safe_arguments(StringList words, StringList *notes, Arena *arena) {
    StringList options = {0};
    for (size_t i = 0; i < words.count; i++)
        if (!argument_value(words, &i, "o"))
            VEC_PUSH(arena, &options, words.items[i]);
    LlcOptions line = llc_options_of_arguments(options, "", arena);
    StringList others = line.others;
    line.others = (StringList){0};
    for (size_t i = 0; i < others.count; i++) {
        if (*others.items[i] != '-' || !others.items[i][1])
            continue;
        LlcOptions alone = {.triple = "", .cpu = "", .features = "", .others = {others.items + i, 1, 1}};
        const char *objection = pipeline_objection(pipeline_of_llc(alone, arena), arena);
        if (objection)
            VEC_PUSH(arena, notes,
                     string_format(arena, "on the RUN line, %s; give it with --llc-arg, if it matters",
                                   objection));
        else
            VEC_PUSH(arena, &line.others, others.items[i]);
    }
    return llc_arguments(line, arena);
}

Setups llc_setups_from_run_lines(const Optimizer *optimizer, const Text *file, StringList *notes,
                                 Arena *arena) {
    OptPipes pipes = run_lines_read(file, "llc", arena);
    Optimizer program = optimizer_as_program(optimizer);
    Pipelines seen = {0};
    Setups setups = {0};
    for (size_t i = 0; i < pipes.count; i++) {
        StringList words = safe_arguments(pipes.items[i].items[0], notes, arena);
        const Pipeline *pipeline = pipeline_of_llc(with_configured(words, &optimizer->config, arena), arena);
        Error error = {.arena = arena};
        if (pipelines_contain(seen, pipeline))
            continue;
        VEC_PUSH(arena, &seen, pipeline);
        if (pipeline_check(&program, pipeline, &error))
            VEC_PUSH(arena, &setups, setup_of(optimizer, pipeline));
        else
            VEC_PUSH(arena, notes, string_format(arena, "ignoring a RUN line: %s", error.message));
    }
    return setups;
}

bool llc_check(Optimizer *optimizer, LlcOptions options, Error *error) {
    const Target *target = target_of(options.triple, error->arena);
    return pipeline_check(optimizer, pipeline_of_llc(options, error->arena), error) &&
           (!target || target_check_cpu(target, options, "", error));
}
