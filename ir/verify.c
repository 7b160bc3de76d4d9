/* The rules of each shape's types, of what a release has, and of SSA form. */
#include "ir/verify.h"

#include "ir/atomics.h"
#include "ir/attachments.h"
#include "ir/cfg.h"

static bool is_boolean(IrType type, unsigned count) {
    return type.kind == IR_INTEGER && type.width == 1 && type.count == count;
}

static bool is_scalar(IrType type, IrKind kind) {
    return type.kind == kind && !type.count;
}

static bool operands_all_have(const IrFunction *function, const IrValue *value, unsigned first, IrType type) {
    for (unsigned i = first; i < value->operand_count; i++)
        if (!ir_type_equal(ir_operand(function, value, i)->type, type))
            return false;
    return true;
}

static bool mask_is_valid(const IrValue *mask, unsigned limit) {
    if (mask->op != OP_CONSTANT || mask->type.kind != IR_INTEGER || mask->type.width != 32 ||
        ir_has_lane(mask, LANE_UNDEF))
        return false;
    for (unsigned i = 0; i < mask->type.count; i++)
        if (mask->lanes[i].bits >= limit)
            return false;
    return mask->type.count > 0;
}

static bool cases_are_valid(const IrFunction *function, const IrValue *value) {
    for (unsigned i = 1; i < value->operand_count; i++) {
        const IrValue *label = ir_operand(function, value, i);
        if (!ir_has_lane(label, LANE_DEFINED))
            return false;
        for (unsigned j = 1; j < i; j++)
            if (ir_operand(function, value, j)->lanes[0].bits == label->lanes[0].bits)
                return false;
    }
    return value->link_count == value->operand_count;
}

static bool gep_is_valid(const IrFunction *function, const IrValue *value) {
    IrType stepped = *value->element;
    unsigned count = ir_operand(function, value, 0)->type.count;
    for (unsigned i = 1; i < value->operand_count; i++) {
        const IrValue *index = ir_operand(function, value, i);
        if (index->type.kind != IR_INTEGER || (count && index->type.count && index->type.count != count))
            return false;
        count = count ? count : index->type.count;
        if (i == 1)
            continue;
        bool is_field = index->type.width == 32 && ir_is_uniform(index) && ir_has_lane(index, LANE_DEFINED) &&
                        index->lanes[0].bits < stepped.count;
        if (stepped.kind == IR_STRUCT ? !is_field : stepped.kind != IR_ARRAY && !stepped.count)
            return false;
        stepped = ir_member(stepped, is_field ? (unsigned)index->lanes[0].bits : 0);
    }
    return value->type.count == count;
}

static bool call_is_valid(const IrFunction *function, const IrValue *call) {
    const IrFunction *callee = ir_callee(function, call);
    if (call->operand_count < callee->argument_count ||
        (call->operand_count > callee->argument_count && !callee->is_variadic) ||
        !ir_type_equal(call->type, callee->result))
        return false;
    if (strcmp(callee->name, IR_INDIRECT) == 0 &&
        (!callee->argument_count || !is_scalar(ir_value(callee, 0)->type, IR_POINTER)))
        return false;
    for (unsigned i = 0; i < callee->argument_count; i++)
        if (!ir_type_equal(ir_operand(function, call, i)->type, ir_value(callee, i)->type))
            return false;
    return true;
}

static bool types_fit_shape(const IrFunction *function, const IrValue *value) {
    IrType in[3] = {0};
    for (unsigned i = 0; i < 3 && i < value->operand_count; i++)
        in[i] = ir_operand(function, value, i)->type;
    IrType out = value->type;
    IrType member = {0};
    unsigned lane = 0;
    switch (ir_ops[value->op].shape) {
    case SHAPE_UNARY:
    case SHAPE_BINARY:
    case SHAPE_TERNARY:
    case SHAPE_PHI:
        return operands_all_have(function, value, 0, out) && (value->op != OP_BSWAP || out.width % 16 == 0);
    case SHAPE_COMPARE:
    case SHAPE_CLASSIFY:
        return operands_all_have(function, value, 0, in[0]) && is_boolean(out, in[0].count);
    case SHAPE_THREE_WAY:
        return ir_type_equal(in[0], in[1]) && out.count == in[0].count && out.width >= 2;
    case SHAPE_CAST:
        return out.count == in[0].count &&
               (!ir_op_has(value->op, TRAIT_NARROWS) || out.width < in[0].width) &&
               (!ir_op_has(value->op, TRAIT_WIDENS) || out.width > in[0].width);
    case SHAPE_OVERFLOW:
        return ir_type_equal(in[0], in[1]) && out.kind == IR_STRUCT && out.count == 2 &&
               ir_type_equal(out.members[0], in[0]) && is_boolean(out.members[1], in[0].count);
    case SHAPE_REDUCE:
        return ir_is_vector(in[0]) && ir_type_equal(out, ir_with_count(in[0], 0));
    case SHAPE_SELECT:
        return operands_all_have(function, value, 1, out) &&
               (is_boolean(in[0], 0) || (ir_is_vector(out) && is_boolean(in[0], out.count)));
    case SHAPE_BITCAST:
        return out.width && out.width * ir_lane_count(out) == in[0].width * ir_lane_count(in[0]) &&
               (out.kind == IR_POINTER) == (in[0].kind == IR_POINTER);
    case SHAPE_EXTRACT_ELEMENT:
        return ir_is_vector(in[0]) && ir_type_equal(out, ir_with_count(in[0], 0)) &&
               is_scalar(in[1], IR_INTEGER);
    case SHAPE_INSERT_ELEMENT:
        return ir_is_vector(out) && ir_type_equal(out, in[0]) &&
               ir_type_equal(in[1], ir_with_count(out, 0)) && is_scalar(in[2], IR_INTEGER);
    case SHAPE_SHUFFLE:
        return ir_is_vector(in[0]) && ir_type_equal(in[0], in[1]) &&
               ir_type_equal(out, ir_with_count(in[0], in[2].count)) &&
               (!out.scalable || !ir_operand(function, value, 2)->lanes->bits) &&
               mask_is_valid(ir_operand(function, value, 2), 2 * in[0].count);
    case SHAPE_EXTRACT_VALUE:
        return ir_find_member(in[0], value->links, value->link_count, &member, &lane) &&
               ir_type_equal(member, out);
    case SHAPE_INSERT_VALUE:
        return ir_find_member(in[0], value->links, value->link_count, &member, &lane) &&
               ir_type_equal(member, in[1]) && ir_type_equal(out, in[0]);
    case SHAPE_ASSUME:
        return is_boolean(in[0], 0);
    case SHAPE_LOAD:
        return is_scalar(in[0], IR_POINTER) && (!value->ordering || ir_can_be_atomic(value->type));
    case SHAPE_STORE:
        return is_scalar(in[1], IR_POINTER) && (!value->ordering || ir_can_be_atomic(in[0]));
    case SHAPE_GEP:
        return gep_is_valid(function, value);
    case SHAPE_FILL:
        return is_scalar(in[0], IR_POINTER) && ir_type_equal(in[1], ir_integer(8)) &&
               is_scalar(in[2], IR_INTEGER);
    case SHAPE_TRANSFER:
        return is_scalar(in[0], IR_POINTER) && is_scalar(in[1], IR_POINTER) && is_scalar(in[2], IR_INTEGER);
    case SHAPE_LIFETIME:
        return ir_operand(function, value, 0)->op == OP_ALLOCA;
    case SHAPE_CALL:
        return call_is_valid(function, value);
    case SHAPE_BRANCH:
        return value->link_count == value->operand_count + 1 &&
               (!value->operand_count || is_boolean(in[0], 0));
    case SHAPE_SWITCH:
        return !in[0].count && operands_all_have(function, value, 1, in[0]) &&
               cases_are_valid(function, value);
    case SHAPE_RETURN:
        return ir_type_equal(in[0], function->result);
    case SHAPE_INVOKE:
        return value->link_count == 2 && function->personality;
    case SHAPE_LANDINGPAD:
        return (value->operand_count || value->flags & IR_CLEANUP) && function->personality;
    case SHAPE_SCOPE:
        return value->nodes[IR_IN_SCOPES];
    case SHAPE_LEAF: /* a scalable constant can only be a splat */
        return !out.scalable || value->op != OP_CONSTANT || ir_is_uniform(value);
    case SHAPE_RESUME:
    case SHAPE_ALLOCA:
    case SHAPE_UNREACHABLE:
        break;
    }
    return true;
}

static bool range_fits(IrRange range, IrType type) {
    return type.kind == IR_INTEGER && range.low != range.high &&
           (range.low | range.high) <= ir_all_ones(type.width);
}

static bool attributes_fit(const IrAttributes *attributes, IrType type, unsigned release) {
    if (attributes == &ir_no_attributes)
        return true;
    for (IrRows rows = ir_rows_on((IrHolder){.attributes = attributes}); rows;)
        if (!ir_row_fits(ir_take_row(&rows), type, release))
            return false;
    if (attributes->marks & IR_HAS_RANGE && !range_fits(attributes->range, type))
        return false;
    if (attributes->marks & (IR_ZEROEXT | IR_SIGNEXT) && !is_scalar(type, IR_INTEGER))
        return false;
    for (unsigned i = 0; i < attributes->metadata_range_count; i++)
        if (!range_fits(attributes->metadata_ranges[i], type) ||
            (type.count && release < IR_SINCE_VECTOR_RANGE_METADATA))
            return false;
    return true;
}

/* What is wrong with the value by itself, or NULL. */
static const char *fault_in_value(const IrFunction *function, const IrValue *value, unsigned release) {
    const IrOpInfo *info = &ir_ops[value->op];
    if (release < info->since ||
        (release < IR_SINCE_OPAQUE_POINTERS && ir_type_contains(value->type, IR_POINTER)))
        return "this release does not have it";
    if (value->flags & ~(ir_op_flags(value->op, value->type, release) | IR_TAIL | IR_PROGRESS))
        return "it has a flag that it cannot have in this release";
    IrKind first = value->operand_count ? ir_operand(function, value, 0)->type.kind : IR_VOID;
    if ((first != IR_VOID && !((info->operand_kinds >> first) & 1)) ||
        !((info->result_kinds >> value->type.kind) & 1) || !types_fit_shape(function, value))
        return "its types do not fit";
    bool fit = attributes_fit(ir_attributes(value), value->type, release);
    for (unsigned i = 0; i < value->operand_count; i++)
        fit &= attributes_fit(ir_operand_attributes(value, i), ir_operand(function, value, i)->type, release);
    if (ir_attributes(value)->marks & IR_RETURNED)
        fit &= ir_type_equal(value->type, function->result);
    return fit ? NULL : "it has an attribute that it cannot have in this release";
}

static bool operands_dominate(const IrFunction *function, const IrCfg *cfg, const IrPlace *places,
                              IrRef user) {
    const IrValue *value = ir_value(function, user);
    for (unsigned i = 0; i < value->operand_count; i++) {
        if (!ir_is_instruction(ir_operand(function, value, i)))
            continue;
        IrPlace definition = places[value->operands[i]];
        IrPlace use = value->op == OP_PHI ? (IrPlace){value->links[i], IR_NONE} : places[user];
        if (definition.block == IR_NONE || !ir_cfg_dominates(cfg, definition.block, use.block) ||
            (definition.block == use.block && definition.index >= use.index))
            return false;
    }
    return true;
}

/* One entry for each edge, and the same value for edges from the same block. */
static bool phi_matches_edges(const IrFunction *function, const IrValue *phi, uint32_t block,
                              unsigned edge_count) {
    for (unsigned i = 0; i < phi->link_count; i++) {
        const IrValue *terminator = ir_terminator(function, phi->links[i]);
        const IrValue *value = ir_operand(function, phi, i);
        const IrValue *first = ir_value(function, ir_incoming(phi, phi->links[i]));
        int balance = 0;
        for (unsigned j = 0; j < terminator->link_count; j++)
            balance += terminator->links[j] == block;
        for (unsigned j = 0; j < phi->link_count; j++)
            balance -= phi->links[j] == phi->links[i];
        if (balance || !ir_same_operand(value, first))
            return false;
    }
    return edge_count && phi->link_count == edge_count;
}

static bool begins_with_landingpad(const IrFunction *function, uint32_t block) {
    const IrRef *ref = function->blocks.items[block].instructions.items;
    while (ir_value(function, *ref)->op == OP_PHI)
        ref++;
    return ir_value(function, *ref)->op == OP_LANDINGPAD;
}

/* An invoked call stands right before its terminator, whose second block alone is a landing pad. */
static bool handles_exceptions_properly(const IrFunction *function, uint32_t block) {
    const IrRefs *list = &function->blocks.items[block].instructions;
    const IrValue *last = ir_terminator(function, block);
    bool is_proper = last->op != OP_INVOKE || list->count > 1;
    for (size_t i = 0; i + 1 < list->count; i++)
        is_proper &= !(ir_value(function, list->items[i])->flags & IR_INVOKED) !=
                     (last->op == OP_INVOKE && i + 2 == list->count);
    for (unsigned i = 0; i < last->link_count; i++)
        is_proper &= begins_with_landingpad(function, last->links[i]) == (last->op == OP_INVOKE && i);
    return is_proper;
}

static bool verify_blocks(const IrFunction *function, Error *error) {
    unsigned *edge_counts = ARENA_NEW(error->arena, unsigned, function->blocks.count);
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        if (!function->blocks.items[block].instructions.count ||
            !ir_op_has(ir_terminator(function, block)->op, TRAIT_TERMINATOR))
            return FAIL(error, "@%s: a block has no terminator", function->name);
        for (unsigned i = 0; i < ir_terminator(function, block)->link_count; i++)
            edge_counts[ir_terminator(function, block)->links[i]]++;
    }
    if (edge_counts[0])
        return FAIL(error, "@%s: a branch leads to the entry block", function->name);
    IrCfg cfg = ir_cfg(function, error->arena);
    ir_cfg_find_dominators(&cfg, function, error->arena);
    const IrPlace *places = ir_places(function, error->arena);
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *list = &function->blocks.items[block].instructions;
        if (!handles_exceptions_properly(function, block))
            return FAIL(error, "@%s: an invoke or a landingpad is out of place", function->name);
        for (size_t i = 0; i < list->count; i++) {
            const IrValue *value = ir_value(function, list->items[i]);
            bool misplaced = value->op == OP_PHI
                                 ? i && ir_value(function, list->items[i - 1])->op != OP_PHI
                                 : ir_op_has(value->op, TRAIT_TERMINATOR) && i + 1 < list->count;
            if (misplaced || !ir_is_instruction(value) ||
                !operands_dominate(function, &cfg, places, list->items[i]) ||
                (value->op == OP_PHI && !phi_matches_edges(function, value, block, edge_counts[block])))
                return FAIL(error, "@%s: %s breaks SSA form", function->name, ir_ops[value->op].name);
        }
    }
    return true;
}

bool ir_verify(const IrCase *subject, unsigned release, Error *error) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (!attributes_fit(&function->result_attributes, function->result, release))
            return FAIL(error, "@%s: its result has an attribute that it cannot have in LLVM %u",
                        function->name, release);
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const char *fault = fault_in_value(function, ir_value(function, ref), release);
            if (fault)
                return FAIL(error, "@%s: %s is not valid for LLVM %u: %s", function->name,
                            ir_ops[ir_value(function, ref)->op].name, release, fault);
        }
        if (function->blocks.count && !verify_blocks(function, error))
            return false;
    }
    return true;
}
