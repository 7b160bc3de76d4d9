/* A tag is a base type, an access type and an offset. A type is a name, followed by pairs of a field's type
 * and its offset; a scalar has its parent as its one field. The second operand of a scope is its domain. */
#include "ir/aliasing.h"

#include "base/hash.h"

enum { DEEPEST_TYPE = 256 };

static IrNode node_at(const IrCase *subject, uint32_t number) {
    return number ? subject->nodes.items[number - 1] : (IrNode){0};
}

static IrNodeOperand operand_of(const IrCase *subject, uint32_t node, size_t index) {
    return index < node_at(subject, node).count ? node_at(subject, node).items[index] : (IrNodeOperand){0};
}

/* One step of the LangRef's parent relation: to the field that lies at the offset. */
static uint32_t field_at(const IrCase *subject, uint32_t type, uint64_t *offset) {
    size_t field = 1;
    while (field + 3 < node_at(subject, type).count && operand_of(subject, type, field + 3).number <= *offset)
        field += 2;
    *offset -= operand_of(subject, type, field + 1).number;
    return operand_of(subject, type, field).node;
}

/* Follows that relation from a tag, to see if it leads to the other. `root` gets where it ends. */
static bool leads_to(const IrCase *subject, uint32_t tag, uint32_t other, uint32_t *root) {
    uint64_t offset = operand_of(subject, tag, 2).number;
    uint32_t type = operand_of(subject, tag, 0).node;
    for (unsigned depth = 0; type && depth < DEEPEST_TYPE; depth++) {
        if (type == operand_of(subject, other, 0).node && offset == operand_of(subject, other, 2).number)
            return true;
        *root = type;
        type = field_at(subject, type, &offset);
    }
    return type != 0;
}

/* `hashes` has those that are known. A node that leads back to itself finds a 1 there. */
static uint64_t hash_node(const IrCase *subject, uint32_t node, uint64_t *hashes) {
    if (!node || hashes[node])
        return hashes[node];
    uint64_t hash = hashes[node] = 1;
    for (size_t i = 0; i < node_at(subject, node).count; i++) {
        IrNodeOperand operand = operand_of(subject, node, i);
        hash = hash_combine(hash, operand.string ? hash_string(operand.string) : operand.number);
        hash = hash_combine(hash, hash_node(subject, operand.node, hashes));
    }
    return hashes[node] = hash;
}

uint64_t ir_node_hash(const IrCase *subject, uint32_t node) {
    Arena arena = {0};
    uint64_t hash = hash_node(subject, node, ARENA_NEW(&arena, uint64_t, subject->nodes.count + 1));
    arena_free(&arena);
    return hash;
}

bool ir_tag_covers(const IrCase *subject, uint32_t general, const IrCase *other, uint32_t particular) {
    uint64_t wanted = ir_node_hash(subject, operand_of(subject, general, 0).node);
    uint64_t offset = operand_of(other, particular, 2).number;
    uint32_t type = operand_of(other, particular, 0).node;
    for (unsigned depth = 0; type && depth < DEEPEST_TYPE; depth++, type = field_at(other, type, &offset))
        if (offset == operand_of(subject, general, 2).number && ir_node_hash(other, type) == wanted)
            return true;
    return false;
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
