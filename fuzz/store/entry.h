/* An entry of the corpus: one case, as a file that `opt` reads. Its first two lines are comments: a RUN line,
 * and a line of JSON with the format, the pipeline, its options, and some of the features that the case was
 * the first to show. */
#pragma once

#include "compiler/run/optimizer.h"

enum { ENTRY_FORMAT = 1, ENTRY_BYTES = 16384, ENTRY_FEATURES = 4, NAME_BYTES = 64 };

typedef struct {
    const Pipeline *pipeline; /* NULL if the file has no such line */
    uint32_t features[ENTRY_FEATURES];
    unsigned feature_count;
    int64_t format;
    OptConfig target; /* its triple and CPU are written in the RUN line, and are not read back */
} EntryHeader;

const char *entry_print(const IrCase *subject, unsigned release, const EntryHeader *header, Arena *arena);
EntryHeader entry_header(const char *text, Arena *arena);
/* The file's first function, ready to be mutated; NULL unless it can be imported, and is valid for
 * `release`. */
IrCase *entry_case(const Text *text, unsigned release, Arena *arena);
/* Makes an imported case ready. False if it is not valid for `release`. */
bool entry_prepare(IrCase *subject, unsigned release, Error *error);

/* The name of the file for an entry with that text. It is shorter than NAME_BYTES. */
const char *entry_name(const IrCase *subject, const Pipeline *pipeline, const char *text, Arena *arena);
/* What the names of entries with one pipeline and one target begin with, so that they sort together. */
const char *entry_name_prefix(const char *name, Arena *arena);
/* Could entry_name have given it? Any other file is the user's. */
bool entry_is_name(const char *name);
