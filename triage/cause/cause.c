/* Finding the parts of a cause, one after another. */
#include "triage/cause/cause.h"

#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "triage/judge.h"
#include "triage/tool_triage.h"

static const SharedCode shared_code[] = {
    {"InstructionSimplify", "instsimplify", "InstSimplify"},
    {"ConstantFold", "constant-folding", "ConstantFolding"},
    {"ValueTracking", "value-tracking", "ValueTracking"},
    {"DAGCombiner", "selection-dag", "DAGCombiner"},
    {"TargetLowering", "selection-dag", "SelectionDAG"},
};

const SharedCode *cause_shared_code_in(const char *file) {
    for (size_t i = 0; file && i < COUNT_OF(shared_code); i++)
        if (string_starts_with(file, shared_code[i].file_prefix))
            return &shared_code[i];
    return NULL;
}

/* A flag that makes poison in the source too only supplies the poison that the pass then mishandles. */
static bool only_removes_poison_of_source(const Cause *cause) {
    const Trace *trace = &cause->step.finding.verdict.witness.traces[SOURCE];
    for (size_t i = 0; cause->repair.kind == REPAIR_DROP_FLAG && i < trace->steps.count; i++) {
        const TraceStep *step = &trace->steps.items[i];
        if (step->makes_poison && ir_value(step->function, step->ref)->flags & cause->repair.flags)
            return true;
    }
    return false;
}

static bool survives(const IrValue *value, const IrFunction *source, const IrFunction *target) {
    for (const IrValue *other = target->values.items; other < target->values.items + target->values.count;
         other++) {
        bool same = other->op == value->op && other->name && value->name &&
                    strcmp(other->name, value->name) == 0 && other->flags == value->flags &&
                    other->operand_count == value->operand_count;
        for (unsigned i = 0; same && i < value->operand_count; i++) {
            const IrValue *ours = ir_operand(source, value, i);
            const IrValue *theirs = ir_operand(target, other, i);
            same =
                ours->name && theirs->name ? strcmp(ours->name, theirs->name) == 0 : ours->op == theirs->op;
        }
        if (same)
            return true;
    }
    return false;
}

/* The last instruction that a rewrite replaces or changes, which is where the pattern of a fold begins; or
 * NULL. */
static const IrValue *root_of_rewrite(const Finding *finding) {
    const IrFunction *source = ir_entry(finding->subject.ir);
    const IrFunction *target = ir_entry(finding->result.target);
    for (IrRef ref = (IrRef)source->values.count; ref--;) {
        const IrValue *value = ir_value(source, ref);
        if (ir_is_instruction(value) && value->type.kind != IR_VOID && !survives(value, source, target))
            return value;
    }
    return NULL;
}

Rebuilding cause_rebuilding(const Cause *cause) {
    const Pass *pass = pass_named(cause->signature.pass);
    return pass && finding_has_pair(&cause->step.finding) ? pass->rebuilds : REBUILDS_NOTHING;
}

const char *cause_mistake(const Finding *finding, const Repair *repair) {
    static const char *const by_repair[] = {[REPAIR_NONE] = "result",
                                            [REPAIR_DROP_FLAG] = "flag",
                                            [REPAIR_DROP_ATTRIBUTE] = "attribute",
                                            [REPAIR_FREEZE] = "result",
                                            [REPAIR_DEFINE_LANES] = "result"};
    if (finding->kind != FAILURE_MISCOMPILE)
        return failure_name(finding->kind);
    return finding->needs_undef == ANSWER_YES ? "undef" : by_repair[repair->kind];
}

Cause cause_begin(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    Cause cause = {tool_triage(finding->pipeline)->find_step(triage, finding, pass, arena),
                   .repair = {.place = IR_NONE}, .signature = signature_of_bug(triage, finding, pass, arena)};
    if (finding_has_pair(&cause.step.finding))
        cause.repair = repair_find(triage, &cause.step.finding, arena);
    cause.identity = (Identity){cause_mistake(finding, &cause.repair),
                                .signature = signature_print(&cause.signature, arena)};
    return cause;
}

const SourcePlace *cause_confirmed_place(const Cause *cause) {
    return cause->diagnosis.narrowest.count ? &cause->diagnosis.suspects.items[0].place : NULL;
}

bool cause_is_only_set_off_by(const Cause *cause, const SourcePlace *place) {
    const Pass *pass = pass_named(cause->signature.pass);
    return pass && pass->rebuilds && cause->signature.kind != FAILURE_MISCOMPILE &&
           cause_shared_code_in(place->file);
}

/* One function may hold many folds, so the key of a fold also says what it folds. */
static void name(Cause *cause, Arena *arena) {
    const SourcePlace *place = cause_confirmed_place(cause);
    const SharedCode *shared =
        place && !cause_is_only_set_off_by(cause, place) ? cause_shared_code_in(place->file) : NULL;
    const char *part = shared ? shared->name : cause->signature.pass;
    cause->key = cause->identity.signature;
    if (place && cause->identity.is_narrow) {
        bool is_of_fold = cause->diagnosis.suspects.items[0].role == SUSPECT_FOLD &&
                          finding_has_pair(&cause->step.finding) && !cause_rebuilding(cause);
        const IrValue *root = is_of_fold ? root_of_rewrite(&cause->step.finding) : NULL;
        OpSet folded = {0};
        if (root)
            op_set_add(&folded, operation_family(root->op));
        cause->key =
            string_format(arena, "%s: %s%s%s: %s", part, place->function, root ? " of " : "",
                          root ? op_set_names(&folded, arena).items[0] : "", cause->identity.mistake);
    }
    cause->id = signature_id(part, cause->key, arena);
}

void cause_complete(Cause *cause, const Triage *triage, const Finding *finding, const char *pass,
                    const Identity *known, Arena *arena) {
    if (finding->subject.ir && finding->kind != FAILURE_HANG)
        cause->needs = needs_find(triage, finding, &cause->step.finding, arena);
    if (cause_rebuilding(cause) && only_removes_poison_of_source(cause)) {
        cause->repair = (Repair){.place = IR_NONE};
        cause->needs.poison = true;
    }
    cause->fault = tool_triage(finding->pipeline)->find_fault(triage, finding, cause, arena);
    cause->diagnosis = cures_find(triage, finding, pass, &cause->fault, known, arena);
    cause->identity.cures = cause->diagnosis.narrowest;
    cause->identity.runners_up = cause->diagnosis.runners_up;
    cause->identity.is_narrow = cause->diagnosis.is_narrow;
    name(cause, arena);
}

bool cause_only_shows_as_poison(const Cause *cause) {
    const Finding *step = &cause->step.finding;
    const Mismatch *mismatch = &step->verdict.witness.mismatch;
    if (!finding_has_pair(step) || mismatch->reason != REASON_UB)
        return finding_has_pair(step) && finding_gives_poison(step);
    return cause->needs.poison || cause->repair.kind == REPAIR_DROP_ATTRIBUTE ||
           cause->repair.kind == REPAIR_FREEZE || cause->repair.kind == REPAIR_DROP_FLAG;
}
