/* Building functions. */
#include "ir/ir.h"

enum { USUAL_VALUES = 20 }; /* most functions never have to move theirs */

IrCase *ir_case_new(Arena *arena) {
    IrCase *subject = ARENA_NEW(arena, IrCase, 1);
    *subject = (IrCase){.arena = arena, .triple = "", .layout_text = "", .layout = ir_default_layout};
    return subject;
}

IrFunction *ir_add_function(IrCase *owner, const char *name, IrType result) {
    IrFunction *function = ARENA_NEW(owner->arena, IrFunction, 1);
    *function = (IrFunction){.owner = owner, .name = name, .result = result};
    function->values.items = arena_alloc_raw(owner->arena, USUAL_VALUES, sizeof(IrValue));
    function->values.capacity = USUAL_VALUES;
    VEC_PUSH(owner->arena, &owner->functions, function);
    return function;
}

uint32_t ir_add_block(IrFunction *function) {
    VEC_PUSH(function->owner->arena, &function->blocks, (IrBlock){0});
    return (uint32_t)function->blocks.count - 1;
}

IrRef ir_add_argument(IrFunction *function, IrType type) {
    if (function->argument_count == function->values.count)
        function->argument_count++;
    return ir_add_value(function, (IrValue){.op = OP_ARGUMENT, .type = type});
}

IrRef ir_add_constant(IrFunction *function, IrType type, const IrLane *lanes) {
    IrLane *copy = ARENA_COPY(function->owner->arena, IrLane, lanes, ir_lane_count(type));
    return ir_add_value(function, (IrValue){.op = OP_CONSTANT, .type = type, .lanes = copy});
}

IrRef ir_add_uniform(IrFunction *function, IrType type, IrLane lane) {
    unsigned count = ir_lane_count(type);
    IrLane *lanes = ARENA_NEW(function->owner->arena, IrLane, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = (IrLane){lane.bits & ir_all_ones(ir_lane_type(type, i).width), lane.state};
    return ir_add_value(function, (IrValue){.op = OP_CONSTANT, .type = type, .lanes = lanes});
}

IrRef ir_add_instruction(IrFunction *function, IrOp op, IrType type, const IrRef *operands, unsigned count) {
    IrRef *copy = ARENA_COPY(function->owner->arena, IrRef, operands, count);
    return ir_add_value(function,
                        (IrValue){.op = op, .type = type, .operands = copy, .operand_count = count});
}

void ir_set_links(IrFunction *function, IrRef instruction, const uint32_t *links, unsigned count) {
    ir_value(function, instruction)->links = ARENA_COPY(function->owner->arena, uint32_t, links, count);
    ir_value(function, instruction)->link_count = count;
}

void ir_append(IrFunction *function, uint32_t block, IrRef instruction) {
    VEC_PUSH(function->owner->arena, &function->blocks.items[block].instructions, instruction);
}

void ir_insert(IrFunction *function, uint32_t block, size_t position, IrRef instruction) {
    ir_append(function, block, instruction);
    IrRefs *list = &function->blocks.items[block].instructions;
    memmove(list->items + position + 1, list->items + position, (list->count - 1 - position) * sizeof(IrRef));
    list->items[position] = instruction;
}

IrAttributes *ir_edit_attributes(IrFunction *function, IrRef value) {
    if (!ir_value(function, value)->attributes)
        ir_value(function, value)->attributes = ARENA_NEW(function->owner->arena, IrAttributes, 1);
    return ir_value(function, value)->attributes;
}

IrRef ir_incoming(const IrValue *phi, uint32_t block) {
    for (unsigned i = 0; i < phi->link_count; i++)
        if (phi->links[i] == block)
            return phi->operands[i];
    return IR_NONE;
}

bool ir_has_lane(const IrValue *value, IrLaneState state) {
    unsigned count = value->op == OP_CONSTANT ? ir_lane_count(value->type) : 0;
    for (unsigned i = 0; i < count; i++)
        if (value->lanes[i].state == state)
            return true;
    return false;
}

bool ir_is_uniform(const IrValue *value) {
    if (value->op != OP_CONSTANT)
        return false;
    unsigned count = ir_lane_count(value->type);
    return count < 2 || ir_lanes_equal(value->lanes, value->lanes + 1, count - 1);
}

bool ir_lanes_equal(const IrLane *one, const IrLane *other, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (one[i].state != other[i].state || one[i].bits != other[i].bits)
            return false;
    return true;
}

bool ir_same_operand(const IrValue *one, const IrValue *other) {
    if (one->op != other->op || !ir_type_equal(one->type, other->type))
        return false;
    if (one->op == OP_CONSTANT)
        return ir_lanes_equal(one->lanes, other->lanes, ir_lane_count(one->type));
    return one->op == OP_GLOBAL ? one->immediate == other->immediate : one == other;
}

bool *ir_find_late_locals(const IrFunction *function, Arena *arena) {
    bool *is_late = ARENA_NEW(arena, bool, function->values.count);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        is_late[ref] |= (value->flags & IR_STARTS_DEAD) != 0;
        if (value->op == OP_LIFETIME_START)
            is_late[value->operands[0]] = true;
    }
    return is_late;
}

const char *ir_ordering_name(unsigned ordering) {
    static const char *const names[] = {"monotonic", "acquire", "release", "acq_rel"};
    if (ordering & IR_SEQUENTIAL)
        return "seq_cst";
    return ordering & IR_MONOTONIC ? names[(ordering / IR_ACQUIRES) % COUNT_OF(names)] : "unordered";
}

bool ir_same_signature(const IrFunction *one, const IrFunction *other) {
    bool same = one->argument_count == other->argument_count && ir_type_equal(one->result, other->result);
    for (IrRef ref = 0; same && ref < one->argument_count; ref++)
        same = ir_type_equal(ir_value(one, ref)->type, ir_value(other, ref)->type);
    return same;
}

IrFunction *ir_find_function(const IrCase *subject, const char *name) {
    for (size_t i = 0; i < subject->functions.count; i++)
        if (strcmp(subject->functions.items[i]->name, name) == 0)
            return subject->functions.items[i];
    return NULL;
}

const IrGlobal *ir_find_global(const IrCase *subject, const char *name) {
    for (size_t i = 0; i < subject->globals.count; i++)
        if (strcmp(subject->globals.items[i].name, name) == 0)
            return &subject->globals.items[i];
    return NULL;
}

unsigned ir_count_uses(const IrFunction *function, IrRef used) {
    unsigned count = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        for (unsigned i = 0; i < ir_value(function, ref)->operand_count; i++)
            count += ir_value(function, ref)->operands[i] == used;
    return count;
}

bool ir_contains(const IrCase *subject, IrOp op) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (ir_value(subject->functions.items[f], ref)->op == op)
                return true;
    return false;
}

size_t ir_instruction_count(const IrCase *subject) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++)
        for (size_t b = 0; b < subject->functions.items[f]->blocks.count; b++)
            count += subject->functions.items[f]->blocks.items[b].instructions.count;
    return count;
}
