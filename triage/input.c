/* LLVM reads the bitcode of all earlier releases, but not all of their text, and no release reads all that a
 * later one prints. So the tools of the release in question convert the file. */
#include "triage/input.h"

#include "compiler/run/installed.h"

static bool convert(const Optimizer *release, const char *tool, const Text *from, Text *to, Arena *arena) {
    const char *program = optimizer_companion(release, tool, arena);
    ProcessResult result;
    if (!program ||
        !process_run(&(StringList){&program, 1, 1}, from, (ProcessLimits){0}, arena, &result,
                     &(Error){.arena = arena}) ||
        !process_succeeded(&result))
        return false;
    *to = result.output;
    return true;
}

/* The optimizer's own release is asked first, then the others, newest first. */
static Module *parse_outdated(const Optimizer *optimizer, const Text *text, InputFile *input, Error *error) {
    Optimizers installed = optimizers_installed(error->arena);
    VEC_PUSH(error->arena, &installed, optimizer_as_program(optimizer));
    for (size_t i = installed.count; i--;)
        if (installed.items[i].release < llvm_release() &&
            convert(&installed.items[i], "llvm-as", text, &input->readable, error->arena))
            return module_parse(input->path, &input->readable, error);
    return NULL;
}

bool input_read(const Triage *triage, const char *path, const Text *contents, InputFile *input,
                Error *error) {
    Optimizer *optimizer = triage->optimizer;
    bool is_program = optimizer->mode == OPT_AS_PROGRAM;
    Text text = *contents;
    *input = (InputFile){path, .readable = text};
    Module *module = module_parse(path, &text, error);
    bool needs_printing = module_is_bitcode(&text); /* by the loaded LLVM */
    if (needs_printing && is_program)
        needs_printing = !convert(optimizer, "llvm-dis", contents, &text, error->arena);
    bool usable = module && (!triage->test || module_verify(module, &text, error));
    if (!module && !needs_printing) {
        bool is_read =
            is_program &&
            optimizer_run_text(optimizer, &verify_pipeline, &text, TIMEOUT_FULL, error->arena).status !=
                OPT_REJECTED;
        module = parse_outdated(optimizer, &text, input, error);
        needs_printing = !is_read && !triage->test;
        usable = is_read || module;
    }
    input->text = module && needs_printing ? module_print(module, error->arena) : text_string(&text);
    module_free(module);
    return usable;
}
