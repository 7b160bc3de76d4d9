/* Comparing what two modules say of themselves: their target, their assembly, and the metadata that the back
 * end or the linker acts on. */
#include "compiler/differences.h"
#include "compiler/module_inside.h"

static const char *assembly_of(const Module *module, Arena *arena) {
    size_t length = 0;
    const char *text = llvm.GetModuleInlineAsm(module->module, &length);
    return arena_substring(arena, text, length);
}

static const char *triple_of(const Module *module, Arena *arena) {
    return llvm_take_message(llvm.NormalizeTargetTriple(llvm.GetTarget(module->module)), arena);
}

/* LLVM prints an inner node by its number, which differs from module to module. */
static void print_metadata(Text *text, LLVMValueRef metadata, unsigned depth) {
    enum { DEEPEST = 4 }; /* a node may hold itself */
    if (!metadata || depth == DEEPEST)
        return;
    if (llvm.IsAConstant(metadata) || llvm.GetMDString(metadata, &(unsigned){0})) {
        text_add(text, llvm_take_message(llvm.PrintValueToString(metadata), text->arena));
        return;
    }
    unsigned count = llvm.GetMDNodeNumOperands(metadata);
    LLVMValueRef *operands = ARENA_NEW(text->arena, LLVMValueRef, count);
    llvm.GetMDNodeOperands(metadata, operands);
    for (unsigned i = 0; i < count; i++) {
        text_add(text, i ? ", " : "{");
        print_metadata(text, operands[i], depth + 1);
    }
    text_add(text, "}");
}

/* The optimizer adds and drops the flags that only describe the code. */
static StringList entries_of(const Module *module, const char *name, Arena *arena) {
    unsigned count = llvm.GetNamedMetadataNumOperands(module->module, name);
    LLVMValueRef *nodes = ARENA_NEW(arena, LLVMValueRef, count);
    llvm.GetNamedMetadataOperands(module->module, name, nodes);
    StringList entries = {0};
    for (unsigned i = 0; i < count; i++) {
        Text text = {.arena = arena};
        print_metadata(&text, nodes[i], 0);
        const char *entry = text_string(&text);
        if (!strstr(entry, "!\"CG Profile\"") && !strstr(entry, "!\"debug-info-") &&
            !strstr(entry, "!\"Debug Info "))
            VEC_PUSH(arena, &entries, entry);
    }
    return entries;
}

static bool includes(StringList whole, StringList part) {
    for (size_t i = 0; i < part.count; i++)
        if (!strings_contain(whole, part.items[i]))
            return false;
    return true;
}

void module_compare_settings(Module *source, Module *target, ModuleDifferences *found, Arena *arena) {
    static const char *const lists[] = {"llvm.module.flags", "llvm.linker.options",
                                        "llvm.dependent-libraries"};
    const char *changed = "it has changed";
    if (strcmp(assembly_of(source, arena), assembly_of(target, arena)) != 0)
        VEC_PUSH(arena, found, (ModuleDifference){"(module asm)", changed});
    if (*llvm.GetTarget(source->module) && *llvm.GetTarget(target->module) &&
        strcmp(triple_of(source, arena), triple_of(target, arena)) != 0)
        VEC_PUSH(arena, found, (ModuleDifference){"(target triple)", changed});
    const char *layouts[] = {llvm.GetDataLayoutStr(source->module), llvm.GetDataLayoutStr(target->module)};
    if (*layouts[0] && *layouts[1] && strcmp(layouts[0], layouts[1]) != 0)
        VEC_PUSH(arena, found, (ModuleDifference){"(data layout)", changed});
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        StringList before = entries_of(source, lists[i], arena);
        StringList after = entries_of(target, lists[i], arena);
        if (!includes(before, after) || !includes(after, before))
            VEC_PUSH(arena, found, (ModuleDifference){string_format(arena, "(%s)", lists[i]), changed});
    }
}
