/* The campaign's own bugs are tried first, and the likely one before the others. The shipped corpus comes
 * last. */
#include "workflow/screen.h"

#include "workflow/file_bug.h"

/* With an identity, the failure is compared with those stored bugs too whose cures have not been found yet.
 */
static Conclusion find_among_own(const Triage *triage, const Investigation *plan, Screening *screening,
                                 const Identity *identity, Bug *bug, Arena *arena) {
    const struct {
        Catalog *catalog;
        Conclusion conclusion;
    } own[] = {{plan->silenced, CONCLUSION_SILENCED}, {plan->filed, CONCLUSION_KNOWN}};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const BugRecord *stored =
            identity ? catalog_find(own[i].catalog, triage, (Specimen){identity, screening->experiment}, NULL,
                                    &(StringList){0}, arena)
                     : catalog_screen(own[i].catalog, triage, screening);
        if (stored) {
            bug->id = stored->id;
            return own[i].conclusion;
        }
    }
    return CONCLUSION_UNEXPLAINED;
}

/* The corpus's report is copied if it is about this very LLVM, and is otherwise written again. */
static Conclusion take_from_corpus(const Triage *triage, const Investigation *plan, const BugRecord *shipped,
                                   const Screening *screening, Bug *bug, Error *error) {
    const BugRecord *filed = filed_as_known(plan->filed, shipped);
    if (filed) {
        bug->id = filed->id;
        return CONCLUSION_KNOWN;
    }
    if (strcmp(shipped->version, triage->optimizer->version) == 0 &&
        optimizer_is_of_default_llvm(triage->optimizer, error->arena))
        return file_copy_of_known(shipped, plan, bug, error);
    Conclusion conclusion =
        investigate_stored(triage, screening->shape, screening->identity, plan, bug, error);
    if (conclusion == CONCLUSION_UNCONFIRMED)
        return CONCLUSION_UNEXPLAINED;
    return conclusion == CONCLUSION_COMPLETE ? CONCLUSION_COPIED : conclusion;
}

Conclusion screen_failure(const Triage *triage, const Investigation *plan, Screening screening, Bug *bug,
                          Error *error) {
    Conclusion conclusion = screening.likely
                                ? find_among_own(triage, plan, &screening, NULL, bug, error->arena)
                                : CONCLUSION_UNEXPLAINED;
    screening.likely = NULL;
    if (conclusion == CONCLUSION_UNEXPLAINED)
        conclusion = find_among_own(triage, plan, &screening, NULL, bug, error->arena);
    /* The corpus knows nothing of a baseline, or of an opt that is run with arguments. */
    if (conclusion != CONCLUSION_UNEXPLAINED || plan->reduction.baseline ||
        triage->optimizer->config.arguments.count)
        return conclusion;
    const BugRecord *shipped = catalog_screen(plan->shipped, triage, &screening);
    if (!shipped)
        return CONCLUSION_UNEXPLAINED;
    conclusion = find_among_own(triage, plan, &screening, screening.identity, bug, error->arena);
    return conclusion == CONCLUSION_UNEXPLAINED
               ? take_from_corpus(triage, plan, shipped, &screening, bug, error)
               : conclusion;
}
