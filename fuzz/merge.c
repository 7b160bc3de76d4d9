/* Merging one directory into another. What waits in a queue stays where it is. */
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "fuzz/directory.h"

#include <unistd.h>

/* An entry is named for its contents. */
static bool merge_corpus(const char *directory, const char *other, uint64_t *count, Error *error) {
    const char *from = file_join(error->arena, other, "corpus");
    const char *to = file_join(error->arena, directory, "corpus");
    StringList names = {0};
    if (!file_make_directory(to, error) || (stats_exist(other, error->arena) && file_is_directory(from) &&
                                            !file_list(from, error->arena, &names, error)))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(error->arena, to, names.items[i]);
        if (!file_exists(path) && !file_copy(file_join(error->arena, from, names.items[i]), path, error))
            return false;
    }
    bool listed = file_list(to, error->arena, &names, error);
    *count = names.count;
    return listed;
}

/* A user may have renamed a bug's directory. */
static bool merge_bugs(const char *bugs, BugRecords records, Error *error) {
    BugRecords own = {0};
    Map homes = {0};
    if (!corpus_read(bugs, &own, error))
        return false;
    for (size_t i = 0; i < own.count; i++)
        map_put(&homes, error->arena, hash_string(own.items[i].id), &own.items[i]);
    for (const BugRecord *bug = records.items; bug < records.items + records.count; bug++) {
        const BugRecord *old = map_get(&homes, hash_string(bug->id));
        if (!corpus_merge(old ? old->directory : file_join(error->arena, bugs, bug->id), bug, error))
            return false;
    }
    return true;
}

static bool merge_campaign(const char *directory, const char *other, BugRecords records, Error *error) {
    CampaignStatus status = {0};
    History *history = ARENA_NEW(error->arena, History, 1);
    BugRecords all = {0};
    if (!history_read(directory, history, error) ||
        !merge_bugs(file_join(error->arena, directory, "bugs"), records, error) ||
        !merge_corpus(directory, other, &status.corpus, error) || !corpus_read(directory, &all, error))
        return false;
    status.bugs = all.count;
    return stats_merge(directory, other, &status, error) &&
           page_write(directory, NULL, &status, history, error);
}

bool campaign_check_formats(const char *directory, Error *error) {
    return !stats_exist(directory, error->arena) ||
           (stats_check_format(directory, error) &&
            directory_check_formats(directory, &(StringList){0}, error));
}

bool campaign_merge(const char *directory, const char *other, Error *error) {
    BugRecords records = {0};
    BugRecords own = {0};
    if (!corpus_read(other, &records, error) || !file_make_directory(directory, error) ||
        !corpus_read(directory, &own, error))
        return false;
    if (file_exists(file_join(error->arena, directory, "bug.json")))
        return FAIL(error, "%s: it is one bug's directory; merge into the one above it", directory);
    /* A plain directory of bugs stays one. */
    if (strcmp(corpus_bugs_in(directory, error->arena), directory) == 0 &&
        (own.count || strcmp(file_base_name(file_resolve(error->arena, directory)), "bugs") == 0))
        return merge_bugs(directory, records, error);
    int lock = -1;
    bool done = directory_open(directory, &lock, error) && merge_campaign(directory, other, records, error);
    if (lock >= 0)
        close(lock);
    return done;
}
