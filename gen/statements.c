/* What makes a function large. A statement is a production whose value nothing needs, so it is stored.
 * Statements stand at the top of the function, and wherever a branch or a loop has room for them. They use
 * each other's values, and change the favourite types as they go. */
#include "gen/generator.h"

enum { OTHER_TYPES = 30, OTHER_LANES = 25, STORED_IN_PLACE = 50, MOST_PRODUCTIONS = 6 };

static IrType choose_type(Generator *generator, IrType last) {
    if (last.kind && !gen_chance(generator, OTHER_TYPES))
        return last;
    unsigned lanes = generator->lanes;
    IrType type = gen_choose_types(generator);
    if (!gen_chance(generator, OTHER_LANES)) {
        generator->lanes = lanes;
        generator->hole_lane %= lanes;
        type.count = type.count ? lanes : 0;
    }
    return type.kind == IR_POINTER ? generator->integer : type;
}

static void store(Generator *generator, IrRef value) {
    IrType type = gen_type_of(generator, value);
    if (type.width % 8)
        value = gen_convert(generator, value, type = ir_with_count(ir_integer(32), type.count));
    gen_store(generator, value,
              generator->loop ? gen_element_address(generator, type)
                              : ir_add_argument(generator->function, gen_pointer_type(generator)));
}

static bool is_available(const Generator *generator, IrRef value) {
    for (size_t i = 0; i < generator->available.count; i++)
        if (generator->available.items[i] == value)
            return true;
    return false;
}

/* A value that outlives its loop is stored after it, as a reduction's is. */
static void store_waiting(Generator *generator) {
    for (size_t i = 0; i < generator->unstored.count; i++)
        if (is_available(generator, generator->unstored.items[i]))
            store(generator, generator->unstored.items[i]);
    generator->unstored.count = 0;
}

void gen_add_statements(Generator *generator, unsigned most) {
    if (!generator->statements)
        return;
    Generator before = *generator;
    IrType type = {0};
    for (unsigned left = gen_below(generator, most + 1); left && generator->statements; left--) {
        generator->statements--;
        type = choose_type(generator, type);
        generator->budget = 1 + gen_below(generator, MOST_PRODUCTIONS);
        generator->root = NULL;
        IrRef value = gen_themed(generator, type);
        if (generator->loop && generator->loop_arm_depth == generator->arm_depth &&
            !gen_chance(generator, STORED_IN_PLACE))
            VEC_PUSH(generator->function->owner->arena, &generator->unstored, value);
        else
            store(generator, value);
        if (!generator->loop)
            store_waiting(generator);
    }
    generator->budget = before.budget;
    generator->integer = before.integer;
    generator->floating = before.floating;
    generator->lanes = before.lanes;
    generator->hole_lane = before.hole_lane;
}
