/* llc can be stopped in two ways: -opt-bisect-limit skips the optional passes after so many, and the counter
 * dagcombine skips the folds of the selection DAG. The first finds the pass, and the second the fold. */
#include "triage/cause/step.h"
#include "triage/judge.h"

enum { FIRST_TRY = 16, MOST_STEPS = 1 << 14 };

typedef const char *Limit(size_t steps, Arena *arena);

static const char *limit_passes(size_t steps, Arena *arena) {
    return string_format(arena, "-opt-bisect-limit=%zu", steps);
}

static const char *limit_folds(size_t steps, Arena *arena) {
    return step_limit("dagcombine", steps, arena);
}

static Finding with_argument(const Triage *triage, const Finding *finding, Subject subject,
                             const char *argument, Arena *arena) {
    return triage_examine(triage, subject, llc_tool.with_option(finding->pipeline, argument, arena),
                          (JudgeOptions){0}, arena);
}

/* The least number of steps after which it fails; 0 if it fails with none, or the release has no such
 * limit. */
static size_t find_least(const Triage *triage, const Finding *finding, Limit *limit, Arena *arena) {
    Finding none = with_argument(triage, finding, finding->subject, limit(0, arena), arena);
    if (finding_is_alike(finding, &none) || none.result.status == OPT_REJECTED)
        return 0;
    size_t good = 0;
    size_t bad = 0;
    while ((!bad && good < MOST_STEPS) || good + 1 < bad) {
        size_t steps = bad ? (good + bad) / 2 : (3 * good) + FIRST_TRY;
        Finding found = with_argument(triage, finding, finding->subject, limit(steps, arena), arena);
        *(finding_is_alike(finding, &found) ? &bad : &good) = steps;
    }
    /* A fault that reads stray memory comes and goes, and the search then ends at an innocent step. */
    for (unsigned again = 0; bad && again < 2; again++) {
        Finding before = with_argument(triage, finding, finding->subject, limit(good, arena), arena);
        Finding after = with_argument(triage, finding, finding->subject, limit(bad, arena), arena);
        if (finding_is_alike(finding, &before) || !finding_is_alike(finding, &after))
            return 0;
    }
    return bad;
}

/* From a line such as "BISECT: running pass (7) Machine CSE on function (f)". */
static const char *name_of_pass(const Triage *triage, const Finding *finding, size_t number, Arena *arena) {
    OptResult result = triage_run(
        triage, (Subject){.module = subject_text(finding->subject, finding->release, arena)},
        llc_tool.with_option(finding->pipeline, limit_passes(number, arena), arena), TIMEOUT_FULL, arena);
    const char *marker = string_format(arena, "BISECT: running pass (%zu) ", number);
    const char *name = strstr(result.log, marker);
    const char *end = name ? strstr(name, " on ") : NULL;
    return end ? arena_substring(arena, name + strlen(marker), (size_t)(end - name) - strlen(marker)) : NULL;
}

Step step_find_in_back_end(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    (void)pass;
    Step step = {.finding = *finding};
    if (finding->kind != FAILURE_MISCOMPILE)
        return step;
    size_t passes = find_least(triage, finding, limit_passes, arena);
    const char *name = passes ? name_of_pass(triage, finding, passes, arena) : NULL;
    if (name && !strcasestr(name, "isel") && !strstr(name, "Instruction Selection"))
        return (Step){limit_passes(passes, arena), *finding, .machine_pass = name};
    size_t folds = find_least(triage, finding, limit_folds, arena);
    step.limit = folds ? limit_folds(folds, arena) : NULL;
    return step;
}
