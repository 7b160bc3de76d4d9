/* A crashing clang leaves preprocessed source, and a script with one `clang -cc1` command. That is only split
 * into words. Its program is not run, and of its options only those are kept that can name no file. */
#include "tools/source.h"

#include "base/file.h"
#include "base/process.h"
#include "compiler/run/installed.h"

enum { SECONDS_TO_COMPILE = 600 };

static const char options_with_a_value[] =
    "-triple -target-cpu -target-feature -tune-cpu -target-abi -x -mrelocation-model -pic-level -stack-protector";
static const char *const safe_beginnings[] = {
    "-std=",       "-O",        "-ffp-",         "-fgnuc-version=",   "-mframe-pointer=", "-funwind-tables=",
    "-pic-is-pie", "-menable-", "-mreassociate", "-relaxed-aliasing", "-vectorize-"};

void source_add_options(Command *command, SourceOptions *options) {
    const Option table[] = {
        {"cc", "PATH", "the clang for C and C++ (default: the one of the same release)",
         .string = &options->compiler},
        {"cc-arg", "A", "an argument for clang; may be repeated", .list = &options->arguments},
    };
    command_add_options(command, table, COUNT_OF(table));
}

bool source_needs_compiler(const char *path) {
    const char *extension = strrchr(file_base_name(path), '.');
    return extension && string_in_list(extension, ".c .i .cc .cpp .cxx .c++ .C .CC .CPP .CXX .ii .sh");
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
    StringList lists[] = {{0}, options->arguments};
    const char *level = "O2";
    if (string_ends_with(path, ".sh"))
        read_script(path, &lists[0], &(Error){.arena = arena});
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        for (size_t i = 0; i < lists[k].count; i++)
            level =
                string_in_list(lists[k].items[i], "-O0 -O1 -O2 -O3 -Os -Oz") ? lists[k].items[i] + 1 : level;
    return level;
}

static void add_words(StringList *command, StringList words, Arena *arena) {
    for (size_t i = 0; i < words.count; i++)
        VEC_PUSH(arena, command, words.items[i]);
}

static const char *find_compiler(const SourceOptions *options, const Optimizer *optimizer, Error *error) {
    Optimizer loaded;
    if (!optimizer && !optimizer_open(&loaded, (OptConfig){0}, error->arena, error))
        return NULL;
    optimizer = optimizer ? optimizer : &loaded;
    const char *found = options->compiler ? file_find_program(error->arena, options->compiler)
                                          : optimizer_companion(optimizer, "clang", error->arena);
    if (!found && options->compiler)
        error_format(error, "%s: no such program", options->compiler);
    else if (!found)
        error_format(error, "there is no clang for LLVM %s; install it, or name one with --cc",
                     optimizer->version);
    return found;
}

bool source_read(const char *path, const SourceOptions *options, const Optimizer *optimizer, bool with_lines,
                 Text *contents, Error *error) {
    Arena *arena = error->arena;
    if (!source_needs_compiler(path))
        return file_read_text(path, contents, error);
    const char *compiler = find_compiler(options, optimizer, error);
    StringList command = {0};
    VEC_PUSH(arena, &command, compiler);
    bool is_script = string_ends_with(path, ".sh");
    if (!compiler ||
        (is_script ? !add_script(path, &command, error) : !file_read(path, &(Text){.arena = arena}, error)))
        return false;
    if (!is_script) {
        add_words(&command,
                  string_split(
                      arena,
                      with_lines
                          ? "-O2 -Xclang -disable-llvm-passes -S -gline-tables-only -fno-discard-value-names"
                          : "-O2 -Xclang -disable-llvm-passes -S",
                      " "),
                  arena);
        VEC_PUSH(arena, &command, *path == '-' || *path == '@' ? file_absolute(arena, path) : path);
    }
    add_words(&command, options->arguments, arena);
    add_words(&command, string_split(arena, "-emit-llvm -w -o -", " "), arena);
    ProcessResult result;
    if (!process_run(&command, &(Text){0}, (ProcessLimits){.seconds = SECONDS_TO_COMPILE}, arena, &result,
                     error))
        return false;
    *contents = result.output;
    if (process_succeeded(&result))
        return true;
    StringList lines = string_split(arena, text_string(&result.errors), "\n");
    for (size_t i = 0; result.end == PROCESS_EXITED && i < lines.count; i++)
        if (strstr(lines.items[i], "error: "))
            return FAIL(error, "%s", lines.items[i]);
    return FAIL(error, "%s: clang fails before it has made any IR (%s), so the fault is in its front end",
                path, process_describe_failure(&result, arena));
}
