/* ubrun: runs a whole program, and stops at the first undefined behaviour. */
#include "base/file.h"
#include "base/process.h"
#include "compiler/setup/settle.h"
#include "oracle/interpreter/interpreter.h"
#include "tools/command.h"
#include "tools/source.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_UNDEFINED = 120, EXIT_UNSUPPORTED = 121, EXIT_PAST_LIMIT = 122, EXIT_ABORTED = 128 + SIGABRT };

static const char usage[] =
    "Usage: ubrun [options] PROGRAM [arguments]\n"
    "Runs the @main of PROGRAM on an interpreter that knows poison, undef, provenance and lifetimes, and stops at the first\n"
    "undefined behaviour. PROGRAM is IR as text or bitcode, or C, C++ or Rust. It can use its standard streams, and nothing else of the host.\n"
    "\nExit status:\nthat of the program; 134 if it aborts, 120 undefined behaviour, 121 unsupported, 122 past a limit, 2 bad input.\n";

static void write_stream(void *state, int descriptor, const char *bytes, size_t length) {
    (void)state;
    if (descriptor == STDERR_FILENO)
        fflush(stdout);
    fwrite(bytes, 1, length, descriptor == STDERR_FILENO ? stderr : stdout);
}

static int read_stream(void *state) {
    (void)state;
    fflush(stdout);
    return getchar();
}

/* LLVM may abort on damaged bitcode, so a child reads that first. */
static void try_to_read(Command *command, const char *path, const Text *contents) {
    pid_t child = module_is_bitcode(contents) ? process_fork() : -1;
    if (!child) {
        module_parse(path, contents, &command->error);
        _exit(0);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && status)
        command_fail(command, "%s: LLVM could not read it", path);
}

static IrCase *read_program(Command *command, const char *path, const SourceOptions *source) {
    Text contents = {.arena = &command->arena};
    command_require(command, source_read(path, source, NULL, true, &contents, &command->error));
    try_to_read(command, path, &contents);
    contents = settle_module(&(Optimizer){0}, NULL, &contents, &command->arena);
    Module *module = module_parse(path, &contents, &command->error);
    command_require(command, module && module_verify(module, &contents, &command->error));
    if (!module_defines(module, "main"))
        command_fail(command, "%s: it has no @main", path);
    IrCase *program = module_import_program(module, &command->arena, &command->error);
    module_free(module);
    return program;
}

int main(int count, char **words) {
    static Command command = {.name = "ubrun", .usage = usage, .options_come_first = true};
    ProgramOptions run = {.steps = PROGRAM_DEFAULT_STEPS,
                          .megabytes = PROGRAM_DEFAULT_MEGABYTES,
                          .write = write_stream,
                          .read = read_stream};
    SourceOptions source = {0};
    uint64_t release = 0;
    bool counts = false;
    const Option options[] = {
        {"max-steps", "N", "stop after so many instructions (default: 10 billion)", .number = &run.steps,
         .minimum = 1},
        {"max-memory", "MB", "stop once the interpreter holds so much for the program (default: 1024)",
         .number = &run.megabytes, .minimum = 1},
        {"seed", "N", "choose undef, NaNs and addresses at random, from this seed", .number = &run.seed},
        {"no-aliasing", NULL, "do not hold the program to !tbaa and noalias", .flag = &run.ignores_aliasing},
        {"count-steps", NULL, "say at the end how many instructions ran", .flag = &counts},
        {"llvm", "RELEASE", "whose semantics hold (default: 22, or that of --libllvm)", .number = &release,
         .minimum = IR_OLDEST_RELEASE, .maximum = 999},
    };
    command_add_options(&command, options, COUNT_OF(options));
    source_add_options(&command, &source);
    command_parse(&command, count, words);
    release = release ? release : llvm_release_for_rules();
    if (!command.operands.count)
        command_fail(&command, "give a program to run (see --help)");
    run.release = (unsigned)release;
    run.arguments = command.operands;
    IrCase *program = read_program(&command, command.operands.items[0], &source);
    ProgramRun result = program ? interpreter_run(program, &run, &command.arena)
                                : (ProgramRun){PROGRAM_UNSUPPORTED, .why = command.error.message};
    if (fflush(stdout) != 0)
        command_fail(&command, "cannot write the output");
    if (result.end != PROGRAM_EXITED)
        fprintf(stderr, "ubrun: %s\n", interpreter_describe_stop(&result, &command.arena));
    if (counts)
        fprintf(stderr, "ubrun: %s\n", string_counted(&command.arena, result.steps, "step"));
    const int codes[] = {result.code,      EXIT_ABORTED,    EXIT_UNDEFINED,
                         EXIT_UNSUPPORTED, EXIT_PAST_LIMIT, EXIT_PAST_LIMIT};
    return codes[result.end];
}
