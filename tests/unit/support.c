#include "ir/module.h"

#include "tests/unit/support.h"

IrCase *parse_case(const char *text, const char *name, Arena *arena) {
    Error error = {.arena = arena};
    Text contents = text_of(arena, text);
    IrModule *module = ir_module_parse("test", &contents, &error);
    IrCase *subject = module && ir_module_verify(module, &contents, &error)
                          ? ir_import(module, name, "", arena, &error)
                          : NULL;
    ir_module_free(module);
    if (!subject)
        fail_msg("%s\n%s", error.message, text);
    return subject;
}
