/* What the commands share: their options, their help, and how they fail. */
#pragma once

#include "base/options.h"
#include "compiler/run/optimizer.h"

enum { EXIT_BAD_INPUT = 2 };

typedef struct Command Command;

struct Command {
    const char *name;
    const char *usage; /* the help, up to the options */
    Arena arena;
    Error error;
    OptionList options;
    bool options_come_first; /* all that follows the first operand is an operand too */
    StringList operands, plugins;
    StringList libraries; /* the paths that --libllvm stands for. The newest of them is loaded */
    bool takes_several_libraries;
    /* The LLVM that the operands call for, if --libllvm names none. It may be NULL, and may return that. */
    const char *(*library_for_operands)(Command *command, void *state);
    void *state;
    bool allows_unconfined;
};

void command_add_options(Command *command, const Option *options, size_t count);
/* --opt, --llc, and the options that go with them. */
void command_add_optimizer_options(Command *command, OptConfig *config);
/* --allow-unconfined, which is among those. */
void command_add_sandbox_option(Command *command);
/* Loads LLVM too. Exits after --help and --version, and on bad usage. */
void command_parse(Command *command, int count, char **words);

/* Prints one line, and exits with EXIT_BAD_INPUT. */
_Noreturn void command_fail(const Command *command, const char *format, ...) PRINTF_LIKE(2);
/* Does the same with the command's error, unless `succeeded`. */
void command_require(const Command *command, bool succeeded);
/* To standard output. Fails if it cannot be written. */
void command_print(const Command *command, const char *text);

/* Moves each --load-pass-plugin into the arguments. */
void command_add_plugins(Command *command, OptConfig *config);
/* `pipelines` is how many the user has named. */
void command_open_optimizer(Command *command, Optimizer *optimizer, OptConfig config, size_t pipelines);
Pipelines command_parse_pipelines(Command *command, StringList texts);
/* Replaces each pipeline by the form that the optimizer takes. False, with the command's error, if it refuses
 * one of them or its own options. What it takes may depend on its `file_triple`. */
bool command_check_pipelines(Command *command, Optimizer *optimizer, Pipelines pipelines);
