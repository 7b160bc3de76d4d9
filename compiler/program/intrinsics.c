/* Passes the results of a target's intrinsics through memory. A vector of i1 is left alone, since not every
 * target can store one. */
#include "compiler/program/intrinsics.h"

#include "compiler/module_inside.h"

bool intrinsics_are_in(const char *module, Arena *arena) {
    StringList targets = string_split(arena, "x86 aarch64 arm riscv ppc", " ");
    for (size_t i = 0; i < targets.count; i++)
        if (strstr(module, string_format(arena, "llvm.%s.", targets.items[i])))
            return true;
    return false;
}

static bool gives_vector_of_target(LLVMValueRef value, Arena *arena) {
    LLVMTypeRef type = llvm.TypeOf(value);
    LLVMTypeKind kind = llvm.GetTypeKind(type);
    if (!llvm.IsACallInst(value) || (kind != LLVMVectorTypeKind && kind != LLVMScalableVectorTypeKind))
        return false;
    LLVMTypeRef lane = llvm.GetElementType(type);
    return (llvm.GetTypeKind(lane) != LLVMIntegerTypeKind || llvm.GetIntTypeWidth(lane) > 1) &&
           intrinsics_are_in(llvm.GetValueName2(llvm.GetCalledValue(value), &(size_t){0}), arena);
}

static void pass_through_memory(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef call) {
    llvm.PositionBuilderBefore(builder, llvm.GetFirstInstruction(llvm.GetFirstBasicBlock(function)));
    LLVMValueRef slot = llvm.BuildAlloca(builder, llvm.TypeOf(call), "");
    llvm.PositionBuilderBefore(builder, llvm.GetNextInstruction(call));
    LLVMValueRef loaded = llvm.BuildLoad2(builder, llvm.TypeOf(call), slot, "");
    llvm.ReplaceAllUsesWith(call, loaded);
    llvm.PositionBuilderBefore(builder, loaded);
    llvm.SetVolatile(llvm.BuildStore(builder, call, slot), true);
    llvm.SetVolatile(loaded, true);
}

const char *intrinsics_kept_apart(const char *module, Arena *arena) {
    Text text = text_view(module);
    Module *parsed =
        intrinsics_are_in(module, arena) ? module_parse("module", &text, &(Error){.arena = arena}) : NULL;
    if (!parsed)
        return module;
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(parsed->context);
    for (LLVMValueRef function = llvm.GetFirstFunction(parsed->module); function;
         function = llvm.GetNextFunction(function))
        for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
             block = llvm.GetNextBasicBlock(block))
            for (LLVMValueRef value = llvm.GetFirstInstruction(block); value;
                 value = llvm.GetNextInstruction(value))
                if (gives_vector_of_target(value, &parsed->arena))
                    pass_through_memory(builder, function, value);
    llvm.DisposeBuilder(builder);
    const char *printed = module_print(parsed, arena);
    module_free(parsed);
    return printed;
}
