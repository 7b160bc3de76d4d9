/* Parse, then import each selected function, or else sketch it. */
#include "compiler/cases.h"

#include "compiler/import/importer.h"
#include "compiler/run/batch.h"

static bool is_selected(CaseSelection selection, size_t index, const char *name) {
    return selection == READ_EVERY_FUNCTION || index == 0 ||
           (selection == READ_BATCH_ENTRIES && *batch_suffix(name));
}

static IrCase *if_accepted(IrCase *imported, const CaseRequest *request, Error *why) {
    return imported && (!request->accepts || request->accepts(request->state, imported, why)) ? imported
                                                                                              : NULL;
}

static ImportedFunction read_function(Module *module, const char *name, const CaseRequest *request,
                                      Arena *arena) {
    bool is_batch = request->selection == READ_BATCH_ENTRIES;
    Error why = {.arena = arena};
    ImportedFunction function = {
        name,
        if_accepted(module_import(module, name, is_batch ? batch_suffix(name) : "", arena, &why), request,
                    &why),
        why.message, NULL};
    if (function.exact && is_batch)
        ir_entry(function.exact)->name = "f";
    if (!function.exact && request->sketch_filter)
        function.sketch =
            if_accepted(import_sketch(module, name, request->sketch_filter, arena), request, &why);
    return function;
}

bool cases_read(const Text *module, CaseRequest request, ImportedModule *imported, Error *error) {
    Arena *arena = error->arena;
    Module *parsed = module_parse(request.name ? request.name : "module", module, error);
    bool valid = parsed && (!request.verifies || module_verify(parsed, module, error));
    StringList names = valid ? module_functions(parsed, arena) : (StringList){0};
    *imported = (ImportedModule){.defined = names.count};
    if (names.count)
        parsed->callee_limit =
            request.callee_instructions + (request.shared_callee_instructions / names.count);
    for (size_t i = 0; i < names.count; i++)
        if (is_selected(request.selection, i, names.items[i]))
            VEC_PUSH(arena, &imported->functions, read_function(parsed, names.items[i], &request, arena));
    module_free(parsed);
    return valid;
}

IrCases cases_read_own(const Text *module, CaseSelection selection, Arena *arena) {
    ImportedModule imported;
    cases_read(module, (CaseRequest){.selection = selection}, &imported, &(Error){.arena = arena});
    IrCases cases = {0};
    for (size_t i = 0; i < imported.functions.count; i++)
        if (imported.functions.items[i].exact)
            VEC_PUSH(arena, &cases, imported.functions.items[i].exact);
    return cases;
}
