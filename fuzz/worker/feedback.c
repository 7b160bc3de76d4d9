/* Finding the cases that are worth mutating: those that reach new code in LLVM; or where that cannot be seen,
 * those that it rewrites in a new way. With a baseline, what counts is a new way for the two to differ. */
#include "base/file.h"
#include "compiler/pipeline/pipeline.h"
#include "fuzz/worker/rewrite.h"
#include "fuzz/worker/worker.h"
#include "gen/grammar.h"
#include "ir/edit.h"

#include <stdio.h>
#include <stdlib.h>

enum { CREDITS_WITH_FOCUS = 10, REPLAYED_AT_ONCE = 64, CORPUS_LIMIT = 40000 };

static bool was_changed(const Batch *batch, size_t index) {
    const IrCase *target = batch->results[index].target;
    return !target || !ir_equal(target, batch->cases.items[index]);
}

void feedback_keep(Worker *worker, const Batch *batch, size_t index, const Discovery *discovery) {
    const CampaignContext *context = worker->context;
    bool is_focused = campaign_is_focused(context->campaign);
    EntryHeader header = discovery->header;
    if (!header.feature_count)
        return;
    const IrCase *subject = batch->cases.items[index];
    Error error = {.arena = &worker->batch_arena};
    header.pipeline = batch->pipeline;
    header.target =
        (OptConfig){.triple = worker->optimizer.config.triple, .cpu = worker->optimizer.config.cpu};
    header.target.triple = header.target.triple || !*subject->triple ? header.target.triple : subject->triple;
    const char *text = entry_print(subject, campaign_release(context->campaign), &header, error.arena);
    if (strlen(text) >= ENTRY_BYTES ||
        (context->figures->corpus >= CORPUS_LIMIT && !corpus_evict(worker, &(Rng){hash_string(text)})))
        return;
    Lead lead = {.workload = batch->plan.workload, .priority = discovery->priority};
    snprintf(lead.name, sizeof lead.name, "%s", entry_name(subject, batch->pipeline, text, error.arena));
    if (!file_write(file_join(error.arena, context->corpus, lead.name), text, &error))
        control_fail(context->control, error.message);
    context->figures->corpus++;
    mailbox_post_news(context->mailbox, lead.name);
    if (is_focused)
        leads_post_by_priority(&context->mailbox->workloads[0].leads, &lead);
    else
        leads_post(&context->mailbox->workloads[lead.workload].leads, &lead);
    for (unsigned left = is_focused ? CREDITS_WITH_FOCUS : 1; left; left--)
        schedule_credit_discovery(context->schedule, batch->plan);
    if (was_changed(batch, index))
        gen_learn(worker->grammar, subject);
}

static int compare_sizes(const void *one, const void *other) {
    size_t first = ir_instruction_count(*(IrCase *const *)one);
    size_t second = ir_instruction_count(*(IrCase *const *)other);
    return (first > second) - (first < second);
}

IrCases feedback_smallest_first(IrCases cases, Arena *arena) {
    IrCases sorted = {ARENA_COPY(arena, IrCase *, cases.items, cases.count), cases.count, cases.count};
    if (sorted.count)
        qsort((void *)sorted.items, sorted.count, sizeof(IrCase *), compare_sizes);
    return sorted;
}

size_t feedback_place_in_batch(const Batch *batch, const IrCase *subject) {
    size_t place = 0;
    while (place < batch->cases.count && batch->cases.items[place] != subject)
        place++;
    return place;
}

void discovery_add_feature(Discovery *discovery, uint32_t feature) {
    if (discovery->header.feature_count < ENTRY_FEATURES)
        discovery->header.features[discovery->header.feature_count++] = feature;
}

/* False if it was credited already. It is read first, since that is cheaper and most have been. */
static bool credit_rewrite(SeenRewrites *rewrites, uint32_t feature) {
    if (rewrites->seen[feature] || atomic_exchange(&rewrites->seen[feature], true))
        return false;
    rewrites->count++;
    return true;
}

static void learn_from_rewrites(Worker *worker, const Batch *batch) {
    const CampaignContext *context = worker->context;
    const Pipeline *pipeline = worker_workload(worker, batch->plan.workload)->pipeline;
    for (size_t i = 0; i < batch->cases.count; i++) {
        const IrCase *before =
            batch->baseline_results ? batch->baseline_results[i].target : batch->cases.items[i];
        if (!before || !batch->results[i].target || batch->is_excluded[i])
            continue;
        RewriteFeatures features =
            rewrite_features(before, batch->results[i].target, hash_string(pipeline->text));
        Discovery discovery = {0};
        for (size_t k = 0; k < features.count; k++) {
            uint32_t feature = (uint32_t)(features.items[k] % REWRITE_FEATURES);
            if (credit_rewrite(context->rewrites, feature))
                discovery_add_feature(&discovery, feature);
        }
        if (worker->context->guided)
            feedback_keep(worker, batch, i, &discovery);
    }
}

void feedback_learn(Worker *worker, const Batch *batch) {
    if (worker->context->coverage)
        loaded_coverage_learn(worker, batch);
    if (worker->context->campaign->focus)
        traced_coverage_learn(worker, batch);
    if ((!worker->context->coverage && !campaign_is_focused(worker->context->campaign)) ||
        batch->baseline_results)
        learn_from_rewrites(worker, batch);
    for (size_t i = 0; i < batch->seeds; i++)
        if (was_changed(batch, i))
            gen_learn(worker->grammar, batch->cases.items[i]);
}

static void replay(Worker *worker, const Pipeline *pipeline, IrCases cases) {
    const Campaign *campaign = worker->context->campaign;
    if (cases.count && campaign_workload_with(campaign, pipeline) < campaign->workloads.count)
        loaded_coverage_replay(worker, pipeline, cases);
}

bool feedback_replay(Worker *worker) {
    const CampaignContext *context = worker->context;
    Error error = {.arena = &worker->batch_arena};
    uint64_t first = atomic_fetch_add(&context->backlog->next_entry, REPLAYED_AT_ONCE);
    IrCases cases = {0};
    const Pipeline *pipeline = NULL;
    for (uint64_t i = first; i < first + REPLAYED_AT_ONCE && i < context->old_entries.count; i++) {
        Text file = {.arena = error.arena};
        file_read(file_join(error.arena, context->corpus, context->old_entries.items[i]), &file, &error);
        EntryHeader header = entry_header(text_string(&file), error.arena);
        for (unsigned k = 0; k < header.feature_count; k++)
            if (header.features[k] < REWRITE_FEATURES)
                credit_rewrite(context->rewrites, header.features[k]);
        IrCase *subject = context->coverage && header.pipeline
                              ? entry_case(&file, campaign_release(context->campaign), error.arena)
                              : NULL;
        if (!subject)
            continue;
        if (cases.count &&
            (!pipeline_equal(pipeline, header.pipeline) || !batch_can_share(cases.items[0], subject))) {
            replay(worker, pipeline, cases);
            cases = (IrCases){0};
        }
        pipeline = header.pipeline;
        VEC_PUSH(error.arena, &cases, subject);
    }
    replay(worker, pipeline, cases);
    return first < context->old_entries.count;
}
