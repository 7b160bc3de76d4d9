/* The search: batch after batch, until one holds a refutation. A run is a function of its batch alone, so a
 * witness is made by running the batch again, with a trace. */
#include "oracle/eval/eval.h"

#include "oracle/eval/batch.h"
#include "oracle/eval/judge.h"

enum { UNDEF_GROUP = 4, FEW_FRUITFUL = ROWS / 4, EXTRA_BATCHES = 2 };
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
    uint64_t steps;     /* that the source has taken, in all batches */
    Standing threshold; /* from which a group is worth a witness */

    /* Of the last batch. */
    uint8_t fruitful[ROWS];     /* the source gave something to compare with */
    uint8_t on_rare_path[ROWS]; /* and did so through a block that few rows reached */
    unsigned fruitful_count;
    unsigned unmatched_row; /* or ROWS */
} Search;

void evaluator_free(Evaluator *evaluator) {
    arena_free(&evaluator->runs);
    arena_free(&evaluator->scratch);
    arena_free(&evaluator->tables);
}

static Search begin(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Standing threshold,
                    Arena *arena) {
    arena_reset(&evaluator->tables);
    return (Search){.evaluator = evaluator,
                    .pair = pair,
                    .pool = effort.is_long ? pool_with_large_objects(pair, effort.seed, &evaluator->tables)
                                           : pool_new(pair, effort.seed, &evaluator->tables),
                    .rng = rng_stream(effort.seed, 2),
                    .arena = arena,
                    .all_agreed = true,
                    .threshold = threshold};
}

static void run_side(Search *search, const Batch *batch, Side side, Machine *machine) {
    machine->pair = search->pair;
    machine->side = side;
    machine->batch = batch;
    machine->pool = &search->pool;
    machine->arena = &search->evaluator->runs;
    machine->scratch = &search->evaluator->scratch;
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

static void keep_witness(Search *search, const Batch *batch, Judgement judgement) {
    Witness *witness = &search->result.witness;
    witness->input = batch_input(batch, search->pair, judgement.row, search->arena);
    witness->mismatch = judgement.mismatch;
    for (Side side = SOURCE; side < SIDES; side++) {
        Trace trace = {0};
        Machine machine = {.trace = &trace, .traced_row = judgement.row};
        run_side(search, batch, side, &machine);
        trace.result = ARENA_COPY(search->arena, IrLane, trace.result,
                                  ir_lane_count(ir_entry(search->pair->sides[side])->result));
        witness->traces[side] = copy_trace(trace, search->arena);
    }
    search->result.outcome = judgement.standing == JUDGED_REFUTED ? EVAL_REFUTED : EVAL_SUSPECTED;
}

VECTORISED static void note_fruitful(Search *restrict search, const Machine *restrict source) {
    unsigned count = ir_lane_count(ir_entry(search->pair->sides[SOURCE])->result);
    uint8_t poison[ROWS];
    memset(poison, count && !source->histories ? STATE_POISON : 0, ROWS);
    for (unsigned lane = 0; lane < count; lane++)
        for (unsigned row = 0; row < ROWS; row++)
            poison[row] &= source->result[lane].state[row];
    uint8_t ran = 0;
    uint8_t fruitful_count = 0;
    for (unsigned row = 0; row < ROWS; row++) {
        search->fruitful[row] = (source->ends[row] != END_UNDEFINED) &
                                ((source->ends[row] != END_RETURNED) | !poison[row]) &
                                batch_runs_row(source->batch, row);
        search->on_rare_path[row] = search->fruitful[row] & source->in_rare_block[row];
        fruitful_count += search->fruitful[row];
        ran |=
            (source->ends[row] != END_UNDEFINED) & !source->doubts[row] & batch_runs_row(source->batch, row);
    }
    search->result.source_returned |= memchr(source->ends, END_RETURNED, ROWS) != NULL;
    search->steps += source->steps;
    search->fruitful_count = fruitful_count;
    search->result.source_ran |= ran > 0;
    search->result.source_defined |= search->fruitful_count > 0;
}

static unsigned first_unmarked(const uint8_t *marks, unsigned from) {
    const uint8_t *found = memchr(marks + from, 0, ROWS - from);
    return found ? (unsigned)(found - marks) : ROWS;
}

static Judgement judge_batch(const Machine *source, const Machine *target, Arena *arena) {
    const Batch *batch = source->batch;
    uint8_t agreed[ROWS];
    judge_skim(source, target, false, agreed);
    Sample(*samples)[ROWS] = arena_alloc_raw(arena, SIDES, sizeof *samples);
    Judgement worst = {.standing = JUDGED_AGREED};
    for (unsigned row = first_unmarked(agreed, 0); row < ROWS && worst.standing < JUDGED_REFUTED;
         row = first_unmarked(agreed, group_start(batch, row) + batch->group)) {
        Judgement judgement = judge_group(source, target, group_start(batch, row), samples);
        if (judgement.standing <= worst.standing)
            continue;
        /* One unmatched group is enough; from here on, only a worse one is worth judging. */
        if (judgement.standing >= JUDGED_UNMATCHED && batch->group < ROWS)
            judge_skim(source, target, true, agreed);
        worst = judgement;
    }
    return worst;
}

/* True once the pair is refuted. */
static bool try_batch(Search *search, Batch *batch) {
    arena_reset(&search->evaluator->runs);
    batch->seed = rng_next(&search->rng);
    Machine source = {0};
    Machine target = {0};
    run_side(search, batch, SOURCE, &source);
    run_side(search, batch, TARGET, &target);
    note_fruitful(search, &source);
    Judgement worst = judge_batch(&source, &target, &search->evaluator->runs);
    search->all_agreed &= worst.standing == JUDGED_AGREED;
    bool looks_wrong = worst.standing == JUDGED_UNMATCHED || worst.standing == JUDGED_SUSPECT;
    search->unmatched_row = looks_wrong ? worst.row : ROWS;
    if (worst.standing == JUDGED_REFUTED ||
        (worst.standing >= search->threshold && search->result.outcome == EVAL_PASSED))
        keep_witness(search, batch, worst);
    return worst.standing == JUDGED_REFUTED;
}

/* Gives all the rows to the input that looked worst in `batch`, to see more of its choices. */
static bool look_closer(Search *search, const Batch *batch) {
    if (search->unmatched_row == ROWS || search->result.outcome != EVAL_PASSED)
        return false;
    Arena *arena = search->pool.arena;
    Input input = batch_input(batch, search->pair, search->unmatched_row, arena);
    Batch closer = batch_new(search->pair, ROWS, batch->fuel, arena);
    batch_repeat(&closer, search->pair, &search->pool, &input, &search->rng);
    search->threshold = JUDGED_SUSPECT;
    bool refuted = try_batch(search, &closer);
    search->threshold = JUDGED_REFUTED;
    return refuted;
}

uint64_t eval_rounds_to_exhaust(const Pair *pair) {
    uint64_t count = batch_input_count(pair);
    bool closed =
        !pair->has_claims && !pair->has_unknown_calls && !pair->outside_pointers && !pair->globals.count;
    return closed && count != UINT64_MAX ? (count + ROWS - 1) / ROWS : UINT64_MAX;
}

EvalResult eval_exhaust(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena) {
    Search search = begin(evaluator, pair, effort, JUDGED_REFUTED, arena);
    Batch batch = batch_new(pair, 1, effort.fuel, &evaluator->tables);
    uint64_t rounds = eval_rounds_to_exhaust(pair);
    batch.is_long = effort.is_long;
    if (batch_input_count(pair) < batch.rows)
        batch.rows = (unsigned)batch_input_count(pair);
    for (uint64_t round = 0; round < rounds && search.all_agreed; round++) {
        batch_enumerate(&batch, pair, round);
        try_batch(&search, &batch);
    }
    if (search.all_agreed)
        search.result.outcome = EVAL_PROVED;
    return search.result;
}

static Batch batch_to_search(const Search *search, unsigned group, EvalEffort effort) {
    enum { MANY_INSTRUCTIONS = 16 };
    const Pair *pair = search->pair;
    Batch batch = batch_new(pair, group, effort.fuel, search->pool.arena);
    if (effort.may_be_sparse && pair->has_pointers &&
        (pair->has_loops || ir_instruction_count(pair->sides[SOURCE]) > MANY_INSTRUCTIONS))
        batch.rows = ROWS / 8;
    return batch;
}

static bool search_plain(Search *search, EvalEffort effort) {
    Batch batch = batch_to_search(search, 1, effort);
    for (unsigned round = 0; round < effort.rounds; round++) {
        batch_draw(&batch, search->pair, &search->pool, &search->rng);
        if (try_batch(search, &batch))
            return true;
        /* Where few inputs take a path, look for more beside those that do. */
        if (rows_union(search->on_rare_path)) {
            batch_steer(&batch, search->pair, &search->pool, search->on_rare_path, &search->rng);
            if (try_batch(search, &batch))
                return true;
        }
        /* Likewise where few get past the source's promises. */
        for (unsigned extra = 0;
             extra < EXTRA_BATCHES && search->fruitful_count < FEW_FRUITFUL * batch.rows / (ROWS / 2);
             extra++) {
            if (search->fruitful_count)
                batch_steer(&batch, search->pair, &search->pool, search->fruitful, &search->rng);
            else
                batch_draw(&batch, search->pair, &search->pool, &search->rng);
            if (try_batch(search, &batch))
                return true;
        }
        if (round < CLOSE_PLAIN_ROUNDS && look_closer(search, &batch))
            return true;
        pool_renew(&search->pool);
    }
    return false;
}

static void search_undef(Search *search, EvalEffort effort) {
    Batch batch = batch_to_search(search, UNDEF_GROUP, effort);
    for (unsigned round = 0; round < effort.rounds; round++) {
        batch_draw(&batch, search->pair, &search->pool, &search->rng);
        if (try_batch(search, &batch) || (round < CLOSE_UNDEF_ROUNDS && look_closer(search, &batch)))
            return;
    }
}

static void search_long(Search *search, EvalEffort effort) {
    enum { ROWS_WITH_MEMORY = 2 };
    Batch batch = batch_new(search->pair, 1, effort.fuel, search->pool.arena);
    batch.is_long = true;
    batch.rows = search->pair->has_pointers ? ROWS_WITH_MEMORY : batch.rows;
    for (unsigned round = 0;
         round < effort.rounds && search->steps < effort.fuel && search->result.outcome != EVAL_REFUTED;
         round++) {
        batch_draw(&batch, search->pair, &search->pool, &search->rng);
        try_batch(search, &batch);
    }
}

EvalResult eval_search(Evaluator *evaluator, const Pair *pair, EvalEffort effort, Arena *arena) {
    Search search = begin(evaluator, pair, effort, JUDGED_REFUTED, arena);
    if (effort.is_long)
        search_long(&search, effort);
    else if (!search_plain(&search, effort) && (pair->has_undef_inputs || pair->has_undef[TARGET]))
        search_undef(&search, effort);
    return search.result;
}

EvalResult eval_replay(Evaluator *evaluator, const Pair *pair, const Input *input, EvalEffort effort,
                       Arena *arena) {
    Search search = begin(evaluator, pair, effort, JUDGED_SUSPECT, arena);
    Batch batch = batch_new(pair, ROWS, effort.fuel, &evaluator->tables);
    for (unsigned round = 0; round < effort.rounds; round++) {
        /* Large groups show more of what each use may pick; small ones, more of the lasting choices. */
        batch.group = round % 2 ? UNDEF_GROUP : ROWS;
        search.threshold = 2 * round < effort.rounds ? JUDGED_SUSPECT : JUDGED_UNMATCHED;
        batch_repeat(&batch, pair, &search.pool, input, &search.rng);
        if (try_batch(&search, &batch) || search.all_agreed)
            break;
    }
    /* If the target had no choice, and the source matched it, nothing is left to try. */
    if (search.all_agreed)
        search.result.outcome = EVAL_PROVED;
    return search.result;
}
