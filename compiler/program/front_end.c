/* Runs clang or rustc on a user's program. Programs are not position-independent, because llc's code is not
 * unless it is told. */
#include "compiler/program/front_end.h"

#include "base/file.h"
#include "base/process.h"
#include "compiler/run/targets.h"

enum { SECONDS_TO_COMPILE = 600 };

bool front_end_run(const StringList *command, const char *path, Text *output, Error *error) {
    Arena *arena = error->arena;
    ProcessResult result;
    if (!process_run(command, &(Text){0}, (ProcessLimits){.seconds = SECONDS_TO_COMPILE}, arena, &result,
                     error))
        return false;
    if (output)
        *output = result.output;
    if (process_succeeded(&result))
        return true;
    StringList lines = string_split(arena, text_string(&result.errors), "\n");
    for (size_t i = 0; result.end == PROCESS_EXITED && i < lines.count; i++)
        if (strstr(lines.items[i], "error: ") || strstr(lines.items[i], "error["))
            return FAIL(error, "%s", lines.items[i]);
    return FAIL(error, "%s: %s fails before it has made any IR (%s), so the fault is in its front end", path,
                language_of_file(path) == LANGUAGE_RUST ? "rustc" : "clang",
                process_describe_failure(&result, arena));
}

static bool has_word_with(StringList words, const char *beginning) {
    for (size_t i = 0; i < words.count; i++)
        if (string_starts_with(words.items[i], beginning))
            return true;
    return false;
}

/* Debian keeps the headers of another target where clang looks only if that target's gcc is installed. */
static void add_headers_of_target(StringList *command, StringList arguments, Arena *arena) {
    const Target *target = NULL;
    for (size_t i = 0; i < arguments.count; i++)
        if (string_starts_with(arguments.items[i], "--target="))
            target = target_of(arguments.items[i] + strlen("--target="), arena);
        else if (i && strcmp(arguments.items[i - 1], "-target") == 0)
            target = target_of(arguments.items[i], arena);
    if (target && target_is_emulated(target, arena) && !has_word_with(arguments, "--sysroot"))
        VEC_PUSH(arena, command, string_format(arena, "-isystem/usr/%s/include", target->system));
}

static StringList command_for(const char *compiler, const SourceFile *file, const char *options,
                              Arena *arena) {
    StringList command = {0};
    VEC_PUSH(arena, &command, compiler);
    if (file->language != LANGUAGE_RUST) {
        strings_add_words(&command, "-O2 -w", arena);
    } else {
        strings_add_words(
            &command, "--crate-name=program -Awarnings --error-format=short -Ccodegen-units=1 -Copt-level=3",
            arena);
        if (!has_word_with(file->arguments, "--edition"))
            VEC_PUSH(arena, &command, "--edition=2021");
    }
    strings_add_all(&command, file->arguments, arena);
    if (file->language != LANGUAGE_RUST)
        add_headers_of_target(&command, file->arguments, arena);
    VEC_PUSH(arena, &command,
             *file->path == '-' || *file->path == '@' ? file_absolute(arena, file->path) : file->path);
    strings_add_words(&command, options, arena);
    return command;
}

bool front_end_emit_ir(const char *compiler, const SourceFile *file, bool with_lines, Text *ir,
                       Error *error) {
    bool is_rust = file->language == LANGUAGE_RUST;
    const char *scratch = is_rust ? file_make_temporary_directory("ubhunt-rust", error) : NULL;
    if (!file_read(file->path, &(Text){.arena = error->arena}, error) || (is_rust && !scratch))
        return false;
    StringList command = command_for(compiler, file,
                                     is_rust ? "-Cno-prepopulate-passes --emit=llvm-ir --out-dir"
                                             : "-Xclang -disable-llvm-passes -S -emit-llvm -o -",
                                     error->arena);
    if (scratch)
        VEC_PUSH(error->arena, &command, scratch);
    if (with_lines)
        strings_add_words(&command,
                          is_rust ? "-Cdebuginfo=line-tables-only"
                                  : "-gline-tables-only -fno-discard-value-names",
                          error->arena);
    bool is_made = front_end_run(&command, file->path, ir, error) &&
                   (!scratch || file_read(file_join(error->arena, scratch, "program.ll"), ir, error));
    if (scratch)
        file_remove_tree(scratch);
    return is_made;
}

static void add_rust_link_arguments(StringList *command, const ProgramSources *sources, Arena *arena) {
    for (size_t i = 0; i < sources->link_arguments.count; i++)
        VEC_PUSH(arena, command, string_format(arena, "-Clink-arg=%s", sources->link_arguments.items[i]));
}

/* rustc prints the command after some variables of its environment. Of the objects in it, one is the crate's.
 */
static bool link_command_of_rustc(const ProgramSources *sources, const char *directory, LinkCommand *link,
                                  Error *error) {
    Arena *arena = error->arena;
    const SourceFile *file = sources->files.items;
    StringList command = command_for(
        sources->compiler, file,
        "-Cno-prepopulate-passes -Cdebuginfo=line-tables-only -Csave-temps --print=link-args --out-dir",
        arena);
    VEC_PUSH(arena, &command, file_join(arena, directory, "for-linking"));
    add_rust_link_arguments(&command, sources, arena);
    Text printed;
    StringList words = {0};
    if (!front_end_run(&command, file->path, &printed, error))
        return false;
    string_split_shell_words(arena, text_string(&printed), &words);
    StringList *list = &link->before;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (string_ends_with(word, "-cgu.0.rcgu.o"))
            list = &link->after;
        else if (strcmp(word, "-o") == 0)
            i++;
        else if (link->before.count || !strchr(word, '='))
            VEC_PUSH(arena, list, strcmp(word, "-pie") == 0 ? "-no-pie" : word);
    }
    return link->after.count || FAIL(error, "%s: rustc does not say how it links the program", file->path);
}

static LinkCommand link_command_of_clang(const ProgramSources *sources, Arena *arena) {
    static const char matter_when_linking[] = "-pthread -fopenmp -m32 -ffast-math -Ofast -stdlib=libc++";
    LinkCommand link = {0};
    VEC_PUSH(arena, &link.before, sources->compiler);
    if (sources_have(sources, LANGUAGE_CXX) || sources_have(sources, LANGUAGE_IR))
        strings_add_words(&link.before, "--driver-mode=g++ -Wl,--as-needed", arena);
    StringList arguments = sources->files.items[0].arguments;
    for (size_t i = 0; i < arguments.count; i++)
        if (string_in_list(arguments.items[i], matter_when_linking) ||
            string_starts_with(arguments.items[i], "-l"))
            VEC_PUSH(arena, &link.after, arguments.items[i]);
    strings_add_all(&link.after, sources->link_arguments, arena);
    strings_add_words(&link.after, "-no-pie -lm", arena);
    return link;
}

bool front_end_link_command(const ProgramSources *sources, const char *linker, const char *directory,
                            LinkCommand *command, Error *error) {
    *command = (LinkCommand){0};
    if (sources_have(sources, LANGUAGE_RUST))
        return link_command_of_rustc(sources, directory, command, error);
    *command = link_command_of_clang(sources, error->arena);
    if (linker)
        VEC_PUSH(error->arena, &command->after, string_format(error->arena, "--ld-path=%s", linker));
    return true;
}

bool front_end_build(const ProgramSources *sources, const char *options, const char *directory,
                     const char *binary, Error *error) {
    Arena *arena = error->arena;
    const SourceFile *first = sources->files.items;
    StringList command;
    if (first->language == LANGUAGE_RUST) {
        command = command_for(sources->compiler, first, options, arena);
        add_rust_link_arguments(&command, sources, arena);
    } else {
        LinkCommand link = link_command_of_clang(sources, arena);
        command = link.before;
        for (size_t i = 0; i < sources->files.count; i++) {
            const char *object = file_join(arena, directory, string_format(arena, "built%zu.o", i));
            StringList compile =
                command_for(sources->compiler, &first[i], string_format(arena, "%s -c -o", options), arena);
            VEC_PUSH(arena, &compile, object);
            if (!front_end_run(&compile, first[i].path, NULL, error))
                return false;
            VEC_PUSH(arena, &command, object);
        }
        strings_add_words(&command, options, arena);
        for (size_t i = 0; i < link.after.count; i++) /* the sanitizers need the dynamic loader */
            if (!strstr(options, "-fsanitize=") ||
                !string_in_list(link.after.items[i], "-static --static -static-pie"))
                VEC_PUSH(arena, &command, link.after.items[i]);
    }
    VEC_PUSH(arena, &command, "-o");
    VEC_PUSH(arena, &command, binary);
    return front_end_run(&command, first->path, NULL, error);
}

const char *front_end_rust_toolchain(const char *rustc, Error *error) {
    const char *words[] = {rustc, "--print=sysroot"};
    Text printed;
    return front_end_run(&(StringList){words, COUNT_OF(words), 0}, rustc, &printed, error)
               ? string_first_line(error->arena, text_string(&printed))
               : NULL;
}
