/* Each kind of cut says which values it applies to, and what it does to one. */
#include "ir/cut.h"

#include "ir/llvm.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>

typedef VEC(LLVMValueRef) Values;

typedef struct {
    bool (*applies)(
        LLVMValueRef value); /* to a function, a global or an instruction; NULL for the module, once */
    void (*apply)(IrModule *module, LLVMValueRef value);
    const char *then; /* a pass to run afterwards; or NULL */
} Cut;

static void strip_debug_info(IrModule *module, LLVMValueRef unused) {
    (void)unused;
    LLVMStripModuleDebugInfo(module->module);
}

static void do_nothing(IrModule *module, LLVMValueRef unused) {
    (void)module;
    (void)unused;
}

static void erase(IrModule *module, LLVMValueRef instruction) {
    (void)module;
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    bool has_zero = kind != LLVMTargetExtTypeKind && kind != LLVMX86_AMXTypeKind;
    if (LLVMGetFirstUse(instruction))
        LLVMReplaceAllUsesWith(instruction, has_zero ? LLVMConstNull(type) : LLVMGetPoison(type));
    LLVMInstructionEraseFromParent(instruction);
}

static bool is_definition(LLVMValueRef value) {
    return LLVMIsAFunction(value) && !LLVMIsDeclaration(value);
}

static void delete_body(IrModule *module, LLVMValueRef function) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        while (LLVMGetLastInstruction(block))
            erase(module, LLVMGetLastInstruction(block));
    while (LLVMGetFirstBasicBlock(function))
        LLVMDeleteBasicBlock(LLVMGetFirstBasicBlock(function));
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(function, NULL);
    LLVMSetComdat(function, NULL);
    LLVMSetLinkage(function, LLVMExternalLinkage);
    LLVMGlobalClearMetadata(function);
}

static bool is_spare_symbol(LLVMValueRef value) {
    return LLVMIsAGlobalVariable(value) ||
           (LLVMIsAFunction(value) && LLVMIsDeclaration(value) && !LLVMGetFirstUse(value));
}

static void delete_symbol(IrModule *module, LLVMValueRef symbol) {
    (void)module;
    LLVMReplaceAllUsesWith(symbol, LLVMConstNull(LLVMTypeOf(symbol)));
    (LLVMIsAFunction(symbol) ? LLVMDeleteFunction : LLVMDeleteGlobal)(symbol);
}

/* LLVM-C cannot take an entry out of a phi, so each is built again. One entry from `from` stays if
 * `keep_one`. */
static void drop_entries(LLVMBuilderRef builder, LLVMBasicBlockRef block, LLVMBasicBlockRef from,
                         bool keep_one) {
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block), next = NULL; phi && LLVMIsAPHINode(phi);
         phi = next) {
        next = LLVMGetNextInstruction(phi);
        LLVMPositionBuilderBefore(builder, phi);
        LLVMValueRef rebuilt = LLVMBuildPhi(builder, LLVMTypeOf(phi), "");
        bool keep = keep_one;
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            LLVMValueRef value = LLVMGetIncomingValue(phi, i);
            LLVMBasicBlockRef origin = LLVMGetIncomingBlock(phi, i);
            if (origin != from || keep)
                LLVMAddIncoming(rebuilt, &value, &origin, 1);
            keep &= origin != from;
        }
        LLVMReplaceAllUsesWith(phi, rebuilt);
        LLVMInstructionEraseFromParent(phi);
    }
}

static bool is_fork(LLVMValueRef value) {
    return LLVMIsATerminatorInst(value) && LLVMGetNumSuccessors(value) > 1;
}

static void take_way(IrModule *module, LLVMValueRef fork, unsigned way) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(module->context);
    LLVMBasicBlockRef from = LLVMGetInstructionParent(fork);
    LLVMBasicBlockRef to = LLVMGetSuccessor(fork, way);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(fork); i++)
        drop_entries(builder, LLVMGetSuccessor(fork, i), from, LLVMGetSuccessor(fork, i) == to);
    erase(module, fork);
    LLVMPositionBuilderAtEnd(builder, from);
    LLVMBuildBr(builder, to);
    LLVMDisposeBuilder(builder);
}

static void take_first_way(IrModule *module, LLVMValueRef fork) {
    take_way(module, fork, 0);
}

static void take_last_way(IrModule *module, LLVMValueRef fork) {
    take_way(module, fork, LLVMGetNumSuccessors(fork) - 1);
}

static bool is_plain_instruction(LLVMValueRef value) {
    return LLVMIsAInstruction(value) && !LLVMIsATerminatorInst(value) && !LLVMIsALandingPadInst(value) &&
           LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMTokenTypeKind;
}

static bool has_metadata(LLVMValueRef value) {
    return LLVMIsAInstruction(value) && LLVMHasMetadata(value);
}

static void drop_metadata(IrModule *module, LLVMValueRef instruction) {
    (void)module;
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    for (unsigned i = 0; i < count; i++)
        LLVMSetMetadata(instruction, LLVMValueMetadataEntriesGetKind(entries, i), NULL);
    LLVMDisposeValueMetadataEntries(entries);
}

static bool may_have_attributes(LLVMValueRef value) {
    return LLVMIsAFunction(value) ? !LLVMGetIntrinsicID(value)
                                  : LLVMIsACallInst(value) || LLVMIsAInvokeInst(value);
}

static void drop_attributes(IrModule *module, LLVMValueRef holder) {
    bool is_function = LLVMIsAFunction(holder);
    unsigned last = is_function ? LLVMCountParams(holder) : LLVMGetNumArgOperands(holder);
    /* The function's own index is -1, then come the result and the parameters. */
    for (unsigned index = (unsigned)LLVMAttributeFunctionIndex; index != last + 1; index++) {
        unsigned count =
            (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(holder, index);
        LLVMAttributeRef *attributes = ARENA_NEW(&module->arena, LLVMAttributeRef, count);
        if (count)
            (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, attributes);
        for (unsigned i = 0; i < count; i++) {
            unsigned length = 0;
            const char *key = LLVMIsStringAttribute(attributes[i])
                                  ? LLVMGetStringAttributeKind(attributes[i], &length)
                                  : NULL;
            if (key)
                (is_function ? LLVMRemoveStringAttributeAtIndex
                             : LLVMRemoveCallSiteStringAttribute)(holder, index, key, length);
            else
                (is_function ? LLVMRemoveEnumAttributeAtIndex : LLVMRemoveCallSiteEnumAttribute)(
                    holder, index, LLVMGetEnumAttributeKind(attributes[i]));
        }
    }
}

static const Cut cuts[] = {
    {.apply = strip_debug_info},
    {.applies = is_definition, .apply = delete_body},
    {.applies = is_spare_symbol, .apply = delete_symbol},
    {.applies = is_fork, .apply = take_first_way, .then = "unreachableblockelim"},
    {.applies = is_fork, .apply = take_last_way, .then = "unreachableblockelim"},
    {.applies = is_plain_instruction, .apply = erase},
    {.apply = do_nothing, .then = "simplifycfg"},
    {.applies = has_metadata, .apply = drop_metadata},
    {.applies = may_have_attributes, .apply = drop_attributes},
};

static Values places(IrModule *module, const Cut *cut) {
    Values all = {0};
    for (LLVMValueRef global = LLVMGetFirstGlobal(module->module); global; global = LLVMGetNextGlobal(global))
        VEC_PUSH(&module->arena, &all, global);
    for (LLVMValueRef function = LLVMGetFirstFunction(module->module); function;
         function = LLVMGetNextFunction(function)) {
        VEC_PUSH(&module->arena, &all, function);
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;
                 instruction = LLVMGetNextInstruction(instruction))
                VEC_PUSH(&module->arena, &all, instruction);
    }
    Values found = {0};
    for (size_t i = 0; i < all.count; i++)
        if (cut->applies ? cut->applies(all.items[i]) : i == 0)
            VEC_PUSH(&module->arena, &found, all.items[i]);
    return found;
}

unsigned ir_cut_kinds(void) {
    return COUNT_OF(cuts);
}

size_t ir_cut_count(IrModule *module, unsigned kind) {
    return places(module, &cuts[kind]).count;
}

bool ir_cut(IrModule *module, unsigned kind, size_t first, size_t end) {
    Values values = places(module, &cuts[kind]);
    for (size_t i = first; i < end && i < values.count; i++)
        cuts[kind].apply(module, values.items[i]);
    if (cuts[kind].then) {
        LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
        LLVMErrorRef refusal = LLVMRunPasses(module->module, cuts[kind].then, NULL, options);
        if (refusal)
            LLVMConsumeError(refusal);
        LLVMDisposePassBuilderOptions(options);
    }
    /* Neither name is part of the program, and both would be printed. */
    LLVMSetModuleIdentifier(module->module, "", 0);
    LLVMSetSourceFileName(module->module, "", 0);
    return !LLVMVerifyModule(module->module, LLVMReturnStatusAction, NULL);
}
