/* Tests an analysis. It prints its claims about the cases of a batch, and the evaluator tests
 * each. A false claim is not a bug yet. The case is replaced by one that depends on the claim, and that goes
 * to a pass which uses the analysis, like any other case. */
#include "compiler/pipeline/pipeline.h"
#include "fuzz/worker/worker.h"
#include "gen/questions.h"
#include "ir/edit.h"
#include "triage/undef.h"

enum { CLAIMS_OF_A_CASE = 8 };

const PrintedAnalysis *analyses_for_workload(const Workload *workload, Arena *arena) {
    return workload->pipeline->tool->writes_ir && pipeline_is_single(workload->pipeline)
               ? claims_analysis_for(pipeline_pass_name(workload->pipeline, arena))
               : NULL;
}

/* An analysis may assume that the run is defined, so the case that does not ask is the source. */
static bool seems_false(Worker *worker, Question question) {
    JudgeOptions quick = worker_options(EFFORT_QUICK);
    quick.no_undef_inputs = true;
    OracleOptions options = triage_oracle_options(&worker->triage, quick);
    VerdictKind kind =
        oracle_check(worker->triage.oracle, question.answered, question.asked, &options, &worker->case_arena)
            .kind;
    worker->context->figures->counts[COUNT_CLAIMS] += kind != VERDICT_UNSUPPORTED;
    worker->context->figures->counts[COUNT_DOUBTED_CLAIMS] += kind == VERDICT_INCORRECT;
    return kind == VERDICT_INCORRECT;
}

/* A case that depends on one of the claims that seem false; or NULL. */
static IrCase *ask_about_false_claim(Worker *worker, const IrCase *subject, Claims claims, Rng *rng) {
    size_t first = claims.count ? rng_below(rng, claims.count) : 0;
    for (size_t i = 0; i < claims.count && i < CLAIMS_OF_A_CASE; i++) {
        Question question =
            gen_question(subject, claims.items[(first + i) % claims.count], &worker->case_arena);
        if (question.asked && seems_false(worker, question))
            return ir_copy(question.asked, &worker->batch_arena);
    }
    return NULL;
}

void analyses_replace_cases(Worker *worker, Batch *batch, Rng *rng) {
    Arena *arena = &worker->batch_arena;
    Error error = {.arena = arena};
    unsigned release = campaign_release(worker->context->campaign);
    const PrintedAnalysis *analysis =
        analyses_for_workload(worker_workload(worker, batch->plan.workload), arena);
    StringList options = string_split(arena, analysis->option ? analysis->option : "", " ");
    Text module = batch_print(batch->cases, release, arena);
    Module *output = NULL;
    OptResult result =
        optimizer_run_to_module(&worker->in_child, pipeline_of_passes(analysis->printer, options, arena),
                                &module, TIMEOUT_SHORT, arena, &output);
    for (size_t i = 0; output && i < batch->cases.count; i++, arena_reset(&worker->case_arena)) {
        const IrCase *input = batch->cases.items[i];
        const char *name = batch_entry_name(batch->cases, i, arena);
        IrCase *subject = module_import(output, name, batch_suffix(name), &worker->case_arena, &error);
        /* Each use of undef may differ, so a question about it has no one answer. */
        if (!subject || undef_is_in_case(subject, release))
            continue;
        IrCase *asked = ask_about_false_claim(
            worker, subject, claims_read(analysis, result.log, name, ir_entry(subject)), rng);
        if (!asked || !entry_prepare(asked, release, &error))
            continue;
        asked->triple = input->triple;
        asked->layout_text = input->layout_text;
        asked->layout = input->layout;
        batch->cases.items[i] = asked;
    }
    module_free(output);
}
