/* The ways to cut a module. Each says only what could go; cut.c applies it. */
#pragma once

#include "compiler/cut/cut.h"
#include "compiler/module_inside.h"

typedef struct {
    LLVMValueRef value; /* a global, a function or an instruction; NULL for the module */
    unsigned index;     /* among the places at that value */
} Place;

typedef VEC(Place) Places;

/* One of `apply`, `apply_together`, `pipeline` and `span` is set; but a pipeline may follow `apply`. */
typedef struct {
    const char *name;
    CutDepth depth;
    /* How many places there are at a value. Without it there is one, at the module. */
    unsigned (*count)(LLVMValueRef value);
    /* Later places are cut first. */
    void (*apply)(Module *module, Place place);
    /* Gets all the places in one function. */
    void (*apply_together)(Module *module, LLVMValueRef function, Places places);
    const char *pipeline;
    /* For what LLVM-C cannot remove: how much of the printed module can go, from the word at `at`. */
    size_t (*span)(const char *at, bool starts_line);
    bool orphans_blocks;
} Cut;

typedef struct {
    const Cut *items;
    size_t count;
} Cuts;

extern const Cuts cuts_of_symbols, cuts_of_code, cuts_of_details;

/* symbols.c. Leaves a declaration. */
void cut_delete_body(Module *module, Place place);
/* cut.c. A pipeline that LLVM refuses does nothing. */
void cut_run_pipeline(const Module *module, const char *pipeline);
