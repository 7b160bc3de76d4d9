/* Releases differ in the layout that they give a triple, and before LLVM 18 opt gives it none. So an external
 * opt is asked. */
#include "compiler/setup/settle.h"

#include "compiler/pipeline/llc.h"
#include "compiler/run/loaded.h"
#include "compiler/setup/run_line.h"

static const char *layout_from_opt(const Optimizer *optimizer, const char *triple, Arena *arena) {
    const char *loaded = loaded_layout(triple, arena); /* which is empty without a back end for the triple */
    if (*loaded && (optimizer->mode != OPT_AS_PROGRAM || !optimizer->config.program))
        return loaded;
    Optimizer program = optimizer_as_program(optimizer);
    Text module = header_with_target(&(Text){0}, (ModuleTarget){triple, ""}, arena);
    OptResult result = optimizer_run_text(&program, &verify_pipeline, &module, TIMEOUT_FULL, arena);
    return header_target(&result.output, arena).layout;
}

ModuleTarget settle_target(const Optimizer *optimizer, const Pipeline *pipeline, ModuleTarget own,
                           Arena *arena) {
    if (pipeline && pipeline->llc.triple) {
        const char *triple = pipeline->llc.triple;
        const char *layout = loaded_layout(triple, arena);
        return (ModuleTarget){triple, *layout ? layout : own.layout};
    }
    const char *triple = optimizer->config.triple ? optimizer->config.triple : own.triple;
    if ((pipeline && arguments_have(optimizer->config.arguments, "data-layout")) || (*triple && !*own.layout))
        return (ModuleTarget){triple, layout_from_opt(optimizer, triple, arena)};
    return (ModuleTarget){triple, own.layout};
}

bool settle_check(const Optimizer *optimizer, ModuleTarget settled, Error *error) {
    if (*settled.layout || !*settled.triple || *loaded_layout(settled.triple, error->arena) ||
        string_starts_with(settled.triple, "unknown"))
        return true;
    return FAIL(error,
                "LLVM %s has no data layout for the triple '%s'; correct it, or add `target datalayout`",
                optimizer->version, settled.triple);
}

const char *settle_file_triple(const Optimizer *optimizer, const Text *file, Arena *arena) {
    const char *own = header_triple(file, arena);
    OptPipes pipes = own || !optimizer->config.llc ? (OptPipes){0} : run_lines_read(file, "llc", arena);
    for (size_t pipe = 0; !own && pipe < pipes.count; pipe++)
        for (size_t i = 0; !own && i < pipes.items[pipe].items[0].count; i++)
            own = argument_value(pipes.items[pipe].items[0], &i, "mtriple");
    return own;
}

Text settle_module(const Optimizer *optimizer, const Pipeline *pipeline, const Text *module, Arena *arena) {
    ModuleTarget own = header_target(module, arena);
    ModuleTarget settled = settle_target(optimizer, pipeline, own, arena);
    return header_is_same(own, settled) ? *module : header_with_target(module, settled, arena);
}

Text settle_empty_module(const Optimizer *optimizer, bool has_body, Arena *arena) {
    Text module = text_view(has_body ? "define void @f() {\n  ret void\n}\n" : "declare void @f()\n");
    const char *triple = optimizer->config.file_triple;
    return header_with_target(&module, (ModuleTarget){triple ? triple : "", ""}, arena);
}
