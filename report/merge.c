/* Of two directories for one bug, the files come from the one that is first in a fixed order; and of what
 * either has counted or seen, the greater is kept. What a user has written in the other stays too. */
#include "base/file.h"
#include "report/record.h"

#include <inttypes.h>

typedef struct {
    const char *directory;
    json_t *record;
} Copy;

static Text contents_of(const Copy *copy, const char *name, Arena *arena) {
    Text contents = {.arena = arena};
    file_read(file_join(arena, copy->directory, name), &contents, &(Error){.arena = arena});
    return contents;
}

/* Did the file come from a user, or has one changed it? */
static bool is_users(const Copy *copy, const char *name, Arena *arena) {
    const char *checksum = json_get_string(json_object_get(copy->record, "checksums"), name, arena);
    Text contents = contents_of(copy, name, arena);
    return !checksum || strcmp(checksum, bug_checksum(&contents, arena)) != 0;
}

/* A report that someone has worked on goes first, and then the smaller case; the rest only settles ties. */
static const char *sort_key(const Copy *copy, Arena *arena) {
    Text reduced = contents_of(copy, "reduced.ll", arena);
    Text report = contents_of(copy, "report.md", arena);
    Text original = contents_of(copy, "original.ll", arena);
    return string_format(arena, "%d %012" PRIu64 " %012zu %s %s %s", !is_users(copy, "report.md", arena),
                         json_get_number(copy->record, "instructions"), reduced.length, text_string(&reduced),
                         text_string(&report), text_string(&original));
}

static void unite_records(json_t *kept, json_t *other) {
    const char *key = NULL;
    json_t *value = NULL;
    json_t *hits = json_member(kept, "hits_by_origin");
    json_object_foreach(json_member(other, "hits_by_origin"), key, value) {
        if (json_integer_value(value) > json_integer_value(json_object_get(hits, key)))
            json_object_set(hits, key, value);
    }
    json_t *releases = json_member(kept, "releases");
    json_object_foreach(json_member(other, "releases"), key, value) {
        if (presence_named(json_string_value(value)) <=
            presence_named(json_string_value(json_object_get(releases, key))))
            json_object_set(releases, key, value);
    }
    const char *ours = json_string_value(json_object_get(kept, "fixed_in"));
    const char *theirs = json_string_value(json_object_get(other, "fixed_in"));
    if (theirs && (!ours || strverscmp(theirs, ours) < 0))
        json_object_set(kept, "fixed_in", json_object_get(other, "fixed_in"));
}

/* Where the copy's file goes, given what `to` has already; NULL if it is not needed. */
static const char *place_for(const Copy *copy, const char *name, const char *to, Arena *arena) {
    const char *path = file_join(arena, to, name);
    if (!file_exists(path))
        return path;
    Text ours = contents_of(copy, name, arena);
    Text theirs = contents_of(&(Copy){.directory = to}, name, arena);
    bool same =
        ours.length == theirs.length && memcmp(text_string(&ours), text_string(&theirs), ours.length) == 0;
    return same || strcmp(name, "bug.json") == 0 || !is_users(copy, name, arena)
               ? NULL
               : string_format(arena, "%s.%s", path, bug_checksum(&ours, arena));
}

static bool copy_files(const Copy *copy, const char *to, Error *error) {
    Arena *arena = error->arena;
    StringList paths = {0};
    if (!file_walk(copy->directory, arena, &paths, error))
        return false;
    size_t prefix_length = strlen(file_join(arena, copy->directory, ""));
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = place_for(copy, paths.items[i] + prefix_length, to, arena);
        if (!path)
            continue;
        const char *parent = arena_substring(arena, path, (size_t)(file_base_name(path) - path));
        if (!file_make_directory(parent, error) || !file_copy(paths.items[i], path, error))
            return false;
    }
    return true;
}

static bool unite(const Copy *kept, const Copy *other, const char *home, Error *error) {
    const char *draft = record_draft(home, error->arena);
    unite_records(kept->record, other->record);
    bool done = copy_files(kept, draft, error) && copy_files(other, draft, error) &&
                record_write(json_incref(kept->record), draft, error) && record_publish(draft, home, error);
    file_remove_tree(draft);
    return done;
}

/* A bug that is new to `home` is united with itself. */
bool store_merge(const char *home, const BugRecord *bug, Error *error) {
    Arena *arena = error->arena;
    Copy incoming = {bug->directory, record_read(bug->directory, error)};
    Copy present = {.directory = file_exists(file_join(arena, home, "bug.json")) ? home : bug->directory};
    present.record = record_read(present.directory, error);
    bool done = incoming.record && present.record;
    if (done && strcmp(sort_key(&present, arena), sort_key(&incoming, arena)) <= 0)
        done = unite(&present, &incoming, home, error);
    else if (done)
        done = unite(&incoming, &present, home, error);
    json_decref(incoming.record);
    json_decref(present.record);
    return done;
}
