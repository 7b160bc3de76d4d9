/* Reductions that only put things in their usual order and under their usual names, so that different
 * witnesses of one bug end as the same text. */
#include "ir/edit.h"
#include "reduce/reductions.h"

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

/* Each argument gives way to a new one, in the order of first use. */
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
    {.name = "mirror", .count = count_mirrors, .apply = mirror},
    {.name = "order-arguments", .count = count_once, .apply = order_arguments},
    {.name = "name-symbols", .count = count_once, .apply = name_symbols},
};

const Reductions reduce_order = {reductions, COUNT_OF(reductions)};
