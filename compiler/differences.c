/* Each symbol that other modules can see is compared with its namesake, and so is each internal variable that
 * their initializers lead to. Internal functions are left to the check of functions. */
#include "compiler/differences.h"

#include "compiler/module_inside.h"

typedef VEC(LLVMValueRef) Symbols;

typedef struct {
    const Module *source, *target;
    Arena *arena;
    Symbols pending;
    Map seen;
} Comparison;

static const char *name_of(LLVMValueRef symbol, Arena *arena) {
    size_t length = 0;
    const char *name = llvm.GetValueName2(symbol, &length);
    return arena_substring(arena, name, length);
}

static Symbols symbols_of(const Module *module, Arena *arena) {
    const struct {
        LLVMValueRef (*first)(LLVMModuleRef);
        LLVMValueRef (*next)(LLVMValueRef);
    } lists[] = {{llvm.GetFirstGlobal, llvm.GetNextGlobal},
                 {llvm.GetFirstGlobalAlias, llvm.GetNextGlobalAlias},
                 {llvm.GetFirstGlobalIFunc, llvm.GetNextGlobalIFunc},
                 {llvm.GetFirstFunction, llvm.GetNextFunction}};
    Symbols symbols = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (LLVMValueRef symbol = lists[i].first(module->module); symbol; symbol = lists[i].next(symbol))
            VEC_PUSH(arena, &symbols, symbol);
    return symbols;
}

static LLVMValueRef namesake(const Module *module, const char *name) {
    LLVMValueRef found = llvm.GetNamedGlobal(module->module, name);
    found = found ? found : llvm.GetNamedFunction(module->module, name);
    found = found ? found : llvm.GetNamedGlobalAlias(module->module, name, strlen(name));
    return found ? found : llvm.GetNamedGlobalIFunc(module->module, name, strlen(name));
}

static bool is_internal(LLVMValueRef symbol) {
    return llvm.GetLinkage(symbol) == LLVMInternalLinkage || llvm.GetLinkage(symbol) == LLVMPrivateLinkage;
}

/* Whoever else needs it has a definition of their own. */
static bool is_discardable(LLVMValueRef symbol) {
    LLVMLinkage linkage = llvm.GetLinkage(symbol);
    return llvm.IsDeclaration(symbol) || is_internal(symbol) || linkage == LLVMLinkOnceAnyLinkage ||
           linkage == LLVMLinkOnceODRLinkage || linkage == LLVMAvailableExternallyLinkage;
}

static void add_pending(Comparison *comparison, LLVMValueRef constant) {
    if (map_get(&comparison->seen, map_pointer_key(constant)))
        return;
    map_put(&comparison->seen, comparison->arena, map_pointer_key(constant), constant);
    VEC_PUSH(comparison->arena, &comparison->pending, constant);
}

/* An initializer, an aliasee or a resolver; or NULL. */
static LLVMValueRef contents_of(LLVMValueRef symbol) {
    return llvm.IsAFunction(symbol) || llvm.IsDeclaration(symbol) ? NULL : llvm.GetOperand(symbol, 0);
}

static const char *contents_text(LLVMValueRef symbol, Arena *arena) {
    LLVMValueRef contents = contents_of(symbol);
    if (contents && llvm.IsAGlobalValue(contents)) /* which would be printed whole */
        return string_format(arena, "@%s", name_of(contents, arena));
    return contents ? llvm_take_message(llvm.PrintValueToString(contents), arena) : "";
}

static unsigned alignment_of(const Module *module, LLVMValueRef symbol) {
    if (!llvm.IsAGlobalVariable(symbol) || llvm.GetAlignment(symbol) ||
        !llvm.TypeIsSized(llvm.GlobalGetValueType(symbol)))
        return llvm.IsAGlobalObject(symbol) ? llvm.GetAlignment(symbol) : 0;
    LLVMTargetDataRef layout = llvm.GetModuleDataLayout(module->module);
    return llvm.IsDeclaration(symbol) ? llvm.ABIAlignmentOfType(layout, llvm.GlobalGetValueType(symbol))
                                      : llvm.PreferredAlignmentOfGlobal(layout, symbol);
}

static const char *section_of(LLVMValueRef symbol) {
    return llvm.IsAGlobalObject(symbol) && llvm.GetSection(symbol) ? llvm.GetSection(symbol) : "";
}

/* Only the one definition that is sure to be used may be aligned further, and not if it is part of a table.
 */
static bool keeps_alignment(const Comparison *comparison, LLVMValueRef before, LLVMValueRef after) {
    unsigned old = alignment_of(comparison->source, before);
    unsigned new = alignment_of(comparison->target, after);
    if (llvm.IsDeclaration(before))
        return new <= old;
    bool is_final = is_internal(before) || llvm.GetLinkage(before) == LLVMExternalLinkage;
    return new == old || (new > old && is_final && !*section_of(before));
}

static int comdat_of(LLVMValueRef symbol) {
    LLVMComdatRef comdat = llvm.IsAGlobalObject(symbol) ? llvm.GetComdat(symbol) : NULL;
    return comdat ? (int)llvm.GetComdatSelectionKind(comdat) : -1;
}

static const char *changed_variable_property(LLVMValueRef before, LLVMValueRef after) {
    if (llvm.GetThreadLocalMode(before) != llvm.GetThreadLocalMode(after))
        return "thread_local";
    if (llvm.IsExternallyInitialized(before) != llvm.IsExternallyInitialized(after))
        return "externally_initialized";
    return llvm.IsGlobalConstant(before) != llvm.IsGlobalConstant(after) ? "constant" : NULL;
}

static const char *type_text(LLVMValueRef symbol, Arena *arena) {
    return string_format(arena, "%u %s", llvm.GetPointerAddressSpace(llvm.TypeOf(symbol)),
                         llvm_take_message(llvm.PrintTypeToString(llvm.GlobalGetValueType(symbol)), arena));
}

/* NULL if there is none. */
static const char *changed_property(const Comparison *comparison, LLVMValueRef before, LLVMValueRef after) {
    Arena *arena = comparison->arena;
    if (llvm.GetValueKind(before) != llvm.GetValueKind(after) ||
        strcmp(type_text(before, arena), type_text(after, arena)) != 0)
        return "type";
    if (llvm.GetLinkage(before) != llvm.GetLinkage(after) || comdat_of(before) != comdat_of(after))
        return "linkage";
    if (llvm.GetVisibility(before) != llvm.GetVisibility(after) ||
        llvm.GetDLLStorageClass(before) != llvm.GetDLLStorageClass(after))
        return "visibility";
    if (llvm.GetUnnamedAddress(after) == LLVMGlobalUnnamedAddr &&
        llvm.GetUnnamedAddress(before) != LLVMGlobalUnnamedAddr)
        return "unnamed_addr";
    if (strcmp(section_of(before), section_of(after)) != 0)
        return "section";
    if (!keeps_alignment(comparison, before, after))
        return "alignment";
    if (strcmp(contents_text(before, arena), contents_text(after, arena)) != 0)
        return llvm.IsAGlobalVariable(before) ? "initializer" : "target";
    return llvm.IsAGlobalVariable(before) ? changed_variable_property(before, after) : NULL;
}

/* NULL if nothing is amiss. */
static const char *compare_symbol(const Comparison *comparison, LLVMValueRef before) {
    const char *name = name_of(before, comparison->arena);
    LLVMValueRef after = *name ? namesake(comparison->target, name) : NULL;
    if (!*name) {
        const char *text = llvm_take_message(llvm.PrintValueToString(before), comparison->arena);
        return strstr(module_print(comparison->target, comparison->arena), text)
                   ? NULL
                   : "it has no name, and has changed";
    }
    if (!after || (llvm.IsDeclaration(after) && !llvm.IsDeclaration(before)))
        return llvm.IsAFunction(before) || (is_discardable(before) && !(after && is_internal(before)))
                   ? NULL
                   : "the target does not define it";
    if (llvm.IsDeclaration(before) && !llvm.IsDeclaration(after))
        return "only the target defines it";
    const char *property = changed_property(comparison, before, after);
    return property ? string_format(comparison->arena, "its %s has changed", property) : NULL;
}

static const char *assembly_of(const Module *module, Arena *arena) {
    size_t length = 0;
    const char *text = llvm.GetModuleInlineAsm(module->module, &length);
    return arena_substring(arena, text, length);
}

/* The optimizer takes the entries that do nothing out of a table of constructors, and leaves it empty. */
static bool is_empty_table(LLVMValueRef symbol) {
    return llvm.GetLinkage(symbol) == LLVMAppendingLinkage &&
           !llvm.GetArrayLength2(llvm.GlobalGetValueType(symbol));
}

ModuleDifferences module_differences(const Module *source, const Module *target, Arena *arena) {
    Comparison comparison = {source, target, .arena = arena};
    ModuleDifferences found = {0};
    Symbols symbols = symbols_of(source, arena);
    for (size_t i = 0; i < symbols.count; i++)
        if (!is_internal(symbols.items[i]) && !is_empty_table(symbols.items[i]))
            add_pending(&comparison, symbols.items[i]);
    for (size_t i = 0; i < comparison.pending.count; i++) {
        LLVMValueRef constant = comparison.pending.items[i];
        bool is_symbol = llvm.IsAGlobalValue(constant);
        if (llvm.IsAFunction(constant) && (is_internal(constant) || llvm.GetIntrinsicID(constant)))
            continue;
        const char *what = is_symbol ? compare_symbol(&comparison, constant) : NULL;
        if (what)
            VEC_PUSH(arena, &found, (ModuleDifference){name_of(constant, arena), what});
        if (is_symbol && (!contents_of(constant) ||
                          (*name_of(constant, arena) && !namesake(target, name_of(constant, arena)))))
            continue;
        for (int k = 0; llvm.IsAConstant(constant) && k < llvm.GetNumOperands(constant); k++)
            add_pending(&comparison, llvm.GetOperand(constant, (unsigned)k));
    }
    symbols = symbols_of(target, arena);
    for (const LLVMValueRef *added = symbols.items; added < symbols.items + symbols.count; added++)
        if (!is_discardable(*added) && !is_empty_table(*added) && !namesake(source, name_of(*added, arena)))
            VEC_PUSH(arena, &found, (ModuleDifference){name_of(*added, arena), "only the target defines it"});
    if (strcmp(assembly_of(source, arena), assembly_of(target, arena)) != 0)
        VEC_PUSH(arena, &found, (ModuleDifference){"(module asm)", "it has changed"});
    return found;
}
