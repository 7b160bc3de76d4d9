/* What the metadata !tbaa, !alias.scope and !noalias say of two accesses. Nodes go by their numbers in the
 * case. */
#pragma once

#include "ir/ir.h"

/* May accesses with these two tags touch the same byte? A tag of 0 stands for none. */
bool ir_tags_may_alias(const IrCase *subject, uint32_t one, uint32_t other);

typedef VEC(uint32_t) IrScopes;

/* Do the scopes of two instructions say that they touch different memory? Those that were `renewed` between
 * the two, by an OP_SCOPE, say nothing. */
bool ir_scopes_keep_apart(const IrCase *subject, const IrValue *one, const IrValue *other, IrScopes renewed);
/* The scope that an OP_SCOPE renews. */
uint32_t ir_declared_scope(const IrCase *subject, const IrValue *declaration);

static inline bool ir_has_alias_metadata(const IrValue *value) {
    return value->nodes[IR_TBAA] || value->nodes[IR_TBAA_STRUCT] || value->nodes[IR_IN_SCOPES] ||
           value->nodes[IR_NOT_IN_SCOPES];
}

/* It depends on what the node holds, and not on its number, so it is the same in another case. */
uint64_t ir_node_hash(const IrCase *subject, uint32_t node);
/* May the `general` tag of one case alias all that the `particular` tag of another may? */
bool ir_tag_covers(const IrCase *subject, uint32_t general, const IrCase *other, uint32_t particular);
