/* The failure is run once more under the tracer. That run counts only if it fails as the finding did. */
#include "triage/cause/fault.h"

#include "compiler/pipeline/llc.h"
#include "compiler/run/batch.h"
#include "triage/cause/cause.h"

static bool record(const Triage *triage, const Finding *finding, const char *limit, Recording *recording,
                   Error *error) {
    Optimizer traced;
    const Pipeline *pipeline = finding->pipeline;
    if (!tracer_choose(&triage->lab->tracer, triage->optimizer, pipeline, &traced, error))
        return false;
    pipeline = limit ? pipeline->tool->with_option(pipeline, limit, error->arena) : pipeline;
    Subject subject = finding->subject;
    Text module = subject.ir ? batch_print((IrCases){&subject.ir, 1, 1}, finding->release, error->arena)
                             : text_view(subject.module);
    return tracer_record(&triage->lab->tracer, &traced, pipeline, &module, recording, error);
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
    return location->place.file && string_starts_with(location->place.file, "ConstantFold");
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
    return (Analysis){location.place.function, location.place.file,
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

/* Only a fold of the selection DAG can be traced to its function. */
Fault fault_find_in_back_end(const Triage *triage, const Finding *finding, const Cause *cause, Arena *arena) {
    const Step *step = &cause->step;
    Error error = {arena, .message = "no function with a symbol was seen to make the fold"};
    Recording recording;
    if (step->machine_pass)
        return (Fault){.why_unknown = string_format(
                           arena, "the code is first wrong after the pass \"%s\", where %s stops",
                           step->machine_pass, step->limit)};
    if (!step->limit)
        return (Fault){
            .why_unknown =
                finding->kind == FAILURE_MISCOMPILE
                    ? "no optional pass and no single fold was found to cause it, so look at lowering and selection"
                    : "only wrong code is traced in a back end"};
    Location location = record(triage, finding, step->limit, &recording, &error) && recording.output.length
                            ? location_of_dag_fold(&recording, arena)
                            : (Location){0};
    return (Fault){location, .why_unknown = error.message};
}

/* A pass may ask the simplifier a wrong question. The answer is at fault only if instsimplify fails too. */
static bool is_simplifiers(const Triage *triage, const Cause *cause, Arena *arena) {
    const Finding *step = &cause->step.finding;
    JudgeOptions options = {EFFORT_REFUTE, .no_undef_inputs = step->needs_undef == ANSWER_NO, .hint = step};
    return signature_shared_code(cause->signature.pass) ||
           triage_examine(triage, subject_copy(step->subject, arena), &simplify_pipeline, options, arena)
               .kind;
}

Fault fault_find_in_pass(const Triage *triage, const Finding *finding, const Cause *cause, Arena *arena) {
    const Step *step = &cause->step;
    Error error = {.arena = arena};
    Recording recording;
    if (!record(triage, finding, step->limit, &recording, &error))
        return (Fault){.why_unknown = error.message};
    if (!fails_alike(&recording, &step->finding))
        return (Fault){.why_unknown = "the failure did not show while opt was being traced"};
    size_t printed = finding_has_pair(&step->finding)
                         ? place_in_output(ir_entry(step->finding.result.target), cause->repair.place)
                         : SIZE_MAX;
    Fault fault = {
        .location = locate(&recording, finding->kind, printed, is_simplifiers(triage, cause, arena), arena)};
    if (finding->subject.ir && finding->kind != FAILURE_HANG)
        fault.analysis = blame_analysis(triage, &step->finding, &recording, &fault.location, arena);
    return fault.location.place.function
               ? fault
               : (Fault){.why_unknown = "no function with a symbol was seen to change the IR"};
}
