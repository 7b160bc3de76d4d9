/* Changing a type throughout a case. Constants, masks and indices are carried along. */
#include "ir/retype.h"

#include "ir/edit.h"
#include "ir/float.h"

static bool changes_lanes(const IrRetyping *change, IrType type) {
    bool is_number = type.kind == IR_INTEGER || type.kind == IR_FLOAT;
    return type.count == change->from_count && (type.count ? ir_is_vector(type) : change->count && is_number);
}

static IrType changed_type(const IrRetyping *change, IrType type, Arena *arena) {
    if (type.kind == IR_STRUCT) {
        IrType *members = ARENA_NEW(arena, IrType, type.count);
        for (unsigned i = 0; i < type.count; i++)
            members[i] = changed_type(change, type.members[i], arena);
        type.members = members;
    } else if (type.kind != IR_ARRAY) {
        if (changes_lanes(change, type))
            type.count = change->count;
        if (type.kind == change->kind && type.width > 1 &&
            (!change->from_width || type.width == change->from_width))
            type.width = (uint16_t)(change->from_width ? change->width : (type.width + 1U) / 2);
    }
    return type;
}

/* What is near the sign bit, the width or half of either stays so. The rest keep their value if it fits. */
static IrBits carried(IrBits bits, unsigned from, unsigned to) {
    const IrBits landmarks[][2] = {{0, 0},
                                   {ir_sign_bit(from), ir_sign_bit(to)},
                                   {from, to},
                                   {ir_sign_bit(from) >> 1, ir_sign_bit(to) >> 1},
                                   {(IrBits)1 << (from / 2), (IrBits)1 << (to / 2)}};
    for (size_t i = 0; i < COUNT_OF(landmarks); i++) {
        IrSigned distance = ir_signed((bits - landmarks[i][0]) & ir_all_ones(from), from);
        if (distance >= -2 && distance <= 2)
            return (landmarks[i][1] + (IrBits)distance) & ir_all_ones(to);
    }
    IrSigned value = ir_signed(bits, from);
    if (to > from || ir_signed(bits & ir_all_ones(to), to) == value)
        return (IrBits)value & ir_all_ones(to);
    return ir_count_ones(bits) == 1 || ir_count_ones(-bits & ir_all_ones(from)) == 1
               ? (value < 0 ? -(IrBits)4 : 4) & ir_all_ones(to)
               : bits & ir_all_ones(to);
}

static IrLane changed_lane(IrLane lane, IrType from, IrType to, bool is_amount) {
    if (lane.state != LANE_DEFINED || from.width == to.width)
        return lane;
    if (from.kind == IR_FLOAT)
        return (IrLane){.bits = ir_float_bits(ir_float_value((uint64_t)lane.bits, from.width), to.width)};
    bool middling = is_amount && lane.bits > 2 && lane.bits < from.width - 2U;
    return (IrLane){.bits = middling ? 1 + ((lane.bits - 1) * (to.width - 1U) / from.width)
                                     : carried(lane.bits, from.width, to.width)};
}

static void change_lanes(const IrRetyping *change, IrType from, IrType to, const IrLane *old, IrLane *lanes,
                         bool is_amount) {
    for (unsigned i = 0; from.kind == IR_STRUCT && i < from.count; i++) {
        change_lanes(change, from.members[i], to.members[i], old, lanes, is_amount);
        old += ir_lane_count(from.members[i]);
        lanes += ir_lane_count(to.members[i]);
    }
    for (unsigned lane = 0; from.kind != IR_STRUCT && lane < ir_lane_count(to); lane++) {
        unsigned kept = changes_lanes(change, from) ? change->kept[lane] : lane;
        lanes[lane] = changed_lane(old[kept], ir_lane_type(from, kept), ir_lane_type(to, lane), is_amount);
    }
}

static void change_constant(const IrRetyping *change, IrValue *constant, bool is_amount, Arena *arena) {
    IrType to = changed_type(change, constant->type, arena);
    IrLane *lanes = ARENA_NEW(arena, IrLane, ir_lane_count(to));
    change_lanes(change, constant->type, to, constant->lanes, lanes, is_amount);
    *constant = (IrValue){.op = OP_CONSTANT, .type = to, .lanes = lanes};
}

/* Where a lane of a vector of `count` ends up. One that is dropped counts as the first. */
static unsigned new_position(const IrRetyping *change, unsigned count, IrBits lane) {
    for (unsigned i = 0; count == change->from_count && i < change->count; i++)
        if (change->kept[i] == lane)
            return i;
    return count == change->from_count ? 0 : (unsigned)lane;
}

static void change_mask(const IrRetyping *change, IrValue *mask, unsigned count, Arena *arena) {
    IrRetyping lanes_only = *change;
    lanes_only.kind = IR_VOID;
    change_constant(&lanes_only, mask, false, arena);
    unsigned new_count = count == change->from_count ? change->count + !change->count : count;
    for (unsigned lane = 0; lane < ir_lane_count(mask->type); lane++)
        mask->lanes[lane].bits = (mask->lanes[lane].bits / count * new_count) +
                                 new_position(change, count, mask->lanes[lane].bits % count);
}

static void change_operands(const IrRetyping *change, const IrFunction *function, const IrValue *user) {
    Arena *arena = function->owner->arena;
    for (unsigned i = 0; i < user->operand_count; i++) {
        IrValue *operand = ir_operand(function, user, i);
        unsigned count = ir_operand(function, user, 0)->type.count;
        bool is_index =
            (user->op == OP_EXTRACT_ELEMENT || user->op == OP_INSERT_ELEMENT) && i + 1 == user->operand_count;
        if (operand->op != OP_CONSTANT)
            continue;
        /* The first operand changes last, since the others need its old type. */
        if (user->op == OP_SHUFFLE && i == 2)
            change_mask(change, operand, count, arena);
        else if (is_index)
            operand->lanes[0].bits = operand->lanes[0].bits < count
                                         ? new_position(change, count, operand->lanes[0].bits)
                                         : operand->lanes[0].bits;
        else if (i && user->op != OP_GEP && !(i == 2 && ir_op_has(user->op, TRAIT_MEMORY))) /* not a length */
            change_constant(change, operand,
                            ir_op_has(user->op, TRAIT_SHIFTS) ||
                                (i == 2 && ir_ops[user->op].shape == SHAPE_TERNARY),
                            arena);
    }
    if (user->operand_count && ir_operand(function, user, 0)->op == OP_CONSTANT)
        change_constant(change, ir_operand(function, user, 0), false, arena);
}

static void change_attributes(IrAttributes *attributes, IrType from, IrType to) {
    if (!attributes || from.width == to.width)
        return;
    attributes->range = (IrRange){carried(attributes->range.low, from.width, to.width),
                                  carried(attributes->range.high, from.width, to.width)};
    attributes->metadata_range_count = 0;
}

/* The operand that an instruction has come down to, now that its types have changed; or IR_NONE. */
static IrRef trivial_result(const IrFunction *function, const IrValue *value) {
    IrShape shape = ir_ops[value->op].shape;
    IrType first = value->operand_count ? ir_operand(function, value, 0)->type : (IrType){0};
    if (shape == SHAPE_CAST || shape == SHAPE_BITCAST || shape == SHAPE_REDUCE ||
        shape == SHAPE_EXTRACT_ELEMENT)
        return ir_type_equal(first, value->type) ? value->operands[0] : IR_NONE;
    if (shape == SHAPE_SHUFFLE && !first.count && !value->type.count)
        return value->operands[ir_operand(function, value, 2)->lanes[0].bits != 0];
    return shape == SHAPE_INSERT_ELEMENT && !first.count ? value->operands[1] : IR_NONE;
}

static void change_function(const IrRetyping *change, IrFunction *function) {
    Arena *arena = function->owner->arena;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        change_operands(change, function, ir_value(function, ref));
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        IrValue *value = ir_value(function, ref);
        IrType type = value->op == OP_CONSTANT ? value->type : changed_type(change, value->type, arena);
        change_attributes(value->attributes, value->type, type);
        value->type = type;
    }
    change_attributes(&function->result_attributes, function->result,
                      changed_type(change, function->result, arena));
    function->result = changed_type(change, function->result, arena);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        IrRef result = trivial_result(function, ir_value(function, ref));
        if (result != IR_NONE) {
            ir_replace_uses(function, ref, result);
            ir_remove(function, ref);
        }
    }
}

void ir_retype(const IrCase *subject, const IrRetyping *change) {
    for (size_t f = 0; f < subject->functions.count; f++)
        if (!ir_is_builtin(subject->functions.items[f]))
            change_function(change, subject->functions.items[f]);
}
