/* A bug's ID comes from its signature, so the same bug has the same directory in every campaign. */
#include "report/store.h"

#include "base/file.h"
#include "base/tree.h"
#include "compiler/run/arguments.h"
#include "report/record.h"

#include <stdlib.h>

static const char id_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

static const char *text_under(const json_t *object, const char *key, Arena *arena) {
    const char *value = json_get_string(object, key, arena);
    return value ? value : "";
}

static int compare_records(const void *one, const void *other) {
    const BugRecord *first = one;
    const BugRecord *second = other;
    int by_undef = (first->needs_undef != ANSWER_NO) - (second->needs_undef != ANSWER_NO);
    int by_kind = (first->kind != FAILURE_MISCOMPILE) - (second->kind != FAILURE_MISCOMPILE);
    if (by_undef || by_kind)
        return by_undef ? by_undef : by_kind;
    return first->instructions != second->instructions
               ? (first->instructions > second->instructions) - (first->instructions < second->instructions)
               : strcmp(first->id, second->id);
}

static int compare_sightings(const void *one, const void *other) {
    return strverscmp(((const Sighting *)one)->version, ((const Sighting *)other)->version);
}

static Sightings sightings_in(json_t *object, Arena *arena) {
    Sightings sightings = {0};
    const char *version = NULL;
    json_t *presence = NULL;
    json_object_foreach(json_object_get(object, "releases"), version, presence) {
        VEC_PUSH(arena, &sightings,
                 (Sighting){arena_string(arena, version), presence_named(json_string_value(presence))});
    }
    if (sightings.count)
        qsort(sightings.items, sightings.count, sizeof(Sighting), compare_sightings);
    return sightings;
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
    BugRecord record = {.id = text_under(object, "id", arena),
                        .directory = directory,
                        .title = text_under(object, "title", arena),
                        .pass = text_under(object, "pass", arena),
                        .signature_pass = text_under(parts, "pass", arena),
                        .operations = op_set_named(json_get_strings(parts, "operations", arena)),
                        .pipeline = text_under(object, "passes", arena),
                        .version = text_under(object, "llvm", arena),
                        .kind = failure_named(text_under(object, "kind", arena)),
                        .needs_undef = json_get_answer(object, "needs_undef"),
                        .hits = json_get_number(object, "hits"),
                        .instructions = json_get_number(object, "instructions"),
                        .config = {.arguments = json_get_strings(object, "opt_args", arena),
                                   .triple = json_get_string(object, "triple", arena),
                                   .cpu = json_get_string(object, "mcpu", arena)},
                        .releases = sightings_in(object, arena),
                        .fixed_in = json_get_string(object, "fixed_in", arena)};
    json_decref(object);
    if (!*record.id || record.id[strspn(record.id, id_characters)] || !record.kind || !*record.pipeline)
        return FAIL(
            error, "%s/bug.json: its \"id\", \"kind\" or \"passes\" is missing, or not one that ubhunt gives",
            directory);
    StringList variants = store_variant_directories(directory, arena);
    for (size_t i = 0; i < variants.count; i++)
        if (!read_bug(variants.items[i], &record.variants, error))
            return false;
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
    if (records->count)
        qsort(records->items, records->count, sizeof(BugRecord), compare_records);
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

void store_add_shapes(BugRecord *bug, const BugRecord *other, Arena *arena) {
    for (size_t theirs = 0; theirs <= other->variants.count; theirs++) {
        uint64_t hash = hash_of_reproducer(store_shape(other, theirs), arena);
        size_t ours = 0;
        while (ours <= bug->variants.count && hash_of_reproducer(store_shape(bug, ours), arena) != hash)
            ours++;
        if (ours > bug->variants.count)
            VEC_PUSH(arena, &bug->variants, *store_shape(other, theirs));
    }
}

bool store_add_hits(const char *bug_directory, const char *origin, uint64_t hits, Error *error) {
    json_t *record = record_read(bug_directory, error);
    if (!record)
        return false;
    json_t *by_origin = json_member(record, "hits_by_origin");
    json_put_number(by_origin, origin, json_get_number(by_origin, origin) + hits);
    return record_write(record, bug_directory, error);
}

bool store_record_sighting(const BugRecord *bug, Sighting sighting, Error *error) {
    json_t *record = record_read(bug->directory, error);
    if (!record)
        return false;
    json_put_string(json_member(record, "releases"), sighting.version, presence_name(sighting.presence),
                    error->arena);
    const char *earlier = json_get_string(record, "fixed_in", error->arena);
    if (sighting.presence == PRESENCE_UNAFFECTED && strverscmp(sighting.version, bug->version) >= 0 &&
        (!earlier || strverscmp(sighting.version, earlier) < 0))
        json_put_string(record, "fixed_in", sighting.version, error->arena);
    return record_write(record, bug->directory, error);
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
    *reproducer = (Reproducer){.pipeline = bug->pipeline,
                               .config = harmless(bug->config, optimizer, error->arena),
                               .kind = bug->kind,
                               .needs_undef = bug->needs_undef};
    if (pipeline_objection(bug->pipeline, error->arena))
        return FAIL(error, "%s/bug.json: its passes are not run: %s", bug->directory,
                    pipeline_objection(bug->pipeline, error->arena));
    return store_read_file(bug, name, &reproducer->file, error);
}
