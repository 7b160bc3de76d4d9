/* A campaign: generate, optimize, check, reduce and record, until the time is up. docs/architecture.md has
 * its processes. */
#pragma once

#include "fuzz/seeds.h"
#include "fuzz/status.h"
#include "gen/gen.h"
#include "report/store.h"

/* A pipeline, and the kind of function to give it. */
typedef struct {
    const char *pipeline;
    const GenProfile *profile;
    unsigned weight;
    bool needs_target; /* its cost model does nothing without one */
} Workload;

typedef VEC(Workload) Workloads;

typedef struct {
    const char *directory;
    Optimizer *optimizer, *baseline; /* open, with no helper running; the second may be NULL */
    Workloads workloads;
    bool mixes_profiles; /* a mutant may get parts from the profile of any workload */
    Seeds seeds;
    BugRecords known; /* these are never reported */
    uint64_t seed;
    bool seed_given;        /* else a directory that is resumed keeps its own */
    uint64_t shard, shards; /* it takes the cases whose numbers leave this remainder */
    unsigned jobs;
    double seconds; /* 0 for no limit */
    uint64_t count; /* 0 for no limit */
    bool stop_on_bug, blind;
    /* Called several times a second; `bug` is NULL, or one that is new. */
    void (*report)(void *state, const CampaignStatus *status, const BugRecord *bug);
    void *state;
} Campaign;

/* plan.c. Every pipeline with every profile. Where either list is empty, the usual ones take its place; and
 * then the seeds' own pipelines get half of the time. */
bool campaign_plan(Campaign *campaign, StringList pipelines, StringList profiles, Error *error);
/* The first workload with that pipeline, which may be NULL; the number of workloads if there is none. */
size_t campaign_workload_with(const Campaign *campaign, const char *pipeline);
/* The release that cases must be valid for: the older of the two optimizers'. */
unsigned campaign_release(const Campaign *campaign);

typedef struct {
    CampaignStatus status;
    BugRecords bugs;
    size_t hits;      /* how many failures of this run were of a bug in the directory, old or new */
    size_t unreduced; /* how many wait in the queue, and are like no known bug */
} CampaignResult;

/* SIGINT and SIGTERM end it early, and cleanly. */
bool campaign_run(Campaign *campaign, CampaignResult *result, Error *error);

/* merge.c. Adds to `directory` the bugs of another; and of a campaign's, its figures and its corpus too.
 * `notes` tell what was damaged in `directory`. */
bool campaign_merge(const char *directory, const char *other, StringList *notes, Error *error);
/* False if it is a campaign's directory, with a file from a later ubhunt. */
bool campaign_check_formats(const char *directory, Error *error);
