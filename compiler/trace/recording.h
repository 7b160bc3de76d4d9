/* A recording of one run of `opt`: which functions of its passes were called, and which of those calls
 * changed the IR. LLVM's values go by their addresses in that run. */
#pragma once

#include "base/map.h"
#include "compiler/run/optimizer.h"
#include "compiler/trace/change.h"
#include "compiler/trace/symbols.h"

/* Holds the symbol tables from one recording to the next. A zeroed one is ready. */
typedef struct {
    Arena arena;
    Map index;   /* see symbols_read_index */
    Map objects; /* by the hash of the path */
} Tracer;

struct Call {
    const SymbolTable *table;
    Symbol *function;
    Call *caller;
    Call *last_callee, *previous; /* `previous` is the call that the same caller made before this one */
    uint64_t site;                /* where it returns to, as an address in the caller's file */
    uint64_t result;
    size_t step; /* how many steps the debug counter had allowed before it */
};

typedef struct {
    VEC(Change) changes;
    VEC(const Call *) calls;
    VEC(uint64_t) printed; /* the instructions of the output, or those that the verifier complained of */
    size_t steps;
    const Call *last_call; /* the innermost that was running when it crashed, or was cut short */
    bool was_cut_short;
    Text output;
} Recording;

void tracer_free(Tracer *tracer);
/* NULL unless the file is ELF for x86-64. The table lives in the tracer's arena. */
SymbolTable *tracer_symbols(Tracer *tracer, const char *path);

/* An optimizer that has symbols and should do the same as this one. For the loaded LLVM that is ubhunt-opt,
 * or ubhunt-llc. */
bool tracer_choose(Tracer *tracer, const Optimizer *optimizer, const Pipeline *pipeline, Optimizer *chosen,
                   Error *error);

/* Runs an optimizer from tracer_choose. The recording lives in the error's arena. */
bool tracer_record(Tracer *tracer, const Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                   Recording *recording, Error *error);
