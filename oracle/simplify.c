/* Making a counterexample plain: each lane in turn takes the first of a few simple values that still shows
 * the fault. So a lane stays undef or poison only if no simple value will do. */
#include "ir/float.h"
#include "oracle/check.h"

enum { MAX_LANES = 64, MAX_CANDIDATES = 24, MAX_PASSES = 3 };

static const double solver_share = 0.05; /* of the budget for one check */

typedef struct {
    IrLane lanes[MAX_CANDIDATES];
    unsigned count;
} Candidates;

static void offer(Candidates *candidates, IrType type, IrBits bits) {
    candidates->lanes[candidates->count++] =
        (IrLane){.bits = type.kind == IR_POINTER ? bits : bits & ir_all_ones(type.width)};
}

static Candidates candidates_for(const Input *input, IrType type, IrLane current) {
    Candidates candidates = {0};
    IrBits sign = ir_sign_bit(type.width);
    if (type.kind == IR_POINTER) {
        unsigned object = pointer_object(current.bits);
        if (object < input->world.object_count && object != OBJECT_NONE)
            offer(&candidates, type, pointer_make(object, input->world.objects[object].base));
        offer(&candidates, type, 0);
    } else if (type.kind == IR_FLOAT) {
        const double numbers[] = {
            0, 1, -1, -0.0, 2, 0.5, __builtin_inf(), -__builtin_inf(), __builtin_nan("")};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            offer(&candidates, type, ir_float_bits(numbers[i], type.width));
    } else {
        const IrBits numbers[] = {0,
                                  1,
                                  ~(IrBits)0,
                                  2,
                                  ~(IrBits)1,
                                  3,
                                  4,
                                  sign,
                                  sign - 1,
                                  current.bits & -current.bits,
                                  current.bits & 15,
                                  current.bits & 255};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            offer(&candidates, type, numbers[i]);
    }
    if (current.state == LANE_UNDEF)
        candidates.lanes[candidates.count++] = (IrLane){.state = LANE_POISON};
    return candidates;
}

static bool shows_fault(Check *check, const Input *input, unsigned lane, IrLane value) {
    Input changed = *input;
    changed.arguments = ARENA_COPY(check->arena, IrLane, input->arguments, check->pair->lane_count);
    changed.arguments[lane] = value;
    return (value.state != LANE_POISON || check->pair->poison_inputs) && check_input(check, &changed);
}

static bool simplify_lane(Check *check, unsigned lane) {
    Input input = check->verdict.witness.input;
    Candidates candidates = candidates_for(&input, check->pair->lane_types[lane], input.arguments[lane]);
    for (unsigned i = 0;
         i < candidates.count && !ir_lanes_equal(&candidates.lanes[i], &input.arguments[lane], 1); i++)
        if (shows_fault(check, &input, lane, candidates.lanes[i]))
            return true;
    return false;
}

static bool uses(const IrValue *user, IrRef argument) {
    for (unsigned i = 0; user && i < user->operand_count; i++)
        if (user->operands[i] == argument)
            return true;
    return false;
}

/* An argument cannot matter if it promises nothing, and no instruction that ran looked at it. */
static bool is_ignored_by(const Trace *trace, const IrFunction *entry, IrRef argument) {
    for (size_t i = 0; i < trace->steps.count; i++)
        if (trace->steps.items[i].function == entry &&
            uses(ir_value(entry, trace->steps.items[i].ref), argument))
            return false;
    return !trace->cut_short && !(trace->function == entry && uses(trace->instruction, argument)) &&
           ir_attributes_equal(ir_attributes(ir_value(entry, argument)), &ir_no_attributes);
}

const bool *oracle_simplify(Oracle *oracle, Verdict *verdict, const OracleOptions *options, Arena *arena) {
    const Pair *pair = verdict->pair;
    Check check = {.oracle = oracle,
                   .options = options,
                   .pair = pair,
                   .arena = arena,
                   .seconds_left = options->seconds * solver_share,
                   .verdict = *verdict};
    unsigned count = pair->lane_count < MAX_LANES ? pair->lane_count : MAX_LANES;
    if (verdict->witness.input.world.seed) { /* a world of zeros, where callees do nothing */
        Input plain = verdict->witness.input;
        plain.world.seed = 0;
        check_input(&check, &plain);
    }
    for (unsigned pass = 0, changed = true; changed && pass < MAX_PASSES; pass++) {
        changed = false;
        for (unsigned lane = 0; lane < count; lane++)
            changed |= simplify_lane(&check, lane);
    }
    verdict->witness = check.verdict.witness;
    const IrFunction *entries[SIDES] = {ir_entry(pair->sides[SOURCE]), ir_entry(pair->sides[TARGET])};
    bool *ignored = ARENA_NEW(arena, bool, entries[SOURCE]->argument_count);
    for (IrRef ref = 0; ref < entries[SOURCE]->argument_count; ref++)
        ignored[ref] = is_ignored_by(&verdict->witness.traces[SOURCE], entries[SOURCE], ref) &&
                       is_ignored_by(&verdict->witness.traces[TARGET], entries[TARGET], ref);
    return ignored;
}
