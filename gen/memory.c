/* The constructs that touch memory or call out. Each does its work, then gives the value of its last operand.
 *
 * A function has few objects, and they are small, so that its accesses often meet. */
#include "gen/generator.h"

enum { OBJECT_BYTES = 64 };

static IrType pointer_type(const Generator *generator) {
    return ir_pointer(&generator->function->owner->layout);
}

static IrType object_type(Arena *arena) {
    IrType byte = ir_integer(8);
    return (IrType){.kind = IR_ARRAY, .count = OBJECT_BYTES, .members = ARENA_COPY(arena, IrType, &byte, 1)};
}

static IrRef new_object(Generator *generator) {
    IrFunction *function = generator->function;
    IrCase *owner = function->owner;
    IrType held = object_type(owner->arena);
    unsigned kind = gen_below(generator, 10);
    IrRef object = IR_NONE;
    if (kind < 5) {
        object = ir_add_argument(function, pointer_type(generator));
        if (gen_chance(generator, 25))
            *ir_edit_attributes(function, object) = (IrAttributes){.dereferenceable = 8, .alignment = 8};
    } else if (kind < 8 || owner->globals.count) {
        object = ir_add_value(function, (IrValue){.op = OP_ALLOCA,
                                                  .type = pointer_type(generator),
                                                  .immediate = 8,
                                                  .element = ARENA_COPY(owner->arena, IrType, &held, 1)});
        ir_insert(function, 0, 0, object);
    } else {
        VEC_PUSH(owner->arena, &owner->globals, (IrGlobal){.name = "g", .type = held, .alignment = 8});
        object = ir_add_value(function, (IrValue){.op = OP_GLOBAL, .type = pointer_type(generator)});
    }
    VEC_PUSH(owner->arena, &generator->available, object);
    return object;
}

IrRef gen_old_pointer(Generator *generator) {
    for (size_t i = generator->available.count; i--;)
        if (ir_value(generator->function, generator->available.items[i])->type.kind == IR_POINTER &&
            gen_chance(generator, 70))
            return generator->available.items[i];
    return new_object(generator);
}

static IrRef step_by(Generator *generator, IrRef base, IrType stepped, IrRef index) {
    IrRef gep = gen_emit(generator, OP_GEP, pointer_type(generator), (IrRef[]){base, index}, 2);
    ir_value(generator->function, gep)->element =
        ARENA_COPY(generator->function->owner->arena, IrType, &stepped, 1);
    gen_add_flags(generator, gep);
    gen_drop_implied_flags(ir_value(generator->function, gep));
    return gep;
}

static IrRef step(Generator *generator, IrRef base, IrType stepped) {
    static const IrBits steps[] = {1, 1, 1, 1, 1, 2, 2, ~(IrBits)0};
    IrRef index = gen_chance(generator, 30) ? gen_value(generator, generator->integer)
                                            : ir_add_number(generator->function, ir_integer(64),
                                                            steps[gen_below(generator, COUNT_OF(steps))]);
    return step_by(generator, base, stepped, index);
}

static IrRef some_pointer(Generator *generator, IrType stepped) {
    unsigned way = gen_below(generator, 20);
    IrRef pointer = way < 2 ? gen_value(generator, pointer_type(generator)) : gen_old_pointer(generator);
    return way < 15 ? pointer : step(generator, pointer, stepped);
}

IrRef gen_step(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef base = gen_pattern(generator, pattern->operands.items, type);
    return step(generator, base, gen_chance(generator, 50) ? ir_integer(8) : generator->integer);
}

static IrRef last_operand(Generator *generator, const Pattern *pattern, IrType type) {
    return gen_pattern(generator, &pattern->operands.items[pattern->operands.count - 1], type);
}

static uint32_t some_alignment(Generator *generator, IrType type) {
    return (type.width == 16 || type.width == 32) && gen_chance(generator, 40) ? 2 : 1;
}

IrRef gen_read(Generator *generator, const Pattern *pattern, IrType type) {
    (void)pattern;
    if (type.width % 8)
        return gen_value(generator, type);
    IrRef pointer = some_pointer(generator, type);
    IrRef load = gen_emit(generator, OP_LOAD, type, &pointer, 1);
    ir_value(generator->function, load)->immediate = some_alignment(generator, type);
    if (gen_chance(generator, 8))
        ir_edit_attributes(generator->function, load)->marks |= IR_NOUNDEF;
    if (type.kind == IR_INTEGER && !type.count && gen_chance(generator, 10)) {
        IrAttributes *attributes = ir_edit_attributes(generator->function, load);
        attributes->metadata_ranges = ARENA_COPY(generator->function->owner->arena, IrRange,
                                                 (&(IrRange){0, 2U << gen_below(generator, 6)}), 1);
        attributes->metadata_range_count = 1;
    }
    return load;
}

IrRef gen_write(Generator *generator, const Pattern *pattern, IrType type) {
    IrType stored =
        type.width % 8 || gen_chance(generator, 20) ? ir_integer(8U << gen_below(generator, 3)) : type;
    IrRef operands[] = {gen_pattern(generator, pattern->operands.items, stored), IR_NONE};
    operands[1] = some_pointer(generator, stored);
    IrRef store = gen_emit(generator, OP_STORE, (IrType){0}, operands, 2);
    ir_value(generator->function, store)->immediate = some_alignment(generator, stored);
    return last_operand(generator, pattern, type);
}

static IrRef transfer(Generator *generator, const Pattern *pattern, IrType type, IrOp op) {
    IrRef operands[3] = {some_pointer(generator, ir_integer(8))};
    if (op == OP_MEMSET)
        operands[1] = gen_chance(generator, 60) ? gen_any_constant(generator, ir_integer(8))
                                                : gen_value(generator, ir_integer(8));
    else
        operands[1] = op == OP_MEMCPY ? new_object(generator) : some_pointer(generator, ir_integer(8));
    if (op != OP_MEMSET && gen_chance(generator, 50)) {
        IrRef from = operands[0];
        operands[0] = operands[1];
        operands[1] = from;
    }
    operands[2] = ir_add_number(generator->function, ir_integer(64), 1 + gen_below(generator, 8));
    gen_emit(generator, op, (IrType){0}, operands, 3);
    return last_operand(generator, pattern, type);
}

IrRef gen_fill(Generator *generator, const Pattern *pattern, IrType type) {
    return transfer(generator, pattern, type, OP_MEMSET);
}

IrRef gen_copy(Generator *generator, const Pattern *pattern, IrType type) {
    return transfer(generator, pattern, type, gen_chance(generator, 70) ? OP_MEMCPY : OP_MEMMOVE);
}

/* A function for each type of operand: @use.i8, @use.ptr, @use.v2.i8. */
static void call_use(Generator *generator, IrRef operand) {
    IrCase *owner = generator->function->owner;
    IrType type = ir_value(generator->function, operand)->type;
    Text name =
        text_of(owner->arena, type.count ? string_format(owner->arena, "use.v%u.", type.count) : "use.");
    ir_print_type(&name, ir_with_count(type, 0));
    uint32_t index = 1;
    while (index < owner->functions.count &&
           strcmp(owner->functions.items[index]->name, text_string(&name)) != 0)
        index++;
    if (index == owner->functions.count)
        ir_add_argument(ir_add_function(owner, text_string(&name), (IrType){0}), type);
    IrRef call = gen_emit(generator, OP_CALL, (IrType){0}, &operand, 1);
    ir_value(generator->function, call)->immediate = index;
}

IrRef gen_escape(Generator *generator, const Pattern *pattern, IrType type) {
    call_use(generator, gen_old_pointer(generator));
    return last_operand(generator, pattern, type);
}

IrRef gen_use(Generator *generator, const Pattern *pattern, IrType type) {
    call_use(generator, gen_pattern(generator, pattern->operands.items, type));
    return last_operand(generator, pattern, type);
}

/* Compares its two operands, or else any two pointers. */
IrRef gen_alias(Generator *generator, const Pattern *pattern, IrType type) {
    if (type.count)
        return gen_value(generator, type);
    IrRef operands[2];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (pattern->operands.count)
            operands[i] = gen_pattern(generator, &pattern->operands.items[i], pointer_type(generator));
        else if (i && gen_chance(generator, 25))
            operands[i] = ir_add_number(generator->function, pointer_type(generator), 0);
        else
            operands[i] = some_pointer(generator, generator->integer);
    }
    IrRef compare = gen_emit(generator, OP_ICMP, type, operands, 2);
    ir_value(generator->function, compare)->immediate =
        gen_below(generator, gen_chance(generator, 40) ? IR_UGT : IR_SGT);
    return compare;
}

IrRef gen_distance(Generator *generator, const Pattern *pattern, IrType type) {
    (void)pattern;
    if (type.count)
        return gen_value(generator, type);
    IrRef ends[2] = {gen_old_pointer(generator)};
    ends[1] = step_by(generator, ends[0], generator->integer, gen_value(generator, generator->integer));
    ends[0] = gen_chance(generator, 50) ? ends[0] : step(generator, ends[0], generator->integer);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = gen_emit(generator, OP_PTRTOINT, type, &ends[i], 1);
    IrRef difference = gen_emit(generator, OP_SUB, type, (IrRef[]){ends[1], ends[0]}, 2);
    gen_add_flags(generator, difference);
    return difference;
}
