/* Replacing and removing values and arguments. */
#include "ir/edit.h"

void ir_inherit_layout(IrCase *input, const IrCase *output) {
    if (!*input->layout_text && input->layout.pointer_width == output->layout.pointer_width)
        input->layout = output->layout;
}

void ir_replace_uses(IrFunction *function, IrRef old, IrRef replacement) {
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        for (unsigned i = 0; ref != replacement && i < user->operand_count; i++)
            if (user->operands[i] == old)
                user->operands[i] = replacement;
    }
}

void ir_rename_predecessor(const IrFunction *function, uint32_t block, uint32_t old, uint32_t replacement) {
    for (const IrRef *ref = function->blocks.items[block].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++)
        for (unsigned i = 0; i < ir_value(function, *ref)->link_count; i++)
            if (ir_value(function, *ref)->links[i] == old)
                ir_value(function, *ref)->links[i] = replacement;
}

void ir_remove(IrFunction *function, IrRef instruction) {
    for (size_t block = 0; block < function->blocks.count; block++) {
        IrRefs *list = &function->blocks.items[block].instructions;
        size_t kept = 0;
        for (size_t i = 0; i < list->count; i++)
            if (list->items[i] != instruction)
                list->items[kept++] = list->items[i];
        list->count = kept;
    }
}

/* A forwarded instruction is a constant without lanes, whose immediate is its replacement. */
static bool is_forwarded(const IrValue *value) {
    return value->op == OP_CONSTANT && value->flags;
}

IrRef ir_forwarded(const IrFunction *function, IrRef ref) {
    while (ref != IR_NONE && is_forwarded(ir_value(function, ref)))
        ref = ir_value(function, ref)->immediate;
    return ref;
}

void ir_forward(IrFunction *function, IrRef instruction, IrRef replacement) {
    IrValue *value = ir_value(function, instruction);
    replacement = ir_forwarded(function, replacement);
    if (replacement != instruction)
        *value = (IrValue){.op = OP_CONSTANT, .type = value->type, .flags = 1, .immediate = replacement};
}

void ir_apply_forwards(IrFunction *function) {
    for (size_t block = 0; block < function->blocks.count; block++) {
        IrRefs *list = &function->blocks.items[block].instructions;
        size_t kept = 0;
        for (size_t i = 0; i < list->count; i++) {
            const IrValue *user = ir_value(function, list->items[i]);
            for (unsigned k = 0; k < user->operand_count; k++)
                user->operands[k] = ir_forwarded(function, user->operands[k]);
            if (!is_forwarded(user))
                list->items[kept++] = list->items[i];
        }
        list->count = kept;
    }
}

static void remove_operand(IrValue *call, unsigned index) {
    size_t after = --call->operand_count - index;
    memmove(call->operands + index, call->operands + index + 1, after * sizeof *call->operands);
    if (call->operand_attributes)
        memmove(call->operand_attributes + index, call->operand_attributes + index + 1,
                after * sizeof(IrAttributes));
}

void ir_remove_argument(IrFunction *function, IrRef argument) {
    for (size_t f = 0; f < function->owner->functions.count; f++) {
        const IrFunction *caller = function->owner->functions.items[f];
        for (IrRef ref = 0; ref < caller->values.count; ref++)
            if (ir_value(caller, ref)->op == OP_CALL &&
                ir_callee(caller, ir_value(caller, ref)) == function &&
                argument <
                    ir_value(caller, ref)->operand_count) /* it may have been added since the call was */
                remove_operand(ir_value(caller, ref), argument);
    }
    *ir_value(function, argument) = (IrValue){.op = OP_CONSTANT};
}

bool ir_drop_unused_arguments(IrFunction *function) {
    bool *used = ARENA_NEW(function->owner->arena, bool, function->values.count);
    for (IrRef ref = 0; ref < function->values.count; ref++)
        for (unsigned i = 0; i < ir_value(function, ref)->operand_count; i++)
            used[ir_value(function, ref)->operands[i]] = true;
    for (size_t i = 0; i < function->owner->globals.count; i++)
        if (function->owner->globals.items[i].function &&
            strcmp(function->owner->globals.items[i].name, function->name) == 0)
            return false; /* it may be called through its address */
    bool dropped = false;
    for (IrRef ref = function->blocks.count ? function->argument_count : 0; ref--;) {
        if (!used[ref])
            ir_remove_argument(function, ref);
        dropped |= !used[ref];
    }
    return dropped;
}
