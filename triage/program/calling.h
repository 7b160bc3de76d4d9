/* Choosing the calls that make a program of a function which the harness for compiled code cannot call. */
#pragma once

#include "compiler/program/caller.h"
#include "triage/triage.h"

/* A program that the interpreter runs to its end, and finds defined; or NULL. */
const char *calling_as_defined(const Triage *triage, const char *module, const char *function, Arena *arena);
/* A program for a function that has no meaning but its unoptimized build, which `options` compile it for. It
 * prints no bit that depends on a poison or undef operand. NULL if it cannot be run. */
const char *calling_as_unoptimized(const Triage *triage, const char *module, const char *function,
                                   LlcOptions options, Arena *arena);
