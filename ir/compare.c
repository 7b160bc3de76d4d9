/* Comparing and hashing cases. */
#include "base/hash.h"
#include "ir/edit.h"

static bool strings_equal(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

/* Of the hints, only these change what a call means. */
static bool is_about_builtins(const IrEffects *effects) {
    return effects->hints && strstr(effects->hints, "builtin");
}

static bool effects_equal(const IrEffects *one, const IrEffects *other) {
    static const IrEffects none;
    one = one ? one : &none;
    other = other ? other : &none;
    return one->marks == other->marks && one->forbidden == other->forbidden &&
           strings_equal(one->traits, other->traits) &&
           (strings_equal(one->hints, other->hints) ||
            (!is_about_builtins(one) && !is_about_builtins(other)));
}

static bool numbers_equal(const uint32_t *one, const uint32_t *other, size_t count) {
    return !count || memcmp(one, other, count * sizeof *one) == 0;
}

static bool values_equal(const IrValue *one, const IrValue *other) {
    if (one->op != other->op || one->flags != other->flags || one->immediate != other->immediate ||
        one->ordering != other->ordering || one->operand_count != other->operand_count ||
        one->link_count != other->link_count || !ir_type_equal(one->type, other->type) ||
        memcmp(one->nodes, other->nodes, sizeof one->nodes) != 0 ||
        !numbers_equal(one->operands, other->operands, one->operand_count) ||
        !numbers_equal(one->links, other->links, one->link_count) ||
        !effects_equal(one->effects, other->effects) ||
        !ir_attributes_equal(ir_attributes(one), ir_attributes(other)))
        return false;
    for (unsigned i = 0; i < one->operand_count; i++)
        if (!ir_attributes_equal(ir_operand_attributes(one, i), ir_operand_attributes(other, i)))
            return false;
    if (one->element && !ir_type_equal(*one->element, *other->element))
        return false;
    return one->op != OP_CONSTANT || ir_lanes_equal(one->lanes, other->lanes, ir_lane_count(one->type));
}

static bool functions_equal(const IrFunction *one, const IrFunction *other) {
    if (one->values.count != other->values.count || one->blocks.count != other->blocks.count ||
        one->convention != other->convention || one->is_variadic != other->is_variadic ||
        !strings_equal(one->personality, other->personality) || !ir_type_equal(one->result, other->result) ||
        !effects_equal(&one->effects, &other->effects) ||
        !ir_attributes_equal(&one->result_attributes, &other->result_attributes))
        return false;
    for (IrRef ref = 0; ref < one->values.count; ref++)
        if (!values_equal(ir_value(one, ref), ir_value(other, ref)))
            return false;
    for (size_t i = 0; i < one->blocks.count; i++) {
        const IrRefs *first = &one->blocks.items[i].instructions;
        const IrRefs *second = &other->blocks.items[i].instructions;
        if (first->count != second->count || !numbers_equal(first->items, second->items, first->count))
            return false;
    }
    return true;
}

static bool globals_equal(const IrGlobal *one, const IrGlobal *other) {
    if (strcmp(one->name, other->name) != 0 || !ir_type_equal(one->type, other->type) ||
        one->alignment != other->alignment || one->constant != other->constant ||
        one->internal != other->internal || one->unnamed_address != other->unnamed_address ||
        one->is_absolute != other->is_absolute || one->addresses.low != other->addresses.low ||
        one->addresses.high != other->addresses.high)
        return false;
    if (one->function != other->function || one->thread_local != other->thread_local ||
        !strings_equal(one->linkage, other->linkage) || !strings_equal(one->section, other->section) ||
        one->relocations.count != other->relocations.count ||
        (one->relocations.count && memcmp(one->relocations.items, other->relocations.items,
                                          one->relocations.count * sizeof(IrRelocation)) != 0))
        return false;
    if (!one->initializer || !other->initializer)
        return one->initializer == other->initializer;
    return ir_lanes_equal(one->initializer, other->initializer, ir_lane_count(one->type));
}

static bool nodes_equal(const IrCase *one, const IrCase *other) {
    bool equal = one->nodes.count == other->nodes.count;
    for (size_t i = 0; equal && i < one->nodes.count; i++) {
        equal = one->nodes.items[i].count == other->nodes.items[i].count;
        for (size_t k = 0; equal && k < one->nodes.items[i].count; k++) {
            IrNodeOperand ours = one->nodes.items[i].items[k];
            IrNodeOperand theirs = other->nodes.items[i].items[k];
            equal = ours.node == theirs.node && ours.number == theirs.number &&
                    strings_equal(ours.string, theirs.string);
        }
    }
    return equal;
}

bool ir_equal(const IrCase *one, const IrCase *other) {
    if (one->functions.count != other->functions.count || one->globals.count != other->globals.count ||
        !ir_layout_equal(&one->layout, &other->layout) || !nodes_equal(one, other))
        return false;
    for (size_t i = 0; i < one->functions.count; i++) {
        const IrFunction *first = one->functions.items[i];
        const IrFunction *second = other->functions.items[i];
        /* Other code may call one that promises not to recurse. */
        bool name_matters = !first->blocks.count || ir_is_builtin(first) ||
                            (i && !first->internal && first->effects.marks & IR_NORECURSE);
        if (!functions_equal(first, second) || (name_matters && strcmp(first->name, second->name) != 0))
            return false;
    }
    for (size_t i = 0; i < one->globals.count; i++)
        if (!globals_equal(&one->globals.items[i], &other->globals.items[i]))
            return false;
    return true;
}

uint64_t ir_hash(const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    uint64_t hash = function->result_attributes.marks + function->result_attributes.excluded_classes;
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++) {
        const IrAttributes *attributes = ir_attributes(value);
        uint64_t parts = value->op | (uint64_t)value->flags << 8 | (uint64_t)value->type.width << 32 |
                         (uint64_t)value->type.count << 40 | (uint64_t)value->immediate << 48;
        hash = hash_combine(hash + attributes->marks + attributes->excluded_classes +
                                (uint64_t)(attributes->range.low + (3 * attributes->range.high)),
                            parts);
        for (unsigned i = 0; i < value->operand_count; i++)
            hash = (31 * hash) + value->operands[i];
        for (unsigned i = 0; i < value->link_count; i++)
            hash = (31 * hash) + value->links[i];
        for (unsigned lane = 0; value->op == OP_CONSTANT && lane < ir_lane_count(value->type); lane++)
            hash = hash_combine(hash + value->lanes[lane].state, (uint64_t)value->lanes[lane].bits);
    }
    return hash;
}
