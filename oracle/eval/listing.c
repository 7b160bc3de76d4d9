/* Each operation is run on every combination of its operands' values, with the rows of a column holding the
 * combinations. The choices at freezes are counted through like the digits of a number, one run for each. */
#include "oracle/eval/listing.h"

#include "ir/lanes.h"
#include "oracle/eval/lane.h"

enum { MAX_WORK = 1 << 19, INSTRUCTION_WORK = ROWS };
enum { MAX_UNDEF_WIDTH = 8, MAX_VALUES = 1 << MAX_UNDEF_WIDTH, HASH_SLOTS = 4 * MAX_VALUES };
enum { MAX_OPERANDS = 3 };

/* What a use of one lane may see. */
typedef struct {
    IrBits *values;
    unsigned count;
    bool poison;
} LaneSet;

/* What a run returns, for one choice at each freeze. */
typedef VEC(const LaneSet *) ListedResults;

typedef struct {
    bool undefined; /* some choice reaches undefined behaviour */
    ListedResults results;
    /* Each lane has its own set. If lanes depend on the same pick, not every mix of them is possible, and
     * the listing says too much. */
    bool exact;
} Listing;

/* The choice at one lane of one freeze. */
typedef struct {
    unsigned taken, options;
} Digit;

typedef struct {
    const Pair *pair;
    const IrFunction *function;
    Arena *arena;
    Listing *listing;
    LaneSet **values;
    VEC(Digit) digits;
    size_t next_digit;
    unsigned work;
    bool failed;
} Lister;

/* Collects the distinct values of a set. */
typedef struct {
    IrBits values[MAX_VALUES];
    uint16_t slots[HASH_SLOTS]; /* indices into `values`, counted from 1 */
    unsigned count;
    bool poison;
} Collector;

static void collect(Lister *lister, Collector *collector, Sample sample) {
    lister->failed |=
        sample.state & STATE_UNCERTAIN && !(sample.state & STATE_POISON); /* a float's own choices */
    collector->poison |= sample.state & STATE_POISON;
    size_t slot = hash_mix((uint64_t)sample.bits) % HASH_SLOTS;
    while (collector->slots[slot] && collector->values[collector->slots[slot] - 1] != sample.bits)
        slot = (slot + 1) % HASH_SLOTS;
    if (sample.state || collector->slots[slot])
        return;
    lister->failed |= collector->count == MAX_VALUES;
    if (!lister->failed) {
        collector->values[collector->count++] = sample.bits;
        collector->slots[slot] = (uint16_t)collector->count;
    }
}

static LaneSet finish(Lister *lister, const Collector *collector) {
    return (LaneSet){ARENA_COPY(lister->arena, IrBits, collector->values, collector->count), collector->count,
                     collector->poison};
}

static unsigned size_of(LaneSet set) {
    return set.count + set.poison;
}

static Sample member(LaneSet set, unsigned index) {
    return index < set.count ? (Sample){.bits = set.values[index]} : (Sample){.state = STATE_POISON};
}

static void collect_all(Lister *lister, Collector *collector, LaneSet set) {
    for (unsigned i = 0; i < size_of(set); i++)
        collect(lister, collector, member(set, i));
}

static LaneSet set_of(Lister *lister, IrLane lane, unsigned width) {
    if (lane.state != LANE_UNDEF)
        return (LaneSet){ARENA_COPY(lister->arena, IrBits, &lane.bits, 1), lane.state == LANE_DEFINED,
                         lane.state == LANE_POISON};
    lister->failed |= width > MAX_UNDEF_WIDTH;
    LaneSet set = {.count = lister->failed ? 1 : 1U << width};
    set.values = ARENA_NEW(lister->arena, IrBits, set.count);
    for (unsigned i = 0; i < set.count; i++)
        set.values[i] = i;
    return set;
}

static LaneSet *sets_of(Lister *lister, const IrLane *lanes, IrType type) {
    LaneSet *sets = ARENA_NEW(lister->arena, LaneSet, ir_lane_count(type));
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        sets[lane] = set_of(lister, lanes[lane], ir_lane_type(type, lane).width);
    return sets;
}

static const LaneSet *operand_sets(Lister *lister, IrRef ref) {
    const IrValue *value = ir_value(lister->function, ref);
    return value->op == OP_CONSTANT ? sets_of(lister, value->lanes, value->type) : lister->values[ref];
}

static bool spend(Lister *lister, uint64_t work) {
    lister->failed |= work > MAX_WORK - lister->work;
    lister->work += lister->failed ? 0 : (unsigned)work;
    return !lister->failed;
}

/* The next combination in each row, counting on from `indices`, and round again after the last. */
static void lay_out_combinations(const LaneSet *in, unsigned count, unsigned *indices, Column *columns) {
    for (unsigned row = 0; row < ROWS; row++) {
        for (unsigned i = 0; i < count; i++)
            column_set(&columns[i], row, member(in[i], indices[i]));
        for (unsigned i = 0; i < count && ++indices[i] == size_of(in[i]); i++)
            indices[i] = 0;
    }
}

/* Has an operation on integers given every value of its type, and poison if it can? Then the other
 * combinations add nothing; unless one might be undefined, or there is an overflow bit to list too. */
static bool is_complete(const Collector *results, const LaneOperation *operation, const LaneSet *in,
                        unsigned count) {
    bool may_give_poison = operation->flags || ir_op_has(operation->op, TRAIT_SHIFTS);
    for (unsigned i = 0; i < count; i++)
        may_give_poison |= in[i].poison;
    return operation->type.kind == IR_INTEGER && operation->result_type.kind == IR_INTEGER &&
           !operation->overflow && !ir_op_has(operation->op, TRAIT_DIVIDES) &&
           results->count > ir_all_ones(operation->result_type.width) &&
           (results->poison || !may_give_poison);
}

/* `overflow` may be NULL. */
static LaneSet combine(Lister *lister, LaneOperation operation, const LaneSet *in, unsigned count,
                       LaneSet *overflow) {
    static const uint64_t no_choices[ROWS];
    uint64_t high[MAX_OPERANDS][ROWS];
    Column operands[MAX_OPERANDS];
    uint64_t total = 1;
    for (unsigned i = 0; i < MAX_OPERANDS; i++) {
        operands[i].high = operation.type.width > 64 ? high[i] : NULL;
        operation.in[i] = &operands[i < count ? i : 0];
        total *= i < count ? size_of(in[i]) : 1;
    }
    uint64_t result_high[ROWS] = {0};
    Column result = {.high = operation.result_type.width > 64 ? result_high : NULL};
    Column overflow_bit = {.high = NULL};
    uint8_t traps[ROWS] = {0};
    operation.out = &result;
    operation.overflow = overflow ? &overflow_bit : NULL;
    operation.traps = traps;
    operation.choices = no_choices;
    Collector results = {0};
    Collector overflow_bits = {0};
    unsigned indices[MAX_OPERANDS] = {0};
    for (uint64_t start = 0; start < total; start += ROWS) {
        if (is_complete(&results, &operation, in, count) || !spend(lister, ROWS))
            break;
        lay_out_combinations(in, count, indices, operands);
        lane_evaluate(&operation);
        for (unsigned row = 0; row < ROWS && start + row < total; row++) {
            collect(lister, &results, column_sample(&result, row));
            if (overflow)
                collect(lister, &overflow_bits, column_sample(&overflow_bit, row));
        }
    }
    lister->listing->undefined |= rows_union(traps) & TRAP_SURE;
    if (overflow) {
        *overflow = finish(lister, &overflow_bits);
        lister->listing->exact &= size_of(*overflow) == 1;
    }
    return finish(lister, &results);
}

static unsigned choose(Lister *lister, unsigned options) {
    if (lister->next_digit == lister->digits.count)
        VEC_PUSH(lister->arena, &lister->digits, (Digit){0, options});
    return lister->digits.items[lister->next_digit++].taken;
}

static LaneSet freeze(Lister *lister, LaneSet set, unsigned width) {
    if (set.poison)
        set = set_of(lister, (IrLane){.state = LANE_UNDEF}, width);
    return (LaneSet){.values = &set.values[choose(lister, set.count)], .count = 1};
}

/* What `selector` may choose from `count` sets; past the end there is poison. */
static LaneSet choose_among(Lister *lister, LaneSet selector, const LaneSet *options, unsigned count) {
    Collector collector = {.poison = selector.poison};
    for (unsigned i = 0; i < selector.count; i++)
        collect_all(lister, &collector,
                    selector.values[i] < count ? options[selector.values[i]] : (LaneSet){.poison = true});
    return finish(lister, &collector);
}

/* A reduction, or an operation that works lane by lane. `out` has all the lanes of the result. */
static LaneSet compute_lane(Lister *lister, const IrValue *value, const LaneSet *const *in, unsigned lane,
                            LaneSet *out) {
    IrType first = ir_operand(lister->function, value, 0)->type;
    LaneOperation operation = {.op = value->op,
                               .flags = value->flags,
                               .immediate = value->immediate,
                               .release = lister->pair->release,
                               .allows_any_nan = lister->pair->allows_any_nan,
                               .type = ir_with_count(first, 0),
                               .result_type = ir_lane_type(value->type, 0)};
    if (ir_ops[value->op].shape == SHAPE_REDUCE) {
        LaneSet so_far = in[0][0];
        operation.op = ir_op_underlying(value->op);
        for (unsigned i = 1; i < first.count && !lister->failed; i++)
            so_far = combine(lister, operation, (LaneSet[]){so_far, in[0][i]}, 2, NULL);
        return so_far;
    }
    lister->failed |= !lane_handles(value->op);
    if (lister->failed || lane >= ir_lane_count(first)) /* an overflow bit, listed with its sum */
        return out[lane];
    LaneSet operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = in[i][lane];
    bool overflows = ir_ops[value->op].shape == SHAPE_OVERFLOW;
    return combine(lister, operation, operands, value->operand_count,
                   overflows ? &out[ir_lane_count(first) + lane] : NULL);
}

static LaneSet list_lane(Lister *lister, const IrValue *value, const LaneSet *const *in, unsigned lane,
                         LaneSet *out) {
    IrType first = ir_operand(lister->function, value, 0)->type;
    IrLaneOrigin origin =
        ir_moves_lanes(value) ? ir_lane_origin(lister->function, value, lane) : (IrLaneOrigin){0};
    if (origin.is_missing)
        return set_of(
            lister,
            (IrLane){.state = lister->pair->release < IR_SINCE_POISON_MASK ? LANE_UNDEF : LANE_POISON},
            first.width);
    if (ir_moves_lanes(value))
        return in[origin.operand][origin.lane];
    switch (ir_ops[value->op].shape) {
    case SHAPE_SELECT:
        lister->listing->exact &= first.count || ir_lane_count(value->type) == 1 || size_of(in[0][0]) == 1;
        return choose_among(lister, in[0][first.count ? lane : 0], (LaneSet[]){in[2][lane], in[1][lane]}, 2);
    case SHAPE_EXTRACT_ELEMENT:
        return choose_among(lister, in[1][0], in[0], first.count);
    case SHAPE_INSERT_ELEMENT: {
        LaneSet *options = ARENA_NEW(lister->arena, LaneSet, first.count);
        for (unsigned i = 0; i < first.count; i++)
            options[i] = i == lane ? in[1][0] : in[0][lane];
        lister->listing->exact &= size_of(in[2][0]) == 1;
        return choose_among(lister, in[2][0], options, first.count);
    }
    default:
        if (value->op == OP_FREEZE)
            return freeze(lister, in[0][lane], ir_lane_type(first, lane).width);
        return compute_lane(lister, value, in, lane, out);
    }
}

static bool demand_defined(Lister *lister, LaneSet set) {
    lister->listing->undefined |= set.poison || set.count != 1;
    return !lister->listing->undefined;
}

static LaneSet *with_attributes(Lister *lister, const IrAttributes *attributes, IrType type,
                                const LaneSet *in) {
    LaneSet *sets = ARENA_COPY(lister->arena, LaneSet, in, ir_lane_count(type));
    lister->failed |=
        attributes->excluded_classes || attributes->metadata_range_count || attributes->marks & IR_RETURNED;
    for (unsigned lane = 0; !lister->failed && lane < ir_lane_count(type); lane++) {
        if (attributes->marks & IR_HAS_RANGE) {
            IrRange range = attributes->range;
            Collector collector = {.poison = sets[lane].poison};
            for (unsigned i = 0; i < sets[lane].count; i++) {
                IrBits bits = sets[lane].values[i];
                bool inside = range.low <= range.high ? bits >= range.low && bits < range.high
                                                      : bits >= range.low || bits < range.high;
                collect(lister, &collector, (Sample){bits, !inside});
            }
            sets[lane] = finish(lister, &collector);
        }
        if (attributes->marks & IR_NOUNDEF)
            demand_defined(lister, sets[lane]);
    }
    return sets;
}

static void list_instruction(Lister *lister, IrRef ref, uint32_t from) {
    const IrValue *value = ir_value(lister->function, ref);
    const LaneSet **in = ARENA_NEW(lister->arena, const LaneSet *, value->operand_count + MAX_OPERANDS);
    lister->failed |= value->flags & IR_MATH_FLAGS && !lane_handles(value->op);
    for (unsigned i = 0; value->op != OP_PHI && i < value->operand_count; i++)
        in[i] = with_attributes(lister, ir_operand_attributes(value, i),
                                ir_operand(lister->function, value, i)->type,
                                operand_sets(lister, value->operands[i]));
    const LaneSet *incoming = value->op == OP_PHI ? operand_sets(lister, ir_incoming(value, from)) : NULL;
    LaneSet *out = ARENA_NEW(lister->arena, LaneSet, ir_lane_count(value->type));
    for (unsigned lane = 0; !lister->failed && lane < ir_lane_count(value->type); lane++)
        out[lane] = incoming ? incoming[lane] : list_lane(lister, value, in, lane, out);
    if (!lister->failed && value->op == OP_ASSUME && demand_defined(lister, in[0][0]))
        lister->listing->undefined = !in[0][0].values[0];
    lister->values[ref] = with_attributes(lister, ir_attributes(value), value->type, out);
}

/* The next block, or IR_NONE. */
static uint32_t list_terminator(Lister *lister, const IrValue *last) {
    const IrFunction *function = lister->function;
    const LaneSet *operand = last->operand_count ? operand_sets(lister, last->operands[0]) : NULL;
    lister->listing->undefined |=
        last->op == OP_UNREACHABLE || (last->op == OP_RET && function->effects.marks & IR_NORETURN);
    if (last->op == OP_RET)
        VEC_PUSH(lister->arena, &lister->listing->results,
                 with_attributes(lister, &function->result_attributes, function->result, operand));
    if (!last->link_count || lister->failed || (operand && !demand_defined(lister, *operand)))
        return IR_NONE;
    for (unsigned i = 1; operand && i < last->link_count; i++)
        if (operand->values[0] == (last->op == OP_SWITCH ? ir_operand(function, last, i)->lanes[0].bits : 0))
            return last->links[i];
    return last->links[0];
}

static void list_run(Lister *lister, const Input *input) {
    const IrFunction *function = lister->function;
    const IrLane *lanes = input->arguments;
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        lister->values[ref] = with_attributes(lister, ir_attributes(argument), argument->type,
                                              sets_of(lister, lanes, argument->type));
        lanes += ir_lane_count(argument->type);
    }
    for (uint32_t from = IR_NONE, block = 0; block != IR_NONE;) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        for (size_t i = 0; i < instructions->count; i++) {
            if (lister->listing->undefined || !spend(lister, INSTRUCTION_WORK))
                return;
            if (i + 1 < instructions->count)
                list_instruction(lister, instructions->items[i], from);
        }
        from = block;
        block = list_terminator(lister, ir_terminator(function, block));
    }
}

/* Moves on to the next way to choose at the freezes. False after the last. */
static bool count_on(Lister *lister) {
    for (; lister->digits.count; lister->digits.count--) {
        Digit *last = &lister->digits.items[lister->digits.count - 1];
        if (++last->taken < last->options)
            return true;
    }
    return false;
}

static bool list_side(const Pair *pair, Side side, const Input *input, Arena *arena, Listing *listing) {
    const IrFunction *function = ir_entry(pair->sides[side]);
    *listing = (Listing){.exact = true};
    if (pair->has_loops || pair->has_pointers || pair->sides[side]->functions.count > 1)
        return false;
    Lister lister = {.pair = pair,
                     .function = function,
                     .arena = arena,
                     .listing = listing,
                     .values = ARENA_NEW(arena, LaneSet *, function->values.count)};
    do {
        lister.next_digit = 0;
        list_run(&lister, input);
    } while (!lister.failed && !listing->undefined && count_on(&lister));
    return !lister.failed;
}

static bool covers(const LaneSet *source, const LaneSet *target, unsigned count) {
    for (unsigned lane = 0; lane < count; lane++) {
        bool covered = !target[lane].poison && target[lane].count <= source[lane].count;
        for (unsigned t = 0; covered && t < target[lane].count; t++) {
            covered = false;
            for (unsigned s = 0; !covered && s < source[lane].count; s++)
                covered = source[lane].values[s] == target[lane].values[t];
        }
        if (!covered && !source[lane].poison)
            return false;
    }
    return true;
}

ListingAnswer listing_compare(const Pair *pair, const Input *input, Arena *arena) {
    Listing source;
    Listing target;
    if (!list_side(pair, SOURCE, input, arena, &source))
        return LISTING_UNDECIDED;
    if (source.undefined)
        return source.exact ? LISTING_ALLOWS : LISTING_UNDECIDED;
    if (!list_side(pair, TARGET, input, arena, &target))
        return LISTING_UNDECIDED;
    unsigned count = ir_lane_count(ir_entry(pair->sides[SOURCE])->result);
    bool allowed = !target.undefined;
    for (size_t t = 0; allowed && t < target.results.count; t++) {
        allowed = false;
        for (size_t s = 0; !allowed && s < source.results.count; s++)
            allowed = covers(source.results.items[s], target.results.items[t], count);
    }
    if (allowed)
        return source.exact ? LISTING_ALLOWS : LISTING_UNDECIDED;
    return target.exact ? LISTING_REFUTES : LISTING_UNDECIDED;
}

bool listing_find_excess(const Pair *pair, const Input *input, unsigned *lane, IrLane *value, Arena *arena) {
    Listing source;
    Listing target;
    if (!list_side(pair, SOURCE, input, arena, &source) || !list_side(pair, TARGET, input, arena, &target) ||
        source.undefined || !target.exact)
        return false;
    for (size_t t = 0; t < target.results.count; t++) {
        for (unsigned k = 0; k < ir_lane_count(ir_entry(pair->sides[SOURCE])->result); k++) {
            LaneSet all = target.results.items[t][k];
            for (unsigned i = 0; i < (all.poison ? 1 : all.count); i++) {
                LaneSet one = all.poison ? all : (LaneSet){.values = &all.values[i], .count = 1};
                bool is_covered = false;
                for (size_t s = 0; s < source.results.count; s++)
                    is_covered |= covers(&source.results.items[s][k], &one, 1);
                if (!is_covered) {
                    *lane = k;
                    *value = all.poison ? (IrLane){.state = LANE_POISON} : (IrLane){.bits = all.values[i]};
                    return true;
                }
            }
        }
    }
    return false;
}
