/* The inside of a Module, for the files of compiler/. */
#pragma once

#include "base/map.h"
#include "compiler/llvm/api.h"
#include "compiler/module.h"

/* A function that the loaded LLVM could not read. */
typedef struct {
    const char *function, *cause;
} Omission;
typedef VEC(Omission) Omissions;

struct Module {
    Arena arena;
    const char *name;
    LLVMContextRef context; /* each module has its own, so that freeing it frees its constants too */
    LLVMModuleRef module;
    const char *diagnostic;    /* the last error that LLVM reported to the context */
    VEC(LLVMValueRef) unnamed; /* the functions that go by a number */
    Omissions omissions;

    /* What the importer has worked out before. */
    Map attribute_texts, intrinsics, metadata_kinds;
    LLVMModuleRef scratch_module;
    const IrLayout *layout;
    size_t callee_limit; /* or 0 */
};

LLVMValueRef module_find(const Module *module, const char *name);

/* import/attributes.c: the attributes at one index of a function or a call. */
typedef VEC(LLVMAttributeRef) LlvmAttributes;
LlvmAttributes llvm_attributes_at(LLVMValueRef holder, unsigned index, Arena *arena);
const char *llvm_attribute_text(Module *module, LLVMAttributeRef attribute);
