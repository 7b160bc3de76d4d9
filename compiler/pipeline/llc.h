/* The options of llc that we understand, and the names of back ends. */
#pragma once

#include "compiler/pipeline/argument.h"

typedef struct {
    unsigned level;
    const char *triple;
    const char *cpu, *features; /* "" if there are none */
    bool global_isel;           /* with SelectionDAG for the functions that it cannot select */
    bool emits_object;          /* rather than assembly */
    StringList others;          /* only a real llc takes these */
} LlcOptions;

/* Of two arguments for one thing the later counts, but features add up. With no triple among them, it is
 * `usual_triple`. */
LlcOptions llc_options_of_arguments(StringList arguments, const char *usual_triple, Arena *arena);
StringList llc_arguments(LlcOptions options, Arena *arena);
/* The name of the triple's back end in LLVM's source, such as "X86". */
const char *target_directory(const char *triple, Arena *arena);
