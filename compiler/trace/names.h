/* What a function of LLVM is for, as far as its name and its source file tell. */
#pragma once

#include "compiler/trace/symbols.h"

typedef enum {
    /* The few functions through which IR is changed or shown. Role says what their arguments are. */
    NAMES_CREATOR,
    NAMES_DELETER,
    NAMES_REPLACER,
    NAMES_MOVER,
    NAMES_PRINTER,
    NAMES_ANNOTATOR,
    NAMES_COUNTER,
    NAMES_PASS_GATE, /* it is asked before each optional pass */
    NAMES_FRAGMENT,  /* a part of a function that is jumped to, and has no return address on top of its stack
                      */
    NAMES_CLONE,     /* a copy whose arguments may differ */
    NAMES_PASS,
    NAMES_VERIFIER,
    NAMES_SHARED_REWRITER, /* its file rewrites IR on behalf of a pass in another file */
    NAMES_HELPER,          /* it is defined in a header, or only carries out what its caller has decided */
    NAMES_MATCHER,         /* one of LLVM's patterns, or a lambda */
    NAMES_PRIVATE,         /* to its file */
    NAMES_MAKER,           /* a call of it makes or replaces an instruction */
    NAMES_FLAG_SETTER,     /* changes the flags of an instruction */
    NAMES_BORROWED, /* in a plugin: what it has from the headers of LLVM and C++, or only registers it */
    NAMES_SIMPLIFIER,
    NAMES_CONSTANT_FOLDER,
    NAMES_DISPATCHER,   /* in the simplifier, it only passes a question on to the folds for its opcode */
    NAMES_SUBSTITUTION, /* it asks the simplifier what putting one value in the place of another gives */
    NAMES_CHORE,        /* it puts loops into their normal form, or tidies up */
    NAMES_VISITOR,      /* it returns the instruction that it has changed */
    NAMES_EXPANDER,     /* it writes the code that it is asked for */
    NAMES_DAG_COMBINER, /* its file folds the selection DAG */
    NAMES_DAG_BUILDER,  /* there, it is only one of the DAG's own methods */
    NAMES_DAG_FOLD,     /* it returns the node that replaces another */
    NAMES_NODE_MAKER,   /* it only builds or installs that node */
    NAMES_NODE_SOURCE,  /* a call of it makes a node of the DAG that is not a constant */
    NAMES_DEMANDER,     /* it changes the DAG in place, and only says whether it has */
    NAMES_PLUMBING,     /* it reads, prints, verifies, stores or schedules, and so is never a bug's cure */
    NAMES_PLANNER,      /* decides whether vectorizing pays, or where to begin */
    NAMES_ANALYSIS,     /* it answers a question for whichever pass asks */
    NAMES_ON_THE_WAY,   /* by its name without the class: a driver, a dispatcher or a getter */
} NameClass;

/* The arena is that of the symbol's table. It may be NULL once the symbol has its name. */
bool symbol_is(Symbol *symbol, NameClass class, Arena *arena);

/* What a recording does with a function. */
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
bool symbol_may_rewrite(Symbol *symbol, Arena *arena);
/* Might one of its branches decide what a pass or a back end does? */
bool symbol_may_decide(Symbol *symbol, Arena *arena);
/* Is it a function that the author of a plugin has written? */
bool symbol_is_plugins_own(Symbol *symbol, Arena *arena);
