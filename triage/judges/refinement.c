/* The judge of miscompilations: it asks the oracle whether the optimizer's output refines its input. */
#include "ir/edit.h"
#include "ir/print.h"
#include "oracle/support.h"
#include "triage/judge.h"
#include "triage/judges/reordering.h"
#include "triage/undef.h"

static const double solver_seconds_for_a_candidate = 0.25, solver_seconds_for_a_glance = 0.04;

static bool supports(Subject subject, Error *why) {
    return subject.ir ? oracle_supports(subject.ir, why)
                      : FAIL(why, "the oracle takes one function at a time");
}

static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    if (!finding->subject.ir || !finding->result.target)
        return FAILURE_NONE;
    OracleOptions asked = triage_oracle_options(triage, options);
    finding->verdict =
        oracle_check(triage->oracle, finding->subject.ir, finding->result.target, &asked, arena);
    if (finding->verdict.suspicious && options.settles_suspicions)
        return decide(triage, finding,
                      (JudgeOptions){EFFORT_REFUTE, false, options.solver_seconds, options.no_undef_inputs,
                                     .hint = options.hint},
                      arena);
    return finding->verdict.kind == VERDICT_INCORRECT ? reordering_rule_out(triage, finding, options, arena)
                                                      : FAILURE_NONE;
}

/* Random inputs seldom get right what memory must hold. So for a small case, the solver may see more. */
static bool may_depend_on_memory(const Finding *best) {
    enum { FEW_INSTRUCTIONS = 9 };
    return best->verdict.pair->has_pointers && !best->verdict.pair->has_loops &&
           ir_instruction_count(best->subject.ir) <= FEW_INSTRUCTIONS;
}

static bool is_hidden_from_random_inputs(const Triage *triage, const Finding *best, JudgeOptions options) {
    Arena scratch = {0};
    JudgeOptions without_hint = {EFFORT_REFUTE, .solver_seconds = options.solver_seconds,
                                 .no_undef_inputs = options.no_undef_inputs};
    bool hidden =
        !triage_judge(triage, best->subject, best->pipeline, best->result, without_hint, &scratch).kind;
    arena_free(&scratch);
    return hidden;
}

/* The oracle starts quick, and tries harder only once that finds nothing more. */
static bool plan_round(const Triage *triage, const Finding *best, unsigned round, JudgeOptions *options) {
    static const Effort efforts[] = {EFFORT_QUICK, EFFORT_REFUTE, EFFORT_DECIDE};
    if (round >= COUNT_OF(efforts))
        return false;
    options->effort = efforts[round];
    if (options->effort != EFFORT_DECIDE)
        return true;
    options->solver_seconds = solver_seconds_for_a_candidate;
    if (is_hidden_from_random_inputs(triage, best, *options))
        return true;
    options->solver_seconds = solver_seconds_for_a_glance;
    return may_depend_on_memory(best);
}

static StringList notes_on_undef(const Finding *finding, Arena *arena) {
    static const char *const answers[] = {
        [ANSWER_UNDECIDED] = "Whether this needs `undef` could not be decided.",
        [ANSWER_NO] = "This does not need `undef`.",
        [ANSWER_YES] = "This needs `undef`: it was tried without, and does not show."};
    StringList notes = {0};
    if (undef_has_old_mask(finding->subject.ir, finding->release))
        VEC_PUSH(
            arena, &notes,
            "An undefined lane of a shuffle's mask gives `undef` in this release. From LLVM 17 on it gives `poison`, so the same output may be right there, and `test.ll` does not apply.");
    VEC_PUSH(arena, &notes, answers[finding->needs_undef]);
    return notes;
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    OracleOptions asked = triage_oracle_options(triage, options);
    Explanation explanation = oracle_explain(triage->oracle, &finding->verdict, &asked, arena);

    return (Description){
        .title = finding_harm(finding),
        .verb = "miscompiles",
        .reason = reason_name(finding->verdict.witness.mismatch.reason),
        .summary = explanation.sentence,
        .pair = ir_print_pair(finding->subject.ir, finding->result.target, finding->release, arena),

        .notes = notes_on_undef(finding, arena),
        .counterexample = ARENA_COPY(arena, Explanation, &explanation, 1)};
}

/* Where a pass has only put attributes on the function, the code is just something to infer them from. */
static SignedChange what_changed(const Finding *finding, Arena *arena) {
    IrCase *source = ir_copy(finding->subject.ir, arena);
    IrCase *target = ir_copy(finding->result.target, arena);
    IrFunction *before = ir_entry(source);
    IrFunction *after = ir_entry(target);
    bool on_result = !ir_attributes_equal(&before->result_attributes, &after->result_attributes);
    after->result_attributes = before->result_attributes;
    after->effects = before->effects;
    for (IrRef ref = 0; ref < before->argument_count; ref++)
        ir_value(after, ref)->attributes = ir_value(before, ref)->attributes;
    ir_tidy(source, IR_KEEP_UNUSED);
    ir_tidy(target, IR_KEEP_UNUSED);
    if (!ir_equal(source, target))
        return CHANGED_CODE;
    return on_result ? CHANGED_RESULT_ATTRIBUTES : CHANGED_ATTRIBUTES;
}

static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    SignedChange change = what_changed(finding, arena);
    if (change == CHANGED_CODE)
        return signature_of_rewrite(finding, pass);
    return (Signature){pass, finding->kind, .change = change,
                       .needs_undef = finding->needs_undef == ANSWER_YES};
}

const Judge judge_of_refinement = {.supports = supports,
                                   .decide = decide,
                                   .first_alike = trial_in_groups,
                                   .plan_round = plan_round,
                                   .explain = explain,
                                   .sign = sign};
