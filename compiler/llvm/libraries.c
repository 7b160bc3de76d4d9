/* A library goes by several names, of which some are links and some are linker scripts. */
#include "compiler/llvm/libraries.h"

#include "base/file.h"
#include "compiler/llvm/load.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_LINKER_SCRIPT = 1024 };

/* Appends the distinct libraries in the directory. */
static void add_libraries_in(const char *directory, StringList *libraries, Arena *arena) {
    StringList names = {0};
    file_list(directory, arena, &names, &(Error){.arena = arena});
    for (size_t i = 0; i < names.count; i++) {
        if ((!string_starts_with(names.items[i], "libLLVM.so") &&
             !string_starts_with(names.items[i], "libLLVM-")) ||
            !strstr(names.items[i], ".so") || string_starts_with(names.items[i], "libLLVM-C"))
            continue;
        const char *path = file_resolve(arena, file_join(arena, directory, names.items[i]));
        struct stat about;
        if (stat(path, &about) == 0 && about.st_size > LARGEST_LINKER_SCRIPT &&
            !strings_contain(*libraries, path))
            VEC_PUSH(arena, libraries, path);
    }
}

static const char *home_of_releases(Arena *arena) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    return data && *data ? file_join(arena, data, "ubhunt")
                         : file_join(arena, home ? home : "/", ".local/share/ubhunt");
}

StringList llvm_installed_libraries(Arena *arena) {
    StringList libraries = {0};
    StringList prefixes = {0};
    file_list(home_of_releases(arena), arena, &prefixes, &(Error){.arena = arena});
    for (size_t i = 0; i < prefixes.count; i++)
        add_libraries_in(string_format(arena, "%s/%s/lib", home_of_releases(arena), prefixes.items[i]),
                         &libraries, arena);
    const char *path = getenv("PATH");
    StringList directories = string_split(arena, path ? path : "", ":");
    for (size_t i = 0; i < directories.count; i++)
        if (*directories.items[i] == '/')
            add_libraries_in(file_join(arena, directories.items[i], "../lib"), &libraries, arena);
    return libraries;
}

unsigned long library_release(const char *path) {
    const char *name = file_base_name(path);
    return strtoul(name + strcspn(name, "0123456789"), NULL, 10);
}

/* The system's own libraries lie beside the default one. */
static const char *find_release(const char *number, Error *error) {
    Arena *arena = error->arena;
    StringList libraries = llvm_installed_libraries(arena);
    const char *usual = file_resolve(arena, UBHUNT_LLVM_LIBRARY);
    if (*usual)
        add_libraries_in(arena_substring(arena, usual, (size_t)(file_base_name(usual) - usual)), &libraries,
                         arena);
    for (size_t i = 0; i < libraries.count; i++)
        if (library_release(libraries.items[i]) == strtoul(number, NULL, 10))
            return libraries.items[i];
    error_format(
        error,
        "no library of LLVM %s is installed; give its path, or install it with: micromamba create -y -p "
        "%s/llvm-%s -c conda-forge libllvm%s clang-%s",
        number, home_of_releases(arena), number, number, number);
    return NULL;
}

const char *llvm_find_library(const char *given, Error *error) {
    static const char *const places[] = {"lib", "lib64", "."};
    Arena *arena = error->arena;
    if (*given && !given[strspn(given, "0123456789")] && !file_exists(given))
        return find_release(given, error);
    struct stat about;
    if (stat(given, &about) != 0) {
        error_format(error, "%s: no such file; --libllvm takes a library, its prefix, or a release's number",
                     given);
        return NULL;
    }
    if (!S_ISDIR(about.st_mode) && (about.st_size > LARGEST_LINKER_SCRIPT || !strstr(given, "libLLVM")))
        return file_resolve(arena, given);
    const char *directory = S_ISDIR(about.st_mode)
                                ? given
                                : string_format(arena, "%.*s.", (int)(file_base_name(given) - given), given);
    StringList libraries = {0};
    for (size_t i = 0; i < COUNT_OF(places) && !libraries.count; i++)
        add_libraries_in(file_join(arena, directory, places[i]), &libraries, arena);
    if (libraries.count == 1)
        return libraries.items[0];
    if (libraries.count)
        error_format(error, "%s: it holds several libraries; name one of %s", given,
                     string_listed(arena, libraries));
    else
        error_format(error, "%s: it holds no libLLVM; a build with no shared library is tested with --opt",
                     given);
    return NULL;
}

const char *library_program(const char *library, const char *name, Arena *arena) {
    const char *directory = arena_substring(arena, library, (size_t)(file_base_name(library) - library));
    unsigned long release = library_release(library);
    StringList places = {0};
    VEC_PUSH(arena, &places, string_format(arena, "%s../bin/%s", directory, name));
    VEC_PUSH(arena, &places, string_format(arena, "%s../bin/%s-%lu", directory, name, release));
    VEC_PUSH(arena, &places,
             string_format(arena, "%s../llvm-%lu/bin/%s", directory, release, name)); /* Debian */
    StringList hosts = {0};
    file_list(file_join(arena, directory, "rustlib"), arena, &hosts, &(Error){.arena = arena});
    for (size_t i = 0; i < hosts.count; i++)
        VEC_PUSH(arena, &places,
                 string_format(arena, "%srustlib/%s/bin/%s", directory, hosts.items[i], name));
    /* A system's own prefix holds the programs of many releases. */
    for (size_t i = string_starts_with(directory, "/usr/lib") && !strstr(directory, "/llvm");
         i < places.count; i++)
        if (file_find_program(arena, places.items[i]))
            return file_absolute(arena, places.items[i]);
    return NULL;
}
