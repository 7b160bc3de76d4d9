/* Taking a module apart into cases. */
#include "ir/verify.h"
#include "tools/reduce/job.h"

#include <stdlib.h>

/* Each case holds a copy of all that it calls, which along a chain of calls would be quadratic. So the cases
 * share an allowance, and one that needs more is only sketched. */
enum { ALLOWANCE_FOR_CALLEES = 100000, LEAST_SHARE = 16, LIKELY_CASES = 4 };

static int compare_cases(const void *one, const void *other) {
    const IrCase *first = *(IrCase *const *)one;
    const IrCase *second = *(IrCase *const *)other;
    size_t sizes[] = {ir_instruction_count(first), ir_instruction_count(second)};
    return sizes[0] != sizes[1] ? (sizes[0] > sizes[1]) - (sizes[0] < sizes[1])
                                : strcmp(ir_entry(first)->name, ir_entry(second)->name);
}

static void sort_cases(IrCases cases) {
    if (cases.count)
        qsort((void *)cases.items, cases.count, sizeof *cases.items, compare_cases);
}

bool cases_read(const char *name, const Text *module, unsigned release, ModuleCases *cases, Error *error) {
    Arena *arena = error->arena;
    Module *parsed = module_parse(name, module, error);
    bool valid = parsed && module_verify(parsed, module, error);
    StringList names = valid ? module_functions(parsed, arena) : (StringList){0};
    *cases = (ModuleCases){.functions = names.count};
    if (names.count)
        module_limit_callees(parsed, LEAST_SHARE + (ALLOWANCE_FOR_CALLEES / names.count));
    for (size_t i = 0; i < names.count; i++) {
        Error why = {.arena = arena};
        IrCase *subject = module_import(parsed, names.items[i], "", arena, &why);
        if (subject && (release >= llvm_linked_release() || ir_verify(subject, release, &why))) {
            VEC_PUSH(arena, &cases->exact, subject);
            continue;
        }
        if (!cases->unsupported)
            cases->unsupported =
                subject ? why.message : string_format(arena, "@%s has %s", names.items[i], why.message);
        subject = module_import_sketch(parsed, names.items[i], arena);
        if (subject && ir_verify(subject, release, &why))
            VEC_PUSH(arena, &cases->sketches, subject);
    }
    module_free(parsed);
    sort_cases(cases->exact);
    sort_cases(cases->sketches);
    return valid;
}

IrCases cases_likely(const char *module, unsigned release, Arena *arena) {
    Text text = text_of(arena, module);
    ModuleCases cases;
    cases_read("module", &text, release, &cases, &(Error){.arena = arena});
    for (size_t i = 0; i < cases.sketches.count; i++)
        VEC_PUSH(arena, &cases.exact, cases.sketches.items[i]);
    return cases.functions <= LIKELY_CASES ? cases.exact : (IrCases){0};
}
