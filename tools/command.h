/* What the commands share: their options, their help, and how they fail. */
#pragma once

#include "base/options.h"
#include "compiler/run/optimizer.h"

enum { EXIT_BAD_INPUT = 2 };

typedef struct {
    const char *name;
    const char *usage; /* the help, up to the options */
    Arena arena;
    Error error;
    OptionList options;
    bool options_come_first; /* all that follows the first operand is an operand too */
    StringList operands, plugins;
} Command;

void command_add_options(Command *command, const Option *options, size_t count);
/* --opt, --llc, and the options that go with them. */
void command_add_optimizer_options(Command *command, OptConfig *config);
/* Exits after --help and --version, and on bad usage. */
void command_parse(Command *command, int count, char **words);

/* Prints one line, and exits with EXIT_BAD_INPUT. */
_Noreturn void command_fail(const Command *command, const char *format, ...) PRINTF_LIKE(2);
/* Does the same with the command's error, unless `succeeded`. */
void command_require(const Command *command, bool succeeded);
/* To standard output. Fails if it cannot be written. */
void command_print(const Command *command, const char *text);

/* Opens the optimizer, and replaces each pipeline by the form that it takes. Fails if it takes none. */
void command_open_optimizer(Command *command, Optimizer *optimizer, OptConfig config, const char **pipelines,
                            size_t count);
