/* What one thread shows of atomics. Another thread may race with an atomic access, and no other access of the
 * source rules that out. So if the target still makes the access, it must be as wide and as strongly ordered.
 */
#include "oracle/eval/atomics.h"

#include "ir/attachments.h"
#include "oracle/values.h"

static bool overlaps(const LoggedAccess *one, const LoggedAccess *other) {
    return pointer_object(one->pointer) == pointer_object(other->pointer) &&
           logged_accesses_overlap(one, other);
}

static unsigned ordering_of(const LoggedAccess *access) {
    return access->site.instruction->ordering;
}

static bool is_shared(const Machine *source, unsigned row, const LoggedAccess *access) {
    unsigned object = pointer_object(access->pointer);
    return object < OBJECT_FIRST_LOCAL && machine_object(source, row, object).writable &&
           !pair_is_private(source->pair, object) &&
           machine_lets_callee_access(&source->histories[row], object, 0);
}

/* A value that has been widened cannot equal just any other. */
static bool may_be_widened(const IrFunction *function, const IrValue *value) {
    enum { FURTHEST = 8 };
    for (unsigned i = 0; i < FURTHEST && value->op != OP_LOAD && value->op != OP_CALL && value->operand_count;
         i++) {
        if (value->op == OP_ZEXT || value->op == OP_SEXT)
            return true;
        value = ir_operand(function, value,
                           value->operand_count == 2 && !ir_is_instruction(ir_operand(function, value, 0)));
    }
    return value->op != OP_LOAD && value->op != OP_CALL;
}

/* Is the result sure to change with that operand? */
static bool passes_on(const IrFunction *function, const IrValue *user, unsigned operand) {
    static const IrOp faithful[] = {OP_ZEXT, OP_SEXT, OP_BITCAST, OP_PTRTOINT, OP_INTTOPTR, OP_EXTRACT_VALUE};
    for (size_t i = 0; i < COUNT_OF(faithful); i++)
        if (user->op == faithful[i])
            return true;
    bool is_equality = user->op == OP_ICMP && (user->immediate == IR_EQ || user->immediate == IR_NE) &&
                       !may_be_widened(function, ir_operand(function, user, operand));
    if (user->op != OP_ADD && user->op != OP_SUB && user->op != OP_XOR && !is_equality)
        return false;
    const IrValue *other = ir_operand(function, user, !operand);
    bool is_independent = other->op == OP_CALL
                              ? !(other->flags & IR_SYNCHRONIZES) && !other->ordering && !other->operand_count
                              : !ir_is_instruction(other) && !ir_has_lane(other, LANE_UNDEF) &&
                                    !ir_has_lane(other, LANE_POISON);
    return is_independent && user->operands[0] != user->operands[1];
}

static bool may_store(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return (ir_op_accesses_memory(value->op) && value->op != OP_LOAD) ||
           (value->op == OP_CALL && !(value->flags & IR_SYNCHRONIZES));
}

static bool is_seen_call(const IrFunction *function, const IrValue *call) {
    return calls_declaration(function, call) && !call_is_pure(function, call) && !call->operand_attributes;
}

/* What comes of taking one edge of a branch, as far as no other branch follows. */
typedef struct {
    bool calls, spins, returns_idly;
    const IrValue *result; /* if it returns a constant */
} Arm;

static Arm follow_arm(const IrFunction *function, uint32_t start, uint32_t block) {
    enum { FURTHEST = 8 };
    bool is_idle = true;
    for (uint32_t from = start, steps = 0; block != start && steps < FURTHEST; steps++) {
        const IrValue *last = ir_terminator(function, block);
        const IrValue *result =
            last->op == OP_RET && last->operand_count ? ir_operand(function, last, 0) : NULL;
        for (size_t i = 0; i + 1 < function->blocks.items[block].instructions.count; i++) {
            const IrValue *value = ir_value(function, function->blocks.items[block].instructions.items[i]);
            if (is_seen_call(function, value) && !(value->flags & IR_SYNCHRONIZES))
                return (Arm){.calls = true};
            is_idle &= value->op == OP_PHI || ir_is_pure(value);
            result = value == result && value->op == OP_PHI ? ir_value(function, ir_incoming(value, from))
                                                            : result;
        }
        if (last->op != OP_BR || last->operand_count)
            return (Arm){.returns_idly = is_idle && last->op == OP_RET,
                         result && result->op == OP_CONSTANT ? result : NULL};
        from = block;
        block = last->links[0];
    }
    return (Arm){.spins = block == start};
}

static bool differs_from_idle(Arm arm, Arm idle) {
    return idle.returns_idly &&
           (arm.calls || arm.spins ||
            (arm.result && idle.result && arm.result->type.kind == IR_INTEGER && !arm.result->lanes->state &&
             !idle.result->lanes->state && arm.result->lanes->bits != idle.result->lanes->bits));
}

/* Do its two ways plainly differ? */
static bool branch_decides(const IrFunction *function, const IrValue *branch) {
    uint32_t block = 0;
    while (ir_terminator(function, block) != branch)
        block++;
    Arm one = follow_arm(function, block, branch->links[0]);
    Arm other = follow_arm(function, block, branch->links[1]);
    return function == ir_entry(function->owner) &&
           (differs_from_idle(one, other) || differs_from_idle(other, one));
}

/* Another store might overwrite what one has stored, and nothing may read an internal variable. */
static bool is_seen_outside(const IrFunction *function, const IrValue *user) {
    const IrValue *address = user->op == OP_STORE ? ir_operand(function, user, 1) : NULL;
    if (address)
        return (address->op == OP_GLOBAL
                    ? !function->owner->globals.items[address->immediate].internal
                    : address->op == OP_ARGUMENT && !(ir_attributes(address)->marks & IR_DEAD_ON_RETURN)) &&
               function == ir_entry(function->owner) && count_values(function->owner, may_store, NULL) == 1;
    return user->op == OP_BR ? branch_decides(function, user) : is_seen_call(function, user);
}

static const IrBlock *block_with(const IrFunction *function, IrRef ref) {
    for (const IrBlock *block = function->blocks.items;
         block < function->blocks.items + function->blocks.count; block++)
        for (size_t i = 0; i < block->instructions.count; i++)
            if (block->instructions.items[i] == ref)
                return block;
    return NULL;
}

/* Does the value plainly decide something that the function does, in every run? A load whose value does not
 * may race. */
static bool value_matters(const Invocation *invocation, const IrValue *value) {
    const IrFunction *function = invocation->function;
    IrRef ref = (IrRef)(value - function->values.items);
    for (const IrValue *user = function->values.items; user < function->values.items + function->values.count;
         user++)
        for (unsigned i = 0; i < user->operand_count; i++) {
            if (user->operands[i] != ref ||
                (block_with(function, ref) != block_with(function, (IrRef)(user - function->values.items)) &&
                 !string_starts_with(function->name, IR_ATOMIC)))
                continue;
            bool is_its_event = user->op == OP_CALL && user->flags & (IR_SYNCHRONIZES | IR_VOLATILE) &&
                                user->origin == value->origin;
            if (user->op == OP_RET &&
                !(ir_rows_on((IrHolder){.attributes = &function->result_attributes}) & ~ROWS_OF(NOUNDEF)) &&
                (!invocation->caller || value_matters(invocation->caller, invocation->call)))
                return true;
            if (is_its_event || passes_on(function, user, i) ? value_matters(invocation, user)
                                                             : is_seen_outside(function, user))
                return true;
        }
    return false;
}

static bool is_part_of_update(const LoggedAccess *access) {
    return string_starts_with(access->site.invocation->function->name, IR_ATOMIC);
}

/* An update whose old value matters cannot become a load and a store. */
static unsigned ordering_needed(const LoggedAccess *access) {
    const Invocation *invocation = access->site.invocation;
    bool needs_old = access->site.writes && is_part_of_update(access) &&
                     value_matters(invocation->caller, invocation->call);
    return (ordering_of(access) & ~(unsigned)IR_MAY_ACQUIRE) | (needs_old ? IR_UPDATES : 0);
}

static unsigned ordering_given(const LoggedAccess *access) {
    return ordering_of(access) | (is_part_of_update(access) ? IR_UPDATES : 0) |
           (ordering_of(access) & IR_MAY_ACQUIRE ? IR_ACQUIRES | IR_SEQUENTIAL : 0);
}

/* A store may go if another follows it, and a load may take its value from any access nearby. */
static bool must_stay_atomic(const History *history, const LoggedAccess *access) {
    for (const LoggedAccess *other = history->accesses.items;
         other < history->accesses.items + history->accesses.count; other++) {
        if (other == access || !overlaps(access, other))
            continue;
        bool supersedes = access->site.writes ? other->site.writes && other > access
                                              : ordering_of(other) != ordering_of(access);
        if (supersedes || !ordering_of(other))
            return false;
    }
    const Invocation *invocation = access->site.invocation;
    if (access->site.writes)
        return true;
    return is_part_of_update(access) ? value_matters(invocation->caller, invocation->call)
                                     : value_matters(invocation, access->site.instruction);
}

/* Does the value lead to anything but more values? Past a freeze, the undef of a race may do no harm. */
static bool is_live(const IrFunction *function, const IrValue *value, unsigned depth) {
    enum { DEEPEST = 8 };
    for (const IrValue *user = function->values.items; user < function->values.items + function->values.count;
         user++)
        for (unsigned i = 0; i < user->operand_count; i++)
            if (ir_operand(function, user, i) == value && user->op != OP_FREEZE &&
                (!ir_is_pure(user) || ir_op_has(user->op, TRAIT_TERMINATOR) || depth == DEEPEST ||
                 is_live(function, user, depth + 1)))
                return true;
    return false;
}

/* Fences may stand in for an ordering. */
static bool is_weakened(const Machine *target, unsigned row, const LoggedAccess *access) {
    const History *history = &target->histories[row];
    unsigned needed =
        ordering_needed(access) & (target->pair->has_fences ? IR_UNORDERED | IR_UPDATES : UINT8_MAX);
    bool is_made = false;
    for (const LoggedAccess *own = history->accesses.items;
         own < history->accesses.items + history->accesses.count; own++) {
        if (own->site.writes != access->site.writes || !overlaps(own, access))
            continue;
        if (own->size >= access->size && !(needed & ~ordering_given(own)))
            return false;
        is_made |= own->site.writes || own->site.instruction->op != OP_LOAD ||
                   is_live(own->site.invocation->function, own->site.instruction, 0);
    }
    return is_made;
}

/* A race gives undef, which is no worse than that. */
static bool stores_no_value(const Machine *source, unsigned row, const LoggedAccess *access) {
    return access->site.writes &&
           machine_read(source, row, pointer_object(access->pointer), (uint64_t)access->pointer, SIZE_MAX)
               .state;
}

const LoggedAccess *atomics_find_weakened(const Machine *source, const Machine *target, unsigned row) {
    const History *history = &source->histories[row];
    for (const LoggedAccess *access = history->accesses.items;
         access < history->accesses.items + history->accesses.count; access++)
        if (ordering_of(access) && is_shared(source, row, access) && must_stay_atomic(history, access) &&
            !stores_no_value(source, row, access) && is_weakened(target, row, access))
            return access;
    return NULL;
}
