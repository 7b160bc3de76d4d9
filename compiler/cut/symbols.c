/* Cuts of what a module holds at its top: debug information, bodies, symbols and named metadata. */
#include "compiler/cut/cuts.h"

static void strip_debug_info(Module *module, Place place) {
    (void)place;
    llvm.StripModuleDebugInfo(module->module);
}

static size_t line_length(const char *at) {
    return strcspn(at, "\n") + (strchr(at, '\n') != NULL);
}

/* Named metadata, inline assembly, and the module's target. */
static size_t span_of_header(const char *at, bool starts_line) {
    bool is_named_metadata = at[0] == '!' && (at[1] < '0' || at[1] > '9');
    return starts_line && (is_named_metadata || string_starts_with(at, "module asm") ||
                           string_starts_with(at, "target "))
               ? line_length(at)
               : 0;
}

static unsigned is_used_alias(LLVMValueRef value) {
    return llvm.IsAGlobalAlias(value) && llvm.GetFirstUse(value);
}

static void bypass_alias(Module *module, Place place) {
    (void)module;
    llvm.ReplaceAllUsesWith(place.value, llvm.AliasGetAliasee(place.value));
}

static size_t span_of_alias(const char *at, bool starts_line) {
    size_t length = starts_line && *at == '@' ? line_length(at) : 0;
    return memmem(at, length, " alias ", strlen(" alias ")) ||
                   memmem(at, length, " ifunc ", strlen(" ifunc "))
               ? length
               : 0;
}

static unsigned is_definition(LLVMValueRef value) {
    return llvm.IsAFunction(value) && !llvm.IsDeclaration(value);
}

static void make_external(LLVMValueRef symbol) {
    llvm.SetComdat(symbol, NULL);
    llvm.SetLinkage(symbol, LLVMExternalLinkage);
    llvm.GlobalClearMetadata(symbol);
}

void cut_delete_body(Module *module, Place place) {
    (void)module;
    LLVMValueRef function = place.value;
    for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
         block = llvm.GetNextBasicBlock(block)) {
        for (LLVMValueRef last; (last = llvm.GetLastInstruction(block));
             llvm.InstructionEraseFromParent(last))
            if (llvm.GetFirstUse(last))
                llvm.ReplaceAllUsesWith(last, llvm.GetPoison(llvm.TypeOf(last)));
    }
    while (llvm.GetFirstBasicBlock(function))
        llvm.DeleteBasicBlock(llvm.GetFirstBasicBlock(function));
    if (llvm.HasPersonalityFn(function))
        llvm.SetPersonalityFn(function, NULL);
    make_external(function);
}

static unsigned has_initializer(LLVMValueRef value) {
    return llvm.IsAGlobalVariable(value) && llvm.GetInitializer(value);
}

static void drop_initializer(Module *module, Place place) {
    (void)module;
    llvm.SetInitializer(place.value, NULL);
    make_external(place.value);
}

static unsigned is_unused_symbol(LLVMValueRef value) {
    return (llvm.IsAGlobalVariable(value) || (llvm.IsAFunction(value) && llvm.IsDeclaration(value))) &&
           !llvm.GetFirstUse(value);
}

static void delete_symbol(Module *module, Place place) {
    (void)module;
    (llvm.IsAFunction(place.value) ? llvm.DeleteFunction : llvm.DeleteGlobal)(place.value);
}

static const Cut cuts[] = {
    {.name = "strip-debug-info", .apply = strip_debug_info},
    {.name = "drop-header", .span = span_of_header},
    {.name = "bypass-alias", .count = is_used_alias, .apply = bypass_alias},
    {.name = "drop-alias", .span = span_of_alias},
    {.name = "delete-body", .count = is_definition, .apply = cut_delete_body},
    {.name = "delete-symbol", .count = is_unused_symbol, .apply = delete_symbol},
    {.name = "drop-initializer", .count = has_initializer, .apply = drop_initializer},
    {"strip-debug-info-harmlessly", CUT_HARMLESS, .apply = strip_debug_info},
    {"delete-symbol-harmlessly", CUT_HARMLESS, is_unused_symbol, .apply = delete_symbol},
};

const Cuts cuts_of_symbols = {cuts, COUNT_OF(cuts)};
