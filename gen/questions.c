/* Each kind of claim has one function, which edits the case either way. It is false if it cannot. */
#include "gen/questions.h"

#include "gen/mutations.h"
#include "ir/build.h"
#include "ir/edit.h"

static IrRef inverted(IrBuilder *builder, IrRef value, IrBits bits) {
    IrType type = ir_type_of(builder, value);
    return IR_BUILD(builder, OP_XOR, type, value, ir_add_number(builder->function, type, bits));
}

static bool uses(const IrValue *user, IrRef value) {
    for (unsigned i = 0; i < user->operand_count; i++)
        if (user->operands[i] == value)
            return true;
    return false;
}

static void replace_in(const IrValue *user, IrRef old, IrRef replacement) {
    for (unsigned i = 0; i < user->operand_count; i++)
        user->operands[i] = user->operands[i] == old ? replacement : user->operands[i];
}

/* Where the bound does not hold, the users get another value. */
static bool ask_for_bound(IrFunction *function, Claim claim, bool is_answered) {
    IrType type = ir_value(function, claim.value)->type;
    bool is_asked = false;
    for (IrRef ref = 0, count = (IrRef)function->values.count; ref < count; ref++) {
        if (ir_value(function, ref)->op == OP_PHI || !uses(ir_value(function, ref), claim.value))
            continue;
        IrBuilder builder = {function, ir_places(function, function->owner->arena)[ref]};
        if (builder.place.block == IR_NONE || (claim.block != IR_NONE && builder.place.block != claim.block))
            continue;
        is_asked = true;
        if (is_answered)
            continue;
        IrRef holds = IR_BUILD(&builder, OP_ICMP, ir_integer_like(type, 1), claim.value,
                               ir_add_number(function, type, claim.bits));
        ir_with_immediate(&builder, holds, claim.predicate);
        IrRef other = inverted(&builder, claim.value, ir_all_ones(type.width));
        IrRef chosen = IR_BUILD(&builder, OP_SELECT, type, holds, claim.value, other);
        replace_in(ir_value(function, ref), claim.value, chosen);
    }
    return is_asked;
}

/* From the value, and from all that depends on it. */
static void drop_promises(IrFunction *function, IrRef ref, bool *is_done) {
    IrValue *value = ir_value(function, ref);
    is_done[ref] = true;
    if (value->type.kind != IR_INTEGER || (!ir_is_pure(value) && value->op != OP_PHI))
        return;
    value->flags &= ~(IrFlags)(IR_NUW | IR_NSW | IR_EXACT | IR_DISJOINT | IR_NNEG);
    value->attributes = NULL;
    for (IrRef user = 0; user < function->values.count; user++)
        if (!is_done[user] && uses(ir_value(function, user), ref))
            drop_promises(function, user, is_done);
}

/* The bits are inverted. A pass that changes such bits has to drop the promises that they might break. */
static bool ask_for_unused_bits(IrFunction *function, Claim claim, bool is_answered) {
    IrBuilder builder = {function, ir_places(function, function->owner->arena)[claim.other]};
    if (ir_value(function, claim.other)->op == OP_PHI || builder.place.block == IR_NONE)
        return false;
    drop_promises(function, claim.other, ARENA_NEW(function->owner->arena, bool, function->values.count));
    if (!is_answered) {
        IrRef changed = inverted(&builder, claim.value, claim.bits);
        replace_in(ir_value(function, claim.other), claim.value, changed);
    }
    return true;
}

typedef struct {
    IrRef pointer;
    IrType type;
    IrPlace place;
} Access;

static Access access_at(const IrFunction *function, IrRef ref) {
    const IrValue *value = ir_value(function, ref);
    return (Access){value->operands[value->op == OP_STORE],
                    value->op == OP_LOAD ? value->type : ir_operand(function, value, 0)->type,
                    ir_places(function, function->owner->arena)[ref]};
}

static void store(IrBuilder *builder, IrRef value, IrRef pointer) {
    ir_with_immediate(builder, IR_BUILD(builder, OP_STORE, (IrType){0}, value, pointer), 1);
}

/* Once both accesses have been made, zeros go to the one place and ones to the other. The caller gets what
 * the first then holds. */
static bool ask_for_no_alias(IrFunction *function, Claim claim, bool is_answered) {
    Access one = access_at(function, claim.value < claim.other ? claim.value : claim.other);
    Access other = access_at(function, claim.value < claim.other ? claim.other : claim.value);
    IrCfg cfg = ir_cfg(function, function->owner->arena);
    ir_cfg_find_dominators(&cfg, function, function->owner->arena);
    if (!gen_handles(one.type) || !gen_handles(other.type) ||
        !ir_cfg_dominates(&cfg, one.place.block, other.place.block))
        return false;
    IrBuilder builder = {function, {other.place.block, other.place.index + 1}};
    IrRef zeros = ir_add_number(function, one.type, 0);
    store(&builder, zeros, one.pointer);
    store(&builder, ir_add_number(function, other.type, ~(IrBits)0), other.pointer);
    IrRef held = is_answered
                     ? zeros
                     : ir_with_immediate(&builder, IR_BUILD(&builder, OP_LOAD, one.type, one.pointer), 1);
    store(&builder, held, ir_add_argument(function, ir_pointer(&function->owner->layout)));
    return true;
}

static IrCase *edited(const IrCase *subject, Claim claim, bool is_answered, Arena *arena) {
    static bool (*const ask[])(IrFunction *, Claim, bool) = {[CLAIM_BOUND] = ask_for_bound,
                                                             [CLAIM_UNUSED_BITS] = ask_for_unused_bits,
                                                             [CLAIM_NO_ALIAS] = ask_for_no_alias};
    IrCase *copy = ir_copy(subject, arena);
    if (!ask[claim.kind](ir_entry(copy), claim, is_answered))
        return NULL;
    ir_tidy(copy, IR_KEEP_UNUSED);
    return copy;
}

Question gen_question(const IrCase *subject, Claim claim, Arena *arena) {
    IrCase *asked = edited(subject, claim, false, arena);
    return (Question){asked, asked ? edited(subject, claim, true, arena) : NULL};
}
