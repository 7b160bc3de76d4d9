/* Constants. Within a production they are functions of its seed and the lane, so that S and W-S, or C and ~C,
 * fit together in every lane. D is often a neighbour of C. */
#include "gen/generator.h"
#include "ir/float.h"

#include <math.h>

typedef enum {
    C,
    D,
    NOT_C,
    S,
    T,
    WIDTH_MINUS_S,
    WIDTH,
    WIDTH_MINUS_1,
    BIT,
    LOW,
    ZERO,
    ONE,
    MINUS_ONE,
    UNDEF,
    HOLE
} Constant;

static const char *const names[] = {"C",   "D",   "~C", "S", "T",  "W-S",   "W", "W-1",
                                    "BIT", "LOW", "0",  "1", "-1", "undef", "U"};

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
    const IrBits values[] = {[C] = c,
                             [D] = d,
                             [NOT_C] = ~c,
                             [S] = s,
                             [T] = t,
                             [WIDTH_MINUS_S] = (width - s) % width,
                             [WIDTH] = width,
                             [WIDTH_MINUS_1] = width - 1,
                             [BIT] = (IrBits)1 << t,
                             [LOW] = ((IrBits)1 << s) - 1,
                             [ZERO] = 0,
                             [ONE] = 1,
                             [MINUS_ONE] = ~(IrBits)0};
    return values[constant] & ir_all_ones(width);
}

static IrBits float_lane(Constant constant, unsigned width, uint64_t seed) {
    static const double numbers[] = {0, 0, 0, 1, 1, 2, 0.5, 3, 0.1, 255, INFINITY, NAN};
    Rng rng = rng_stream(seed, constant == D && seed % 3 ? 1 : 0);
    uint64_t sign = rng_percent(&rng, 40) ? ir_float_sign(width) : 0;
    if (constant == ZERO)
        return sign;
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
static IrRef make_constant(Generator *generator, Constant constant, IrType type, uint64_t seed) {
    IrLane lanes[GEN_MAX_LANES] = {0};
    unsigned count = ir_lane_count(type);
    bool splat = seed % 100 < 55;
    for (unsigned lane = 0; lane < count; lane++) {
        uint64_t own = hash_combine(seed, splat ? 0 : lane);
        lanes[lane].bits = type.kind == IR_FLOAT ? float_lane(constant, type.width, own)
                                                 : integer_lane(generator, constant, type.width, own);
    }
    if (count > 1 && gen_chance(generator, 16)) {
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
    if (type.kind == IR_INTEGER && constant <= D)
        VEC_PUSH(generator->function->owner->arena, &generator->constants,
                 (IrBits)ir_signed(lanes[0].bits, type.width));
    return ir_add_constant(generator->function, type, lanes);
}

IrRef gen_constant(Generator *generator, unsigned constant, IrType type) {
    if (constant == UNDEF || constant == HOLE)
        return ir_add_uniform(generator->function, type,
                              constant == UNDEF ? (IrLane){.state = LANE_UNDEF} : hole(generator));
    return make_constant(generator, constant, type, generator->scope->seed);
}

IrRef gen_any_constant(Generator *generator, IrType type) {
    if (type.kind == IR_POINTER) /* null would only make the case undefined */
        return gen_old_pointer(generator);
    Constant constant = type.count && gen_chance(generator, 12) ? ZERO : C;
    return make_constant(generator, constant, type, rng_next(&generator->rng));
}
