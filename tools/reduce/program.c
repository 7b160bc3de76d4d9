/* A program is compiled with line tables, so that a fault can be given a line. A file without a main is not.
 */
#include "tools/reduce/program.h"

#include "base/file.h"
#include "compiler/program/front_end.h"
#include "oracle/behaviour.h"

#include <stdio.h>

static const char *library_of_rustc(Command *command, void *state) {
    const BuildOptions *options = state;
    if (!command->operands.count || language_of_file(command->operands.items[0]) != LANGUAGE_RUST)
        return NULL;
    const char *rustc = source_find_compiler(&options->source, LANGUAGE_RUST, NULL, &command->error);
    const char *toolchain = rustc ? front_end_rust_toolchain(rustc, &command->error) : NULL;
    if (!toolchain)
        command_fail(command, "%s: Rust needs its rustc: %s", command->operands.items[0],
                     command->error.message);
    /* A distribution's rustc uses the system's LLVM. */
    return file_exists(file_join(&command->arena, toolchain, "lib/rustlib/components")) ? toolchain : NULL;
}

void program_add_options(Command *command, BuildOptions *options, ProgramSources *program) {
    const Option table[] = {
        {"link-arg", "A", "an argument for linking the program, such as -lz; may be repeated",
         .list = &program->link_arguments},
        {"run-arg", "A", "an argument for the program; may be repeated", .list = &program->run.arguments,
         .may_be_empty = true},
        {"run-stdin", "FILE", "the program's standard input", .string = &options->input},
        {"run-file", "FILE", "a file or a directory that the program reads; may be repeated",
         .list = &program->run.files},
    };
    source_add_options(command, &options->source);
    command_add_options(command, table, COUNT_OF(table));
    command->library_for_operands = library_of_rustc;
    command->state = options;
}

/* The program runs in another directory, and may be linked against libraries in this one. */
static void settle_link_arguments(StringList *arguments, Arena *arena) {
    for (size_t i = 0, count = arguments->count; i < count; i++) {
        const char *word = arguments->items[i];
        bool is_directory = string_starts_with(word, "-L") && word[strlen("-L")];
        if (!is_directory && (*word == '-' || !file_is_regular(word)))
            continue;
        const char *path = file_absolute(arena, is_directory ? word + strlen("-L") : word);
        arguments->items[i] = is_directory ? string_format(arena, "-L%s", path) : path;
        const char *words[] = {"-Xlinker", "-rpath", "-Xlinker",
                               is_directory ? path : file_absolute(arena, file_join(arena, path, ".."))};
        strings_add_all(arguments, (StringList){words, COUNT_OF(words), 0}, arena);
    }
}

static void take_run_inputs(Command *command, const BuildOptions *options, RunInputs *run) {
    run->input.arena = &command->arena;
    if (options->input)
        command_require(command, file_read(options->input, &run->input, &command->error));
    for (size_t i = 0; i < run->files.count; i++)
        if (!file_is_regular(run->files.items[i]) && !file_is_directory(run->files.items[i]))
            command_fail(command, "--run-file %s: no such file or directory", run->files.items[i]);
}

void program_take_operands(Command *command, const BuildOptions *options, ReduceJob *job) {
    Arena *arena = &command->arena;
    ProgramSources *program = &job->program;
    StringList operands = command->operands;
    if (!operands.count)
        command_fail(command, "give a file to reduce (see --help)");
    job->path = operands.items[0];
    bool is_database = string_ends_with(job->path, ".json");
    if (is_database)
        command_require(command, sources_add_database(program, job->path,
                                                      (StringList){operands.items + 1, operands.count - 1, 0},
                                                      &command->error));
    for (size_t i = 0; !is_database && i < operands.count; i++) {
        Language language = language_of_file(operands.items[i]);
        if (i && string_in_list(file_extension(arena, operands.items[i]), ".o .a .so"))
            VEC_PUSH(arena, &program->link_arguments, operands.items[i]);
        else if (operands.count > 1 && language != LANGUAGE_C && language != LANGUAGE_CXX &&
                 (i || language != LANGUAGE_RUST))
            command_fail(command,
                         "give one file to reduce, or the files of one program in C or C++; %s is neither",
                         operands.items[i]);
        else
            VEC_PUSH(arena, &program->files, (SourceFile){operands.items[i], .language = language});
    }
    if (program->files.count > 1 && sources_have(program, LANGUAGE_RUST))
        command_fail(command, "give only the main file of a program in Rust; rustc finds its modules");
    for (size_t i = 0; i < program->files.count; i++)
        strings_add_all(&program->files.items[i].arguments, options->source.arguments, arena);
    take_run_inputs(command, options, &program->run);
    settle_link_arguments(&program->link_arguments, arena);
    job->needs_machine = program->files.count > 1 || program->link_arguments.count ||
                         program->run.arguments.count || program->run.files.count || options->input;
    if (job->needs_machine && job->test.program)
        command_fail(
            command,
            "--test decides what fails, so it takes one file, and none of the options for building and running a program");
}

/* A database may come from a build with gcc. False unless the error is clang's complaint about one of its
 * options. */
static bool drop_unknown_option(Command *command, const ReduceJob *job, const SourceFile *file) {
    const char *complaint = string_ends_with(job->path, ".json")
                                ? strstr(command->error.message, "error: unknown argument")
                                : NULL;
    const char *option = complaint && strchr(complaint, '\'')
                             ? string_before(&command->arena, strchr(complaint, '\'') + 1, "'")
                             : NULL;
    if (!option || !strings_contain(file->arguments, option))
        return false;
    fprintf(stderr, "ubreduce: note: clang does not know %s, so that is left out\n", option);
    for (size_t i = 0; i < job->program.files.count; i++) {
        StringList *arguments = &job->program.files.items[i].arguments;
        size_t kept = 0;
        for (size_t k = 0; k < arguments->count; k++)
            if (strcmp(arguments->items[k], option) != 0)
                arguments->items[kept++] = arguments->items[k];
        arguments->count = kept;
    }
    return true;
}

static Text emit_ir(Command *command, const ReduceJob *job, const SourceFile *file, bool with_lines) {
    Text module = {.arena = &command->arena};
    if (job->progress >= 0)
        fprintf(stderr, "\r\033[KCompiling %s\r", file_base_name(file->path));
    while (!front_end_emit_ir(job->program.compiler, file, with_lines, &module, &command->error))
        command_require(command, drop_unknown_option(command, job, file));
    return module;
}

void program_read(Command *command, const BuildOptions *options, ReduceJob *job) {
    ProgramSources *program = &job->program;
    const SourceFile *first = program->files.items;
    program->compiler =
        source_find_compiler(&options->source, first->language, job->optimizer, &command->error);
    if (first->language == LANGUAGE_IR) {
        command_require(command, source_read(job->path, &options->source, job->optimizer, false,
                                             &job->contents, &command->error));
        return;
    }
    command_require(command, program->compiler);
    for (size_t i = 0; first->language != LANGUAGE_RUST && i < program->files.count; i++)
        program->files.items[i].arguments =
            source_arguments_for(job->optimizer, program->files.items[i].arguments, &command->arena);
    job->contents = emit_ir(command, job, first, !job->test.program);
    for (size_t i = 1; i < program->files.count; i++) {
        Text module = emit_ir(command, job, &first[i], true);
        VEC_PUSH(&command->arena, &job->modules, text_string(&module));
    }
    bool has_main = behaviour_has_main(text_string(&job->contents));
    job->needs_machine |= first->language == LANGUAGE_RUST && has_main;
    if (!has_main && !job->needs_machine && !job->test.program)
        job->contents = emit_ir(command, job, first, false);
}

void program_require_apart(Command *command, const BuildOptions *options, const ReduceJob *job,
                           const char *path, const char *option) {
    Arena *arena = &command->arena;
    const ProgramSources *program = &job->program;
    StringList inputs = {0};
    for (size_t i = 0; i < program->files.count; i++)
        if (strcmp(program->files.items[i].path, job->path) != 0)
            VEC_PUSH(arena, &inputs, program->files.items[i].path);
    strings_add_all(&inputs, program->link_arguments, arena);
    if (options->input)
        VEC_PUSH(arena, &inputs, options->input);
    for (size_t i = 0; i < inputs.count; i++)
        if (file_is_regular(path) && file_is_same(inputs.items[i], path))
            command_fail(command, "%s: the result would overwrite it; name another place with %s", path,
                         option);
    for (const char *at = file_absolute(arena, path); strcmp(at, "/") != 0;
         at = file_absolute(arena, file_join(arena, at, "..")))
        for (size_t i = 0; i < program->run.files.count; i++)
            if (file_is_same(program->run.files.items[i], at))
                command_fail(command, "%s: writing it would change --run-file %s; name another place with %s",
                             path, program->run.files.items[i], option);
}
