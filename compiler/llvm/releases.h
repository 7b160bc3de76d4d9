/* What differs between the releases whose library can be loaded, and the little that we need of LLVM's C++.
 */
#pragma once

#include "compiler/llvm/api.h"

/* The opcodes that not all headers have. LLVM-C never gives a number to a second opcode. */
enum { OPCODE_BR = 2, OPCODE_PTRTOADDR = 69, OPCODE_UNCONDITIONAL_BR = 70, OPCODE_CONDITIONAL_BR = 71 };

/* For llvm_load. False if the library lacks something that its release should have. */
bool llvm_adapt_to_release(const char *path, Error *error);

bool llvm_has_samesign(LLVMValueRef compare);
/* The value that leads to that successor of a switch. The first case has the number 1. */
LLVMValueRef llvm_case_value(LLVMValueRef instruction, unsigned successor);

/* Sets LLVM's options, which are global; and gives them all their defaults again. */
void llvm_set_options(StringList options, Arena *arena);
void llvm_reset_options(void);

/* Is called before each optional pass, with LLVM's words for what it runs on, such as "function (f)". */
typedef void LlvmPassObserver(const char *subject, size_t length);
/* All contexts share one observer. It takes the place of -opt-bisect-limit. */
void llvm_observe_passes(LLVMContextRef context, LlvmPassObserver *observer);

/* Prints each pass of the pipeline to standard output, as `opt -print-pipeline-passes` does. `machine` may be
 * NULL. False if this LLVM cannot say. It leaks, and a release that we do not know may crash in it, so only a
 * process that does nothing else calls this. */
bool llvm_print_pipeline(const char *pipeline, LLVMTargetMachineRef machine);
