/* A pipeline is what one run of a tool does: opt's passes, or llc's options. It is text only where it is
 * stored or shown, and then has one of these forms:
 *
 *   instcombine,gvn                               as opt's -passes takes it
 *   slp-vectorizer with -slp-threshold=-10        the same, with options from the table of passes
 *   llc -O2 -mtriple=aarch64-linux-gnu            llc's arguments, quoted as for a shell
 *
 * A pipeline never changes, and lives in the arena that it was made in. */
#pragma once

#include "compiler/pipeline/llc.h"

typedef struct Tool Tool;

typedef struct {
    const Tool *tool;
    const char *text;
    const char *passes; /* the text without those options */
    StringList options; /* from the table of passes */
    LlcOptions llc;     /* only for llc */
} Pipeline;

typedef VEC(const Pipeline *) Pipelines;

/* The layers above index their own tables of tools by this. */
typedef enum { TOOL_OPT, TOOL_LLC, TOOLS } ToolId;

/* What the user has chosen for every run of opt. */
typedef struct {
    StringList arguments;
    const char *triple, *cpu; /* or NULL */
} OptSettings;

struct Tool {
    ToolId id;
    const char *name;
    bool writes_ir;           /* and not machine code */
    double slowness;          /* how many times as long as a usual pass it may take */
    const char *before_input; /* on a command line, so that the result is printed */
    /* Those that run the pipeline and print the result. */
    StringList (*arguments)(const Pipeline *pipeline, OptSettings settings, unsigned release, Arena *arena);
    const Pipeline *(*for_release)(const Pipeline *pipeline, unsigned release, Arena *arena); /* or NULL */
    const Pipeline *(*with_option)(const Pipeline *pipeline, const char *option, Arena *arena);
    /* What stands for the first pass in a bug: "instcombine", "x86" or "aarch64-global-isel". */
    const char *(*pass_name)(const Pipeline *pipeline, Arena *arena);
    /* For such a name: what the tracker calls it, such as "InstCombine"; and the directory of its tests. */
    const char *(*tag)(const Pipeline *pipeline, const char *pass, Arena *arena);
    const char *(*test_directory)(const Pipeline *pipeline, const char *pass, Arena *arena);
};

extern const Tool opt_tool, llc_tool;
/* It only reads and prints. */
extern const Pipeline verify_pipeline;
/* instsimplify, which only asks the simplifier and the constant folder. */
extern const Pipeline simplify_pipeline;

/* NULL if the text is. */
const Pipeline *pipeline_parse(const char *text, Arena *arena);
const Pipeline *pipeline_of_passes(const char *passes, StringList options, Arena *arena);
const Pipeline *pipeline_of_llc(LlcOptions options, Arena *arena);
/* These three take NULL too. */
const Pipeline *pipeline_copy(const Pipeline *pipeline, Arena *arena);
const char *pipeline_text(const Pipeline *pipeline);
bool pipeline_equal(const Pipeline *one, const Pipeline *other);
bool pipelines_contain(Pipelines pipelines, const Pipeline *wanted);

/* The pipeline as `release` takes it. "O2" and "-O2" stand for default<O2>, and instcombine is told not to
 * insist on a fixpoint, since failing to reach one is no bug. */
const Pipeline *pipeline_for_release(const Pipeline *pipeline, unsigned release, Arena *arena);
/* The same, from its text. */
const Pipeline *pipeline_named(const char *text, unsigned release, Arena *arena);
const char *pipeline_pass_name(const Pipeline *pipeline, Arena *arena);
/* The same, but PIPELINE_AS_A_WHOLE for one of several passes. It names a failure for which no one pass has
 * been blamed. */
#define PIPELINE_AS_A_WHOLE "pipeline"
const char *pipeline_name_as_a_whole(const Pipeline *pipeline, Arena *arena);
/* Is it one pass, or one back end? */
bool pipeline_is_single(const Pipeline *pipeline);
/* Does it hold one of the default pipelines, such as default<O2>? */
bool pipeline_has_level(const Pipeline *pipeline);

/* opt_tool.c. These are for the text of passes. Each of those to be joined is inside its adaptors, as in
 * "function(loop(indvars))". */
const char *passes_join(const char *const *passes, size_t count, Arena *arena);
/* The first pass without its adaptors; and without its parameters too. */
const char *passes_innermost(const char *passes, Arena *arena);
const char *passes_first_name(const char *passes, Arena *arena);
