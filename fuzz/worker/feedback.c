/* Finding the cases that are worth mutating: those that reach new code in LLVM; or where that cannot be seen,
 * those that it rewrites in a new way. With a baseline, what counts is a new way for the two to differ. */
#include "base/file.h"
#include "compiler/run/pipeline.h"
#include "fuzz/worker/rewrite.h"
#include "fuzz/worker/worker.h"
#include "gen/grammar.h"
#include "ir/edit.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { UNEXPLAINED_BATCHES = 3, REPLAYED_AT_ONCE = 64, CORPUS_LIMIT = 40000 };

/* Entries that can share a batch get names that sort together. */
static void name_entry(char *name, const IrCase *subject, const char *pipeline, const char *text,
                       Arena *arena) {
    const char *pass = pipeline_pass_name(pipeline, arena);
    int length = 0;
    while (length < NAME_BYTES / 2 && (isalnum((unsigned char)pass[length]) || pass[length] == '-'))
        length++;
    snprintf(name, NAME_BYTES, "%.*s-%04x%012" PRIx64 ".ll", length, pass,
             (uint16_t)hash_combine(hash_string(pipeline), hash_string(subject->triple)),
             hash_string(text) >> 16);
}

static bool was_changed(const Batch *batch, size_t index) {
    const IrCase *target = batch->results[index].target;
    return !target || !ir_equal(target, batch->cases.items[index]);
}

void feedback_add_entry(Worker *worker, const Batch *batch, size_t index, EntryHeader header) {
    const CampaignContext *context = worker->context;
    const IrCase *subject = batch->cases.items[index];
    Error error = {.arena = &worker->batch_arena};
    header.pipeline = batch->pipeline;
    header.target =
        (OptConfig){.triple = worker->optimizer.config.triple, .cpu = worker->optimizer.config.cpu};
    header.target.triple = header.target.triple || !*subject->triple ? header.target.triple : subject->triple;
    const char *text = entry_print(subject, campaign_release(context->campaign), &header, error.arena);
    if (strlen(text) >= ENTRY_BYTES || context->figures->corpus >= CORPUS_LIMIT)
        return;
    char name[NAME_BYTES];
    name_entry(name, subject, batch->pipeline, text, error.arena);
    if (!file_write(file_join(error.arena, context->corpus, name), text, &error))
        control_fail(context->control, error.message);
    context->figures->corpus++;
    mailbox_post_news(context->mailbox, name);
    schedule_credit_discovery(context->schedule, batch->plan);
    if (was_changed(batch, index))
        gen_learn(worker->grammar, subject);
}

static void note_feature(EntryHeader *header, uint32_t feature) {
    if (header->feature_count < ENTRY_FEATURES)
        header->features[header->feature_count++] = feature;
}

/* Of the blocks that were reached since the last call, those that are not claimed. */
static CoverageBlocks take_new_blocks(Arena *arena) {
    CoverageBlocks blocks = coverage_take(arena);
    size_t kept = 0;
    for (size_t i = 0; i < blocks.count; i++)
        if (!coverage_is_claimed(blocks.items[i]))
            blocks.items[kept++] = blocks.items[i];
    blocks.count = kept;
    return blocks;
}

/* Claims the blocks, and all that the cases reach inside the functions among them. */
static void claim_all(Worker *worker, IrCases cases, CoverageBlocks blocks, EntryHeader *header) {
    for (bool deeper = true; deeper; blocks = take_new_blocks(&worker->batch_arena)) {
        deeper = coverage_look_inside(blocks);
        for (size_t i = 0; i < blocks.count; i++)
            if (coverage_claim(blocks.items[i]))
                note_feature(header, coverage_address(blocks.items[i]));
        if (deeper)
            batch_run_for_coverage(worker->triage.optimizer, header->pipeline, cases, &worker->batch_arena);
    }
}

/* The blocks are armed again, and each case that is suspected of reaching one is run alone. A block that none
 * of them reaches stays armed for a few more batches; after that it is taken to need a whole batch. */
static void credit_cases(Worker *worker, const Batch *batch, CoverageBlocks blocks) {
    Arena *arena = &worker->batch_arena;
    bool *suspected = ARENA_NEW(arena, bool, batch->cases.count);
    for (size_t i = 0; i < blocks.count; i++)
        if (coverage_suspect(blocks.items[i]) < batch->cases.count)
            suspected[coverage_suspect(blocks.items[i])] = true;
    coverage_look_inside(blocks);
    coverage_rearm(blocks);
    for (size_t i = 0; i < batch->cases.count; i++) {
        EntryHeader header = {.pipeline = batch->pipeline};
        IrCases alone = {batch->cases.items + i, 1, 0};
        if (!suspected[i])
            continue;
        batch_run_for_coverage(worker->triage.optimizer, header.pipeline, alone, arena);
        claim_all(worker, alone, take_new_blocks(arena), &header);
        if (header.feature_count && !batch->is_excluded[i])
            feedback_add_entry(worker, batch, i, header);
    }
    for (size_t i = 0; i < blocks.count; i++) {
        if (!coverage_is_claimed(blocks.items[i]) &&
            ++worker->unexplained[blocks.items[i]] >= UNEXPLAINED_BATCHES)
            coverage_claim(blocks.items[i]);
    }
}

static void learn_from_breakpoints(Worker *worker, const Batch *batch) {
    CoverageBlocks blocks = take_new_blocks(&worker->batch_arena);
    coverage_look_inside((CoverageBlocks){0});
    if (blocks.count && worker->context->guided)
        credit_cases(worker, batch, blocks);
    else if (blocks.count)
        claim_all(worker, batch->cases, blocks, &(EntryHeader){.pipeline = batch->pipeline});
}

/* False if it was claimed already. It is read first, since that is cheaper and most have been. */
static bool claim_rewrite(SeenRewrites *rewrites, uint32_t feature) {
    if (rewrites->seen[feature] || atomic_exchange(&rewrites->seen[feature], true))
        return false;
    rewrites->count++;
    return true;
}

static void learn_from_rewrites(Worker *worker, const Batch *batch) {
    const CampaignContext *context = worker->context;
    const char *pipeline = worker_workload(worker, batch->plan.workload)->pipeline;
    for (size_t i = 0; i < batch->cases.count; i++) {
        const IrCase *before =
            batch->baseline_results ? batch->baseline_results[i].target : batch->cases.items[i];
        if (!before || !batch->results[i].target || batch->is_excluded[i])
            continue;
        RewriteFeatures features = rewrite_features(before, batch->results[i].target, hash_string(pipeline));
        EntryHeader header = {.pipeline = pipeline};
        for (size_t k = 0; k < features.count; k++) {
            uint32_t feature = (uint32_t)(features.items[k] % REWRITE_FEATURES);
            if (claim_rewrite(context->rewrites, feature))
                note_feature(&header, feature);
        }
        if (header.feature_count && worker->context->guided)
            feedback_add_entry(worker, batch, i, header);
    }
}

void feedback_learn(Worker *worker, const Batch *batch) {
    if (worker->context->coverage)
        learn_from_breakpoints(worker, batch);
    if (worker->context->campaign->focus)
        leads_learn(worker, batch);
    if ((!worker->context->coverage && !campaign_is_aimed(worker->context->campaign)) ||
        batch->baseline_results)
        learn_from_rewrites(worker, batch);
    for (size_t i = 0; i < batch->seeds; i++)
        if (was_changed(batch, i))
            gen_learn(worker->grammar, batch->cases.items[i]);
}

static void replay(Worker *worker, const char *pipeline, IrCases cases) {
    if (!cases.count || campaign_workload_with(worker->context->campaign, pipeline) ==
                            worker->context->campaign->workloads.count)
        return;
    batch_run_for_coverage(worker->triage.optimizer, pipeline, cases, &worker->batch_arena);
    claim_all(worker, cases, take_new_blocks(&worker->batch_arena), &(EntryHeader){.pipeline = pipeline});
}

bool feedback_replay(Worker *worker) {
    const CampaignContext *context = worker->context;
    Error error = {.arena = &worker->batch_arena};
    uint64_t first = atomic_fetch_add(&context->backlog->next_entry, REPLAYED_AT_ONCE);
    IrCases cases = {0};
    const char *pipeline = NULL;
    for (uint64_t i = first; i < first + REPLAYED_AT_ONCE && i < context->old_entries.count; i++) {
        Text file = {.arena = error.arena};
        file_read(file_join(error.arena, context->corpus, context->old_entries.items[i]), &file, &error);
        EntryHeader header = entry_header(text_string(&file), error.arena);
        for (unsigned k = 0; k < header.feature_count; k++)
            if (header.features[k] < REWRITE_FEATURES)
                claim_rewrite(context->rewrites, header.features[k]);
        IrCase *subject = context->coverage && header.pipeline
                              ? entry_case(&file, campaign_release(context->campaign), error.arena)
                              : NULL;
        if (!subject)
            continue;
        if (cases.count &&
            (strcmp(pipeline, header.pipeline) != 0 || !batch_can_share(cases.items[0], subject))) {
            replay(worker, pipeline, cases);
            cases = (IrCases){0};
        }
        pipeline = header.pipeline;
        VEC_PUSH(error.arena, &cases, subject);
    }
    replay(worker, pipeline, cases);
    return first < context->old_entries.count;
}
