/* A bug gets the least serious severity that applies. One that is serious or poison-only is then lifted, and
 * moves up or down by what that shows. */
#include "triage/cause/impact.h"

#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/targets.h"
#include "compiler/setup/inquiry.h"
#include "ir/float.h"
#include "oracle/native/execute.h"
#include "triage/tool_triage.h"

static const struct {
    const char *name, *heading;
} severities[SEVERITIES] = {
    {"wrong-in-c", "Bugs that miscompile a C program"},
    {"crash-from-c", "Bugs that crash clang on a C program"},
    {"serious", "Wrong values, crashes and hangs"},
    {"poison-only", "Bugs that only show as poison"},
    {"unusual", "Bugs that were seen only with unusual types or options"},
    {"non-default-pass", "Bugs in passes that are off by default"},
    {"needs-undef", "Bugs that need undef, which LLVM gives low priority"},
    {"design-gap", "Long-known gaps in LLVM's design"},
    {"cannot-select", "Operations that a back end does not support"},
};

const char *severity_name(Severity severity) {
    return severities[severity].name;
}
const char *severity_heading(Severity severity) {
    return severities[severity].heading;
}

Severity severity_named(const char *name) {
    Severity severity = 0;
    while (severity < SEVERITIES && (!name || strcmp(name, severities[severity].name) != 0))
        severity++;
    return severity;
}

/* If the LLVM under test cannot say what its default pipeline holds, no pass is called off by default. */
static bool runs_by_default(const Triage *triage, const char *pass, Arena *arena) {
    StringList defaults =
        pipeline_split(triage->optimizer, pipeline_named("O3", triage->rules.release, arena), arena);
    for (size_t i = 0; i < defaults.count; i++)
        if (strcmp(passes_first_name(defaults.items[i], arena), pass) == 0)
            return true;
    return defaults.count < 2 || strcmp(pass, "default") == 0 ||
           (pass_named(pass) && pass_named(pass)->is_implicit);
}

static size_t count_between(const IrCase *subject, IrOp first, IrOp last) {
    size_t count = 0;
    for (IrRef ref = 0; ref < ir_entry(subject)->values.count; ref++)
        count +=
            ir_value(ir_entry(subject), ref)->op >= first && ir_value(ir_entry(subject), ref)->op <= last;
    return count;
}

/* Operations that take a loaded or stored value apart, or put one together. */
static size_t count_conversions(const IrCase *subject) {
    return count_between(subject, OP_BITCAST, OP_BITCAST) + count_between(subject, OP_TRUNC, OP_ZEXT);
}

static bool treats_bytes_as_a_number(const Finding *step) {
    const IrCase *source = step->subject.ir;
    const IrCase *target = step->result.target;
    const Mismatch *mismatch = &step->verdict.witness.mismatch;
    bool replaces_copy =
        count_between(source, OP_MEMCPY, OP_MEMMOVE) > count_between(target, OP_MEMCPY, OP_MEMMOVE) ||
        (count_between(source, OP_MEMCPY, OP_MEMMOVE) &&
         count_between(target, OP_LOAD, OP_LOAD) > count_between(source, OP_LOAD, OP_LOAD));
    bool converts =
        count_between(source, OP_LOAD, OP_STORE) && count_conversions(target) > count_conversions(source);
    return (replaces_copy || converts) &&
           (mismatch->reason == REASON_POISON || mismatch->target.state == LANE_POISON ||
            (replaces_copy && mismatch->type.kind == IR_POINTER));
}

static bool puts_global_for_equal_pointer(const Finding *step) {
    const IrFunction *source = ir_entry(step->subject.ir);
    const Mismatch *mismatch = &step->verdict.witness.mismatch;
    for (const IrValue *value = source->values.items; value < source->values.items + source->values.count;
         value++)
        if (value->op == OP_ICMP && (value->immediate == IR_EQ || value->immediate == IR_NE) &&
            (ir_operand(source, value, 0)->op == OP_GLOBAL || ir_operand(source, value, 1)->op == OP_GLOBAL))
            return mismatch->reason == REASON_VALUE && mismatch->type.kind == IR_POINTER;
    return false;
}

static bool leaves_padding_alone(const Finding *step) {
    const IrFunction *source = ir_entry(step->subject.ir);
    const Mismatch *mismatch = &step->verdict.witness.mismatch;
    for (const IrValue *value = source->values.items; value < source->values.items + source->values.count;
         value++)
        if (value->op == OP_STORE && ir_is_aggregate(ir_operand(source, value, 0)->type))
            return mismatch->reason == REASON_MEMORY && mismatch->target.state == LANE_POISON &&
                   (mismatch->source_is_open || mismatch->source.state == LANE_UNDEF);
    return false;
}

static bool has_signaling_nan(IrType type, const IrLane *lanes) {
    for (unsigned lane = 0; type.kind == IR_FLOAT && lane < ir_lane_count(type); lane++)
        if (ir_float_is_nan((uint64_t)lanes[lane].bits, type.width) &&
            !(lanes[lane].bits & ir_float_quiet_bit(type.width)))
            return true;
    return false;
}

/* A counterexample has a signaling NaN only if a quiet one will not do, or is ruled out. */
static bool needs_signaling_nan(const Finding *step) {
    const IrFunction *source = ir_entry(step->subject.ir);
    if (source->result_attributes.excluded_classes & IR_CLASS_QUIET_NAN)
        return false;
    for (IrRef ref = 0; ref < source->argument_count; ref++)
        if (ir_attributes(ir_value(source, ref))->excluded_classes & IR_CLASS_QUIET_NAN)
            return false;
    for (unsigned lane = 0; lane < step->verdict.pair->lane_count; lane++)
        if (has_signaling_nan(step->verdict.pair->lane_types[lane],
                              &step->verdict.witness.input.arguments[lane]))
            return true;
    for (const IrValue *value = source->values.items; value < source->values.items + source->values.count;
         value++)
        if (value->op == OP_CONSTANT && has_signaling_nan(value->type, value->lanes))
            return true;
    return false;
}

static const char *design_gap_of(const Cause *cause) {
    const Finding *step = &cause->step.finding;
    if (!finding_has_pair(step) || cause->repair.kind == REPAIR_DROP_FLAG ||
        cause->repair.kind == REPAIR_DROP_ATTRIBUTE)
        return NULL;
    if (treats_bytes_as_a_number(step))
        return "LLVM loads bytes as an integer, so one byte of poison spreads to its neighbors, and a pointer loses its provenance.";
    if (leaves_padding_alone(step))
        return "A store of an aggregate fills its padding with undef, but LLVM leaves those bytes as they were.";
    if (puts_global_for_equal_pointer(step))
        return "LLVM replaces a pointer with a global that it equals, though the two may differ in provenance.";
    return needs_signaling_nan(step) ? "LLVM does not keep signaling NaNs apart from quiet ones consistently."
                                     : NULL;
}

/* A hang is given only a short time here, so it stays undecided whether one survives. */
static Answer survives_o2(const Triage *triage, const Finding *finding, Arena *arena) {
    JudgeOptions options = {EFFORT_DECIDE, .solver_seconds = 0.5,
                            .no_undef_inputs = finding->needs_undef == ANSWER_NO, .hint = finding,
                            .timeout = TIMEOUT_SHORT};
    Finding found = triage_examine(triage, subject_copy(finding->subject, arena),
                                   pipeline_named("O2", finding->release, arena), options, arena);
    if (found.kind == finding->kind && found.kind != FAILURE_HANG)
        return ANSWER_YES;
    bool is_right = found.verdict.kind == VERDICT_CORRECT || found.verdict.kind == VERDICT_BOUNDED;
    return (finding->kind == FAILURE_MISCOMPILE ? is_right : found.result.status == OPT_DONE)
               ? ANSWER_NO
               : ANSWER_UNDECIDED;
}

/* The targets whose code is run support every plain instruction, so there only an intrinsic can be beyond
 * them. */
static bool is_beyond_target(const Finding *finding, Arena *arena) {
    static const char *const refusals[] = {"Cannot select", "cannot select", "unable to legalize",
                                           "no libcall available", "nsupported"};
    bool is_refused = false;
    for (size_t i = 0; finding->kind == FAILURE_CRASH && i < COUNT_OF(refusals); i++)
        is_refused |= strstr(finding->result.detail, refusals[i]) != NULL;
    return is_refused && (!target_of(finding->pipeline->llc.triple, arena) ||
                          strstr(finding->result.detail, "intrinsic %"));
}

static Severity severity_in_back_end(const Finding *finding, Arena *arena) {
    LlcOptions options = finding->pipeline->llc;
    if (is_beyond_target(finding, arena))
        return SEVERITY_CANNOT_SELECT;
    if (finding->needs_undef == ANSWER_YES)
        return SEVERITY_NEEDS_UNDEF;
    bool is_default = !options.global_isel ||
                      (!options.level && strcmp(target_directory(options.triple, arena), "AArch64") == 0);
    return is_default ? SEVERITY_SERIOUS : SEVERITY_NON_DEFAULT_PASS;
}

static Severity severity_in_opt(const Triage *triage, const Finding *finding, const Cause *cause,
                                const char *pass, Arena *arena) {
    if (finding->needs_undef == ANSWER_YES)
        return SEVERITY_NEEDS_UNDEF;
    if (!opt_loads_plugin(&triage->optimizer->config) && !runs_by_default(triage, pass, arena))
        return SEVERITY_NON_DEFAULT_PASS;
    return cause_only_shows_as_poison(cause) ? SEVERITY_POISON_ONLY : SEVERITY_SERIOUS;
}

Impact impact_of_pass(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                      Arena *arena) {
    Impact impact = {.design_gap = design_gap_of(cause), .survives_o2 = survives_o2(triage, finding, arena)};
    impact.severity =
        impact.design_gap ? SEVERITY_DESIGN_GAP : severity_in_opt(triage, finding, cause, pass, arena);
    return impact;
}

Impact impact_of_back_end(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                          Arena *arena) {
    (void)triage, (void)cause, (void)pass;
    return (Impact){.severity = severity_in_back_end(finding, arena)};
}

bool severity_is_worth_lifting(Severity severity) {
    return severity >= SEVERITY_SERIOUS && severity <= SEVERITY_UNUSUAL;
}

Severity severity_once_lifted(Severity severity, FailureKind kind, const Lifted *lifted) {
    if (lifted->program.source)
        return kind == FAILURE_CRASH ? SEVERITY_CRASH_FROM_C : SEVERITY_WRONG_IN_C;
    return lifted->is_ordinary ? severity : SEVERITY_UNUSUAL;
}

Impact impact_assess(const Triage *triage, const Finding *finding, const Cause *cause, const char *pass,
                     size_t most_lifted, Arena *arena) {
    Impact impact = tool_triage(finding->pipeline)->assess(triage, finding, cause, pass, arena);
    if (!finding->subject.ir || !severity_is_worth_lifting(impact.severity))
        return impact;
    Lifted lifted = lift_find(triage, finding, (BugTraits){cause->identity.cures, cause->needs.poison},
                              most_lifted, arena);
    impact.program = lifted.program;
    impact.severity = severity_once_lifted(impact.severity, finding->kind, &lifted);
    return impact;
}
