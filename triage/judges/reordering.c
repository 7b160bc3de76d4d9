/* The failure is looked for again with -hints-allow-reordering=false. */
#include "triage/judges/reordering.h"

#include "compiler/pipeline/llc.h"

const char reordering_note[] =
    "it may differ only by the reordering of floats that a forced vectorizer is allowed";

/* An earlier pass may turn arithmetic on memory into a reduction, so no phi is asked for. */
bool reordering_can_matter(Subject subject) {
    if (!subject.ir)
        return strstr(subject.module, "fadd") || strstr(subject.module, "fsub") ||
               strstr(subject.module, "fmul");
    for (size_t f = 0; f < subject.ir->functions.count; f++) {
        const IrFunction *function = subject.ir->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            IrOp op = ir_value(function, ref)->op;
            if (op == OP_FADD || op == OP_FSUB || op == OP_FMUL || op == OP_FMULADD || op == OP_FMA)
                return true;
        }
    }
    return false;
}

bool reordering_is_hinted(const char *module) {
    return strstr(module, "llvm.loop.vectorize.enable") || strstr(module, "llvm.loop.vectorize.width");
}

static bool has_option(const Optimizer *optimizer, const Pipeline *pipeline, const char *name) {
    bool has = strstr(pipeline->text, name);
    for (size_t i = 0; i < optimizer->config.arguments.count; i++)
        has |= strstr(optimizer->config.arguments.items[i], name) != NULL;
    return has;
}

bool reordering_is_allowed_by_option(const Optimizer *optimizer, const Pipeline *pipeline) {
    return has_option(optimizer, pipeline, "-force-vector-width");
}

static bool is_explained(const Triage *triage, const Finding *finding, JudgeOptions options, Arena *arena) {
    const Pipeline *pipeline = finding->pipeline;
    if (!pipeline || !pipeline->tool->writes_ir ||
        has_option(triage->optimizer, pipeline, "-hints-allow-reordering"))
        return false;
    bool is_allowed = reordering_is_allowed_by_option(triage->optimizer, pipeline) ||
                      (!finding->subject.ir && reordering_is_hinted(finding->subject.module));
    if (!is_allowed || !reordering_can_matter(finding->subject))
        return false;
    Optimizer strict = optimizer_with_argument(triage->optimizer, "-hints-allow-reordering=false", arena);
    Triage again = triage_with_optimizer(triage, &strict);
    options.hint = finding;
    return triage_examine(&again, subject_copy(finding->subject, arena), pipeline, options, arena).kind !=
           FAILURE_MISCOMPILE;
}

FailureKind reordering_rule_out(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    if (!is_explained(triage, finding, options, arena))
        return FAILURE_MISCOMPILE;
    finding->verdict = (Verdict){VERDICT_UNKNOWN, .note = reordering_note};
    return FAILURE_NONE;
}
