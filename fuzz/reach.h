/* Which of LLVM's rewrites a corpus sets off. A rewrite site is a call, in the code of a pass, that builds an
 * instruction or replaces a value. */
#pragma once

#include "compiler/run/optimizer.h"

/* A pass, or one of its functions. */
typedef struct ReachRow ReachRow;
typedef VEC(ReachRow *) ReachRows;
struct ReachRow {
    const char *name;
    size_t sites, reached;
    ReachRows functions; /* of a pass; those with the most sites that never ran come first */
};

typedef struct {
    ReachRows passes; /* the largest first */
    size_t files;     /* that were run */
} Reach;

/* Runs the corpus of each campaign, or the files in any other directory by their RUN lines. With a plugin,
 * only its own sites count. */
bool reach_measure(const Optimizer *optimizer, StringList directories, Reach *reach, Error *error);

/* store/page/reach.c. Writes reach.html, which the campaign's page links to. */
bool reach_write_page(const Reach *reach, const char *version, const char *directory, Error *error);
