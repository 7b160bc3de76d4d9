/* The symbols of an LLVM that is linked statically, from which load.c fills the same table. Only a build
 * against an LLVM with no shared library has this file. */
#include "compiler/llvm/api.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define X(name, symbol) __attribute__((weak)) LlvmFunction EXTRA_##name __asm__(symbol);
#include "compiler/llvm/extras.def"
#undef X

static const struct {
    const char *name;
    LlvmFunction *function;
} symbols[] = {
#define F(name) {"LLVM" #name, (LlvmFunction *)LLVM##name},
#include "compiler/llvm/functions.def"
#undef F
#define X(name, symbol) {symbol, EXTRA_##name},
#include "compiler/llvm/extras.def"
#undef X
    {"LLVMInitializeAllTargetInfo", LLVMInitializeAllTargetInfos},
    {"LLVMInitializeAllTarget", LLVMInitializeAllTargets},
    {"LLVMInitializeAllTargetMC", LLVMInitializeAllTargetMCs},
    {"LLVMInitializeAllAsmPrinter", LLVMInitializeAllAsmPrinters},
    {"LLVMInitializeAllAsmParser", LLVMInitializeAllAsmParsers},
    {"LLVMInitializeAllDisassembler", LLVMInitializeAllDisassemblers},
};

LlvmFunction *llvm_static_symbol(const char *name) {
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (strcmp(name, symbols[i].name) == 0)
            return symbols[i].function;
    return NULL;
}
