/* Reductions that get rid of instructions: by returning early, or by using something plainer instead. */
#include "ir/cfg.h"
#include "ir/edit.h"
#include "reduce/case/reductions.h"

enum { NEARBY_VALUES = 4, FEW_OPERANDS = 4 };

static bool has_value(Site site) {
    return ir_is_instruction(site_value(site)) && site_value(site)->type.kind != IR_VOID;
}

static void replace(Site site, IrRef replacement) {
    if (ir_type_equal(site_value(site)->type, ir_value(site.function, replacement)->type))
        (site_value(site)->op == OP_ARGUMENT ? ir_replace_uses : ir_forward)(site.function, site.ref,
                                                                             replacement);
}

static unsigned count_returns(Site site) {
    if (!site_is_in_entry(site))
        return 0;
    return has_value(site) ? 2 : site_value(site)->op == OP_RET && site_value(site)->operand_count;
}

/* The function returns the value: at once, or at the end of its block. At a `ret`, it returns nothing. */
static void return_early(Site site, unsigned variant) {
    IrFunction *function = site.function;
    IrPlace place = ir_places(function, function->owner->arena)[site.ref];
    uint32_t block = place.block;
    const IrRefs *instructions = &function->blocks.items[block].instructions;
    for (size_t i = place.index + 1; !variant && i + 1 < instructions->count; i++) {
        IrType later = ir_value(function, instructions->items[i])->type;
        ir_forward(function, instructions->items[i],
                   later.kind == IR_VOID ? IR_NONE : ir_add_number(function, later, 0));
    }
    IrType type = site_value(site)->type;
    bool same_type = ir_type_equal(type, function->result);
    for (uint32_t other = 0; other < function->blocks.count; other++)
        if (other == block || (ir_terminator(function, other)->op == OP_RET && !same_type))
            *ir_terminator(function, other) =
                (IrValue){.op = other == block || type.kind == IR_VOID ? OP_RET : OP_UNREACHABLE};
    ir_terminator(function, block)->operands = ARENA_COPY(function->owner->arena, IrRef, &site.ref, 1);
    ir_terminator(function, block)->operand_count = type.kind != IR_VOID;
    function->result = type;
    function->result_attributes = ir_no_attributes;
}

static unsigned count_effects(Site site) {
    return ir_is_instruction(site_value(site)) && site_value(site)->type.kind == IR_VOID &&
           !ir_op_has(site_value(site)->op, TRAIT_TERMINATOR);
}

static void delete_effect(Site site, unsigned variant) {
    (void)variant;
    ir_forward(site.function, site.ref, IR_NONE);
}

static unsigned count_for_arguments(Site site) {
    return has_value(site) && site_is_in_entry(site);
}

static void make_argument(Site site, unsigned variant) {
    (void)variant;
    replace(site, ir_add_argument(site.function, site_value(site)->type));
}

/* It is tried only for a constant that stands in several places. One place is a use like any other. */
static unsigned count_shared_constants(Site site) {
    enum { MOST_VALUES = 64 };
    unsigned uses = 0;
    bool applies = site_is_in_entry(site) && site_value(site)->op == OP_CONSTANT &&
                   site.function->values.count <= MOST_VALUES;
    for (IrRef ref = 0; applies && ref < site.function->values.count; ref++)
        if (ir_same_operand(ir_value(site.function, ref), site_value(site)))
            uses += ir_count_uses(site.function, ref);
    return uses > 1;
}

static void share_argument(Site site, unsigned variant) {
    (void)variant;
    IrRef argument = ir_add_argument(site.function, site_value(site)->type);
    for (IrRef ref = 0; ref < argument; ref++)
        if (ir_same_operand(ir_value(site.function, ref), site_value(site)))
            ir_replace_uses(site.function, ref, argument);
}

static unsigned count_operands(Site site) {
    return has_value(site) && site_value(site)->operand_count <= FEW_OPERANDS
               ? site_value(site)->operand_count
               : 0;
}

static void forward_operand(Site site, unsigned variant) {
    replace(site, site_value(site)->operands[variant]);
}

/* A pointer can only be the first. After these comes the value that the counterexample has there. */
static const IrLane plain_lanes[] = {{.bits = 0}, {.bits = 1}, {.bits = ~(IrBits)0}, {.state = LANE_POISON}};

static unsigned count_constants(Site site) {
    if (!has_value(site) && (site_value(site)->op != OP_ARGUMENT || !site.function->blocks.count))
        return 0;
    return ir_type_contains(site_value(site)->type, IR_POINTER)
               ? 1
               : (unsigned)COUNT_OF(plain_lanes) + (site.seen != NULL);
}

static void make_constant(Site site, unsigned variant) {
    IrType type = site_value(site)->type;
    replace(site, variant < COUNT_OF(plain_lanes) ? ir_add_uniform(site.function, type, plain_lanes[variant])
                                                  : ir_add_constant(site.function, type, site.seen));
}

/* The `n`-th value before the site that has its type, going backwards; or IR_NONE. */
static IrRef earlier_value(Site site, unsigned n) {
    for (IrRef ref = site.ref; ref--;)
        if (ir_type_equal(ir_value(site.function, ref)->type, site_value(site)->type) && !n--)
            return ref;
    return IR_NONE;
}

static unsigned count_earlier(Site site) {
    unsigned count = 0;
    while ((has_value(site) || site_value(site)->op == OP_ARGUMENT) && count < NEARBY_VALUES &&
           earlier_value(site, count) != IR_NONE)
        count++;
    return count;
}

static void use_earlier(Site site, unsigned variant) {
    replace(site, earlier_value(site, variant));
}

/* One use of a value becomes a new argument, a zero, or one of that value's own first two operands. */
enum { USE_ARGUMENT, USE_ZERO, USE_OPERAND, USE_CHANGES = USE_OPERAND + 2 };

static unsigned count_uses(Site site) {
    const IrValue *user = site_value(site);
    return site_is_in_entry(site) && user->op != OP_SWITCH && user->operand_count <= FEW_OPERANDS
               ? USE_CHANGES * user->operand_count
               : 0;
}

static void change_use(Site site, unsigned variant) {
    IrRef *operand = &site_value(site)->operands[variant / USE_CHANGES];
    IrValue used = *ir_value(site.function, *operand);
    unsigned way = variant % USE_CHANGES;
    if (way == USE_ARGUMENT)
        *operand = ir_add_argument(site.function, used.type);
    else if (way == USE_ZERO)
        *operand = ir_add_number(site.function, used.type, 0);
    else if (way - USE_OPERAND < used.operand_count &&
             ir_type_equal(ir_operand(site.function, &used, way - USE_OPERAND)->type, used.type))
        *operand = used.operands[way - USE_OPERAND];
}

static unsigned count_callees(Site site) {
    return site_is_whole(site) && !site_is_in_entry(site);
}

static void forget_body(Site site, unsigned variant) {
    (void)variant;
    site.function->blocks.count = 0;
    site.function->internal = false;
}

/* What a callee does becomes the whole case. */
static void enter_callee(Site site, unsigned variant) {
    (void)variant;
    IrCase *owner = site.function->owner;
    uint32_t index = 0;
    while (owner->functions.items[index] != site.function)
        index++;
    site.function->name = ir_entry(owner)->name;
    owner->functions.items[index] = ir_entry(owner); /* nothing calls it, so tidying drops it */
    owner->functions.items[0] = site.function;
    site.function->internal = false;
}

static unsigned count_spare_operands(Site site) {
    const IrValue *call = site_value(site);
    const IrFunction *callee = call->op == OP_CALL ? ir_callee(site.function, call) : NULL;
    return callee && !callee->blocks.count && !ir_is_builtin(callee) ? callee->argument_count : 0;
}

static void drop_parameter(Site site, unsigned variant) {
    ir_remove_argument(ir_callee(site.function, site_value(site)), variant);
}

static unsigned count_unused_arguments(Site site) {
    return site_value(site)->op == OP_ARGUMENT && site.function->blocks.count &&
           !ir_count_uses(site.function, site.ref);
}

static void drop_argument(Site site, unsigned variant) {
    (void)variant;
    ir_remove_argument(site.function, site.ref);
}

static const Reduction reductions[] = {
    {.name = "return-early", .count = count_returns, .apply = return_early, .in_strides = true},
    {.name = "delete-effect", .count = count_effects, .apply = delete_effect, .in_bulk = true},
    {.name = "value-to-operand", .count = count_operands, .apply = forward_operand, .in_bulk = true},
    {.name = "value-to-argument", .count = count_for_arguments, .apply = make_argument, .in_bulk = true},
    {.name = "value-to-constant", .count = count_constants, .apply = make_constant, .in_bulk = true},
    {.name = "value-to-earlier", .count = count_earlier, .apply = use_earlier},
    {.name = "change-use", .count = count_uses, .apply = change_use},
    {.name = "forget-body", .count = count_callees, .apply = forget_body, .in_bulk = true},
    {.name = "enter-callee", .count = count_callees, .apply = enter_callee, .in_bulk = true},
    {.name = "drop-parameter", .count = count_spare_operands, .apply = drop_parameter},
    {.name = "constant-to-argument", .count = count_shared_constants, .apply = share_argument},
    {.name = "drop-argument", .count = count_unused_arguments, .apply = drop_argument},
};

const Reductions reduce_values = {reductions, COUNT_OF(reductions)};
