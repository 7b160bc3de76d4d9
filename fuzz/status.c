/* The names are the keys in stats.json. */
#include "fuzz/status.h"

const char *const count_names[COUNTS] = {
    [COUNT_FUNCTIONS] = "functions",
    [COUNT_MUTANTS] = "mutants",
    [COUNT_UNCHANGED] = "unchanged",
    [COUNT_TESTED] = "tested",
    [COUNT_PROVED] = "proved",
    [COUNT_UNSUPPORTED] = "unsupported",
    [COUNT_FAILURES] = "failures",
    [COUNT_SOLVER_FAILURES] = "solver_failures",
    [COUNT_RECOGNISED] = "recognised",
    [COUNT_REDUCED] = "reduced",
    [COUNT_DISCARDED] = "discarded",
    [COUNT_UNCONFIRMED] = "unconfirmed",
    [COUNT_SILENCED] = "silenced",
    [COUNT_DIFFERING] = "differing",
    [COUNT_BASELINE_FAILURES] = "baseline_failures",
    [COUNT_RESTARTS] = "restarts",
    [COUNT_INCIDENTS] = "incidents",
    [COUNT_UNJUDGED] = "unjudged",
    [COUNT_DROPPED] = "dropped",
    [COUNT_SLOW] = "slow",
    [COUNT_GUIDED] = "guided",
    [COUNT_SKIPPED] = "skipped",
    [COUNT_CLAIMS] = "claims",
    [COUNT_DOUBTED_CLAIMS] = "doubted_claims",
    [COUNT_BATCH_FAILURES] = "batch_failures",
};

const char *const phase_names[PHASES] = {
    [PHASE_GENERATING] = "generating",
    [PHASE_LLVM] = "llvm",
    [PHASE_CHECKING] = "checking",
    [PHASE_SOLVING] = "solving",
    [PHASE_COVERAGE] = "coverage",
    [PHASE_RECOGNISING] = "recognising",
    [PHASE_SCREENING] = "screening",
    [PHASE_REDUCING_NEW] = "reducing_new",
    [PHASE_REDUCING_DUPLICATES] = "reducing_duplicates",
};

void totals_add(Totals *totals, const Totals *more) {
    for (Count count = 0; count < COUNTS; count++)
        totals->counts[count] += more->counts[count];
    for (Phase phase = 0; phase < PHASES; phase++)
        totals->phases[phase] += more->phases[phase];
    totals->cpu_seconds += more->cpu_seconds;
    totals->seconds += more->seconds;
}
