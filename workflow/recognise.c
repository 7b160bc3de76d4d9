/* The shapes that were stored with the same cause or signature are tried first. */
#include "workflow/recognise.h"

#include "base/file.h"
#include "base/hash.h"

Catalog catalog_of_shipped_corpus(Arena *arena) {
    Catalog catalog = {.trusts_causes = true, .arena = arena};
    store_read(file_beside_own_program(arena, "../share/ubhunt/bugs"), &catalog.bugs,
               &(Error){.arena = arena});
    return catalog;
}

bool catalog_has_signature(const BugRecord *stored, const char *signature) {
    for (size_t i = 0; i <= stored->variants.count; i++)
        if (strcmp(store_shape(stored, i)->signature, signature) == 0)
            return true;
    return false;
}

/* Empty if the optimizer does not fail on it. */
static const char *present_cause(Catalog *catalog, const Triage *triage, const BugRecord *shape) {
    const char *key = map_get(&catalog->causes, hash_string(shape->directory));
    if (key)
        return key;
    Arena scratch = {0};
    Reproducer reproducer;
    Optimizer program;
    Triage replayed;
    Finding finding = {0};
    if (store_read_reproducer(shape, "reduced.ll", triage->optimizer, &reproducer,
                              &(Error){.arena = &scratch}))
        finding = replay_finding(&reproducer, triage, &program, &replayed, &scratch);
    if (finding.kind == shape->kind) {
        const char *pass =
            triage_blame(&replayed, &finding,
                         (JudgeOptions){EFFORT_REFUTE, .no_undef_inputs = shape->needs_undef == ANSWER_NO,
                                        .hint = &finding},
                         0, &scratch);
        key = cause_find(&replayed, &finding, pass, &scratch).key;
    }
    key = arena_string(catalog->arena, key ? key : "");
    map_put(&catalog->causes, catalog->arena, hash_string(shape->directory), (void *)key);
    arena_free(&scratch);
    return key;
}

static bool looks_the_same(const BugRecord *shape, const Bug *bug, const char *signature) {
    return strcmp(shape->signature, signature) == 0 ||
           (shape->cause && strcmp(shape->cause, bug->cause.key) == 0);
}

/* Without a location the cause is the signature, so there is nothing more to learn. */
static bool may_be_the_same(const BugRecord *shape, const Bug *bug) {
    const Fault *fault = &bug->cause.fault;
    bool is_shared = fault->analysis.function || signature_shared_code(shape->signature_pass) ||
                     signature_shared_code(bug->cause.signature.pass);
    return fault->location.function &&
           (!shape->function || strcmp(shape->version, bug->optimizer->version) != 0) &&
           (is_shared || strcmp(shape->pass, bug->pass) == 0);
}

/* A hang is too slow to run again. */
static bool has_cause(Catalog *catalog, const Triage *triage, const BugRecord *shape, const Bug *bug) {
    bool is_trusted = catalog->trusts_causes && shape->function && shape->cause &&
                      strcmp(shape->cause, bug->cause.key) == 0 &&
                      strcmp(shape->version, bug->optimizer->version) == 0;
    return shape->kind == FAILURE_HANG || is_trusted ||
           strcmp(present_cause(catalog, triage, shape), bug->cause.key) == 0;
}

BugRecord *catalog_find(Catalog *catalog, const Triage *triage, const Bug *bug) {
    Arena scratch = {0};
    const char *signature = signature_print(&bug->cause.signature, &scratch);
    unsigned rounds = catalog->is_thorough && bug->finding.kind != FAILURE_HANG ? 2 : 1;
    BugRecord *found = NULL;
    for (unsigned round = 0; round < rounds; round++) {
        for (BugRecord *stored = catalog->bugs.items; stored < catalog->bugs.items + catalog->bugs.count;
             stored++) {
            for (size_t i = 0; i <= stored->variants.count && !found; i++) {
                const BugRecord *shape = store_shape(stored, i);
                bool is_candidate =
                    round ? may_be_the_same(shape, bug) : looks_the_same(shape, bug, signature);
                if (shape->kind == bug->finding.kind && is_candidate &&
                    has_cause(catalog, triage, shape, bug))
                    found = stored;
            }
        }
    }
    arena_free(&scratch);
    return found;
}
