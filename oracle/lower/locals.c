/* Turning the locals that are only loaded and stored into values, as mem2reg does. A front end makes one for
 * every variable, and the tiers are far quicker with values.
 *
 * Each such local becomes a variable for its contents and, if it has lifetime markers, one for whether it is
 * alive. Every variable gets a phi wherever paths join, and then the phis that say nothing are taken away. */
#include "oracle/lower/steps.h"
#include "oracle/predicates.h"

enum { MOST_PHIS = 200000 };

typedef struct {
    IrFunction *function;
    Ledger *ledger;
    bool dead_loads_are_poison;
    IrCfg cfg;
    uint32_t *variable_of; /* for each value that is such a local, the first of its variables; else IR_NONE */
    bool *has_markers;
    IrRef local_count;     /* how many values those two cover */
    VEC(IrType) types;     /* of each variable */
    IrRefs *edges_from;    /* for each block, the blocks whose edges lead to it */
    IrRef **first, **last; /* for each block, the value of each variable as it begins, and as it ends */
    IrRefs phis, checks;
} Promotion;

static bool is_plain_use(const IrFunction *function, const IrValue *user, unsigned operand, bool has_start) {
    const IrValue *local = ir_operand(function, user, operand);
    if (ir_ops[user->op].shape == SHAPE_LIFETIME)
        return has_start;
    if (user->flags || user->immediate > local->immediate || user->nodes[IR_IN_SCOPES] ||
        ir_attributes(user)->marks & IR_INVARIANT)
        return false;
    if (user->op == OP_STORE)
        return operand == 1 && ir_type_equal(ir_operand(function, user, 0)->type, *local->element);
    return user->op == OP_LOAD && ir_type_equal(user->type, *local->element);
}

static void find_variables(Promotion *promotion) {
    const IrFunction *function = promotion->function;
    Arena *arena = function->owner->arena;
    bool *stays = ARENA_NEW(arena, bool, function->values.count);
    uint32_t *tags = ARENA_NEW(arena, uint32_t, function->values.count); /* the !tbaa of some access */
    promotion->local_count = (IrRef)function->values.count;
    promotion->has_markers = ir_find_late_locals(function, arena);
    promotion->variable_of = memset(ARENA_NEW(arena, uint32_t, function->values.count), UINT8_MAX,
                                    function->values.count * sizeof(uint32_t));
    for (const IrValue *user = function->values.items; user < function->values.items + function->values.count;
         user++) {
        for (unsigned i = 0; i < user->operand_count; i++) {
            uint32_t *tag = &tags[user->operands[i]];
            *tag = *tag ? *tag : user->nodes[IR_TBAA];
            stays[user->operands[i]] |= user->nodes[IR_TBAA] && user->nodes[IR_TBAA] != *tag;
            stays[user->operands[i]] |=
                ir_operand(function, user, i)->op == OP_ALLOCA &&
                !is_plain_use(function, user, i, promotion->has_markers[user->operands[i]]);
        }
    }
    for (size_t i = 0; i < function->blocks.items[0].instructions.count; i++) {
        IrRef ref = function->blocks.items[0].instructions.items[i];
        const IrValue *local = ir_value(function, ref);
        if (local->op != OP_ALLOCA || stays[ref] || local->operand_count || ir_is_aggregate(*local->element))
            continue;
        promotion->variable_of[ref] = (uint32_t)promotion->types.count;
        VEC_PUSH(arena, &promotion->types, *local->element);
        if (promotion->has_markers[ref])
            VEC_PUSH(arena, &promotion->types, ir_integer(1));
    }
}

/* The values of the variables as the block begins. */
static IrRef *enter(Promotion *promotion, uint32_t block) {
    IrFunction *function = promotion->function;
    Arena *arena = function->owner->arena;
    IrRefs from = promotion->edges_from[block];
    if (from.count == 1)
        return promotion->last[from.items[0]];
    IrRef *values = ARENA_NEW(arena, IrRef, promotion->types.count);
    for (size_t i = 0; i < promotion->types.count; i++) {
        IrType type = promotion->types.items[i];
        values[i] = from.count ? ir_add_instruction(function, OP_PHI, type, from.items, (unsigned)from.count)
                               : ir_add_uniform(function, type, (IrLane){.state = LANE_UNDEF});
        if (from.count) {
            ir_set_links(function, values[i], from.items, (unsigned)from.count);
            VEC_PUSH(arena, &promotion->phis, values[i]);
        }
    }
    return values;
}

/* `values` are the variables of the local that the instruction uses. */
static void replace_access(Promotion *promotion, IrBuilder *builder, IrRef ref, IrRef local, IrRef *values) {
    IrFunction *function = promotion->function;
    IrValue access = *ir_value(function, ref);
    IrType type = promotion->types.items[promotion->variable_of[local]];
    IrRef result = IR_NONE;
    if (access.op != OP_LOAD && access.op != OP_STORE) {
        values[0] = ir_add_uniform(
            function, type, (IrLane){.state = access.op == OP_LIFETIME_END ? LANE_POISON : LANE_UNDEF});
        if (promotion->has_markers[local])
            values[1] = ir_add_number(function, ir_integer(1), access.op == OP_LIFETIME_START);
    } else if (promotion->has_markers[local] && access.op == OP_LOAD && promotion->dead_loads_are_poison) {
        const IrValue *alive = ir_value(function, values[1]);
        values[0] = alive->op == OP_CONSTANT && alive->lanes->bits
                        ? values[0]
                        : IR_BUILD(builder, OP_SELECT, type, values[1], values[0],
                                   ir_add_uniform(function, type, (IrLane){.state = LANE_POISON}));
    } else if (promotion->has_markers[local]) {
        VEC_PUSH(function->owner->arena, &promotion->checks,
                 IR_BUILD(builder, OP_ASSUME, (IrType){0}, values[1]));
        ir_value(function, promotion->checks.items[promotion->checks.count - 1])->flags =
            access.op == OP_LOAD ? IR_BOUND : 0;
    }
    if (access.op == OP_STORE)
        values[0] = access.operands[0];
    if (access.op == OP_LOAD) {
        result = access.attributes ? lower_build_checked(builder, values[0], access.attributes) : values[0];
        if (access.attributes)
            ir_value(function, result)->origin = access.origin;
    }
    /* All its accesses have one tag and no scope, and no other thread knows of it. */
    ledger_discharge(promotion->ledger, access.origin, SLOT_WHOLE,
                     ROWS_OF(TBAA) | ROWS_OF(TBAA_STRUCT) | ROWS_OF(NOT_IN_SCOPES) | ROWS_OF(ATOMIC) |
                         ROWS_OF(NOUNWIND));
    if (access.op != OP_LOAD && access.op != OP_STORE) /* these are true of any local */
        ledger_discharge(promotion->ledger, access.origin, SLOT_FIRST_OPERAND,
                         ROWS_OF(NONNULL) | ROWS_OF(NOUNDEF) | ROWS_OF(CAPTURES));
    ir_forward(function, ref, result);
}

static void rewrite_block(Promotion *promotion, uint32_t block) {
    IrFunction *function = promotion->function;
    promotion->first[block] = enter(promotion, block);
    for (IrRef ref = 0; !block && ref < promotion->local_count; ref++)
        if (promotion->variable_of[ref] != IR_NONE && promotion->has_markers[ref]) /* it is dead at first */
            promotion->first[block][promotion->variable_of[ref] + 1] =
                ir_add_number(function, ir_integer(1), 0);
    IrRef *values = promotion->last[block] =
        ARENA_COPY(function->owner->arena, IrRef, promotion->first[block], promotion->types.count);
    for (IrBuilder builder = {function, {block, 0}};
         builder.place.index < function->blocks.items[block].instructions.count; builder.place.index++) {
        IrRef ref = function->blocks.items[block].instructions.items[builder.place.index];
        const IrValue *value = ir_value(function, ref);
        IrRef local = ir_op_accesses_memory(value->op) && value->operand_count && value->op != OP_ALLOCA
                          ? value->operands[value->op == OP_STORE]
                          : ref;
        if (promotion->variable_of[local] != IR_NONE)
            replace_access(promotion, &builder, ref, local, values + promotion->variable_of[local]);
    }
}

static void connect_phis(Promotion *promotion, uint32_t block) {
    IrFunction *function = promotion->function;
    IrRefs from = promotion->edges_from[block];
    for (size_t i = 0; from.count > 1 && i < promotion->types.count; i++) {
        for (size_t edge = 0; edge < from.count; edge++)
            ir_value(function, promotion->first[block][i])->operands[edge] =
                promotion->last[from.items[edge]][i];
        ir_insert(function, block, 0, promotion->first[block][i]);
    }
}

/* The one value that the phi can have, apart from its own; or IR_NONE. */
static IrRef sole_operand(const IrFunction *function, IrRef ref) {
    const IrValue *phi = ir_value(function, ref);
    IrRef sole = IR_NONE;
    for (unsigned i = 0; phi->op == OP_PHI && i < phi->operand_count; i++) {
        IrRef operand = ir_forwarded(function, phi->operands[i]);
        if (operand == ref)
            continue;
        if (sole != IR_NONE && !ir_same_operand(ir_value(function, sole), ir_value(function, operand)))
            return IR_NONE;
        sole = operand;
    }
    return sole;
}

static void drop_needless(Promotion *promotion) {
    IrFunction *function = promotion->function;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < promotion->phis.count; i++) {
            IrRef sole = sole_operand(function, promotion->phis.items[i]);
            if (sole != IR_NONE)
                ir_forward(function, promotion->phis.items[i], sole);
            changed |= sole != IR_NONE;
        }
    }
    for (size_t i = 0; i < promotion->checks.count; i++) {
        const IrValue *alive = ir_value(
            function, ir_forwarded(function, ir_value(function, promotion->checks.items[i])->operands[0]));
        if (alive->op == OP_CONSTANT && alive->lanes->bits)
            ir_forward(function, promotion->checks.items[i], IR_NONE);
    }
    ir_apply_forwards(function);
}

static void drop_unused_phis(Promotion *promotion, IrRef first_new) {
    IrFunction *function = promotion->function;
    Arena *arena = function->owner->arena;
    bool *used = ARENA_NEW(arena, bool, function->values.count);
    IrRefs pending = {0};
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ref < first_new || ir_value(function, ref)->op != OP_PHI)
            VEC_PUSH(arena, &pending, ref);
    while (pending.count) {
        IrRef ref = pending.items[--pending.count];
        for (unsigned i = 0; !used[ref] && i < ir_value(function, ref)->operand_count; i++)
            VEC_PUSH(arena, &pending, ir_value(function, ref)->operands[i]);
        used[ref] = true;
    }
    for (size_t i = 0; i < promotion->phis.count; i++)
        if (!used[promotion->phis.items[i]])
            ir_forward(function, promotion->phis.items[i], IR_NONE);
    ir_apply_forwards(function);
}

static void promote(IrFunction *function, const Lowering *lowering) {
    Arena *arena = function->owner->arena;
    size_t blocks = function->blocks.count;
    IrRef first_new = (IrRef)function->values.count;
    Promotion promotion = {.function = function,
                           .ledger = lowering->ledger,
                           .dead_loads_are_poison = lowering->pair->release >= IR_SINCE_POISON_DEAD_LOAD,
                           .cfg = ir_cfg(function, arena),
                           .edges_from = ARENA_NEW(arena, IrRefs, blocks),
                           .first = ARENA_NEW(arena, IrRef *, blocks),
                           .last = ARENA_NEW(arena, IrRef *, blocks)};
    find_variables(&promotion);
    if (!promotion.types.count || promotion.types.count * blocks > MOST_PHIS)
        return;
    for (uint32_t block = 0; block < blocks; block++)
        for (unsigned i = 0; i < ir_terminator(function, block)->link_count; i++)
            VEC_PUSH(arena, &promotion.edges_from[ir_terminator(function, block)->links[i]], block);
    for (uint32_t place = 0; place < promotion.cfg.count; place++)
        rewrite_block(&promotion, promotion.cfg.order[place]);
    for (uint32_t block = 0; block < blocks; block++)
        connect_phis(&promotion, block);
    drop_needless(&promotion);
    drop_unused_phis(&promotion, first_new);
}

bool lower_promotable_locals(Lowering *lowering) {
    if (any_value(lowering->subject, calls_by_prefix,
                  "llvm.is.constant.")) /* a load must not become a literal */
        return true;
    ir_tidy(lowering->subject, IR_KEEP_UNUSED); /* so that every block is reached */
    for (size_t f = 0; f < lowering->subject->functions.count; f++)
        if (lowering->subject->functions.items[f]->blocks.count)
            promote(lowering->subject->functions.items[f], lowering);
    ir_tidy(lowering->subject, IR_KEEP_UNUSED);
    return true;
}
