/* Reading a file in the syntax of any release. LLVM reads the bitcode of all earlier ones, but not all of
 * their text, and none reads what a later one prints. So the tools of the release in question convert it. */
#include "tools/reduce/job.h"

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
static Module *parse_outdated(Work *work, const Text *text) {
    Optimizers installed = optimizers_installed(work->arena);
    VEC_PUSH(work->arena, &installed, *work->job->optimizer);
    for (size_t i = installed.count; i--;)
        if (installed.items[i].release < llvm_linked_release() &&
            convert(&installed.items[i], "llvm-as", text, &work->readable, work->arena))
            return module_parse(work->job->path, &work->readable, &work->error);
    return NULL;
}

static bool optimizer_reads(const Work *work, const Text *text) {
    return work->job->optimizer->external &&
           optimizer_run_text(work->job->optimizer, "verify", text, work->arena).status != OPT_REJECTED;
}

bool input_read(Work *work) {
    const ReduceJob *job = work->job;
    Text text = work->readable = ir_decode_text(&job->contents, work->arena);
    Module *module = module_parse(job->path, &text, &work->error);
    bool needs_printing = module_is_bitcode(&text); /* by the linked LLVM */
    if (needs_printing && job->optimizer->external)
        needs_printing = !convert(job->optimizer, "llvm-dis", &work->readable, &text, work->arena);
    bool usable = module && (!job->test || module_verify(module, &text, &work->error));
    if (!module && !needs_printing) {
        bool is_read = optimizer_reads(work, &text);
        module = parse_outdated(work, &text);
        needs_printing = !is_read && !job->test;
        usable = is_read || module;
    }
    work->original = module && needs_printing ? module_print(module, work->arena) : text_string(&text);
    module_free(module);
    return usable;
}
