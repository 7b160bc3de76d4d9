/* One cause has one directory. A few other shapes of it are kept there as variants, so that half a fix
 * shows.
 *
 * Several processes may file into one directory of bugs. Each does the slow work first. It then takes the
 * lock, looks at what the others have filed meanwhile, and writes. */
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
static void study(const Triage *triage, const Investigation *plan, Bug *bug, Arena *arena) {
    if (bug->cause.repair.kind && !bug->is_variant)
        repair_prove(triage, &bug->cause.step.finding, &bug->cause.repair, arena);
    bug->impact = impact_assess(triage, &bug->finding, &bug->cause, bug->pass,
                                bug->is_variant ? LIFT_NOT_AT_ALL : plan->most_lifted, arena);
    if (!bug->is_variant && finding_has_pair(&bug->cause.step.finding)) {
        Triage forking = triage_with_forks(triage, &bug->finding, arena);
        study_rewrite(&forking, bug, arena);
    }
    bug_try_releases(bug, bug->is_variant ? (Optimizers){0} : plan->installed, triage->oracle, arena);
}

/* Reads those that `stored` does not have yet. */
static bool read_new_variants(BugRecord *stored, const Investigation *plan, Error *error) {
    Error lasting = {.arena = plan->filed->specimens.arena};
    StringList directories = store_variant_directories(stored->directory, error->arena);
    for (size_t i = 0; i < directories.count; i++) {
        bool is_read = false;
        for (size_t k = 0; k < stored->variants.count; k++)
            is_read |= strcmp(stored->variants.items[k].directory, directories.items[i]) == 0;
        BugRecords read = {0};
        if (!is_read && !store_read(arena_string(lasting.arena, directories.items[i]), &read, &lasting))
            return FAIL(error, "%s", lasting.message);
        if (read.count)
            VEC_PUSH(lasting.arena, &stored->variants, read.items[0]);
    }
    return true;
}

/* A bug that the user has taken away meanwhile is let be. */
static bool wants_variant(const BugRecord *stored, const Bug *bug, const char *directory, Arena *arena) {
    bool has_room = store_variant_directories(stored->directory, arena).count <
                    MOST_VARIANTS + (size_t)(stored->severity == SEVERITY_NEEDS_UNDEF &&
                                             bug->finding.needs_undef == ANSWER_NO);
    return has_room && !catalog_has_signature(stored, bug->cause.identity.signature) &&
           file_exists(stored->directory) && !file_exists(directory);
}

static Conclusion add_variant(BugRecord *stored, const Triage *triage, const Investigation *plan, Bug *bug,
                              Error *error) {
    Text reduced = text_view(bug->reduced);
    const char *directory = string_format(error->arena, "%s/variants/%s", stored->directory,
                                          bug_checksum(&reduced, error->arena));
    bug->id = stored->id;
    bug->is_variant = true;
    if (!wants_variant(stored, bug, directory, error->arena))
        return CONCLUSION_KNOWN;
    study(triage, plan, bug, error->arena);
    int lock = file_lock_directory(plan->bugs);
    bool fine = read_new_variants(stored, plan, error) &&
                (!wants_variant(stored, bug, directory, error->arena) ||
                 (bug_write(bug, directory, error) && read_new_variants(stored, plan, error)));
    file_unlock(lock);
    return fine ? CONCLUSION_KNOWN : CONCLUSION_NOT_WRITTEN;
}

BugRecord *filed_as_known(const Catalog *filed, const BugRecord *shipped) {
    for (BugRecord *bug = filed->bugs.items; bug < filed->bugs.items + filed->bugs.count; bug++)
        if (bug->known_as && strcmp(bug->known_as, shipped->id) == 0)
            return bug;
    return NULL;
}

static Conclusion copy_under_lock(const BugRecord *shipped, const Investigation *plan, Bug *bug,
                                  Error *error) {
    if (!catalog_refresh(plan->filed, plan->bugs, error))
        return CONCLUSION_NOT_WRITTEN;
    const BugRecord *stored = filed_as_known(plan->filed, shipped);
    bug->id = stored ? stored->id : catalog_unused_id(plan->filed, shipped->id, error->arena);
    if (stored)
        return CONCLUSION_KNOWN;
    bug->known_as = shipped->id;
    bug->upstream = store_filed_at(shipped);
    return bug_copy_known(bug, shipped->directory, file_join(error->arena, plan->bugs, bug->id), error) &&
                   catalog_refresh(plan->filed, plan->bugs, error)
               ? CONCLUSION_COPIED
               : CONCLUSION_NOT_WRITTEN;
}

Conclusion file_copy_of_known(const BugRecord *shipped, const Investigation *plan, Bug *bug, Error *error) {
    int lock = file_lock_directory(plan->bugs);
    Conclusion conclusion = copy_under_lock(shipped, plan, bug, error);
    file_unlock(lock);
    return conclusion;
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

/* If LLVM cannot be traced, an ID stands for a signature. A stored bug may have it, though this LLVM does not
 * fail on that one. */
static BugRecord *filed_under_its_name(const Investigation *plan, Matches matches, const Bug *bug) {
    if (!matches.is_traced)
        return store_bug_with_id(plan->filed->bugs, bug->id);
    return matches.shipped ? filed_as_known(plan->filed, matches.shipped) : NULL;
}

static BugRecord *filed_meanwhile(const Triage *triage, const Investigation *plan, Matches matches, Bug *bug,
                                  Arena *arena) {
    Experiment experiment;
    bool is_traced = experiment_open(&experiment, triage, &bug->finding, &(Error){.arena = arena});
    BugRecord *stored = find_in(plan->filed, triage,
                                (Specimen){&bug->cause.identity, is_traced ? &experiment : NULL}, bug, arena);
    return stored ? stored : filed_under_its_name(plan, matches, bug);
}

/* Sets `stored`, and writes nothing, if another process has just filed the bug. */
static bool write_under_lock(const Triage *triage, const Investigation *plan, Matches matches, Bug *bug,
                             BugRecord **stored, Error *error) {
    size_t compared = plan->filed->bugs.count;
    if (!catalog_refresh(plan->filed, plan->bugs, error))
        return false;
    *stored =
        plan->filed->bugs.count > compared ? filed_meanwhile(triage, plan, matches, bug, error->arena) : NULL;
    if (*stored)
        return true;
    bug->id = catalog_unused_id(plan->filed, bug->id, error->arena);
    return bug_write(bug, file_join(error->arena, plan->bugs, bug->id), error) &&
           catalog_refresh(plan->filed, plan->bugs, error);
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
    BugRecord *stored = plan->directory ? NULL : filed_under_its_name(plan, matches, bug);
    if (stored)
        return add_variant(stored, triage, plan, bug, error);
    study(triage, plan, bug, arena);
    if (plan->directory)
        return bug_write(bug, plan->directory, error) ? CONCLUSION_COMPLETE : CONCLUSION_NOT_WRITTEN;
    int lock = file_lock_directory(plan->bugs);
    bool is_settled = write_under_lock(triage, plan, matches, bug, &stored, error);
    file_unlock(lock);
    if (stored)
        return add_variant(stored, triage, plan, bug, error);
    return is_settled ? CONCLUSION_COMPLETE : CONCLUSION_NOT_WRITTEN;
}
