/* The constructs that touch memory, or compute addresses. One that has no value of its own gives that of its
 * last operand.
 *
 * A function has few objects, and they are small, so that its accesses often meet. */
#include "gen/generator.h"
#include "ir/attachments.h"

IrRef gen_old_pointer(Generator *generator) {
    for (size_t i = generator->available.count; i--;)
        if (ir_type_equal(gen_type_of(generator, generator->available.items[i]),
                          gen_pointer_type(generator)) &&
            gen_chance(generator, 70))
            return generator->available.items[i];
    return gen_new_object(generator);
}

static IrRef emit_gep(Generator *generator, IrType stepped, const IrRef *operands, unsigned count) {
    IrRef gep = gen_emit(generator, OP_GEP, gen_pointer_type(generator), operands, count);
    ir_value(generator->function, gep)->element =
        ARENA_COPY(generator->function->owner->arena, IrType, &stepped, 1);
    gen_add_flags(generator, gep);
    ir_value(generator->function, gep)->flags |= gen_chance(generator, 35) ? IR_INBOUNDS : 0;
    gen_drop_implied_flags(ir_value(generator->function, gep));
    return gep;
}

IrRef gen_step_by(Generator *generator, IrRef base, IrType stepped, IrRef index) {
    return emit_gep(generator, stepped, (IrRef[]){base, index}, 2);
}

static IrRef step(Generator *generator, IrRef base, IrType stepped) {
    static const IrBits steps[] = {1, 1, 1, 1, 1, 2, 2, ~(IrBits)0};
    IrRef index = gen_chance(generator, 30) ? gen_value(generator, generator->integer)
                                            : ir_add_number(generator->function, ir_integer(64),
                                                            steps[gen_below(generator, COUNT_OF(steps))]);
    return gen_step_by(generator, base, stepped, index);
}

static IrRef some_pointer(Generator *generator, IrType stepped) {
    unsigned way = gen_below(generator, 20);
    IrRef pointer = way < 2 ? gen_value(generator, gen_pointer_type(generator)) : gen_old_pointer(generator);
    return way < 15 ? pointer : step(generator, pointer, stepped);
}

static IrRef pointer_operand(Generator *generator, const Pattern *pattern, size_t number) {
    return gen_operand(generator, pattern, number, gen_pointer_type(generator));
}

/* (step p): a little further on. */
IrRef gen_step(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef base = pointer_operand(generator, pattern, 0);
    return gen_convert(generator,
                       step(generator, base, gen_chance(generator, 50) ? ir_integer(8) : generator->integer),
                       type);
}

/* (index p i): by i of the favourite integers. With :byte by bytes, with :rows within an array, and with
 * :field to a field of that element of an array of structs. */
IrRef gen_index(Generator *generator, const Pattern *pattern, IrType type) {
    IrFunction *function = generator->function;
    IrRef base = pointer_operand(generator, pattern, 0);
    IrType element = generator->integer;
    IrRef index = gen_operand(generator, pattern, 1, generator->scope->seed % 4 ? ir_integer(64) : element);
    IrType *members =
        ARENA_COPY(function->owner->arena, IrType, ((IrType[]){element, ir_integer(8), element}), 3);
    IrRef gep = IR_NONE;
    if (strcmp(pattern->word, "field") == 0)
        gep = emit_gep(
            generator, (IrType){.kind = IR_STRUCT, .count = 3, .members = members},
            (IrRef[]){base, index, ir_add_number(function, ir_integer(32), gen_below(generator, 3))}, 3);
    else if (strcmp(pattern->word, "rows") == 0)
        gep = emit_gep(
            generator, (IrType){.kind = IR_ARRAY, .count = 4, .members = members},
            (IrRef[]){base, ir_add_number(function, ir_integer(64), gen_below(generator, 2)), index}, 3);
    else
        gep = gen_step_by(generator, base, *pattern->word ? ir_integer(8) : element, index);
    return gen_convert(generator, gep, type);
}

static uint32_t some_alignment(Generator *generator, IrType type) {
    return (type.width == 16 || type.width == 32 || type.width == 64) && gen_chance(generator, 50)
               ? type.width / 8U >> gen_below(generator, 2)
               : 1;
}

IrRef gen_load(Generator *generator, IrRef pointer, IrType type) {
    IrRef load = GEN_EMIT(generator, OP_LOAD, type, pointer);
    ir_value(generator->function, load)->immediate = some_alignment(generator, type);
    gen_order_access(generator, load, type);
    if (gen_chance(generator, 8))
        ir_edit_attributes(generator->function, load)->marks |=
            ir_rows[ir_row_fits(ROW_NONNULL, type, generator->release) && gen_chance(generator, 50)
                        ? ROW_NONNULL
                        : ROW_NOUNDEF]
                .bits;
    if (type.kind == IR_INTEGER && !type.count && type.width >= 8 && gen_chance(generator, 10)) {
        IrAttributes *attributes = ir_edit_attributes(generator->function, load);
        attributes->metadata_ranges = ARENA_COPY(generator->function->owner->arena, IrRange,
                                                 (&(IrRange){0, 2U << gen_below(generator, 6)}), 1);
        attributes->metadata_range_count = 1;
    }
    return load;
}

void gen_store(Generator *generator, IrRef value, IrRef pointer) {
    IrRef store = GEN_EMIT(generator, OP_STORE, (IrType){0}, value, pointer);
    ir_value(generator->function, store)->immediate =
        some_alignment(generator, gen_type_of(generator, value));
    gen_order_access(generator, store, gen_type_of(generator, value));
}

/* (read): from anywhere. */
IrRef gen_read(Generator *generator, const Pattern *pattern, IrType type) {
    (void)pattern;
    return type.width % 8 ? gen_value(generator, type)
                          : gen_load(generator, some_pointer(generator, type), type);
}

/* (at p): from there. */
IrRef gen_at(Generator *generator, const Pattern *pattern, IrType type) {
    return type.width % 8 ? gen_value(generator, type)
                          : gen_load(generator, pointer_operand(generator, pattern, 0), type);
}

static IrRef stored_operand(Generator *generator, const Pattern *pattern, IrType type) {
    bool is_other = type.width % 8 || (!generator->scope->is_faithful && gen_chance(generator, 30));
    return gen_operand(generator, pattern, 0, is_other ? ir_integer(8U << gen_below(generator, 3)) : type);
}

/* (write x rest): to anywhere. */
IrRef gen_write(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef stored = stored_operand(generator, pattern, type);
    gen_store(generator, stored, some_pointer(generator, gen_type_of(generator, stored)));
    return gen_last_operand(generator, pattern, type);
}

/* (put x p rest): to there. With :byte, x is a byte. */
IrRef gen_put(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef stored = *pattern->word ? gen_operand(generator, pattern, 0, ir_integer(8))
                                  : stored_operand(generator, pattern, type);
    gen_store(generator, stored, pointer_operand(generator, pattern, 1));
    return gen_last_operand(generator, pattern, type);
}

static void draw_transfer(Generator *generator, IrOp op, IrRef *operands) {
    operands[0] = some_pointer(generator, ir_integer(8));
    if (op == OP_MEMSET)
        operands[1] = gen_chance(generator, 60) ? gen_any_constant(generator, ir_integer(8))
                                                : gen_value(generator, ir_integer(8));
    else
        operands[1] = op == OP_MEMCPY ? gen_new_object(generator) : some_pointer(generator, ir_integer(8));
    if (op != OP_MEMSET && gen_chance(generator, 50)) {
        IrRef from = operands[0];
        operands[0] = operands[1];
        operands[1] = from;
    }
    operands[2] = ir_add_number(generator->function, ir_integer(64),
                                1 + gen_below(generator, gen_chance(generator, 80) ? 8 : 32));
}

static IrRef transfer(Generator *generator, const Pattern *pattern, IrType type, IrOp op) {
    const IrType types[] = {gen_pointer_type(generator),
                            op == OP_MEMSET ? ir_integer(8) : gen_pointer_type(generator), ir_integer(64)};
    IrRef operands[COUNT_OF(types)];
    for (size_t i = 0; pattern->operands.count > 1 && i < COUNT_OF(types); i++)
        operands[i] = gen_operand(generator, pattern, i, types[i]);
    if (pattern->operands.count == 1)
        draw_transfer(generator, op, operands);
    gen_emit(generator, op, (IrType){0}, operands, COUNT_OF(operands));
    return gen_last_operand(generator, pattern, type);
}

/* (fill rest), or (fill p byte length rest) */
IrRef gen_fill(Generator *generator, const Pattern *pattern, IrType type) {
    return transfer(generator, pattern, type, OP_MEMSET);
}

/* (copy rest), or (copy to from length rest) */
IrRef gen_copy(Generator *generator, const Pattern *pattern, IrType type) {
    return transfer(generator, pattern, type, gen_chance(generator, 70) ? OP_MEMCPY : OP_MEMMOVE);
}

/* (alias p q) compares the two, and (alias) any two pointers. */
IrRef gen_alias(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef operands[2];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (pattern->operands.count)
            operands[i] = pointer_operand(generator, pattern, i);
        else if (i && gen_chance(generator, 25))
            operands[i] = ir_add_number(generator->function, gen_pointer_type(generator), 0);
        else
            operands[i] = some_pointer(generator, generator->integer);
    }
    unsigned predicate = gen_below(generator, gen_chance(generator, 50) ? IR_UGT : IR_SGT);
    return gen_convert(generator, gen_compare(generator, predicate, operands[0], operands[1]), type);
}

/* (address p) */
IrRef gen_address(Generator *generator, const Pattern *pattern, IrType type) {
    IrType integer = type.kind == IR_INTEGER ? ir_with_count(type, 0) : ir_integer(64);
    return gen_convert(
        generator, GEN_EMIT(generator, OP_PTRTOINT, integer, pointer_operand(generator, pattern, 0)), type);
}

/* (pointer x) */
IrRef gen_pointer(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef address =
        gen_operand(generator, pattern, 0, generator->scope->seed % 4 ? ir_integer(64) : generator->integer);
    return gen_convert(generator, GEN_EMIT(generator, OP_INTTOPTR, gen_pointer_type(generator), address),
                       type);
}

/* (distance): between two places in one object. */
IrRef gen_distance(Generator *generator, const Pattern *pattern, IrType type) {
    (void)pattern;
    if (type.count || type.kind != IR_INTEGER)
        return gen_value(generator, type);
    IrRef ends[2] = {gen_old_pointer(generator)};
    ends[1] = gen_step_by(generator, ends[0], generator->integer, gen_value(generator, generator->integer));
    ends[0] = gen_chance(generator, 50) ? ends[0] : step(generator, ends[0], generator->integer);
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = gen_emit(generator, OP_PTRTOINT, type, &ends[i], 1);
    IrRef difference = GEN_EMIT(generator, OP_SUB, type, ends[1], ends[0]);
    gen_add_flags(generator, difference);
    return difference;
}
