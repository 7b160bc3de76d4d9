/* stats.json: the totals of all runs on a directory, and where the next one is to begin. */
#include "base/file.h"
#include "corpus/json.h"
#include "fuzz/shared.h"

static const struct {
    const char *key;
    size_t offset;
} counters[] = {
    {"functions", offsetof(CampaignStatus, functions)},
    {"bugs", offsetof(CampaignStatus, bugs)},
    {"unchanged", offsetof(CampaignStatus, unchanged)},
    {"unsupported", offsetof(CampaignStatus, unsupported)},
    {"failures", offsetof(CampaignStatus, failures)},
    {"queued", offsetof(CampaignStatus, queued)},
    {"discarded", offsetof(CampaignStatus, discarded)},
    {"unconfirmed", offsetof(CampaignStatus, unconfirmed)},
    {"restarts", offsetof(CampaignStatus, restarts)},
};

static uint64_t *counter(CampaignStatus *status, size_t index) {
    return (uint64_t *)((char *)status + counters[index].offset);
}

bool stats_read(Campaign *campaign, CampaignStatus *status, uint64_t *next_case, Error *error) {
    const char *path = file_join(error->arena, campaign->directory, "stats.json");
    if (!file_exists(path))
        return true;
    json_t *object = json_read_file(path, STATS_FORMAT, error);
    if (!object)
        return false;
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        *counter(status, i) = json_get_number(object, counters[i].key);
    status->cpu_seconds = json_number_value(json_object_get(object, "cpu_seconds"));
    status->seconds = json_number_value(json_object_get(object, "seconds"));
    if (!campaign->seed_given)
        campaign->seed = json_get_number(object, "seed");
    *next_case = json_get_number(object, "next_case");
    json_decref(object);
    return true;
}

bool stats_write(const Campaign *campaign, const CampaignStatus *status, uint64_t next_case, Error *error) {
    CampaignStatus copy = *status;
    json_t *object = json_pack("{s:i}", "format", STATS_FORMAT);
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        json_object_set_new(object, counters[i].key, json_integer((json_int_t)*counter(&copy, i)));
    json_object_set_new(object, "cpu_seconds", json_real(status->cpu_seconds));
    json_object_set_new(object, "seconds", json_real(status->seconds));
    json_object_set_new(object, "seed", json_integer((json_int_t)campaign->seed));
    json_object_set_new(object, "next_case", json_integer((json_int_t)next_case));
    json_put_string(object, "llvm", campaign->optimizer->version, error->arena);
    return file_write(file_join(error->arena, campaign->directory, "stats.json"),
                      json_take_text(object, JSON_INDENT(2), error->arena), error);
}
