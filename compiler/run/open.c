/* Opening an optimizer: finding its programs or its library, and asking for its version. */
#include "base/file.h"
#include "compiler/llvm/libraries.h"
#include "compiler/run/optimizer.h"

#include <stdlib.h>

enum { SECONDS_FOR_A_VERSION = 30 };

/* Debian's name for it, if that is the very one that came with the default LLVM. */
static const char *default_program(Arena *arena) {
    const char *path = UBHUNT_LLVM_TOOLS "/opt";
    const char *name = "opt-" UBHUNT_LLVM_RELEASE;
    const char *found = file_find_program(arena, name);
    return found && (file_is_same(found, path) || !file_exists(path)) ? name : path;
}

const char *optimizer_tested_program(const Optimizer *optimizer) {
    if (optimizer->has_stand_ins)
        return optimizer->library;
    return optimizer->config.llc && optimizer->llc ? optimizer->llc : optimizer->program;
}

const char *optimizer_companion(const Optimizer *optimizer, const char *name, Arena *arena) {
    const char *program = file_find_program(arena, optimizer->program);
    const char *path = program ? file_resolve(arena, program) : "";
    const char *beside = string_format(arena, "%.*s%s", (int)(file_base_name(path) - path), path, name);
    const char *found = optimizer->library ? library_program(optimizer->library, name, arena)
                        : *path            ? file_find_program(arena, beside)
                                           : NULL;
    if (found)
        return found;
    return file_find_program(arena,
                             string_format(arena, "%s-%lu", name, strtoul(optimizer->version, NULL, 10)));
}

bool optimizer_is_of_default_llvm(const Optimizer *optimizer, Arena *arena) {
    const char *program = file_find_program(arena, optimizer->program);
    const char *llc = optimizer->config.llc ? file_find_program(arena, optimizer->llc) : NULL;
    return program && file_is_same(program, UBHUNT_LLVM_TOOLS "/opt") &&
           (!llc || file_is_same(llc, UBHUNT_LLVM_TOOLS "/llc"));
}

static bool ask_version(Optimizer *optimizer, Arena *arena, Error *error) {
    const char *program = optimizer->config.llc ? optimizer->llc : optimizer->program;
    const char *tool = optimizer->config.llc ? "llc" : "opt";
    if (!file_find_program(arena, program))
        return FAIL(error, "%s: no such program (--%s takes the name or the path of an %s)", program, tool,
                    tool);
    StringList words = optimizer_launcher(optimizer, program, arena);
    VEC_PUSH(arena, &words, "--version");
    ProcessResult result;
    if (!process_run(&words, &(Text){0}, (ProcessLimits){.seconds = SECONDS_FOR_A_VERSION}, arena, &result,
                     error))
        return false;
    const char *found = strstr(text_string(&result.output), "LLVM version ");
    if (!found && optimizer->has_stand_ins)
        return FAIL(error, "%s", string_first_line(arena, text_string(&result.errors)));
    if (!found)
        return FAIL(error, "%s: not an %s: --version names no LLVM version", program, tool);
    found += strlen("LLVM version ");
    optimizer->version =
        arena_substring(arena, found, strspn(found, "0123456789.abcdefghijklmnopqrstuvwxyz-"));
    return true;
}

static uint64_t stamp_of(const Optimizer *optimizer, Arena *arena) {
    const char *path = optimizer->library ? optimizer->library
                                          : file_find_program(arena, optimizer_tested_program(optimizer));
    return path ? file_stamp(path) : 0;
}

/* Of `opt` and `llc`, the one that was not asked for is that of the same release. */
static void choose_other_program(Optimizer *optimizer, Arena *arena) {
    const char *given = optimizer->config.llc;
    if (given &&
        (llvm_library() || !file_is_same(file_find_program(arena, given), UBHUNT_LLVM_TOOLS "/llc"))) {
        optimizer->mode = OPT_AS_PROGRAM;
        optimizer->program = given;
        const char *opt = optimizer_companion(optimizer, "opt", arena);
        optimizer->program = opt ? opt : "opt";
    }
    const char *llc = optimizer_companion(optimizer, "llc", arena);
    const char *name = string_format(arena, "llc-%lu", strtoul(optimizer->version, NULL, 10));
    const char *on_path = file_find_program(arena, name);
    optimizer->llc = !llc || (on_path && file_is_same(on_path, llc)) ? name : llc;
    optimizer->llc = given ? given : optimizer->llc;
}

static bool open_programs(Optimizer *optimizer, Arena *arena, Error *error) {
    optimizer->program = optimizer->config.program ? optimizer->config.program : default_program(arena);
    optimizer->llc = optimizer->config.llc;
    if ((optimizer->mode == OPT_AS_PROGRAM || optimizer->llc) && !ask_version(optimizer, arena, error))
        return false;
    choose_other_program(optimizer, arena);
    return true;
}

/* With a library, "llc" means its own back end, and so does the llc in its prefix. */
static bool names_own_back_end(const char *library, const char *llc, Arena *arena) {
    const char *own = library_program(library, "llc", arena);
    const char *given = file_find_program(arena, llc);
    return strcmp(llc, "llc") == 0 || file_is_same(llc, library) ||
           (own && given && file_is_same(own, given)) ||
           (!given && strcmp(llc, string_format(arena, "llc-%u", llvm_release())) == 0);
}

static bool open_library(Optimizer *optimizer, const char *library, Arena *arena, Error *error) {
    optimizer->library = library;
    optimizer->program = library_program(library, "opt", arena);
    optimizer->llc = library_program(library, "llc", arena);
    optimizer->has_stand_ins = !optimizer->program || !optimizer->llc;
    if (optimizer->has_stand_ins) {
        optimizer->program = file_beside_own_program(arena, "ubhunt-libopt");
        optimizer->llc = file_beside_own_program(arena, "ubhunt-libllc");
    }
    if (optimizer->has_stand_ins && opt_loads_plugin(&optimizer->config))
        return FAIL(error, "%s has no opt beside it, and only an opt can load a plugin; name one with --opt",
                    library);
    if (llvm_library() && file_is_same(library, llvm_library()))
        return true;
    optimizer->mode = OPT_AS_PROGRAM;
    return ask_version(optimizer, arena, error);
}

static bool open_compiler(Optimizer *optimizer, Arena *arena, Error *error) {
    const OptConfig *config = &optimizer->config;
    const char *library = config->library ? config->library : llvm_library();
    if (library && !llvm_is_default_library(library) && !config->program &&
        (!config->llc || names_own_back_end(library, config->llc, arena)))
        return open_library(optimizer, library, arena, error);
    if (config->library && config->llc && strcmp(config->llc, "llc") == 0 &&
        llvm_is_default_library(config->library))
        optimizer->config.llc = UBHUNT_LLVM_TOOLS "/llc";
    optimizer->mode = llvm_library() ? OPT_AS_PROGRAM : optimizer->mode;
    return open_programs(optimizer, arena, error);
}

bool optimizer_open(Optimizer *optimizer, OptConfig config, Arena *arena, Error *error) {
    /* Symbolizing a stack through libLLVM takes seconds, and the plain dump names the functions too. */
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
    config.seconds = config.seconds > 0 ? config.seconds : (double)OPT_DEFAULT_SECONDS;
    /* Only a program takes all of opt's arguments. */
    *optimizer = (Optimizer){.config = config,
                             .mode = config.program || config.arguments.count ? OPT_AS_PROGRAM : OPT_IN_CHILD,
                             .version = llvm_version()};
    if (!open_compiler(optimizer, arena, error))
        return false;
    optimizer->stamp = stamp_of(optimizer, arena);
    unsigned long major = strtoul(optimizer->version, NULL, 10);
    optimizer->newer_than_known = major > IR_NEWEST_RELEASE;
    optimizer->release = optimizer->newer_than_known ? IR_NEWEST_RELEASE : (unsigned)major;
    return major >= IR_OLDEST_RELEASE ||
           FAIL(error, "%s is LLVM %s; the oldest that is supported is %d",
                optimizer_tested_program(optimizer), optimizer->version, IR_OLDEST_RELEASE);
}

bool optimizer_is_unchanged(const Optimizer *optimizer, bool asks_version, Error *error) {
    Optimizer now = *optimizer;
    bool same = stamp_of(optimizer, error->arena) == optimizer->stamp &&
                (!asks_version || optimizer->mode != OPT_AS_PROGRAM ||
                 (ask_version(&now, error->arena, error) && strcmp(now.version, optimizer->version) == 0));
    return same ||
           FAIL(error,
                "%s was rebuilt, replaced or removed, so it may no longer be LLVM %s; run the command again",
                optimizer_tested_program(optimizer), optimizer->version);
}
