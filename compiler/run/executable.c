/* Programs are linked by lld, and started through the dynamic loader of the target's own C library. */
#include "compiler/run/executable.h"

#include "base/file.h"
#include "compiler/module_inside.h"
#include "compiler/run/constructors.h"
#include "compiler/run/loaded.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { LINKER_SECONDS = 60, OUTPUT_MEGABYTES = 256 };

static const char *library_directory(const Target *target, Arena *arena) {
    return string_format(arena, target_is_emulated(target, arena) ? "/usr/%s/lib" : "/usr/lib/%s",
                         target->system);
}

/* Its path from the root; or NULL. */
static const char *find_emulator(const Target *target, Error *error) {
    const char *name = target_emulator(target, error->arena);
    const char *path = file_find_program(error->arena, name);
    if (!path)
        error_format(error, "there is no %s to run the compiled code with; install qemu-user", name);
    return path ? file_absolute(error->arena, path) : NULL;
}

/* RISC-V code must work with any vectors that are at least as long as it assumes. The shortest show the most
 * faults. */
static const char *emulated_cpu(const Target *target, LlcOptions options, Arena *arena) {
    bool may_assume_more =
        strcmp(target->names, "riscv64") == 0 && (*options.cpu || strstr(options.features, "+zvl"));
    return may_assume_more
               ? string_format(arena, "%s,vlen=%d", target->emulated_cpu, TARGET_LONGEST_EMULATED_VECTOR)
               : target->emulated_cpu;
}

/* An older lld may not know what a newer compiler emits, so that of the loaded LLVM comes first. */
const char *executable_find_linker(const Optimizer *optimizer, Arena *arena) {
    const char *linker = file_find_program(arena, UBHUNT_LLVM_TOOLS "/ld.lld");
    linker = linker ? linker : optimizer_companion(optimizer, "ld.lld", arena);
    return linker ? linker : file_find_program(arena, "ld.lld");
}

static const char libraries[] = "crt1.o libc.so.6 libc_nonshared.a libm.so.6 libgcc_s.so.1";

/* False if the linker, the C library or the emulator is missing. */
static bool check_tools(const Target *target, const Optimizer *optimizer, Error *error) {
    Arena *arena = error->arena;
    if (!executable_find_linker(optimizer, arena))
        return FAIL(error, "there is no ld.lld to link the compiled code with; install lld-%u",
                    llvm_release());
    if (target_is_emulated(target, arena) && !find_emulator(target, error))
        return false;
    StringList names = string_split(arena, libraries, " ");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(arena, library_directory(target, arena), names.items[i]);
        if (!file_exists(path))
            return FAIL(error, "there is no %s to link the compiled code with; install %s", path,
                        target->packages);
    }
    return true;
}

bool executable_compile(Optimizer *optimizer, LlcOptions options, const char *module, Text *object,
                        Error *error) {
    options.emits_object = true;
    if (optimizer->release < IR_SINCE_OPAQUE_POINTERS)
        VEC_PUSH(error->arena, &options.others, "-opaque-pointers");
    Text text = text_view(constructors_into_sections(module, error->arena));
    OptResult result = optimizer_run_text(optimizer, pipeline_of_llc(options, error->arena), &text,
                                          TIMEOUT_FULL, error->arena);
    *object = result.output;
    return result.status == OPT_DONE || FAIL(error, "the program cannot be compiled: %s", result.detail);
}

/* The names that lld's messages call undefined. */
static StringList undefined_symbols(const char *log, Arena *arena) {
    static const char marker[] = "undefined symbol: ";
    StringList names = {0};
    for (const char *at = log; (at = strstr(at, marker)); at++)
        VEC_PUSH(arena, &names, string_first_line(arena, at + strlen(marker)));
    return names;
}

static bool link_with(StringList *command, const char *stand_in, ProcessResult *result, Error *error) {
    Arena *arena = error->arena;
    if (!process_run(command, &(Text){0}, (ProcessLimits){.seconds = LINKER_SECONDS}, arena, result, error))
        return false;
    StringList undefined =
        stand_in ? undefined_symbols(text_string(&result->errors), arena) : (StringList){0};
    for (size_t i = 0; i < undefined.count; i++)
        VEC_PUSH(arena, command, string_format(arena, "--defsym=%s=%s", undefined.items[i], stand_in));
    if (undefined.count)
        return link_with(command, NULL, result, error);
    return process_succeeded(result) ||
           FAIL(error, "the code cannot be linked: %s", process_describe_failure(result, arena));
}

bool executable_link(const Target *target, LlcOptions options, const Optimizer *optimizer,
                     const Text *objects, size_t count, const char *stand_in, Executable *executable,
                     Error *error) {
    Arena *arena = error->arena;
    if (!check_tools(target, optimizer, error))
        return false;
    const char *directory = library_directory(target, arena);
    StringList command = {0};
    VEC_PUSH(arena, &command, executable_find_linker(optimizer, arena));
    string_split_shell_words(
        arena, "-o - --threads=1 --error-limit=0 --no-demangle --allow-shlib-undefined -dynamic-linker",
        &command);
    VEC_PUSH(arena, &command, file_join(arena, directory, target->loader));
    int *files = ARENA_NEW(arena, int, count);
    for (size_t i = 0; i < count; i++) {
        files[i] = process_share_bytes(&objects[i]);
        VEC_PUSH(arena, &command, process_shared_path(files[i], arena));
    }
    StringList names = string_split(arena, libraries, " ");
    for (size_t i = 0; i < names.count; i++)
        VEC_PUSH(arena, &command, file_join(arena, directory, names.items[i]));
    ProcessResult result;
    bool linked = link_with(&command, stand_in, &result, error);
    for (size_t i = 0; i < count; i++)
        close(files[i]);
    *executable = (Executable){target, emulated_cpu(target, options, arena),
                               linked ? process_share_bytes(&result.output) : -1};
    return linked &&
           (executable->descriptor >= 0 || FAIL(error, "the program cannot be kept: %s", strerror(errno)));
}

bool executable_run(const Executable *executable, StringList arguments, Sandbox sandbox,
                    ProcessResult *result, Error *error) {
    Arena *arena = error->arena;
    const Target *target = executable->target;
    const char *directory = library_directory(target, arena);
    const char *emulator = target_is_emulated(target, arena) ? find_emulator(target, error) : "";
    if (!emulator)
        return false;
    const char *words[] = {emulator,
                           "-cpu",
                           executable->emulated_cpu,
                           file_join(arena, directory, target->loader),
                           "--library-path",
                           directory,
                           sandbox_lend(&sandbox, executable->descriptor, arena)};
    StringList command = {0};
    for (size_t i = *emulator ? 0 : 3; i < COUNT_OF(words); i++)
        VEC_PUSH(arena, &command, words[i]);
    strings_add_all(&command, arguments, arena);
    VEC_PUSH(arena, &sandbox.readable, directory);
    const char *installed = *emulator ? file_resolve(arena, file_find_program(arena, emulator)) : "";
    if (*installed) /* it may have libraries of its own, as in a conda prefix */
        VEC_PUSH(arena, &sandbox.readable,
                 string_format(arena, "%.*s../lib", (int)(file_base_name(installed) - installed), installed));
    sandbox.output_megabytes = OUTPUT_MEGABYTES;
    return sandbox_run(&sandbox, &command, result, error);
}

const char *executable_describe_running(const Target *target, LlcOptions options, Arena *arena) {
    if (!target_is_emulated(target, arena))
        return "cc -no-pie program.o -lm -o program\n./program";
    return string_format(arena, "%s-gcc -static program.o -lm -o program\nqemu-%s -cpu %s program",
                         target->system, target->emulator, emulated_cpu(target, options, arena));
}
