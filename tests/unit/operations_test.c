/* The evaluator, the SMT encoding and LLVM's constant folder agree on each lane-wise operation in the table,
 * with each combination of its flags: on every input at small widths, and on corners at large ones.
 *
 * The evaluator's results become constants. The solver must then prove that the operation, on the same
 * operands, refines those constants and is refined by them. */
#include "compiler/run/batch.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "oracle/eval/batch.h"
#include "oracle/eval/eval.h"
#include "oracle/smt/smt.h"

#include "tests/unit/support.h"

#include <stdlib.h>

enum { CORNER_ROUNDS = 1, EXHAUSTIVE_LIMIT = 800, UNDEFINED_CHECKED = 6 };

typedef struct {
    IrValue pattern; /* the operation, on scalars */
    IrType operand;
    unsigned arity, release;
} Operation;

/* Some rows of a run. */
typedef struct {
    unsigned count;
    IrLane in[3][ROWS], out[2][ROWS];
} Table;

static Arena arena, runs, scratch;
static Optimizer optimizer;
static size_t folded_rows;

static IrType result_type(const Operation *tested, unsigned count) {
    IrType type = ir_with_count(tested->pattern.type, count);
    return ir_ops[tested->pattern.op].shape == SHAPE_OVERFLOW ? ir_overflow_type(type, &arena) : type;
}

static IrCase *finish(IrFunction *function, IrRef result) {
    ir_append(function, 0, ir_add_instruction(function, OP_RET, (IrType){0}, &result, 1));
    return function->owner;
}

/* On arguments, or on the table's operands: as vectors, or if it has no count, as scalars. */
static IrCase *apply(const Operation *tested, const Table *table) {
    unsigned count = table ? table->count : 0;
    IrFunction *function = ir_add_function(ir_case_new(&arena), "f", result_type(tested, count));
    IrRef operands[3];
    for (unsigned i = 0; i < tested->arity; i++)
        operands[i] = table ? ir_add_constant(function, ir_with_count(tested->operand, count), table->in[i])
                            : ir_add_argument(function, tested->operand);
    IrRef ref = ir_add_instruction(function, tested->pattern.op, function->result, operands, tested->arity);
    ir_value(function, ref)->flags = tested->pattern.flags;
    ir_value(function, ref)->immediate = tested->pattern.immediate;
    ir_append(function, ir_add_block(function), ref);
    return finish(function, ref);
}

static IrCase *expected(const Operation *tested, const Table *table) {
    IrFunction *function = ir_add_function(ir_case_new(&arena), "f", result_type(tested, table->count));
    IrLane lanes[2 * ROWS];
    for (unsigned i = 0; i < 2 * table->count; i++)
        lanes[i] = table->out[i / table->count][i % table->count];
    ir_add_block(function);
    return finish(function, ir_add_constant(function, function->result, lanes));
}

static Pair pair_of(const Operation *tested, const IrCase *source, const IrCase *target) {
    Pair pair = {.sides = {source, target}, .release = tested->release, .poison_inputs = true};
    assert_true(pair_analyse(&pair, &arena, &(Error){.arena = &arena}));
    return pair;
}

static void assert_proved(const Operation *tested, const IrCase *source, const IrCase *target,
                          bool source_only) {
    Pair pair = pair_of(tested, source, target);
    if (smt_check(&pair, (SmtOptions){.seconds = 600, .source_only = source_only}, &arena).outcome !=
        SMT_PROVED)
        fail_msg("the solver disagrees with the evaluator:\n%s",
                 ir_print_pair(source, target, tested->release, &arena));
}

/* The folder may ignore flags and choose among NaNs, so it is held only to the lanes that have one value. */
static void assert_folds_alike(const Operation *tested, const Table *table) {
    IrCases sources = {0};
    Table *scalar = ARENA_NEW(&arena, Table, 1);
    for (unsigned row = 0; row < table->count; row++) {
        for (unsigned i = 0; i < tested->arity; i++)
            scalar->in[i][0] = table->in[i][row];
        VEC_PUSH(&arena, &sources, apply(tested, scalar));
    }
    const OptResult *results =
        batch_optimize(&optimizer, pipeline_parse("instsimplify", &arena), sources, TIMEOUT_FULL, &arena);
    for (unsigned row = 0; row < table->count; row++) {
        const IrFunction *folded = ir_entry(results[row].target);
        const IrValue *result = ir_operand(folded, ir_terminator(folded, 0), 0);
        for (unsigned i = 0; result->op == OP_CONSTANT && i < ir_lane_count(result->type); i++)
            if (!ir_lanes_equal(&table->out[i][row], &result->lanes[i], 1))
                fail_msg("LLVM folds it otherwise:\n%s",
                         ir_print_pair(sources.items[row], folded->owner, tested->release, &arena));
        folded_rows += result->op == OP_CONSTANT;
    }
}

static void add_row(Table *table, const Operation *tested, const Machine *machine, unsigned row) {
    for (unsigned i = 0; i < tested->arity; i++)
        table->in[i][table->count] = sample_to_lane(column_sample(&machine->batch->arguments[i], row));
    for (unsigned i = 0; i < ir_lane_count(result_type(tested, 0)); i++)
        table->out[i][table->count] = sample_to_lane(column_sample(&machine->result[i], row));
    table->count++;
}

static void check_batch(const Operation *tested, const Machine *machine, unsigned rows) {
    enum { CERTAIN, OPEN, DEFINED, TABLES };
    Table *tables = ARENA_NEW(&arena, Table, TABLES);
    for (unsigned row = 0, undefined = 0; row < rows; row++) {
        uint8_t state = machine->result->state[row];
        if (machine->ends[row] != END_UNDEFINED) {
            add_row(&tables[state & STATE_UNCERTAIN ? OPEN : CERTAIN], tested, machine, row);
            if (!state)
                add_row(&tables[DEFINED], tested, machine, row);
        } else if (undefined++ < UNDEFINED_CHECKED || machine->batch->arguments[1].low[row]) {
            Table *single = ARENA_NEW(&arena, Table, 1);
            add_row(single, tested, machine, row);
            assert_proved(tested, apply(tested, single), expected(tested, single), true);
        }
    }
    for (unsigned kind = CERTAIN; kind <= OPEN; kind++)
        if (tables[kind].count)
            assert_proved(tested, apply(tested, &tables[kind]), expected(tested, &tables[kind]), false);
    if (tables[CERTAIN].count)
        assert_proved(tested, expected(tested, &tables[CERTAIN]), apply(tested, &tables[CERTAIN]), false);
    if (tables[DEFINED].count && tested->release == IR_DEFAULT_RELEASE)
        assert_folds_alike(tested, &tables[DEFINED]);
}

static bool check_on_type(const Operation *tested) {
    arena_reset(&arena);
    const IrCase *scalar = apply(tested, NULL);
    if (!ir_verify(scalar, tested->release, &(Error){.arena = &arena}))
        return false;
    Pair pair = pair_of(tested, scalar, scalar);
    Pool pool = pool_new(&pair, tested->pattern.flags + tested->pattern.immediate, &arena);
    Batch batch = batch_new(&pair, 1, 0, &arena);
    bool exhaustive = batch_input_count(&pair) <= EXHAUSTIVE_LIMIT;
    for (uint64_t round = 0; round < (exhaustive ? eval_rounds_to_exhaust(&pair) : CORNER_ROUNDS); round++) {
        if (exhaustive)
            batch_enumerate(&batch, &pair, round);
        else
            batch_draw(&batch, &pair, &pool, &pool.rng);
        arena_reset(&runs);
        Machine machine = {
            .pair = &pair, .batch = &batch, .pool = &pool, .arena = &runs, .scratch = &scratch};
        machine_run(&machine);
        unsigned rows = tested->operand.kind == IR_FLOAT && tested->pattern.flags ? ROWS / 4 : ROWS;
        check_batch(tested, &machine,
                    exhaustive && batch_input_count(&pair) < ROWS ? (unsigned)batch_input_count(&pair)
                                                                  : rows);
    }
    return true;
}

/* Every combination of the flags, and every predicate. Those of floats are many, so each goes alone. */
static unsigned check_variants(Operation tested) {
    IrOp op = tested.pattern.op;
    IrFlags possible = ir_op_flags(op, tested.pattern.type, tested.release) & ~(IrFlags)IR_REWRITE_FLAGS;
    unsigned immediates = op == OP_ICMP || op == OP_IS_FPCLASS ? IR_ICMP_PREDICATES : 1;
    unsigned checked = 0;
    for (IrFlags flags = possible;; flags = (flags - 1) & possible) {
        for (unsigned i = 0; i < (op == OP_FCMP ? IR_FCMP_PREDICATES : immediates); i++) {
            tested.pattern.flags = flags;
            tested.pattern.immediate = op == OP_IS_FPCLASS ? 1U << i : i;
            if (!(flags & IR_MATH_FLAGS) || (ir_count_ones(flags) == 1 && tested.operand.width == 16))
                checked += check_on_type(&tested);
        }
        if (!flags)
            return checked;
    }
}

static void check_operation(IrOp op, unsigned release) {
    static const IrType types[] = {
        {IR_INTEGER, .width = 1},  {IR_INTEGER, .width = 2},   {IR_INTEGER, .width = 3},
        {IR_INTEGER, .width = 4},  {IR_INTEGER, .width = 33},  {IR_INTEGER, .width = 48},
        {IR_INTEGER, .width = 64}, {IR_INTEGER, .width = 128}, {IR_FLOAT, .width = 16},
        {IR_FLOAT, .width = 32},   {IR_FLOAT, .width = 64}};
    IrShape shape = ir_ops[op].shape;
    unsigned arity = shape == SHAPE_TERNARY ? 3 : 2;
    unsigned checked = 0;
    if (shape == SHAPE_UNARY || shape == SHAPE_CAST || shape == SHAPE_CLASSIFY)
        arity = 1;
    for (size_t in = 0; in < COUNT_OF(types); in++)
        for (size_t out = 0; out < COUNT_OF(types); out++)
            if ((shape != SHAPE_THREE_WAY || out % 3 == 1) && (types[in].width != 48 || op == OP_BSWAP) &&
                (types[out].width != 48 || op == OP_BSWAP))
                checked +=
                    check_variants((Operation){{.op = op, .type = types[out]}, types[in], arity, release});
    assert_true(checked > 0);
}

static unsigned stride = 1;

static void all_agree_on_each_operation(void **state) {
    (void)state;
    Arena lasting = {0};
    assert_true(optimizer_open(&optimizer, (OptConfig){0}, &lasting, &(Error){.arena = &lasting}));
    optimizer = optimizer_in_process(&optimizer);
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op += stride) {
        size_t folded_before = folded_rows;
        if (!lane_handles(op) || op == OP_FREM) /* the solver knows frem only as some function */
            continue;
        check_operation(op, IR_DEFAULT_RELEASE);
        /* The folder lacks the first two, and the third never has just one value. */
        if (folded_rows == folded_before && op != OP_USHL_SAT && op != OP_SSHL_SAT && op != OP_FMULADD)
            fail_msg("LLVM never folded %s", ir_ops[op].name);
    }
    check_operation(OP_MINNUM, 19);
    check_operation(OP_FADD, 16);
    arena_free(&lasting);
}

/* Given a number N, it checks only one operation in N. */
int main(int count, char **words) {
    stride = count > 1 ? (unsigned)strtoul(words[1], NULL, 10) : stride;
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_agree_on_each_operation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
