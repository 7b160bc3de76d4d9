/* Tidying up after edits: each function is rebuilt from what is still reached. */
#include "ir/cfg.h"
#include "ir/edit.h"

/* Leaves a phi one entry for each edge that still leads to its block. `edges` counts them for each entry. */
static void trim_phi(IrValue *phi, const uint32_t *edges, const uint32_t *new_numbers) {
    unsigned kept = 0;
    for (unsigned i = 0; i < phi->link_count; i++) {
        uint32_t from = phi->links[i];
        unsigned earlier = 0;
        for (unsigned j = 0; j < kept; j++)
            earlier += phi->links[j] == new_numbers[from];
        if (earlier < edges[i]) {
            phi->operands[kept] = phi->operands[i];
            phi->links[kept++] = new_numbers[from];
        }
    }
    phi->operand_count = phi->link_count = kept;
}

static void trim_phis(IrFunction *function, uint32_t block, const uint32_t *new_numbers) {
    const IrRefs *instructions = &function->blocks.items[block].instructions;
    for (size_t i = 0; ir_value(function, instructions->items[i])->op == OP_PHI; i++) {
        IrValue *phi = ir_value(function, instructions->items[i]);
        uint32_t *edges = ARENA_NEW(function->owner->arena, uint32_t, phi->link_count);
        for (unsigned entry = 0; entry < phi->link_count; entry++) {
            if (new_numbers[phi->links[entry]] == IR_NONE)
                continue;
            const IrValue *terminator = ir_terminator(function, phi->links[entry]);
            for (unsigned edge = 0; edge < terminator->link_count; edge++)
                edges[entry] += terminator->links[edge] == block;
        }
        trim_phi(phi, edges, new_numbers);
    }
}

static void drop_unreachable_blocks(IrFunction *function) {
    uint32_t *new_numbers = ir_cfg(function, function->owner->arena).position;
    uint32_t kept = 0;
    for (uint32_t block = 0; block < function->blocks.count; block++)
        if (new_numbers[block] != IR_NONE)
            new_numbers[block] = kept++;
    for (uint32_t block = 0; block < function->blocks.count; block++)
        if (new_numbers[block] != IR_NONE)
            trim_phis(function, block, new_numbers);
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        if (new_numbers[block] == IR_NONE)
            continue;
        const IrValue *terminator = ir_terminator(function, block);
        for (unsigned edge = 0; edge < terminator->link_count; edge++)
            terminator->links[edge] = new_numbers[terminator->links[edge]];
        function->blocks.items[new_numbers[block]] = function->blocks.items[block];
    }
    function->blocks.count = kept;
}

static bool *find_live_values(const IrFunction *function, IrTidying tidying) {
    Arena *arena = function->owner->arena;
    bool *live = ARENA_NEW(arena, bool, function->values.count);
    if (tidying == IR_KEEP_UNUSED)
        return memset(live, true, function->values.count);
    IrRefs pending = {0};
    for (size_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        for (size_t i = 0; i < instructions->count; i++)
            if (ir_op_has(ir_value(function, instructions->items[i])->op, TRAIT_EFFECT) ||
                ir_value(function, instructions->items[i])->flags & IR_VOLATILE)
                VEC_PUSH(arena, &pending, instructions->items[i]);
    }
    while (pending.count) {
        IrRef ref = pending.items[--pending.count];
        const IrValue *value = ir_value(function, ref);
        for (unsigned i = 0; !live[ref] && i < value->operand_count; i++)
            VEC_PUSH(arena, &pending, value->operands[i]);
        live[ref] = true;
    }
    return live;
}

/* Each use of a constant or a global gets a value of its own, so that equal code is equal value for value. */
static IrRef add_for_one_use(IrFunction *function, const IrValue *used) {
    if (ir_is_instruction(used)) /* its block is gone */
        return ir_add_uniform(function, used->type, (IrLane){.state = LANE_POISON});
    IrRef ref = ir_add_value(function, *used);
    if (used->op == OP_CONSTANT)
        ir_value(function, ref)->lanes =
            ARENA_COPY(function->owner->arena, IrLane, used->lanes, ir_lane_count(used->type));
    return ref;
}

static void renumber_values(IrFunction *function, const bool *live) {
    Arena *arena = function->owner->arena;
    IrFunction old = *function;
    IrRef *new_refs = arena_alloc_raw(arena, old.values.count, sizeof(IrRef));
    for (IrRef ref = 0; ref < old.values.count; ref++)
        new_refs[ref] = IR_NONE;
    function->values.items = arena_alloc_raw(arena, old.values.count, sizeof(IrValue));
    function->values.capacity = old.values.count;
    function->values.count = 0;
    for (IrRef ref = 0; ref < old.values.count; ref++)
        if (ir_value(&old, ref)->op == OP_ARGUMENT)
            new_refs[ref] = ir_add_value(function, *ir_value(&old, ref));
    function->argument_count = (uint32_t)function->values.count;
    for (size_t block = 0; block < function->blocks.count; block++) {
        IrRefs *instructions = &function->blocks.items[block].instructions;
        size_t kept = 0;
        for (size_t i = 0; i < instructions->count; i++) {
            IrRef ref = instructions->items[i];
            if (live[ref])
                instructions->items[kept++] = new_refs[ref] = ir_add_value(function, *ir_value(&old, ref));
        }
        instructions->count = kept;
    }
    size_t end = function->values.count;
    for (IrRef user = function->argument_count; user < end; user++) {
        IrRef *operands = ir_value(function, user)->operands;
        for (unsigned i = 0; i < ir_value(function, user)->operand_count; i++) {
            IrRef moved = new_refs[operands[i]];
            operands[i] = moved == IR_NONE ? add_for_one_use(function, ir_value(&old, operands[i])) : moved;
        }
    }
}

/* A case's functions and globals are taken over from its old self as they are first used. */
typedef struct {
    IrCase old;
    uint32_t *function_numbers, *global_numbers; /* by old index: the new one, counted from 1; or 0 */
} Symbols;

static uint32_t keep_function(IrCase *subject, const Symbols *symbols, uint32_t index) {
    if (!symbols->function_numbers[index]) {
        VEC_PUSH(subject->arena, &subject->functions, symbols->old.functions.items[index]);
        symbols->function_numbers[index] = (uint32_t)subject->functions.count;
    }
    return symbols->function_numbers[index] - 1;
}

static uint32_t keep_global(IrCase *subject, const Symbols *symbols, uint32_t index) {
    if (!symbols->global_numbers[index]) {
        VEC_PUSH(subject->arena, &subject->globals, symbols->old.globals.items[index]);
        symbols->global_numbers[index] = (uint32_t)subject->globals.count;
        IrGlobal kept = symbols->old.globals.items[index];
        if (kept.function)
            subject->globals.items[subject->globals.count - 1].function =
                1 + keep_function(subject, symbols, kept.function - 1);
        for (size_t i = 0; i < kept.relocations.count; i++)
            kept.relocations.items[i].global =
                keep_global(subject, symbols, kept.relocations.items[i].global);
    }
    return symbols->global_numbers[index] - 1;
}

/* Metadata is numbered in order of first use too. `numbers` has the new number for each old one, or 0. */
static uint32_t keep_node(IrCase *subject, const IrCase *old, uint32_t *numbers, uint32_t number) {
    if (!number || numbers[number])
        return numbers[number];
    IrNode node = old->nodes.items[number - 1];
    VEC_PUSH(subject->arena, &subject->nodes, node);
    numbers[number] = (uint32_t)subject->nodes.count;
    for (size_t i = 0; i < node.count; i++)
        node.items[i].node = keep_node(subject, old, numbers, node.items[i].node);
    return numbers[number];
}

static void renumber_nodes(IrCase *subject) {
    IrCase old = *subject;
    uint32_t *numbers = ARENA_NEW(subject->arena, uint32_t, 1 + old.nodes.count);
    memset(&subject->nodes, 0, sizeof subject->nodes);
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++)
            for (IrNodeKind kind = 0; kind < IR_NODE_KINDS; kind++)
                value->nodes[kind] = (uint16_t)keep_node(subject, &old, numbers, value->nodes[kind]);
    }
}

void ir_tidy(IrCase *subject, IrTidying tidying) {
    Symbols symbols = {.old = *subject,
                       .function_numbers = ARENA_NEW(subject->arena, uint32_t, subject->functions.count),
                       .global_numbers = ARENA_NEW(subject->arena, uint32_t, subject->globals.count)};
    memset((void *)&subject->functions, 0, sizeof subject->functions);
    memset(&subject->globals, 0, sizeof subject->globals);
    keep_function(subject, &symbols, 0);
    for (size_t f = 0; f < subject->functions.count; f++) {
        IrFunction *function = subject->functions.items[f];
        if (function->blocks.count > 1)
            drop_unreachable_blocks(function);
        renumber_values(function, find_live_values(function, tidying));
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            IrValue *value = ir_value(function, ref);
            if (value->op == OP_CALL)
                value->immediate = keep_function(subject, &symbols, value->immediate);
            else if (value->op == OP_GLOBAL)
                value->immediate = keep_global(subject, &symbols, value->immediate);
        }
    }
    if (subject->nodes.count)
        renumber_nodes(subject);
}

void ir_tidy_fully(IrCase *subject) {
    ir_tidy(subject, IR_DROP_UNUSED);
    if (ir_drop_unused_arguments(ir_entry(subject)))
        ir_tidy(subject, IR_DROP_UNUSED);
}
