/* Cases for the optimizer go many to a module. Modules, and anything for the user's test, get a process each,
 * with a few running at once. */
#include "triage/trial.h"

#include "base/clock.h"
#include "compiler/run/batch.h"

enum { BATCH_INSTRUCTIONS = 1500 };

Subjects trial_batch_from(Subjects candidates, size_t start, size_t most) {
    Subjects batch = {candidates.items + start, 0, 0};
    for (size_t instructions = 0; start + batch.count < candidates.count && batch.count < most &&
                                  instructions < BATCH_INSTRUCTIONS &&
                                  batch_can_share(batch.items[0].ir, batch.items[batch.count].ir);)
        instructions += ir_instruction_count(batch.items[batch.count++].ir);
    return batch;
}

/* The indices of the candidates to run next. Moves `*next` past them. */
typedef VEC(size_t) Indices;

static Indices next_group(const Trial *trial, Subjects candidates, size_t *next, Arena *scratch) {
    Indices group = {0};
    if (trial->like->pipeline && candidates.items[*next].ir) {
        for (size_t left =
                 trial_batch_from(candidates, *next, trial->options.one_at_a_time ? 1 : SIZE_MAX).count;
             left; left--)
            VEC_PUSH(scratch, &group, (*next)++);
        return group;
    }
    for (; group.count < trial->triage->jobs && *next < candidates.count; ++*next)
        if (!trial->is_worth_running ||
            trial->is_worth_running(trial->state, candidates.items[*next], scratch))
            VEC_PUSH(scratch, &group, *next);
    return group;
}

size_t trial_in_groups(const Trial *trial, Subjects candidates, Arena *scratch) {
    const Triage *triage = trial->triage;
    const Pipeline *pipeline = trial->like->pipeline;
    for (size_t next = 0; next < candidates.count && clock_now() < trial->deadline;) {
        Indices group = next_group(trial, candidates, &next, scratch);
        Subjects subjects = {0};
        for (size_t i = 0; i < group.count; i++)
            VEC_PUSH(scratch, &subjects, candidates.items[group.items[i]]);
        const OptResult *results =
            group.count ? triage->run(triage, pipeline, subjects, trial->options.timeout, scratch) : NULL;
        for (size_t i = 0; i < group.count && (!i || clock_now() < trial->deadline); i++) {
            Finding found =
                triage_judge(triage, subjects.items[i], pipeline, results[i], trial->options, scratch);
            if (finding_is_alike(trial->like, &found) && trial->accept(trial->state, &found))
                return group.items[i];
        }
    }
    return candidates.count;
}
