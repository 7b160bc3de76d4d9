/* Mutations that add or remove instructions. The generator only appends, so the rest of the site's block is
 * set aside while it works, and then follows whichever block it has ended in. */
#include "gen/mutations.h"
#include "ir/cfg.h"
#include "ir/edit.h"

enum { SPLICE_DEPTH = 3, SPLICE_DEPTH_IF_LARGE = 8 };

typedef struct {
    uint32_t block;
    IrRefs rest;
    IrRef first_new; /* of the values that are added meanwhile */
} Opening;

static IrPlace place_of_site(const Mutating *mutating) {
    const IrFunction *function = mutating->generator.function;
    return ir_places(function, function->owner->arena)[mutating->site];
}

void mutating_look_around(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    const IrFunction *function = generator->function;
    Arena *arena = function->owner->arena;
    IrPlace place = place_of_site(mutating);
    IrCfg cfg = ir_cfg(function, arena);
    ir_cfg_find_dominators(&cfg, function, arena);
    generator->arguments.count = generator->available.count = 0;
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        VEC_PUSH(arena, &generator->arguments, ref);
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        size_t count = block == place.block ? place.index : instructions->count;
        for (size_t i = 0; i < count && ir_cfg_dominates(&cfg, block, place.block); i++)
            if (ir_value(function, instructions->items[i])->type.kind != IR_VOID)
                VEC_PUSH(arena, &generator->available, instructions->items[i]);
    }
}

/* Just before the site, or just after it; but never among phis. */
static Opening open_at_site(Mutating *mutating, bool after) {
    Generator *generator = &mutating->generator;
    IrFunction *function = generator->function;
    IrPlace place = place_of_site(mutating);
    mutating_look_around(mutating);
    IrRefs *instructions = &function->blocks.items[place.block].instructions;
    size_t kept = place.index + after;
    while (ir_value(function, instructions->items[kept])->op == OP_PHI)
        kept++;
    size_t count = instructions->count - kept;
    Opening opening = {
        place.block,
        {ARENA_COPY(function->owner->arena, IrRef, instructions->items + kept, count), count, count},
        (IrRef)function->values.count};
    instructions->count = kept;
    generator->block = place.block;
    generator->budget = gen_below(generator, 2);
    return opening;
}

static void close_opening(Generator *generator, const Opening *opening) {
    IrFunction *function = generator->function;
    for (size_t i = 0; i < opening->rest.count; i++)
        ir_append(function, generator->block, opening->rest.items[i]);
    const IrValue *end = ir_terminator(function, generator->block);
    for (unsigned i = 0; i < end->link_count; i++)
        ir_rename_predecessor(function, end->links[i], opening->block, generator->block);
}

void mutating_add_use(Mutating *mutating) {
    Opening opening = open_at_site(mutating, true);
    gen_call_use(&mutating->generator, mutating->site);
    close_opening(&mutating->generator, &opening);
}

/* The old users of the site get the replacement: the first always, and the others more often than not. */
static bool close_and_replace(Mutating *mutating, const Opening *opening, IrRef replacement) {
    Generator *generator = &mutating->generator;
    close_opening(generator, opening);
    bool all = gen_chance(generator, 65);
    for (IrRef ref = opening->first_new, replaced = 0; ref-- && (all || !replaced);) {
        const IrValue *user = ir_value(generator->function, ref);
        for (unsigned i = 0; i < user->operand_count; i++) {
            replaced += user->operands[i] == mutating->site;
            user->operands[i] = user->operands[i] == mutating->site ? replacement : user->operands[i];
        }
    }
    return true;
}

static const Pattern *draw_wrapper(Generator *generator, IrType type) {
    const Pattern *drawn = NULL;
    for (unsigned i = 0, total = 0; i < generator->grammar->wrappers.count; i++) {
        const Rule *wrapper = &generator->grammar->wrappers.items[i];
        unsigned weight = gen_weight(&wrapper->production, gen_makes(type));
        total += weight;
        drawn = gen_below(generator, total) < weight ? &wrapper->pattern : drawn;
    }
    return drawn;
}

static bool put_on_top(Mutating *mutating, bool is_wrapper) {
    Generator *generator = &mutating->generator;
    IrType type = mutating_value(mutating)->type;
    if (!gen_handles(type))
        return false;
    Opening opening = open_at_site(mutating, true);
    return close_and_replace(
        mutating, &opening,
        gen_on_top(generator, is_wrapper ? draw_wrapper(generator, type) : NULL, mutating->site, type));
}

/* In a freeze, a select, a phi or an assumption; or with an extra use. */
static bool wrap(Mutating *mutating) {
    return put_on_top(mutating, true);
}

static bool grow_above(Mutating *mutating) {
    return put_on_top(mutating, false);
}

/* The returned value goes into a comparison, or whatever else gives another type. */
static bool grow_result(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrFunction *function = generator->function;
    if (function->blocks.count > 1 || !gen_handles(function->result) ||
        ir_terminator(function, 0)->op != OP_RET)
        return false;
    const IrRefs *instructions = &function->blocks.items[0].instructions;
    mutating->site = instructions->items[instructions->count - 1];
    IrRef *result = mutating_value(mutating)->operands;
    IrType type = ir_with_count(function->result.width == 1 ? generator->integer : ir_integer(1),
                                function->result.count);
    Opening opening = open_at_site(mutating, false);
    *result = gen_on_top(generator, NULL, *result, type);
    close_opening(generator, &opening);
    function->result = type;
    function->result_attributes = ir_no_attributes;
    return true;
}

/* The operand of the site that is to be made anew; or NULL. */
static IrRef *some_operand(Mutating *mutating) {
    const IrValue *user = mutating_value(mutating);
    if (!user->operand_count || user->op == OP_PHI)
        return NULL;
    unsigned count = user->op == OP_SHUFFLE ? 2 : user->operand_count;
    IrRef *operand = &user->operands[user->op == OP_SWITCH ? 0 : gen_below(&mutating->generator, count)];
    return gen_handles(ir_value(mutating->generator.function, *operand)->type) ? operand : NULL;
}

static bool grow_below(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrRef *operand = some_operand(mutating);
    if (!operand)
        return false;
    IrValue old = *ir_value(generator->function, *operand);
    Opening opening = open_at_site(mutating, false);
    if (old.op == OP_CONSTANT)
        *operand = gen_produce(generator, old.type);
    else
        *operand = gen_on_top(generator, gen_chance(generator, 30) ? draw_wrapper(generator, old.type) : NULL,
                              *operand, old.type);
    close_opening(generator, &opening);
    return true;
}

/* A profile that has no floats, or no vectors, gets none by this way either. */
static bool can_insert(const Generator *generator, const IrOpInfo *op, IrType type) {
    bool brings_floats = op->operand_kinds == 1U << IR_FLOAT && type.kind != IR_FLOAT;
    return op->shape != SHAPE_LEAF && op->shape <= SHAPE_SELECT && op->since <= generator->release &&
           (op->result_kinds >> type.kind) & 1 && (!brings_floats || generator->profile->floats) &&
           (op->shape != SHAPE_REDUCE || generator->profile->vectors);
}

/* Folds often match an operation within its own kind, so half of the time it is one that the case has, or a
 * neighbour of that in the table. */
static IrOp draw_operation(Generator *generator, IrType type) {
    enum { DRAWS = 30, NEIGHBOURS = 3 };
    const IrFunction *function = generator->function;
    bool is_related = gen_chance(generator, 50);
    for (unsigned draws = 0; draws < DRAWS; draws++) {
        unsigned model = ir_value(function, gen_below(generator, function->values.count))->op;
        IrOp op = is_related ? model + gen_below(generator, (2 * NEIGHBOURS) + 1) - NEIGHBOURS
                             : gen_below(generator, IR_OP_COUNT);
        if (op < (IrOp)IR_OP_COUNT && (!is_related || ir_ops[model].shape != SHAPE_LEAF) &&
            can_insert(generator, &ir_ops[op], type))
            return op;
    }
    return OP_FREEZE;
}

/* One operation goes between the site and its operand. Small steps are the ones that coverage can reward. */
static bool insert_operation(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrRef *operand = some_operand(mutating);
    if (!operand)
        return false;
    IrValue old = *ir_value(generator->function, *operand);
    IrOp op = draw_operation(generator, old.type);
    Pattern operands[] = {{.kind = PATTERN_ANYTHING}, {.kind = PATTERN_ANYTHING}, {.kind = PATTERN_ANYTHING}};
    unsigned count = gen_operand_count(op);
    operands[gen_chance(generator, 70) ? op == OP_SELECT : gen_below(generator, count)] =
        (Pattern){PATTERN_VARIABLE, .letter = 'a'};
    Pattern pattern = {PATTERN_OPERATION, {&op, 1, 1}, .parameter = -1, .operands = {operands, count, count}};
    Opening opening = open_at_site(mutating, false);
    generator->budget = 0;
    IrRef inner =
        old.op == OP_CONSTANT && gen_chance(generator, 70) ? gen_value(generator, old.type) : *operand;
    *operand = gen_on_top(generator, &pattern, inner, old.type);
    close_opening(generator, &opening);
    return true;
}

typedef struct {
    Generator *generator;
    const IrFunction *donor;
    IrRef *copies; /* for each of the donor's values; 0 for none, else one more than the copy */
    IrRef graft;   /* the value that the first leaf of its type becomes; or IR_NONE */
} Splice;

static IrRef copy_tree(Splice *splice, IrRef ref, unsigned depth) {
    Generator *generator = splice->generator;
    IrFunction *function = generator->function;
    IrValue value = ir_copy_value(ir_value(splice->donor, ref), function->owner->arena);
    if (splice->copies[ref])
        return splice->copies[ref] - 1;
    IrRef copy = IR_NONE;
    if (value.op == OP_CONSTANT) {
        copy = ir_add_value(function, value);
    } else if (depth && ir_is_pure(&value)) {
        for (unsigned i = 0; i < value.operand_count; i++)
            value.operands[i] = copy_tree(splice, value.operands[i], depth - 1);
        ir_append(function, generator->block, copy = ir_add_value(function, value));
    } else if (splice->graft != IR_NONE &&
               ir_type_equal(ir_value(function, splice->graft)->type, value.type)) {
        copy = splice->graft;
        splice->graft = IR_NONE;
    } else {
        copy = gen_chance(generator, 50) ? gen_choose_of_type(generator, &generator->arguments, value.type)
                                         : IR_NONE;
        copy = copy == IR_NONE ? ir_add_argument(function, value.type) : copy;
    }
    splice->copies[ref] = copy + 1;
    return copy;
}

/* An expression from another case takes the place of an operand, and takes that operand as one of its own. */
static bool splice(Mutating *mutating) {
    Generator *generator = &mutating->generator;
    IrCases donors = mutating->mutator->donors;
    IrRef *operand = donors.count ? some_operand(mutating) : NULL;
    if (!operand)
        return false;
    const IrFunction *donor = ir_entry(donors.items[gen_below(generator, donors.count)]);
    IrRef root = IR_NONE;
    for (IrRef ref = 0, seen = 0; ref < donor->values.count; ref++)
        if (ir_is_pure(ir_value(donor, ref)) &&
            ir_type_equal(ir_value(donor, ref)->type, ir_value(generator->function, *operand)->type) &&
            !gen_below(generator, ++seen))
            root = ref;
    if (root == IR_NONE)
        return false;
    Opening opening = open_at_site(mutating, false);
    Splice piece = {generator, donor,
                    ARENA_NEW(generator->function->owner->arena, IrRef, donor->values.count), *operand};
    *operand = copy_tree(&piece, root, generator->profile->statements ? SPLICE_DEPTH_IF_LARGE : SPLICE_DEPTH);
    close_opening(generator, &opening);
    return true;
}

/* The instruction is replaced by one of its operands: this is how a freeze goes. */
static bool bypass(Mutating *mutating) {
    IrFunction *function = mutating->generator.function;
    const IrValue *value = mutating_value(mutating);
    IrRef operand = value->operand_count
                        ? value->operands[gen_below(&mutating->generator, value->operand_count)]
                        : IR_NONE;
    bool is_effect = value->type.kind == IR_VOID && !ir_op_has(value->op, TRAIT_TERMINATOR);
    if (!is_effect && (operand == IR_NONE || value->op == OP_PHI ||
                       !ir_type_equal(ir_value(function, operand)->type, value->type)))
        return false;
    ir_forward(function, mutating->site, is_effect ? IR_NONE : operand);
    return true;
}

/* What comes after a fold can only hide a fault in it. */
static bool return_early(Mutating *mutating) {
    IrFunction *function = mutating->generator.function;
    IrType type = mutating_value(mutating)->type;
    if (function->blocks.count > 1 || !gen_handles(type))
        return false;
    function->blocks.items[0].instructions.count = place_of_site(mutating).index + 1;
    ir_append(function, 0, ir_add_instruction(function, OP_RET, (IrType){0}, &mutating->site, 1));
    function->result = type;
    function->result_attributes = ir_no_attributes;
    return true;
}

static const Mutation mutations[] = {
    {"splice", 6, splice, .grows = true},
    {"wrap", 8, wrap, .near_weight = 6, .grows = true, .suits_builtins = true},
    {"grow-above", 5, grow_above, .grows = true, .suits_builtins = true},
    {"grow-below", 7, grow_below, .grows = true},
    {"insert", 20, insert_operation, .near_weight = 4, .grows = true},
    {"grow-result", 2, grow_result, .grows = true},
    {"bypass", 6, .apply = bypass},
    {"return-early", 6, return_early, .near_weight = 6},
};

const Mutations mutate_shape = {mutations, COUNT_OF(mutations)};
const Mutation *const mutation_splice = &mutations[0];
