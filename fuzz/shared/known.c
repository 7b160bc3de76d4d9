/* The forms and the screenings are caches: a key has a few slots that it may be in. */
#include "fuzz/shared/known.h"

#include "base/hash.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"

#include <stdio.h>

enum { COST_OF_A_HANG = 50, WORTH_OF_A_REDUCTION = 16 };

KnownBug *known_bug(Known *known, const char *id) {
    for (uint32_t i = 0; i < known->bug_count; i++)
        if (strcmp(known->bugs[i].id, id) == 0)
            return &known->bugs[i];
    return NULL;
}

KnownBug *known_add_bug(Known *known, const BugRecord *record, bool silenced) {
    KnownBug *bug = known_bug(known, record->id);
    if (bug) {
        bug->silenced = silenced;
        bug->has_narrow_cure |= record->identity.is_narrow;
    }
    if (bug || known->bug_count == KNOWN_BUGS)
        return bug;
    bug = &known->bugs[known->bug_count];
    snprintf(bug->id, sizeof bug->id, "%s", record->id);
    bug->pass = signature_shared_code(record->signature_pass) ? 0 : hash_string(record->pass);
    bug->operations = record->operations;
    bug->kind = record->kind;
    bug->silenced = silenced;
    bug->needs_undef = record->needs_undef == ANSWER_YES;
    bug->has_narrow_cure = record->identity.is_narrow;
    /* A vectorizer's cure seldom covers all the shapes of its bug. */
    bug->reductions =
        !record->identity.is_narrow || (pass_named(record->pass) && pass_named(record->pass)->rebuilds);
    known->bug_count++;
    return bug;
}

void known_count_hit(KnownBug *bug, Figures *figures) {
    figures->counts[bug->silenced ? COUNT_SILENCED : COUNT_RECOGNISED]++;
    figures->hits += !bug->silenced;
    bug->hits_to_credit += !bug->silenced;
}

uint64_t known_form_key(const Finding *finding, bool has_undef, const char *version, Arena *arena) {
    Finding classed = *finding;
    classed.needs_undef = has_undef ? ANSWER_YES : ANSWER_NO;
    /* A campaign draws the passes that come first at random, and so they must not make a form new. */
    const char *passes = finding->pipeline->tool->writes_ir ? finding->pipeline->passes
                                                            : pipeline_pass_name(finding->pipeline, arena);
    passes = string_starts_with(passes, "function(") && strchr(passes, ',') ? strrchr(passes, ',') : passes;
    Signature signature = judge_of(finding)->sign(&classed, passes, arena);
    return hash_combine(hash_string(signature_print(&signature, arena)), hash_string(version));
}

static KnownForm *ways_of(Known *known, uint64_t key) {
    return &known->forms[key % (KNOWN_FORMS / KNOWN_WAYS) * KNOWN_WAYS];
}

KnownForm *known_form(Known *known, uint64_t key) {
    for (KnownForm *form = ways_of(known, key); form < ways_of(known, key) + KNOWN_WAYS; form++)
        if (form->key == key)
            return form;
    return NULL;
}

/* A form that has a bug took a reduction to learn, so it is forgotten last. */
static uint64_t worth(const KnownForm *form) {
    return form->count + (form->bug ? WORTH_OF_A_REDUCTION : 0);
}

KnownForm *known_add_form(Known *known, uint64_t key) {
    KnownForm *found = known_form(known, key);
    if (found)
        return found;
    KnownForm *least = ways_of(known, key);
    for (KnownForm *form = least; form < ways_of(known, key) + KNOWN_WAYS; form++)
        least = worth(form) < worth(least) ? form : least;
    least->bug = 0;
    least->count = 0;
    least->key = key;
    return least;
}

KnownBug *known_bug_of(Known *known, const KnownForm *form) {
    uint32_t number = form ? form->bug : 0;
    return number ? &known->bugs[number - 1] : NULL;
}

void known_set_bug(const Known *known, KnownForm *form, const KnownBug *bug) {
    form->bug = 1 + (uint32_t)(bug - known->bugs);
}

/* Its place in `screenings`; KNOWN_SCREENINGS if it has none. */
static size_t place_of_screening(const Known *known, uint64_t hash) {
    size_t first = hash % (KNOWN_SCREENINGS / KNOWN_WAYS) * KNOWN_WAYS;
    for (size_t place = first; place < first + KNOWN_WAYS; place++)
        if (known->screenings[place] >> 32 == hash >> 32)
            return place;
    return KNOWN_SCREENINGS;
}

/* The oldest note makes room, so two items that wait together cannot push each other out in turn. */
void known_note_screening(Known *known, const char *name) {
    uint64_t hash = hash_string(name);
    size_t set = hash % (KNOWN_SCREENINGS / KNOWN_WAYS);
    size_t place = place_of_screening(known, hash);
    place = place < KNOWN_SCREENINGS ? place : (set * KNOWN_WAYS) + (known->notes_in_set[set]++ % KNOWN_WAYS);
    known->screenings[place] = (hash & ~(uint64_t)UINT32_MAX) | (known->bug_count + 1);
}

uint32_t known_screened_with(const Known *known, const char *name) {
    size_t place = place_of_screening(known, hash_string(name));
    return place < KNOWN_SCREENINGS ? (uint32_t)known->screenings[place] : 0;
}

bool known_is_due(uint64_t sighting) {
    enum { NEXT_LOOK = 4 };
    while (sighting && sighting % NEXT_LOOK == 0)
        sighting /= NEXT_LOOK;
    return sighting == 1;
}

FailureTraits known_traits(const IrCase *source, const Pipeline *pipeline, FailureKind kind, bool has_undef,
                           Arena *arena) {
    return (FailureTraits){pipeline_is_single(pipeline) ? hash_string(pipeline_pass_name(pipeline, arena))
                                                        : 0,
                           source ? operations_in(source) : (OpSet){0}, kind, has_undef};
}

static bool has_symptom(const FailureTraits *traits) {
    return traits->kind == FAILURE_CRASH || traits->kind == FAILURE_INVALID;
}

static bool resembles(const FailureTraits *traits, const KnownBug *bug) {
    bool same_pass = !traits->pass || !bug->pass || traits->pass == bug->pass;
    if (bug->kind != traits->kind || !same_pass || (bug->needs_undef && !traits->has_undef))
        return false;
    return bug->kind == FAILURE_HANG || op_set_includes(&traits->operations, &bug->operations);
}

bool known_resembles_any(const Known *known, const FailureTraits *traits) {
    for (const KnownBug *bug = known->bugs; bug < known->bugs + known->bug_count; bug++)
        if (resembles(traits, bug))
            return true;
    return false;
}

/* A crash has a form of its own, its stack, which says all that there is to say. A hang has none, and is slow
 * to reduce, so a second in the same pass must wait long. */
static uint64_t known_resemblance(const Known *known, const FailureTraits *traits) {
    if (has_symptom(traits))
        return 0;
    uint64_t reductions = 0;
    for (const KnownBug *bug = known->bugs; bug < known->bugs + known->bug_count; bug++)
        if (resembles(traits, bug))
            reductions += bug->reductions * (bug->kind == FAILURE_HANG ? COST_OF_A_HANG : 1);
    return reductions;
}

/* A form whose bug has no narrow cure is reduced again now and then, in case it hides another. So is a crash
 * with the stack of a known one, which is most often a further shape of it. One without is
 * the more urgent the more often it comes, however much it looks like a known bug. */
static uint64_t rank_by_form(Known *known, const FailureTraits *traits, uint64_t key, uint64_t sighting) {
    enum { FOR_EACH_SIGHTING = 8 };
    const KnownForm *form = known_form(known, key);
    uint64_t resemblance = known_resemblance(known, traits) + known_resembles_any(known, traits);
    uint64_t count = form ? form->count : 0;
    if (form && form->bug && (!known_bug_of(known, form)->has_narrow_cure || has_symptom(traits)))
        return resemblance + (FOR_EACH_SIGHTING * (sighting ? sighting - 1 : 0));
    return count && !form->bug ? (resemblance + count - 1) / count : resemblance;
}

uint64_t known_rank(Known *known, const FailureTraits *traits, uint64_t key, uint64_t sighting) {
    uint64_t rank = rank_by_form(known, traits, key, sighting);
    return rank && known_has_low_priority(traits) ? rank + UINT32_MAX : rank;
}
