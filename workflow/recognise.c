/* Finding a stored bug's cures takes seconds, so it is done only for one that the new failure's cures mend.
 */
#include "workflow/recognise.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/cure/branches.h"
#include "triage/undef.h"

Catalog catalog_of(BugRecords bugs, Arena *arena) {
    return (Catalog){bugs, .specimens = {.arena = arena}};
}

bool catalog_refresh(Catalog *catalog, const char *directory, Error *error) {
    Error lasting = {.arena = catalog->specimens.arena};
    StringList names;
    if (!file_list(directory, error->arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *home = file_join(error->arena, directory, names.items[i]);
        if (map_get(&catalog->listed, hash_string(home)) ||
            !file_exists(file_join(error->arena, home, "bug.json")))
            continue;
        map_put(&catalog->listed, lasting.arena, hash_string(home), catalog);
        BugRecords read = {0};
        if (!store_read(arena_string(lasting.arena, home), &read, &lasting))
            return FAIL(error, "%s", lasting.message);
        VEC_PUSH(lasting.arena, &catalog->bugs, read.items[0]);
    }
    return true;
}

Catalog catalog_of_shipped_corpus(Arena *arena) {
    Catalog catalog = catalog_of((BugRecords){0}, arena);
    catalog.needs_cures = true;
    store_read(file_beside_own_program(arena, "../share/ubhunt/bugs"), &catalog.bugs,
               &(Error){.arena = arena});
    return catalog;
}

const char *catalog_unused_id(const Catalog *catalog, const char *id, Arena *arena) {
    const char *unused = id;
    for (unsigned number = 2; store_bug_with_id(catalog->bugs, unused); number++)
        unused = string_format(arena, "%s-%u", id, number);
    return unused;
}

bool catalog_has_signature(const BugRecord *stored, const char *signature) {
    for (size_t i = 0; i <= stored->variants.count; i++)
        if (strcmp(store_shape(stored, i)->identity.signature, signature) == 0)
            return true;
    return false;
}

/* One shape of a stored bug. */
typedef struct {
    BugRecord *bug;
    const BugRecord *shape;
    const Identity *identity; /* NULL unless its cures in this build are known */
    Cures reached;            /* those of them that the failure's run comes to */
} Candidate;

typedef VEC(Candidate) Candidates;

static void mark_reached(Candidates candidates, Experiment *experiment, Arena *arena) {
    Cures cures = {0};
    for (const Candidate *candidate = candidates.items; candidate < candidates.items + candidates.count;
         candidate++)
        for (size_t i = 0; candidate->identity && i < candidate->identity->cures.count; i++)
            VEC_PUSH(arena, &cures, candidate->identity->cures.items[i]);
    LabServer *server = cures.count ? experiment_server(experiment, experiment->pipeline) : NULL;
    if (!server)
        return;
    const bool *is_reached = branches_reached(experiment->forced.lab, server, cures, &experiment->module,
                                              2 * experiment->forced.seconds, arena);
    for (Candidate *candidate = candidates.items; candidate < candidates.items + candidates.count;
         candidate++)
        for (size_t i = 0; candidate->identity && i < candidate->identity->cures.count; i++)
            if (*is_reached++)
                VEC_PUSH(arena, &candidate->reached, candidate->identity->cures.items[i]);
}

static bool is_fixed_in(const BugRecord *shape, const char *version) {
    const Sighting *seen = store_sighting(shape, version);
    return seen && seen->presence == PRESENCE_UNAFFECTED;
}

/* The shapes that fail in the same way, in the same tool. `only` may name the one bug to be looked at. */
static Candidates candidates_for(Catalog *catalog, const Triage *triage, Experiment *experiment,
                                 const char *only, Arena *arena) {
    const Finding *finding = experiment->finding;
    Candidates candidates = {0};
    for (BugRecord *bug = catalog->bugs.items; bug < catalog->bugs.items + catalog->bugs.count; bug++) {
        for (size_t i = 0; i <= bug->variants.count && (!only || strcmp(bug->id, only) == 0); i++) {
            const BugRecord *shape = store_shape(bug, i);
            if (shape->kind == finding->kind &&
                !(catalog->needs_cures && is_fixed_in(shape, triage->optimizer->version)) &&
                pipeline_parse(shape->pipeline, arena)->tool == finding->pipeline->tool)
                VEC_PUSH(arena, &candidates,
                         (Candidate){bug, shape,
                                     .identity = specimens_known_identity(&catalog->specimens, triage, shape,
                                                                          experiment)});
        }
    }
    if (!only)
        mark_reached(candidates, experiment, arena);
    return candidates;
}

/* Without cures there is only the signature to go by. A hang is too slow to run again. */
static BugRecord *find_by_signature(Catalog *catalog, const Triage *triage, Specimen specimen) {
    for (BugRecord *bug = catalog->bugs.items; bug < catalog->bugs.items + catalog->bugs.count; bug++)
        for (size_t i = 0; i <= bug->variants.count; i++) {
            const BugRecord *shape = store_shape(bug, i);
            if (strcmp(shape->identity.signature, specimen.identity->signature) != 0)
                continue;
            Specimen stored =
                shape->kind == FAILURE_HANG && !specimen.experiment
                    ? (Specimen){.identity = &(Identity){.signature = shape->identity.signature}}
                    : specimens_get(&catalog->specimens, triage, shape);
            if (stored.identity && same_cause(specimen, stored) == CAUSES_SAME)
                return bug;
        }
    return NULL;
}

static BugRecord *find_by_place(Catalog *catalog, const Triage *triage, Specimen specimen,
                                const char *place) {
    for (BugRecord *bug = catalog->bugs.items; bug < catalog->bugs.items + catalog->bugs.count; bug++) {
        Specimen stored = string_starts_with(bug->identity.signature, place)
                              ? specimens_get(&catalog->specimens, triage, bug)
                              : (Specimen){0};
        if (stored.identity && same_cause(specimen, stored) == CAUSES_SAME)
            return bug;
    }
    return NULL;
}

/* A fault in an analysis shows in many passes; any other only in its own. */
static bool may_share_cure(Catalog *catalog, const Triage *triage, const Candidate *candidate,
                           Specimen specimen, const char *pass) {
    if (candidate->identity)
        return candidate->reached.count;
    return (!pass || strcmp(candidate->shape->pass, pass) == 0) &&
           specimen_is_cured_by(
               (Specimen){.experiment = specimens_experiment(&catalog->specimens, triage, candidate->shape)},
               specimen.identity->cures);
}

BugRecord *catalog_find(Catalog *catalog, const Triage *triage, Specimen specimen, const char *pass,
                        StringList *related, Arena *arena) {
    const char *place = specimen_place_of_unreachable_crash(specimen);
    BugRecord *at_that_place = place ? find_by_place(catalog, triage, specimen, place) : NULL;
    if (at_that_place)
        return at_that_place;
    if (!specimen.identity->is_narrow || !specimen.experiment)
        return specimen.identity->cures.count || !catalog->needs_cures
                   ? find_by_signature(catalog, triage, specimen)
                   : NULL;
    Candidates candidates = candidates_for(catalog, triage, specimen.experiment, NULL, arena);
    for (const Candidate *candidate = candidates.items; candidate < candidates.items + candidates.count;
         candidate++) {
        if (!may_share_cure(catalog, triage, candidate, specimen, pass))
            continue;
        Specimen stored = specimens_get(&catalog->specimens, triage, candidate->shape);
        CauseRelation relation = stored.identity ? same_cause(specimen, stored) : CAUSES_UNRELATED;
        if (relation == CAUSES_SAME)
            return candidate->bug;
        if (relation == CAUSES_RELATED && !strings_contain(*related, candidate->bug->id))
            VEC_PUSH(arena, related, candidate->bug->id);
    }
    return NULL;
}

static const char *mistake_of(const Triage *triage, Screening *screening, Arena *arena) {
    static const double solver_seconds = 0.05;
    if (screening->mistake)
        return screening->mistake;
    Finding finding = *screening->experiment->finding;
    if (finding.kind == FAILURE_MISCOMPILE && finding.needs_undef == ANSWER_UNDECIDED)
        undef_remove(triage, &finding, (JudgeOptions){.solver_seconds = solver_seconds}, arena);
    Repair repair = finding_has_pair(&finding) && finding.needs_undef != ANSWER_YES
                        ? repair_find_promise_to_drop(triage, &finding, arena)
                        : (Repair){0};
    return screening->mistake = cause_mistake(&finding, &repair);
}

/* A stored cure counts only once it is seen to mend the stored bug, in this very build. */
static bool explains(Catalog *catalog, const Triage *triage, const Candidate *candidate, Screening *screening,
                     Arena *arena) {
    const Identity *identity = candidate->identity;
    if (!identity || !identity->is_narrow ||
        (screening->mistake && strcmp(screening->mistake, identity->mistake) != 0) ||
        !specimen_is_cured_by((Specimen){.experiment = screening->experiment},
                              screening->likely ? identity->cures : candidate->reached) ||
        strcmp(mistake_of(triage, screening, arena), identity->mistake) != 0)
        return false;
    screening->shape = candidate->shape;
    screening->identity = identity;
    return specimens_get(&catalog->specimens, triage, candidate->shape).identity == identity;
}

BugRecord *catalog_screen(Catalog *catalog, const Triage *triage, Screening *screening) {
    Arena scratch = {0};
    BugRecord *found = NULL;
    Candidates candidates =
        candidates_for(catalog, triage, screening->experiment, screening->likely, &scratch);
    for (const Candidate *candidate = candidates.items;
         candidate < candidates.items + candidates.count && !found; candidate++)
        if ((screening->likely || candidate->reached.count) &&
            explains(catalog, triage, candidate, screening, &scratch))
            found = candidate->bug;
    arena_free(&scratch);
    return found;
}
