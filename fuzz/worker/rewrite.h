/* Feedback without a look inside LLVM: which rewrites were seen. */
#pragma once

#include "ir/ir.h"

typedef struct {
    uint64_t items[2];
    size_t count;
} RewriteFeatures;

/* Hashes of the ways in which the two differ; none if they have the same operations and flags. */
RewriteFeatures rewrite_features(const IrCase *before, const IrCase *after, uint64_t salt);
