/* The targets whose code can be run, natively or under an emulator. */
#pragma once

#include "compiler/pipeline/llc.h"
#include "compiler/run/optimizer.h"

enum { TARGET_MOST_PROCESSORS = 5, TARGET_LONGEST_EMULATED_VECTOR = 1024 };

/* A processor that campaigns test. */
typedef struct {
    const char *cpu, *features;
} Processor;

typedef struct {
    const char *names;        /* of its architecture in a triple */
    const char *system;       /* the triple that names its libraries and its gcc */
    const char *loader;       /* the dynamic one, among the libraries */
    const char *emulator;     /* what follows "qemu-"; NULL if it only runs natively */
    const char *emulated_cpu; /* qemu's name for one that has all the features */
    const char *packages;     /* Debian's, that hold its C library */
    unsigned pointer_width;
    const char *misemulated; /* the beginnings of the instructions that qemu gets wrong; or NULL */
    const char *mended_in;   /* the version of qemu that gets them right; NULL if none is known to */
    Processor processors[TARGET_MOST_PROCESSORS]; /* the first has the least that the C library needs */
    bool flushes_subnormals; /* its vector unit always does, and it is long known that LLVM uses that */
} Target;

const char *target_host_triple(Arena *arena);
/* NULL unless code for the triple can be run. */
const Target *target_of(const char *triple, Arena *arena);
bool target_is_emulated(const Target *target, Arena *arena);
/* The name of the program that emulates it. */
const char *target_emulator(const Target *target, Arena *arena);
/* False if code with those options cannot be run here, or need not do what its source does. `attributes` are
 * those of a function, as text, which may name another CPU. */
bool target_check_cpu(const Target *target, LlcOptions options, const char *attributes, Error *error);

/* Does the assembly hold an instruction that the installed emulator is known to get wrong? */
bool target_misemulates(const Target *target, const char *assembly, Arena *arena);
