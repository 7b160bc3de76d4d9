/* The grammar makes trees. Real code is a web, in which values are shared, meet in phis, and are used far
 * from where they are made. These changes turn the one into the other, with no regard for what the function
 * computes. */
#include "gen/mutations.h"
#include "ir/build.h"
#include "ir/edit.h"

enum { MOST_PHIS = 4, MOST_USES = 8 };

typedef struct {
    Generator *generator;
    IrFunction *function;
    IrCfg cfg;
    IrPlace *places;
    size_t count; /* of the values that have a place */
} Tangler;

static void find_places(Tangler *tangler) {
    tangler->places = ir_places(tangler->function, tangler->function->owner->arena);
    tangler->count = tangler->function->values.count;
}

static IrPlace end_of(const Tangler *tangler, uint32_t block) {
    return (IrPlace){block, (uint32_t)tangler->function->blocks.items[block].instructions.count - 1};
}

static bool is_available_at(const Tangler *tangler, IrRef ref, IrPlace place) {
    IrPlace own = tangler->places[ref];
    if (own.block == IR_NONE)
        return ref < tangler->function->argument_count;
    return own.block == place.block ? own.index < place.index
                                    : ir_cfg_dominates(&tangler->cfg, own.block, place.block);
}

/* Often one of the last few, since those belong to the same computation. A constant if there is none. */
static IrRef some_value(Tangler *tangler, IrType type, IrPlace place) {
    enum { NEAR = 60, FEW = 4 };
    size_t window = gen_chance(tangler->generator, NEAR) ? FEW : SIZE_MAX;
    IrRef chosen = IR_NONE;
    size_t seen = 0;
    for (IrRef ref = (IrRef)tangler->count; ref-- && seen < window;)
        if (ir_type_equal(ir_value(tangler->function, ref)->type, type) &&
            is_available_at(tangler, ref, place) && !gen_below(tangler->generator, ++seen))
            chosen = ref;
    return chosen == IR_NONE ? gen_any_constant(tangler->generator, type) : chosen;
}

/* IR_NONE if the one that is drawn gives no number. */
static IrRef some_instruction(Tangler *tangler) {
    IrRef ref = gen_below(tangler->generator, tangler->count);
    return tangler->places[ref].block != IR_NONE && gen_handles(ir_value(tangler->function, ref)->type)
               ? ref
               : IR_NONE;
}

/* Stores it at the end of a block that it reaches. */
static void add_distant_use(Tangler *tangler, IrRef ref, uint32_t own_block) {
    uint32_t block = tangler->cfg.order[gen_below(tangler->generator, tangler->cfg.count)];
    block = ir_cfg_dominates(&tangler->cfg, own_block, block) ? block : own_block;
    IrBuilder builder = {tangler->function, end_of(tangler, block)};
    IrRef address = ir_add_argument(tangler->function, gen_pointer_type(tangler->generator));
    ir_with_immediate(&builder, IR_BUILD(&builder, OP_STORE, (IrType){0}, ref, address), 1);
}

/* In a block that several edges lead to. An edge that comes twice brings the same value. */
static void add_phi(Tangler *tangler, IrType type) {
    IrFunction *function = tangler->function;
    Arena *arena = function->owner->arena;
    uint32_t block = tangler->cfg.order[gen_below(tangler->generator, tangler->cfg.count)];
    IrRefs values = {0};
    VEC(uint32_t) sources = {0};
    for (uint32_t source = 0; source < function->blocks.count; source++) {
        IrRef value = IR_NONE;
        for (unsigned i = 0; i < ir_terminator(function, source)->link_count; i++) {
            if (ir_terminator(function, source)->links[i] != block)
                continue;
            value = value == IR_NONE ? some_value(tangler, type, end_of(tangler, source)) : value;
            VEC_PUSH(arena, &values, value);
            VEC_PUSH(arena, &sources, source);
        }
    }
    if (!values.count)
        return;
    IrRef phi = ir_add_instruction(function, OP_PHI, type, values.items, (unsigned)values.count);
    ir_set_links(function, phi, sources.items, (unsigned)sources.count);
    ir_insert(function, block, 0, phi);
    add_distant_use(tangler, phi, block);
    find_places(tangler);
}

/* The others have operands that must be certain constants, or that steer a loop or an address. */
static bool takes_any_operand(const IrValue *user, unsigned index) {
    IrShape shape = ir_ops[user->op].shape;
    return shape <= SHAPE_BITCAST || shape == SHAPE_PHI || (shape == SHAPE_INSERT_ELEMENT && index == 1) ||
           (shape == SHAPE_STORE && !index);
}

static void replace_operand(Tangler *tangler, IrRef ref, unsigned index, bool by_constant) {
    IrValue user = *ir_value(tangler->function, ref);
    IrType type = ir_operand(tangler->function, &user, index)->type;
    if (!gen_handles(type) || !takes_any_operand(&user, index))
        return;
    IrPlace place = user.op == OP_PHI ? end_of(tangler, user.links[index]) : tangler->places[ref];
    IrRef other = by_constant ? gen_any_constant(tangler->generator, type) : some_value(tangler, type, place);
    for (unsigned i = 0; i < user.operand_count; i++)
        if (i == index || (user.op == OP_PHI && user.links[i] == user.links[index]))
            user.operands[i] = other;
}

/* How much of each change a function gets is drawn once, so that some are nearly plain, and others wild. */
void gen_tangle(Generator *generator) {
    static const unsigned percents[] = {0, 0, 1, 2, 4, 8, 20};
    IrFunction *function = generator->function;
    if (function->personality) /* an invoked call's value is there on only one of its edges */
        return;
    Tangler tangler = {generator, function, .cfg = ir_cfg(function, function->owner->arena)};
    ir_cfg_find_dominators(&tangler.cfg, function, function->owner->arena);
    find_places(&tangler);
    generator->dividing = generator->shifting = false;
    for (unsigned left = gen_below(generator, MOST_PHIS + 1); left; left--) {
        IrRef model = some_instruction(&tangler);
        if (model != IR_NONE)
            add_phi(&tangler, ir_value(function, model)->type);
    }
    unsigned shared = percents[gen_below(generator, COUNT_OF(percents))];
    unsigned constant = percents[gen_below(generator, COUNT_OF(percents))];
    for (IrRef ref = 0; ref < tangler.count; ref++) {
        for (unsigned i = 0;
             tangler.places[ref].block != IR_NONE && i < ir_value(function, ref)->operand_count; i++) {
            unsigned mark = gen_below(generator, 100);
            if (mark < shared + constant)
                replace_operand(&tangler, ref, i, mark < constant);
        }
    }
    for (unsigned left = gen_chance(generator, 50) ? gen_below(generator, MOST_USES + 1) : 0; left; left--) {
        IrRef used = some_instruction(&tangler);
        if (used != IR_NONE)
            add_distant_use(&tangler, used, tangler.places[used].block);
    }
}
