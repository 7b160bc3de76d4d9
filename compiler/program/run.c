/* A run never sees the user's own files, only copies; and every run has the same directory, so that its name
 * cannot matter. */
#include "compiler/program/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "compiler/run/executable.h"

#include <signal.h>

enum { OUTPUT_MEGABYTES = 256 };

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
    bool ran =
        is_ready && (binary.path ? sandbox_run(&sandbox, &command, &run->end, error)
                                 : executable_run(binary.executable, command, sandbox, &run->end, error));
    run->seconds = clock_now() - start;
    run->files = hash_of_files(sandbox.directory, arena);
    file_remove_tree(sandbox.directory);
    return ran;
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
