/* LLVM-C, as a table that is filled when the program starts: `llvm.GetOperand` is LLVMGetOperand. The headers
 * only give the types, and may be of another release than the library. */
#pragma once

#include "compiler/llvm/load.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
typedef struct {
#define F(name) __typeof__(&LLVM##name) name; // NOLINT(bugprone-macro-parentheses)
#include "compiler/llvm/functions.def"
#undef F
} Llvm;
#pragma GCC diagnostic pop

/* A process has one LLVM, since LLVM's options and registries are global. */
extern Llvm llvm;

/* The type of a function whose caller casts it to the right one. */
typedef void LlvmFunction(void);

/* Any other function of the loaded LLVM, by its symbol; NULL if it has none. */
LlvmFunction *llvm_symbol(const char *name);
/* The same for the LLVM that is linked statically. It exists only in such a build. */
LlvmFunction *llvm_static_symbol(const char *name);
/* Registers all of its back ends. */
void llvm_initialize_targets(void);
/* Copies a message from LLVM into the arena, and frees the original. */
const char *llvm_take_message(char *message, Arena *arena);
/* "" if it has none. */
const char *llvm_name_of(LLVMValueRef value, Arena *arena);
/* Is its linkage internal or private? */
bool llvm_is_internal(LLVMValueRef symbol);
/* The alignment that is written on a global or an access; or 0. */
uint64_t llvm_alignment_of(LLVMValueRef value, Arena *arena);
