/* Changing a stored bug: its hits, its mark, and what later runs have seen of it. */
#include "base/file.h"
#include "report/record.h"
#include "report/store.h"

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
    if (record && strcmp(record_text(record, "status_detail", error->arena), old_id) == 0)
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
    updated.releases = record_sightings(record, error->arena);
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
        severity = strcmp(record_text(record, "reason", arena), "poison") == 0 ? SEVERITY_POISON_ONLY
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
