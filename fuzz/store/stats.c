/* The figures at the top are the sums of those under "runs". */
#include "base/file.h"
#include "base/json.h"
#include "base/self.h"
#include "fuzz/store/directory.h"

#include <inttypes.h>
#include <sys/stat.h>

static Totals get_totals(const json_t *object) {
    Totals totals = {.cpu_seconds = json_number_value(json_object_get(object, "cpu_seconds")),
                     .seconds = json_number_value(json_object_get(object, "seconds"))};
    for (Count count = 0; count < COUNTS; count++)
        totals.counts[count] = json_get_number(object, count_names[count]);
    for (Phase phase = 0; phase < PHASES; phase++)
        totals.phases[phase] =
            json_number_value(json_object_get(json_object_get(object, "time"), phase_names[phase]));
    return totals;
}

static json_t *put_totals(json_t *object, const Totals *totals) {
    for (Count count = 0; count < COUNTS; count++)
        json_put_number(object, count_names[count], totals->counts[count]);
    json_object_set_new(object, "cpu_seconds", json_real(totals->cpu_seconds));
    json_object_set_new(object, "seconds", json_real(totals->seconds));
    for (Phase phase = 0; phase < PHASES; phase++)
        json_object_set_new(json_member(object, "time"), phase_names[phase],
                            json_real(totals->phases[phase]));
    return object;
}

/* One with no runs if there is no file. */
static json_t *read_file(const char *directory, Error *error) {
    const char *path = file_join(error->arena, directory, "stats.json");
    return file_exists(path) ? json_read_file(path, STATS_FORMAT, error)
                             : json_pack("{s:i, s:{}}", "format", STATS_FORMAT, "runs");
}

static bool write_file(const char *directory, json_t *object, Error *error) {
    return file_write(file_join(error->arena, directory, "stats.json"),
                      json_take_text(object, JSON_INDENT(2), error->arena), error);
}

bool stats_exist(const char *directory, Arena *arena) {
    return file_exists(file_join(arena, directory, "stats.json"));
}

static uint64_t inode_of(const char *directory) {
    struct stat status = {0};
    stat(directory, &status);
    return status.st_ino & INT64_MAX;
}

bool stats_say_all_is_generated(const char *directory, Arena *arena) {
    Error error = {.arena = arena};
    if (!stats_exist(directory, arena)) {
        StringList files = {0};
        file_walk(directory, arena, &files, &error);
        return !files.count;
    }
    json_t *object = read_file(directory, &error);
    bool is_generated = json_is_true(json_object_get(object, "all_generated")) &&
                        json_get_number(object, "inode") == inode_of(directory);
    json_decref(object);
    return is_generated;
}

bool stats_read(Campaign *campaign, Stats *stats, Error *error) {
    json_t *object = read_file(campaign->directory, error);
    if (!object)
        return false;
    if (!campaign->seed_given && json_is_integer(json_object_get(object, "seed")))
        campaign->seed = json_get_number(object, "seed");
    *stats = (Stats){json_get_string(object, "origin", error->arena),
                     .runs = json_incref(json_member(object, "runs"))};
    /* A copy of a directory goes on under a name of its own, so that both count when they are merged. */
    stats->inode = inode_of(campaign->directory);
    if (!stats->origin || json_get_number(object, "inode") != stats->inode)
        stats->origin = string_format(error->arena, "%012" PRIx64, self_fresh_seed() >> 16);
    const char *origin = NULL;
    json_t *run = NULL;
    json_object_foreach(stats->runs, origin, run) {
        Totals totals = get_totals(run);
        bool is_own = strcmp(origin, stats->origin) == 0;
        totals_add(is_own ? &stats->own : &stats->others, &totals);
        uint64_t next = (json_get_number(run, "next_case") + campaign->shards - 1) / campaign->shards;
        if ((is_own || json_get_number(run, "seed") == campaign->seed) && next > stats->next_case)
            stats->next_case = next;
    }
    json_decref(object);
    return true;
}

bool stats_read_status(const char *directory, CampaignStatus *status, StringList *versions, Error *error) {
    json_t *object = read_file(directory, error);
    if (!object)
        return false;
    *status = (CampaignStatus){.all = get_totals(object),
                               .corpus = json_get_number(object, "corpus"),
                               .coverage = json_get_number(object, "coverage"),
                               .feedback = json_get_string(object, "feedback", error->arena)};
    const char *origin = NULL;
    json_t *run = NULL;
    json_object_foreach(json_object_get(object, "runs"), origin, run) {
        const char *version = json_get_string(run, "llvm", error->arena);
        if (version && !strings_contain(*versions, version))
            VEC_PUSH(error->arena, versions, version);
    }
    json_decref(object);
    return true;
}

json_t *stats_restart_reasons(const Stats *stats) {
    return json_member(json_member(stats->runs, stats->origin), "restart_reasons");
}

static void put_sum_of_restart_reasons(json_t *object) {
    json_t *sums = json_object();
    const char *origin = NULL;
    json_t *run = NULL;
    json_object_foreach(json_member(object, "runs"), origin, run) {
        const char *reason = NULL;
        json_t *count = NULL;
        json_object_foreach(json_object_get(run, "restart_reasons"), reason, count) {
            json_put_number(sums, reason,
                            json_get_number(sums, reason) + (uint64_t)json_integer_value(count));
        }
    }
    json_object_set_new(object, "restart_reasons", sums);
}

static void put_seeds(json_t *object, const Seeds *seeds, Arena *arena) {
    json_put_number(object, "imported", seeds->items.count - seeds->sketches);
    json_put_number(object, "sketched", seeds->sketches);
    for (size_t i = 0; i < seeds->refusals.count; i++)
        json_put_number(json_member(object, "refused"), string_to_utf8(arena, seeds->refusals.items[i].cause),
                        seeds->refusals.items[i].count);
}

bool stats_write(const Campaign *campaign, const Stats *stats, const CampaignStatus *status,
                 uint64_t next_case, Error *error) {
    Arena *arena = error->arena;
    Totals own = stats->own;
    totals_add(&own, &status->recent);
    json_t *object = put_totals(json_pack("{s:i}", "format", STATS_FORMAT), &status->all);
    json_t *both[] = {object, put_totals(json_member(stats->runs, stats->origin), &own)};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        json_put_number(both[i], "seed", campaign->seed);
        json_put_number(both[i], "next_case", next_case * campaign->shards);
        json_put_string(both[i], "llvm", campaign->optimizer->version, arena);
    }
    json_put_number(object, "bugs", status->bugs);
    json_put_number(object, "queued", status->queued);
    json_put_number(object, "coverage", status->coverage);
    json_put_number(object, "corpus", status->corpus);
    json_put_string(object, "feedback", status->feedback, arena);
    json_put_string(object, "baseline", campaign->baseline ? campaign->baseline->version : NULL, arena);
    for (size_t i = 0; i < campaign->workloads.count; i++) {
        json_t *by_pipeline = json_member(object, "time_by_pipeline");
        const char *key = string_to_utf8(arena, campaign->workloads.items[i].pipeline->text);
        json_object_set_new(
            by_pipeline, key,
            json_real(json_number_value(json_object_get(by_pipeline, key)) + status->workload_seconds[i]));
    }
    if (campaign->seeds.items.count)
        put_seeds(json_member(object, "seeds"), &campaign->seeds, arena);
    json_put_string(object, "origin", stats->origin, arena);
    json_put_number(object, "inode", stats->inode);
    json_object_set_new(object, "all_generated", json_boolean(campaign->is_all_generated));
    json_object_set(object, "runs", stats->runs);
    put_sum_of_restart_reasons(object);
    return write_file(campaign->directory, object, error);
}

/* A run's figures only grow, so of two copies the one with more time is the later. */
bool stats_merge(const char *directory, const char *other, CampaignStatus *status, Error *error) {
    json_t *ours = read_file(directory, error);
    json_t *theirs = ours ? read_file(other, error) : NULL;
    if (!theirs) {
        json_decref(ours);
        return false;
    }
    const char *origin = NULL;
    json_t *run = NULL;
    json_object_foreach(json_member(theirs, "runs"), origin, run) {
        if (get_totals(run).seconds > get_totals(json_object_get(json_member(ours, "runs"), origin)).seconds)
            json_object_set(json_member(ours, "runs"), origin, run);
    }
    json_decref(theirs);
    json_sort(ours, "runs");
    json_object_foreach(json_member(ours, "runs"), origin, run) {
        Totals totals = get_totals(run);
        totals_add(&status->all, &totals);
    }
    put_totals(ours, &status->all);
    put_sum_of_restart_reasons(ours);
    json_object_del(ours, "all_generated");
    json_put_number(ours, "bugs", status->bugs);
    json_put_number(ours, "corpus", status->corpus);
    return write_file(directory, ours, error);
}
