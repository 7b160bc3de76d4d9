/* Atomic and volatile accesses. */
#include "ir/atomics.h"
#include "gen/generator.h"

enum { ORDERED_ACCESSES = 60 }; /* percent, in a function that has any */

/* `directions` has those of IR_ACQUIRES and IR_RELEASES that the instruction can take. */
static uint8_t draw_ordering(Generator *generator, unsigned directions) {
    static const unsigned strengths[] = {0, 0, IR_ACQUIRES, IR_RELEASES, IR_ACQUIRES | IR_RELEASES};
    if (gen_chance(generator, 20))
        return IR_RELAXED | IR_ACQUIRES | IR_RELEASES | IR_SEQUENTIAL;
    return (uint8_t)(IR_RELAXED | (strengths[gen_below(generator, COUNT_OF(strengths))] & directions));
}

void gen_order_access(Generator *generator, IrRef access, IrType type) {
    if (!generator->orders_accesses || !gen_chance(generator, ORDERED_ACCESSES))
        return;
    IrValue *value = ir_value(generator->function, access);
    if (!ir_can_be_atomic(type) || gen_chance(generator, 35)) {
        value->flags |= IR_VOLATILE;
        return;
    }
    value->immediate = type.width / 8U;
    value->ordering = gen_chance(generator, 30)
                          ? IR_UNORDERED
                          : draw_ordering(generator, value->op == OP_LOAD ? IR_ACQUIRES : IR_RELEASES);
}

static IrRef emit_atomic(Generator *generator, IrAtomic atomic, IrType result, const IrRef *operands,
                         unsigned count) {
    IrCase *owner = generator->function->owner;
    IrFunction *callee = ir_add_function(owner, ir_atomic_name(atomic, owner->arena), result);
    for (unsigned i = 0; i < count; i++)
        ir_add_argument(callee, gen_type_of(generator, operands[i]));
    ir_define_atomic(callee, atomic);
    IrRef call = gen_emit_call(generator, callee, operands, count);
    ir_value(generator->function, call)->ordering = atomic.ordering;
    return call;
}

static IrAtomic draw_atomic(Generator *generator, IrType type) {
    IrAtomic atomic = {.ordering = draw_ordering(generator, IR_ACQUIRES | IR_RELEASES),
                       .alignment = type.width / 8U};
    atomic.is_volatile = gen_chance(generator, 5);
    return atomic;
}

/* (atomicrmw p x): any operation that suits the type. */
IrRef gen_atomicrmw(Generator *generator, const Pattern *pattern, IrType type) {
    if (!ir_can_be_atomic(type) || type.kind == IR_POINTER)
        return gen_value(generator, type);
    IrRef operands[2] = {gen_operand(generator, pattern, 0, gen_pointer_type(generator))};
    operands[1] = gen_operand(generator, pattern, 1, type);
    IrAtomic atomic = draw_atomic(generator, type);
    atomic.kind = IR_UPDATE;
    atomic.update = type.kind == IR_FLOAT
                        ? &ir_updates[IR_FIRST_FLOAT_UPDATE +
                                      gen_below(generator, IR_UPDATE_COUNT - IR_FIRST_FLOAT_UPDATE)]
                        : &ir_updates[gen_below(generator, IR_FIRST_FLOAT_UPDATE)];
    return emit_atomic(generator, atomic, type, operands, COUNT_OF(operands));
}

/* (cmpxchg p expected new): the old value; or for a boolean, whether it was as expected. */
IrRef gen_cmpxchg(Generator *generator, const Pattern *pattern, IrType type) {
    IrType members[] = {type.width == 1 ? generator->integer : type, ir_integer(1)};
    if (type.count || type.kind != IR_INTEGER || !ir_can_be_atomic(members[0]))
        return gen_value(generator, type);
    IrRef operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = gen_operand(generator, pattern, i, i ? members[0] : gen_pointer_type(generator));
    IrAtomic atomic = draw_atomic(generator, members[0]);
    atomic.kind = IR_EXCHANGE;
    atomic.on_failure = draw_ordering(generator, IR_ACQUIRES);
    IrType both = {.kind = IR_STRUCT,
                   .count = 2,
                   .members = ARENA_COPY(generator->function->owner->arena, IrType, members, 2)};
    IrRef member = GEN_EMIT(generator, OP_EXTRACT_VALUE, type,
                            emit_atomic(generator, atomic, both, operands, COUNT_OF(operands)));
    ir_set_links(generator->function, member, &(uint32_t){type.width == 1}, 1);
    return member;
}

/* (fence rest) */
IrRef gen_fence(Generator *generator, const Pattern *pattern, IrType type) {
    uint8_t ordering = draw_ordering(generator, IR_ACQUIRES | IR_RELEASES);
    emit_atomic(generator,
                (IrAtomic){IR_FENCE, .ordering = ordering == IR_RELAXED ? ordering | IR_ACQUIRES : ordering},
                (IrType){0}, NULL, 0);
    return gen_last_operand(generator, pattern, type);
}
