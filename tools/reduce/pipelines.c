/* Which pipelines to try, when the user names none: those of the file's RUN lines, or else the usual ones. */
#include "tools/reduce/pipelines.h"

#include "compiler/run/pipeline.h"
#include "compiler/run/run_line.h"

#include <stdio.h>

static const char usual_pipelines[] =
    "instcombine instsimplify aggressive-instcombine reassociate sccp correlated-propagation constraint-elimination gvn "
    "early-cse simplifycfg jump-threading bdce vector-combine slp-vectorizer sroa dse memcpyopt licm indvars O1 O2 O3";

static const char *form_of(const char *pass, unsigned release, Arena *arena) {
    return pipeline_normalise(strcmp(pass, "licm") == 0 ? "loop-mssa(licm)" : pass, release, arena);
}

static bool is_taken(Command *command, Optimizer *optimizer, const char *pipeline) {
    return pipeline_check(optimizer, pipeline_normalise(pipeline, optimizer->release, &command->arena),
                          &command->error);
}

static void note_ignored(const Command *command, const char *what, const char *why) {
    fprintf(stderr, "%s: note: ignoring '%s' on the RUN line: %s\n", command->name, what, why);
}

/* Without its options, the pipeline may not fail; but with one that this release lacks, nothing runs. */
static void take_arguments(Command *command, Optimizer *optimizer, const RunLines *lines) {
    for (size_t i = 0; i < lines->ignored.count; i++)
        note_ignored(command, lines->ignored.items[i], "give it with --opt-arg, if it matters");
    for (size_t i = 0; i < lines->arguments.count; i++) {
        Optimizer trial = optimizer_as_program(optimizer);
        trial.config.arguments.capacity = trial.config.arguments.count; /* so that pushing copies */
        VEC_PUSH(&command->arena, &trial.config.arguments, lines->arguments.items[i]);
        if (is_taken(command, &trial, "verify")) {
            optimizer->config.arguments = trial.config.arguments;
            optimizer->external = true;
        } else {
            note_ignored(command, lines->arguments.items[i], "this opt does not take it");
        }
    }
}

static void take_target(Command *command, Optimizer *optimizer, const RunLines *lines) {
    OptConfig own = optimizer->config;
    optimizer->config.triple = own.triple ? own.triple : lines->triple;
    optimizer->config.cpu = own.cpu ? own.cpu : lines->cpu;
    if ((lines->triple || lines->cpu) && !is_taken(command, optimizer, "verify")) {
        note_ignored(command, lines->triple ? lines->triple : lines->cpu, command->error.message);
        optimizer_close(optimizer); /* its helper has that target */
        optimizer->config = own;
    }
}

static StringList taken_pipelines(Command *command, Optimizer *optimizer, const RunLines *lines) {
    Arena *arena = &command->arena;
    StringList taken = {0};
    for (size_t i = 0; i < lines->pipelines.count; i++) {
        if (is_taken(command, optimizer, lines->pipelines.items[i]))
            VEC_PUSH(arena, &taken, pipeline_normalise(lines->pipelines.items[i], optimizer->release, arena));
        else
            note_ignored(command, lines->pipelines.items[i], command->error.message);
    }
    StringList old = {0};
    for (size_t i = 0; !taken.count && i < lines->old_passes.count; i++)
        if (is_taken(command, optimizer, lines->old_passes.items[i]))
            VEC_PUSH(arena, &old, form_of(lines->old_passes.items[i], optimizer->release, arena));
    const char *joined = pipeline_join(old.items, old.count, arena);
    if (old.count && is_taken(command, optimizer, joined))
        VEC_PUSH(arena, &taken, joined);
    return taken;
}

StringList pipelines_for_file(Command *command, const Text *contents, Optimizer *optimizer,
                              OptConfig config) {
    Text decoded = ir_decode_text(contents, &command->arena);
    RunLines lines =
        run_lines_read(module_is_bitcode(contents) ? "" : text_string(&decoded), &command->arena);
    command_open_optimizer(command, optimizer, config, NULL, 0);
    take_target(command, optimizer, &lines);
    StringList pipelines = taken_pipelines(command, optimizer, &lines);
    if (pipelines.count)
        take_arguments(command, optimizer, &lines);
    else
        command_require(command, is_taken(command, optimizer, "verify"));
    optimizer_close(optimizer);
    StringList usual = string_split(&command->arena, pipelines.count ? "" : usual_pipelines, " ");
    for (size_t i = 0; i < usual.count; i++)
        VEC_PUSH(&command->arena, &pipelines, form_of(usual.items[i], optimizer->release, &command->arena));
    return pipelines;
}
