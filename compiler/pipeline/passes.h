/* The one table of the passes that we know. Campaigns fuzz them, `ubreduce` tries them on a file that names
 * none, and reports take their names on LLVM's tracker from here. */
#pragma once

#include "base/text.h"

enum { PASS_MAX_PROFILES = 8 };

/* A profile of the generator that suits a pass, and its share of a campaign's time, in thousandths. */
typedef struct {
    const char *name;
    unsigned weight;
} PassProfile;

/* Most passes make one small rewrite after another. A few make a plan, and then write new code from it. */
typedef enum { REBUILDS_NOTHING, REBUILDS_LOOPS, REBUILDS_LANES } Rebuilding;

typedef struct {
    const char *name;
    const char *tag;                         /* on the tracker, if that is not just the name in camel case */
    PassProfile profiles[PASS_MAX_PROFILES]; /* a campaign leaves out a pass that has none */
    const char *pipeline;                    /* if the name alone does not run it as it should be tested */
    bool needs_target;                       /* its cost model does nothing without a target */
    const char *best_target;                 /* a feature or a CPU without which it does little; or NULL */
    /* Set for a pass that only wraps code which many other passes call: the name of that code in LLVM. */
    const char *shared_code;
    const char *counter; /* LLVM's debug counter that numbers the steps of the pass; or NULL */
    const char *tests;   /* its directory below llvm/test/Transforms, if that is not its tag */
    /* Options that steer it, of which a campaign gives it a few at a time; or NULL. `-a=1|2` has either
     * value. */
    const char *options;
    Rebuilding rebuilds;
    bool is_of_module; /* it works on a whole module, or on its call graph */
    bool prepares;     /* a campaign sometimes runs it before another */
    bool is_implicit;  /* every compilation runs it, though no default pipeline of `opt` names it */
} Pass;

/* In the order in which `ubreduce` tries them. */
extern const Pass known_passes[];
extern const size_t known_pass_count;

const char *pass_pipeline(const Pass *pass);
/* NULL if the table has no such row. */
const Pass *pass_named(const char *name);
/* The name that the tracker knows any pass by, such as "InstCombine". */
const char *pass_tag(const char *name, Arena *arena);
/* The directory of the pass's tests in LLVM's source, such as "llvm/test/Transforms/InstCombine". */
const char *pass_test_directory(const char *name, Arena *arena);
/* The settings of one word of a pass's `options`, such as -a=1 and -a=2. */
StringList pass_option_settings(const char *word, Arena *arena);
/* Is it a setting of some pass's option? */
bool passes_have_option(const char *option, Arena *arena);
/* Does the pipeline hold a pass that needs a target? */
bool passes_need_target(const char *pipeline);
