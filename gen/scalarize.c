/* Splitting a function's vectors into lanes, which gives what the SLP vectorizer looks for. A shuffle becomes
 * lanes that repeat or alternate, a phi becomes a group of phis, a load becomes adjacent loads, and a
 * reduction becomes a chain.
 *
 * A user that stays as it is gets its vector put together again. */
#include "gen/generator.h"
#include "ir/build.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "ir/release.h"

enum { MOST_LANES = 16, UNEVEN = 30 }; /* percent of the operations */

typedef struct {
    Generator *generator;
    IrBuilder builder;
    size_t count;              /* of the values at the start */
    IrRef **lanes;             /* for each of those; or NULL */
    IrRefs gone, replacements; /* instructions, and what takes their place at the end */
    IrRefs phis;               /* whose lanes have no operands yet */
} Splitter;

static IrValue *value_of(const Splitter *splitter, IrRef ref) {
    return ir_value(splitter->builder.function, ref);
}

static IrRef lane_of(Splitter *splitter, IrRef ref, unsigned lane) {
    const IrValue *value = value_of(splitter, ref);
    if (!value->type.count)
        return ref;
    if (value->op == OP_CONSTANT)
        return ir_add_uniform(splitter->builder.function, ir_with_count(value->type, 0), value->lanes[lane]);
    return ref < splitter->count && splitter->lanes[ref] ? splitter->lanes[ref][lane]
                                                         : ir_build_lane(&splitter->builder, ref, lane);
}

static IrRef *new_lanes(const Splitter *splitter, IrType type) {
    return ARENA_NEW(splitter->builder.function->owner->arena, IrRef, type.count);
}

static bool lies_in_memory(const Splitter *splitter, IrType type) {
    return splitter->generator->release >= IR_SINCE_OPAQUE_POINTERS && type.width % 8 == 0;
}

static IrRef element_at(Splitter *splitter, IrRef base, IrType type, unsigned index) {
    IrFunction *function = splitter->builder.function;
    if (!index)
        return base;
    IrRef gep = IR_BUILD(&splitter->builder, OP_GEP, value_of(splitter, base)->type, base,
                         ir_add_number(function, ir_integer(64), index));
    IrType element = ir_with_count(type, 0);
    value_of(splitter, gep)->element = ARENA_COPY(function->owner->arena, IrType, &element, 1);
    value_of(splitter, gep)->flags = IR_INBOUNDS;
    return gep;
}

static IrRef *load_lanes(Splitter *splitter, IrRef base, IrType type) {
    IrRef *lanes = new_lanes(splitter, type);
    unsigned stride = gen_chance(splitter->generator, 85) ? 1 : 2 + gen_below(splitter->generator, 2);
    for (unsigned lane = 0; lane < type.count; lane++)
        lanes[lane] = ir_with_immediate(&splitter->builder,
                                        IR_BUILD(&splitter->builder, OP_LOAD, ir_with_count(type, 0),
                                                 element_at(splitter, base, type, stride * lane)),
                                        1);
    return lanes;
}

static void store_lanes(Splitter *splitter, IrRef vector, IrRef base) {
    IrType type = value_of(splitter, vector)->type;
    unsigned first = gen_chance(splitter->generator, 80) ? 0 : gen_below(splitter->generator, type.count);
    for (unsigned i = 0; i < type.count; i++) {
        unsigned lane = (first + i) % type.count;
        IrRef stored = lane_of(splitter, vector, lane);
        ir_with_immediate(&splitter->builder,
                          IR_BUILD(&splitter->builder, OP_STORE, (IrType){0}, stored,
                                   element_at(splitter, base, type, lane)),
                          1);
    }
}

/* An argument becomes adjacent loads or a few scalars, or else stays to be extracted from. */
static void split_argument(Splitter *splitter, IrRef argument) {
    Generator *generator = splitter->generator;
    IrType type = value_of(splitter, argument)->type;
    unsigned way = gen_below(generator, 10);
    if (way < 5 && lies_in_memory(splitter, type)) {
        splitter->lanes[argument] =
            load_lanes(splitter, ir_add_argument(generator->function, gen_pointer_type(generator)), type);
        return;
    }
    IrRef *lanes = new_lanes(splitter, type);
    for (unsigned lane = 0; lane < type.count; lane++) {
        if (way % 5 < 3)
            lanes[lane] = ir_build_lane(&splitter->builder, argument, lane);
        else if (lane > 2 || (lane && gen_chance(generator, 40)))
            lanes[lane] = lanes[gen_below(generator, lane)];
        else
            lanes[lane] = ir_add_argument(generator->function, ir_with_count(type, 0));
    }
    splitter->lanes[argument] = lanes;
}

static IrOp alternate_of(Generator *generator, IrOp op) {
    static const IrOp families[][4] = {
        {OP_ADD, OP_SUB, OP_MUL, OP_SHL},     {OP_AND, OP_OR, OP_XOR, OP_ADD},
        {OP_LSHR, OP_ASHR, OP_SHL, OP_UDIV},  {OP_SDIV, OP_SREM, OP_UREM, OP_MUL},
        {OP_FADD, OP_FSUB, OP_FMUL, OP_FDIV}, {OP_ZEXT, OP_SEXT, OP_ZEXT, OP_SEXT},
        {OP_SMIN, OP_SMAX, OP_UMIN, OP_UMAX}};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (size_t k = 0; k < COUNT_OF(*families); k++)
            if (families[i][k] == op)
                return families[i][gen_chance(generator, 60) ? k ^ 1
                                                             : gen_below(generator, COUNT_OF(*families))];
    return op;
}

/* One lane differs: by its operation, the order of its operands or its flags; or it skips the operation.
 * Returns the operand that stands for it then, and else IR_NONE. */
static IrRef make_uneven(Splitter *splitter, IrValue *value, IrOp alternate) {
    Generator *generator = splitter->generator;
    unsigned way = gen_below(generator, 8);
    IrShape shape = ir_ops[value->op].shape;
    if (way < 3) {
        value->op = alternate;
        value->flags &= ir_op_flags(alternate, value->type, generator->release);
        value->immediate = value->op == OP_ICMP ? gen_below(generator, IR_ICMP_PREDICATES) : value->immediate;
    } else if (way < 5 && (shape == SHAPE_BINARY || shape == SHAPE_COMPARE)) {
        IrRef left = value->operands[0];
        value->operands[0] = value->operands[1];
        value->operands[1] = left;
        value->immediate = shape == SHAPE_COMPARE ? ir_predicate_swapped(value->op, value->immediate) : 0;
    } else if (way < 7 && shape <= SHAPE_TERNARY) {
        return value->operands[0];
    } else {
        value->flags = 0;
    }
    return IR_NONE;
}

static IrRef *split_operation(Splitter *splitter, IrRef ref) {
    IrFunction *function = splitter->builder.function;
    IrType type = value_of(splitter, ref)->type;
    IrRef *lanes = new_lanes(splitter, type);
    bool is_uneven = gen_chance(splitter->generator, UNEVEN);
    IrOp alternate = alternate_of(splitter->generator, value_of(splitter, ref)->op);
    for (unsigned lane = 0; lane < type.count; lane++) {
        IrValue copy = ir_copy_value(value_of(splitter, ref), function->owner->arena);
        copy.type.count = 0;
        for (unsigned i = 0; copy.op != OP_PHI && i < copy.operand_count; i++)
            copy.operands[i] = lane_of(splitter, copy.operands[i], lane);
        lanes[lane] = is_uneven && copy.op != OP_PHI && gen_chance(splitter->generator, 45)
                          ? make_uneven(splitter, &copy, alternate)
                          : IR_NONE;
        if (lanes[lane] == IR_NONE)
            ir_insert(function, splitter->builder.place.block, splitter->builder.place.index++,
                      lanes[lane] = ir_add_value(function, copy));
    }
    return lanes;
}

static IrRef *split_shuffle(Splitter *splitter, IrRef ref) {
    IrValue shuffle = *value_of(splitter, ref);
    IrRef *lanes = new_lanes(splitter, shuffle.type);
    unsigned from = value_of(splitter, shuffle.operands[0])->type.count;
    for (unsigned lane = 0; lane < shuffle.type.count; lane++) {
        IrLane index = value_of(splitter, shuffle.operands[2])->lanes[lane];
        lanes[lane] =
            index.state
                ? ir_add_uniform(splitter->builder.function, ir_with_count(shuffle.type, 0), index)
                : lane_of(splitter, shuffle.operands[index.bits >= from], (unsigned)index.bits % from);
    }
    return lanes;
}

/* A chain or a tree; on booleans, now and then with selects. */
static IrRef split_reduction(Splitter *splitter, IrRef ref) {
    Generator *generator = splitter->generator;
    IrValue reduction = *value_of(splitter, ref);
    IrOp op = ir_op_underlying(reduction.op);
    bool is_tree = gen_chance(generator, 30);
    IrRefs terms = {0};
    VEC_PUSH(generator->function->owner->arena, &terms, lane_of(splitter, reduction.operands[0], 0));
    for (unsigned lane = 1; lane < value_of(splitter, reduction.operands[0])->type.count; lane++)
        for (unsigned times = 1 + gen_chance(generator, 8); times; times--)
            VEC_PUSH(generator->function->owner->arena, &terms,
                     lane_of(splitter, reduction.operands[0], lane));
    for (size_t next = 0; next + 1 < terms.count; next++) {
        IrRef left = terms.items[next];
        IrRef right = terms.items[next + 1];
        IrRef fixed = ir_add_number(generator->function, reduction.type, op == OP_OR);
        bool is_logical =
            reduction.type.width == 1 && (op == OP_AND || op == OP_OR) && gen_chance(generator, 60);
        terms.items[next + 1] = is_logical
                                    ? IR_BUILD(&splitter->builder, OP_SELECT, reduction.type, left,
                                               op == OP_OR ? fixed : right, op == OP_OR ? right : fixed)
                                    : IR_BUILD(&splitter->builder, op, reduction.type, left, right);
        gen_add_flags(generator, terms.items[next + 1]);
        if (!is_tree)
            continue;
        IrRef joined = terms.items[++next];
        VEC_PUSH(generator->function->owner->arena, &terms, joined);
    }
    return terms.items[terms.count - 1];
}

/* The lane that a constant index names; or the count of the lanes. */
static unsigned lane_named(const Splitter *splitter, const IrValue *user) {
    const IrValue *index = value_of(splitter, user->operands[user->operand_count - 1]);
    unsigned count = value_of(splitter, user->operands[0])->type.count;
    return index->op == OP_CONSTANT && index->lanes->bits < count ? (unsigned)index->lanes->bits : count;
}

/* NULL if it stays a vector. */
static IrRef *split_vector(Splitter *splitter, IrRef ref) {
    IrValue value = *value_of(splitter, ref);
    IrShape shape = ir_ops[value.op].shape;
    if (shape == SHAPE_SHUFFLE)
        return split_shuffle(splitter, ref);
    if (shape == SHAPE_LOAD)
        return load_lanes(splitter, value.operands[0], value.type);
    if (shape == SHAPE_INSERT_ELEMENT && lane_named(splitter, &value) < value.type.count) {
        IrRef *lanes = new_lanes(splitter, value.type);
        for (unsigned lane = 0; lane < value.type.count; lane++)
            lanes[lane] = lane == lane_named(splitter, &value) ? value.operands[1]
                                                               : lane_of(splitter, value.operands[0], lane);
        return lanes;
    }
    if (shape == SHAPE_PHI)
        VEC_PUSH(splitter->builder.function->owner->arena, &splitter->phis, ref);
    return shape <= SHAPE_CAST || shape == SHAPE_SELECT || shape == SHAPE_PHI ? split_operation(splitter, ref)
                                                                              : NULL;
}

static bool is_splittable(IrType type) {
    return ir_is_vector(type) && type.count <= MOST_LANES && type.kind != IR_POINTER;
}

static IrRef assemble(Splitter *splitter, IrRef ref) {
    IrType type = value_of(splitter, ref)->type;
    IrRef vector = ir_add_uniform(splitter->builder.function, type, (IrLane){.state = LANE_POISON});
    for (unsigned lane = 0; lane < type.count; lane++)
        vector = ir_build_with_lane(&splitter->builder, vector, lane, splitter->lanes[ref][lane]);
    return vector;
}

static void replace_later(Splitter *splitter, IrRef instruction, IrRef replacement) {
    VEC_PUSH(splitter->builder.function->owner->arena, &splitter->gone, instruction);
    VEC_PUSH(splitter->builder.function->owner->arena, &splitter->replacements, replacement);
}

/* The builder stands just before the instruction. `output` is where the result is stored; or IR_NONE. */
static void split_instruction(Splitter *splitter, IrRef ref, IrRef output) {
    IrFunction *function = splitter->builder.function;
    IrValue value = *value_of(splitter, ref);
    IrType first = value.operand_count ? value_of(splitter, value.operands[0])->type : (IrType){0};
    if (is_splittable(value.type) && (splitter->lanes[ref] = split_vector(splitter, ref)))
        return;
    if (ir_ops[value.op].shape == SHAPE_REDUCE) {
        replace_later(splitter, ref, split_reduction(splitter, ref));
    } else if (value.op == OP_EXTRACT_ELEMENT && lane_named(splitter, &value) < first.count) {
        replace_later(splitter, ref, lane_of(splitter, value.operands[0], lane_named(splitter, &value)));
    } else if (value.op == OP_STORE && is_splittable(first)) {
        store_lanes(splitter, value.operands[0], value.operands[1]);
        replace_later(splitter, ref, IR_NONE);
    } else if (value.op == OP_RET && output != IR_NONE) {
        store_lanes(splitter, value.operands[0], output);
        IrRef kept = lane_of(splitter, value.operands[0], gen_below(splitter->generator, first.count));
        value_of(splitter, ref)->operands[0] = kept;
        value_of(splitter, ref)->operand_count = function->result.kind != IR_VOID;
    } else {
        for (unsigned i = 0; value.op != OP_PHI && i < value.operand_count; i++)
            if (value.operands[i] < splitter->count && splitter->lanes[value.operands[i]])
                value.operands[i] = assemble(splitter, value.operands[i]);
    }
}

static void complete_phis(Splitter *splitter) {
    for (size_t p = 0; p < splitter->phis.count; p++) {
        IrValue phi = *value_of(splitter, splitter->phis.items[p]);
        for (unsigned i = 0; i < phi.operand_count; i++) {
            splitter->builder.place = (IrPlace){phi.links[i], 0};
            const IrRefs *list = &splitter->builder.function->blocks.items[phi.links[i]].instructions;
            splitter->builder.place.index = (uint32_t)list->count - 1;
            for (unsigned lane = 0; lane < phi.type.count; lane++) {
                unsigned earlier = 0; /* a block that comes twice brings the same value */
                while (phi.links[earlier] != phi.links[i])
                    earlier++;
                IrRef *operands =
                    value_of(splitter, splitter->lanes[splitter->phis.items[p]][lane])->operands;
                operands[i] = earlier < i ? operands[earlier] : lane_of(splitter, phi.operands[i], lane);
            }
        }
    }
}

/* Most vector results become adjacent stores, and some of those also return one lane. */
static IrRef redirect_result(Splitter *splitter) {
    Generator *generator = splitter->generator;
    IrFunction *function = generator->function;
    if (!is_splittable(function->result) || !lies_in_memory(splitter, function->result) ||
        gen_chance(generator, 30))
        return IR_NONE;
    function->result = gen_chance(generator, 30) ? ir_with_count(function->result, 0) : (IrType){0};
    function->result_attributes = ir_no_attributes;
    IrRef output = ir_add_argument(function, gen_pointer_type(generator));
    ir_edit_attributes(function, output)->marks = gen_chance(generator, 50) ? IR_NOALIAS : 0;
    return output;
}

void gen_scalarize(Generator *generator) {
    IrFunction *function = generator->function;
    Arena *arena = function->owner->arena;
    if (function->personality) /* nothing may come between an invoked call and its terminator */
        return;
    Splitter splitter = {generator,
                         {function, {0}},
                         function->values.count,
                         .lanes = ARENA_NEW(arena, IrRef *, function->values.count)};
    IrCfg cfg = ir_cfg(function, arena);
    for (IrRef ref = 0, count = function->argument_count; ref < count; ref++)
        if (is_splittable(value_of(&splitter, ref)->type))
            split_argument(&splitter, ref);
    IrRef output = redirect_result(&splitter);
    for (size_t i = 0; i < cfg.count; i++) {
        IrPlace *place = &splitter.builder.place;
        const IrRefs *list = &function->blocks.items[cfg.order[i]].instructions;
        for (*place = (IrPlace){cfg.order[i], 0}; place->index < list->count; place->index++)
            if (list->items[place->index] < splitter.count)
                split_instruction(&splitter, list->items[place->index], output);
    }
    complete_phis(&splitter);
    for (size_t i = 0; i < splitter.gone.count; i++)
        ir_forward(function, splitter.gone.items[i], splitter.replacements.items[i]);
    ir_apply_forwards(function);
}
