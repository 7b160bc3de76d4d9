/* A campaign: generate, optimize, check, reduce and record, until the time is up.
 *
 *   supervisor       owns the directory; runs neither LLVM's passes nor Z3
 *   worker, N times  generates, optimizes and evaluates batches, and queues what fails
 *   triage worker    confirms, reduces and groups what is in the queue */
#pragma once

#include "corpus/corpus.h"
#include "gen/gen.h"

/* A pipeline, and the kind of function to give it. */
typedef struct {
    const char *pipeline;
    const GenProfile *profile;
    unsigned weight;
} Arm;

typedef VEC(Arm) Arms;

typedef struct {
    uint64_t functions; /* checked, in all runs on this directory */
    uint64_t unchanged, unsupported, failures;
    uint64_t queued;    /* failures that wait to be reduced */
    uint64_t discarded; /* likely duplicates that the queue had no room for */
    uint64_t unconfirmed, restarts;
    uint64_t bugs;
    double cpu_seconds, seconds;
    /* Of this run alone. */
    uint64_t recent_functions;
    double recent_seconds;
    const char *first_unsupported; /* why; or NULL */
    bool finishing;
} CampaignStatus;

typedef struct {
    const char *directory;
    Optimizer *optimizer; /* open, with no helper running */
    Arms arms;
    uint64_t seed;
    bool seed_given; /* else a directory that is resumed keeps its own */
    unsigned jobs;
    double seconds; /* 0 for no limit */
    uint64_t count; /* 0 for no limit */
    bool stop_on_bug;

    /* Called several times a second; `bug` is NULL, or one that is new. */
    void (*report)(void *state, const CampaignStatus *status, const BugRecord *bug);
    void *state;
} Campaign;

/* Every pipeline with every profile. Where either list is empty, the usual ones take its place. */
bool campaign_plan(StringList pipelines, StringList profiles, unsigned release, Arms *arms, Error *error);

typedef struct {
    CampaignStatus status;
    BugRecords bugs;
    size_t hits; /* how many failures of this run were confirmed as bugs, old or new */
} CampaignResult;

/* SIGINT and SIGTERM end it early, and cleanly. */
bool campaign_run(Campaign *campaign, CampaignResult *result, Error *error);
