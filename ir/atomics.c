/* The functions that stand for atomic instructions. */
#include "ir/atomics.h"

#include "ir/build.h"

/* The first two parameters are the address and the operand. */
enum { ADDRESS, OPERAND, REPLACEMENT };

const IrUpdate ir_updates[IR_UPDATE_COUNT] = {
    {"xchg", OP_ARGUMENT}, {"add", OP_ADD},   {"sub", OP_SUB},   {"and", OP_AND},     {"nand", OP_AND},
    {"or", OP_OR},         {"xor", OP_XOR},   {"max", OP_SMAX},  {"min", OP_SMIN},    {"umax", OP_UMAX},
    {"umin", OP_UMIN},     {"fadd", OP_FADD}, {"fsub", OP_FSUB}, {"fmax", OP_MAXNUM}, {"fmin", OP_MINNUM},
};

static IrRef as_access(IrBuilder *builder, IrAtomic atomic, IrRef ref, unsigned ordering) {
    ir_value(builder->function, ref)->ordering = (uint8_t)ordering;
    ir_value(builder->function, ref)->flags = atomic.is_volatile ? IR_VOLATILE : 0;
    return ir_with_immediate(builder, ref, atomic.alignment);
}

static IrRef build_load(IrBuilder *builder, IrAtomic atomic, unsigned ordering) {
    IrRef load = IR_BUILD(builder, OP_LOAD, ir_type_of(builder, OPERAND), ADDRESS);
    return as_access(builder, atomic, load, ordering & ~(unsigned)IR_RELEASES);
}

static void build_store(IrBuilder *builder, IrAtomic atomic, IrRef stored, unsigned ordering) {
    as_access(builder, atomic, IR_BUILD(builder, OP_STORE, (IrType){0}, stored, ADDRESS),
              ordering & ~(unsigned)IR_ACQUIRES);
}

/* Where the old value does not matter, some operations may become a plain store of the new one. */
static IrRef build_update(IrBuilder *builder, IrAtomic atomic) {
    unsigned ordering = atomic.ordering;
    IrOp op = atomic.update->op;
    IrType type = ir_type_of(builder, OPERAND);
    IrRef old = build_load(builder, atomic, ordering);
    IrRef new = op == OP_ARGUMENT ? OPERAND : IR_BUILD(builder, op, type, old, OPERAND);
    if (strcmp(atomic.update->name, "nand") == 0)
        new = IR_BUILD(builder, OP_XOR, type, new, ir_add_number(builder->function, type, ~(IrBits)0));
    bool needs_old = op == OP_ADD || op == OP_SUB || op == OP_XOR;
    build_store(builder, atomic, new, ordering | (needs_old ? IR_UPDATES : 0));
    return old;
}

static IrRef with_member(IrBuilder *builder, IrRef whole, uint32_t index, IrRef member) {
    IrRef ref = IR_BUILD(builder, OP_INSERT_VALUE, builder->function->result, whole, member);
    ir_set_links(builder->function, ref, &index, 1);
    return ref;
}

static IrRef build_exchange(IrBuilder *builder, IrAtomic atomic) {
    unsigned ordering = atomic.ordering;
    IrFunction *function = builder->function;
    IrType truth = ir_integer(1);
    unsigned on_failure = atomic.on_failure;
    IrRef old =
        build_load(builder, atomic,
                   (ordering & on_failure) | ((ordering ^ on_failure) & IR_ACQUIRES ? IR_MAY_ACQUIRE : 0));
    IrRef succeeds = IR_BUILD(builder, OP_FREEZE, truth, IR_BUILD(builder, OP_ICMP, truth, old, OPERAND));
    if (atomic.may_fail)
        succeeds = IR_BUILD(builder, OP_AND, truth, succeeds, ir_build_choice(builder, truth));
    uint32_t storing = ir_add_block(function);
    uint32_t end = ir_add_block(function);
    ir_build_branch(builder, succeeds, storing, end);
    builder->place = (IrPlace){storing, 0};
    build_store(builder, atomic, REPLACEMENT, ordering | IR_UPDATES);
    ir_build_branch(builder, IR_NONE, end, 0);
    builder->place = (IrPlace){end, 0};
    IrRef nothing = ir_add_uniform(function, function->result, (IrLane){.state = LANE_POISON});
    return with_member(builder, with_member(builder, nothing, 0, old), 1, succeeds);
}

const char *ir_atomic_name(IrAtomic atomic, Arena *arena) {
    const char *ordering = ir_ordering_name(atomic.ordering);
    const char *marks = atomic.is_volatile ? " volatile" : "";
    if (atomic.kind == IR_FENCE)
        return string_format(arena, IR_ATOMIC "fence| %s", ordering);
    if (atomic.kind == IR_UPDATE)
        return string_format(arena, IR_ATOMIC "atomicrmw%s %s| %s, align %u", marks, atomic.update->name,
                             ordering, atomic.alignment);
    return string_format(arena, IR_ATOMIC "cmpxchg%s%s| %s %s, align %u", atomic.is_weak ? " weak" : "",
                         marks, ordering, ir_ordering_name(atomic.on_failure), atomic.alignment);
}

void ir_define_atomic(IrFunction *function, IrAtomic atomic) {
    IrBuilder builder = {function, {ir_add_block(function), 0}};
    IrRef result = IR_NONE;
    if (atomic.kind != IR_FENCE)
        result = (atomic.kind == IR_UPDATE ? build_update : build_exchange)(&builder, atomic);
    ir_build_list(&builder, OP_RET, (IrType){0}, &result, result != IR_NONE);
}
