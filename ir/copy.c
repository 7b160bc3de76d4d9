/* Copying values, functions and cases. */
#include "ir/edit.h"

static IrEffects copy_effects(IrEffects effects, Arena *arena) {
    effects.hints = arena_string(arena, effects.hints);
    effects.traits = arena_string(arena, effects.traits);
    return effects;
}

static void deepen_value(IrValue *value, Arena *arena) {
    value->type = ir_type_copy(value->type, arena);
    value->operands = ARENA_COPY(arena, IrRef, value->operands, value->operand_count);
    value->links = ARENA_COPY(arena, uint32_t, value->links, value->link_count);
    if (value->op == OP_CONSTANT)
        value->lanes = ARENA_COPY(arena, IrLane, value->lanes, ir_lane_count(value->type));
    if (value->element) {
        IrType element = ir_type_copy(*value->element, arena);
        value->element = ARENA_COPY(arena, IrType, &element, 1);
    }
    if (value->effects) {
        IrEffects effects = copy_effects(*value->effects, arena);
        value->effects = ARENA_COPY(arena, IrEffects, &effects, 1);
    }
    value->attributes = ir_attributes_copy(value->attributes, 1, arena);
    value->operand_attributes = ir_attributes_copy(value->operand_attributes, value->operand_count, arena);
    value->name = arena_string(arena, value->name);
}

IrValue ir_copy_value(const IrValue *original, Arena *arena) {
    IrValue copy = *original;
    deepen_value(&copy, arena);
    memset(copy.nodes, 0, sizeof copy.nodes);
    return copy;
}

IrFunction *ir_copy_function(const IrFunction *original, IrCase *owner) {
    Arena *arena = owner->arena;
    IrFunction *copy = ir_add_function(owner, NULL, original->result);
    *copy = *original;
    copy->owner = owner;
    copy->name = arena_string(arena, original->name);
    copy->personality = arena_string(arena, original->personality);
    copy->result_attributes = *ir_attributes_copy(&original->result_attributes, 1, arena);
    copy->result = ir_type_copy(original->result, arena);
    copy->effects = copy_effects(original->effects, arena);
    copy->values.items = ARENA_COPY(arena, IrValue, original->values.items, original->values.count);
    copy->values.capacity = copy->values.count;
    for (size_t i = 0; i < copy->values.count; i++)
        deepen_value(&copy->values.items[i], arena);
    copy->blocks.items = ARENA_COPY(arena, IrBlock, original->blocks.items, original->blocks.count);
    copy->blocks.capacity = copy->blocks.count;
    for (size_t i = 0; i < copy->blocks.count; i++) {
        IrBlock *block = &copy->blocks.items[i];
        block->instructions.items =
            ARENA_COPY(arena, IrRef, block->instructions.items, block->instructions.count);
        block->instructions.capacity = block->instructions.count;
        block->name = arena_string(arena, block->name);
    }
    return copy;
}

IrCase *ir_copy(const IrCase *original, Arena *arena) {
    IrCase *copy = ir_case_new(arena);
    copy->triple = arena_string(arena, original->triple);
    copy->layout_text = arena_string(arena, original->layout_text);
    copy->layout = original->layout;
    for (size_t i = 0; i < original->functions.count; i++)
        ir_copy_function(original->functions.items[i], copy);
    for (size_t i = 0; i < original->globals.count; i++) {
        IrGlobal global = original->globals.items[i];
        global.name = arena_string(arena, global.name);
        global.linkage = arena_string(arena, global.linkage);
        global.section = arena_string(arena, global.section);
        global.type = ir_type_copy(global.type, arena);
        if (global.initializer)
            global.initializer = ARENA_COPY(arena, IrLane, global.initializer, ir_lane_count(global.type));
        global.relocations.items =
            ARENA_COPY(arena, IrRelocation, global.relocations.items, global.relocations.count);
        global.relocations.capacity = global.relocations.count;
        VEC_PUSH(arena, &copy->globals, global);
    }
    for (size_t i = 0; i < original->nodes.count; i++) {
        IrNode node = original->nodes.items[i];
        node = (IrNode){ARENA_COPY(arena, IrNodeOperand, node.items, node.count), node.count, node.count};
        for (size_t k = 0; k < node.count; k++)
            node.items[k].string = arena_string(arena, node.items[k].string);
        VEC_PUSH(arena, &copy->nodes, node);
    }
    return copy;
}

IrCase *ir_case_of(const IrFunction *function, Arena *arena) {
    IrCase *subject = ir_copy(function->owner, arena);
    IrFunction *entry = ir_copy_function(function, subject);
    subject->functions.count--;
    subject->functions.items[0] = entry;
    ir_tidy(subject, IR_KEEP_UNUSED);
    return subject;
}
