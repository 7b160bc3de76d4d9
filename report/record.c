/* Reading and rewriting a bug's record. */
#include "report/record.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <time.h>

static const char *const status_keys[] = {"marked_at", "status", "status_detail"};

void record_put_signature(json_t *record, const char *pass, StringList operations, Arena *arena) {
    json_t *parts = json_member(record, "signature_parts");
    json_put_string(parts, "pass", pass, arena);
    json_object_set_new(parts, "operations", json_of_strings(operations, arena));
}

/* A record that has no parts has only the line "pass: operations => ...". */
static void migrate_signature(json_t *record, Arena *arena) {
    const char *line = json_get_string(record, "signature", arena);
    if (!line || json_object_get(record, "signature_parts"))
        return;
    size_t colon = strcspn(line, ":");
    const char *arrow = strstr(line + colon, " =>");
    const char *operations = arena_substring(arena, line + colon, arrow ? (size_t)(arrow - line) - colon : 0);
    record_put_signature(record, arena_substring(arena, line, colon), string_split(arena, operations, ": "),
                         arena);
}

/* A record that has no severity gets the one that its kind and reason suggest. */
static void migrate_cause(json_t *record, Arena *arena) {
    const char *reason = json_get_string(record, "reason", arena);
    Severity severity = reason && strcmp(reason, "poison") == 0 ? SEVERITY_POISON_ONLY : SEVERITY_SERIOUS;
    if (severity_named(json_get_string(record, "severity", arena)) == SEVERITIES)
        json_put_string(record, "severity",
                        severity_name(json_is_true(json_object_get(record, "needs_undef"))
                                          ? SEVERITY_NEEDS_UNDEF
                                          : severity),
                        arena);
    if (json_object_get(record, "location"))
        return;
    json_put_string(record, "tool", "opt", arena);
    json_put_string(record, "location", NULL, arena);
    json_put_string(record, "why_no_location",
                    "it was stored without one; `ubreduce reduced.ll --report DIR` looks for it", arena);
}

json_t *record_read(const char *bug_directory, Error *error) {
    json_t *record = json_read_file(file_join(error->arena, bug_directory, "bug.json"), BUG_FORMAT, error);
    migrate_signature(record, error->arena);
    if (record)
        migrate_cause(record, error->arena);
    if (record && !json_object_get(record, "first_seen"))
        json_object_set_new(record, "first_seen", json_null());
    if (record && !json_object_get(record, "status"))
        record_clear_status(record);
    return record;
}

void record_clear_status(json_t *record) {
    json_object_set_new(record, "status", json_string("open"));
    json_object_set_new(record, "status_detail", json_null());
    json_object_del(record, "marked_at");
}

const char *record_now(Arena *arena) {
    struct timespec now;
    struct tm parts;
    char seconds[sizeof "2000-01-01T00:00:00"];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(seconds, sizeof seconds, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    return string_format(arena, "%s.%06ldZ", seconds, now.tv_nsec / 1000);
}

void record_set_status(json_t *record, const char *status, const char *detail, Arena *arena) {
    json_put_string(record, "status", status, arena);
    json_put_string(record, "status_detail", detail, arena);
    json_put_string(record, "marked_at", record_now(arena), arena);
}

/* A record that has none is older than any that has. */
void record_unite_first_seen(json_t *kept, const json_t *other) {
    json_t *theirs = json_object_get(other, "first_seen");
    const char *ours = json_string_value(json_object_get(kept, "first_seen"));
    if (ours && (!json_is_string(theirs) || strcmp(json_string_value(theirs), ours) < 0))
        json_object_set(kept, "first_seen", theirs ? theirs : json_null());
}

/* Of two that were marked at the same moment, the choice only has to be the same in either order. */
static const char *order_of_status(const json_t *record, Arena *arena) {
    Text key = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(status_keys); i++)
        if (json_get_string(record, status_keys[i], arena))
            text_printf(&key, "%s ", json_get_string(record, status_keys[i], arena));
    return json_object_get(record, "marked_at") ? text_string(&key) : "";
}

void record_unite_status(json_t *kept, json_t *other) {
    Arena arena = {0};
    if (strcmp(order_of_status(other, &arena), order_of_status(kept, &arena)) > 0)
        for (size_t i = 0; i < COUNT_OF(status_keys); i++)
            json_object_set(kept, status_keys[i], json_object_get(other, status_keys[i]));
    arena_free(&arena);
}

bool record_write(json_t *record, const char *bug_directory, Error *error) {
    uint64_t hits = 0;
    const char *origin = NULL;
    json_t *count = NULL;
    json_sort(record, "hits_by_origin");
    json_sort(record, "releases");
    if (json_object_get(record, "other_builds"))
        json_sort(record, "other_builds");
    json_object_foreach(json_member(record, "hits_by_origin"), origin, count) {
        hits += (uint64_t)json_integer_value(count);
    }
    json_put_number(record, "hits", hits);
    return file_write(file_join(error->arena, bug_directory, "bug.json"),
                      json_take_text(record, JSON_INDENT(2), error->arena), error);
}

const char *record_draft(const char *home, Arena *arena) {
    return string_format(arena, "%s.bug", file_temporary_beside(arena, home));
}

bool record_publish(const char *draft, const char *home, Error *error) {
    const char *aside = string_format(error->arena, "%s.old", draft);
    bool done = rename(draft, home) == 0 ||
                renameat2(AT_FDCWD, draft, AT_FDCWD, home, RENAME_EXCHANGE) == 0 ||
                (rename(home, aside) == 0 && rename(draft, home) == 0);
    if (!done)
        return FAIL(error, "%s: cannot write: %s", home, strerror(errno));
    file_remove_tree(draft);
    file_remove_tree(aside);
    return true;
}

bool record_vouches_for(const json_t *record, const char *name, const Text *contents, Arena *arena) {
    const char *checksum = json_get_string(json_object_get(record, "checksums"), name, arena);
    return checksum && strcmp(checksum, bug_checksum(contents, arena)) == 0;
}

bool record_revise_report(json_t *record, const char *bug_directory, Revision *revise, const void *state,
                          Error *error) {
    Arena *arena = error->arena;
    const char *path = file_join(arena, bug_directory, "report.md");
    Text old = {.arena = arena};
    if (!file_is_regular(path) || !file_read(path, &old, error) || strlen(text_string(&old)) != old.length)
        return true;
    Text revised = text_view(revise(text_string(&old), state, arena));
    if (record_vouches_for(record, "report.md", &old, arena))
        json_put_string(json_member(record, "checksums"), "report.md", bug_checksum(&revised, arena), arena);
    return strcmp(text_string(&old), revised.bytes) == 0 || file_write(path, revised.bytes, error);
}

const char *record_text(const json_t *object, const char *key, Arena *arena) {
    const char *value = json_get_string(object, key, arena);
    return value ? value : "";
}

static int compare_sightings(const void *one, const void *other) {
    return strverscmp(((const Sighting *)one)->version, ((const Sighting *)other)->version);
}

Sightings record_sightings(json_t *object, Arena *arena) {
    Sightings sightings = {0};
    const char *version = NULL;
    json_t *presence = NULL;
    json_object_foreach(json_object_get(object, "releases"), version, presence) {
        VEC_PUSH(arena, &sightings,
                 (Sighting){arena_string(arena, version),
                            .presence = presence_named(json_string_value(presence))});
    }
    if (sightings.count)
        qsort(sightings.items, sightings.count, sizeof(Sighting), compare_sightings);
    return sightings;
}
