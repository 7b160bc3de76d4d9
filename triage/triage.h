/* Testing subjects: run the program under test on each, and let the judges look at the result. */
#pragma once

#include "compiler/cure/lab.h"
#include "compiler/run/optimizer.h"
#include "triage/finding.h"

typedef struct Triage Triage;
typedef struct UserTest UserTest;
typedef struct NativeProgram NativeProgram;

/* Runs the program under test, and returns a result for each subject. They are all cases that can share a
 * module, or all modules. */
typedef OptResult *Runner(const Triage *triage, const Pipeline *pipeline, Subjects subjects,
                          OptTimeout timeout, Arena *arena);

/* What is under test, and by which rules. It stays the same from one subject to the next. */
struct Triage {
    Runner *run;
    const JudgeId *judges; /* they are asked in this order; JUDGE_NONE ends the list */
    Optimizer *optimizer;
    UserTest *test;              /* or NULL */
    const NativeProgram *native; /* of which each module is a part; or NULL */
    Oracle *oracle;
    Lab *lab;             /* needed to find a cause; else it may be NULL */
    OracleOptions rules;  /* the effort and the first input to try come from JudgeOptions */
    size_t jobs;          /* how many programs may run at once */
    const char *function; /* the only one that the judge of modules looks at; or NULL */
    /* The optimizer under a cure; or NULL. A failure that it has too is another bug's, and does not count. */
    Optimizer *cured;
};

/* How hard to look at one subject. */
typedef struct {
    Effort effort;
    bool settles_suspicions; /* if a quick look is only suspicious, look again with EFFORT_REFUTE */
    double solver_seconds;   /* 0 for those of the rules */
    bool no_undef_inputs;    /* besides what the rules say */
    const Finding *hint;     /* a finding whose counterexample is tried first; or NULL */
    OptTimeout timeout;
    bool one_at_a_time; /* cases must not share a module */
} JudgeOptions;

/* Tests the optimizer, by the oracle's usual rules for its release. */
Triage triage_new(Optimizer *optimizer, Oracle *oracle);
/* The same rules, for another optimizer of the same release. */
Triage triage_with_optimizer(const Triage *triage, Optimizer *optimizer);
/* The same, but a module is judged by that one of its functions, or by each if that is NULL. */
Triage triage_of_module(const Triage *triage, const char *function);
/* The same, but a module is judged by running that program with it. */
Triage triage_of_program(const Triage *triage, const NativeProgram *program);
/* The same, but a program that would be started for each run is forked in the lab, which is far quicker. That
 * is done only for cases like a finding that is miscompiled by a pass, and only if the lab gives it the same
 * output. */
Triage triage_with_forks(const Triage *triage, const Finding *finding, Arena *arena);
/* The same, with the judges that can see the finding again. */
Triage triage_for(const Triage *triage, const Finding *finding);
OracleOptions triage_oracle_options(const Triage *triage, JudgeOptions options);

enum { TRIAGE_ROUNDS = 4 };

/* If the pipeline is the back end's, runs the code of each case on so many rounds of inputs. The triage's own
 * runner does this already, for TRIAGE_ROUNDS. */
void triage_execute(const Triage *triage, const Pipeline *pipeline, IrCases cases, OptResult *results,
                    unsigned rounds, Arena *arena);
/* Runs the subject alone, through the triage's runner. */
OptResult triage_run(const Triage *triage, Subject subject, const Pipeline *pipeline, OptTimeout timeout,
                     Arena *arena);
/* Has the judges look at a result that is there already. */
Finding triage_judge(const Triage *triage, Subject subject, const Pipeline *pipeline, OptResult result,
                     JudgeOptions options, Arena *arena);
/* Runs the subject alone, and judges the result. */
Finding triage_examine(const Triage *triage, Subject subject, const Pipeline *pipeline, JudgeOptions options,
                       Arena *arena);
/* Copies the finding into another arena, and judges it again there without running anything. */
Finding triage_keep(const Triage *triage, const Finding *finding, JudgeOptions options, Arena *arena);
/* Does another optimizer fail on the subject too, in any way; or is it unable to read it? */
bool triage_fails_too(const Triage *other, const Finding *finding, JudgeOptions options, Arena *arena);

/* tool_triage.c. Returns the name of the first pass that goes wrong. If that pass also fails alone, on the IR
 * just before it, the finding becomes that one; else its pipeline is cut down as far as it can be by the
 * deadline. Of llc, it is the options that are cut down. */
const char *triage_blame(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena);
