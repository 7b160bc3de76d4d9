/* One cause has one directory. A few other shapes of it are kept there as variants, so that half a fix
 * shows. */
#include "workflow/file_bug.h"

#include "base/file.h"
#include "base/hash.h"

enum { MOST_VARIANTS = 4 };

static BugRecord *find_in(Catalog *catalog, const Triage *triage, const Bug *bug) {
    return catalog ? catalog_find(catalog, triage, bug) : NULL;
}

bool bug_is_stored(const Triage *triage, const Investigation *plan, const Bug *bug) {
    return find_in(plan->silenced, triage, bug) || find_in(plan->filed, triage, bug);
}

/* A variant is there to be replayed, so it is spared the work that only a report needs. */
static bool write_into(const char *directory, const Triage *triage, const Investigation *plan, Bug *bug,
                       Error *error) {
    const BugRecord *shipped = bug->is_variant ? NULL : find_in(plan->shipped, triage, bug);
    if (shipped) {
        bug->known_as = shipped->id;
        bug->upstream = strcmp(shipped->status, "filed") == 0 ? shipped->status_detail : NULL;
    }
    if (bug->cause.repair.kind && !bug->is_variant)
        repair_prove(triage, &bug->cause.step.finding, &bug->cause.repair, error->arena);
    bug->impact = impact_assess(triage, &bug->finding, &bug->cause, bug->pass, error->arena);
    bug_try_releases(bug, bug->is_variant ? (Optimizers){0} : plan->installed, triage->oracle, error->arena);
    return bug_write(bug, directory, error);
}

/* Writes the bug, and adds its record to `records`, which the catalog of filed bugs holds. */
static bool add_to_catalog(BugRecords *records, const char *directory, const Triage *triage,
                           const Investigation *plan, Bug *bug, Error *error) {
    Arena *lasting = plan->filed->arena;
    BugRecords written = {0};
    Error in_catalog = {.arena = lasting};
    if (!write_into(directory, triage, plan, bug, error))
        return false;
    if (!store_read(arena_string(lasting, directory), &written, &in_catalog))
        return FAIL(error, "%s", in_catalog.message);
    VEC_PUSH(lasting, records, written.items[0]);
    map_put(&plan->filed->causes, lasting, hash_string(directory), arena_string(lasting, bug->cause.key));
    return true;
}

/* A bug that the user has taken away meanwhile is let be. */
static Conclusion add_variant(BugRecord *stored, const Triage *triage, const Investigation *plan, Bug *bug,
                              Error *error) {
    Text reduced = text_view(bug->reduced);
    const char *directory = string_format(error->arena, "%s/variants/%s", stored->directory,
                                          bug_checksum(&reduced, error->arena));
    bug->is_variant = true;
    if (!file_exists(stored->directory) || file_exists(directory))
        return CONCLUSION_KNOWN;
    return add_to_catalog(&stored->variants, directory, triage, plan, bug, error) ? CONCLUSION_KNOWN
                                                                                  : CONCLUSION_NOT_WRITTEN;
}

/* A stored bug may have the ID, though this optimizer does not fail on its reproducer. */
static BugRecord *with_id(const Catalog *catalog, const char *id) {
    for (size_t i = 0; i < catalog->bugs.count; i++)
        if (strcmp(catalog->bugs.items[i].id, id) == 0)
            return &catalog->bugs.items[i];
    return NULL;
}

Conclusion file_bug(const Triage *triage, const Investigation *plan, Bug *bug, Error *error) {
    const BugRecord *silenced = find_in(plan->silenced, triage, bug);
    if (silenced) {
        bug->id = silenced->id;
        return CONCLUSION_SILENCED;
    }
    if (plan->directory)
        return write_into(plan->directory, triage, plan, bug, error) ? CONCLUSION_COMPLETE
                                                                     : CONCLUSION_NOT_WRITTEN;

    BugRecord *stored = catalog_find(plan->filed, triage, bug);
    if (stored) {
        bug->id = stored->id;
        bool is_new_shape =
            !catalog_has_signature(stored, signature_print(&bug->cause.signature, error->arena));
        bool has_room =
            stored->variants.count < MOST_VARIANTS + (size_t)(stored->severity == SEVERITY_NEEDS_UNDEF &&
                                                              bug->finding.needs_undef == ANSWER_NO);
        return is_new_shape && has_room ? add_variant(stored, triage, plan, bug, error) : CONCLUSION_KNOWN;
    }
    if ((stored = with_id(plan->filed, bug->id)))
        return add_variant(stored, triage, plan, bug, error);
    return add_to_catalog(&plan->filed->bugs, file_join(error->arena, plan->bugs, bug->id), triage, plan, bug,
                          error)
               ? CONCLUSION_COMPLETE
               : CONCLUSION_NOT_WRITTEN;
}
