/* Finding how the optimizer fails on a file. */
#pragma once

#include "compiler/setup/setups.h"
#include "triage/account.h"
#include "triage/extract.h"
#include "triage/input.h"

typedef struct {
    Finding finding;    /* of the kind FAILURE_NONE if nothing failed */
    const Setup *setup; /* under which it failed */
    bool is_of_sketch;  /* its subject only resembles a function of the file */
    /* Of a whole program: */
    const char *undefined; /* the undefined behaviour that it has before any pass has run; or NULL */
    const char *unrelated; /* a sentence on why the finding does not explain what it does; or NULL */
    Account account;
} SearchResult;

/* Tries each setup on the whole file, and on each function alone. False if nothing could be tried. */
bool search_file(const Triage *triage, const InputFile *input, Setups setups, double deadline,
                 SearchResult *result, Error *error);
