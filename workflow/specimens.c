/* Replays stored bugs, and caches their cures. The cache has one file for each reproducer and build. It may
 * be deleted at any time. */
#include "workflow/specimens.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/tree.h"
#include "report/json.h"

#include <inttypes.h>

enum { CACHE_FORMAT = 1 };

static const double seconds_for_a_replay = 1, seconds_for_a_hang = 0.2;

typedef struct {
    bool is_replayed, is_traced, is_looked_up, is_settled;
    ForcedRun forced;
    Optimizer optimizer;
    Triage triage;
    Finding finding; /* its kind is FAILURE_NONE if the shape does not fail */
    Experiment experiment;
    const Identity *identity;
} Shape;

static Shape *shape_for(Specimens *specimens, const BugRecord *record) {
    Shape *shape = map_get(&specimens->shapes, hash_string(record->directory));
    if (!shape) {
        shape = ARENA_NEW(specimens->arena, Shape, 1);
        map_put(&specimens->shapes, specimens->arena, hash_string(record->directory), shape);
    }
    return shape;
}

static const char *cache_path(const BugRecord *record, const LabServer *server, Arena *arena) {
    uint64_t key = hash_combine(hash_string(UBHUNT_VERSION),
                                tree_hash_entry(file_join(arena, record->directory, "reduced.ll")));
    for (size_t i = 0; i < server->images.count; i++)
        key = hash_combine(key, file_stamp(server->images.items[i].table->path));
    return string_format(arena, "%s/ubhunt/cures/%016" PRIx64 ".json", file_cache_directory(), key);
}

static bool is_for_build(const Identity *identity, const Triage *triage, const LabServer *server) {
    return identity->cures.count && lab_address_of(triage->lab, server, identity->cures.items);
}

const Identity *specimens_known_identity(Specimens *specimens, const Triage *triage, const BugRecord *record,
                                         Experiment *experiment) {
    Shape *shape = shape_for(specimens, record);
    LabServer *server =
        shape->is_looked_up || shape->is_settled ? NULL : experiment_server(experiment, experiment->pipeline);
    if (!server)
        return shape->identity;
    shape->is_looked_up = true;
    Arena *arena = specimens->arena;
    Identity identity = record->identity;
    for (size_t i = 0; i < record->in_other_builds.count && !is_for_build(&identity, triage, server); i++)
        identity = record->in_other_builds.items[i];
    if (!is_for_build(&identity, triage, server)) {
        json_t *cached =
            json_read_file(cache_path(record, server, arena), CACHE_FORMAT, &(Error){.arena = arena});
        identity = json_get_identity(cached, arena);
        json_decref(cached);
    }
    shape->identity = identity.mistake ? ARENA_COPY(arena, Identity, &identity, 1) : NULL;
    return shape->identity;
}

/* In the lab if it can be, since a fork starts much sooner than a program. */
static Shape *replayed(Specimens *specimens, const Triage *triage, const BugRecord *record) {
    Shape *shape = shape_for(specimens, record);
    Arena *arena = specimens->arena;
    Error error = {.arena = arena};
    Reproducer reproducer;
    if (shape->is_replayed)
        return shape;
    shape->is_replayed = true;
    if (!store_read_reproducer(record, "reduced.ll", triage->optimizer, &reproducer, &error))
        return shape;
    Optimizer traced;
    bool can_trace =
        tracer_choose(&triage->lab->tracer, triage->optimizer, reproducer.pipeline, &traced, &error);
    shape->forced = (ForcedRun){triage->lab, .seconds = record->kind == FAILURE_HANG ? seconds_for_a_hang
                                                                                     : seconds_for_a_replay};
    Optimizer quick = can_trace ? lab_optimizer(triage->optimizer, &shape->forced)
                                : optimizer_as_program(triage->optimizer);
    if (can_trace) {
        quick.program = traced.program;
        quick.llc = traced.llc;
    }
    Triage replaying = triage_with_optimizer(triage, &quick);
    shape->finding = replay_finding(&reproducer, &replaying, &shape->optimizer, &shape->triage, arena);
    if (can_trace && shape->finding.result.status == OPT_REJECTED) /* the system may forbid ptrace */
        shape->finding = replay_finding(&reproducer, triage, &shape->optimizer, &shape->triage, arena);
    shape->finding.kind = shape->finding.kind == record->kind ? record->kind : FAILURE_NONE;
    shape->is_traced =
        shape->finding.kind && experiment_open(&shape->experiment, &shape->triage, &shape->finding, &error);
    return shape;
}

Experiment *specimens_experiment(Specimens *specimens, const Triage *triage, const BugRecord *record) {
    Shape *shape = replayed(specimens, triage, record);
    return shape->is_traced ? &shape->experiment : NULL;
}

static const Identity *find_identity(Shape *shape, const BugRecord *record, Arena *arena) {
    Arena scratch = {0};
    Cause cause = cause_begin(&shape->triage, &shape->finding, record->pass, &scratch);
    cause_complete(&cause, &shape->triage, &shape->finding, record->pass, NULL, &scratch);
    cause.identity.signature = record->identity.signature;
    json_t *object = json_pack("{s:i}", "format", CACHE_FORMAT);
    json_put_identity(object, &cause.identity, &scratch);
    Identity identity = json_get_identity(object, arena);
    const char *text = json_take_text(object, JSON_COMPACT, &scratch);
    LabServer *server = experiment_server(&shape->experiment, shape->experiment.pipeline);
    const char *path = server ? cache_path(record, server, &scratch) : NULL;
    Error error = {.arena = &scratch};
    if (path &&
        file_make_directory(arena_substring(&scratch, path, (size_t)(file_base_name(path) - path)), &error))
        file_write(path, text, &error);
    arena_free(&scratch);
    return ARENA_COPY(arena, Identity, &identity, 1);
}

Specimen specimens_get(Specimens *specimens, const Triage *triage, const BugRecord *record) {
    Shape *shape = replayed(specimens, triage, record);
    Specimen specimen = {.experiment = shape->is_traced ? &shape->experiment : NULL};
    if (!shape->is_settled && specimen.experiment) {
        const Identity *known = specimens_known_identity(specimens, triage, record, specimen.experiment);
        if (!known || (known->cures.count && !specimen_is_cured_by(specimen, known->cures)))
            shape->identity = find_identity(shape, record, specimens->arena);
    } else if (!shape->is_settled) {
        Identity by_signature = {.signature = record->identity.signature};
        shape->identity =
            shape->finding.kind ? ARENA_COPY(specimens->arena, Identity, &by_signature, 1) : NULL;
    }
    shape->is_settled = true;
    specimen.identity = shape->identity;
    return specimen;
}
