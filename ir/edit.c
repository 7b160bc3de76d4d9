/* Copying, comparing, editing and renaming. Tidying is in tidy.c. */
#include "ir/edit.h"

#include "base/hash.h"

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

static bool strings_equal(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

/* Of the hints, only these change what a call means. */
static bool is_about_builtins(const IrEffects *effects) {
    return effects->hints && strstr(effects->hints, "builtin");
}

static bool effects_equal(const IrEffects *one, const IrEffects *other) {
    static const IrEffects none;
    one = one ? one : &none;
    other = other ? other : &none;
    return one->marks == other->marks && one->forbidden == other->forbidden &&
           strings_equal(one->traits, other->traits) &&
           (strings_equal(one->hints, other->hints) ||
            (!is_about_builtins(one) && !is_about_builtins(other)));
}

static bool numbers_equal(const uint32_t *one, const uint32_t *other, size_t count) {
    return !count || memcmp(one, other, count * sizeof *one) == 0;
}

static bool values_equal(const IrValue *one, const IrValue *other) {
    if (one->op != other->op || one->flags != other->flags || one->immediate != other->immediate ||
        one->ordering != other->ordering || one->operand_count != other->operand_count ||
        one->link_count != other->link_count || !ir_type_equal(one->type, other->type) ||
        memcmp(one->nodes, other->nodes, sizeof one->nodes) != 0 ||
        !numbers_equal(one->operands, other->operands, one->operand_count) ||
        !numbers_equal(one->links, other->links, one->link_count) ||
        !effects_equal(one->effects, other->effects) ||
        !ir_attributes_equal(ir_attributes(one), ir_attributes(other)))
        return false;
    for (unsigned i = 0; i < one->operand_count; i++)
        if (!ir_attributes_equal(ir_operand_attributes(one, i), ir_operand_attributes(other, i)))
            return false;
    if (one->element && !ir_type_equal(*one->element, *other->element))
        return false;
    return one->op != OP_CONSTANT || ir_lanes_equal(one->lanes, other->lanes, ir_lane_count(one->type));
}

static bool functions_equal(const IrFunction *one, const IrFunction *other) {
    if (one->values.count != other->values.count || one->blocks.count != other->blocks.count ||
        one->convention != other->convention || one->is_variadic != other->is_variadic ||
        !strings_equal(one->personality, other->personality) || !ir_type_equal(one->result, other->result) ||
        !effects_equal(&one->effects, &other->effects) ||
        !ir_attributes_equal(&one->result_attributes, &other->result_attributes))
        return false;
    for (IrRef ref = 0; ref < one->values.count; ref++)
        if (!values_equal(ir_value(one, ref), ir_value(other, ref)))
            return false;
    for (size_t i = 0; i < one->blocks.count; i++) {
        const IrRefs *first = &one->blocks.items[i].instructions;
        const IrRefs *second = &other->blocks.items[i].instructions;
        if (first->count != second->count || !numbers_equal(first->items, second->items, first->count))
            return false;
    }
    return true;
}

static bool globals_equal(const IrGlobal *one, const IrGlobal *other) {
    if (strcmp(one->name, other->name) != 0 || !ir_type_equal(one->type, other->type) ||
        one->alignment != other->alignment || one->constant != other->constant ||
        one->internal != other->internal || one->unnamed_address != other->unnamed_address ||
        one->is_absolute != other->is_absolute || one->addresses.low != other->addresses.low ||
        one->addresses.high != other->addresses.high)
        return false;
    if (one->function != other->function || one->thread_local != other->thread_local ||
        !strings_equal(one->linkage, other->linkage) || !strings_equal(one->section, other->section) ||
        one->relocations.count != other->relocations.count ||
        (one->relocations.count && memcmp(one->relocations.items, other->relocations.items,
                                          one->relocations.count * sizeof(IrRelocation)) != 0))
        return false;
    if (!one->initializer || !other->initializer)
        return one->initializer == other->initializer;
    return ir_lanes_equal(one->initializer, other->initializer, ir_lane_count(one->type));
}

static bool nodes_equal(const IrCase *one, const IrCase *other) {
    bool equal = one->nodes.count == other->nodes.count;
    for (size_t i = 0; equal && i < one->nodes.count; i++) {
        equal = one->nodes.items[i].count == other->nodes.items[i].count;
        for (size_t k = 0; equal && k < one->nodes.items[i].count; k++) {
            IrNodeOperand ours = one->nodes.items[i].items[k];
            IrNodeOperand theirs = other->nodes.items[i].items[k];
            equal = ours.node == theirs.node && ours.number == theirs.number &&
                    strings_equal(ours.string, theirs.string);
        }
    }
    return equal;
}

bool ir_equal(const IrCase *one, const IrCase *other) {
    if (one->functions.count != other->functions.count || one->globals.count != other->globals.count ||
        !ir_layout_equal(&one->layout, &other->layout) || !nodes_equal(one, other))
        return false;
    for (size_t i = 0; i < one->functions.count; i++) {
        const IrFunction *first = one->functions.items[i];
        const IrFunction *second = other->functions.items[i];
        /* Other code may call one that promises not to recurse. */
        bool name_matters = !first->blocks.count || ir_is_builtin(first) ||
                            (i && !first->internal && first->effects.marks & IR_NORECURSE);
        if (!functions_equal(first, second) || (name_matters && strcmp(first->name, second->name) != 0))
            return false;
    }
    for (size_t i = 0; i < one->globals.count; i++)
        if (!globals_equal(&one->globals.items[i], &other->globals.items[i]))
            return false;
    return true;
}

uint64_t ir_hash(const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    uint64_t hash = function->result_attributes.marks + function->result_attributes.excluded_classes;
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++) {
        const IrAttributes *attributes = ir_attributes(value);
        uint64_t parts = value->op | (uint64_t)value->flags << 8 | (uint64_t)value->type.width << 32 |
                         (uint64_t)value->type.count << 40 | (uint64_t)value->immediate << 48;
        hash = hash_combine(hash + attributes->marks + attributes->excluded_classes +
                                (uint64_t)(attributes->range.low + (3 * attributes->range.high)),
                            parts);
        for (unsigned i = 0; i < value->operand_count; i++)
            hash = (31 * hash) + value->operands[i];
        for (unsigned i = 0; i < value->link_count; i++)
            hash = (31 * hash) + value->links[i];
        for (unsigned lane = 0; value->op == OP_CONSTANT && lane < ir_lane_count(value->type); lane++)
            hash = hash_combine(hash + value->lanes[lane].state, (uint64_t)value->lanes[lane].bits);
    }
    return hash;
}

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

void ir_tidy_fully(IrCase *subject) {
    ir_tidy(subject, IR_DROP_UNUSED);
    if (ir_drop_unused_arguments(ir_entry(subject)))
        ir_tidy(subject, IR_DROP_UNUSED);
}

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

IrCase *ir_case_of(const IrFunction *function, Arena *arena) {
    IrCase *subject = ir_copy(function->owner, arena);
    IrFunction *entry = ir_copy_function(function, subject);
    subject->functions.count--;
    subject->functions.items[0] = entry;
    ir_tidy(subject, IR_KEEP_UNUSED);
    return subject;
}
