/* The work of `ubcorpus check --record`: finding the cures and the C program of a stored bug. */
#include "base/file.h"
#include "workflow/specimens.h"

bool specimens_record_cures(const Triage *triage, const BugRecord *bug, Error *error) {
    Arena scratch = {0};
    Specimens specimens = {.arena = &scratch};
    bool is_recorded = true;
    for (size_t i = 0; is_recorded && i <= bug->variants.count; i++) {
        const BugRecord *shape = store_shape(bug, i);
        const Identity *found = specimens_get(&specimens, triage, shape).identity;
        if (found && found->cures.count &&
            !(shape->identity.cures.count && cure_equal(found->cures.items, shape->identity.cures.items)))
            is_recorded = store_record_identity(shape, triage->optimizer->version, found, error);
    }
    arena_free(&scratch);
    return is_recorded;
}

bool specimens_record_lifting(const Triage *triage, const BugRecord *bug, Error *error) {
    const char *version = triage->optimizer->version;
    Arena scratch = {0};
    Reproducer reproducer;
    bool is_recorded = true;
    if (severity_is_worth_lifting(bug->severity) &&
        !file_exists(file_join(&scratch, bug->directory, "repro.c")) &&
        !(bug->lifted_with && strcmp(bug->lifted_with, version) == 0) &&
        store_read_reproducer(bug, "reduced.ll", triage->optimizer, &reproducer,
                              &(Error){.arena = &scratch})) {
        const Identity *identity = specimens_get(&(Specimens){.arena = &scratch}, triage, bug).identity;
        Optimizer program;
        Triage judging;
        Finding finding = replay_finding(&reproducer, triage, &program, &judging, &scratch);
        if (identity && finding.kind == bug->kind && finding.subject.ir) {
            BugTraits traits = {identity->cures, needs_find(&judging, &finding, &finding, &scratch).poison};
            Lifted lifted = lift_find(&judging, &finding, traits, LIFT_THOROUGHLY, &scratch);
            is_recorded = store_record_lifting(bug, version, &lifted, error);
        }
    }
    arena_free(&scratch);
    return is_recorded;
}
