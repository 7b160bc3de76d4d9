/* Places in the code of an `opt` or an `llc` with symbols, and finding out which of them a run reaches. */
#pragma once

#include "compiler/run/optimizer.h"
#include "compiler/trace/code.h"
#include "compiler/trace/symbols.h"

/* The program, or a library or a plugin of it. Its code stays mapped for as long as this process lasts. */
typedef struct {
    SymbolTable *table;
    const uint8_t *file;
} Image;

/* An optimizer that can be traced, with those of its images that have symbols. */
typedef struct {
    Optimizer optimizer;
    VEC(Image) images;
    const char *gate_file; /* the image that has LLVM's pass gate; or NULL */
    uint64_t gate_offset;
    void *disassembler;
    Arena *arena;
} Survey;

typedef struct {
    const Image *image;
    Symbol *function;
    uint64_t address;     /* in the image's file */
    unsigned distance;    /* from the focus, in conditional jumps */
    unsigned depth;       /* how many conditional jumps it takes to get to it from the entry of the focus */
    const Symbol *caller; /* it counts only while a call from this function is under way; or NULL */
} Site;
typedef VEC(Site) Sites;

/* For the loaded LLVM, it is ubhunt-opt that is surveyed. All lives in the error's arena. */
bool survey_open(Survey *survey, const Optimizer *optimizer, Error *error);
/* NULL if the function is not within the image's code. */
const uint8_t *survey_bytes(const Image *image, const Symbol *function);
CodeSteps survey_decode(Survey *survey, const Image *image, const Symbol *function, Arena *arena);
/* Might the function call or jump to one of the addresses that are keys of the map? This is much quicker than
 * decoding. */
bool survey_may_call(const Image *image, const Symbol *function, const Map *addresses);
/* The keys are the hashes of the names of the source files that hold a pass, or rewrite IR on behalf of
 * one. */
Map survey_files_of_passes(const Survey *survey);

/* By image and address. Of two at one place, the nearer stays. */
void sites_sort(Sites *sites);

typedef struct {
    size_t site;
    size_t entry; /* the number of the batch's case that was being optimized; or SIZE_MAX */
} SiteHit;
typedef VEC(SiteHit) SiteHits;

/* One run of the optimizer, with a breakpoint on each of the sorted sites that is not marked as seen. */
typedef struct {
    const Optimizer *optimizer;
    Sites sites;
    const _Atomic bool *is_seen;
    bool names_entries;
    const Survey *survey; /* needed only for that */
} SiteWatch;

/* The hits live in the error's arena. False if the optimizer could not be traced. */
bool sites_watch(const SiteWatch *watch, const Pipeline *pipeline, const Text *module, SiteHits *hits,
                 Error *error);
