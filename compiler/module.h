/* Modules as LLVM's own parser reads them, and importing cases from them. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct Module Module;

/* The release of the LLVM that we are linked with. */
unsigned llvm_linked_release(void);
const char *llvm_linked_version(Arena *arena);

/* Reads bitcode, or text in UTF-8 or UTF-16. `name` is for messages. LLVM may abort on a damaged file, so
 * call this in a child for what users hand us. The caller frees the module. */
Module *module_parse(const char *name, const Text *contents, Error *error);
/* Runs LLVM's verifier. `contents`, what was parsed, lets the message give a line. */
bool module_verify(const Module *module, const Text *contents, Error *error);
void module_free(Module *module);

/* The contents of a text file in UTF-8, without a byte order mark. Bitcode is left as it is. */
Text ir_decode_text(const Text *contents, Arena *arena);
bool module_is_bitcode(const Text *contents);
const char *module_print(const Module *module, Arena *arena);
/* Empty if the text is not a module. */
Text module_assemble(const Text *text, Arena *arena);
/* In text as any release of LLVM prints it. */
size_t module_count_instructions(const char *text);

/* The names of the functions with bodies, in order. One that has no name goes by its number. */
StringList module_functions(const Module *module, Arena *arena);
bool module_defines(const Module *module, const char *name);
/* Can only this module call the function? */
bool module_is_internal(const Module *module, const char *name);

/* The case whose entry is the function `name`. Symbols lose `suffix` from their names. If the case holds
 * something that we do not model, the result is NULL and `error` names it. */
IrCase *module_import(Module *module, const char *name, const char *suffix, Arena *arena, Error *error);
/* From now on, a case whose callees hold more than so many instructions is refused too. */
void module_limit_callees(Module *module, size_t instructions);

/* A case that only resembles the function: attributes and metadata that we do not model are left out, and
 * each call or other such instruction becomes a call of an unknown function. It is a function in its own
 * right, to be optimized afresh; it says nothing of whether the original is treated correctly. NULL if there
 * is none. */
IrCase *module_import_sketch(Module *module, const char *name, Arena *arena);
