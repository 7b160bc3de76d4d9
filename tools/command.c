/* The only place, with the mains, that exits on an error. */
#include "tools/command.h"

#include "base/file.h"
#include "base/sandbox.h"
#include "base/self.h"
#include "base/suspension.h"
#include "compiler/llvm/libraries.h"
#include "compiler/module.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/inquiry.h"
#include "compiler/setup/llc_setups.h"
#include "compiler/setup/run_line.h"
#include "oracle/native/execute.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void command_add_options(Command *command, const Option *options, size_t count) {
    options_add(&command->options, &command->arena, options, count);
}

void command_add_sandbox_option(Command *command) {
    command_add_options(command,
                        &(Option){"allow-unconfined", NULL,
                                  "run compiled code even where this machine cannot confine it",
                                  .flag = &command->allows_unconfined},
                        1);
}

void command_add_optimizer_options(Command *command, OptConfig *config) {
    const Option options[] = {
        {"opt", "PATH", "the opt to test, LLVM 14 or later (default: the loaded LLVM)",
         .string = &config->program},
        {"opt-arg", "A", "an argument for opt; may be repeated", .list = &config->arguments},
        {"load-pass-plugin", "FILE", "a plugin for opt to load; may be repeated", .list = &command->plugins},
        {"llc", "PATH", "test this back end, in place of an opt; with --libllvm, `llc` is the library's own",
         .string = &config->llc},
        {"llc-arg", "A", "an argument for llc, such as -O0 or -mattr=+v; may be repeated",
         .list = &config->llc_arguments},
        {"triple", "T", "the target triple", .string = &config->triple},
        {"mcpu", "C", "the target CPU", .string = &config->cpu},
        {"opt-timeout", "TIME", "after which opt counts as hung (default: 10s)", .seconds = &config->seconds},
    };
    command_add_options(command, options, COUNT_OF(options));
    command_add_sandbox_option(command);
}

/* Of several, the newest reads what the others print. */
static void load_llvm(Command *command) {
    if (command->libraries.count > 1 && !command->takes_several_libraries)
        command_fail(command, "--libllvm is given more than once, which only `ubcorpus check` takes");
    const char *needed = command->library_for_operands && !command->libraries.count
                             ? command->library_for_operands(command, command->state)
                             : NULL;
    if (needed)
        VEC_PUSH(&command->arena, &command->libraries, needed);
    const char *newest = NULL;
    for (size_t i = 0; i < command->libraries.count; i++) {
        const char *library = llvm_find_library(command->libraries.items[i], &command->error);
        command_require(command, library);
        command->libraries.items[i] = library;
        newest = !newest || library_release(library) > library_release(newest) ? library : newest;
    }
    command_require(command, llvm_load(newest, &command->error));
}

void command_parse(Command *command, int count, char **words) {
    bool help = false;
    bool version = false;
    const Option options[] = {
        {"libllvm", "PATH",
         "the LLVM to load: a library, its prefix or Rust toolchain, or a release's number",
         .list = &command->libraries},
        {"help", NULL, "show this", .flag = &help},
        {"h", .flag = &help},
        {"version", NULL, "show the version", .flag = &version}};
    command_add_options(command, options, COUNT_OF(options));
    command->error.arena = &command->arena;
    self_open_standard_streams();
    suspension_include_descendants();
    command_require(command, options_parse(&command->options, command->options_come_first, count, words,
                                           &command->arena, &command->operands, &command->error));
    if (command->allows_unconfined)
        sandbox_allow_unconfined();
    if (!help)
        load_llvm(command);
    if (!help && !version)
        return;
    Text text = {.arena = &command->arena};
    if (help) {
        text_printf(&text, "%s\nOptions:\nEach takes one dash or two, and = or a space before its value.\n\n",
                    command->usage);
        options_describe(&command->options, &text);
    } else {
        text_printf(&text, "%s %s (LLVM %s)\n", command->name, UBHUNT_VERSION, llvm_version());
    }
    command_print(command, text_string(&text));
    exit(EXIT_SUCCESS);
}

void command_fail(const Command *command, const char *format, ...) {
    Arena arena = {0};
    Text text = {.arena = &arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Error line = {.arena = &arena};
    error_format(&line, "%s", text_string(&text));
    fprintf(stderr, "%s: %s\n", command->name, line.message);
    exit(EXIT_BAD_INPUT);
}

void command_require(const Command *command, bool succeeded) {
    if (!succeeded)
        command_fail(command, "%s", command->error.message);
}

void command_print(const Command *command, const char *text) {
    if (!file_write_all(STDOUT_FILENO, text, strlen(text)))
        command_fail(command, "cannot write the output: %s", strerror(errno));
}

void command_add_plugins(Command *command, OptConfig *config) {
    for (size_t i = 0; i < command->plugins.count; i++)
        VEC_PUSH(&command->arena, &config->arguments,
                 string_format(&command->arena, "-load-pass-plugin=%s",
                               file_absolute(&command->arena, command->plugins.items[i])));
    command->plugins.count = 0;
}

/* -mtriple among the arguments of opt is another way to say --triple. */
static void take_triple_argument(OptConfig *config, Arena *arena) {
    StringList kept = {0};
    for (size_t i = 0; i < config->arguments.count; i++) {
        const char *triple = config->triple ? NULL : argument_value(config->arguments, &i, "mtriple");
        if (triple)
            config->triple = triple;
        else
            VEC_PUSH(arena, &kept, config->arguments.items[i]);
    }
    config->arguments = kept;
}

void command_open_optimizer(Command *command, Optimizer *optimizer, OptConfig config, size_t pipelines) {
    command_add_plugins(command, &config);
    take_triple_argument(&config, &command->arena);
    if (config.llc_arguments.count && !config.llc)
        command_fail(command, "--llc-arg needs --llc");
    if (config.llc && (pipelines || config.program || config.arguments.count))
        command_fail(command,
                     "--llc tests the back end, so it goes with neither --passes, --opt nor --opt-arg");
    if (command->libraries.count == 1 && config.llc && !config.library &&
        llvm_is_default_library(command->libraries.items[0]))
        config.library = command->libraries.items[0]; /* which says what `llc` means */
    command_require(command, optimizer_open(optimizer, config, &command->arena, &command->error));
    if (optimizer->newer_than_known)
        fprintf(stderr, "%s: note: LLVM %s is newer than this program; it is held to the rules of LLVM %u\n",
                command->name, optimizer->version, optimizer->release);
    Optimizer bare = optimizer_as_program(optimizer); /* the arguments may be meant to silence it */
    bare.config.arguments = (StringList){0};
    if (config.program)
        command_require(command, optimizer_check_output(&bare, TIMEOUT_SHORT, &command->error));
}

/* A crash can be reduced without running any code. So it is no error if a file's own target cannot be run, or
 * if nothing can be confined; the result then says what was not run. */
static bool check_back_end(Optimizer *optimizer, Error *error) {
    LlcOptions options = llc_configured(&optimizer->config, error->arena);
    if (optimizer->config.file_triple && !optimizer->config.triple)
        return pipeline_check(optimizer, pipeline_of_llc(options, error->arena), error);
    return llc_check(optimizer, options, error) &&
           (!sandbox_check(error) || execute_check_tools(optimizer, options, error));
}

Pipelines command_parse_pipelines(Command *command, StringList texts) {
    Pipelines pipelines = {0};
    for (size_t i = 0; i < texts.count; i++)
        VEC_PUSH(&command->arena, &pipelines, pipeline_parse(texts.items[i], &command->arena));
    return pipelines;
}

bool command_check_pipelines(Command *command, Optimizer *optimizer, Pipelines pipelines) {
    bool are_taken = !optimizer->config.llc || check_back_end(optimizer, &command->error);
    for (size_t i = 0; i < pipelines.count; i++) {
        pipelines.items[i] = pipeline_for_release(pipelines.items[i], optimizer->release, &command->arena);
        are_taken = are_taken && pipeline_check(optimizer, pipelines.items[i], &command->error);
    }
    optimizer_close(optimizer); /* each child starts a helper of its own */
    return are_taken;
}
