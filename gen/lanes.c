/* The constructs that do the same scalar work on each lane of a vector. The work is made once and then
 * copied, with the next index in each extractelement, and now and then another constant. */
#include "gen/mutations.h"
#include "ir/edit.h"

/* The values from `first` up to `end` are the original; anything else is shared. */
static IrRef copy_for_lane(Generator *generator, IrRef ref, IrRef first, IrRef end, unsigned lane) {
    IrFunction *function = generator->function;
    IrValue value = ir_copy_value(ir_value(function, ref), function->owner->arena);
    if (ref < first || ref >= end || !ir_is_pure(&value) || ir_is_vector(value.type))
        return ref;
    for (unsigned i = 0; i < value.operand_count; i++) {
        IrValue operand = *ir_value(function, value.operands[i]);
        generator->dividing = i && ir_op_has(value.op, TRAIT_DIVIDES);
        generator->shifting = i && ir_op_has(value.op, TRAIT_SHIFTS);
        if (i && value.op == OP_EXTRACT_ELEMENT)
            value.operands[i] =
                ir_add_number(function, ir_integer(32), lane % ir_operand(function, &value, 0)->type.count);
        else if (operand.op == OP_CONSTANT && gen_handles(operand.type) && gen_chance(generator, 40))
            value.operands[i] = gen_any_constant(generator, operand.type);
        else
            value.operands[i] = copy_for_lane(generator, value.operands[i], first, end, lane);
    }
    generator->dividing = generator->shifting = false;
    if (gen_chance(generator, 15))
        value.flags = 0;
    IrRef copy = ir_add_value(function, value);
    ir_append(function, generator->block, copy);
    return copy;
}

/* Fills `values`, one for each lane. The original is left unused. */
static void make_lanes(Generator *generator, const Pattern *work, IrType type, unsigned count,
                       IrRef *values) {
    unsigned lanes = generator->lanes;
    unsigned budget = generator->budget;
    generator->lanes = count;
    generator->budget = budget > 0 && gen_chance(generator, 40);
    IrRef first = (IrRef)generator->function->values.count;
    IrRef original = gen_pattern(generator, work, type);
    IrRef end = (IrRef)generator->function->values.count;
    for (unsigned lane = 0; lane < count; lane++)
        values[lane] = copy_for_lane(generator, original, first, end, lane);
    generator->lanes = lanes;
    generator->budget = budget / 2;
}

/* (each work): a vector of the results. */
IrRef gen_each(Generator *generator, const Pattern *pattern, IrType type) {
    if (!type.count)
        return gen_value(generator, type);
    IrRef values[GEN_MAX_LANES];
    make_lanes(generator, pattern->operands.items, ir_with_count(type, 0), type.count, values);
    IrRef vector = ir_add_uniform(generator->function, type, (IrLane){.state = LANE_POISON});
    for (unsigned lane = 0; lane < type.count; lane++)
        vector = gen_emit(
            generator, OP_INSERT_ELEMENT, type,
            (IrRef[]){vector, values[lane], ir_add_number(generator->function, ir_integer(32), lane)}, 3);
    return vector;
}

/* (across work join): the results are joined one by one, with `v` for those so far and `e` for the next. */
IrRef gen_across(Generator *generator, const Pattern *pattern, IrType type) {
    enum { COUNT = 4 };
    if (type.count)
        return gen_value(generator, type);
    IrRef values[COUNT];
    make_lanes(generator, pattern->operands.items, type, COUNT, values);
    Rng same_join = generator->rng;
    size_t bound = generator->scope->bindings.count;
    for (unsigned lane = 1; lane < COUNT; lane++) {
        generator->rng = same_join;
        gen_bind(generator, 'v', values[0]);
        gen_bind(generator, 'e', values[lane]);
        values[0] = gen_pattern(generator, &pattern->operands.items[1], type);
        generator->scope->bindings.count = bound;
    }
    return values[0];
}
