/* One cause has one directory. A few other shapes of it are kept there as variants, so that half a fix
 * shows. */
#include "workflow/file_bug.h"

#include "base/file.h"
#include "ir/edit.h"

enum { MOST_VARIANTS = 4 };

/* The step's source shows the rewrite most plainly. Alone, it may meet other folds first, and come out right.
 */
static void study_rewrite(const Triage *triage, Bug *bug, Arena *arena) {
    Finding step = bug->cause.step.finding;
    JudgeOptions options = {EFFORT_DECIDE, .no_undef_inputs = bug->finding.needs_undef == ANSWER_NO,
                            .hint = &step};
    Finding alone = bug->cause.step.limit
                        ? triage_examine(triage, step.subject, bug->finding.pipeline, options, arena)
                        : step;
    bool fails_alone = finding_has_pair(&alone);
    if (fails_alone &&
        subject_instruction_count(step.subject) < subject_instruction_count(bug->finding.subject))
        bug->smaller_step = step.subject.ir;
    bug->step_needs_context = bug->cause.step.limit && alone.verdict.kind == VERDICT_CORRECT;
    step = fails_alone ? alone : step;
    step.pipeline = bug->finding.pipeline;
    step.needs_undef = bug->finding.needs_undef;
    if (!cause_rebuilding(&bug->cause))
        bug->sweep = sweep_rewrite(triage, &step, bug->cause.step.finding.result.target,
                                   bug->cause.repair.flags, fails_alone, arena);
}

/* A variant is there to be replayed, so it is spared the work that only a report needs. */
static bool write_into(const char *directory, const Triage *triage, const Investigation *plan, Bug *bug,
                       Error *error) {
    if (bug->cause.repair.kind && !bug->is_variant)
        repair_prove(triage, &bug->cause.step.finding, &bug->cause.repair, error->arena);
    bug->impact = impact_assess(triage, &bug->finding, &bug->cause, bug->pass,
                                bug->is_variant ? LIFT_NOT_AT_ALL : plan->most_lifted, error->arena);
    if (!bug->is_variant && finding_has_pair(&bug->cause.step.finding))
        study_rewrite(triage, bug, error->arena);
    bug_try_releases(bug, bug->is_variant ? (Optimizers){0} : plan->installed, triage->oracle, error->arena);
    return bug_write(bug, directory, error);
}

/* Adds the record in that directory to `records`, which the catalog of filed bugs holds. */
static bool add_to_catalog(BugRecords *records, const char *directory, const Investigation *plan,
                           Error *error) {
    Arena *lasting = plan->filed->specimens.arena;
    BugRecords written = {0};
    Error in_catalog = {.arena = lasting};
    if (!store_read(arena_string(lasting, directory), &written, &in_catalog))
        return FAIL(error, "%s", in_catalog.message);
    VEC_PUSH(lasting, records, written.items[0]);
    return true;
}

/* A bug that the user has taken away meanwhile is let be. */
static Conclusion add_variant(BugRecord *stored, const Triage *triage, const Investigation *plan, Bug *bug,
                              Error *error) {
    Text reduced = text_view(bug->reduced);
    const char *directory = string_format(error->arena, "%s/variants/%s", stored->directory,
                                          bug_checksum(&reduced, error->arena));
    bool has_room =
        stored->variants.count < MOST_VARIANTS + (size_t)(stored->severity == SEVERITY_NEEDS_UNDEF &&
                                                          bug->finding.needs_undef == ANSWER_NO);
    bug->id = stored->id;
    bug->is_variant = true;
    if (!has_room || catalog_has_signature(stored, bug->cause.identity.signature) ||
        !file_exists(stored->directory) || file_exists(directory))
        return CONCLUSION_KNOWN;
    return write_into(directory, triage, plan, bug, error) &&
                   add_to_catalog(&stored->variants, directory, plan, error)
               ? CONCLUSION_KNOWN
               : CONCLUSION_NOT_WRITTEN;
}

Conclusion file_copy_of_known(const BugRecord *shipped, const Investigation *plan, Bug *bug, Error *error) {
    bug->id = catalog_unused_id(plan->filed, shipped->id, error->arena);
    bug->known_as = shipped->id;
    bug->upstream = store_filed_at(shipped);
    const char *home = file_join(error->arena, plan->bugs, bug->id);
    return bug_copy_known(bug, shipped->directory, home, error) &&
                   add_to_catalog(&plan->filed->bugs, home, plan, error)
               ? CONCLUSION_COPIED
               : CONCLUSION_NOT_WRITTEN;
}

static BugRecord *find_in(Catalog *catalog, const Triage *triage, Specimen specimen, Bug *bug, Arena *arena) {
    const Diagnosis *diagnosis = &bug->cause.diagnosis;
    bool is_of_analysis = diagnosis->suspects.count && diagnosis->suspects.items[0].role == SUSPECT_ANALYSIS;
    return catalog ? catalog_find(catalog, triage, specimen, is_of_analysis ? NULL : bug->pass, &bug->related,
                                  arena)
                   : NULL;
}

/* Two faults behind one guard share their cures. If a later release has fixed only one, they are only
 * related. */
static const BugRecord *unless_fixed_apart(const BugRecord *stored, const Triage *triage,
                                           const Investigation *plan, Bug *bug, Arena *arena) {
    Optimizers later = {0};
    for (size_t i = 0; stored && i < plan->installed.count; i++)
        if (strverscmp(plan->installed.items[i].version, bug->optimizer->version) > 0)
            VEC_PUSH(arena, &later, plan->installed.items[i]);
    if (!later.count || !bug->cause.identity.cures.count)
        return stored;
    Bug tried = *bug;
    bug_try_releases(&tried, later, triage->oracle, arena);
    if (!replay_fixed_apart(tried.releases, stored->releases, bug->optimizer->version))
        return stored;
    VEC_PUSH(arena, &bug->related, stored->id);
    return NULL;
}

Matches match_bug(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena) {
    Experiment experiment;
    if (plan->last_stage < STAGE_FILE)
        return (Matches){0};
    Matches matches = {.is_traced =
                           experiment_open(&experiment, triage, &bug->finding, &(Error){.arena = arena})};
    Specimen specimen = {&bug->cause.identity, matches.is_traced ? &experiment : NULL};
    matches.silenced =
        unless_fixed_apart(find_in(plan->silenced, triage, specimen, bug, arena), triage, plan, bug, arena);
    matches.filed = matches.silenced ? NULL : find_in(plan->filed, triage, specimen, bug, arena);
    if (!matches.silenced && !matches.filed)
        matches.shipped = unless_fixed_apart(find_in(plan->shipped, triage, specimen, bug, arena), triage,
                                             plan, bug, arena);
    return matches;
}

Conclusion file_bug(const Triage *triage, const Investigation *plan, Matches matches, Bug *bug,
                    Error *error) {
    Arena *arena = error->arena;
    if (matches.silenced) {
        bug->id = matches.silenced->id;
        return CONCLUSION_SILENCED;
    }
    if (matches.filed)
        return add_variant(matches.filed, triage, plan, bug, error);
    const BugRecord *shipped = matches.shipped;
    if (shipped) {
        bug->id = bug->known_as = shipped->id;
        bug->upstream = store_filed_at(shipped);
    } else if (plan->shipped && matches.is_traced) {
        bug->id = catalog_unused_id(plan->shipped, bug->id, arena);
    }
    if (plan->directory)
        return write_into(plan->directory, triage, plan, bug, error) ? CONCLUSION_COMPLETE
                                                                     : CONCLUSION_NOT_WRITTEN;
    /* If LLVM cannot be traced, an ID stands for a signature. A stored bug may have it, though this LLVM does
     * not fail on that one. */
    BugRecord *stored = store_bug_with_id(plan->filed->bugs, bug->id);
    if (stored &&
        (!matches.is_traced || (shipped && stored->known_as && strcmp(stored->known_as, shipped->id) == 0)))
        return add_variant(stored, triage, plan, bug, error);
    bug->id = catalog_unused_id(plan->filed, bug->id, arena);
    const char *home = file_join(arena, plan->bugs, bug->id);
    return write_into(home, triage, plan, bug, error) && add_to_catalog(&plan->filed->bugs, home, plan, error)
               ? CONCLUSION_COMPLETE
               : CONCLUSION_NOT_WRITTEN;
}
