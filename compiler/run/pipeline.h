/* Pipelines, in the syntax of opt's -passes; or for the back end, as llc.h has them. A campaign may add
 * options from the table of passes, as in "slp-vectorizer with -slp-threshold=-10". */
#pragma once

#include "compiler/run/optimizer.h"

/* The pipeline as `release` takes it. "O2" and "-O2" stand for default<O2>, and instcombine is told not to
 * insist on a fixpoint, since failing to reach one is no bug. */
const char *pipeline_normalise(const char *pipeline, unsigned release, Arena *arena);
/* The pipeline without such options; just those; and the two together. */
const char *pipeline_passes(const char *pipeline, Arena *arena);
StringList pipeline_options(const char *pipeline, Arena *arena);
const char *pipeline_with_options(const char *passes, StringList options, Arena *arena);
/* How many times as long as a usual one it may take. */
double pipeline_slowness(const char *pipeline);
/* Does the optimizer accept the pipeline, and its own arguments? */
bool pipeline_check(Optimizer *optimizer, const char *pipeline, Error *error);

/* The passes that it runs, in order, each inside its adaptors: "function(loop(indvars))". */
StringList pipeline_split(Optimizer *optimizer, const char *pipeline, Arena *arena);
const char *pipeline_join(const char *const *passes, size_t count, Arena *arena);
/* The first pass without its adaptors; and without its parameters too. */
const char *pipeline_innermost(const char *pass, Arena *arena);
const char *pipeline_pass_name(const char *pass, Arena *arena);
