/* The constructs that make objects and aggregates. */
#include "gen/generator.h"
#include "ir/release.h"

enum { OBJECT_BYTES = 64 };

static IrType array_of(const Generator *generator, IrType element, unsigned count) {
    return (IrType){.kind = IR_ARRAY,
                    .count = count,
                    .members = ARENA_COPY(generator->function->owner->arena, IrType, &element, 1)};
}

static IrType pair_of(Generator *generator, IrType type) {
    if (gen_chance(generator, 40))
        return array_of(generator, type, 2);
    return (IrType){.kind = IR_STRUCT,
                    .count = 2,
                    .members =
                        ARENA_COPY(generator->function->owner->arena, IrType, ((IrType[]){type, type}), 2)};
}

static IrRef add_local(Generator *generator, IrType held) {
    IrFunction *function = generator->function;
    IrRef local =
        ir_add_value(function, (IrValue){.op = OP_ALLOCA,
                                         .type = gen_pointer_type(generator),
                                         .immediate = 8,
                                         .element = ARENA_COPY(function->owner->arena, IrType, &held, 1)});
    ir_insert(function, 0, 0, local);
    return local;
}

/* It gets a number after its name, if that is taken. */
static IrRef add_global(Generator *generator, IrGlobal global) {
    IrCase *owner = generator->function->owner;
    const char *stem = global.name;
    for (unsigned number = 1; ir_find_global(owner, global.name); number++)
        global.name = string_format(owner->arena, "%s%u", stem, number);
    VEC_PUSH(owner->arena, &owner->globals, global);
    return ir_add_value(generator->function, (IrValue){.op = OP_GLOBAL,
                                                       .type = gen_pointer_type(generator),
                                                       .immediate = (uint32_t)owner->globals.count - 1});
}

IrRef gen_new_object(Generator *generator) {
    IrFunction *function = generator->function;
    IrType held = array_of(generator, ir_integer(8), OBJECT_BYTES);
    unsigned kind = gen_below(generator, 10);
    IrRef object = IR_NONE;
    if (kind < 6 || generator->profile->shapes != SHAPES_SMALL) {
        object = ir_add_argument(function, gen_pointer_type(generator));
        if (gen_chance(generator, 35))
            *ir_edit_attributes(function, object) =
                (IrAttributes){.dereferenceable = 8U << gen_below(generator, 3), .alignment = 8};
        if (gen_chance(generator, 10))
            ir_edit_attributes(function, object)->marks |= IR_NOALIAS;
    } else if (kind < 9 || function->owner->globals.count) {
        object = add_local(generator, held);
    } else {
        object = add_global(generator, (IrGlobal){.name = "g", .type = held, .alignment = 8});
    }
    VEC_PUSH(function->owner->arena, &generator->available, object);
    return object;
}

static IrRef with_object(Generator *generator, const Pattern *pattern, IrType type, IrRef object) {
    VEC_PUSH(generator->function->owner->arena, &generator->available, object);
    gen_bind(generator, 'l', object);
    return gen_operand(generator, pattern, 0, type);
}

/* (local x): within x, `l` is a new local with room for two of its type. Its lifetime may be just that of
 * x. */
IrRef gen_local(Generator *generator, const Pattern *pattern, IrType type) {
    IrType lane = type.width % 8 ? ir_integer(64) : type;
    const IrType choices[] = {pair_of(generator, lane), pair_of(generator, lane),
                              array_of(generator, ir_integer(8), OBJECT_BYTES),
                              lane.count ? pair_of(generator, lane) : ir_with_count(generator->integer, 4)};
    Checkpoint checkpoint = gen_checkpoint(generator);
    IrRef local = add_local(generator, choices[gen_below(generator, COUNT_OF(choices))]);
    bool has_markers = gen_chance(generator, 30);
    if (has_markers)
        GEN_EMIT(generator, OP_LIFETIME_START, (IrType){0}, local);
    IrRef value = with_object(generator, pattern, type, local);
    if (has_markers) {
        GEN_EMIT(generator, OP_LIFETIME_END, (IrType){0}, local);
        gen_forget_since(generator, checkpoint);
    }
    return value;
}

static IrLane *some_lanes(Generator *generator, IrType type, unsigned count) {
    IrLane *lanes = ARENA_NEW(generator->function->owner->arena, IrLane, count);
    for (unsigned i = 0; type.kind != IR_POINTER && i < count; i++)
        lanes[i] = i && gen_chance(generator, 40)
                       ? lanes[i - 1]
                       : *ir_value(generator->function, gen_any_constant(generator, type))->lanes;
    return lanes;
}

/* (variable x): within x, `l` is a new internal global of its type, or of two such. */
IrRef gen_variable(Generator *generator, const Pattern *pattern, IrType type) {
    IrType lane = type.width % 8 ? generator->integer : ir_with_count(type, 0);
    IrType held = type.count ? array_of(generator, lane, type.count) : lane;
    held = gen_chance(generator, 30) ? pair_of(generator, held) : held;
    IrGlobal global = {.name = "v",
                       .type = held,
                       .alignment = 8,
                       .internal = true,
                       .initializer = some_lanes(generator, lane, ir_lane_count(held))};
    return with_object(generator, pattern, type, add_global(generator, global));
}

/* (table i): that element of a constant array. With :zeros, the array gives the count of trailing zeros for
 * the top five bits of a power of two times DE_BRUIJN. */
IrRef gen_table(Generator *generator, const Pattern *pattern, IrType type) {
    enum { DE_BRUIJN = 0x077CB531, BITS = 32, INDEX_SHIFT = 27 };
    IrType element = type.width % 8 || type.kind == IR_POINTER ? ir_integer(8) : ir_with_count(type, 0);
    unsigned count = *pattern->word ? BITS : 2 + gen_below(generator, 8);
    IrLane *lanes = some_lanes(generator, element, count);
    for (unsigned zeros = 0; *pattern->word && zeros < BITS; zeros++)
        lanes[((unsigned)DE_BRUIJN << zeros) >> INDEX_SHIFT] = (IrLane){.bits = zeros};
    IrRef index =
        gen_operand(generator, pattern, 0,
                    generator->scope->seed % 4 || *pattern->word ? ir_integer(64) : generator->integer);
    IrRef table = add_global(generator, (IrGlobal){.name = "table",
                                                   .type = array_of(generator, element, count),
                                                   .alignment = 8,
                                                   .constant = true,
                                                   .internal = true,
                                                   .initializer = lanes});
    return gen_convert(generator, gen_load(generator, gen_step_by(generator, table, element, index), element),
                       type);
}

/* (text): a pointer to a constant string, which is often a format. */
IrRef gen_text(Generator *generator, const Pattern *pattern, IrType type) {
    static const char *const texts[] = {"",     "a",  "ab", "aba", "abcd",  "hello\n", "%s",   "%c",
                                        "%s\n", "%d", "%%", "12",  "-0x1f", "\r\n",    "\377a"};
    (void)pattern;
    const char *text = texts[gen_below(generator, COUNT_OF(texts))];
    unsigned count = (unsigned)strlen(text) + 1;
    IrLane *lanes = ARENA_NEW(generator->function->owner->arena, IrLane, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i].bits = (uint8_t)text[i];
    IrGlobal global = {.name = "text",
                       .type = array_of(generator, ir_integer(8), count),
                       .constant = true,
                       .internal = true,
                       .initializer = lanes};
    return gen_convert(generator, add_global(generator, global), type);
}

static IrRef with_member(Generator *generator, IrRef whole, uint32_t index, IrRef member) {
    IrRef result = GEN_EMIT(generator, OP_INSERT_VALUE, gen_type_of(generator, whole), whole, member);
    ir_set_links(generator->function, result, &index, 1);
    return result;
}

static IrRef member_of(Generator *generator, IrRef whole, uint32_t index) {
    IrRef result =
        GEN_EMIT(generator, OP_EXTRACT_VALUE, ir_member(gen_type_of(generator, whole), index), whole);
    ir_set_links(generator->function, result, &index, 1);
    return result;
}

static IrRef choose_by_branch(Generator *generator, IrRef one, IrRef other, IrRef member) {
    IrRef condition = gen_value(generator, ir_integer(1));
    Checkpoint checkpoint = gen_checkpoint(generator);
    uint32_t blocks[] = {ir_add_block(generator->function), ir_add_block(generator->function),
                         ir_add_block(generator->function)};
    IrRef values[] = {one, other};
    unsigned way = gen_below(generator, 3);
    gen_branch(generator, condition, blocks[0], blocks[1]);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        generator->block = blocks[i];
        values[i] =
            way ? with_member(generator, values[i], 0, way == 1 ? member : member_of(generator, values[i], 1))
                : values[i];
        gen_jump(generator, blocks[2]);
    }
    gen_forget_since(generator, checkpoint);
    generator->block = blocks[2];
    return gen_phi(generator, gen_type_of(generator, one), values, blocks, COUNT_OF(values));
}

/* Something that is done with an aggregate as a whole. */
static IrRef pass_through(Generator *generator, IrRef whole, IrRef member) {
    IrType type = gen_type_of(generator, whole);
    unsigned way = gen_below(
        generator, generator->profile->theme == GROUP_MEMORY && !(ir_member(type, 0).width % 8) ? 6 : 4);
    IrRef other = ir_add_argument(generator->function, type);
    if (way == 0)
        return GEN_EMIT(generator, OP_SELECT, type, gen_value(generator, ir_integer(1)), whole, other);
    if (way == 1)
        return choose_by_branch(generator, whole, other, member);
    if (way == 2)
        return GEN_EMIT(generator, OP_FREEZE, type, whole);
    if (way == 3)
        return with_member(generator, with_member(generator, whole, 0, member_of(generator, other, 0)), 1,
                           member_of(generator, other, 1));
    gen_store(generator, whole, gen_old_pointer(generator));
    return gen_load(generator, gen_old_pointer(generator), type);
}

/* (pack x y): they go into an aggregate, that goes through something, and a member is taken out. */
IrRef gen_pack(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef whole =
        ir_add_uniform(generator->function, pair_of(generator, type), (IrLane){.state = LANE_POISON});
    IrRef member = IR_NONE;
    for (uint32_t i = 0; i < 2; i++)
        whole = with_member(generator, whole, i, member = gen_operand(generator, pattern, i, type));
    for (unsigned left = 1 + gen_below(generator, 2); left; left--)
        whole = pass_through(generator, whole, member);
    return member_of(generator, whole, gen_below(generator, 2));
}
