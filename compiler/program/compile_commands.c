/* A command in the database is only split into words. Its program is not run, and the options that write a
 * file or load code into the compiler are left out. So is -O0: a debugging build's database is used to ask
 * about the optimized one. */
#include "base/file.h"
#include "base/json.h"
#include "compiler/program/sources.h"

static const char dropped_with_value[] =
    "-o -MF -MT -MQ -MJ -B -Xclang -Xpreprocessor -mllvm --config --serialize-diagnostics -dependency-file";
static const char *const dropped_beginnings[] = {"-M",
                                                 "-W",
                                                 "-g",
                                                 "-o",
                                                 "-B",
                                                 "-flto",
                                                 "-fplugin",
                                                 "-fpass-plugin",
                                                 "-fprofile",
                                                 "-fcoverage",
                                                 "-ftest-coverage",
                                                 "--coverage",
                                                 "-fsanitize",
                                                 "-ftime-trace",
                                                 "-fdiagnostics",
                                                 "-fsave-optimization",
                                                 "-foptimization-record",
                                                 "-fstack-usage",
                                                 "-fcrash-diagnostics",
                                                 "-fproc-stat",
                                                 "-save-",
                                                 "--save-",
                                                 "--config",
                                                 "-Xclang",
                                                 "-mllvm",
                                                 "@"};

static bool is_dropped(const char *word) {
    for (size_t i = 0; i < COUNT_OF(dropped_beginnings); i++)
        if (string_starts_with(word, dropped_beginnings[i]))
            return true;
    return string_in_list(word, "-c -S -O0 --");
}

static const char *path_from(const char *directory, const char *name, Arena *arena) {
    return file_absolute(arena, *name == '/' ? name : file_join(arena, directory, name));
}

/* Before its options, a command has the compiler, and maybe a launcher such as ccache. */
static StringList kept_arguments(StringList words, const char *directory, const char *file, Arena *arena) {
    StringList kept = {0};
    VEC_PUSH(arena, &kept, string_format(arena, "-working-directory=%s", directory));
    size_t i = 0;
    while (i < words.count && *words.items[i] != '-')
        i++;
    for (; i < words.count; i++) {
        const char *word = words.items[i];
        if (string_in_list(word, dropped_with_value))
            i++;
        else if (string_starts_with(word, "-Wp,-D") || string_starts_with(word, "-Wp,-U"))
            VEC_PUSH(arena, &kept, word + strlen("-Wp,"));
        else if (!is_dropped(word) && strcmp(path_from(directory, word, arena), file) != 0)
            VEC_PUSH(arena, &kept, word);
    }
    return kept;
}

static bool has_file(const ProgramSources *sources, const char *path) {
    for (size_t i = 0; i < sources->files.count; i++)
        if (file_is_same(sources->files.items[i].path, path))
            return true;
    return false;
}

static bool add_entry(ProgramSources *sources, const json_t *entry, const char *database, StringList wanted,
                      Error *error) {
    Arena *arena = error->arena;
    const char *directory = json_get_string(entry, "directory", arena);
    const char *name = json_get_string(entry, "file", arena);
    const char *command = json_get_string(entry, "command", arena);
    StringList words = json_get_strings(entry, "arguments", arena);
    if (!directory || !name ||
        (!words.count && !(command && string_split_shell_words(arena, command, &words))))
        return FAIL(error, "it needs a \"directory\", a \"file\", and \"arguments\" or a \"command\"");
    directory = path_from(file_join(arena, file_absolute(arena, database), ".."), directory, arena);
    const char *path = path_from(directory, name, arena);
    bool is_wanted = !wanted.count;
    for (size_t i = 0; i < wanted.count; i++)
        is_wanted |= file_is_same(wanted.items[i], path);
    if (!is_wanted || has_file(sources, path))
        return true;
    Language language = language_of_file(path);
    if (language != LANGUAGE_C && language != LANGUAGE_CXX)
        return FAIL(
            error,
            "%s is neither C nor C++; name the files to build after the database, and give this one's object with --link-arg",
            name);
    if (!file_is_regular(path))
        return FAIL(error, "there is no file %s", path);
    VEC_PUSH(arena, &sources->files,
             (SourceFile){path, language, kept_arguments(words, directory, path, arena)});
    return true;
}

bool sources_add_database(ProgramSources *sources, const char *path, StringList wanted, Error *error) {
    Text text = {.arena = error->arena};
    if (!file_read_text(path, &text, error))
        return false;
    json_error_t fault;
    json_t *entries = json_loadb(text_string(&text), text.length, 0, &fault);
    if (!entries)
        return FAIL(error, "%s:%d: %s", path, fault.line, fault.text);
    size_t count = json_array_size(entries);
    size_t read = 0;
    while (read < count && add_entry(sources, json_array_get(entries, read), path, wanted, error))
        read++;
    json_decref(entries);
    if (read < count)
        return FAIL(error, "%s: entry %zu: %s", path, read + 1, error->message);
    for (size_t i = 0; i < wanted.count; i++)
        if (!has_file(sources, wanted.items[i]))
            return FAIL(error, "%s: it has no command for %s", path, wanted.items[i]);
    return count || FAIL(error, "%s: it is not a list of commands, or it is empty", path);
}
