/* The judge of whole programs: it runs one before and after the optimizer. A program that is undefined, or
 * that may do several things, never fails, so no step of a reduction can bring in undefined behaviour. */
#include "base/clock.h"
#include "triage/handover.h"
#include "triage/judge.h"

/* A candidate may loop where its original did not, so it gets only a little longer. */
enum { SPARE_STEPS = 100000 };

static const ProgramBehaviour *source_of(const Triage *triage, Subject subject, const Finding *like) {
    uint64_t steps = like && like->steps ? (2 * like->steps) + SPARE_STEPS : BEHAVIOUR_MOST_STEPS;
    return behaviour_of_source(&triage->oracle->programs, subject.module, triage->rules.release, steps);
}

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)arena;
    if (!triage->oracle || !behaviour_has_main(finding->subject.module) || finding->result.status != OPT_DONE)
        return FAILURE_NONE;
    const ProgramBehaviour *source = source_of(triage, finding->subject, options.hint);
    if (!behaviour_is_definite(source))
        return FAILURE_NONE;
    Arena scratch = {0};
    ProgramBehaviour target =
        behaviour_of_target(source, text_string(&finding->result.output), finding->release, &scratch);
    bool is_same = behaviours_equal(source, &target);
    arena_free(&scratch);
    finding->steps = source->run.steps;
    finding->needs_undef = ANSWER_NO;
    finding->verdict.kind = is_same ? VERDICT_BOUNDED : VERDICT_UNKNOWN;
    return is_same || target.run.end == PROGRAM_UNSUPPORTED || target.run.end == PROGRAM_OUT_OF_MEMORY
               ? FAILURE_NONE
               : FAILURE_MISCOMPILE;
}

/* Most cuts make a program undefined, and seeing that takes no optimizer. */
static size_t first_alike(const Trial *trial, Subjects candidates, Arena *scratch) {
    for (size_t i = 0; i < candidates.count && clock_now() < trial->deadline; i++)
        if (behaviour_has_main(candidates.items[i].module) &&
            behaviour_is_definite(source_of(trial->triage, candidates.items[i], trial->like)) &&
            trial_in_groups(trial, (Subjects){&candidates.items[i], 1, 1}, scratch) == 0)
            return i;
    return candidates.count;
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    (void)options;
    const ProgramBehaviour *source = source_of(triage, finding->subject, finding);
    ProgramBehaviour target =
        behaviour_of_target(source, text_string(&finding->result.output), finding->release, arena);
    Description description = {
        "A program behaves differently once it is optimized", "miscompiles",
        reason_name(target.run.end == PROGRAM_UNDEFINED ? REASON_UB : REASON_VALUE),
        behaviour_describe_change(source, &target, arena),
        .evidence = target.run.end == PROGRAM_EXITED
                        ? NULL
                        : string_format(arena, "%s\n", interpreter_describe_stop(&target.run, arena))};
    VEC_PUSH(arena, &description.notes, "`ubrun reduced.ll` finds no undefined behaviour in the program.");
    return description;
}

static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    (void)arena;
    return (Signature){pass, finding->kind, .symptom = "a program behaves differently"};
}

const Judge judge_of_behaviour = {.decide = decide,
                                  .first_alike = first_alike,
                                  .hand_over = handover_to_case,
                                  .explain = explain,
                                  .sign = sign};
