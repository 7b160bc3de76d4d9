/* Reductions that only choose the usual operation, order and names, so that different failures of one bug end
 * as the same text. */
#include "ir/edit.h"
#include "reduce/case/reductions.h"

enum { NEAR_SIBLINGS = 3 };

static unsigned count_comparisons(Site site) {
    IrOp op = site_value(site)->op;
    if (ir_ops[op].shape == SHAPE_COMPARE)
        return 1 + (op == OP_ICMP ? IR_ICMP_PREDICATES : IR_FCMP_PREDICATES);
    return ir_op_has(op, TRAIT_COMMUTATIVE);
}

/* Constants go to the right, and predicates toward the first. */
static void swap_or_compare_plainly(Site site, unsigned variant) {
    IrValue *value = site_value(site);
    if (variant) {
        value->immediate = variant - 1;
        return;
    }
    IrRef left = value->operands[0];
    value->operands[0] = value->operands[1];
    value->operands[1] = left;
    value->immediate =
        ir_ops[value->op].shape == SHAPE_COMPARE ? ir_predicate_swapped(value->op, value->immediate) : 0;
}

static void become(IrValue *value, IrOp op) {
    value->op = op;
    value->flags &= ir_op_flags(op, value->type, IR_DEFAULT_RELEASE);
    value->attributes = ir_op_is_intrinsic(op) ? value->attributes : NULL;
    value->operand_attributes = NULL;
    value->effects = NULL;
}

static unsigned count_siblings(Site site) {
    IrShape shape = ir_ops[site_value(site)->op].shape;
    return (shape >= SHAPE_UNARY && shape <= SHAPE_REDUCE && shape != SHAPE_COMPARE) ||
                   shape == SHAPE_TRANSFER
               ? NEAR_SIBLINGS
               : 0;
}

/* The table lists related operations together, the plainest first. */
static void use_sibling(Site site, unsigned variant) {
    IrValue *value = site_value(site);
    IrOp sibling = value->op - 1 - variant;
    if (variant < value->op && ir_ops[sibling].shape == ir_ops[value->op].shape)
        become(value, sibling);
}

/* What many others are first folded to, or can stand for. */
static const IrOp plainest[] = {OP_ADD, OP_FNEG, OP_FADD, OP_FMUL, OP_FABS};

static unsigned count_plainest(Site site) {
    IrShape shape = ir_ops[site_value(site)->op].shape;
    return shape >= SHAPE_UNARY && shape <= SHAPE_TERNARY
               ? site_value(site)->operand_count * COUNT_OF(plainest)
               : 0;
}

/* On its operands from one of them on. */
static void use_plainest(Site site, unsigned variant) {
    IrValue *value = site_value(site);
    IrOp op = plainest[variant % COUNT_OF(plainest)];
    unsigned first = variant / COUNT_OF(plainest);
    unsigned count = ir_ops[op].shape == SHAPE_UNARY ? 1 : 2;
    if (first + count > value->operand_count || !((ir_ops[op].result_kinds >> value->type.kind) & 1))
        return;
    value->operands += first;
    value->operand_count = count;
    become(value, op);
}

static unsigned count_mirrors(Site site) {
    IrOp op = site_value(site)->op;
    return op == OP_SELECT || op == OP_FSHL || op == OP_FSHR;
}

/* A select's arms change places; a funnel shift goes the other way. */
static void mirror(Site site, unsigned variant) {
    (void)variant;
    IrValue *value = site_value(site);
    IrRef *pair = value->operands + (value->op == OP_SELECT);
    IrRef first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
    if (value->op != OP_SELECT)
        value->op = value->op == OP_FSHL ? OP_FSHR : OP_FSHL;
}

static unsigned count_once(Site site) {
    return site_is_whole(site) && site_is_in_entry(site);
}

/* Each argument is replaced by a new one, in the order of first use. */
static void order_arguments(Site site, unsigned variant) {
    (void)variant;
    IrFunction *function = site.function;
    for (IrRef ref = 0, end = (IrRef)function->values.count, count = function->argument_count; ref < end;
         ref++) {
        for (unsigned i = 0; i < ir_value(function, ref)->operand_count; i++) {
            IrRef used = ir_value(function, ref)->operands[i];
            if (used < count)
                ir_replace_uses(function, used, ir_add_value(function, *ir_value(function, used)));
        }
    }
}

static const char *plain_name(const char *stem, size_t index, Arena *arena) {
    return index ? string_format(arena, "%s%zu", stem, index) : stem;
}

bool reduce_has_plain_symbols(const IrCase *subject) {
    for (size_t i = 1; i < subject->functions.count; i++)
        if (!ir_is_builtin(subject->functions.items[i]) &&
            strcmp(subject->functions.items[i]->name, plain_name("callee", i - 1, subject->arena)) != 0)
            return false;
    for (size_t i = 0; i < subject->globals.count; i++)
        if (strcmp(subject->globals.items[i].name, plain_name("g", i, subject->arena)) != 0)
            return false;
    return true;
}

static void name_symbols(Site site, unsigned variant) {
    (void)variant;
    IrCase *subject = site.function->owner;
    for (size_t i = 1; i < subject->functions.count; i++)
        if (!ir_is_builtin(subject->functions.items[i]))
            subject->functions.items[i]->name = plain_name("callee", i - 1, subject->arena);
    for (size_t i = 0; i < subject->globals.count; i++)
        subject->globals.items[i].name = plain_name("g", i, subject->arena);
}

static const Reduction reductions[] = {
    {.name = "swap-or-plainer-predicate", .count = count_comparisons, .apply = swap_or_compare_plainly},
    {.name = "plainer-sibling", .count = count_siblings, .apply = use_sibling},
    {.name = "plainest-operation", .count = count_plainest, .apply = use_plainest},
    {.name = "mirror", .count = count_mirrors, .apply = mirror},
    {.name = "order-arguments", .count = count_once, .apply = order_arguments},
    {.name = "name-symbols", .count = count_once, .apply = name_symbols},
};

const Reductions reduce_order = {reductions, COUNT_OF(reductions)};
