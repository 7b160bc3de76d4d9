/* A campaign: generate, optimize, check, reduce and record, until the time is up. docs/architecture.md has
 * its processes. */
#pragma once

#include "compiler/header.h"
#include "compiler/trace/focus.h"
#include "fuzz/seeds.h"
#include "fuzz/shared/schedule.h"
#include "fuzz/status.h"
#include "gen/gen.h"
#include "report/store.h"

/* A pipeline, and the kind of function to give it. */
typedef struct {
    const Pipeline *pipeline;
    const GenProfile *profile;
    unsigned weight;
    bool needs_target;       /* its cost model does nothing without one */
    const char *best_target; /* as in the table of passes */
    /* How it varies from one batch to the next. */
    StringList options;            /* as in the table of passes; only those that the optimizers accept */
    bool takes_preparation;        /* other passes may run before it */
    Pipelines processor_pipelines; /* for a back end: one pipeline for each processor */
} Workload;

typedef VEC(Workload) Workloads;

typedef struct {
    const char *directory;
    Optimizer *optimizer, *baseline; /* open, with no helper running; the second may be NULL */
    Workloads workloads;
    StringList preparations;   /* the pipelines that may run before another */
    const Focus *focus;        /* or NULL */
    bool seems_far_from_focus; /* no workload came near it in a first trial */
    bool mixes_profiles;       /* a mutant may get parts from the profile of any workload */
    ModuleTarget target;       /* as the options settle it */
    /* An empty case for that target, if its pointers do not have the default width. Otherwise this is NULL,
     * and generated cases leave their layout to the compiler. */
    const IrCase *model;
    Seeds seeds;
    BugRecords silenced; /* those of --known, which are never reported */
    uint64_t seed;
    bool seed_given;        /* else a directory that is resumed keeps its own */
    uint64_t shard, shards; /* it takes the cases whose numbers leave this remainder */
    unsigned jobs;
    double seconds; /* 0 for no limit */
    uint64_t count; /* 0 for no limit */
    bool stop_on_bug, fail_on_new, blind;
    bool is_all_generated; /* no code from a user's file has ever come into it */
    /* Called several times a second; `bug` is NULL, or one that is new. */
    void (*report)(void *state, const CampaignStatus *status, const BugRecord *bug);
    void *state;
} Campaign;

/* plan.c. Every pipeline with every profile. Where either list is empty, the usual ones take its place; and
 * then the seeds' own pipelines get half of the time. */
bool campaign_plan(Campaign *campaign, Pipelines pipelines, StringList profiles, Error *error);
/* Gives each pipeline a share of large functions too, unless the user has chosen the profiles, or the code to
 * be tested. Call it once the focus is set. */
void campaign_add_large_workloads(Campaign *campaign, Arena *arena);
/* A pipeline of the program under test that stands for all, where only the target matters. */
const Pipeline *campaign_plain_pipeline(const Campaign *campaign, Arena *arena);
/* variation.c. The pipeline of one batch. */
const Pipeline *campaign_pipeline(const Campaign *campaign, BatchPlan plan, Arena *arena);
/* Is it among the variations of the workload? */
bool workload_may_give(const Workload *workload, const Pipeline *pipeline, Arena *arena);
/* The first workload that may give that pipeline, which may be NULL; the number of workloads if there is
 * none. */
size_t campaign_workload_with(const Campaign *campaign, const Pipeline *pipeline);
/* Gives all the cases of a batch one target: that of the model, or else perhaps one that the plan draws. */
void campaign_set_targets(const Campaign *campaign, BatchPlan plan, IrCases cases, const IrCase *model);
/* focus.c. Sets the focus: on those functions or files of LLVM; else on what differs from the baseline; else
 * on a plugin; else, for an external `opt` with symbols, on all its passes. Leaves out the workloads that
 * come nowhere near it. */
bool campaign_set_focus(Campaign *campaign, StringList names, Error *error);
/* A campaign has a focus if its focus is particular functions, from --focus or a baseline, and not simply all
 * the passes. */
static inline bool campaign_is_focused(const Campaign *campaign) {
    return campaign->focus && campaign->focus->description;
}
/* Does the exit code say whether a bug was found? */
static inline bool campaign_is_gate(const Campaign *campaign) {
    return campaign->stop_on_bug || campaign->fail_on_new;
}
/* The release that cases must be valid for: the older of the two optimizers'. */
unsigned campaign_release(const Campaign *campaign);

typedef struct {
    CampaignStatus status;
    BugRecords bugs;
    size_t hits;        /* how many failures of this run were of a bug in the directory, old or new */
    size_t unlike_any;  /* how many wait in the queue, and are like no known bug */
    size_t unexplained; /* how many wait there whose form has never been explained */
    StringList added;   /* the IDs of the bugs that this run has added */
    StringList fixed;   /* and of those that campaign_note_fixes has newly seen to be fixed */
    StringList back;    /* or to have come back */
} CampaignResult;

/* SIGINT and SIGTERM end it early, and cleanly. */
bool campaign_run(Campaign *campaign, CampaignResult *result, Error *error);

/* fixes.c. Replays the bugs that this run did not add, and records those that its LLVM no longer has. Unless
 * `replays_all`, only those are tried that have not been seen with this version. */
bool campaign_note_fixes(const Campaign *campaign, bool replays_all, CampaignResult *result, Error *error);

/* store/merge.c. Adds to `directory` the bugs of another; and of a campaign's, its figures and its corpus
 * too. `notes` tell what was damaged in `directory`. */
bool campaign_merge(const Triage *triage, const char *directory, const char *other, StringList *notes,
                    Error *error);
/* False if it is a campaign's directory, with a file from a later ubhunt. */
bool campaign_check_formats(const char *directory, Error *error);
