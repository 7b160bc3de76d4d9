/* A user's program: its files, how they are built, and what it is run with. */
#pragma once

#include "base/error.h"

typedef enum { LANGUAGE_IR, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_RUST } Language;

typedef struct {
    const char *path;
    Language language;
    StringList arguments; /* for its compiler */
} SourceFile;

typedef struct {
    StringList arguments;
    Text input;
    StringList files; /* each run has its own copy of these files and directories */
} RunInputs;

typedef struct {
    VEC(SourceFile) files;
    const char *compiler; /* a clang, or a rustc; NULL if there is none, which only IR can do without */
    StringList link_arguments;
    RunInputs run;
} ProgramSources;

/* By its extension. Whatever is unknown counts as IR. */
Language language_of_file(const char *path);
bool sources_have(const ProgramSources *sources, Language language);
/* The same file, with those further words for its compiler. */
SourceFile source_file_with(const SourceFile *file, const char *options, Arena *arena);
/* The level that its arguments ask for, such as "O2"; or else the one of a usual optimized build. */
const char *source_file_level(const SourceFile *file, Arena *arena);

/* compile_commands.c. Adds the files that a compilation database has commands for; but if `wanted` is not
 * empty, only those. */
bool sources_add_database(ProgramSources *sources, const char *path, StringList wanted, Error *error);
