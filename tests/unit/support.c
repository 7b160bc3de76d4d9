#include "compiler/module.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"

#include "tests/unit/support.h"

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

void check_round_trip(const IrCase *subject, unsigned release, Arena *arena) {
    Error error = {.arena = arena};
    const char *text = ir_print(subject, release, arena);
    if (!ir_verify(subject, release, &error))
        fail_msg("%s\n%s", error.message, text);
    IrCase *imported = parse_case(text, ir_entry(subject)->name, arena);
    ir_tidy(imported, IR_DROP_UNUSED);
    if (!ir_equal(subject, imported))
        fail_msg("%s\ncame back as\n%s", text, ir_print(imported, release, arena));
}
