#include "compiler/module.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "triage/judge.h"

#include "tests/unit/support.h"
#include <stdlib.h>

IrCase *parse_case(const char *text, const char *name, Arena *arena) {
    Error error = {.arena = arena};
    Text contents = text_of(arena, text);
    Module *module = module_parse("test", &contents, &error);
    IrCase *subject = module && module_verify(module, &contents, &error)
                          ? module_import(module, name, "", arena, &error)
                          : NULL;
    module_free(module);
    if (!subject)
        fail_msg("%s\n%s", error.message, text);
    return subject;
}

static IrCase *case_with_body(const char *body, Arena *arena) {
    return parse_case(string_format(arena, "define i8 @f(i8 %%x, i8 %%y) {\n%s\nret i8 %%r\n}", body), "f",
                      arena);
}

Finding wrong_fold(const char *source, const char *target, Arena *arena) {
    return (Finding){FAILURE_MISCOMPILE,
                     JUDGE_REFINEMENT,
                     {.ir = case_with_body(source, arena)},
                     IR_DEFAULT_RELEASE,
                     pipeline_parse("instcombine", arena),
                     .result = {.target = case_with_body(target, arena)},
                     .verdict = {.kind = VERDICT_UNKNOWN},
                     .needs_undef = ANSWER_NO};
}

void check_round_trip(const IrCase *subject, unsigned release, Arena *arena) {
    Error error = {.arena = arena};
    const char *text = ir_print(subject, release, arena);
    if (!ir_verify(subject, release, &error))
        fail_msg("%s\n%s", error.message, text);
    IrCase *imported = parse_case(text, ir_entry(subject)->name, arena);
    ir_tidy(imported, IR_DROP_UNUSED);
    for (size_t f = 1; f < imported->functions.count && f < subject->functions.count; f++)
        if (string_starts_with(subject->functions.items[f]->name,
                               "llvm.")) /* LLVM gives an intrinsic its attributes */
            imported->functions.items[f] = subject->functions.items[f];
    if (!ir_equal(subject, imported))
        fail_msg("%s\ncame back as\n%s", text, ir_print(imported, release, arena));
}

__attribute__((constructor)) static void load_llvm(void) {
    static Arena arena;
    if (!llvm_load(NULL, &(Error){.arena = &arena}))
        abort();
}
