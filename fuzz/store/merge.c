/* Merging one directory into another. What waits in a queue stays where it is. */
#include "base/file.h"
#include "fuzz/store/directory.h"
#include "fuzz/store/page/page.h"
#include "workflow/unite.h"

#include <unistd.h>

/* The corpus, or the unconfirmed failures. Their files are named for their contents. */
static bool merge_folder(const char *directory, const char *other, const char *folder, Error *error) {
    const char *from = file_join(error->arena, other, folder);
    const char *to = file_join(error->arena, directory, folder);
    StringList names = {0};
    if (page_is_of_campaign(other, error->arena) && file_is_directory(from) &&
        (!file_list(from, error->arena, &names, error) || !file_make_directory(to, error)))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(error->arena, to, names.items[i]);
        const char *entry = file_join(error->arena, from, names.items[i]);
        if (!file_exists(path) && file_is_regular(entry) && !file_copy(entry, path, error))
            return false;
    }
    return true;
}

static bool merge_corpus(const char *directory, const char *other, uint64_t *count, Error *error) {
    const char *corpus = file_join(error->arena, directory, "corpus");
    StringList names = {0};
    bool is_merged = file_make_directory(corpus, error) && merge_folder(directory, other, "corpus", error) &&
                     file_list(corpus, error->arena, &names, error);
    *count = names.count;
    return is_merged;
}

/* Adds `records` to the directory's `own`. */
static bool merge_bugs(const Triage *triage, const char *bugs, BugRecords own, BugRecords records,
                       StringList *notes, Error *error) {
    const Home *homes = unite_bugs(triage, bugs, own, records, error->arena);
    for (size_t i = 0; i < records.count; i++)
        if (!store_merge(homes[i].directory, homes[i].id, &records.items[i], error))
            return false;
    for (size_t i = 0; i < records.count; i++) {
        const BugRecord *bug = &records.items[i];
        if (strcmp(bug->id, homes[i].id) != 0)
            VEC_PUSH(error->arena, notes,
                     string_format(error->arena, "%s is now %s", bug->directory, homes[i].id));
        const BugRecord *original = strcmp(bug->status, "duplicate") == 0 && bug->status_detail
                                        ? store_bug_with_id(records, bug->status_detail)
                                        : NULL;
        if (original && !store_redirect_mark(homes[i].directory, bug->status_detail,
                                             homes[original - records.items].id, error))
            return false;
    }
    return true;
}

static bool merge_campaign(const Triage *triage, const char *directory, const char *other, BugRecords records,
                           StringList *notes, Error *error) {
    const char *bugs = file_join(error->arena, directory, "bugs");
    CampaignStatus status = {0};
    BugRecords own = {0};
    BugRecords merged = {0};
    if (!store_read(bugs, &own, error) || !merge_bugs(triage, bugs, own, records, notes, error) ||
        !merge_corpus(directory, other, &status.corpus, error) ||
        !merge_folder(directory, other, "unconfirmed", error) || !store_read(bugs, &merged, error))
        return false;
    status.bugs = merged.count;
    return stats_merge(directory, other, &status, error);
}

bool campaign_check_formats(const char *directory, Error *error) {
    return !stats_exist(directory, error->arena) || damage_check_formats(directory, error);
}

bool campaign_merge(const Triage *triage, const char *directory, const char *other, StringList *notes,
                    Error *error) {
    BugRecords records = {0};
    if (!store_read(other, &records, error) || !file_make_directory(directory, error))
        return false;
    if (file_exists(file_join(error->arena, directory, "bug.json")))
        return FAIL(error, "%s: it is one bug's directory; merge into the one above it", directory);
    /* A plain directory of bugs stays one. A campaign's bugs are read only once it is locked. */
    if (strcmp(store_bugs_directory(directory, error->arena), directory) == 0) {
        BugRecords own = {0};
        if (!store_read(directory, &own, error))
            return false;
        if (own.count || strcmp(file_base_name(file_resolve(error->arena, directory)), "bugs") == 0)
            return merge_bugs(triage, directory, own, records, notes, error);
    }
    int lock = -1;
    bool done = directory_open(directory, &lock, error) && damage_set_aside(directory, notes, error) &&
                merge_campaign(triage, directory, other, records, notes, error);
    if (lock >= 0)
        close(lock);
    return done;
}
