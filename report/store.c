/* Reading and ordering stored bugs. A bug's ID is only a name. It comes from its cause at first, and never
 * changes. */
#include "report/store.h"

#include "base/file.h"
#include "base/tree.h"
#include "compiler/setup/arguments.h"
#include "report/record.h"

#include <stdlib.h>

static const char id_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

const Sighting *store_sighting(const BugRecord *shape, const char *version) {
    for (const Sighting *seen = shape->releases.items; seen < shape->releases.items + shape->releases.count;
         seen++)
        if (strcmp(seen->version, version) == 0)
            return seen;
    return NULL;
}

const char *store_fixed_by_newest(const BugRecord *bug) {
    const char *newest = bug->releases.count ? bug->releases.items[bug->releases.count - 1].version : NULL;
    for (size_t i = 0; newest && i <= bug->variants.count; i++) {
        const Sighting *seen = store_sighting(store_shape(bug, i), newest);
        if (!seen || seen->presence != PRESENCE_UNAFFECTED)
            return NULL;
    }
    return newest;
}

/* Is there nothing left to file? */
static bool is_settled(const BugRecord *bug) {
    return bug->upstream || strcmp(bug->status, "open") != 0;
}

static int compare_records(const void *one, const void *other) {
    const BugRecord *first = one;
    const BugRecord *second = other;
    int by_fix = !store_fixed_by_newest(second) - !store_fixed_by_newest(first);
    if (by_fix)
        return by_fix;
    if (first->severity != second->severity)
        return first->severity < second->severity ? -1 : 1;
    if (first->needs_c_flags != second->needs_c_flags)
        return first->needs_c_flags - second->needs_c_flags;
    int by_novelty = is_settled(first) - is_settled(second);
    int by_kind = (first->kind != FAILURE_MISCOMPILE) - (second->kind != FAILURE_MISCOMPILE);
    if (by_novelty || by_kind)
        return by_novelty ? by_novelty : by_kind;
    return first->instructions != second->instructions
               ? (first->instructions > second->instructions) - (first->instructions < second->instructions)
               : strcmp(first->id, second->id);
}

const char *store_filed_at(const BugRecord *bug) {
    return strcmp(bug->status, "filed") == 0 ? bug->status_detail : NULL;
}

static bool once_had_id(const BugRecord *bug, const char *id) {
    for (size_t i = 0; i < bug->variants.count; i++)
        if (strcmp(bug->variants.items[i].id, id) == 0)
            return true;
    return strings_contain(bug->former_ids, id);
}

BugRecord *store_bug_with_id(BugRecords bugs, const char *id) {
    BugRecord *heir = NULL;
    for (size_t i = 0; i < bugs.count; i++) {
        if (strcmp(bugs.items[i].id, id) == 0)
            return &bugs.items[i];
        heir = !heir && once_had_id(&bugs.items[i], id) ? &bugs.items[i] : heir;
    }
    return heir;
}

void store_sort(BugRecords records) {
    if (records.count)
        qsort(records.items, records.count, sizeof(BugRecord), compare_records);
}

StringList store_variant_directories(const char *bug_directory, Arena *arena) {
    const char *folder = file_join(arena, bug_directory, "variants");
    StringList names;
    StringList directories = {0};
    file_list(folder, arena, &names, &(Error){.arena = arena});
    for (size_t i = 0; i < names.count; i++)
        if (file_exists(string_format(arena, "%s/%s/bug.json", folder, names.items[i])))
            VEC_PUSH(arena, &directories, file_join(arena, folder, names.items[i]));
    return directories;
}

static bool read_bug(const char *directory, BugRecords *records, Error *error) {
    Arena *arena = error->arena;
    json_t *object = record_read(directory, error);
    if (!object)
        return false;
    const json_t *parts = json_object_get(object, "signature_parts");
    BugRecord record = {
        .id = record_text(object, "id", arena),
        .directory = directory,
        .title = record_text(object, "title", arena),
        .summary = json_get_string(
            json_object_get(object, json_object_get(object, "execution") ? "execution" : "counterexample"),
            "summary", arena),
        .pass = record_text(object, "pass", arena),
        .signature_pass = record_text(parts, "pass", arena),
        .identity = json_get_identity(object, arena),
        .former_ids = json_get_strings(object, "former_ids", arena),
        .status = record_text(object, "status", arena),
        .status_detail = json_get_string(object, "status_detail", arena),
        .known_as = json_get_string(object, "known_as", arena),
        .upstream = json_get_string(object, "upstream", arena),
        .severity = severity_named(record_text(object, "severity", arena)),
        .needs_c_flags =
            json_is_false(json_object_get(json_object_get(object, "c_program"), "default_flags")),
        .lifted_with = json_get_string(object, "lifted_with", arena),
        .operations = op_set_named(json_get_strings(parts, "operations", arena)),
        .pipeline = record_text(object, "passes", arena),
        .version = record_text(object, "llvm", arena),
        .kind = failure_named(record_text(object, "kind", arena)),
        .needs_undef = json_get_answer(object, "needs_undef"),
        .hits = json_get_number(object, "hits"),
        .instructions = json_get_number(object, "instructions"),
        .config = {.arguments = json_get_strings(object, "opt_args", arena),
                   .triple = json_get_string(object, "triple", arena),
                   .cpu = json_get_string(object, "mcpu", arena)},
        .releases = record_sightings(object, arena),
        .fixed_in = json_get_string(object, "fixed_in", arena)};
    const char *version = NULL;
    json_t *identity = NULL;
    json_object_foreach(json_object_get(object, "other_builds"), version, identity) {
        VEC_PUSH(arena, &record.in_other_builds, json_get_identity(identity, arena));
    }
    json_decref(object);
    if (!*record.id || record.id[strspn(record.id, id_characters)] || !record.kind || !*record.pipeline)
        return FAIL(
            error, "%s/bug.json: its \"id\", \"kind\" or \"passes\" is missing, or not one that ubhunt gives",
            directory);
    StringList variants = store_variant_directories(directory, arena);
    for (size_t i = 0; i < variants.count; i++)
        if (!read_bug(variants.items[i], &record.variants, error))
            return false;
    for (size_t i = 0; i < record.variants.count; i++)
        if (record.variants.items[i].severity < record.severity)
            record.severity = record.variants.items[i].severity;
    VEC_PUSH(arena, records, record);
    return true;
}

const char *store_bugs_directory(const char *directory, Arena *arena) {
    const char *below = file_join(arena, directory, "bugs");
    return file_is_directory(below) && !file_exists(file_join(arena, below, "bug.json")) ? below : directory;
}

bool store_read(const char *directory, BugRecords *records, Error *error) {
    Arena *arena = error->arena;
    StringList names = {0};
    directory = store_bugs_directory(directory, arena);
    bool is_one_bug = file_exists(file_join(arena, directory, "bug.json"));
    if (is_one_bug ? !read_bug(directory, records, error) : !file_list(directory, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *home = file_join(arena, directory, names.items[i]);
        if (file_exists(file_join(arena, home, "bug.json")) && !read_bug(home, records, error))
            return false;
    }
    store_sort(*records);
    return true;
}

bool store_read_given(const char *directory, BugRecords *records, Error *error) {
    size_t before = records->count;
    StringList names;
    if (!store_read(directory, records, error) || !file_list(directory, error->arena, &names, error))
        return false;
    return records->count > before || !names.count ||
           store_bugs_directory(directory, error->arena) != directory ||
           FAIL(error, "%s: it is not a campaign, a directory of bugs, or one bug's", directory);
}

bool store_read_file(const BugRecord *record, const char *name, Text *contents, Error *error) {
    *contents = (Text){.arena = error->arena};
    return file_read_text(file_join(error->arena, record->directory, name), contents, error);
}

static uint64_t hash_of_reproducer(const BugRecord *shape, Arena *arena) {
    return tree_hash_entry(file_join(arena, shape->directory, "reduced.ll"));
}

bool store_same_reproducer(const BugRecord *shape, const BugRecord *other, Arena *arena) {
    return hash_of_reproducer(shape, arena) == hash_of_reproducer(other, arena);
}

void store_add_shapes(BugRecord *bug, const BugRecord *other, Arena *arena) {
    for (size_t theirs = 0; theirs <= other->variants.count; theirs++) {
        size_t ours = 0;
        while (ours <= bug->variants.count &&
               !store_same_reproducer(store_shape(bug, ours), store_shape(other, theirs), arena))
            ours++;
        if (ours > bug->variants.count)
            VEC_PUSH(arena, &bug->variants, *store_shape(other, theirs));
    }
}

/* A bug's file may come from anyone, so it is not trusted to load a plugin or to name a file. */
static OptConfig harmless(OptConfig config, const Optimizer *optimizer, Arena *arena) {
    OptionCatalog catalog = {.optimizer = optimizer, .arena = arena};
    StringList given = config.arguments;
    config.arguments = (StringList){0};
    for (size_t i = 0; i < given.count; i++)
        if (!argument_objection(&catalog, given.items[i]))
            VEC_PUSH(arena, &config.arguments, given.items[i]);
    return config;
}

bool store_read_reproducer(const BugRecord *bug, const char *name, const Optimizer *optimizer,
                           Reproducer *reproducer, Error *error) {
    *reproducer = (Reproducer){.pipeline = pipeline_parse(bug->pipeline, error->arena),
                               .config = harmless(bug->config, optimizer, error->arena),
                               .kind = bug->kind,
                               .needs_undef = bug->needs_undef};
    if (pipeline_objection(reproducer->pipeline, error->arena))
        return FAIL(error, "%s/bug.json: its passes are not run: %s", bug->directory,
                    pipeline_objection(reproducer->pipeline, error->arena));
    return store_read_file(bug, name, &reproducer->file, error);
}
