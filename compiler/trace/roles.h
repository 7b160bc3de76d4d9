/* Which functions of LLVM a trace looks at, and why. */
#pragma once

#include "compiler/trace/symbols.h"

typedef enum {
    ROLE_NONE,
    ROLE_REWRITER, /* it may decide on a rewrite, so its calls and results are recorded */
    ROLE_PASS,     /* the same, and the other functions of its file become rewriters when it is called */
    ROLE_CREATES,  /* from here on, the first argument is an instruction */
    ROLE_DELETES,
    ROLE_REPLACES, /* the second argument takes its place */
    ROLE_MOVES,
    ROLE_PRINTS,    /* the instruction is the second argument */
    ROLE_ANNOTATES, /* it adds an attribute to something */
    ROLE_COUNTS,    /* it asks a debug counter whether the next step may run */
    ROLE_COMBINES,  /* it may fold the selection DAG, and is a rewriter in a trace of llc */
} Role;

/* The role that the function has from the start of a trace. */
Role role_of(const SymbolTable *table, Symbol *symbol, Arena *arena);
/* Is it a rewriter, once a pass of its file has been called? Small helpers that every pass uses are not. */
bool role_may_rewrite(Symbol *symbol, Arena *arena);
