/* Finding how the optimizer fails on a file. */
#pragma once

#include "compiler/run/setups.h"
#include "triage/extract.h"
#include "triage/input.h"

typedef struct {
    Finding finding;    /* of the kind FAILURE_NONE if nothing failed */
    const Setup *setup; /* under which it failed */
    bool is_of_sketch;  /* its subject only resembles a function of the file */
    bool is_undefined;  /* the file is a program with undefined behaviour */
} SearchResult;

/* Tries each setup on the whole file, and on each function alone. If nothing fails, the result is still true,
 * and the error says what was tried. False if nothing could be tried. */
bool search_file(const Triage *triage, const InputFile *input, Setups setups, double deadline,
                 SearchResult *result, Error *error);
