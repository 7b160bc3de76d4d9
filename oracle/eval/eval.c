/* The search: batch after batch, until one holds a refutation. A run is a function of its batch alone, so a
 * witness is made by running the batch again, with a trace. */
#include "oracle/eval/eval.h"

#include "oracle/eval/agreement.h"
#include "oracle/eval/batch.h"

enum { UNDEF_GROUP = 4, FEW_COMPARABLE = ROWS / 4, EXTRA_BATCHES = 2 };
/* In so many of the first rounds, an input that looks wrong gets a batch to itself. */
enum { CLOSE_PLAIN_ROUNDS = 2, CLOSE_UNDEF_ROUNDS = 4 };

typedef struct {
    Evaluator *evaluator;
    const Pair *pair;
    Pool pool;
    Rng rng;
    Arena *arena;
    EvalResult result;
    bool all_agreed;
    uint64_t steps;      /* that the source has taken, in all batches */
    Agreement threshold; /* from which a group is worth a witness */

    /* Of the last batch. */
    uint8_t comparable[ROWS];   /* the source gave something to compare with */
    uint8_t on_rare_path[ROWS]; /* and did so through a block that few rows reached */
    unsigned comparable_count;
    unsigned unmatched_row; /* or ROWS */
} Evaluation;

void evaluator_free(Evaluator *evaluator) {
    arena_free(&evaluator->runs);
    arena_free(&evaluator->scratch);
    arena_free(&evaluator->tables);
}

static Evaluation begin(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Agreement threshold,
                        Arena *arena) {
    arena_reset(&evaluator->tables);
    return (Evaluation){.evaluator = evaluator,
                        .pair = pair,
                        .pool = effort.is_long
                                    ? pool_with_large_objects(pair, effort.seed, &evaluator->tables)
                                    : pool_new(pair, effort.seed, &evaluator->tables),
                        .rng = rng_stream(effort.seed, 2),
                        .arena = arena,
                        .all_agreed = true,
                        .threshold = threshold};
}

static void run_side(Evaluation *evaluation, const Batch *batch, Side side, Machine *machine) {
    machine->pair = evaluation->pair;
    machine->side = side;
    machine->batch = batch;
    machine->pool = &evaluation->pool;
    machine->arena = &evaluation->evaluator->runs;
    machine->scratch = &evaluation->evaluator->scratch;
    machine_run(machine);
}

static Trace copy_trace(Trace trace, Arena *arena) {
    trace.steps.items = ARENA_COPY(arena, TraceStep, trace.steps.items, trace.steps.count);
    for (size_t i = 0; i < trace.steps.count; i++) {
        TraceStep *step = &trace.steps.items[i];
        unsigned count = ir_lane_count(ir_value(step->function, step->ref)->type);
        step->lanes = step->lanes ? ARENA_COPY(arena, IrLane, step->lanes, count) : NULL;
        for (unsigned k = 0; k < step->other_count; k++)
            step->others[k] = ARENA_COPY(arena, IrLane, step->others[k], count);
    }
    trace.notes.items = ARENA_COPY(arena, const char *, trace.notes.items, trace.notes.count);
    for (size_t i = 0; i < trace.notes.count; i++)
        trace.notes.items[i] = arena_string(arena, trace.notes.items[i]);
    return trace;
}

static void keep_witness(Evaluation *evaluation, const Batch *batch, Judgement judgement) {
    Witness *witness = &evaluation->result.witness;
    witness->input = batch_input(batch, evaluation->pair, judgement.row, evaluation->arena);
    witness->mismatch = judgement.mismatch;
    for (Side side = SOURCE; side < SIDES; side++) {
        Trace trace = {0};
        Machine machine = {.trace = &trace, .traced_row = judgement.row};
        run_side(evaluation, batch, side, &machine);
        trace.result = ARENA_COPY(evaluation->arena, IrLane, trace.result,
                                  ir_lane_count(ir_entry(evaluation->pair->sides[side])->result));
        witness->traces[side] = copy_trace(trace, evaluation->arena);
    }
    evaluation->result.outcome = judgement.agreement == JUDGED_REFUTED ? EVAL_REFUTED : EVAL_SUSPECTED;
}

VECTORISED static void note_comparable(Evaluation *restrict evaluation, const Machine *restrict source) {
    unsigned count = ir_lane_count(ir_entry(evaluation->pair->sides[SOURCE])->result);
    uint8_t poison[ROWS];
    memset(poison, count && !source->histories ? STATE_POISON : 0, ROWS);
    for (unsigned lane = 0; lane < count; lane++)
        for (unsigned row = 0; row < ROWS; row++)
            poison[row] &= source->result[lane].state[row];
    uint8_t ran = 0;
    uint8_t comparable_count = 0;
    for (unsigned row = 0; row < ROWS; row++) {
        evaluation->comparable[row] = (source->ends[row] != END_UNDEFINED) &
                                      ((source->ends[row] != END_RETURNED) | !poison[row]) &
                                      batch_runs_row(source->batch, row);
        evaluation->on_rare_path[row] = evaluation->comparable[row] & source->in_rare_block[row];
        comparable_count += evaluation->comparable[row];
        ran |=
            (source->ends[row] != END_UNDEFINED) & !source->doubts[row] & batch_runs_row(source->batch, row);
    }
    evaluation->result.source_returned |= memchr(source->ends, END_RETURNED, ROWS) != NULL;
    evaluation->steps += source->steps;
    evaluation->comparable_count = comparable_count;
    evaluation->result.source_ran |= ran > 0;
    evaluation->result.source_defined |= evaluation->comparable_count > 0;
}

static unsigned first_unmarked(const uint8_t *marks, unsigned from) {
    const uint8_t *found = memchr(marks + from, 0, ROWS - from);
    return found ? (unsigned)(found - marks) : ROWS;
}

static Judgement judge_batch(const Machine *source, const Machine *target, Arena *arena) {
    const Batch *batch = source->batch;
    uint8_t agreed[ROWS];
    judge_mark_agreeing_rows(source, target, false, agreed);
    Sample(*samples)[ROWS] = arena_alloc_raw(arena, SIDES, sizeof *samples);
    Judgement worst = {.agreement = JUDGED_AGREED};
    for (unsigned row = first_unmarked(agreed, 0); row < ROWS && worst.agreement < JUDGED_REFUTED;
         row = first_unmarked(agreed, group_start(batch, row) + batch->group)) {
        Judgement judgement = judge_group(source, target, group_start(batch, row), samples);
        if (judgement.agreement <= worst.agreement)
            continue;
        /* One unmatched group is enough; from here on, only a worse one is worth judging. */
        if (judgement.agreement >= JUDGED_UNMATCHED && batch->group < ROWS)
            judge_mark_agreeing_rows(source, target, true, agreed);
        worst = judgement;
    }
    return worst;
}

/* True once the pair is refuted. */
static bool try_batch(Evaluation *evaluation, Batch *batch) {
    arena_reset(&evaluation->evaluator->runs);
    batch->seed = rng_next(&evaluation->rng);
    Machine source = {0};
    Machine target = {0};
    run_side(evaluation, batch, SOURCE, &source);
    run_side(evaluation, batch, TARGET, &target);
    note_comparable(evaluation, &source);
    Judgement worst = judge_batch(&source, &target, &evaluation->evaluator->runs);
    evaluation->all_agreed &= worst.agreement == JUDGED_AGREED;
    bool looks_wrong = worst.agreement == JUDGED_UNMATCHED || worst.agreement == JUDGED_SUSPECT;
    evaluation->unmatched_row = looks_wrong ? worst.row : ROWS;
    if (worst.agreement == JUDGED_REFUTED ||
        (worst.agreement >= evaluation->threshold && evaluation->result.outcome == EVAL_PASSED))
        keep_witness(evaluation, batch, worst);
    return worst.agreement == JUDGED_REFUTED;
}

/* Gives all the rows to the input that looked worst in `batch`, to see more of its choices. */
static bool look_closer(Evaluation *evaluation, const Batch *batch) {
    if (evaluation->unmatched_row == ROWS || evaluation->result.outcome != EVAL_PASSED)
        return false;
    Arena *arena = evaluation->pool.arena;
    Input input = batch_input(batch, evaluation->pair, evaluation->unmatched_row, arena);
    Batch closer = batch_new(evaluation->pair, ROWS, batch->fuel, arena);
    batch_repeat(&closer, evaluation->pair, &evaluation->pool, &input, &evaluation->rng);
    evaluation->threshold = JUDGED_SUSPECT;
    bool refuted = try_batch(evaluation, &closer);
    evaluation->threshold = JUDGED_REFUTED;
    return refuted;
}

uint64_t eval_rounds_to_exhaust(const Pair *pair) {
    uint64_t count = batch_input_count(pair);
    bool closed =
        !pair->has_obligations && !pair->has_unknown_calls && !pair->outside_pointers && !pair->globals.count;
    return closed && count != UINT64_MAX ? (count + ROWS - 1) / ROWS : UINT64_MAX;
}

EvalResult eval_exhaust(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena) {
    Evaluation evaluation = begin(evaluator, pair, effort, JUDGED_REFUTED, arena);
    Batch batch = batch_new(pair, 1, effort.fuel, &evaluator->tables);
    uint64_t rounds = eval_rounds_to_exhaust(pair);
    batch.is_long = effort.is_long;
    if (batch_input_count(pair) < batch.rows)
        batch.rows = (unsigned)batch_input_count(pair);
    for (uint64_t round = 0; round < rounds && evaluation.all_agreed; round++) {
        batch_enumerate(&batch, pair, round);
        if (effort.skips_nans)
            batch_replace_nans(&batch, pair);
        try_batch(&evaluation, &batch);
    }
    if (evaluation.all_agreed)
        evaluation.result.outcome = EVAL_PROVED;
    return evaluation.result;
}

static Batch batch_to_search(const Evaluation *evaluation, unsigned group, EvalEffort effort) {
    enum { MANY_INSTRUCTIONS = 16 };
    const Pair *pair = evaluation->pair;
    Batch batch = batch_new(pair, group, effort.fuel, evaluation->pool.arena);
    if (effort.may_be_sparse && pair->has_pointers &&
        (pair->has_loops || ir_instruction_count(pair->sides[SOURCE]) > MANY_INSTRUCTIONS))
        batch.rows = ROWS / 8;
    return batch;
}

static bool search_plain(Evaluation *evaluation, EvalEffort effort) {
    Batch batch = batch_to_search(evaluation, 1, effort);
    for (unsigned round = 0; round < effort.rounds; round++) {
        batch_draw(&batch, evaluation->pair, &evaluation->pool, &evaluation->rng);
        if (try_batch(evaluation, &batch))
            return true;
        /* Where few inputs take a path, look for more beside those that do. */
        if (rows_union(evaluation->on_rare_path)) {
            batch_steer(&batch, evaluation->pair, &evaluation->pool, evaluation->on_rare_path,
                        &evaluation->rng);
            if (try_batch(evaluation, &batch))
                return true;
        }
        /* Likewise where few get past the source's promises. */
        for (unsigned extra = 0;
             extra < EXTRA_BATCHES && evaluation->comparable_count < FEW_COMPARABLE * batch.rows / (ROWS / 2);
             extra++) {
            if (evaluation->comparable_count)
                batch_steer(&batch, evaluation->pair, &evaluation->pool, evaluation->comparable,
                            &evaluation->rng);
            else
                batch_draw(&batch, evaluation->pair, &evaluation->pool, &evaluation->rng);
            if (try_batch(evaluation, &batch))
                return true;
        }
        if (round < CLOSE_PLAIN_ROUNDS && look_closer(evaluation, &batch))
            return true;
        pool_renew(&evaluation->pool);
    }
    return false;
}

static void search_undef(Evaluation *evaluation, EvalEffort effort) {
    Batch batch = batch_to_search(evaluation, UNDEF_GROUP, effort);
    for (unsigned round = 0; round < effort.rounds; round++) {
        batch_draw(&batch, evaluation->pair, &evaluation->pool, &evaluation->rng);
        if (try_batch(evaluation, &batch) || (round < CLOSE_UNDEF_ROUNDS && look_closer(evaluation, &batch)))
            return;
    }
}

static void search_long(Evaluation *evaluation, EvalEffort effort) {
    enum { ROWS_WITH_MEMORY = 2 };
    Batch batch = batch_new(evaluation->pair, 1, effort.fuel, evaluation->pool.arena);
    batch.is_long = true;
    batch.rows = evaluation->pair->has_pointers ? ROWS_WITH_MEMORY : batch.rows;
    for (unsigned round = 0; round < effort.rounds && evaluation->steps < effort.fuel &&
                             evaluation->result.outcome != EVAL_REFUTED;
         round++) {
        batch_draw(&batch, evaluation->pair, &evaluation->pool, &evaluation->rng);
        try_batch(evaluation, &batch);
    }
}

EvalResult eval_search(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena) {
    Evaluation evaluation = begin(evaluator, pair, effort, JUDGED_REFUTED, arena);
    if (effort.is_long)
        search_long(&evaluation, effort);
    else if (!search_plain(&evaluation, effort) && (pair->has_undef_inputs || pair->has_undef[TARGET]))
        search_undef(&evaluation, effort);
    return evaluation.result;
}

EvalResult eval_replay(Evaluator *evaluator, const Pair *pair, const Input *input, EvalEffort effort,
                       Arena *arena) {
    Evaluation evaluation = begin(evaluator, pair, effort, JUDGED_SUSPECT, arena);
    Batch batch = batch_new(pair, effort.may_be_sparse ? 1 : ROWS, effort.fuel, &evaluator->tables);
    batch.rows = effort.may_be_sparse ? 1 : batch.rows;
    for (unsigned round = 0; round < effort.rounds; round++) {
        /* Large groups show more of what each use may pick; small ones, more of the lasting choices. */
        if (!effort.may_be_sparse)
            batch.group = round % 2 ? UNDEF_GROUP : ROWS;
        evaluation.threshold = 2 * round < effort.rounds ? JUDGED_SUSPECT : JUDGED_UNMATCHED;
        batch_repeat(&batch, pair, &evaluation.pool, input, &evaluation.rng);
        if (try_batch(&evaluation, &batch) || evaluation.all_agreed)
            break;
    }
    /* If the target had no choice, and the source matched it, nothing is left to try. */
    if (evaluation.all_agreed)
        evaluation.result.outcome = EVAL_PROVED;
    return evaluation.result;
}
