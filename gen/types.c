/* The constructs that choose a type, for shapes that need a certain one. A type is named by a word:
 *
 *   i32, f64   such lanes, in the shape of the type that is wanted;  i, f  the function's favourite lanes
 *   v4i32      such a vector;  v  the favourite vector of the wanted lanes;  s  one such lane
 *   p          a pointer */
#include "gen/generator.h"

#include <stdlib.h>

/* What a word leaves open is 0. */
typedef struct {
    unsigned long count, width;
    char kind;
    bool is_vector;
} TypeName;

static bool read_name(const char *word, TypeName *name) {
    char *end = NULL;
    *name = (TypeName){.is_vector = *word == 'v'};
    name->count = strtoul(word + name->is_vector, &end, 10);
    name->kind = *end;
    name->width = *end ? strtoul(end + 1, &end, 10) : 0;
    bool is_float =
        name->kind == 'f' && (!name->width || name->width == 16 || name->width == 32 || name->width == 64);
    return *word && !*end && name->count <= GEN_MAX_LANES &&
           (is_float || (name->kind == 'i' && name->width <= IR_MAX_WIDTH) || string_in_list(word, "v s p"));
}

bool gen_names_type(const char *word) {
    return read_name(word, &(TypeName){0});
}

static IrType named_type(const Generator *generator, const char *word, IrType wanted) {
    TypeName name;
    read_name(word, &name);
    if (name.kind == 'p')
        return gen_pointer_type(generator);
    IrType lane = name.kind == 'f' ? generator->floating : generator->integer;
    lane = name.kind == 'i' || name.kind == 'f' || wanted.kind == IR_POINTER ? lane : wanted;
    lane.width = name.width ? (uint16_t)name.width : lane.width;
    if (name.is_vector)
        return ir_with_count(lane, name.count ? (unsigned)name.count : generator->lanes);
    return ir_with_count(lane, name.kind == 's' ? 0 : wanted.count);
}

static IrRef convert_shape(Generator *generator, IrRef value, unsigned count) {
    IrFunction *function = generator->function;
    IrType from = gen_type_of(generator, value);
    IrType type = ir_with_count(from, count);
    if (from.count == count)
        return value;
    if (!count)
        return GEN_EMIT(generator, OP_EXTRACT_ELEMENT, type, value,
                        ir_add_number(function, ir_integer(64), gen_below(generator, from.count)));
    IrRef nothing = ir_add_uniform(function, from.count ? from : type, (IrLane){.state = LANE_POISON});
    if (from.count)
        return GEN_EMIT(generator, OP_SHUFFLE, type, value, nothing,
                        gen_mask(generator, -1, count, from.count, false));
    IrRef first = GEN_EMIT(generator, OP_INSERT_ELEMENT, type, nothing, value,
                           ir_add_number(function, ir_integer(64), 0));
    return GEN_EMIT(generator, OP_SHUFFLE, type, first, nothing,
                    ir_add_number(function, ir_integer_like(type, 32), 0));
}

static IrOp cast_between(Generator *generator, IrType from, IrType to) {
    bool is_signed = gen_chance(generator, 50);
    if (from.kind == IR_FLOAT && to.kind == IR_FLOAT)
        return from.width < to.width ? OP_FPEXT : OP_FPTRUNC;
    if (from.kind == IR_FLOAT)
        return from.width == to.width ? OP_BITCAST : OP_FPTOSI;
    if (to.kind == IR_FLOAT)
        return is_signed ? OP_SITOFP : OP_UITOFP;
    if (from.width > to.width)
        return OP_TRUNC;
    return is_signed ? OP_SEXT : OP_ZEXT;
}

IrRef gen_convert(Generator *generator, IrRef value, IrType type) {
    IrType from = gen_type_of(generator, value);
    if (ir_type_equal(from, type))
        return value;
    if (from.kind == IR_POINTER)
        return gen_convert(generator, GEN_EMIT(generator, OP_PTRTOINT, ir_integer(from.width), value), type);
    if (type.kind == IR_POINTER) {
        IrRef index = gen_convert(generator, value, ir_integer(type.width));
        return gen_step_by(generator, gen_old_pointer(generator), ir_integer(8), index);
    }
    value = convert_shape(generator, value, type.count);
    from.count = type.count;
    if (ir_type_equal(from, type))
        return value;
    if (type.width == 1 && gen_chance(generator, 80))
        return gen_compare(generator, from.kind == IR_FLOAT ? IR_IF_LESS : IR_NE, value,
                           gen_any_constant(generator, from));
    return GEN_EMIT(generator, cast_between(generator, from, type), type, value);
}

static IrRef with_favourite(Generator *generator, const Pattern *pattern, IrType favourite, IrType type) {
    Generator before = *generator;
    IrType main = generator->scope->main;
    if (favourite.width > 1 && favourite.kind != IR_POINTER)
        *(favourite.kind == IR_FLOAT ? &generator->floating : &generator->integer) =
            ir_with_count(favourite, 0);
    generator->lanes = favourite.count ? favourite.count : generator->lanes;
    generator->scope->main = favourite;
    IrRef value = gen_operand(generator, pattern, 0, type);
    generator->scope->main = main;
    generator->integer = before.integer;
    generator->floating = before.floating;
    generator->lanes = before.lanes;
    return value;
}

/* (as:TYPE x): x has that type, and is converted. If it is the outermost, the function returns it as it
 * is. */
IrRef gen_as(Generator *generator, const Pattern *pattern, IrType type) {
    IrType named = named_type(generator, pattern->word, type);
    if (generator->root == pattern)
        type = generator->function->result = named;
    generator->root = NULL;
    return gen_convert(generator, with_favourite(generator, pattern, named, named), type);
}

/* (with:TYPE x): within x, that is the favourite type, and the one that comparisons compare. */
IrRef gen_with(Generator *generator, const Pattern *pattern, IrType type) {
    return with_favourite(generator, pattern, named_type(generator, pattern->word, type), type);
}
