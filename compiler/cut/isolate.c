/* A symbol that only its module could see gets a longer name, so that it can be shared without meeting
 * another file's. */
#include "compiler/cut/cuts.h"

static const char suffix[] = ".of.this.file";

static bool is_defined_here(LLVMValueRef symbol) {
    return !llvm.IsDeclaration(symbol) && llvm.GetLinkage(symbol) != LLVMAvailableExternallyLinkage;
}

/* Each part needs its own table of a function's labels. */
static bool holds_labels(LLVMValueRef constant) {
    bool holds = llvm.GetValueKind(constant) == LLVMBlockAddressValueKind;
    for (int i = 0; !holds && !llvm.IsAGlobalValue(constant) && i < llvm.GetNumOperands(constant); i++)
        holds = holds_labels(llvm.GetOperand(constant, (unsigned)i));
    return holds;
}

static bool is_table_of_labels(LLVMValueRef symbol) {
    return llvm.IsAGlobalVariable(symbol) && llvm_is_internal(symbol) &&
           holds_labels(llvm.GetInitializer(symbol));
}

typedef VEC(LLVMValueRef) Symbols;

static Symbols share_symbols(Module *module) {
    Arena *arena = &module->arena;
    Symbols all = {0};
    for (LLVMValueRef global = llvm.GetFirstGlobal(module->module); global;
         global = llvm.GetNextGlobal(global))
        if (!is_table_of_labels(global))
            VEC_PUSH(arena, &all, global);
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function))
        VEC_PUSH(arena, &all, function);
    for (size_t i = 0; i < all.count; i++) {
        if (!llvm_is_internal(all.items[i]))
            continue;
        const char *name = llvm_name_of(all.items[i], arena);
        name = *name ? string_format(arena, "%s%s", name, suffix)
                     : string_format(arena, "unnamed%zu%s", i, suffix);
        llvm.SetValueName2(all.items[i], name, strlen(name));
        llvm.SetLinkage(all.items[i], LLVMExternalLinkage);
        llvm.SetVisibility(all.items[i], LLVMHiddenVisibility);
    }
    return all;
}

static Module *parse(const char *module, Arena *arena) {
    Text text = text_view(module);
    return module_parse("module", &text, &(Error){.arena = arena});
}

static const char *print_and_free(Module *module, Arena *arena) {
    const char *printed = module_print(module, arena);
    module_free(module);
    return printed;
}

const char *module_as_background(const char *module, Arena *arena) {
    Module *parsed = parse(module, arena);
    if (!parsed)
        return NULL;
    Symbols all = share_symbols(parsed);
    for (size_t i = 0; i < all.count; i++) {
        LLVMLinkage linkage = llvm.GetLinkage(all.items[i]);
        if (is_defined_here(all.items[i]) &&
            (llvm.IsAFunction(all.items[i]) || linkage == LLVMLinkOnceODRLinkage))
            llvm.SetLinkage(all.items[i], LLVMWeakODRLinkage);
    }
    return print_and_free(parsed, arena);
}

static void leave_to_background(Module *module, LLVMValueRef symbol) {
    if (llvm.IsAFunction(symbol)) {
        cut_delete_body(module, (Place){.value = symbol});
    } else if (llvm.GetLinkage(symbol) == LLVMAppendingLinkage) {
        llvm.DeleteGlobal(symbol);
    } else {
        bool is_known = llvm.IsGlobalConstant(symbol) && llvm.GetLinkage(symbol) != LLVMWeakAnyLinkage;
        llvm.SetComdat(symbol, NULL);
        if (!is_known)
            llvm.SetInitializer(symbol, NULL);
        llvm.SetLinkage(symbol, is_known ? LLVMAvailableExternallyLinkage : LLVMExternalLinkage);
    }
}

/* LLVM-C can delete neither an alias nor a comdat. */
static const char *without_aliases_or_assembly(const char *module, Arena *arena) {
    StringList lines = string_split(arena, module, "\n");
    Text rest = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = string_before(arena, lines.items[i], "(,[{");
        if (!string_starts_with(start, "module asm") && !(*start == '@' && strstr(start, " alias ")))
            text_printf(&rest, "%s\n", lines.items[i]);
    }
    return text_string(&rest);
}

const char *module_as_foreground(const char *module, StringList names, Arena *arena) {
    Module *parsed = parse(module, arena);
    if (!parsed)
        return NULL;
    Symbols all = share_symbols(parsed);
    for (LLVMValueRef alias = llvm.GetFirstGlobalAlias(parsed->module); alias;
         alias = llvm.GetNextGlobalAlias(alias))
        llvm.ReplaceAllUsesWith(alias, llvm.AliasGetAliasee(alias));
    for (size_t i = 0; i < all.count; i++) {
        LLVMValueRef symbol = all.items[i];
        if (!is_defined_here(symbol))
            continue;
        if (strings_contain(names,
                            module_name_in_whole(llvm_name_of(symbol, &parsed->arena), &parsed->arena))) {
            llvm.SetComdat(symbol, NULL);
            llvm.SetLinkage(symbol, LLVMExternalLinkage);
        } else {
            leave_to_background(parsed, symbol);
        }
    }
    parsed = parse(without_aliases_or_assembly(print_and_free(parsed, arena), arena), arena);
    if (!parsed)
        return NULL;
    cut_run_pipeline(parsed, "globaldce");
    return print_and_free(parsed, arena);
}

const char *module_name_in_whole(const char *name, Arena *arena) {
    return string_ends_with(name, suffix) ? arena_substring(arena, name, strlen(name) - strlen(suffix))
                                          : name;
}
