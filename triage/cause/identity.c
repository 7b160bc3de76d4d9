/* Anything that stops a vectorizer cures all its bugs. So broad cures, like none at all, need the signatures
 * to agree too. */
#include "triage/cause/identity.h"

bool specimen_is_cured_by(Specimen specimen, Cures cures) {
    for (size_t i = 0; specimen.experiment && i < cures.count; i++)
        if (experiment_is_cured_by(specimen.experiment, &cures.items[i]))
            return true;
    return false;
}

/* A failure's own cures have been seen to mend it. */
static bool is_mended(Specimen specimen, Cures cures) {
    Cures own = specimen.identity->cures;
    for (size_t i = 0; i < own.count; i++)
        for (size_t k = 0; k < cures.count; k++)
            if (cure_equal(&own.items[i], &cures.items[k]))
                return true;
    return specimen_is_cured_by(specimen, cures);
}

const char *specimen_place_of_unreachable_crash(Specimen specimen) {
    const Experiment *experiment = specimen.experiment;
    const Finding *finding = experiment ? experiment->finding : NULL;
    return finding && finding->kind == FAILURE_CRASH && strstr(specimen.identity->signature, "SIGSEGV in ") &&
                   finding_has_unreachable_code(finding, experiment->arena)
               ? string_before(experiment->arena, specimen.identity->signature, ",")
               : NULL;
}

static bool crash_alike_on_unreachable_code(Specimen one, Specimen other) {
    const char *ours = specimen_place_of_unreachable_crash(one);
    const char *theirs = ours ? specimen_place_of_unreachable_crash(other) : NULL;
    return theirs && strcmp(ours, theirs) == 0;
}

CauseRelation same_cause(Specimen one, Specimen other) {
    const Identity *ours = one.identity;
    const Identity *theirs = other.identity;
    bool look_alike = strcmp(ours->signature, theirs->signature) == 0;
    if (crash_alike_on_unreachable_code(one, other))
        return CAUSES_SAME;
    if (!ours->cures.count && !theirs->cures.count)
        return look_alike ? CAUSES_SAME : CAUSES_UNRELATED;
    if (!ours->is_narrow && !theirs->is_narrow && !look_alike)
        return CAUSES_UNRELATED;
    bool cures_theirs = is_mended(other, ours->cures);
    bool cures_ours = is_mended(one, theirs->cures);
    bool is_mutual = (cures_theirs && (cures_ours || is_mended(one, theirs->runners_up))) ||
                     (cures_ours && is_mended(other, ours->runners_up));
    if (is_mutual && strcmp(ours->mistake, theirs->mistake) == 0 &&
        (look_alike || (ours->is_narrow && theirs->is_narrow)))
        return CAUSES_SAME;
    return (cures_theirs && ours->is_narrow) || (cures_ours && theirs->is_narrow) ? CAUSES_RELATED
                                                                                  : CAUSES_UNRELATED;
}
