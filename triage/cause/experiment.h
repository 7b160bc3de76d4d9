/* Running one failure again and again, each time with another branch of LLVM forced. */
#pragma once

#include "compiler/cure/lab.h"
#include "triage/triage.h"

/* It points into itself, so it must not be copied. */
typedef struct {
    const Finding *finding;
    ForcedRun forced;
    Optimizer optimizer;      /* it runs in the lab, with the cure in `forced` */
    Triage triage;            /* of that optimizer */
    Text module;              /* the finding's subject */
    const Pipeline *pipeline; /* as it is run on that */
    uint64_t failing_output;  /* a hash */
    Map verdicts;             /* by the hash of an output, whether it is right */
    bool spares_solver;       /* an output in which the evaluator finds nothing suspicious counts as right */
    Arena *arena;
} Experiment;

/* False if the finding's optimizer cannot be traced, or does not fail in the lab. The experiment lives in the
 * error's arena. */
bool experiment_open(Experiment *experiment, const Triage *triage, const Finding *finding, Error *error);
/* NULL if it cannot be started again. */
LabServer *experiment_server(Experiment *experiment, const Pipeline *pipeline);
/* Does LLVM then finish, with valid output in which the judges find nothing wrong or suspicious? */
bool experiment_is_cured_by(Experiment *experiment, const Cure *cure);
