/* A run never sees the user's own files, only copies; and every run has the same directory, so that its name
 * cannot matter. */
#include "compiler/program/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"

#include <signal.h>

enum { OUTPUT_MEGABYTES = 256, MOST_SHOWN = 80 };

/* A file keeps its path if that lies below the working directory. */
static const char *name_of_copy(const char *path, Arena *arena) {
    const char *here = file_join(arena, file_absolute(arena, "."), "");
    const char *whole = file_absolute(arena, path);
    return string_starts_with(whole, here) ? whole + strlen(here) : file_base_name(whole);
}

static bool copy_into(const char *directory, const char *path, Error *error) {
    Arena *arena = error->arena;
    StringList files = {0};
    if (!file_is_directory(path))
        VEC_PUSH(arena, &files, path);
    else if (!file_walk(path, arena, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const char *copy =
            file_absolute(arena, string_format(arena, "%s/%s/%s", directory, name_of_copy(path, arena),
                                               files.items[i] + strlen(path)));
        if (!file_make_directory(file_absolute(arena, file_join(arena, copy, "..")), error) ||
            !file_copy(files.items[i], copy, error))
            return false;
    }
    return true;
}

static uint64_t hash_of_files(const char *directory, Arena *arena) {
    StringList paths = {0};
    Error error = {.arena = arena};
    uint64_t hash = 0;
    file_walk(directory, arena, &paths, &error);
    for (size_t i = 0; i < paths.count; i++) {
        Text contents = text_of(arena, paths.items[i]);
        file_read(paths.items[i], &contents, &error);
        hash = hash_bytes(hash, contents.bytes, contents.length);
    }
    return hash;
}

/* An argument that names one of the files names its copy. */
static StringList arguments_of(const RunInputs *inputs, Arena *arena) {
    StringList arguments = {0};
    for (size_t i = 0; i < inputs->arguments.count; i++) {
        const char *word = inputs->arguments.items[i];
        VEC_PUSH(arena, &arguments, strings_contain(inputs->files, word) ? name_of_copy(word, arena) : word);
    }
    return arguments;
}

/* The shared libraries that the user has named, and the directories in which the linker was to look. */
static StringList libraries_of(const ProgramSources *sources, Arena *arena) {
    StringList paths = {0};
    for (size_t i = 0; i < sources->link_arguments.count; i++) {
        const char *word = sources->link_arguments.items[i];
        if (string_starts_with(word, "-L") || (*word != '-' && strstr(word, ".so")))
            VEC_PUSH(arena, &paths, word + (*word == '-' ? strlen("-L") : 0));
    }
    return paths;
}

bool native_run(const ProgramSources *sources, Binary binary, Sandbox sandbox, NativeRun *run, Error *error) {
    Arena *arena = error->arena;
    const RunInputs *inputs = &sources->run;
    bool is_ready = file_make_directory(sandbox.directory, error);
    for (size_t i = 0; is_ready && i < inputs->files.count; i++)
        is_ready = copy_into(sandbox.directory, inputs->files.items[i], error);
    sandbox.input = inputs->input;
    sandbox.readable = libraries_of(sources, arena);
    sandbox.output_megabytes = OUTPUT_MEGABYTES;
    StringList command = {0};
    if (binary.path)
        VEC_PUSH(arena, &command, binary.path);
    strings_add_all(&command, arguments_of(inputs, arena), arena);
    double start = clock_now();
    bool ran = is_ready && (binary.path ? sandbox_run(&sandbox, &command, &run->end, error)
                                        : target_run(binary.executable, command, sandbox, &run->end, error));
    run->seconds = clock_now() - start;
    run->files = hash_of_files(sandbox.directory, arena);
    file_remove_tree(sandbox.directory);
    return ran;
}

static bool texts_equal(const Text *one, const Text *other) {
    return one->length == other->length &&
           (!one->length || memcmp(one->bytes, other->bytes, one->length) == 0);
}

static bool ends_equal(const NativeRun *one, const NativeRun *other) {
    return one->end.end == other->end.end &&
           (one->end.code == other->end.code || one->end.end > PROCESS_SIGNALLED);
}

bool native_runs_equal(const NativeRun *one, const NativeRun *other, Strictness strictness) {
    bool has_same_output = one->files == other->files && texts_equal(&one->end.output, &other->end.output);
    return ends_equal(one, other) && (strictness == COMPARE_END || has_same_output) &&
           (strictness != COMPARE_ALL || texts_equal(&one->end.errors, &other->end.errors));
}

bool native_run_is_whole(const NativeRun *run) {
    return run->end.end == PROCESS_EXITED || (run->end.end == PROCESS_SIGNALLED && run->end.code == SIGABRT);
}

const char *native_describe_end(const NativeRun *run, Arena *arena) {
    switch (run->end.end) {
    case PROCESS_EXITED:
        return string_format(arena, "exits with code %d", run->end.code);
    case PROCESS_TIMED_OUT:
        return string_format(arena, "has not ended after %.0f s", run->seconds);
    case PROCESS_OUT_OF_MEMORY:
        return "runs out of memory";
    case PROCESS_TOO_MUCH_OUTPUT:
        return "does not stop writing";
    default:
        return string_format(arena, "ends with %s", process_describe_end(&run->end, arena));
    }
}

/* What a stream has from that place to the end of the line, as plain text. */
static const char *shown_from(const Text *stream, size_t start, Arena *arena) {
    if (start >= stream->length)
        return "nothing";
    Text shown = text_of(arena, "`");
    for (size_t i = start; i < stream->length && i < start + MOST_SHOWN && stream->bytes[i] != '\n'; i++) {
        unsigned char byte = (unsigned char)stream->bytes[i];
        text_printf(&shown, byte < ' ' || byte > '~' || byte == '`' ? "\\x%02x" : "%c", byte);
    }
    text_add_char(&shown, '`');
    return text_string(&shown);
}

const char *native_describe_change(const NativeRun *first, const NativeRun *second, const char *then,
                                   Arena *arena) {
    if (!ends_equal(first, second))
        return string_format(arena, "The program %s, but %s it %s.", native_describe_end(first, arena), then,
                             native_describe_end(second, arena));
    bool is_in_output = !texts_equal(&first->end.output, &second->end.output);
    if (!is_in_output && first->files != second->files)
        return string_format(arena, "The program writes other files %s.", then);
    const Text *one = is_in_output ? &first->end.output : &first->end.errors;
    const Text *other = is_in_output ? &second->end.output : &second->end.errors;
    size_t line = 1;
    size_t start = 0;
    size_t same = 0;
    for (; same < one->length && same < other->length && one->bytes[same] == other->bytes[same]; same++) {
        line += one->bytes[same] == '\n';
        start = one->bytes[same] == '\n' ? same + 1 : start;
    }
    start = same - start < MOST_SHOWN ? start : same - (MOST_SHOWN / 2);
    return string_format(arena, "In line %zu of its %s, the program prints %s, but %s it prints %s.", line,
                         is_in_output ? "output" : "standard error", shown_from(one, start, arena), then,
                         shown_from(other, start, arena));
}
