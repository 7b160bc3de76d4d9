/* The lines at the top of a module that name its target. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *triple, *layout; /* "" if it names none */
} ModuleTarget;

static inline bool header_is_same(ModuleTarget one, ModuleTarget other) {
    return strcmp(one.triple, other.triple) == 0 && strcmp(one.layout, other.layout) == 0;
}

/* What the text or the bitcode names. This is safe on any file, and needs no more of a text than its top. */
ModuleTarget header_target(const Text *module, Arena *arena);
/* Only its triple; NULL if it names none. */
const char *header_triple(const Text *module, Arena *arena);
/* The module as text that names that target. Every line keeps its number. Bitcode must be sound. */
Text header_with_target(const Text *module, ModuleTarget target, Arena *arena);
