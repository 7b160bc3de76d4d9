/* A crashing clang leaves preprocessed source, and a script with one `clang -cc1` command. That is only split
 * into words. Its program is not run, and of its options only those are kept that can name no file. */
#include "tools/source.h"

#include "base/file.h"
#include "compiler/program/front_end.h"
#include "compiler/run/installed.h"

static const char options_with_a_value[] =
    "-triple -target-cpu -target-feature -tune-cpu -target-abi -x -mrelocation-model -pic-level -stack-protector";
static const char *const safe_beginnings[] = {
    "-std=",       "-O",        "-ffp-",         "-fgnuc-version=",   "-mframe-pointer=", "-funwind-tables=",
    "-pic-is-pie", "-menable-", "-mreassociate", "-relaxed-aliasing", "-vectorize-"};

void source_add_options(Command *command, SourceOptions *options) {
    const Option table[] = {
        {"cc", "PATH", "the clang for C and C++ (default: the one of the same release), or the rustc",
         .string = &options->compiler},
        {"cc-arg", "A", "an argument for that compiler; may be repeated", .list = &options->arguments},
    };
    command_add_options(command, table, COUNT_OF(table));
}

static bool is_script(const char *path) {
    return string_ends_with(path, ".sh");
}

bool source_needs_compiler(const char *path) {
    return language_of_file(path) != LANGUAGE_IR || is_script(path);
}

/* A switch such as -fwrapv has no value, so it names no file; but it might still write one. */
static bool is_safe_switch(const char *word) {
    for (size_t i = 0; i < COUNT_OF(safe_beginnings); i++)
        if (string_starts_with(word, safe_beginnings[i]))
            return true;
    return string_in_list(
        word,
        "-fwrapv -fwrapv-pointer -fexceptions -fcxx-exceptions -fno-rtti -fmath-errno -ffast-math -ffinite-math-only -fno-signed-zeros "
        "-freciprocal-math -fapprox-func -funsafe-math-optimizations -fno-signed-char -fno-builtin -ffreestanding -fcommon "
        "-funroll-loops -fno-delete-null-pointer-checks -fms-extensions -fblocks -fopenmp -fsized-deallocation -fshort-enums");
}

/* The words of the script's command, from -cc1 on. */
static bool read_script(const char *path, StringList *words, Error *error) {
    Text script = {.arena = error->arena};
    if (!file_read_text(path, &script, error))
        return false;
    StringList lines = string_split(error->arena, text_string(&script), "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        StringList line = {0};
        if (*lines.items[i] != '#' && string_split_shell_words(error->arena, lines.items[i], &line) &&
            line.count > 2 && strcmp(line.items[1], "-cc1") == 0) {
            *words = (StringList){line.items + 1, line.count - 1, 0};
            return true;
        }
    }
    return FAIL(error,
                "%s: it has no `clang -cc1` command, so it is not the script that a crashing clang leaves",
                path);
}

static bool add_script(const char *path, StringList *command, Error *error) {
    Arena *arena = error->arena;
    StringList words = {0};
    if (!read_script(path, &words, error))
        return false;
    VEC_PUSH(arena, command, "-cc1");
    for (size_t i = 1; i + 1 < words.count; i++) {
        bool has_value = string_in_list(words.items[i], options_with_a_value);
        if (has_value || is_safe_switch(words.items[i]))
            VEC_PUSH(arena, command, words.items[i]);
        if (has_value && *words.items[i + 1] != '@')
            VEC_PUSH(arena, command, words.items[++i]);
    }
    const char *source = string_format(arena, "%.*s%s", (int)(file_base_name(path) - path), path,
                                       file_base_name(words.items[words.count - 1]));
    VEC_PUSH(arena, command, file_absolute(arena, source));
    VEC_PUSH(arena, command, "-disable-llvm-passes");
    return file_exists(source) || FAIL(error, "%s: its source, %s, is not beside it", path, source);
}

const char *source_level(const char *path, const SourceOptions *options, Arena *arena) {
    SourceFile file = {path, .language = language_of_file(path)};
    StringList of_script = {0};
    if (is_script(path))
        read_script(path, &of_script, &(Error){.arena = arena});
    strings_add_all(&file.arguments, of_script, arena);
    strings_add_all(&file.arguments, options->arguments, arena);
    return source_file_level(&file, arena);
}

const char *source_find_compiler(const SourceOptions *options, Language language, const Optimizer *optimizer,
                                 Error *error) {
    const char *named = !options->compiler && language == LANGUAGE_RUST ? "rustc" : options->compiler;
    Optimizer loaded;
    if (!named && !optimizer && !optimizer_open(&loaded, (OptConfig){0}, error->arena, error))
        return NULL;
    optimizer = optimizer ? optimizer : &loaded;
    const char *found = named ? file_find_program(error->arena, named)
                              : optimizer_companion(optimizer, "clang", error->arena);
    if (!found && named)
        error_format(error, "%s: no such program", named);
    else if (!found)
        error_format(error, "there is no clang for LLVM %s; install it, or name one with --cc",
                     optimizer->version);
    return found;
}

StringList source_arguments_for(const Optimizer *optimizer, StringList arguments, Arena *arena) {
    StringList all = {0};
    if (optimizer && optimizer->config.triple && *optimizer->config.triple)
        VEC_PUSH(arena, &all, string_format(arena, "--target=%s", optimizer->config.triple));
    strings_add_all(&all, arguments, arena);
    return all;
}

bool source_read(const char *path, const SourceOptions *options, const Optimizer *optimizer, bool with_lines,
                 Text *contents, Error *error) {
    Arena *arena = error->arena;
    if (!source_needs_compiler(path))
        return file_read_text(path, contents, error);
    SourceFile file = {path, language_of_file(path), options->arguments};
    if (file.language != LANGUAGE_RUST)
        file.arguments = source_arguments_for(optimizer, file.arguments, arena);
    const char *compiler = source_find_compiler(options, file.language, optimizer, error);
    if (!compiler || !is_script(path))
        return compiler && front_end_emit_ir(compiler, &file, with_lines, contents, error);
    StringList command = {0};
    VEC_PUSH(arena, &command, compiler);
    if (!add_script(path, &command, error))
        return false;
    strings_add_all(&command, options->arguments, arena);
    strings_add_words(&command, "-emit-llvm -w -o -", arena);
    return front_end_run(&command, path, contents, error);
}
