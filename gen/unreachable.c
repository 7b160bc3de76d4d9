/* Code that never runs. It may use any value, even its own result, and passes often forget that. */
#include "gen/gen.h"

#include "base/rng.h"
#include "ir/edit.h"

enum { MOST_COPIES = 4, DRAWS = 8 };

/* Some instruction of the type, the later the likelier; or IR_NONE. */
static IrRef some_instruction(const IrFunction *function, IrType type, Rng *rng) {
    IrRef chosen = IR_NONE;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_is_instruction(ir_value(function, ref)) &&
            ir_type_equal(ir_value(function, ref)->type, type) && (chosen == IR_NONE || rng_percent(rng, 50)))
            chosen = ref;
    return chosen;
}

/* A copy of one of the function's instructions, whose first operand may be the copy itself. */
static void add_copy(IrFunction *function, uint32_t block, Rng *rng) {
    for (unsigned draws = 0; draws < DRAWS; draws++) {
        const IrValue *model = ir_value(function, rng_below(rng, function->values.count));
        if (!model->operand_count || (!ir_is_pure(model) && model->op != OP_LOAD && model->op != OP_STORE))
            continue;
        IrRef copy = ir_add_value(function, ir_copy_value(model, function->owner->arena));
        IrValue *value = ir_value(function, copy);
        value->name = NULL;
        ir_append(function, block, copy);
        IrRef *operand = &value->operands[value->op == OP_SELECT];
        IrRef other = some_instruction(function, ir_value(function, *operand)->type, rng);
        *operand = other != IR_NONE && rng_percent(rng, 60) ? other : *operand;
        return;
    }
}

static void add_entries_to_phis(IrFunction *function, uint32_t block, uint32_t from, Rng *rng) {
    Arena *arena = function->owner->arena;
    for (const IrRef *ref = function->blocks.items[block].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++) {
        IrValue *phi = ir_value(function, *ref);
        IrRefs operands = {phi->operands, phi->operand_count, phi->operand_count};
        IrRefs links = {phi->links, phi->link_count, phi->link_count};
        VEC_PUSH(arena, &operands, some_instruction(function, phi->type, rng));
        VEC_PUSH(arena, &links, from);
        phi->operands = operands.items;
        phi->links = links.items;
        phi->operand_count = ++phi->link_count;
    }
}

void gen_add_unreachable_block(IrCase *subject, uint64_t seed) {
    Rng rng = {seed};
    IrFunction *function = ir_entry(subject);
    if (function->personality) /* only an invoke may lead to a landing pad */
        return;
    uint32_t block = ir_add_block(function);
    for (unsigned left = 1 + rng_below(&rng, MOST_COPIES); left; left--)
        add_copy(function, block, &rng);
    uint32_t next = 1 + rng_below(&rng, block);
    IrRef jump = ir_add_instruction(function, OP_BR, (IrType){0}, NULL, 0);
    ir_set_links(function, jump, &next, 1);
    ir_append(function, block, jump);
    add_entries_to_phis(function, next, block, &rng);
}
