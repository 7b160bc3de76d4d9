/* Constants. Within a production they are functions of its seed and the lane, so that S and W-S, or C and ~C,
 * fit together in every lane. D is often a neighbour of C. */
#include "gen/generator.h"
#include "ir/float.h"

#include <math.h>

typedef enum {
    C,
    D,
    E,
    NOT_C,
    S,
    T,
    WIDTH_MINUS_S,
    WIDTH,
    WIDTH_MINUS_1,
    HALF,
    BIT,
    LOW,
    SMALL,
    MIN,
    MAX,
    LINEAR,
    FRESH,
    UNDEF,
    HOLE
} Constant;

/* S and T are shift amounts, BIT is 1 << T, and LOW has the S lowest bits. N is small, and H is half the
 * width. L grows by C from one arm of a switch to the next, and K is another constant each time. */
static const char *const names[] = {"C",   "D",   "E", "~C",  "S",   "T", "W-S", "W",     "W-1", "H",
                                    "BIT", "LOW", "N", "MIN", "MAX", "L", "K",   "undef", "U"};

bool gen_find_constant(const char *name, unsigned *constant) {
    for (*constant = 0; *constant < COUNT_OF(names); ++*constant)
        if (strcmp(name, names[*constant]) == 0)
            return true;
    return false;
}

static IrBits corner(Rng *rng, unsigned width) {
    IrBits sign = ir_sign_bit(width);
    IrBits bit = (IrBits)1 << rng_below(rng, width);
    IrBits small = rng_below(rng, 7) + 2;
    IrBits anything = rng_next(rng);
    anything |= width > 64 ? anything << 64 : 0;
    const IrBits corners[] = {0,    1,        1,     ~(IrBits)0, ~(IrBits)0,    2,
                              sign, sign - 1, bit,   bit,        bit - 1,       -bit,
                              ~bit, small,    small, -small,     anything % 64, anything};
    return corners[rng_below(rng, COUNT_OF(corners))];
}

static IrBits neighbour(Rng *rng, IrBits bits) {
    const IrBits neighbours[] = {bits, bits, bits + 1, bits - 1, -bits, ~bits, bits << 1, bits >> 1};
    return neighbours[rng_below(rng, COUNT_OF(neighbours))];
}

IrBits gen_number(Generator *generator, unsigned width) {
    return corner(&generator->rng, width) & ir_all_ones(width);
}

static unsigned shift_amount(Rng *rng, unsigned width) {
    unsigned any = 1 + rng_below(rng, width - 1);
    const unsigned amounts[] = {1, 1, 2, width - 1, width / 2, any, any, any};
    return amounts[rng_below(rng, COUNT_OF(amounts))] % width;
}

static IrBits integer_lane(const Generator *generator, Constant constant, unsigned width, uint64_t seed) {
    Rng rng = {seed};
    IrBits c = corner(&rng, width);
    if (generator->scope->earlier_constants && rng_percent(&rng, 25))
        c = neighbour(&rng, generator->constants.items[rng_below(&rng, generator->scope->earlier_constants)]);
    IrBits d = rng_percent(&rng, 40) ? neighbour(&rng, c) : corner(&rng, width);
    unsigned s = shift_amount(&rng, width);
    unsigned t = shift_amount(&rng, width);
    IrBits e = corner(&rng, width);
    const IrBits values[] = {[C] = c,
                             [D] = d,
                             [E] = e,
                             [NOT_C] = ~c,
                             [S] = s,
                             [T] = t,
                             [WIDTH_MINUS_S] = (width - s) % width,
                             [WIDTH] = width,
                             [WIDTH_MINUS_1] = width - 1,
                             [BIT] = (IrBits)1 << t,
                             [LOW] = ((IrBits)1 << s) - 1,
                             [HALF] = width / 2,
                             [SMALL] = 2 + (seed % 8),
                             [MIN] = ir_sign_bit(width),
                             [MAX] = ir_sign_bit(width) - 1,
                             [LINEAR] = d + (c * generator->arm)};
    return values[constant] & ir_all_ones(width);
}

bool gen_computes(IrOp op) {
    return op >= OP_ADD && op <= OP_XOR && op != OP_SDIV && op != OP_SREM && op != OP_ASHR;
}

static IrBits compute(IrOp op, IrBits left, IrBits right, unsigned width) {
    IrBits divisor = right + !right;
    const IrBits results[] = {[OP_ADD] = left + right,
                              [OP_SUB] = left - right,
                              [OP_MUL] = left * right,
                              [OP_UDIV] = left / divisor,
                              [OP_UREM] = left % divisor,
                              [OP_SHL] = right < width ? left << right : 0,
                              [OP_LSHR] = right < width ? left >> right : 0,
                              [OP_AND] = left & right,
                              [OP_OR] = left | right,
                              [OP_XOR] = left ^ right};
    return results[op] & ir_all_ones(width);
}

static IrBits integer_of(const Generator *generator, const Pattern *pattern, unsigned width, uint64_t seed) {
    if (pattern->kind == PATTERN_COMPUTED)
        return compute(pattern->ops.items[0], integer_of(generator, pattern->operands.items, width, seed),
                       integer_of(generator, &pattern->operands.items[1], width, seed), width);
    if (pattern->kind == PATTERN_NUMBER)
        return pattern->integer & ir_all_ones(width);
    return integer_lane(generator, pattern->constant < FRESH ? pattern->constant : C, width, seed);
}

static IrBits float_lane(const Pattern *pattern, unsigned width, uint64_t seed) {
    static const double numbers[] = {0, 0, 0, 1, 1, 2, 0.5, 3, 0.1, 255, INFINITY, NAN};
    Rng rng = rng_stream(seed, seed % 3 ? pattern->constant : 0);
    uint64_t sign = rng_percent(&rng, 40) ? ir_float_sign(width) : 0;
    if (pattern->kind == PATTERN_NUMBER) /* a zero may have either sign */
        return ir_float_bits(pattern->real, width) | (pattern->real == 0 ? sign : 0);
    const uint64_t extremes[] = {1, 2 * ir_float_quiet_bit(width), ir_float_infinity(width) - 1};
    if (rng_percent(&rng, 8))
        return extremes[rng_below(&rng, COUNT_OF(extremes))] | sign;
    return ir_float_bits(numbers[rng_below(&rng, COUNT_OF(numbers))], width) | sign;
}

static IrLane hole(Generator *generator) {
    return (IrLane){.state = gen_chance(generator, generator->profile->undef) ? LANE_UNDEF : LANE_POISON};
}

unsigned gen_hole_lane(Generator *generator, unsigned count) {
    return gen_chance(generator, 90) ? generator->hole_lane % count : gen_below(generator, count);
}

/* Most vectors are splats. The others differ in every lane, or have one lane that is an edge case. */
static IrRef make_constant(Generator *generator, const Pattern *pattern, IrType type, uint64_t seed) {
    IrLane lanes[GEN_MAX_LANES];
    unsigned count = ir_lane_count(type);
    bool splat = seed % 100 < (generator->scope->is_faithful ? 70 : 50);
    lanes[0] = (IrLane){0};
    for (unsigned lane = 0; lane < count; lane++) {
        if (splat && lane) {
            lanes[lane] = lanes[0];
            continue;
        }
        lanes[lane].state = LANE_DEFINED;
        uint64_t own = hash_combine(seed, splat ? 0 : lane);
        lanes[lane].bits = type.kind == IR_FLOAT ? float_lane(pattern, type.width, own)
                                                 : integer_of(generator, pattern, type.width, own);
    }
    if (count > 1 && gen_chance(generator, generator->scope->is_faithful ? 6 : 20)) {
        const IrBits edges[] = {
            0, 0, 0, 1, ir_all_ones(type.width), ir_sign_bit(type.width), type.width - 1U};
        IrBits edge = edges[gen_below(generator, COUNT_OF(edges))];
        lanes[gen_below(generator, count)].bits = edge;
    }
    for (unsigned lane = 0; generator->dividing && lane < count; lane++)
        lanes[lane].bits += !lanes[lane].bits;
    for (unsigned lane = 0; generator->shifting && lane < count; lane++)
        lanes[lane].bits %= type.width;
    if (count > 1 && !generator->divisor_depth && gen_chance(generator, generator->profile->holes)) {
        IrLane missing = hole(generator);
        lanes[gen_hole_lane(generator, count)] = missing;
    }
    if (type.kind == IR_INTEGER && pattern->kind == PATTERN_CONSTANT && pattern->constant <= E)
        VEC_PUSH(generator->function->owner->arena, &generator->constants,
                 (IrBits)ir_signed(lanes[0].bits, type.width));
    return ir_add_constant(generator->function, type, lanes);
}

IrRef gen_constant(Generator *generator, const Pattern *pattern, IrType type) {
    Constant constant = pattern->kind == PATTERN_CONSTANT ? pattern->constant : C;
    if (constant == UNDEF || constant == HOLE)
        return ir_add_uniform(generator->function, type,
                              constant == UNDEF ? (IrLane){.state = LANE_UNDEF} : hole(generator));
    if (type.kind == IR_POINTER)
        return ir_add_number(generator->function, type, 0);
    return make_constant(generator, pattern, type,
                         constant == FRESH ? rng_next(&generator->rng) : generator->scope->seed);
}

IrRef gen_any_constant(Generator *generator, IrType type) {
    if (type.kind == IR_POINTER) /* null would only make the case undefined */
        return gen_old_pointer(generator);
    Pattern any = {.kind = type.count && gen_chance(generator, 12) ? PATTERN_NUMBER : PATTERN_CONSTANT};
    return make_constant(generator, &any, type, rng_next(&generator->rng));
}
