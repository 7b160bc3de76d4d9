/* Taking a module apart into cases that a judge can examine: one for each function, with what it calls. */
#pragma once

#include "triage/judge.h"

typedef struct {
    IrCases exact, sketches; /* a function is sketched if it has no exact case. Each list is smallest first */
    size_t functions;
    const char *unsupported; /* what first stood in the way of an exact case; or NULL */
} ExtractedCases;

/* The cases are valid for `release`. False if the loaded LLVM does not accept the module. */
bool extract_cases(const char *name, const Text *module, JudgeId judge, unsigned release,
                   ExtractedCases *cases, Error *error);
