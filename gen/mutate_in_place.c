/* Mutations that add no instruction: of operations, flags, operands, constants, promises and types. */
#include "gen/mutations.h"
#include "ir/float.h"
#include "ir/retype.h"

static bool takes_same_types(const IrOpInfo *one, const IrOpInfo *other) {
    return one->shape == other->shape && one->operand_kinds == other->operand_kinds &&
           one->result_kinds == other->result_kinds &&
           !((one->traits ^ other->traits) & (TRAIT_NARROWS | TRAIT_WIDENS));
}

/* The table lists related operations together, so a neighbour is the likeliest sibling. */
static bool use_sibling(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrValue *value = mutating_value(mutating);
    const IrOpInfo *old = &ir_ops[value->op];
    unsigned reach = gen_chance(generator, 55) ? 2 : IR_OP_COUNT;
    IrOp chosen = value->op;
    unsigned seen = 0;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT && old->shape <= SHAPE_REDUCE; op++) {
        bool is_near = op != value->op && op + reach >= value->op && op <= value->op + reach;
        if (is_near && takes_same_types(&ir_ops[op], old) && ir_ops[op].since <= generator->release &&
            !gen_below(generator, ++seen))
            chosen = op;
    }
    if (!seen)
        return false;
    *value = (IrValue){.op = chosen,
                       .type = value->type,
                       .operands = value->operands,
                       .operand_count = value->operand_count,
                       .flags = value->flags & ir_op_flags(chosen, value->type, generator->release),
                       .attributes = ir_op_is_intrinsic(chosen) ? value->attributes : NULL};
    return true;
}

static bool change_predicate(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrValue *value = mutating_value(mutating);
    if (value->op == OP_IS_FPCLASS)
        value->immediate ^= 1U << gen_below(generator, ir_count_ones(IR_CLASS_ALL));
    else if (value->op == OP_FCMP)
        value->immediate ^= 1U << gen_below(generator, 4);
    else if (value->op == OP_ICMP)
        value->immediate = gen_chance(generator, 30) ? ir_predicate_inverse(OP_ICMP, value->immediate)
                                                     : gen_below(generator, IR_ICMP_PREDICATES);
    return value->op == OP_IS_FPCLASS || ir_ops[value->op].shape == SHAPE_COMPARE;
}

/* With a flag that allows rewriting, no difference could be called wrong. */
static bool flip_flag(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrValue *value = mutating_value(mutating);
    IrFlags possible = (ir_op_flags(value->op, value->type, generator->release) &
                        ~(IrFlags)(IR_REWRITE_FLAGS | IR_INVOKED | IR_CLEANUP)) |
                       (value->flags & IR_REWRITE_FLAGS);
    for (unsigned skipped = gen_below(generator, ir_count_ones(possible)); skipped; skipped--)
        possible &= possible - 1;
    value->flags ^= possible & -possible;
    gen_drop_implied_flags(value);
    return possible;
}

static bool swap_operands(Mutating *mutating) {
    const IrFunction *function = mutating->generator.function;
    IrValue *value = mutating_value(mutating);
    unsigned first = value->op == OP_SELECT;
    if (value->op == OP_BR && value->link_count == 2) {
        uint32_t taken = value->links[0];
        value->links[0] = value->links[1];
        value->links[1] = taken;
        return true;
    }
    if (value->operand_count < 2 || value->op == OP_SWITCH ||
        !ir_type_equal(ir_operand(function, value, first)->type,
                       ir_operand(function, value, first + 1)->type))
        return false;
    IrRef left = value->operands[first];
    value->operands[first] = value->operands[first + 1];
    value->operands[first + 1] = left;
    return true;
}

/* A fold for `and` is often used for the select too, where it may let poison through. */
static bool toggle_logical(Mutating *mutating) {
    return gen_toggle_logical(mutating->generator.function, mutating->site);
}

/* NULL if the site has none. */
static IrValue *some_constant(Mutating *mutating) {
    const IrValue *user = mutating_value(mutating);
    IrValue *chosen = NULL;
    for (unsigned i = 0, seen = 0; i < user->operand_count; i++) {
        IrValue *operand = ir_operand(mutating->generator.function, user, i);
        if (operand->op == OP_CONSTANT &&
            (operand->type.kind == IR_INTEGER || operand->type.kind == IR_FLOAT) &&
            !gen_below(&mutating->generator, ++seen))
            chosen = operand;
    }
    return chosen;
}

static bool is_mask_of_site(const Mutating *mutating, const IrValue *constant) {
    const IrValue *user = mutating_value(mutating);
    return user->op == OP_SHUFFLE && constant == ir_operand(mutating->generator.function, user, 2);
}

static IrBits related_integer(Generator *generator, IrBits bits, unsigned width) {
    IrBits other = generator->constants.count
                       ? generator->constants.items[gen_below(generator, generator->constants.count)]
                       : 0;
    IrBits corner = gen_number(generator, width);
    IrBits bit = (IrBits)1 << gen_below(generator, width);
    const IrBits related[] = {bits + 1,
                              bits - 1,
                              -bits,
                              ~bits,
                              bits << 1,
                              bits >> 1,
                              bits ^ bit,
                              bits ^ ir_sign_bit(width),
                              other,
                              other + 1,
                              other - 1,
                              ~other,
                              -other,
                              width - other,
                              corner,
                              corner,
                              corner,
                              0,
                              1,
                              ir_sign_bit(width),
                              ir_sign_bit(width) - 1,
                              ~(IrBits)0,
                              width - 1U,
                              width};
    return related[gen_below(generator, COUNT_OF(related))] & ir_all_ones(width);
}

static IrBits related_float(Generator *generator, IrBits bits, IrType type) {
    const IrBits related[] = {bits ^ ir_float_sign(type.width), bits ^ ir_float_sign(type.width), bits + 1,
                              bits - 1};
    if (gen_chance(generator, 40))
        return related[gen_below(generator, COUNT_OF(related))] & ir_all_ones(type.width);
    return ir_value(generator->function, gen_any_constant(generator, ir_with_count(type, 0)))->lanes[0].bits;
}

/* Two constants become equal, or one the other's negation. */
static bool repeat_constant(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    const IrValue *constant = some_constant(mutating);
    const IrValue *model = NULL;
    for (IrRef ref = 0, seen = 0; constant && ref < generator->function->values.count; ref++) {
        const IrValue *other = ir_value(generator->function, ref);
        if (other != constant && other->op == OP_CONSTANT && ir_type_equal(other->type, constant->type) &&
            !gen_below(generator, ++seen))
            model = other;
    }
    if (!model || is_mask_of_site(mutating, constant))
        return false;
    IrType type = constant->type;
    bool negates = gen_chance(generator, 25);
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        IrLane copy = model->lanes[lane];
        if (negates && copy.state == LANE_DEFINED)
            copy.bits = type.kind == IR_FLOAT ? copy.bits ^ ir_float_sign(type.width)
                                              : -copy.bits & ir_all_ones(type.width);
        constant->lanes[lane] = copy;
    }
    return true;
}

/* In one lane, or in all. */
static bool change_constant(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    const IrValue *constant = some_constant(mutating);
    if (!constant)
        return false;
    IrType type = constant->type;
    IrLane *lanes = constant->lanes;
    const IrValue *user = mutating_value(mutating);
    bool is_mask = is_mask_of_site(mutating, constant);
    unsigned lane = gen_below(generator, ir_lane_count(type));
    IrLane changed = {0};
    if (is_mask)
        changed.bits = gen_below(generator, 2 * (size_t)ir_operand(generator->function, user, 0)->type.count);
    else
        changed.bits = type.kind == IR_FLOAT ? related_float(generator, lanes[lane].bits, type)
                                             : related_integer(generator, lanes[lane].bits, type.width);
    bool all = !is_mask && gen_chance(generator, 45);
    for (unsigned i = 0; i < ir_lane_count(type); i++)
        if (i == lane || (all && (lanes[i].state == LANE_DEFINED || !type.count)))
            lanes[i] = changed;
    return true;
}

static bool make_hole(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    const IrValue *constant = some_constant(mutating);
    if (!constant || (!constant->type.count && gen_chance(generator, 85)) || !generator->profile->holes)
        return false;
    bool is_mask = is_mask_of_site(mutating, constant);
    constant->lanes[gen_below(generator, ir_lane_count(constant->type))] = (IrLane){
        .state = !is_mask && gen_chance(generator, generator->profile->undef) ? LANE_UNDEF : LANE_POISON};
    return true;
}

/* Another value that is at hand, a constant, or a new argument. */
static bool change_operand(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    const IrValue *user = mutating_value(mutating);
    if (!user->operand_count || user->op == OP_SWITCH)
        return false;
    unsigned index = gen_below(generator, user->op == OP_SHUFFLE ? 2 : user->operand_count);
    IrRef *operand = &user->operands[index];
    IrType type = ir_value(generator->function, *operand)->type;
    generator->dividing = index && ir_op_has(user->op, TRAIT_DIVIDES);
    generator->shifting = index && ir_op_has(user->op, TRAIT_SHIFTS);
    mutating_look_around(mutating);
    unsigned way = gen_below(generator, 10);
    IrRef other =
        gen_choose_of_type(generator, way < 3 ? &generator->available : &generator->arguments, type);
    if (way >= 7 && gen_handles(type))
        other = gen_any_constant(generator, type);
    else if (way >= 5 || other == IR_NONE)
        other = ir_add_argument(generator->function, type);
    *operand = other;
    return true;
}

/* On an argument, on the result, or on a call. */
static bool change_promise(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrFunction *function = generator->function;
    const IrValue *value = mutating_value(mutating);
    IrRef holder = ir_op_is_intrinsic(value->op) && gen_chance(generator, 60) ? mutating->site : IR_NONE;
    for (unsigned i = 0; holder == IR_NONE && i < value->operand_count; i++)
        holder = value->operands[i] < function->argument_count ? value->operands[i] : holder;
    bool of_result = value->op == OP_RET && holder == IR_NONE;
    if (!of_result && holder == IR_NONE)
        return false;
    IrType type = of_result ? function->result : ir_value(function, holder)->type;
    if (!gen_handles(type))
        return false;
    IrAttributes *attributes =
        of_result ? &function->result_attributes : ir_edit_attributes(function, holder);
    if (gen_chance(generator, 45))
        attributes->marks ^= IR_NOUNDEF;
    else if (gen_chance(generator, 25))
        *attributes = ir_no_attributes;
    else
        gen_add_value_promise(generator, attributes, type, 100);
    return true;
}

bool mutating_calls_builtin(const IrCase *subject) {
    for (size_t f = 1; f < subject->functions.count; f++)
        if (ir_is_builtin(subject->functions.items[f]))
            return true;
    return false;
}

static bool change_width(Mutating *mutating) {
    static const unsigned widths[] = {8, 8, 16, 32, 64, 4, 2, 3, 7, 9, 33, 128};
    Generator *generator = &mutating->generator;
    IrType type = mutating_value(mutating)->type;
    unsigned width = type.kind == IR_FLOAT ? 16U << gen_below(generator, 3)
                                           : widths[gen_below(generator, COUNT_OF(widths))];
    if ((type.kind != IR_INTEGER && type.kind != IR_FLOAT) || type.width == 1 || type.width == width ||
        mutating_calls_builtin(generator->function->owner))
        return false;
    ir_retype(generator->function->owner,
              &(IrRetyping){.kind = type.kind,
                            .from_width = type.width,
                            .width = gen_chance(generator, 4) && type.kind == IR_INTEGER ? 1 : width});
    return true;
}

/* Scalars become vectors, and vectors scalars or other vectors. */
static bool change_lanes(Mutating *mutating) {
    static const unsigned counts[] = {2, 2, 2, 2, 4, 3, 1, 0};
    Generator *generator = &mutating->generator;
    IrType type = mutating_value(mutating)->type;
    IrRetyping change = {.from_count = type.count, .count = counts[gen_below(generator, COUNT_OF(counts))]};
    if (!gen_handles(type) || change.count == type.count || (!type.count && !generator->profile->vectors) ||
        mutating_calls_builtin(generator->function->owner))
        return false;
    for (IrRef ref = 0; !type.count && ref < generator->function->values.count; ref++)
        if (ir_is_vector(ir_value(generator->function, ref)->type))
            return false;
    for (unsigned lane = 0; type.count && lane < change.count; lane++)
        change.kept[lane] = lane % type.count;
    ir_retype(generator->function->owner, &change);
    return true;
}

/* A fold may be wrong only if several instructions have flags, or only if just one of them has. */
static bool redraw_flags(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    for (IrRef ref = 0; ref < generator->function->values.count; ref++) {
        IrValue *value = ir_value(generator->function, ref);
        if (!ir_is_pure(value))
            continue;
        value->flags &= IR_REWRITE_FLAGS;
        for (unsigned left = 1 + gen_below(generator, 3); left; left--)
            gen_add_flags(generator, ref);
        if (ir_op_is_intrinsic(value->op) && gen_handles(value->type))
            gen_add_value_promise(generator, ir_edit_attributes(generator->function, ref), value->type, 50);
        if (mutating->mutator->adds_fast_math)
            value->flags |=
                ir_op_flags(value->op, value->type, generator->release) & (IR_MATH_FLAGS | IR_REWRITE_FLAGS);
    }
    return true;
}

/* Scalars become vectors first. Then most of the constants get a hole, all in one lane or each in its own. */
static bool scatter_holes(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    if (!generator->profile->holes || (!mutating_value(mutating)->type.count && !change_lanes(mutating)))
        return false;
    IrLane hole = {.state = gen_chance(generator, generator->profile->undef) ? LANE_UNDEF : LANE_POISON};
    unsigned lane = gen_below(generator, GEN_MAX_LANES);
    bool is_one_lane = gen_chance(generator, 60);
    for (IrRef ref = 0; ref < generator->function->values.count; ref++) {
        const IrValue *user = ir_value(generator->function, ref);
        for (unsigned i = 0; ir_is_pure(user) && i < user->operand_count - (user->op == OP_SHUFFLE); i++) {
            const IrValue *operand = ir_operand(generator->function, user, i);
            if (operand->op == OP_CONSTANT && ir_is_vector(operand->type) && !operand->type.scalable &&
                !(i && ir_op_has(user->op, TRAIT_DIVIDES)) && gen_chance(generator, 60))
                operand->lanes[(is_one_lane ? lane : gen_below(generator, GEN_MAX_LANES)) %
                               operand->type.count] = hole;
        }
    }
    return true;
}

static const Mutation mutations[] = {
    {"all-flags", 6, redraw_flags, .near_weight = 22},
    {"all-holes", 3, scatter_holes, .near_weight = 14},
    {"sibling", 10, use_sibling, .near_weight = 6},
    {"predicate", 6, change_predicate, .near_weight = 4},
    {"flag", 16, flip_flag, .near_weight = 14},
    {"logical", 4, toggle_logical, .near_weight = 8},
    {"swap", 5, swap_operands, .near_weight = 3},
    {"constant", 14, change_constant, .near_weight = 16},
    {"same-constant", 6, repeat_constant, .near_weight = 4},
    {"hole", 5, make_hole, .near_weight = 6},
    {"operand", 10, change_operand, .near_weight = 3},
    {"promise", 4, change_promise, .near_weight = 8},
    {"width", 3, change_width, .near_weight = 5},
    {"lanes", 4, change_lanes, .near_weight = 8},
};

const Mutations mutate_in_place = {mutations, COUNT_OF(mutations)};
