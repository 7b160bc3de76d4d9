/* A back end gets what the optimizer has written: loops that are vectorized and unrolled for the processor,
 * and idioms in their canonical form. So those are what some of its batches hold. */
#include "compiler/pipeline/pipeline.h"
#include "fuzz/worker/worker.h"
#include "ir/edit.h"

enum { AT_O3 = 50, MOST_INSTRUCTIONS = 400 };

static void set_target(IrCase *subject, const char *triple, const char *hints) {
    subject->triple = triple;
    for (size_t f = 0; f < subject->functions.count; f++)
        if (ir_is_users_definition(subject->functions.items[f]))
            subject->functions.items[f]->effects.hints = hints;
}

static const char *hints_of(LlcOptions options, Arena *arena) {
    Text hints = {.arena = arena};
    if (*options.cpu)
        text_printf(&hints, " \"target-cpu\"=\"%s\"", options.cpu);
    if (*options.features)
        text_printf(&hints, " \"target-features\"=\"%s\"", options.features);
    return hints.length ? text_string(&hints) : NULL;
}

/* Code with scalable vectors cannot be run. */
static bool is_worth_compiling(const IrCase *subject) {
    const IrFunction *entry = ir_entry(subject);
    for (IrRef ref = 0; ref < entry->values.count; ref++)
        if (ir_value(entry, ref)->type.scalable)
            return false;
    return ir_instruction_count(subject) > 2 && ir_instruction_count(subject) <= MOST_INSTRUCTIONS;
}

void optimized_replace_cases(Worker *worker, Batch *batch, Rng *rng) {
    Arena *arena = &worker->batch_arena;
    unsigned release = campaign_release(worker->context->campaign);
    LlcOptions options = batch->pipeline->llc;
    IrCases copies = {0};
    for (size_t i = 0; i < batch->cases.count; i++) {
        VEC_PUSH(arena, &copies, ir_copy(batch->cases.items[i], arena));
        set_target(copies.items[i], options.triple, hints_of(options, arena));
    }
    const Pipeline *level = pipeline_named(rng_percent(rng, AT_O3) ? "O3" : "O2", release, arena);
    Text module = batch_print(copies, release, arena);
    /* The optimizer is not under test, so the search for cases that it fails on ends with the first. */
    const OptResult *results = batch_optimize_printed(&worker->in_child, level, copies, &module,
                                                      TIMEOUT_SHORT, 1, &(JointFailure){0}, arena);
    for (size_t i = 0; i < batch->cases.count; i++) {
        IrCase *output = results[i].target;
        const IrCase *input = batch->cases.items[i];
        if (!output || !is_worth_compiling(output) ||
            !entry_prepare(output, release, &(Error){.arena = arena}))
            continue;
        set_target(output, input->triple, NULL);
        output->layout_text = input->layout_text;
        output->layout = input->layout;
        batch->cases.items[i] = output;
    }
}
