/* Cutting pieces out of a whole LLVM module: for what our IR cannot hold. */
#pragma once

#include "base/text.h"

typedef enum {
    /* No other depth includes either of these two. */
    CUT_PROGRAM = -2,  /* those that most often leave a whole program able to run */
    CUT_HARMLESS = -1, /* only what adds no undefined behaviour */
    CUT_COARSE,        /* whole functions and globals */
    CUT_FINE,          /* what is in them */
    CUT_COSMETIC,      /* it need not make the module lighter */
} CutDepth;

/* The kinds of cut are numbered from 0, coarsest first. */
unsigned cut_kind_count(void);
const char *cut_name(unsigned kind);
CutDepth cut_depth(unsigned kind);

typedef struct {
    size_t places;    /* at which the module could be cut in that way */
    const char *text; /* NULL if the result is invalid */
    uint64_t weight;  /* of the result: a measure of how much there is to read */
} CutResult;

/* Cuts at the places from `first` up to `end`; with none, it only prints and weighs the module. Some cuts run
 * LLVM's passes, so call this in a child. */
CutResult module_cut(const Text *module, unsigned kind, size_t first, size_t end, Arena *arena);

/* The module, with every function optnone but those that are named. NULL if it cannot be read. */
const char *module_optimizing_only(const char *module, StringList names, Arena *arena);

/* isolate.c. A module in two parts that are linked together. The first is all of it, with weak functions; the
 * second defines only the functions that are named, and so replaces those. Each is NULL if the module cannot
 * be read. */
const char *module_as_background(const char *module, Arena *arena);
const char *module_as_foreground(const char *module, StringList names, Arena *arena);
/* The name that a symbol of either part has in the whole module. */
const char *module_name_in_whole(const char *name, Arena *arena);
