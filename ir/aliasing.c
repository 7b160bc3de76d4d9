/* A tag is a base type, an access type and an offset. A type is a name, followed by pairs of a field's type
 * and its offset; a scalar has its parent as its one field. The second operand of a scope is its domain. */
#include "ir/aliasing.h"

enum { DEEPEST_TYPE = 256 };

static IrNode node_at(const IrCase *subject, uint32_t number) {
    return number ? subject->nodes.items[number - 1] : (IrNode){0};
}

static IrNodeOperand operand_of(const IrCase *subject, uint32_t node, size_t index) {
    return index < node_at(subject, node).count ? node_at(subject, node).items[index] : (IrNodeOperand){0};
}

/* Follows the LangRef's parent relation from a tag, to see if it leads to the other. `root` gets where it
 * ends. */
static bool leads_to(const IrCase *subject, uint32_t tag, uint32_t other, uint32_t *root) {
    uint64_t offset = operand_of(subject, tag, 2).number;
    uint32_t type = operand_of(subject, tag, 0).node;
    for (unsigned depth = 0; type && depth < DEEPEST_TYPE; depth++) {
        if (type == operand_of(subject, other, 0).node && offset == operand_of(subject, other, 2).number)
            return true;
        size_t field = 1;
        while (field + 3 < node_at(subject, type).count &&
               operand_of(subject, type, field + 3).number <= offset)
            field += 2;
        *root = type;
        offset -= operand_of(subject, type, field + 1).number;
        type = operand_of(subject, type, field).node;
    }
    return type != 0;
}

bool ir_tags_may_alias(const IrCase *subject, uint32_t one, uint32_t other) {
    uint32_t roots[2] = {0, 0};
    return !one || !other || one == other || leads_to(subject, one, other, &roots[0]) ||
           leads_to(subject, other, one, &roots[1]) || roots[0] != roots[1];
}

static bool lists(IrNode list, uint32_t scope, IrScopes renewed) {
    for (size_t i = 0; i < renewed.count; i++)
        if (renewed.items[i] == scope)
            return false;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].node == scope)
            return true;
    return false;
}

/* In some domain, are all the scopes of one instruction among those that the other does not alias? */
static bool excludes(const IrCase *subject, const IrValue *one, const IrValue *other, IrScopes renewed) {
    IrNode scopes = node_at(subject, one->nodes[IR_IN_SCOPES]);
    IrNode excluded = node_at(subject, other->nodes[IR_NOT_IN_SCOPES]);
    for (size_t i = 0; i < scopes.count; i++) {
        bool all = true;
        for (size_t k = 0; k < scopes.count; k++)
            all &= lists(excluded, scopes.items[k].node, renewed) ||
                   operand_of(subject, scopes.items[k].node, 1).node !=
                       operand_of(subject, scopes.items[i].node, 1).node;
        if (all)
            return true;
    }
    return false;
}

bool ir_scopes_keep_apart(const IrCase *subject, const IrValue *one, const IrValue *other, IrScopes renewed) {
    return excludes(subject, one, other, renewed) || excludes(subject, other, one, renewed);
}

uint32_t ir_declared_scope(const IrCase *subject, const IrValue *declaration) {
    return operand_of(subject, declaration->nodes[IR_IN_SCOPES], 0).node;
}
