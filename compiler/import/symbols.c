/* Importing functions' signatures, and globals. */
#include "compiler/import/importer.h"

#include "base/hash.h"

#include <stdlib.h>

enum { MAX_INITIALIZER_LANES = 1 << 14, MAX_INITIALIZER_LANES_IN_PROGRAM = 1 << 22 };

/* A constant without a name gets a new number whenever one before it goes, so it is named by what it
 * holds. */
static const char *made_up_name(const Importer *importer, LLVMValueRef symbol) {
    bool is_constant = llvm.IsAGlobalVariable(symbol) && llvm.IsGlobalConstant(symbol) &&
                       llvm.GetInitializer(symbol) && llvm.GetUnnamedAddress(symbol) == LLVMGlobalUnnamedAddr;
    if (!is_constant)
        return importer->is_program ? "(unnamed)" : NULL;
    const char *contents =
        llvm_take_message(llvm.PrintValueToString(llvm.GetInitializer(symbol)), importer->arena);
    return string_format(importer->arena, "constant.%016lx", (unsigned long)hash_string(contents));
}

/* Of those that are neither external nor internal, the linkages under which every definition means the same.
 * NULL for any other. */
static const char *equivalent_linkage(LLVMLinkage linkage) {
    if (linkage == LLVMAvailableExternallyLinkage)
        return "available_externally";
    if (linkage == LLVMLinkOnceODRLinkage)
        return "linkonce_odr";
    return linkage == LLVMWeakODRLinkage ? "weak_odr" : NULL;
}

/* With any other linkage, the linker may put something else in its place. */
static bool keeps_meaning(const Importer *importer, LLVMLinkage linkage) {
    return importer->is_program || linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage ||
           linkage == LLVMExternalLinkage || equivalent_linkage(linkage);
}

/* With this flag, the dynamic linker may replace any definition that a module exports. */
static bool may_be_interposed(const Importer *importer, LLVMValueRef symbol) {
    static const char flag[] = "SemanticInterposition";
    return !importer->is_program && !llvm.IsDeclaration(symbol) &&
           llvm.GetLinkage(symbol) == LLVMExternalLinkage &&
           llvm.GetModuleFlag(importer->module->module, flag, strlen(flag));
}

/* Another module's copy of a function does the same as ours, but it has another address, and its copy of a
 * variable is other memory. */
static bool is_sure_alias(const Importer *importer, LLVMValueRef alias, bool is_called) {
    LLVMValueRef base = alias;
    bool is_replaceable = false;
    for (; llvm.IsAGlobalAlias(base) || llvm.IsAConstantExpr(base); base = llvm.GetOperand(base, 0))
        is_replaceable |= llvm.IsAGlobalAlias(base) && equivalent_linkage(llvm.GetLinkage(base));
    is_replaceable |= llvm.IsAGlobalValue(base) && equivalent_linkage(llvm.GetLinkage(base));
    bool only_runs =
        llvm.IsAFunction(base) && (is_called || llvm.GetUnnamedAddress(alias) == LLVMGlobalUnnamedAddr);
    return keeps_meaning(importer, llvm.GetLinkage(alias)) && !may_be_interposed(importer, alias) &&
           (importer->is_program || !is_replaceable || only_runs);
}

static LLVMValueRef resolve(const Importer *importer, LLVMValueRef value, bool is_called) {
    while (llvm.IsAGlobalAlias(value) && is_sure_alias(importer, value, is_called))
        value = llvm.AliasGetAliasee(value);
    return value;
}

LLVMValueRef import_resolve(const Importer *importer, LLVMValueRef value) {
    return resolve(importer, value, false);
}

LLVMValueRef import_resolve_callee(const Importer *importer, LLVMValueRef call) {
    return resolve(importer, llvm.GetCalledValue(call), true);
}

/* A variable and its exported aliases may trade names, so it goes by the first of them in the alphabet. */
static LLVMValueRef exported_as(const Importer *importer, LLVMValueRef variable) {
    LLVMValueRef first = variable;
    bool may_be_renamed = !importer->is_program && !equivalent_linkage(llvm.GetLinkage(variable));
    for (LLVMUseRef use = may_be_renamed ? llvm.GetFirstUse(variable) : NULL; use;
         use = llvm.GetNextUse(use)) {
        LLVMValueRef user = llvm.GetUser(use);
        if (llvm.IsAGlobalAlias(user) && llvm.GetLinkage(user) == LLVMExternalLinkage &&
            (llvm.GetLinkage(first) != LLVMExternalLinkage ||
             strcmp(llvm.GetValueName2(user, &(size_t){0}), llvm.GetValueName2(first, &(size_t){0})) < 0))
            first = user;
    }
    return first;
}

static bool import_symbol(Importer *importer, LLVMValueRef symbol, const char **name, bool *internal) {
    *name = import_name(importer, symbol);
    const char *made_up = *name ? NULL : made_up_name(importer, symbol);
    if (made_up && !importer->is_program && ir_find_global(importer->result, made_up))
        return FAIL(importer->error, "two equal constants without names");
    *name = *name ? *name : made_up;
    if (!*name)
        return FAIL(importer->error, "a global or a callee without a name");
    if (string_ends_with(*name, importer->suffix) && !string_starts_with(*name, "llvm."))
        *name = arena_substring(importer->arena, *name, strlen(*name) - strlen(importer->suffix));
    LLVMLinkage linkage = llvm.GetLinkage(symbol);
    *internal = linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
    return keeps_meaning(importer, linkage) || FAIL(importer->error, "the linkage of @%s", *name);
}

uint32_t import_make_up_function(Importer *importer, const char *name, IrType result) {
    ir_add_function(importer->result, name, result);
    VEC_PUSH(importer->arena, &importer->originals, NULL);
    return (uint32_t)importer->originals.count - 1;
}

bool import_add_parameter(Importer *importer, IrFunction *function, LLVMValueRef operand) {
    IrType type;
    if (!import_type(importer, llvm.TypeOf(operand), &type))
        return false;
    ir_add_argument(function, type);
    return true;
}

static bool import_parameters(Importer *importer, LLVMValueRef original, IrFunction *function) {
    for (unsigned i = 0; i < llvm.CountParams(original); i++) {
        LLVMValueRef parameter = llvm.GetParam(original, i);
        IrRef ref = ir_add_argument(function, (IrType){0});
        import_remember(importer, parameter, ref);
        ir_value(function, ref)->name = import_name(importer, parameter);
        if (!import_type(importer, llvm.TypeOf(parameter), &ir_value(function, ref)->type)) {
            if (!importer->sketching)
                return false;
            ir_value(function, ref)->type = ir_integer(8); /* nothing will use it */
        } else if (llvm.GetAttributeCountAtIndex(original, i + 1) &&
                   !import_attributes(importer, original, i + 1, ir_edit_attributes(function, ref))) {
            return false;
        }
    }
    return true;
}

bool import_signature(Importer *importer, LLVMValueRef original, const char *name) {
    IrFunction *function = ir_add_function(importer->result, name, (IrType){0});
    import_remember(importer, original, importer->originals.count);
    VEC_PUSH(importer->arena, &importer->originals, original);
    LLVMTypeRef type = llvm.GlobalGetValueType(original);
    if (llvm.GetGC(original) || llvm.HasPrefixData(original) || llvm.HasPrologueData(original))
        return FAIL(importer->error, "gc, prefix or prologue on @%s", name);
    if (*name == '(' &&
        !importer->is_program) /* the oracle names the functions that it makes up in that way */
        return FAIL(importer->error, "a function whose name begins with a parenthesis");
    function->is_variadic = llvm.IsFunctionVarArg(type) && !importer->sketching;
    function->convention = llvm.GetFunctionCallConv(original);
    if (llvm.HasPersonalityFn(original) && !importer->sketching &&
        !(function->personality = import_name(importer, llvm.GetPersonalityFn(original))))
        return FAIL(importer->error, "a personality that has no name, on @%s", name);
    return import_type(importer, llvm.GetReturnType(type), &function->result) &&
           import_attributes(importer, original, LLVMAttributeReturnIndex, &function->result_attributes) &&
           import_effects(importer, original, &function->effects) &&
           import_symbol_metadata(importer, original, NULL) &&
           import_parameters(importer, original, function);
}

static bool import_declaration(Importer *importer, LLVMValueRef original, uint32_t *index) {
    *index = import_recall(importer, original);
    if (*index != IR_NONE)
        return true;
    *index = (uint32_t)importer->result->functions.count;
    const char *name = NULL;
    bool internal = false;
    if (!import_symbol(importer, original, &name, &internal))
        return false;
    bool is_intrinsic = string_starts_with(name, "llvm.");
    if (!import_signature(importer, original, name))
        return is_intrinsic && FAIL(importer->error, "the intrinsic %s", name);
    IrFunction *function = importer->result->functions.items[*index];
    function->internal = internal;
    function->is_replaceable = equivalent_linkage(llvm.GetLinkage(original));
    function->is_library = llvm.IsDeclaration(original) && ir_names_library_function(name, importer->arena);
    if (llvm.GetIntrinsicID(original)) /* so its types are the right ones */
        import_define_x86(function);
    /* glibc's headers define these by strtol, which hides that a number out of range is undefined. */
    bool is_stand_in = llvm.GetLinkage(original) == LLVMAvailableExternallyLinkage &&
                       string_in_list(name, "atoi atol atoll");
    if (importer->is_program && !llvm.IsDeclaration(original) && !is_stand_in)
        VEC_PUSH(importer->arena, &importer->wanted_bodies, *index);
    return true;
}

bool import_callee(Importer *importer, LLVMValueRef function, uint32_t *index) {
    if (may_be_interposed(importer, function))
        return FAIL(importer->error, "a callee that may be interposed");
    if (!import_declaration(importer, function, index))
        return false;
    if (!importer->is_program && !llvm.IsDeclaration(function))
        VEC_PUSH(importer->arena, &importer->wanted_bodies, *index);
    return true;
}

/* A layout's "Fi" gives the alignment of every function's address. With "Fn", it is also the function's own.
 */
static uint64_t alignment_of_function(const Importer *importer, LLVMValueRef function) {
    const char *item = strchr(importer->result->layout_text, 'F');
    uint64_t least = item && item[1] ? strtoul(item + 2, NULL, 10) / 8 : 0;
    return least && item[1] == 'n' && llvm.GetAlignment(function) > least ? llvm.GetAlignment(function)
                                                                          : least;
}

/* A case has the body of a function only if it calls it. */
static bool import_function_address(Importer *importer, LLVMValueRef function, uint32_t *index) {
    uint32_t declared = 0;
    if (!import_declaration(importer, function, &declared))
        return false;
    IrCase *result = importer->result;
    for (*index = 0; *index < result->globals.count; ++*index)
        if (result->globals.items[*index].function == declared + 1)
            return true;
    VEC_PUSH(importer->arena, &result->globals,
             (IrGlobal){result->functions.items[declared]->name, declared + 1, ir_integer(8),
                        .constant = true, .alignment = alignment_of_function(importer, function),
                        .is_weak_reference = llvm.GetLinkage(function) == LLVMExternalWeakLinkage,
                        .unnamed_address = llvm.GetUnnamedAddress(function) == LLVMGlobalUnnamedAddr});
    return true;
}

/* The global is in the case already, since its initializer may lead back to it. */
static bool import_contents(Importer *importer, LLVMValueRef initializer, uint32_t index) {
    IrGlobal global = importer->result->globals.items[index];
    unsigned most = importer->is_program ? MAX_INITIALIZER_LANES_IN_PROGRAM : MAX_INITIALIZER_LANES;
    global.is_zeroed = importer->is_program && llvm.IsNull(initializer);
    if (!global.is_zeroed) {
        if (ir_lane_count(global.type) > most)
            return FAIL(importer->error, "an initializer of more than %u elements", most);
        global.initializer = ARENA_NEW(importer->arena, IrLane, ir_lane_count(global.type));
        if (!import_initializer(importer, initializer, &global))
            return false;
    }
    importer->result->globals.items[index] = global;
    return true;
}

bool import_global(Importer *importer, LLVMValueRef global, uint32_t *index) {
    if (llvm.IsAFunction(global))
        return import_function_address(importer, global, index);
    if (!llvm.IsAGlobalVariable(global))
        return FAIL(importer->error, "an ifunc, or an alias that the linker may replace");
    *index = import_recall(importer, global);
    if (*index != IR_NONE)
        return true;
    if (may_be_interposed(importer, global))
        return FAIL(importer->error, "a variable that may be interposed");
    IrGlobal result = {.alignment = llvm_alignment_of(global, importer->arena),
                       .constant = llvm.IsGlobalConstant(global),
                       .thread_local = llvm.IsThreadLocal(global),
                       .unnamed_address = llvm.GetUnnamedAddress(global) == LLVMGlobalUnnamedAddr};
    if (!keeps_meaning(importer, llvm.GetLinkage(global)))
        return FAIL(importer->error, "the linkage of @%s", llvm.GetValueName2(global, &(size_t){0}));
    if (!import_symbol(importer, exported_as(importer, global), &result.name, &result.internal) ||
        !import_memory_type(importer, llvm.GlobalGetValueType(global), &result.type) ||
        !import_symbol_metadata(importer, global, &result))
        return false;
    if (llvm.IsExternallyInitialized(global) || llvm.GetPointerAddressSpace(llvm.TypeOf(global)))
        return FAIL(importer->error, "externally_initialized or an address space on @%s", result.name);
    LLVMValueRef initializer = llvm.GetInitializer(global);
    const char *section = llvm.GetSection(global);
    result.section = section && *section ? arena_string(importer->arena, section) : NULL;
    result.is_weak_reference = llvm.GetLinkage(global) == LLVMExternalWeakLinkage;
    result.linkage = equivalent_linkage(llvm.GetLinkage(global));
    if (result.internal && !result.constant && !importer->is_program)
        import_uses(importer, global, &result);
    /* A definition that names no alignment is given the preferred one, and LLVM counts on that. */
    if (!result.alignment && initializer &&
        (result.internal || llvm.GetLinkage(global) == LLVMExternalLinkage)) {
        unsigned preferred =
            llvm.PreferredAlignmentOfGlobal(llvm.GetModuleDataLayout(importer->module->module), global);
        result.alignment = preferred > ir_alignment(&importer->result->layout, result.type) ? preferred : 0;
    }
    *index = (uint32_t)importer->result->globals.count;
    import_remember(importer, global, *index);
    VEC_PUSH(importer->arena, &importer->result->globals, result);
    return !initializer || import_contents(importer, initializer, *index);
}
