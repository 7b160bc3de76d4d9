/* The judge of whole programs: it runs one before and after the optimizer. A program that is undefined, or
 * that may do several things, never fails, so no step of a reduction can bring in undefined behaviour. */
#include "base/clock.h"
#include "oracle/native/execute.h"
#include "triage/judge.h"
#include "triage/judges/reordering.h"
#include "triage/program/handover.h"

#include <signal.h>

/* A candidate may loop where its original did not, so it gets only a little longer. */
enum { SPARE_STEPS = 100000 };

static const ProgramBehaviour *source_of(const Triage *triage, Subject subject, const Finding *like) {
    uint64_t steps = like && like->judge == JUDGE_BEHAVIOUR ? (2 * like->behaviour.steps) + SPARE_STEPS
                                                            : BEHAVIOUR_MOST_STEPS;
    return behaviour_of_source(&triage->oracle->programs, subject.module, triage->rules.release, steps);
}

static ProgramBehaviour not_compared(const char *why) {
    return (ProgramBehaviour){.run = {.end = PROGRAM_UNSUPPORTED, .why = why}};
}

/* A program's two streams cannot be told apart in the source's output, so one that uses both is not
 * compared. */
static ProgramBehaviour behaviour_when_compiled(const Triage *triage, const ProgramBehaviour *source,
                                                const char *module, const Pipeline *pipeline, Arena *arena) {
    const double least_seconds = 2;
    const double seconds_per_step = 1e-7;
    ProcessResult end;
    Error why = {.arena = arena};
    Sandbox sandbox = {.seconds = least_seconds + (seconds_per_step * (double)source->run.steps)};
    if (!execute_program(triage->optimizer, pipeline, module, sandbox, &end, &why))
        return not_compared(why.message);
    if (end.errors.length && end.end == PROCESS_EXITED)
        return not_compared("it writes to standard error");
    if (end.end == PROCESS_EXITED)
        return (ProgramBehaviour){{PROGRAM_EXITED, .code = end.code}, .output = end.output};
    if (end.end == PROCESS_SIGNALLED && end.code == SIGABRT) /* which loses the output that was buffered */
        return (ProgramBehaviour){{PROGRAM_ABORTED, .code = source->run.code}, .output = source->output};
    ProgramRun run = {end.end == PROCESS_SIGNALLED ? PROGRAM_UNDEFINED : PROGRAM_OUT_OF_STEPS,
                      .why = process_describe_end(&end, arena)};
    return (ProgramBehaviour){run, .output = source->output};
}

static bool is_right_once_optimized(const Triage *triage, const ProgramBehaviour *source,
                                    const Finding *finding, Arena *arena) {
    Text module = text_view(finding->subject.module);
    OptResult result = optimizer_run_text(triage->optimizer, pipeline_named("O2", finding->release, arena),
                                          &module, TIMEOUT_FULL, arena);
    if (result.status != OPT_DONE)
        return false;
    ProgramBehaviour control =
        behaviour_when_compiled(triage, source, text_string(&result.output), finding->pipeline, arena);
    return behaviours_equal(source, &control);
}

static bool uses_library(const char *module) {
    for (const char *at = module; (at = strstr(at, "declare ")); at++)
        if (strchr(at, '@') && !string_starts_with(strchr(at, '@'), "@llvm."))
            return true;
    return strstr(module, "external ");
}

/* The interpreter's C library is not the real one, and an emulator is no processor. Where either has a part,
 * compiled code counts as wrong only if the program comes out right in some other way. */
static ProgramBehaviour target_of_back_end(const Triage *triage, const ProgramBehaviour *source,
                                           const Finding *finding, Arena *arena) {
    ProgramBehaviour target =
        behaviour_when_compiled(triage, source, finding->subject.module, finding->pipeline, arena);
    if (behaviours_equal(source, &target) || target.run.end == PROGRAM_UNSUPPORTED)
        return target;
    bool is_emulated = target_is_emulated(target_of(finding->pipeline->llc.triple, arena), arena);
    bool has_ended = target.run.end == PROGRAM_EXITED; /* else it may only have needed more stack or time */
    if (!is_emulated && has_ended &&
        (!uses_library(finding->subject.module) || is_right_once_optimized(triage, source, finding, arena)))
        return target;
    Pipelines others = execute_other_pipelines(finding->pipeline, arena);
    for (size_t i = 0; i < others.count; i++) {
        ProgramBehaviour control =
            behaviour_when_compiled(triage, source, finding->subject.module, others.items[i], arena);
        if (behaviours_equal(source, &control))
            return target;
    }
    ProgramBehaviour open = not_compared(string_format(
        arena,
        "it DIFFERS from the interpreter, but no other level or selector gets it right either, so it is open which is wrong. %s",
        behaviour_describe_change(source, &target, arena)));
    open.is_suspicious = true;
    return open;
}

static ProgramBehaviour behaviour_after(const Triage *triage, const ProgramBehaviour *source,
                                        const Finding *finding, Arena *arena) {
    return !finding->pipeline->tool->writes_ir
               ? target_of_back_end(triage, source, finding, arena)
               : behaviour_of_target(source, text_string(&finding->result.output), finding->release, arena);
}

/* NULL if the target's run says something about the compiler. */
static const char *why_not_compared(const ProgramRun *target, Arena *arena) {
    if (target->end == PROGRAM_OUT_OF_MEMORY)
        return string_format(
            arena,
            "it then runs out of stack or memory (%s), which it did not before; that may be a miscompilation",
            target->why);
    return target->end == PROGRAM_UNSUPPORTED ? arena_string(arena, target->why) : NULL;
}

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    if (!triage->oracle || !behaviour_has_main(finding->subject.module) || finding->result.status != OPT_DONE)
        return FAILURE_NONE;
    const ProgramBehaviour *source = source_of(triage, finding->subject, options.hint);
    if (!behaviour_is_definite(source))
        return FAILURE_NONE;
    Arena scratch = {0};
    ProgramBehaviour target = behaviour_after(triage, source, finding, &scratch);
    bool is_same = behaviours_equal(source, &target);
    const char *doubt = why_not_compared(&target.run, arena);
    arena_free(&scratch);
    finding->behaviour.steps = source->run.steps;
    finding->needs_undef = ANSWER_NO;
    if (is_same || doubt) {
        finding->verdict = (Verdict){is_same ? VERDICT_BOUNDED : VERDICT_UNKNOWN, .note = doubt,
                                     .suspicious = target.is_suspicious};
        return FAILURE_NONE;
    }
    finding->verdict = (Verdict){.kind = VERDICT_INCORRECT};
    return reordering_rule_out(triage, finding, options, arena);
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
    ProgramBehaviour target = behaviour_after(triage, source, finding, arena);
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
                                  .runs_programs = true,
                                  .hand_over = handover_to_case,
                                  .explain = explain,
                                  .sign = sign};
