/* Importing a case: its entry, then each function and global that comes up. */
#include "compiler/import/importer.h"

#include "ir/edit.h"

enum { MAX_INITIALIZER_LANES = 4096 };

void import_remember(Importer *importer, const void *original, size_t index) {
    uint32_t *box = ARENA_NEW(importer->arena, uint32_t, 1);
    *box = (uint32_t)index;
    map_put(&importer->indices, importer->arena, map_pointer_key(original), box);
}

uint32_t import_recall(const Importer *importer, const void *original) {
    const uint32_t *box = map_get(&importer->indices, map_pointer_key(original));
    return box ? *box : IR_NONE;
}

const char *import_name(Importer *importer, LLVMValueRef value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? arena_substring(importer->arena, name, length) : NULL;
}

static bool import_symbol(Importer *importer, LLVMValueRef symbol, const char **name, bool *internal) {
    *name = import_name(importer, symbol);
    if (!*name)
        return FAIL(importer->error, "a global or a callee without a name");
    if (string_ends_with(*name, importer->suffix) && !string_starts_with(*name, "llvm."))
        *name = arena_substring(importer->arena, *name, strlen(*name) - strlen(importer->suffix));
    LLVMLinkage linkage = LLVMGetLinkage(symbol);
    *internal = linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
    /* With any other linkage, the linker may put something else in its place. */
    if (!*internal && linkage != LLVMExternalLinkage && linkage != LLVMLinkOnceODRLinkage &&
        linkage != LLVMWeakODRLinkage)
        return FAIL(importer->error, "the linkage of @%s", *name);
    return true;
}

static bool import_signature(Importer *importer, LLVMValueRef original, const char *name) {
    IrFunction *function = ir_add_function(importer->result, name, (IrType){0});
    import_remember(importer, original, importer->originals.count);
    VEC_PUSH(importer->arena, &importer->originals, original);
    LLVMTypeRef type = LLVMGlobalGetValueType(original);
    if (LLVMIsFunctionVarArg(type) && !importer->sketching)
        return FAIL(importer->error, "variable arguments");
    if (LLVMGetGC(original) || LLVMHasPrefixData(original) || LLVMHasPrologueData(original))
        return FAIL(importer->error, "gc, prefix or prologue on @%s", name);
    function->convention = LLVMGetFunctionCallConv(original);
    if (!import_type(importer, LLVMGetReturnType(type), &function->result) ||
        !import_attributes(importer, original, LLVMAttributeReturnIndex, &function->result_attributes) ||
        !import_effects(importer, original, &function->effects) ||
        !import_symbol_metadata(importer, original, NULL))
        return false;
    for (unsigned i = 0; i < LLVMCountParams(original); i++) {
        LLVMValueRef parameter = LLVMGetParam(original, i);
        IrRef ref = ir_add_argument(function, (IrType){0});
        import_remember(importer, parameter, ref);
        ir_value(function, ref)->name = import_name(importer, parameter);
        if (!import_type(importer, LLVMTypeOf(parameter), &ir_value(function, ref)->type)) {
            if (!importer->sketching)
                return false;
            ir_value(function, ref)->type = ir_integer(8); /* nothing will use it */
            continue;
        }
        if (LLVMGetAttributeCountAtIndex(original, i + 1) &&
            !import_attributes(importer, original, i + 1, ir_edit_attributes(function, ref)))
            return false;
    }
    return true;
}

/* Two intrinsics are no more than unknown functions with their attributes. */
static bool import_builtin(Importer *importer, LLVMValueRef original, const char *name) {
    if (!import_signature(importer, original, name))
        return false;
    IrFunction *function = importer->result->functions.items[importer->result->functions.count - 1];
    return string_in_list(name, "llvm.trap llvm.sideeffect") || import_define_x86(function);
}

bool import_callee(Importer *importer, LLVMValueRef function, uint32_t *index) {
    *index = import_recall(importer, function);

    if (*index != IR_NONE)
        return true;
    *index = (uint32_t)importer->result->functions.count;
    const char *name = NULL;
    bool internal = false;
    if (!import_symbol(importer, function, &name, &internal))
        return false;

    if (string_starts_with(name, "llvm."))
        return import_builtin(importer, function, name) || FAIL(importer->error, "the intrinsic %s", name);
    if (!import_signature(importer, function, name))
        return false;
    importer->result->functions.items[*index]->internal = internal;
    return true;
}

bool import_global(Importer *importer, LLVMValueRef global, uint32_t *index) {
    *index = import_recall(importer, global);
    if (*index != IR_NONE)
        return true;
    IrGlobal result = {.alignment = LLVMGetAlignment(global),
                       .constant = LLVMIsGlobalConstant(global),
                       .unnamed_address = LLVMGetUnnamedAddress(global) == LLVMGlobalUnnamedAddr};
    if (!import_symbol(importer, global, &result.name, &result.internal) ||
        !import_memory_type(importer, LLVMGlobalGetValueType(global), &result.type) ||
        !import_symbol_metadata(importer, global, &result))
        return false;
    /* A definition that names no alignment is given the preferred one, and LLVM counts on that. */
    if (!result.alignment && LLVMGetInitializer(global) &&
        (result.internal || LLVMGetLinkage(global) == LLVMExternalLinkage)) {
        unsigned preferred =
            LLVMPreferredAlignmentOfGlobal(LLVMGetModuleDataLayout(importer->module->module), global);
        result.alignment = preferred > ir_alignment(&importer->result->layout, result.type) ? preferred : 0;
    }
    if (LLVMIsThreadLocal(global) || LLVMIsExternallyInitialized(global))
        return FAIL(importer->error, "thread_local or externally_initialized on @%s", result.name);
    if (LLVMGetInitializer(global)) {
        if (ir_lane_count(result.type) > MAX_INITIALIZER_LANES)
            return FAIL(importer->error, "an initializer of more than %d elements", MAX_INITIALIZER_LANES);
        result.initializer = ARENA_NEW(importer->arena, IrLane, ir_lane_count(result.type));
        if (!import_lanes(importer, LLVMGetInitializer(global), result.type, result.initializer))
            return false;
    }
    *index = (uint32_t)importer->result->globals.count;
    import_remember(importer, global, *index);
    VEC_PUSH(importer->arena, &importer->result->globals, result);
    return true;
}

/* Every block and instruction gets its index first, since a use may come before its definition. */
static bool number_body(Importer *importer, LLVMValueRef original, LLVMValueRef **instructions) {
    IrFunction *function = importer->function;
    VEC(LLVMValueRef) found = {0};
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(original); block;
         block = LLVMGetNextBasicBlock(block)) {
        uint32_t index = ir_add_block(function);
        import_remember(importer, block, index);
        function->blocks.items[index].name = import_name(importer, LLVMBasicBlockAsValue(block));
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;
             instruction = LLVMGetNextInstruction(instruction)) {
            if (import_is_inert(instruction))
                continue;
            if (++importer->instruction_count > IR_MAX_INSTRUCTIONS)
                return FAIL(importer->error, "more than %d instructions", IR_MAX_INSTRUCTIONS);
            if (importer->instruction_limit && importer->instruction_count > importer->instruction_limit)
                return FAIL(importer->error,
                            "more code in its callees than is followed in a module of this size");
            IrRef ref = ir_add_value(function, (IrValue){.name = import_name(importer, instruction)});
            import_remember(importer, instruction, ref);
            ir_append(function, index, ref);
            VEC_PUSH(importer->arena, &found, instruction);
        }
    }
    VEC_PUSH(importer->arena, &found, NULL);
    *instructions = found.items;
    return true;
}

static bool import_body(Importer *importer, size_t index) {
    IrFunction *function = importer->function = importer->result->functions.items[index];
    LLVMValueRef *instructions = NULL;
    if (!number_body(importer, importer->originals.items[index], &instructions))
        return false;

    importer->hoisted.count = 0;
    for (IrRef i = 0, first = function->argument_count; instructions[i]; i++) {
        if (import_instruction(importer, instructions[i], first + i))
            continue;
        if (!importer->sketching)
            return false;
        import_stand_in(importer, instructions[i], first + i);
    }
    for (size_t i = 0; i < importer->hoisted.count; i++)
        ir_insert(function, 0, i, importer->hoisted.items[i]);
    return importer->sketching || import_check_initializes(importer, importer->originals.items[index]);
}

static bool import_entry(Importer *importer, const char *name) {
    LLVMValueRef entry = module_find(importer->module, name);
    const Omissions *omissions = &importer->module->omissions;
    for (size_t i = 0; i < omissions->count; i++)
        if (strcmp(omissions->items[i].function, name) == 0)
            return FAIL(importer->error, "output that our LLVM cannot read (%s)", omissions->items[i].cause);
    return (entry || FAIL(importer->error, "there is no function @%s", name)) && import_layout(importer) &&
           import_signature(importer, entry, arena_string(importer->arena, name)) && import_body(importer, 0);
}

IrCase *module_import(Module *module, const char *name, const char *suffix, Arena *arena, Error *error) {

    Importer importer = {
        .module = module, .arena = arena, .error = error, .suffix = suffix, .result = ir_case_new(arena)};
    bool imported = import_entry(&importer, name);
    importer.instruction_limit = module->callee_limit ? importer.instruction_count + module->callee_limit : 0;
    for (size_t i = 1; imported && i < importer.originals.count; i++)
        imported = import_body(&importer, i);

    return imported ? importer.result : NULL;
}

IrCase *import_sketch(Module *module, const char *name, SketchFilter *filter, Arena *arena) {
    Importer importer = {.module = module,
                         .arena = arena,
                         .error = &(Error){.arena = arena},
                         .suffix = "",
                         .sketching = filter,
                         .result = ir_case_new(arena)};
    if (!import_entry(&importer, name))
        return NULL;
    ir_entry(importer.result)->effects = (IrEffects){0}; /* the stand-ins keep no such promises */
    ir_tidy(importer.result, IR_KEEP_UNUSED);
    if (ir_drop_unused_arguments(ir_entry(importer.result)))
        ir_tidy(importer.result, IR_KEEP_UNUSED);
    return importer.result;
}
