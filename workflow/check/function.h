/* Checking one function of the input that a child of ubcheck has loaded. */
#pragma once

#include "compiler/setup/setups.h"
#include "workflow/check/worker.h"

struct CheckWorker {
    const CheckPlan *plan;
    Oracle oracle;

    Arena arena; /* for the loaded input */
    const CheckInput *loaded;
    Text contents;          /* of its first file */
    Optimizer for_file;     /* the plan's, with that file's triple */
    Module *modules[SIDES]; /* of a pair file, only the first */
    Setups setups;          /* none unless the target comes from the optimizer */
    StringList notes;

    const Setup *setup; /* the one that the target comes from; or NULL */
    Optimizer optimizer;
    OptResult optimized;
    bool was_refused;
    Answer has_culprit; /* if the optimizer failed on the file: does it fail on one function alone? */
};

/* worker.c */
/* The functions of the source that are to be checked. */
bool check_choose_functions(const CheckWorker *worker, StringList *chosen, Error *error);
/* The target that goes with a function of the source. */
IrCase *check_import_target(const CheckWorker *worker, const char *name, Error *error);

/* function.c: fills in the record, which names the function. */
void check_function(CheckWorker *worker, CheckRecord *record, Arena *arena);
