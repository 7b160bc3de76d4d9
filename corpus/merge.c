/* Of two directories for one bug, the files come from the one that is first in a fixed order; and of what
 * either has counted or seen, the greater is kept. What a user has written in the other is kept beside them.
 */
#include "base/file.h"
#include "corpus/record.h"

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
    for (size_t i = 0; i < paths.count; i++) {
        const char *path =
            place_for(copy, paths.items[i] + strlen(file_join(arena, copy->directory, "")), to, arena);
        if (path && (!file_make_directory(arena_substring(arena, path, (size_t)(file_base_name(path) - path)),
                                          error) ||
                     !file_copy(paths.items[i], path, error)))
            return false;
    }
    return true;
}

bool corpus_merge(const char *home, const BugRecord *record, Error *error) {
    Arena *arena = error->arena;
    bool is_there = file_exists(file_join(arena, home, "bug.json"));
    Copy copies[] = {{record->directory, record_read(record->directory, error)},
                     {is_there ? home : record->directory, NULL}};
    copies[1].record = record_read(copies[1].directory, error);
    const char *draft = string_format(arena, "%s.bug", file_temporary_beside(arena, home));
    bool done = copies[0].record && copies[1].record;
    size_t first = done && strcmp(sort_key(&copies[1], arena), sort_key(&copies[0], arena)) <= 0;
    if (done)
        unite_records(copies[first].record, copies[!first].record);
    done = done && copy_files(&copies[first], draft, error) && copy_files(&copies[!first], draft, error) &&
           record_write(json_incref(copies[first].record), draft, error) &&
           record_publish(draft, home, error);
    json_decref(copies[0].record);
    json_decref(copies[1].record);
    file_remove_tree(draft);
    return done;
}
