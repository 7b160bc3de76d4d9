/* clang links a program for this machine. One for an emulator is linked as a back end's code is. */
#include "triage/c/clang.h"

#include "base/file.h"
#include "compiler/run/executable.h"
#include "compiler/run/installed.h"

#include <unistd.h>

enum { SECONDS_TO_COMPILE = 30, SECONDS_TO_RUN = 2 };

static void add_target_options(Text *options, LlcOptions target, bool is_foreign) {
    if (is_foreign)
        text_printf(options, " --target=%s-linux-gnu", string_before(options->arena, target.triple, "-"));
    if (*target.cpu)
        text_printf(options, " -m%s=%s",
                    strcmp(target_directory(target.triple, options->arena), "X86") == 0 ? "arch" : "cpu",
                    target.cpu);
    StringList features = string_split(options->arena, target.features, ",");
    for (size_t i = 0; i < features.count; i++)
        text_printf(options, " -Xclang -target-feature -Xclang %s", features.items[i]);
}

Clang clang_for(const Optimizer *optimizer, const LlcOptions *wanted, IrFlags float_flags, Arena *arena) {
    Clang clang = {optimizer_companion(optimizer, "clang", arena), .optimizer = optimizer};
    Text options = text_of(arena, float_flags & IR_NNAN ? " -fno-honor-nans" : "");
    text_add(&options, float_flags & IR_NINF ? " -fno-honor-infinities" : "");
    if (wanted) {
        clang.target = *wanted;
        const Target *target = target_of(clang.target.triple, arena);
        clang.emulated = target && target_is_emulated(target, arena) ? target : NULL;
        add_target_options(&options, clang.target, !target || clang.emulated);
    }
    clang.options = text_string(&options) + (options.length > 0);
    return clang;
}

static bool compile(const Clang *clang, const char *source, const char *options, const char *output,
                    ProcessResult *result, Error *error) {
    Arena *arena = error->arena;
    StringList command = {0};
    VEC_PUSH(arena, &command, clang->program);
    StringList words =
        string_split(arena, string_format(arena, "-w -x c - %s %s -o", clang->options, options), " ");
    for (size_t i = 0; i < words.count; i++)
        VEC_PUSH(arena, &command, words.items[i]);
    VEC_PUSH(arena, &command, output);
    Text input = text_view(source);
    return process_run(&command, &input, (ProcessLimits){.seconds = SECONDS_TO_COMPILE}, arena, result,
                       error) &&
           (process_succeeded(result) ||
            FAIL(error, "clang fails (%s)", process_describe_failure(result, arena)));
}

bool clang_compile(const Clang *clang, const char *source, const char *options, ProcessResult *result,
                   Error *error) {
    return compile(clang, source, options, "-", result, error);
}

static bool run_here(const Clang *clang, const char *source, const char *options, ProcessResult *result,
                     Error *error) {
    Arena *arena = error->arena;
    const char *directory = file_make_temporary_directory("ubhunt-c", error);
    if (!directory)
        return false;
    const char *binary = file_absolute(arena, file_join(arena, directory, "repro"));
    bool ran = compile(clang, source, string_format(arena, "%s -lm", options), binary, result, error) &&
               sandbox_run(&(Sandbox){SECONDS_TO_RUN, .output_megabytes = 1}, &(StringList){&binary, 1, 1},
                           result, error);
    file_remove_tree(directory);
    return ran;
}

static bool run_emulated(const Clang *clang, const char *source, const char *options, ProcessResult *result,
                         Error *error) {
    ProcessResult compiled;
    Executable executable;
    if (!compile(clang, source, string_format(error->arena, "%s -c", options), "-", &compiled, error) ||
        !executable_link(clang->emulated, clang->target, clang->optimizer, &compiled.output, 1, NULL,
                         &executable, error))
        return false;
    bool ran =
        executable_run(&executable, (StringList){0}, (Sandbox){.seconds = SECONDS_TO_RUN}, result, error);
    close(executable.descriptor);
    return ran;
}

bool clang_run(const Clang *clang, const char *source, const char *options, ProcessResult *result,
               Error *error) {
    return (clang->emulated ? run_emulated : run_here)(clang, source, options, result, error);
}
