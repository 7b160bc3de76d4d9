/* The failure is run once more under the tracer. That run counts only if it fails as the finding did. */
#include "triage/cause/fault.h"

#include "compiler/run/batch.h"

static bool record(const Triage *triage, const Finding *finding, const char *limit, Recording *recording,
                   Error *error) {
    Optimizer traced;
    if (!tracer_choose(triage->tracer, triage->optimizer, &traced, error))
        return false;
    traced = limit ? optimizer_with_argument(&traced, limit, error->arena) : traced;
    Subject subject = finding->subject;
    Text module = subject.ir ? batch_print((IrCases){&subject.ir, 1, 1}, finding->release, error->arena)
                             : text_view(subject.module);
    return tracer_record(triage->tracer, &traced, finding->pipeline, &module, recording, error);
}

static bool fails_alike(const Recording *recording, const Finding *finding) {
    if (finding->kind != FAILURE_MISCOMPILE)
        return finding->kind == FAILURE_HANG ? recording->was_cut_short : !recording->output.length;
    return strcmp(text_string(&recording->output), text_string(&finding->result.output)) == 0;
}

/* The entry is printed first. */
static size_t place_in_output(const IrFunction *target, IrRef instruction) {
    size_t index = 0;
    for (const IrBlock *block = target->blocks.items; block < target->blocks.items + target->blocks.count;
         block++)
        for (size_t i = 0; i < block->instructions.count; i++, index++)
            if (block->instructions.items[i] == instruction)
                return index;
    return SIZE_MAX;
}

static bool is_in_constant_folder(const Location *location) {
    return location->file && string_starts_with(location->file, "ConstantFold");
}

/* A crash is where it happened. Else the verifier prints the instruction that it objects to. */
static Location locate(const Recording *recording, FailureKind kind, size_t culprit, bool blames_simplifier,
                       Arena *arena) {
    if (kind == FAILURE_CRASH || kind == FAILURE_HANG)
        return location_of_failure(recording, arena);
    return location_of_rewrite(recording, kind == FAILURE_INVALID ? 0 : culprit, blames_simplifier, arena);
}

/* The folder is at fault if it fails on an operation of the case, in a function that the wrong rewrite called
 * too. */
static Analysis blame_constant_folder(const Triage *triage, const Finding *step, const Recording *of_rewrite,
                                      Arena *arena) {
    Finding probe = analysis_find_wrong_constant(triage, step, arena);
    Recording recording;
    if (!probe.kind || !record(triage, &probe, NULL, &recording, &(Error){.arena = arena}))
        return (Analysis){0};
    Location location = locate(&recording, probe.kind, SIZE_MAX, true, arena);
    if (!is_in_constant_folder(&location) || !location_was_reached(of_rewrite, &location))
        return (Analysis){0};
    const IrFunction *folded = ir_entry(probe.subject.ir);
    IrOp op = ir_operand(folded, ir_terminator(folded, 0), 0)->op;
    return (Analysis){location.function, location.file,
                      string_format(arena, "the %s of a constant", ir_op_short_name(op)),
                      .is_wrong_alone = true};
}

static Analysis blame_analysis(const Triage *triage, const Finding *step, const Recording *recording,
                               const Location *location, Arena *arena) {
    Analysis analysis = blame_constant_folder(triage, step, recording, arena);
    if (analysis.function || !finding_has_pair(step))
        return analysis;
    if (location->consulted)
        return (Analysis){location->consulted->name, location->consulted->file, .claim = "a substitution"};
    return analysis_find_wrong_claim(triage, step, arena);
}

Fault fault_find(const Triage *triage, const Finding *finding, const Step *step, IrRef culprit,
                 bool blames_simplifier, Arena *arena) {
    Error error = {.arena = arena};
    Recording recording;
    if (!record(triage, finding, step->limit, &recording, &error))
        return (Fault){.why_unknown = error.message};
    if (!fails_alike(&recording, &step->finding))
        return (Fault){.why_unknown = "the failure did not show while opt was being traced"};
    size_t printed = finding_has_pair(&step->finding)
                         ? place_in_output(ir_entry(step->finding.result.target), culprit)
                         : SIZE_MAX;
    Fault fault = {.location = locate(&recording, finding->kind, printed, blames_simplifier, arena)};
    if (finding->subject.ir && finding->kind != FAILURE_HANG)
        fault.analysis = blame_analysis(triage, &step->finding, &recording, &fault.location, arena);
    return fault.location.function
               ? fault
               : (Fault){.why_unknown = "no function with a symbol was seen to change the IR"};
}

LocationSites fault_sites(const Triage *triage, const Finding *finding, Arena *arena) {
    Recording recording;
    return record(triage, finding, NULL, &recording, &(Error){.arena = arena})
               ? location_sites(&recording, arena)
               : (LocationSites){0};
}
