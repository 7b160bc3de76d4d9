/* Modules as LLVM's own parser reads them, and importing cases from them. */
#pragma once

#include "base/error.h"
#include "compiler/llvm/load.h"
#include "ir/ir.h"

typedef struct Module Module;

/* Reads bitcode, or text in UTF-8. `name` is for messages. LLVM may abort on a damaged file, so
 * call this in a child for what users hand us. The caller frees the module. */
Module *module_parse(const char *name, const Text *contents, Error *error);
/* The same, but without reading the spellings of later releases, so as the loaded LLVM's own `opt` does. */
Module *module_parse_strictly(const char *name, const Text *contents, Error *error);
/* The same, for what an optimizer has printed. Functions that cannot be read are left out, with those that
 * use them, and importing one says why. */
Module *module_parse_what_it_can(const char *name, const Text *contents, Error *error);
/* Runs LLVM's verifier. `contents`, what was parsed, lets the message give a line. */
bool module_verify(const Module *module, const Text *contents, Error *error);
void module_free(Module *module);

bool module_is_bitcode(const Text *contents);
const char *module_print(const Module *module, Arena *arena);
/* Empty if the text is not a module. */
Text module_assemble(const Text *text, Arena *arena);
/* In text as any release of LLVM prints it. */
size_t module_count_instructions(const char *text);

/* The names of the functions with bodies, in order. One that has no name goes by its number. */
StringList module_functions(const Module *module, Arena *arena);
bool module_defines(const Module *module, const char *name);
/* Was the function left out because our LLVM cannot read it? */
bool module_omits(const Module *module, const char *name);
bool module_omits_any(const Module *module);
/* Can only this module call the function? */
bool module_is_internal(const Module *module, const char *name);
/* Is its address used for anything but calling it? Then the optimizer does not know all its callers. */
bool module_takes_address(const Module *module, const char *name);
/* The exported variables that hold its address, and the exported functions that return, store or pass it. */
StringList module_exporters_of(const Module *module, const char *name, Arena *arena);
/* The alignment that is written on a variable; 0 if there is none, or no such variable. */
uint64_t module_alignment_of(const Module *module, const char *name, Arena *arena);
/* May the optimizer drop the function once nothing calls it? */
bool module_may_drop(const Module *module, const char *name);

/* A function of a program that stands for an instruction which our IR cannot represent. Its traits say why
 * not. */
#define IMPORT_REFUSAL "llvm.unsupported"

/* The whole program, with @main as its entry, to be run. Attributes and metadata that our IR lacks are left
 * out, and the linkage of a symbol does not matter. The result cannot be printed. */
IrCase *module_import_program(Module *module, Arena *arena, Error *error);

/* The case whose entry is the function `name`. Symbols lose `suffix` from their names. If the function holds
 * something that our IR cannot represent, the result is NULL and `error` names it. Whether a judge can
 * examine the case is for that judge to say. */
IrCase *module_import(Module *module, const char *name, const char *suffix, Arena *arena, Error *error);
