/* Keeping the optimizer away from some of a module's functions. */
#include "compiler/cut/cut.h"
#include "compiler/module_inside.h"

static unsigned kind_named(const char *name) {
    return llvm.GetEnumAttributeKindForName(name, strlen(name));
}

static void make_optnone(const Module *module, LLVMValueRef function) {
    static const char *const conflicting[] = {"alwaysinline", "optsize", "minsize", "optdebug"};
    static const char *const added[] = {"optnone", "noinline"};
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    for (size_t i = 0; i < COUNT_OF(conflicting); i++)
        llvm.RemoveEnumAttributeAtIndex(function, whole, kind_named(conflicting[i]));
    for (size_t i = 0; i < COUNT_OF(added); i++)
        llvm.AddAttributeAtIndex(function, whole,
                                 llvm.CreateEnumAttribute(module->context, kind_named(added[i]), 0));
}

const char *module_optimizing_only(const char *module, StringList names, Arena *arena) {
    Text text = text_view(module);
    Module *parsed = module_parse("module", &text, &(Error){.arena = arena});
    StringList all = parsed ? module_functions(parsed, arena) : (StringList){0};
    for (size_t i = 0; i < all.count; i++)
        if (!strings_contain(names, all.items[i]))
            make_optnone(parsed, module_find(parsed, all.items[i]));
    const char *printed = parsed ? module_print(parsed, arena) : NULL;
    module_free(parsed);
    return printed;
}
