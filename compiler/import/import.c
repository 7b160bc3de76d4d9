/* Importing a case: its entry, then each function and global that comes up. */
#include "compiler/import/importer.h"

#include "ir/edit.h"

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
    const char *name = llvm.GetValueName2(value, &length);
    return length ? arena_substring(importer->arena, name, length) : NULL;
}

/* Every block and instruction gets its index first, since a use may come before its definition. */
static bool number_body(Importer *importer, LLVMValueRef original, LLVMValueRef **instructions) {
    IrFunction *function = importer->function;
    VEC(LLVMValueRef) found = {0};
    for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(original); block;
         block = llvm.GetNextBasicBlock(block)) {
        uint32_t index = ir_add_block(function);
        import_remember(importer, block, index);
        function->blocks.items[index].name = import_name(importer, llvm.BasicBlockAsValue(block));
        for (LLVMValueRef instruction = llvm.GetFirstInstruction(block); instruction;
             instruction = llvm.GetNextInstruction(instruction)) {
            if (import_is_inert(instruction))
                continue;
            if (++importer->instruction_count > IR_MAX_INSTRUCTIONS && !importer->is_program)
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
        if (!import_is_lenient(importer))
            return false;
        (importer->sketching ? import_stand_in : import_refusal)(importer, instructions[i], first + i);
    }
    for (size_t i = 0; i < importer->hoisted.count; i++)
        ir_insert(function, 0, i, importer->hoisted.items[i]);
    return true;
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

static bool import_wanted_bodies(Importer *importer) {
    for (size_t i = 0; i < importer->wanted_bodies.count; i++) {
        uint32_t index = importer->wanted_bodies.items[i];
        if (!importer->result->functions.items[index]->blocks.count && !import_body(importer, index))
            return false;
    }
    return true;
}

IrCase *module_import(Module *module, const char *name, const char *suffix, Arena *arena, Error *error) {
    Importer importer = {
        .module = module, .arena = arena, .error = error, .suffix = suffix, .result = ir_case_new(arena)};
    bool imported = import_entry(&importer, name);
    importer.instruction_limit = module->callee_limit ? importer.instruction_count + module->callee_limit : 0;
    return imported && import_wanted_bodies(&importer) ? importer.result : NULL;
}

/* The loader runs what these sections hold or point to, and assembly may put anything there. */
static bool has_no_hidden_start(LLVMModuleRef module, Error *error) {
    static const char sections[] = "init_array preinit_array fini_array ctors dtors init fini";
    size_t length = 0;
    const char *assembly = llvm.GetModuleInlineAsm(module, &length);
    StringList words =
        string_split(error->arena, arena_substring(error->arena, assembly, length), " \t\n.,\"");
    for (size_t i = 0; i < words.count; i++)
        if (string_in_list(words.items[i], sections))
            return FAIL(error, "assembly outside of any function, which may run at the start");
    if (llvm.GetFirstGlobalIFunc(module))
        return FAIL(error, "an ifunc, whose resolver the loader starts");
    LLVMValueRef firsts[] = {llvm.GetFirstGlobal(module), llvm.GetFirstFunction(module)};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        for (LLVMValueRef symbol = firsts[i]; symbol;
             symbol = (i ? llvm.GetNextFunction : llvm.GetNextGlobal)(symbol)) {
            const char *section = llvm.GetSection(symbol);
            if (section && *section == '.' &&
                string_in_list(string_before(error->arena, section + 1, "."), sections))
                return FAIL(error, "code that the loader starts from the section %s", section);
        }
    }
    return true;
}

IrCase *module_import_program(Module *module, Arena *arena, Error *error) {
    static const char *const tables[] = {"llvm.global_ctors", "llvm.global_dtors"};
    Importer importer = {.module = module,
                         .arena = arena,
                         .error = error,
                         .suffix = "",
                         .is_program = true,
                         .result = ir_case_new(arena)};
    bool imported = has_no_hidden_start(module->module, error) && import_entry(&importer, "main");
    for (size_t i = 0; imported && i < COUNT_OF(tables); i++) {
        LLVMValueRef table = llvm.GetNamedGlobal(module->module, tables[i]);
        imported = !table || import_global(&importer, table, &(uint32_t){0});
    }
    return imported && import_wanted_bodies(&importer) ? importer.result : NULL;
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
