/* Of two directories for one bug, the files come from the one that is first in a fixed order; and of what
 * either has counted or seen, the greater is kept. What a user has written in the other stays too. If the
 * other has a different reproducer, it becomes a variant, so that half a fix shows. */
#include "base/file.h"
#include "base/map.h"
#include "base/tree.h"
#include "report/record.h"

#include <inttypes.h>

typedef struct {
    const char *directory;
    json_t *record;
} Copy;

static Text contents_of(const Copy *copy, const char *name, Arena *arena) {
    Text contents = {.arena = arena};
    const char *path = file_join(arena, copy->directory, name);
    if (file_is_regular(path))
        file_read(path, &contents, &(Error){.arena = arena});
    return contents;
}

/* Did the file come from a user, or has one changed it? */
static bool is_users(const Copy *copy, const char *name, Arena *arena) {
    Text contents = contents_of(copy, name, arena);
    return !record_vouches_for(copy->record, name, &contents, arena);
}

/* A report that someone has worked on goes first, then one with cures, then the more severe, and then the
 * smaller case; the rest only settles ties. */
static const char *sort_key(const Copy *copy, Arena *arena) {
    Text reduced = contents_of(copy, "reduced.ll", arena);
    Text report = contents_of(copy, "report.md", arena);
    Text original = contents_of(copy, "original.ll", arena);
    return string_format(arena, "%d %d %u %012" PRIu64 " %012zu %s %s %s",
                         !is_users(copy, "report.md", arena),
                         !json_array_size(json_object_get(copy->record, "cures")),
                         severity_named(json_get_string(copy->record, "severity", arena)),
                         json_get_number(copy->record, "instructions"), reduced.length, text_string(&reduced),
                         text_string(&report), text_string(&original));
}

static const char *shape_of(const Copy *copy, Arena *arena) {
    Text reduced = contents_of(copy, "reduced.ll", arena);
    return bug_checksum(&reduced, arena);
}

static void unite_hits(json_t *kept, json_t *other) {
    const char *key = NULL;
    json_t *value = NULL;
    json_t *hits = json_member(kept, "hits_by_origin");
    json_object_foreach(json_member(other, "hits_by_origin"), key, value) {
        if (json_integer_value(value) > json_integer_value(json_object_get(hits, key)))
            json_object_set(hits, key, value);
    }
}

/* What was seen of one reproducer says nothing of another, so this is only for two of the same shape. */
static void unite_sightings(json_t *kept, json_t *other) {
    const char *key = NULL;
    json_t *value = NULL;
    json_t *releases = json_member(kept, "releases");
    json_object_foreach(json_member(other, "releases"), key, value) {
        if (presence_named(json_string_value(value)) <=
            presence_named(json_string_value(json_object_get(releases, key))))
            json_object_set(releases, key, value);
    }
    json_object_foreach(json_object_get(other, "other_builds"), key, value) {
        if (!json_object_get(json_member(kept, "other_builds"), key))
            json_object_set(json_member(kept, "other_builds"), key, value);
    }
    const char *ours = json_string_value(json_object_get(kept, "fixed_in"));
    const char *theirs = json_string_value(json_object_get(other, "fixed_in"));
    if (theirs && (!ours || strverscmp(theirs, ours) < 0))
        json_object_set(kept, "fixed_in", json_object_get(other, "fixed_in"));
}

static bool is_in_variant(const Copy *copy, const char *name, Arena *arena) {
    StringList parts = string_split(arena, name, "/");
    return parts.count > 1 && strcmp(parts.items[0], "variants") == 0 &&
           file_exists(string_format(arena, "%s/variants/%s/bug.json", copy->directory, parts.items[1]));
}

/* Copies all but the record and the variants. An entry whose place is taken by a different one gets a suffix,
 * and so does the path of all that is below it. */
static bool copy_files(const Copy *copy, const char *to, bool only_users, Error *error) {
    Arena *arena = error->arena;
    StringList names = {0};
    Map places = {0};
    if (!tree_list(copy->directory, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strcmp(name, "bug.json") == 0 || is_in_variant(copy, name, arena) ||
            (only_users && !is_users(copy, name, arena)))
            continue;
        const char *from = file_join(arena, copy->directory, name);
        const char *parent = map_get(
            &places, hash_string(arena_substring(arena, name, (size_t)(file_base_name(name) - name))));
        const char *place = file_join(arena, parent ? parent : to, file_base_name(name));
        uint64_t hash = tree_hash_entry(from);
        while (tree_has_entry(place) && tree_hash_entry(place) != hash)
            place = string_format(arena, "%s.%08x", place, (unsigned)hash);
        map_put(&places, arena, hash_string(file_join(arena, name, "")), (void *)place);
        if (!tree_has_entry(place) && !tree_copy_entry(from, place, error))
            return false;
    }
    return true;
}

static bool merge_directory(const char *home, const char *id, const char *incoming, Error *error);

/* A variant has the files that ubhunt wrote, and no hits of its own. */
static bool add_as_variant(const Copy *copy, const char *draft, Error *error) {
    Arena *arena = error->arena;
    const char *alone = string_format(arena, "%s.variant", draft);
    StringList names = string_split(arena, bug_file_names, " ");
    bool done =
        file_make_directory(alone, error) && file_make_directory(file_join(arena, draft, "variants"), error);
    for (size_t i = 0; done && i < names.count; i++) {
        const char *from = file_join(arena, copy->directory, names.items[i]);
        done = !file_is_regular(from) || file_copy(from, file_join(arena, alone, names.items[i]), error);
    }
    json_t *record = json_deep_copy(copy->record);
    json_object_clear(json_member(record, "hits_by_origin"));
    json_object_del(record, "former_ids");
    record_clear_status(record);
    done = done && record_write(json_incref(record), alone, error) &&
           merge_directory(string_format(arena, "%s/variants/%s", draft, shape_of(copy, arena)), NULL, alone,
                           error);
    json_decref(record);
    file_remove_tree(alone);
    return done;
}

static bool copy_variants(const Copy *copy, const Copy *kept, const char *draft, Error *error) {
    Arena *arena = error->arena;
    StringList variants = store_variant_directories(copy->directory, arena);
    for (size_t i = 0; i < variants.count; i++) {
        Copy variant = {variants.items[i], record_read(variants.items[i], error)};
        const char *shape = shape_of(&variant, arena);
        bool done = variant.record != NULL;
        if (done && strcmp(shape, shape_of(kept, arena)) == 0) {
            unite_sightings(kept->record, variant.record);
            done = copy_files(&variant, draft, true, error);
        } else if (done) {
            done = merge_directory(string_format(arena, "%s/variants/%s", draft, shape), NULL,
                                   variant.directory, error);
        }
        json_decref(variant.record);
        if (!done)
            return false;
    }
    return true;
}

static const char *as_known(const char *report, const void *bug, Arena *arena) {
    return bug_report_as_known(report, bug, arena);
}

static bool unite(const Copy *kept, const Copy *other, const char *home, Error *error) {
    Arena *arena = error->arena;
    const char *draft = record_draft(home, arena);
    bool same_shape = strcmp(shape_of(kept, arena), shape_of(other, arena)) == 0;
    bool has_strays = file_is_directory(home) && !file_exists(file_join(arena, home, "bug.json"));
    unite_hits(kept->record, other->record);
    record_unite_status(kept->record, other->record);
    record_unite_first_seen(kept->record, other->record);
    Bug known = {.known_as = json_get_string(other->record, "known_as", arena),
                 .upstream = json_get_string(other->record, "upstream", arena)};
    bool becomes_known = known.known_as && !json_get_string(kept->record, "known_as", arena);
    if (becomes_known) {
        json_object_set(kept->record, "known_as", json_object_get(other->record, "known_as"));
        json_object_set(kept->record, "upstream", json_object_get(other->record, "upstream"));
    }
    if (same_shape)
        unite_sightings(kept->record, other->record);
    bool done = file_make_directory(draft, error) && copy_files(kept, draft, false, error) &&
                copy_files(other, draft, true, error) &&
                (!has_strays || copy_files(&(Copy){.directory = home}, draft, true, error)) &&
                copy_variants(kept, kept, draft, error) && copy_variants(other, kept, draft, error) &&
                (same_shape || add_as_variant(other, draft, error)) &&
                (!becomes_known || record_revise_report(kept->record, draft, as_known, &known, error)) &&
                record_write(json_incref(kept->record), draft, error) && record_publish(draft, home, error);
    file_remove_tree(draft);
    return done;
}

static void add_ids(json_t *set, const json_t *record, Arena *arena) {
    StringList ids = json_get_strings(record, "former_ids", arena);
    VEC_PUSH(arena, &ids, json_get_string(record, "id", arena));
    for (size_t i = 0; i < ids.count; i++)
        json_object_set_new(set, ids.items[i], json_true());
}

/* A bug's ID never changes within a directory, and those of the bugs that are merged into it still name it.
 * One that was given a new ID, because another bug has its own, gives that up. */
static void unite_ids(json_t *resident, json_t *incoming, const char *id, Arena *arena) {
    json_t *records[] = {resident, incoming};
    const char *kept = id ? id : json_get_string(resident, "id", arena);
    json_t *holder = json_object();
    json_t *ids = json_member(holder, "ids");
    add_ids(ids, resident, arena);
    add_ids(ids, incoming, arena);
    json_sort(holder, "ids");
    StringList former = {0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_member(holder, "ids"), key, value) {
        if (!string_starts_with(kept, key))
            VEC_PUSH(arena, &former, arena_string(arena, key));
    }
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        const char *detail = json_get_string(records[i], "status_detail", arena);
        if (detail && json_object_get(json_member(holder, "ids"), detail)) /* a duplicate of itself */
            record_clear_status(records[i]);
        json_put_string(records[i], "id", kept, arena);
        if (id && former.count)
            json_object_set_new(records[i], "former_ids", json_of_strings(former, arena));
    }
    json_decref(holder);
}

/* A bug that is new to `home` is united with itself. */
static bool merge_directory(const char *home, const char *id, const char *incoming, Error *error) {
    Arena *arena = error->arena;
    home = file_resolve(arena, home); /* a link stays a link */
    Copy copies[] = {{.directory = file_exists(file_join(arena, home, "bug.json")) ? home : incoming},
                     {.directory = incoming}};
    bool done = (copies[0].record = record_read(copies[0].directory, error)) &&
                (copies[1].record = record_read(incoming, error));
    if (done) {
        unite_ids(copies[0].record, copies[1].record, id, arena);
        size_t first = strcmp(sort_key(&copies[0], arena), sort_key(&copies[1], arena)) > 0;
        done = unite(&copies[first], &copies[!first], home, error);
    }
    json_decref(copies[0].record);
    json_decref(copies[1].record);
    return done;
}

bool store_merge(const char *home, const char *id, const BugRecord *bug, Error *error) {
    return merge_directory(home, id, bug->directory, error);
}
