/* Reading cases from the text of a module. */
#pragma once

#include "compiler/module.h"

typedef enum {
    READ_EVERY_FUNCTION,
    READ_FIRST_FUNCTION,
    READ_BATCH_ENTRIES, /* of a module that batch_print wrote. Each entry is called @f afterwards */
} CaseSelection;

/* May a sketch hold this value, in that block of the function? */
typedef bool SketchFilter(const IrFunction *function, uint32_t block, const IrValue *value, Error *why);

typedef struct {
    const char *name; /* of the file, for messages; may be NULL */
    CaseSelection selection;
    bool verifies; /* the text comes from a user, so LLVM's verifier must accept it first */

    /* Each case holds a copy of all that it calls, which along a chain of calls would be quadratic. So the
     * callees of one case may have at most `callee_instructions`, plus an equal share of
     * `shared_callee_instructions`. With both 0 there is no limit. */
    size_t callee_instructions, shared_callee_instructions;

    /* Refuses the cases that the caller cannot use, and may change the others; or NULL. */
    bool (*accepts)(void *state, IrCase *imported, Error *why);
    void *state;
    /* If this is set, a function that gives no case is sketched. A sketch is a case that only resembles the
     * function: attributes and metadata that our IR lacks are left out, and each call, and each instruction
     * that our IR lacks or the filter refuses, becomes a call of an unknown function. A sketch must be
     * optimized afresh, and says nothing about the original. */
    SketchFilter *sketch_filter;
} CaseRequest;

/* What came of one function. */
typedef struct {
    const char *name;
    IrCase *exact;       /* or NULL */
    const char *refusal; /* why there is no exact case */
    IrCase *sketch;      /* or NULL */
} ImportedFunction;

typedef struct {
    VEC(ImportedFunction) functions;
    size_t defined; /* how many functions of the module have a body, selected or not */
} ImportedModule;

/* False if LLVM does not accept the module. The cases live in the error's arena. */
bool cases_read(const Text *module, CaseRequest request, ImportedModule *imported, Error *error);
/* The exact cases of a module that we have written ourselves. Functions that give none are left out. */
IrCases cases_read_own(const Text *module, CaseSelection selection, Arena *arena);
