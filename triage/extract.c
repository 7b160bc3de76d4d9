/* Each case holds a copy of all that it calls, which along a chain of calls would be quadratic. So the cases
 * share an allowance, and one that needs more is only sketched. */
#include "triage/extract.h"

#include "compiler/cases.h"
#include "ir/verify.h"
#include "oracle/support.h"

#include <stdlib.h>

enum { ALLOWANCE_FOR_CALLEES = 100000, LEAST_SHARE = 16 };

typedef struct {
    JudgeId judge;
    unsigned release;
} Requirements;

static bool meets_requirements(void *state, IrCase *imported, Error *why) {
    const Requirements *required = state;
    return judge_supports(required->judge, (Subject){.ir = imported}, why) &&
           ir_verify(imported, required->release, why);
}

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

bool extract_cases(const char *name, const Text *module, JudgeId judge, unsigned release,
                   ExtractedCases *cases, Error *error) {
    Arena *arena = error->arena;
    CaseRequest request = {name,
                           READ_EVERY_FUNCTION,
                           .verifies = true,
                           .callee_instructions = LEAST_SHARE,
                           .shared_callee_instructions = ALLOWANCE_FOR_CALLEES,
                           .accepts = meets_requirements,
                           .state = &(Requirements){judge, release},
                           .sketch_filter = oracle_supports_value};
    ImportedModule imported;
    bool valid = cases_read(module, request, &imported, error);
    *cases = (ExtractedCases){.functions = imported.defined};
    for (size_t i = 0; i < imported.functions.count; i++) {
        const ImportedFunction *function = &imported.functions.items[i];
        if (function->exact)
            VEC_PUSH(arena, &cases->exact, function->exact);
        else if (!cases->unsupported)
            cases->unsupported = *function->refusal == '@'
                                     ? function->refusal
                                     : string_format(arena, "@%s has %s", function->name, function->refusal);
        if (function->sketch)
            VEC_PUSH(arena, &cases->sketches, function->sketch);
    }
    sort_cases(cases->exact);
    sort_cases(cases->sketches);
    return valid;
}
