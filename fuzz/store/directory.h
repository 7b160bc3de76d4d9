/* The files of a campaign's directory, apart from its bugs, queue and corpus. */
#pragma once

#include "fuzz/campaign.h"
#include "fuzz/shared/known.h"
#include "fuzz/shared/varied.h"

#include <jansson.h>

enum { STATS_FORMAT = 1, HISTORY_FORMAT = 1, FORMS_FORMAT = 1, VARIED_FORMAT = 1 };

/* directory.c. Makes the directory, takes it for this process and its children, and clears away what a killed
 * campaign has left. The caller closes `lock`. */
bool directory_open(const char *directory, int *lock, Error *error);
void directory_remove_unfinished(const char *directory, Arena *arena);

/* Keeps a module on which a process died, for a cause other than LLVM's passes. */
bool directory_add_incident(const char *directory, const char *why, const Pipeline *pipeline,
                            const char *module, Error *error);

/* damage.c. False if the directory holds a file from a later ubhunt. */
bool damage_check_formats(const char *directory, Error *error);
/* Does the same, and then moves each file that cannot be read into `damaged/`, with a note for the user. */
bool damage_set_aside(const char *directory, StringList *notes, Error *error);

/* stats.c: stats.json. It has figures for each campaign that ran in the directory or was merged into it. */
typedef struct {
    const char *origin; /* the name of this directory's own */
    Totals own, others;
    uint64_t next_case; /* within the shard */
    json_t *runs;
    uint64_t inode;
} Stats;

/* Is it a campaign's directory? */
bool stats_exist(const char *directory, Arena *arena);

/* Is it new, or a campaign that has only ever run what it generated, in this very place? */
bool stats_say_all_is_generated(const char *directory, Arena *arena);

/* May set the campaign's seed. The caller releases `runs`. */
bool stats_read(Campaign *campaign, Stats *stats, Error *error);
/* The object in which this campaign counts why its workers were restarted. It belongs to `runs`. */
json_t *stats_restart_reasons(const Stats *stats);
bool stats_write(const Campaign *campaign, const Stats *stats, const CampaignStatus *status,
                 uint64_t next_case, Error *error);
/* The totals, the size of the corpus, and the last run's coverage; and the versions of LLVM that were run. */
bool stats_read_status(const char *directory, CampaignStatus *status, StringList *versions, Error *error);
/* Also gives the totals. */
bool stats_merge(const char *directory, const char *other, CampaignStatus *status, Error *error);

/* history.c: history.json, a time series that is thinned as it grows. */
typedef enum {
    COLUMN_SECONDS,
    COLUMN_CPU_SECONDS,
    COLUMN_FUNCTIONS,
    COLUMN_COVERAGE,
    COLUMN_CORPUS,
    COLUMN_BUGS,
    COLUMN_MEGABYTES,
    COLUMNS
} HistoryColumn;
enum { HISTORY_ROWS = 1024 };

typedef struct {
    uint64_t rows[HISTORY_ROWS][COLUMNS];
    size_t count;
    const char *feedback;    /* what the coverage counts; or NULL */
    uint64_t feedback_since; /* the seconds before which it counted something else */
} History;

bool history_read(const char *directory, History *history, Error *error);
/* Does nothing if the last row is recent, unless this is the last of a run. */
void history_add(History *history, const CampaignStatus *status, bool is_last);
/* The most coverage up to that row. Each run counts its own from 0, while it replays the corpus. */
uint64_t history_most_coverage(const History *history, size_t row);
bool history_write(const char *directory, const History *history, Error *error);

/* forms.c. The bugs must have been added before the forms are read. */
bool forms_read(Known *known, const char *directory, Error *error);
bool forms_write(const Known *known, const char *directory, Error *error);

/* varied.c */
bool varied_read(Varied *varied, const char *directory, Error *error);
bool varied_write(const Varied *varied, const char *directory, Error *error);
