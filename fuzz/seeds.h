/* The user's own functions, to be mutated. */
#pragma once

#include "compiler/run/optimizer.h"

typedef struct {
    const Pipeline *pipeline; /* of its file's RUN line; or NULL */
    const char *text;
    uint64_t target; /* a hash of its triple and layout */
} Seed;

typedef struct {
    const char *cause;
    size_t count;
} Refusal;

typedef struct {
    VEC(Seed) items;       /* those with the same pipeline and target are together */
    VEC(Refusal) refusals; /* why functions or files could not be imported, commonest first */
    StringList bad_files;  /* the error of each that was found in a directory */
    size_t sketches;       /* how many of those are among the items all the same, as sketches */
} Seeds;

/* What the seeds are for. The optimizer and the pipeline settle their target. */
typedef struct {
    unsigned release;
    const Optimizer *optimizer;
    const Pipeline *pipeline;
} SeedUse;

/* A path is a file, or a directory of .ll and .bc files. False if one cannot be read, or none has a seed. */
bool seeds_load(StringList paths, SeedUse use, Seeds *seeds, Error *error);
