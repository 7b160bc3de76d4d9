/* The masks of shuffles. Most have a style that some fold, or some instruction, looks for. */
#include "gen/generator.h"

typedef enum {
    SELECT,
    SPLAT,
    REVERSE,
    ANY,
    ZIP,
    UNZIP,
    ROTATE,
    SWAP,
    REPEAT,
    CONCAT,
    PART,
    UPPER,
    SECOND,
    STYLES
} MaskStyle;

/* `repeat` does the same within each group of four lanes. `concat` widens, and `part` narrows. `upper` and
 * `second` are the steps of a reduction: they move the upper half, or the second lane, down, and leave the
 * rest poison. */
static const char *const names[STYLES] = {"select", "splat",  "reverse", "any",  "zip",   "unzip", "rotate",
                                          "swap",   "repeat", "concat",  "part", "upper", "second"};

int gen_find_mask_style(const char *name) {
    for (int style = 0; style < STYLES; style++)
        if (strcmp(name, names[style]) == 0)
            return style;
    return -1;
}

unsigned gen_mask_sources(Generator *generator, int style, unsigned count) {
    if (style < 0 && gen_chance(generator, 20))
        style = gen_chance(generator, 50) ? CONCAT : PART;
    if (style == CONCAT)
        return count > 2 ? (count + 1) / 2 : 1 + gen_below(generator, 2);
    return style == PART && 2 * count <= GEN_MAX_LANES ? 2 * count : count;
}

static MaskStyle draw_style(Generator *generator, unsigned count, unsigned from) {
    static const MaskStyle for_few[] = {SELECT, SELECT, SPLAT, REVERSE, ANY, ANY};
    if (count != from && gen_chance(generator, 60))
        return count > from ? CONCAT : PART;
    return count > 3 && gen_chance(generator, 60) ? gen_below(generator, CONCAT)
                                                  : for_few[gen_below(generator, COUNT_OF(for_few))];
}

IrRef gen_mask(Generator *generator, int style, unsigned count, unsigned from, bool two_sources) {
    IrLane lanes[GEN_MAX_LANES];
    style = style < 0 ? (int)draw_style(generator, count, from) : style;
    unsigned all = two_sources ? 2 * from : from;
    unsigned upper = gen_chance(generator, 35);
    unsigned distance = 1 + gen_below(generator, from);
    uint64_t group = rng_next(&generator->rng);
    for (unsigned lane = 0; lane < count; lane++) {
        unsigned side = gen_chance(generator, 50) ? from : 0;
        unsigned in_group = (unsigned)(group >> (4 * (lane % 4)));
        const unsigned indices[STYLES] = {
            [SELECT] = (lane % from) + side,
            [SPLAT] = upper ? distance - 1 : 0,
            [REVERSE] = from - 1 - (lane % from),
            [ANY] = gen_below(generator, all),
            [ZIP] = (lane / 2) + (upper * from / 2) + (lane % 2 * from),
            [UNZIP] = (2 * lane) + upper,
            [ROTATE] = lane + distance,
            [SWAP] = lane ^ (distance % from),
            [REPEAT] = (lane / 4 * 4) + (in_group % 4) + (in_group & 4 ? from : 0),
            [CONCAT] = lane,
            [PART] = lane + (upper * count),
            [UPPER] = lane + (from / 2),
            [SECOND] = 1,
        };
        bool is_padding = (style == CONCAT && lane >= all) || (style == UPPER && 2 * lane >= count) ||
                          (style == SECOND && lane);
        lanes[lane] = is_padding && !generator->divisor_depth ? (IrLane){.state = LANE_POISON}
                                                              : (IrLane){.bits = indices[style] % all};
    }
    if (!generator->divisor_depth && gen_chance(generator, generator->profile->holes ? 30 : 10))
        lanes[gen_hole_lane(generator, count)] = (IrLane){.state = LANE_POISON};
    return ir_add_constant(generator->function, ir_with_count(ir_integer(32), count), lanes);
}
