/* Dominators are found by the iterative method of Cooper, Harvey and Kennedy. */
#include "ir/cfg.h"

static uint32_t *none_array(size_t count, Arena *arena) {
    return memset(arena_alloc_raw(arena, count, sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
}

static void order_blocks(IrCfg *cfg, const IrFunction *function, Arena *arena) {
    size_t total = function->blocks.count;
    uint32_t *stack = ARENA_NEW(arena, uint32_t, total);
    uint32_t *edges_taken = none_array(total, arena);
    uint32_t *first = ARENA_NEW(arena, uint32_t, total) + total;
    edges_taken[0] = 0;
    for (size_t depth = 1; depth;) {
        uint32_t block = stack[depth - 1];
        const IrValue *terminator = ir_terminator(function, block);
        if (edges_taken[block] == terminator->link_count) {
            *--first = block;
            cfg->count++;
            depth--;
            continue;
        }
        uint32_t next = terminator->links[terminator->link_count - ++edges_taken[block]];
        if (edges_taken[next] == IR_NONE) {
            edges_taken[next] = 0;
            stack[depth++] = next;
        }
    }
    cfg->order = first;
    cfg->position = none_array(total, arena);
    for (uint32_t place = 0; place < cfg->count; place++)
        cfg->position[cfg->order[place]] = place;
}

static void find_loops(IrCfg *cfg, const IrFunction *function, Arena *arena) {
    cfg->loop_end = none_array(cfg->count, arena);
    for (uint32_t place = 0; place < cfg->count; place++) {
        const IrValue *terminator = ir_terminator(function, cfg->order[place]);
        for (unsigned i = 0; i < terminator->link_count; i++) {
            if (cfg->position[terminator->links[i]] <= place) {
                cfg->loop_end[cfg->position[terminator->links[i]]] = place;
                cfg->has_loops = true;
            }
        }
    }
    /* A span that begins inside another must end inside it too. */
    for (uint32_t head = cfg->count; cfg->has_loops && head--;) {
        uint32_t *end = &cfg->loop_end[head];
        for (uint32_t inner = head + 1; *end != IR_NONE && inner <= *end; inner++)
            if (cfg->loop_end[inner] != IR_NONE && cfg->loop_end[inner] > *end)
                *end = cfg->loop_end[inner];
    }
}

IrCfg ir_cfg(const IrFunction *function, Arena *arena) {
    if (!ir_terminator(function, 0)->link_count && function->blocks.count == 1) { /* as most are */
        uint32_t *numbers = ARENA_COPY(arena, uint32_t, ((uint32_t[]){0, 0, IR_NONE}), 3);
        return (IrCfg){.count = 1, .order = numbers, .position = numbers + 1, .loop_end = numbers + 2};
    }
    IrCfg cfg = {0};
    order_blocks(&cfg, function, arena);
    find_loops(&cfg, function, arena);
    return cfg;
}

static uint32_t common_dominator(const IrCfg *cfg, uint32_t one, uint32_t other) {
    while (one != other) {
        if (one > other)
            one = cfg->dominator[one];
        else
            other = cfg->dominator[other];
    }
    return one;
}

void ir_cfg_find_dominators(IrCfg *cfg, const IrFunction *function, Arena *arena) {
    cfg->dominator = none_array(cfg->count, arena);
    cfg->dominator[0] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t place = 0; place < cfg->count; place++) {
            const IrValue *terminator = ir_terminator(function, cfg->order[place]);
            for (unsigned i = 0; i < terminator->link_count; i++) {
                uint32_t *dominator = &cfg->dominator[cfg->position[terminator->links[i]]];
                uint32_t common = *dominator == IR_NONE ? place : common_dominator(cfg, *dominator, place);
                changed |= common != *dominator;
                *dominator = common;
            }
        }
    }
}

bool ir_cfg_dominates(const IrCfg *cfg, uint32_t block, uint32_t other) {
    uint32_t place = cfg->position[other];
    if (place == IR_NONE)
        return true;
    while (place > cfg->position[block])
        place = cfg->dominator[place];
    return place == cfg->position[block];
}

IrPlace *ir_places(const IrFunction *function, Arena *arena) {
    IrPlace *places = ARENA_NEW(arena, IrPlace, function->values.count);
    for (size_t i = 0; i < function->values.count; i++)
        places[i].block = IR_NONE;
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        for (uint32_t index = 0; index < instructions->count; index++)
            places[instructions->items[index]] = (IrPlace){block, index};
    }
    return places;
}
