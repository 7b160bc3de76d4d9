/* A bug's ID is only a name. It comes from its cause at first, and never changes. */
#include "report/store.h"

#include "base/file.h"
#include "base/tree.h"
#include "compiler/setup/arguments.h"
#include "report/record.h"

#include <stdlib.h>

static const char id_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

static const char *text_under(const json_t *object, const char *key, Arena *arena) {
    const char *value = json_get_string(object, key, arena);
    return value ? value : "";
}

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

/* "#179640" for an address on LLVM's tracker; any other address as it is. */
static const char *short_address(const char *address, Arena *arena) {
    return string_starts_with(address, "https://github.com/llvm/llvm-project/")
               ? string_format(arena, "#%s", file_base_name(address))
               : address;
}

const char *store_describe_status(const BugRecord *bug, Arena *arena) {
    if (strcmp(bug->status, "filed") == 0 && bug->status_detail)
        return string_format(arena, "filed as %s", short_address(bug->status_detail, arena));
    if (strcmp(bug->status, "duplicate") == 0 && bug->status_detail)
        return string_format(arena, "duplicate of %s", bug->status_detail);
    if (strcmp(bug->status, "open") != 0)
        return bug->status;
    if (bug->upstream)
        return string_format(arena, "known: %s", short_address(bug->upstream, arena));
    return bug->known_as ? "known" : NULL;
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
                 (Sighting){arena_string(arena, version),
                            .presence = presence_named(json_string_value(presence))});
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
    BugRecord record = {
        .id = text_under(object, "id", arena),
        .directory = directory,
        .title = text_under(object, "title", arena),
        .summary = json_get_string(
            json_object_get(object, json_object_get(object, "execution") ? "execution" : "counterexample"),
            "summary", arena),
        .pass = text_under(object, "pass", arena),
        .signature_pass = text_under(parts, "pass", arena),
        .identity = json_get_identity(object, arena),
        .former_ids = json_get_strings(object, "former_ids", arena),
        .status = text_under(object, "status", arena),
        .status_detail = json_get_string(object, "status_detail", arena),
        .known_as = json_get_string(object, "known_as", arena),
        .upstream = json_get_string(object, "upstream", arena),
        .severity = severity_named(text_under(object, "severity", arena)),
        .needs_c_flags =
            json_is_false(json_object_get(json_object_get(object, "c_program"), "default_flags")),
        .lifted_with = json_get_string(object, "lifted_with", arena),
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

bool store_add_hits(const char *bug_directory, const char *origin, uint64_t hits, Error *error) {
    json_t *record = record_read(bug_directory, error);
    if (!record)
        return false;
    json_t *by_origin = json_member(record, "hits_by_origin");
    json_put_number(by_origin, origin, json_get_number(by_origin, origin) + hits);
    return record_write(record, bug_directory, error);
}

static const char *as_filed(const char *report, const void *address, Arena *arena) {
    return bug_report_as_filed(report, address, arena);
}

bool store_mark(const BugRecord *bug, const char *status, const char *detail, Error *error) {
    json_t *record = record_read(bug->directory, error);
    if (!record)
        return false;
    record_set_status(record, status, detail, error->arena);
    bool is_filed = strcmp(status, "filed") == 0;
    bool is_revised = (!is_filed && !store_filed_at(bug)) ||
                      record_revise_report(record, bug->directory, as_filed, is_filed ? detail : NULL, error);
    return record_write(record, bug->directory, error) && is_revised;
}

bool store_redirect_mark(const char *bug_directory, const char *old_id, const char *new_id, Error *error) {
    json_t *record = record_read(bug_directory, error);
    if (record && strcmp(text_under(record, "status_detail", error->arena), old_id) == 0)
        json_put_string(record, "status_detail", new_id, error->arena);
    return record && record_write(record, bug_directory, error);
}

static const char *with_releases(const char *report, const void *state, Arena *arena) {
    const BugRecord *bug = state;
    return bug_report_with_releases(report, bug->releases, bug->version,
                                    pipeline_parse(bug->pipeline, arena)->tool, arena);
}

static bool update_report(const BugRecord *bug, json_t *record, Error *error) {
    BugRecord updated = *bug;
    updated.releases = sightings_in(record, error->arena);
    json_put_string(record, "regressed_in", replay_regressed_in(updated.releases, bug->version),
                    error->arena);
    return record_revise_report(record, bug->directory, with_releases, &updated, error);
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
    bool is_updated = update_report(bug, record, error);
    return record_write(record, bug->directory, error) && is_updated;
}

bool store_record_identity(const BugRecord *shape, const char *version, const Identity *identity,
                           Error *error) {
    json_t *record = record_read(shape->directory, error);
    if (record)
        json_put_identity(json_member(json_member(record, "other_builds"), version), identity, error->arena);
    return record && record_write(record, shape->directory, error);
}

static const char *with_c_program(const char *report, const void *program, Arena *arena) {
    return bug_report_with_c_program(report, program, arena);
}

/* A search that finds nothing takes nothing back that an earlier one has found. */
bool store_record_lifting(const BugRecord *shape, const char *version, const Lifted *lifted, Error *error) {
    Arena *arena = error->arena;
    json_t *record = record_read(shape->directory, error);
    if (!record)
        return false;
    Severity severity = severity_named(json_get_string(record, "severity", arena));
    if (severity == SEVERITY_UNUSUAL && lifted->is_ordinary)
        severity = strcmp(text_under(record, "reason", arena), "poison") == 0 ? SEVERITY_POISON_ONLY
                                                                              : SEVERITY_SERIOUS;
    if (lifted->program.source || !json_object_get(record, "c_program"))
        severity = severity_once_lifted(severity, shape->kind, lifted);
    const char *source = lifted->program.source;
    if (source &&
        !(file_write(file_join(arena, shape->directory, "repro.c"), source, error) &&
          record_revise_report(record, shape->directory, with_c_program, &lifted->program, error))) {
        json_decref(record);
        return false;
    }
    Text file = text_of(arena, source ? source : "");
    if (source)
        json_put_string(json_member(record, "checksums"), "repro.c", bug_checksum(&file, arena), arena);
    json_put_c_program(record, &lifted->program, arena);
    json_put_string(record, "severity", severity_name(severity), arena);
    json_put_string(record, "lifted_with", version, arena);
    return record_write(record, shape->directory, error);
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
