/* Feedback from the breakpoints in the loaded LLVM. A batch tells which blocks are new, and which case is
 * suspected of reaching each. The blocks are then armed again, and the suspects are run without the rest.
 * Their cones go first, so that each block is credited to the smallest case that reaches it. Nearly every
 * mutation of such a case touches the fold. */
#include "fuzz/worker/worker.h"
#include "triage/cones.h"

/* A block that no suspect reaches stays armed for so many batches. After that it is taken to need a whole
 * batch. */
enum { MOST_BATCH_ONLY_HITS = 3 };
enum { LARGEST_CASE_WITH_CONES = 20, MOST_CONES = 400 };

/* Of the blocks that were reached since the last call, those that are not credited. */
static CoverageBlocks take_new_blocks(Arena *arena) {
    CoverageBlocks blocks = coverage_take(arena);
    size_t kept = 0;
    for (size_t i = 0; i < blocks.count; i++)
        if (!coverage_is_credited(blocks.items[i]))
            blocks.items[kept++] = blocks.items[i];
    blocks.count = kept;
    return blocks;
}

/* Credits what the last run of the cases has reached, and all that they reach inside the functions among
 * that. With `discoveries`, of which there is one for each case, a block is credited only if it has a
 * suspect. */
static void credit_all(Worker *worker, const Pipeline *pipeline, IrCases cases, Discovery *discoveries) {
    for (bool deeper = true; deeper;) {
        CoverageBlocks blocks = take_new_blocks(&worker->batch_arena);
        deeper = coverage_look_inside(blocks);
        for (size_t i = 0; i < blocks.count; i++) {
            size_t suspect = cases.count == 1 ? 0 : coverage_suspect(blocks.items[i]);
            if (!discoveries)
                coverage_credit(blocks.items[i]);
            else if (suspect < cases.count && coverage_credit(blocks.items[i]))
                discovery_add_feature(&discoveries[suspect], coverage_address(blocks.items[i]));
        }
        if (deeper)
            batch_run_for_coverage(&worker->optimizer, pipeline, cases, &worker->batch_arena);
    }
}

static IrCases suspects_and_cones(const Batch *batch, CoverageBlocks blocks, Arena *arena) {
    bool *is_listed = ARENA_NEW(arena, bool, batch->cases.count);
    IrCases listed = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        size_t suspect = coverage_suspect(blocks.items[i]);
        if (suspect >= batch->cases.count || is_listed[suspect] ||
            batch->results[suspect].status == OPT_REJECTED)
            continue;
        is_listed[suspect] = true;
        IrCase *subject = batch->cases.items[suspect];
        VEC_PUSH(arena, &listed, subject);
        size_t size = ir_instruction_count(subject);
        bool is_simple = size <= LARGEST_CASE_WITH_CONES && ir_entry(subject)->blocks.count == 1;
        IrCases cones = is_simple && listed.count < MOST_CONES ? triage_cones(subject, arena) : (IrCases){0};
        for (size_t k = 0; k < cones.count; k++)
            if (ir_instruction_count(cones.items[k]) < size)
                VEC_PUSH(arena, &listed, cones.items[k]);
    }
    return feedback_smallest_first(listed, arena);
}

static bool has_failed(const Batch *batch, const IrCase *subject) {
    size_t place = feedback_place_in_batch(batch, subject);
    return place < batch->cases.count && batch->is_excluded[place];
}

static void credit_cases(Worker *worker, const Batch *batch, CoverageBlocks blocks) {
    Arena *arena = &worker->batch_arena;
    Batch tried = {batch->plan, batch->pipeline, .cases = suspects_and_cones(batch, blocks, arena)};
    coverage_look_inside(blocks);
    coverage_rearm(blocks);
    if (tried.cases.count) {
        tried.results = batch_optimize(&worker->optimizer, tried.pipeline, tried.cases, TIMEOUT_SHORT, arena);
        Discovery *discoveries = ARENA_NEW(arena, Discovery, tried.cases.count);
        credit_all(worker, tried.pipeline, tried.cases, discoveries);
        for (size_t i = 0; i < tried.cases.count; i++)
            if (discoveries[i].header.feature_count && !has_failed(batch, tried.cases.items[i]))
                feedback_keep(worker, &tried, i, &discoveries[i]);
    }
    for (size_t i = 0; i < blocks.count; i++)
        if (!coverage_is_credited(blocks.items[i]) &&
            ++worker->batch_only_hits[blocks.items[i]] >= MOST_BATCH_ONLY_HITS)
            coverage_credit(blocks.items[i]);
}

void loaded_coverage_learn(Worker *worker, const Batch *batch) {
    coverage_look_inside((CoverageBlocks){0});
    CoverageBlocks blocks = take_new_blocks(&worker->batch_arena);
    if (blocks.count && worker->context->guided) {
        credit_cases(worker, batch, blocks);
        return;
    }
    coverage_look_inside(blocks);
    for (size_t i = 0; i < blocks.count; i++)
        coverage_credit(blocks.items[i]);
}

void loaded_coverage_replay(Worker *worker, const Pipeline *pipeline, IrCases cases) {
    batch_run_for_coverage(&worker->optimizer, pipeline, cases, &worker->batch_arena);
    credit_all(worker, pipeline, cases, NULL);
}
