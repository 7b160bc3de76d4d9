/* Finding the releases of LLVM that this machine has, and their programs. */
#include "compiler/run/installed.h"

#include "base/file.h"
#include "compiler/llvm/libraries.h"

#include <stdlib.h>

enum { RELEASES_AHEAD = 12 }; /* so many after the newest that we know are looked for too */

static int compare_versions(const void *one, const void *other) {
    return strverscmp(((const Optimizer *)one)->version, ((const Optimizer *)other)->version);
}

static void add_if_new(Optimizers *found, OptConfig config, Arena *arena) {
    const char *path = config.library ? config.library : file_find_program(arena, config.program);
    Optimizer optimizer;
    for (size_t i = 0; path && i < found->count; i++)
        if (file_is_same(path, file_find_program(arena, found->items[i].program)))
            return;
    if (!path || !optimizer_open(&optimizer, config, arena, &(Error){.arena = arena}))
        return;
    for (size_t i = 0; i < found->count; i++)
        if (strcmp(found->items[i].version, optimizer.version) == 0)
            return;
    VEC_PUSH(arena, found, optimizer_as_program(&optimizer));
}

Optimizers optimizers_installed(Arena *arena) {
    Optimizers found = {0};
    for (unsigned release = IR_OLDEST_RELEASE; release <= IR_NEWEST_RELEASE + RELEASES_AHEAD; release++)
        add_if_new(&found, (OptConfig){.program = string_format(arena, "opt-%u", release)}, arena);
    add_if_new(&found, (OptConfig){.program = "opt"}, arena);
    StringList libraries = llvm_installed_libraries(arena);
    for (size_t i = 0; i < libraries.count; i++)
        add_if_new(&found, (OptConfig){.library = libraries.items[i]}, arena);
    if (found.count)
        qsort(found.items, found.count, sizeof(Optimizer), compare_versions);
    return found;
}
