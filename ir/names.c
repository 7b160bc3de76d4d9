/* Giving names to values and blocks, and taking them away. */
#include "ir/edit.h"

void ir_forget_names(IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            ir_value(function, ref)->name = NULL;
        for (size_t block = 0; block < function->blocks.count; block++)
            function->blocks.items[block].name = NULL;
    }
}

/* `stem`, then `stem1`, `stem2` and so on. */
static const char *next_name(Arena *arena, const char *stem, unsigned *uses) {
    unsigned number = (*uses)++;
    return number ? string_format(arena, "%s%u", stem, number) : stem;
}

static void name_arguments(IrFunction *function, Arena *arena) {
    static const char *const plain[] = {"x", "y", "z", "w"};
    unsigned plain_count = 0;
    unsigned conditions = 0;
    unsigned pointers = 0;
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        IrValue *argument = ir_value(function, ref);
        if (argument->type.kind == IR_POINTER)
            argument->name = next_name(arena, "p", &pointers);
        else if (argument->type.width == 1)
            argument->name = next_name(arena, "c", &conditions);
        else
            argument->name =
                plain_count < COUNT_OF(plain) ? plain[plain_count] : string_format(arena, "x%u", plain_count);
        plain_count += argument->type.kind != IR_POINTER && argument->type.width != 1;
    }
}

static void name_function(IrFunction *function, Arena *arena) {
    name_arguments(function, arena);
    unsigned count = 0;
    for (size_t b = 0; b < function->blocks.count; b++) {
        IrBlock *block = &function->blocks.items[b];
        if (function->blocks.count == 1)
            block->name = NULL;
        else
            block->name = b ? string_format(arena, "bb%zu", b) : "entry";
        for (size_t i = 0; i < block->instructions.count; i++) {
            IrValue *value = ir_value(function, block->instructions.items[i]);
            value->name = value->type.kind == IR_VOID ? NULL : string_format(arena, "v%u", ++count);
        }
    }
    const IrValue *last = ir_terminator(function, (uint32_t)function->blocks.count - 1);
    if (last->op == OP_RET && last->operand_count && ir_is_instruction(ir_operand(function, last, 0)))
        ir_operand(function, last, 0)->name = "r";
}

void ir_name_canonically(IrCase *subject) {
    for (size_t i = 0; i < subject->functions.count; i++)
        if (subject->functions.items[i]->blocks.count)
            name_function(subject->functions.items[i], subject->arena);
}
