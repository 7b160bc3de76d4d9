/* Each symbol that other modules can see is compared with its namesake, and so is each internal symbol that
 * their initializers lead to, or that lies in a section of its own. Bodies are left to the check of
 * functions. */
#include "compiler/differences.h"

#include "compiler/module_inside.h"

typedef VEC(LLVMValueRef) Symbols;

typedef struct {
    Module *source, *target;
    Arena *arena;
    Symbols pending;
    Map seen;
    bool has_changed_types; /* a named struct has other members in the target */
} Comparison;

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

/* Whoever else needs it has a definition of their own. */
static bool is_discardable(LLVMValueRef symbol) {
    LLVMLinkage linkage = llvm.GetLinkage(symbol);
    return llvm.IsDeclaration(symbol) || llvm_is_internal(symbol) || linkage == LLVMLinkOnceAnyLinkage ||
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
        return string_format(arena, "@%s", llvm_name_of(contents, arena));
    return contents ? llvm_take_message(llvm.PrintValueToString(contents), arena) : "";
}

static uint64_t alignment_of(const Module *module, LLVMValueRef symbol, Arena *arena) {
    uint64_t written = llvm.IsAGlobalObject(symbol) ? llvm_alignment_of(symbol, arena) : 0;
    if (written || !llvm.IsAGlobalVariable(symbol) || !llvm.TypeIsSized(llvm.GlobalGetValueType(symbol)))
        return written;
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
    static const char limit[] = "MaxTLSAlign";
    uint64_t old = alignment_of(comparison->source, before, comparison->arena);
    uint64_t new = alignment_of(comparison->target, after, comparison->arena);
    if (llvm.IsDeclaration(after))
        return new <= old;
    bool is_final = llvm_is_internal(before) || llvm.GetLinkage(before) == LLVMExternalLinkage;
    bool is_limited = llvm.IsAGlobalVariable(before) && llvm.IsThreadLocal(before) &&
                      llvm.GetModuleFlag(comparison->source->module, limit, strlen(limit));
    return new == old || (new > old && is_final && !is_limited && !*section_of(before));
}

/* LLVM-C has no getter for its name, which is printed only if it is not that of the symbol. LLVM escapes
 * every quote within a string. */
static const char *comdat_of(LLVMValueRef symbol, Arena *arena) {
    LLVMComdatRef comdat = llvm.IsAGlobalObject(symbol) ? llvm.GetComdat(symbol) : NULL;
    if (!comdat)
        return "";
    const char *at = llvm_take_message(llvm.PrintValueToString(symbol), arena);
    for (; *at && !string_starts_with(at, " comdat($"); at++)
        at = *at == '"' && strchr(at + 1, '"') ? strchr(at + 1, '"') : at;
    at += *at ? strlen(" comdat($") : 0;
    return string_format(arena, "%d %s", llvm.GetComdatSelectionKind(comdat),
                         *at == '"' ? string_before(arena, at + 1, "\"") : string_before(arena, at, ")"));
}

/* Does the instruction or the constant put its operand where others can get it? An intrinsic that writes may
 * store it. */
static bool hands_on(LLVMValueRef user, LLVMValueRef pointer) {
    if (llvm.IsAStoreInst(user))
        return llvm.GetOperand(user, 0) == pointer;
    if (llvm.IsAAtomicRMWInst(user) || llvm.IsAAtomicCmpXchgInst(user))
        return llvm.GetOperand(user, 0) != pointer || llvm.GetOperand(user, 1) == pointer;
    if (llvm.IsACallInst(user))
        return !llvm.GetIntrinsicID(llvm.GetCalledValue(user)) ||
               llvm.GetTypeKind(llvm.TypeOf(pointer)) == LLVMVectorTypeKind;
    return llvm.IsAReturnInst(user) || llvm.IsAInvokeInst(user) ||
           (llvm.IsAConstant(user) && !llvm.IsAConstantExpr(user));
}

/* A callee that the module defines may compare it too. */
static bool looks_at(LLVMValueRef user, LLVMValueRef pointer) {
    (void)pointer;
    LLVMOpcode opcode =
        llvm.IsAConstantExpr(user) ? llvm.GetConstOpcode(user) : llvm.GetInstructionOpcode(user);
    bool is_call = opcode == LLVMCall || opcode == LLVMInvoke;
    LLVMValueRef callee = is_call ? llvm.GetCalledValue(user) : NULL;
    return opcode == LLVMICmp || opcode == LLVMSwitch ||
           (is_call && callee != pointer && llvm.IsAFunction(callee) && !llvm.IsDeclaration(callee));
}

/* Does that hold of some use of the symbol's address, or of what is computed from it? */
static bool any_use(LLVMValueRef variable, bool (*holds)(LLVMValueRef user, LLVMValueRef pointer),
                    Arena *arena) {
    Symbols pending = {0};
    Map seen = {0};
    VEC_PUSH(arena, &pending, variable);
    while (pending.count) {
        LLVMValueRef pointer = pending.items[--pending.count];
        for (LLVMUseRef use = llvm.GetFirstUse(pointer); use; use = llvm.GetNextUse(use)) {
            LLVMValueRef user = llvm.GetUser(use);
            if (holds(user, pointer))
                return true;
            if (llvm.IsALoadInst(user) || map_get(&seen, map_pointer_key(user)))
                continue;
            map_put(&seen, arena, map_pointer_key(user), user);
            VEC_PUSH(arena, &pending, user);
        }
    }
    return false;
}

static bool is_only_called(LLVMValueRef function) {
    for (LLVMUseRef use = llvm.GetFirstUse(function); use; use = llvm.GetNextUse(use)) {
        LLVMValueRef user = llvm.GetUser(use);
        if ((!llvm.IsACallInst(user) && !llvm.IsAInvokeInst(user)) ||
            llvm.GetOperandUse(user, (unsigned)llvm.GetNumOperands(user) - 1) != use)
            return false;
    }
    return true;
}

/* The check of functions sees the attributes of a declaration only where it is called. */
static bool gains_attributes(const Comparison *comparison, LLVMValueRef before, LLVMValueRef after) {
    Arena *arena = comparison->arena;
    if (!llvm.IsDeclaration(after) || is_only_called(after))
        return false;
    for (unsigned index = (unsigned)LLVMAttributeFunctionIndex; index != llvm.CountParams(before) + 1;
         index++) {
        LlvmAttributes old = llvm_attributes_at(before, index, arena);
        LlvmAttributes new = llvm_attributes_at(after, index, arena);
        StringList texts = {0};
        for (size_t i = 0; i < old.count; i++)
            VEC_PUSH(arena, &texts, llvm_attribute_text(comparison->source, old.items[i]));
        for (size_t i = 0; i < new.count; i++)
            if (!strings_contain(texts, llvm_attribute_text(comparison->target, new.items[i])))
                return true;
    }
    return false;
}

/* local_unnamed_addr says that the module itself does not care for the address. */
static bool hides_compared_address(LLVMValueRef before, LLVMValueRef after, Arena *arena) {
    return llvm.GetUnnamedAddress(after) == LLVMLocalUnnamedAddr &&
           llvm.GetUnnamedAddress(before) == LLVMNoUnnamedAddr && any_use(after, looks_at, arena);
}

static const char *changed_function_property(const Comparison *comparison, LLVMValueRef before,
                                             LLVMValueRef after) {
    if (llvm.HasPersonalityFn(before) && llvm.HasPersonalityFn(after) &&
        strcmp(llvm_name_of(llvm.GetPersonalityFn(before), comparison->arena),
               llvm_name_of(llvm.GetPersonalityFn(after), comparison->arena)) != 0)
        return "personality";
    if (!llvm_is_internal(before) && llvm.IsDeclaration(after) &&
        llvm.GetFunctionCallConv(before) != llvm.GetFunctionCallConv(after))
        return "calling convention";
    return gains_attributes(comparison, before, after) ? "list of attributes" : NULL;
}

/* Those of a variable are printed last, as the number of a group. */
static const char *variable_attributes(const Module *module, LLVMValueRef variable, Arena *arena) {
    const char *group = strrchr(llvm_take_message(llvm.PrintValueToString(variable), arena), ' ');
    const char *line = group && group[1] == '#' ? strstr(module_print(module, arena),
                                                         string_format(arena, "\nattributes%s = ", group))
                                                : NULL;
    return line ? string_first_line(arena, strchr(line, '=')) : "";
}

static const char *changed_variable_property(const Comparison *comparison, LLVMValueRef before,
                                             LLVMValueRef after) {
    if (llvm.IsExternallyInitialized(before) != llvm.IsExternallyInitialized(after))
        return "externally_initialized";
    if (strcmp(variable_attributes(comparison->source, before, comparison->arena),
               variable_attributes(comparison->target, after, comparison->arena)) != 0)
        return "list of attributes";
    return llvm.IsGlobalConstant(before) != llvm.IsGlobalConstant(after) ? "constant" : NULL;
}

static const char *type_text(LLVMValueRef symbol, Arena *arena) {
    return string_format(arena, "%u %s", llvm.GetPointerAddressSpace(llvm.TypeOf(symbol)),
                         llvm_take_message(llvm.PrintTypeToString(llvm.GlobalGetValueType(symbol)), arena));
}

/* Each place where the symbol's first line has the word, with its string or its metadata. */
static const char *printed_property(Module *module, LLVMValueRef symbol, const char *word, Arena *arena) {
    const char *text = llvm_take_message(llvm.PrintValueToString(symbol), arena);
    const char *body = strstr(text, "{\n");
    const char *wanted = string_format(arena, " %s", word);
    Text found = {.arena = arena};
    for (const char *at = strstr(text, wanted); at && (!body || at < body); at = strstr(at + 1, wanted)) {
        const char *head = string_before(arena, at + 1, " ,\n");
        const char *value = at + 1 + strlen(head);
        text_add(&found, head);
        if (string_starts_with(value, " \""))
            text_add(&found, string_before(arena, value + strlen(" \""), "\""));
        const char *node =
            *word == '!' ? strstr(module_print(module, arena),
                                  string_format(arena, "\n%s = ", string_before(arena, value + 1, " ,\n")))
                         : NULL;
        if (node)
            text_add(&found, string_first_line(arena, strchr(node, '=')));
    }
    return text_string(&found);
}

/* Those that LLVM-C has no getter for. */
static const char *changed_printed_property(const Comparison *comparison, LLVMValueRef before,
                                            LLVMValueRef after) {
    static const char *const words[] = {"dso_local", "thread_local", "partition",        "code_model",
                                        "sanitize_", "no_sanitize_", "!absolute_symbol", "!associated",
                                        "!exclude",  "!kcfi_type"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(printed_property(comparison->source, before, words[i], comparison->arena),
                   printed_property(comparison->target, after, words[i], comparison->arena)) != 0)
            return words[i];
    return NULL;
}

/* NULL if there is none. */
static const char *changed_property(const Comparison *comparison, LLVMValueRef before, LLVMValueRef after) {
    Arena *arena = comparison->arena;
    if (llvm.GetValueKind(before) != llvm.GetValueKind(after) ||
        strcmp(type_text(before, arena), type_text(after, arena)) != 0 ||
        (comparison->has_changed_types &&
         (strchr(type_text(before, arena), '%') || strchr(contents_text(before, arena), '%'))))
        return "type";
    bool was_let_go = llvm.GetLinkage(before) == LLVMAvailableExternallyLinkage && llvm.IsDeclaration(after);
    if (llvm.GetLinkage(after) != (was_let_go ? LLVMExternalLinkage : llvm.GetLinkage(before)) ||
        strcmp(comdat_of(before, arena), comdat_of(after, arena)) != 0)
        return "linkage";
    if (llvm.GetVisibility(before) != llvm.GetVisibility(after) ||
        llvm.GetDLLStorageClass(before) != llvm.GetDLLStorageClass(after))
        return "visibility";
    if (llvm.GetUnnamedAddress(after) == LLVMGlobalUnnamedAddr &&
        llvm.GetUnnamedAddress(before) != LLVMGlobalUnnamedAddr)
        return "unnamed_addr";
    if (hides_compared_address(before, after, arena))
        return "local_unnamed_addr";
    if (strcmp(section_of(before), section_of(after)) != 0)
        return "section";
    if (!keeps_alignment(comparison, before, after))
        return "alignment";
    if (!was_let_go && strcmp(contents_text(before, arena), contents_text(after, arena)) != 0)
        return llvm.IsAGlobalVariable(before) ? "initializer" : "target";
    const char *printed = changed_printed_property(comparison, before, after);
    if (printed)
        return printed;
    if (llvm.IsAFunction(before))
        return changed_function_property(comparison, before, after);
    return llvm.IsAGlobalVariable(before) ? changed_variable_property(comparison, before, after) : NULL;
}

/* A linker takes all of a comdat from one module, so none of its visible members may go while another stays.
 */
static bool leaves_its_comdat(const Comparison *comparison, LLVMValueRef before) {
    LLVMComdatRef comdat =
        llvm.IsAGlobalObject(before) && !llvm_is_internal(before) ? llvm.GetComdat(before) : NULL;
    Symbols symbols = comdat ? symbols_of(comparison->source, comparison->arena) : (Symbols){0};
    for (const LLVMValueRef *other = symbols.items; other < symbols.items + symbols.count; other++) {
        LLVMValueRef kept = llvm.IsAGlobalObject(*other) && llvm.GetComdat(*other) == comdat
                                ? namesake(comparison->target, llvm_name_of(*other, comparison->arena))
                                : NULL;
        if (kept && !llvm.IsDeclaration(kept))
            return true;
    }
    return false;
}

/* NULL if nothing is amiss. */
static const char *compare_symbol(const Comparison *comparison, LLVMValueRef before) {
    const char *name = llvm_name_of(before, comparison->arena);
    LLVMValueRef after = *name ? namesake(comparison->target, name) : NULL;
    if (!*name) {
        const char *text = llvm_take_message(llvm.PrintValueToString(before), comparison->arena);
        return !(comparison->has_changed_types && strchr(text, '%')) &&
                       strstr(module_print(comparison->target, comparison->arena),
                              string_format(comparison->arena, "\n%s%s", text,
                                            string_ends_with(text, "\n") ? "" : "\n"))
                   ? NULL
                   : "it has no name, and has changed";
    }
    if (!after && leaves_its_comdat(comparison, before))
        return "the target does not define it, but keeps others of its comdat";
    if (!after || (llvm.IsDeclaration(after) && !llvm.IsDeclaration(before) &&
                   llvm.GetLinkage(before) != LLVMAvailableExternallyLinkage))
        return (!after && is_discardable(before)) ||
                       (llvm.IsAFunction(before) &&
                        !is_discardable(before)) /* the check of functions says so */
                   ? NULL
                   : "the target does not define it";
    if (llvm.IsDeclaration(before) && !llvm.IsDeclaration(after))
        return "only the target defines it";
    const char *property = changed_property(comparison, before, after);
    return property ? string_format(comparison->arena, "its %s has changed", property) : NULL;
}

/* The optimizer takes the entries that do nothing out of a table of constructors, and leaves it empty. */
static bool is_empty_table(LLVMValueRef symbol) {
    return llvm.GetLinkage(symbol) == LLVMAppendingLinkage &&
           !llvm.GetArrayLength2(llvm.GlobalGetValueType(symbol));
}

/* The definitions come first in the text, one to a line. */
static bool has_changed_types(const Module *source, const Module *target, Arena *arena) {
    StringList lines = string_split(arena, module_print(source, arena), "\n");
    const char *other = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *body = *lines.items[i] == '%' ? strstr(lines.items[i], " = type ") : NULL;
        other = body && !other ? module_print(target, arena) : other;
        if (body &&
            strstr(other,
                   string_format(arena, "\n%.*s = type ", (int)(body - lines.items[i]), lines.items[i])) &&
            !strstr(other, string_format(arena, "\n%s\n", lines.items[i])))
            return true;
    }
    return false;
}

/* An internal symbol matters to others if they can find it, if it is no longer there, or if they get its
 * address and that has changed. */
static bool must_compare(const Comparison *comparison, LLVMValueRef before) {
    Arena *arena = comparison->arena;
    const char *name = llvm_name_of(before, arena);
    LLVMValueRef after = *name ? namesake(comparison->target, name) : NULL;
    if (!llvm_is_internal(before))
        return !is_empty_table(before) || (after && !is_empty_table(after));
    if (!after || !llvm_is_internal(after) || strcmp(comdat_of(before, arena), comdat_of(after, arena)) != 0)
        return after;
    if (hides_compared_address(before, after, arena) || strcmp(section_of(before), section_of(after)) != 0)
        return true;
    if (!llvm.IsAGlobalVariable(before))
        return llvm.IsAFunction(after) &&
               alignment_of(comparison->target, after, arena) <
                   alignment_of(comparison->source, before, arena) &&
               !is_only_called(after);
    return *section_of(before) ||
           (llvm.GetUnnamedAddress(after) == LLVMGlobalUnnamedAddr &&
            llvm.GetUnnamedAddress(before) != LLVMGlobalUnnamedAddr && any_use(before, hands_on, arena));
}

/* Is a new symbol more than the target's own affair? No module need define one that is available_externally,
 * and the linker may drop or replace one that is linkonce or in a comdat. */
static bool concerns_others(LLVMValueRef added) {
    if (!is_discardable(added) || (llvm.IsAGlobalVariable(added) && *section_of(added)))
        return true;
    return !llvm.IsDeclaration(added) &&
           (!llvm_is_internal(added) || (llvm.IsAGlobalObject(added) && llvm.GetComdat(added)));
}

ModuleDifferences module_differences(Module *source, Module *target, Arena *arena) {
    Comparison comparison = {source, target, arena,
                             .has_changed_types = has_changed_types(source, target, arena)};
    ModuleDifferences found = {0};
    Symbols symbols = symbols_of(source, arena);
    for (size_t i = 0; i < symbols.count; i++)
        if (must_compare(&comparison, symbols.items[i]))
            add_pending(&comparison, symbols.items[i]);
    for (size_t i = 0; i < comparison.pending.count; i++) {
        LLVMValueRef constant = comparison.pending.items[i];
        bool is_symbol = llvm.IsAGlobalValue(constant);
        if (llvm.IsAFunction(constant) && llvm.GetIntrinsicID(constant))
            continue;
        const char *what = is_symbol ? compare_symbol(&comparison, constant) : NULL;
        if (what)
            VEC_PUSH(arena, &found, (ModuleDifference){llvm_name_of(constant, arena), what});
        if (is_symbol && (!contents_of(constant) || (*llvm_name_of(constant, arena) &&
                                                     !namesake(target, llvm_name_of(constant, arena)))))
            continue;
        for (int k = 0; llvm.IsAConstant(constant) && k < llvm.GetNumOperands(constant); k++)
            add_pending(&comparison, llvm.GetOperand(constant, (unsigned)k));
    }
    symbols = symbols_of(target, arena);
    for (const LLVMValueRef *added = symbols.items; added < symbols.items + symbols.count; added++)
        if (concerns_others(*added) && !is_empty_table(*added) &&
            !namesake(source, llvm_name_of(*added, arena)))
            VEC_PUSH(arena, &found,
                     (ModuleDifference){llvm_name_of(*added, arena), "only the target defines it"});
    module_compare_settings(source, target, &found, arena);
    return found;
}
