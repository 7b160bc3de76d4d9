/* Finding the parts of a cause, one after another. */
#include "triage/cause/cause.h"

#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "triage/cause/key.h"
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

Cause cause_find(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    const ToolTriage *tool = tool_triage(finding->pipeline);
    Cause cause = {tool->find_step(triage, finding, pass, arena), .repair = {.place = IR_NONE},
                   .signature = signature_of_bug(triage, finding, pass, arena)};
    if (finding_has_pair(&cause.step.finding))
        cause.repair = repair_find(triage, &cause.step.finding, arena);
    if (finding->subject.ir && finding->kind != FAILURE_HANG)
        cause.needs = needs_find(triage, finding, arena);
    if (key_rebuilding(&cause) && only_removes_poison_of_source(&cause)) {
        cause.repair = (Repair){.place = IR_NONE};
        cause.needs.poison = true;
    }
    cause.fault = tool->find_fault(triage, finding, &cause, arena);

    const SharedCode *shared = cause_shared_code_in(
        cause.fault.analysis.function ? cause.fault.analysis.file : cause.fault.location.file);
    const char *part = shared ? shared->name : cause.signature.pass;
    cause.key = key_of_cause(&cause, finding, part, arena);
    cause.id = signature_id(part, cause.key, arena);
    return cause;
}

bool cause_only_shows_as_poison(const Cause *cause) {
    const Finding *step = &cause->step.finding;
    return finding_has_pair(step) &&
           (cause->needs.poison || cause->repair.kind == REPAIR_DROP_ATTRIBUTE ||
            cause->repair.kind == REPAIR_FREEZE ||
            (cause->repair.kind == REPAIR_DROP_FLAG && cause->repair.flags != IR_NSZ) ||
            finding_gives_poison(step));
}
