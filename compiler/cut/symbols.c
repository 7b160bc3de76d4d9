/* Cuts of what a module holds at its top: debug information, bodies, symbols and named metadata. */
#include "compiler/cut/cuts.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

static void strip_debug_info(Module *module, Place place) {
    (void)place;
    LLVMStripModuleDebugInfo(module->module);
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
    return LLVMIsAGlobalAlias(value) && LLVMGetFirstUse(value);
}

static void bypass_alias(Module *module, Place place) {
    (void)module;
    LLVMReplaceAllUsesWith(place.value, LLVMAliasGetAliasee(place.value));
}

static size_t span_of_alias(const char *at, bool starts_line) {
    size_t length = starts_line && *at == '@' ? line_length(at) : 0;
    return memmem(at, length, " alias ", strlen(" alias ")) ||
                   memmem(at, length, " ifunc ", strlen(" ifunc "))
               ? length
               : 0;
}

static unsigned is_definition(LLVMValueRef value) {
    return LLVMIsAFunction(value) && !LLVMIsDeclaration(value);
}

static void make_external(LLVMValueRef symbol) {
    LLVMSetComdat(symbol, NULL);
    LLVMSetLinkage(symbol, LLVMExternalLinkage);
    LLVMGlobalClearMetadata(symbol);
}

static void delete_body(Module *module, Place place) {
    (void)module;
    LLVMValueRef function = place.value;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef last; (last = LLVMGetLastInstruction(block)); LLVMInstructionEraseFromParent(last))
            if (LLVMGetFirstUse(last))
                LLVMReplaceAllUsesWith(last, LLVMGetPoison(LLVMTypeOf(last)));
    }
    while (LLVMGetFirstBasicBlock(function))
        LLVMDeleteBasicBlock(LLVMGetFirstBasicBlock(function));
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(function, NULL);
    make_external(function);
}

static unsigned has_initializer(LLVMValueRef value) {
    return LLVMIsAGlobalVariable(value) && LLVMGetInitializer(value);
}

static void drop_initializer(Module *module, Place place) {
    (void)module;
    LLVMSetInitializer(place.value, NULL);
    make_external(place.value);
}

static unsigned is_unused_symbol(LLVMValueRef value) {
    return (LLVMIsAGlobalVariable(value) || (LLVMIsAFunction(value) && LLVMIsDeclaration(value))) &&
           !LLVMGetFirstUse(value);
}

static void delete_symbol(Module *module, Place place) {
    (void)module;
    (LLVMIsAFunction(place.value) ? LLVMDeleteFunction : LLVMDeleteGlobal)(place.value);
}

static const Cut cuts[] = {
    {.name = "strip-debug-info", .apply = strip_debug_info},
    {.name = "drop-header", .span = span_of_header},
    {.name = "bypass-alias", .count = is_used_alias, .apply = bypass_alias},
    {.name = "drop-alias", .span = span_of_alias},
    {.name = "delete-body", .count = is_definition, .apply = delete_body},
    {.name = "delete-symbol", .count = is_unused_symbol, .apply = delete_symbol},
    {.name = "drop-initializer", .count = has_initializer, .apply = drop_initializer},
};

const Cuts cuts_of_symbols = {cuts, COUNT_OF(cuts)};
