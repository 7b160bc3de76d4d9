/* Running a reproducer is slow, so the records are compared first. */
#include "workflow/unite.h"

#include "base/file.h"

/* Two reports on the tracker say that a person takes them for two bugs. */
static bool are_known_to_differ(const BugRecord *one, const BugRecord *other) {
    return (store_filed_at(one) && store_filed_at(other) &&
            strcmp(one->status_detail, other->status_detail) != 0) ||
           (one->identity.cures.count && other->identity.cures.count &&
            replay_fixed_apart(one->releases, other->releases,
                               strverscmp(one->version, other->version) > 0 ? one->version : other->version));
}

static bool has_shape(const BugRecord *stored, const BugRecord *bug, Arena *arena) {
    for (size_t i = 0; i <= stored->variants.count; i++)
        if (store_same_reproducer(store_shape(stored, i), bug, arena))
            return true;
    return false;
}

static bool shares_cure(const BugRecord *stored, const BugRecord *bug) {
    for (size_t i = 0; bug->identity.is_narrow && i <= stored->variants.count; i++)
        if (same_cause((Specimen){.identity = &store_shape(stored, i)->identity},
                       (Specimen){.identity = &bug->identity}) == CAUSES_SAME)
            return true;
    return false;
}

static BugRecord *same_bug(Catalog *catalog, const Triage *triage, const BugRecord *bug, Arena *arena) {
    BugRecord *named = store_bug_with_id(catalog->bugs, bug->id);
    if (named && has_shape(named, bug, arena))
        return named;
    bool has_peer = false;
    for (BugRecord *stored = catalog->bugs.items; stored < catalog->bugs.items + catalog->bugs.count;
         stored++) {
        if (string_starts_with(stored->id, bug->id) && has_shape(stored, bug, arena))
            return stored;
        if (shares_cure(stored, bug) && !are_known_to_differ(stored, bug))
            return stored;
        has_peer |= stored->kind == bug->kind;
    }
    Specimen specimen = has_peer ? specimens_get(&catalog->specimens, triage, bug) : (Specimen){0};
    BugRecord *found =
        specimen.experiment ? catalog_find(catalog, triage, specimen, NULL, &(StringList){0}, arena) : NULL;
    if (found && !are_known_to_differ(found, bug))
        return found;
    /* If this LLVM cannot compare them, an ID is enough, unless their records have different cures. */
    bool is_compared =
        named && specimen.experiment && specimens_experiment(&catalog->specimens, triage, named);
    return named && !is_compared && !are_known_to_differ(named, bug) &&
                   !(named->identity.is_narrow && bug->identity.is_narrow)
               ? named
               : NULL;
}

Home *unite_bugs(const Triage *triage, const char *bugs, BugRecords own, BugRecords incoming, Arena *arena) {
    Catalog catalog = catalog_of((BugRecords){0}, arena);
    for (size_t i = 0; i < own.count; i++)
        VEC_PUSH(arena, &catalog.bugs, own.items[i]);
    Home *homes = ARENA_NEW(arena, Home, incoming.count);
    for (size_t i = 0; i < incoming.count; i++) {
        BugRecord *same = same_bug(&catalog, triage, &incoming.items[i], arena);
        if (same) {
            store_add_shapes(same, &incoming.items[i], arena);
            if (store_filed_at(&incoming.items[i])) {
                same->status = incoming.items[i].status;
                same->status_detail = incoming.items[i].status_detail;
            }
        } else {
            BugRecord added = incoming.items[i];
            added.id = catalog_unused_id(&catalog, added.id, arena);
            VEC_PUSH(arena, &catalog.bugs, added);
            same = &catalog.bugs.items[catalog.bugs.count - 1];
        }
        bool is_own = same < catalog.bugs.items + own.count; /* a user may have renamed its directory */
        homes[i] = (Home){is_own ? same->directory : file_join(arena, bugs, same->id), same->id};
    }
    return homes;
}
