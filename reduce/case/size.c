/* What "smaller" means. */
#include "reduce/case/reductions.h"

#include "ir/attachments.h"
#include "ir/float.h"

/* i8 reads best. Narrower types are no plainer, and often lead to other folds. */
static uint64_t width_cost(IrType type) {
    if (ir_is_aggregate(type) || type.kind == IR_POINTER || type.width <= 1)
        return 0;
    if (type.kind == IR_FLOAT)
        return type.width == 32 ? 1 : 2;
    return type.width == 8 ? 1 : 2U + type.width + (ir_count_ones(type.width) > 1 ? 8U : 0U);
}

static uint64_t object_cost(const IrCase *subject, const IrValue *value) {
    if (value->op != OP_ALLOCA && value->op != OP_GLOBAL)
        return 0;
    IrType held = value->op == OP_ALLOCA ? *value->element : subject->globals.items[value->immediate].type;
    return ir_allocation_size(&subject->layout, held) + ir_is_aggregate(held);
}

/* 0, then 1, then -1, then by the length and the number of ones; poison comes after all of those. */
static uint64_t lane_cost(IrType type, IrLane lane) {
    if (lane.state != LANE_DEFINED)
        return 8;
    if (type.kind == IR_FLOAT)
        return (lane.bits != 0) +
               (lane.bits && lane.bits != ir_float_bits(1, type.width) ? 1 + ir_count_ones(lane.bits) : 0U);
    bool negative = type.width > 1 && lane.bits & ir_sign_bit(type.width);
    IrBits magnitude = negative ? -lane.bits & ir_all_ones(type.width) : lane.bits;
    return magnitude <= 1 ? (uint64_t)magnitude + negative
                          : (2 * ir_bit_length(magnitude)) + ir_count_ones(magnitude) + negative;
}

static uint64_t promise_cost(const IrAttributes *attributes) {
    IrRows rows = attributes == &ir_no_attributes ? 0 : ir_rows_on((IrHolder){.attributes = attributes});
    return ir_count_ones(rows) + ir_count_ones(attributes->excluded_classes) +
           attributes->metadata_range_count + attributes->initialized_count;
}

static uint64_t effect_cost(const IrEffects *effects) {
    return effects
               ? ir_count_ones(effects->marks) + !!effects->forbidden + !!effects->hints + !!effects->traits
               : 0;
}

static void add_constant(CaseSize *size, const IrValue *constant, uint64_t *position) {
    size->parts[SIZE_CONSTANTS] += ir_is_uniform(constant) ? 0 : ir_lane_count(constant->type);
    for (unsigned lane = 0; lane < ir_lane_count(constant->type); lane++) {
        size->parts[SIZE_UNDEF] += constant->lanes[lane].state == LANE_UNDEF;
        uint64_t cost = lane_cost(ir_lane_type(constant->type, lane), constant->lanes[lane]);
        size->parts[SIZE_CONSTANTS] += cost;
        size->parts[SIZE_DISORDER] += cost * ++*position;
    }
}

static void add_instruction(CaseSize *size, const IrFunction *function, const IrValue *value,
                            unsigned release) {
    size->parts[SIZE_INSTRUCTIONS] +=
        4 + (value->op == OP_PHI || ir_op_has(value->op, TRAIT_TERMINATOR) ? value->link_count : 0);
    size->parts[SIZE_PROMISES] +=
        ir_count_ones(value->flags) + ir_count_ones(value->ordering) + effect_cost(value->effects);
    size->parts[SIZE_OPERATIONS] +=
        (32 * (uint64_t)value->op) +
        (value->op == OP_CALL ? 0 : ir_bit_length(value->immediate) + (value->immediate % 16));
    for (IrNodeKind kind = 0; kind < IR_NODE_KINDS; kind++)
        size->parts[SIZE_PROMISES] += value->nodes[kind] != 0;
    bool is_foldable = ir_is_pure(value);
    for (unsigned i = 0; i < value->operand_count; i++) {
        is_foldable &= ir_operand(function, value, i)->op == OP_CONSTANT;
        size->parts[SIZE_PROMISES] += promise_cost(ir_operand_attributes(value, i));
        size->parts[SIZE_OPERATIONS] += ir_is_instruction(ir_operand(function, value, i));
    }
    size->parts[SIZE_FOLDABLE] += is_foldable;
    if (ir_op_has(value->op, TRAIT_COMMUTATIVE) || ir_ops[value->op].shape == SHAPE_COMPARE)
        size->parts[SIZE_OPERATIONS] += ir_operand(function, value, 0)->op == OP_CONSTANT ? 16 : 0;
    const IrValue *mask =
        value->op == OP_SHUFFLE && release < IR_SINCE_POISON_MASK ? ir_operand(function, value, 2) : NULL;
    for (unsigned lane = 0; mask && lane < mask->type.count; lane++)
        size->parts[SIZE_UNDEF] += mask->lanes[lane].state == LANE_POISON;
}

/* Are they first used in another order than they are listed in? */
static bool arguments_out_of_order(const IrFunction *function) {
    IrRef next = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        for (unsigned i = 0; i < ir_value(function, ref)->operand_count; i++) {
            IrRef used = ir_value(function, ref)->operands[i];
            if (used > next && used < function->argument_count)
                return true;
            next += used == next && used < function->argument_count;
        }
    }
    return false;
}

CaseSize reduce_size(const IrCase *subject, unsigned release, bool prefers_arguments) {
    CaseSize size = {.parts = {[SIZE_INSTRUCTIONS] = subject->globals.count,
                               [SIZE_PROMISES] = (*subject->triple ? 1U : 0U) +
                                                 (*subject->layout_text ? 1U : 0U) +
                                                 (strchr(subject->layout_text, '-') ? 1U : 0U)}};
    size.parts[SIZE_DISORDER] = !reduce_has_plain_symbols(subject);
    for (size_t i = 0; i < subject->globals.count; i++)
        size.parts[SIZE_PROMISES] += subject->globals.items[i].initializer != NULL;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        uint64_t position = 0;
        size.parts[SIZE_ARGUMENTS] += function->argument_count;
        size.parts[SIZE_DISORDER] += f ? 0 : arguments_out_of_order(function);
        size.parts[SIZE_PROMISES] += promise_cost(&function->result_attributes) +
                                     effect_cost(&function->effects) + !!function->convention +
                                     !!function->personality;
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            size.parts[SIZE_PROMISES] += promise_cost(ir_attributes(value));
            if (value->op == OP_CONSTANT) {
                add_constant(&size, value, &position);
                continue;
            }
            size.parts[SIZE_LANES] += value->type.count == 1 ? 3 : value->type.count;
            size.parts[SIZE_WIDTHS] += width_cost(value->type) + object_cost(subject, value);
            if (ir_is_instruction(value))
                add_instruction(&size, function, value, release);
            for (unsigned i = 0; prefers_arguments && ir_is_pure(value) && i < value->operand_count; i++)
                size.parts[SIZE_FOLDABLE] += ir_operand(function, value, i)->op == OP_CONSTANT;
        }
    }
    return size;
}

int reduce_compare_sizes(const CaseSize *one, const CaseSize *other) {
    for (unsigned part = 0; part < SIZE_PARTS; part++)
        if (one->parts[part] != other->parts[part])
            return one->parts[part] < other->parts[part] ? -1 : 1;
    return 0;
}
