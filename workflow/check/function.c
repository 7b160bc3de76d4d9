/* A function goes to the oracle, or is compiled and run. A failure is then traced to its pass. */
#include "workflow/check/function.h"

#include "base/clock.h"
#include "base/file.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "ir/print.h"
#include "oracle/support.h"
#include "triage/judge.h"
#include "triage/judges/reordering.h"
#include "triage/undef.h"
#include "workflow/check/steps.h"
#include "workflow/check/widths.h"
#include "workflow/investigate.h"

#include <math.h>

/* Finds whether the bug needs undef, and the guilty pass. That works on our copy of the function, which may
 * not show what the whole file does. */
static void find_guilty_pass(CheckWorker *worker, IrCase *source, Verdict verdict, OracleOptions options,
                             CheckRecord *record, Arena *arena) {
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    triage.rules = options;
    Finding finding = worker->setup && !record->reversed && !record->width
                          ? triage_examine(&triage, (Subject){.ir = source}, worker->setup->pipeline,
                                           (JudgeOptions){.effort = options.effort}, arena)
                          : (Finding){0};
    if (finding.kind != FAILURE_MISCOMPILE) {
        record->needs_undef = undef_is_needed_by_pair(&worker->oracle, &verdict, options, arena);
        return;
    }
    Bug bug;
    investigate(&triage, finding, &(Investigation){.last_stage = STAGE_BLAME}, &bug,
                &(Error){.arena = arena});
    record->needs_undef = bug.finding.needs_undef;
    record->pass = bug.pass;
}

/* `pair` may be NULL. */
static const char *describe_bound(const Pair *pair) {
    if (pair && pair->has_loops)
        return "nothing is wrong within the loop bound (see --unroll)";
    return pair && pair->vscale ? "nothing is wrong for the values of vscale that were tried"
                                : "nothing is wrong in the runs that were followed";
}

static void check_in_steps(CheckWorker *worker, const IrCase *source, const IrCase *target,
                           OracleOptions options, Verdict *verdict, CheckRecord *record, Arena *arena) {
    options.may_end_process = true;
    record->steps = steps_check(&worker->optimizer, &worker->oracle, worker->setup->pipeline, source, target,
                                options, arena);
    if (steps_verdict(record->steps) != VERDICT_UNKNOWN)
        *verdict = (Verdict){.kind = steps_verdict(record->steps), .method = METHOD_SOLVE};
}

/* The file's name comes from what it holds, so no other pair is overwritten. */
static void keep_pair(const CheckPlan *plan, const IrCase *source, const IrCase *target, unsigned release,
                      CheckRecord *record, Arena *arena) {
    if (!plan->shows_pairs && !plan->pair_directory)
        return;
    const char *pair = ir_print_pair(source, target, release, arena);
    record->pair = plan->shows_pairs ? pair : NULL;
    if (!plan->pair_directory)
        return;
    Error error = {.arena = arena};
    const char *path =
        string_format(arena, "%s/%s.ll", plan->pair_directory, signature_id(record->function, pair, arena));
    record->saved_pair = file_write(path, pair, &error) ? path : NULL;
    record->warning = error.message;
}

/* The optimizer gets the case without its hints, and the judges withdraw what an option allows. */
static bool may_come_of_reordering(CheckWorker *worker, IrCase *source, OracleOptions options, Arena *arena) {
    const Pipeline *pipeline = worker->setup ? worker->setup->pipeline : NULL;
    Subject subject = {.ir = source};
    if (!reordering_can_matter(subject) ||
        !((pipeline && reordering_is_allowed_by_option(&worker->optimizer, pipeline)) ||
          reordering_is_hinted(module_print(worker->modules[SOURCE], arena))))
        return false;
    if (!pipeline)
        return true;
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    triage.rules = options;
    return triage_examine(&triage, subject_copy(subject, arena), pipeline,
                          (JudgeOptions){.effort = options.effort}, arena)
               .kind != FAILURE_MISCOMPILE;
}

/* OPT_UNSUPPORTED if the function cannot be taken out of its file. */
static OptResult optimize_alone(CheckWorker *worker, const char *name, IrCase **source, Arena *arena) {
    Error why = {.arena = arena};
    *source = module_import(worker->modules[SOURCE], name, "", arena, &why);
    if (!*source)
        return (OptResult){.status = OPT_UNSUPPORTED, .detail = why.message};
    ir_entry(*source)->internal = false;
    return *batch_optimize(&worker->optimizer, worker->setup->pipeline, (IrCases){source, 1, 1}, TIMEOUT_FULL,
                           arena);
}

/* An internal function may have been fitted to its callers and to the module's state, or have traded names
 * with another. */
static bool is_wrong_for_any_caller(CheckWorker *worker, const IrCase *source, const char *name,
                                    const OracleOptions *options, Arena *arena) {
    if (!worker->modules[TARGET] || !module_is_internal(worker->modules[SOURCE], name) ||
        worker->plan->functions.count)
        return true;
    IrCase *alone = NULL;
    OptResult result = worker->setup ? optimize_alone(worker, name, &alone, arena) : (OptResult){0};
    if (worker->setup)
        return result.target &&
               oracle_check(&worker->oracle, alone, result.target, options, arena).kind == VERDICT_INCORRECT;
    for (size_t i = 0; i < source->globals.count; i++)
        if (source->globals.items[i].internal && !source->globals.items[i].constant &&
            !source->globals.items[i].is_only_read)
            return false;
    StringList before = module_exporters_of(worker->modules[SOURCE], name, arena);
    StringList after = module_exporters_of(worker->modules[TARGET], name, arena);
    for (size_t i = 0; i < before.count; i++)
        if (strings_contain(after, before.items[i]))
            return true;
    return false;
}

static void check_cases(CheckWorker *worker, IrCase *source, IrCase *target, CheckRecord *record,
                        Arena *arena) {
    OracleOptions options = worker->plan->options;
    if (!options.release)
        options.release = worker->setup ? worker->optimizer.release : worker->plan->pair_release;
    options.shares_declarations = !worker->setup && !worker->loaded->paths[TARGET];
    if (worker->plan->deadline > 0)
        options.seconds = fmin(options.seconds, fmax(worker->plan->deadline - clock_now(), 0) / 2);
    keep_pair(worker->plan, source, target, options.release, record, arena);
    options.may_end_process = true;
    Verdict verdict = oracle_check(&worker->oracle, record->reversed ? target : source,
                                   record->reversed ? source : target, &options, arena);
    options.may_end_process = false; /* from here on there is a verdict to lose */
    record->is_unchanged = worker->setup && verdict.method == METHOD_IDENTICAL;
    if (verdict.kind >= VERDICT_UNKNOWN && worker->setup && !record->reversed &&
        options.effort == EFFORT_DECIDE && !record->width &&
        oracle_supports(source, &(Error){.arena = arena}))
        check_in_steps(worker, source, target, options, &verdict, record, arena);
    if (verdict.kind == VERDICT_INCORRECT && !record->reversed &&
        may_come_of_reordering(worker, source, options, arena))
        verdict = (Verdict){VERDICT_UNKNOWN, verdict.method, .note = reordering_note};
    if (verdict.kind == VERDICT_INCORRECT && !record->reversed && !record->width &&
        !is_wrong_for_any_caller(worker, source, record->function, &options, arena))
        verdict =
            (Verdict){VERDICT_UNKNOWN, verdict.method,
                      .note = "the function is internal, and may differ only for calls that are never made"};
    record->outcome = verdict.kind;
    record->method = verdict.method;
    record->note = verdict.kind == VERDICT_BOUNDED ? describe_bound(verdict.pair) : verdict.note;
    if (verdict.always_undefined)
        record->warning = "the source is always undefined, so any target would be correct";
    if (verdict.internal_error)
        record->warning = "the evaluator and the solver disagree, which is a bug in ubcheck";
    if (verdict.kind != VERDICT_INCORRECT)
        return;
    Explanation explanation = oracle_explain(&worker->oracle, &verdict, &options, arena);
    record->explanation = ARENA_COPY(arena, Explanation, &explanation, 1);
    record->reason = verdict.witness.mismatch.reason;
    find_guilty_pass(worker, source, verdict, options, record, arena);
}

/* Code is only tested, so it is at best bounded. It is incorrect only if a program of its own shows that. */
static void check_compiled(CheckWorker *worker, IrCase *source, CheckRecord *record, Arena *arena) {
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    ir_entry(source)->internal = false;
    Finding finding =
        triage_examine(&triage, (Subject){.ir = source}, worker->setup->pipeline, (JudgeOptions){0}, arena);
    record->outcome = finding.kind ? OUTCOME_OPT_FAILED : finding.verdict.kind;
    record->note = finding.verdict.note;
    if (finding.kind != FAILURE_MISCOMPILE)
        return;
    if (!judge_confirms(&triage, &finding, arena)) {
        record->outcome = VERDICT_UNKNOWN;
        record->note =
            "the compiled code looked wrong, but a program of its own did not confirm that the compiler is at fault";
        return;
    }
    record->outcome = VERDICT_INCORRECT;
    record->method = METHOD_EVALUATE;
    record->note = NULL;
    record->execution = finding.result.execution;
    record->reason = execution_reason(record->execution);
    record->warning = finding.execution.control ? "the code was run under an emulator" : NULL;
}

static bool has_culprit(CheckWorker *worker, Arena *arena) {
    StringList names = {0};
    check_choose_functions(worker, &names, &(Error){.arena = arena});
    for (size_t i = 0; i < names.count && worker->has_culprit == ANSWER_UNDECIDED; i++)
        if (opt_status_is_failure(optimize_alone(worker, names.items[i], &(IrCase *){0}, arena).status))
            worker->has_culprit = ANSWER_YES;
    worker->has_culprit = worker->has_culprit == ANSWER_YES ? ANSWER_YES : ANSWER_NO;
    return worker->has_culprit == ANSWER_YES;
}

/* The optimizer has failed on the file. If that is one function's doing, each of the others is checked alone.
 * Otherwise the failure is that of them all. */
static void check_in_failed_file(CheckWorker *worker, CheckRecord *record, Arena *arena) {
    IrCase *source = NULL;
    bool has_others = module_functions(worker->modules[SOURCE], arena).count > 1;
    OptResult alone =
        has_others ? optimize_alone(worker, record->function, &source, arena) : worker->optimized;
    record->outcome = OUTCOME_OPT_FAILED;
    record->note = opt_status_is_failure(alone.status) ? alone.detail : worker->optimized.detail;
    if (!opt_status_has_finished(alone.status) || !has_culprit(worker, arena))
        return;
    if (alone.status == OPT_UNSUPPORTED) {
        record->outcome = VERDICT_UNSUPPORTED;
        record->note = alone.detail;
        return;
    }
    if (!worker->setup->pipeline->tool->writes_ir)
        check_compiled(worker, source, record, arena);
    else
        check_cases(worker, source, alone.target, record, arena);
    record->warning = record->warning
                          ? record->warning
                          : "it was checked alone, since another function makes the whole file fail";
}

/* The target may rely on the alignment that it has given a global, though this function no longer names it.
 */
static void adopt_alignments(const Module *target, IrCase *source, Arena *arena) {
    for (IrGlobal *global = source->globals.items; global < source->globals.items + source->globals.count;
         global++) {
        uint64_t alignment =
            ir_may_raise_alignment(global) ? module_alignment_of(target, global->name, arena) : 0;
        if (alignment > (global->alignment ? global->alignment : ir_alignment(&source->layout, global->type)))
            global->alignment = alignment;
    }
}

void check_function(CheckWorker *worker, CheckRecord *record, Arena *arena) {
    record->pipeline = worker->setup && !worker->plan->pipeline ? worker->setup->pipeline->text : NULL;
    if (worker->setup && opt_status_is_failure(worker->optimized.status)) {
        check_in_failed_file(worker, record, arena);
        return;
    }
    if (worker->setup && worker->optimized.status != OPT_DONE) {
        record->outcome = VERDICT_UNSUPPORTED;
        record->note = worker->optimized.detail;
        return;
    }
    Error error = {.arena = arena};
    IrCase *source = module_import(worker->modules[SOURCE], record->function, "", arena, &error);
    if (source && worker->setup && !worker->setup->pipeline->tool->writes_ir) {
        check_compiled(worker, source, record, arena);
        return;
    }
    IrCase *target = source ? check_import_target(worker, record->function, &error) : NULL;
    if (target && worker->modules[TARGET])
        adopt_alignments(worker->modules[TARGET], source, arena);
    if (target && record->width && !widths_change(source, target, record->width, &error))
        target = NULL;
    record->outcome = VERDICT_UNSUPPORTED;
    record->note = error.message;
    if (target)
        check_cases(worker, source, target, record, arena);
}
