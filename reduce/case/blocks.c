/* Reductions of control flow. Tidying then drops what can no longer be reached. */
#include "ir/cfg.h"
#include "ir/edit.h"
#include "reduce/case/reductions.h"

enum { FEW_BLOCKS = 8 };

static bool is_fork(const IrValue *value) {
    return (value->op == OP_BR || value->op == OP_SWITCH) && value->link_count > 1;
}

static unsigned count_successors(Site site) {
    return is_fork(site_value(site)) ? site_value(site)->link_count : 0;
}

static void take_one_way(Site site, unsigned variant) {
    IrValue *fork = site_value(site);
    fork->links[0] = fork->links[variant];
    *fork = (IrValue){.op = OP_BR, .links = fork->links, .link_count = 1, .flags = fork->flags};
}

static unsigned count_invokes(Site site) {
    return site_value(site)->op == OP_INVOKE;
}

/* The call just before it catches nothing any more. */
static void invoke_to_call(Site site, unsigned variant) {
    (void)variant;
    IrPlace place = ir_places(site.function, site.function->owner->arena)[site.ref];
    IrRef call = site.function->blocks.items[place.block].instructions.items[place.index - 1];
    ir_value(site.function, call)->flags &= ~(IrFlags)IR_INVOKED;
    *site_value(site) = (IrValue){.op = OP_BR, .links = site_value(site)->links, .link_count = 1};
}

static unsigned count_cases(Site site) {
    return site_value(site)->op == OP_SWITCH ? site_value(site)->link_count - 1 : 0;
}

static void drop_case(Site site, unsigned variant) {
    IrValue *fork = site_value(site);
    fork->operands[variant + 1] = fork->operands[--fork->operand_count];
    fork->links[variant + 1] = fork->links[--fork->link_count];
}

/* The phis of `block` take from `from` what they take from `like`. */
static void add_phi_entries(const IrFunction *function, uint32_t block, uint32_t like, uint32_t from) {
    for (const IrRef *ref = function->blocks.items[block].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++) {
        IrValue *phi = ir_value(function, *ref);
        IrRefs operands = {phi->operands, phi->operand_count, phi->operand_count};
        IrRefs links = {phi->links, phi->link_count, phi->link_count};
        VEC_PUSH(function->owner->arena, &operands, ir_incoming(phi, like));
        VEC_PUSH(function->owner->arena, &links, from);
        phi->operands = operands.items;
        phi->links = links.items;
        phi->operand_count = ++phi->link_count;
    }
}

/* Jumps past a successor that only jumps on. */
static void skip_empty_block(Site site, unsigned variant) {
    IrFunction *function = site.function;
    const IrValue *fork = site_value(site);
    uint32_t empty = fork->links[variant];
    const IrValue *onward = ir_terminator(function, empty);
    if (function->blocks.items[empty].instructions.count > 1 || onward->link_count != 1)
        return;
    for (unsigned i = 0; i < fork->link_count; i++) {
        if (fork->links[i] == empty) {
            fork->links[i] = onward->links[0];
            add_phi_entries(function, onward->links[0], empty,
                            ir_places(function, function->owner->arena)[site.ref].block);
        }
    }
}

static unsigned count_redirections(Site site) {
    size_t blocks = site.function->blocks.count;
    return blocks <= FEW_BLOCKS && ir_op_has(site_value(site)->op, TRAIT_TERMINATOR)
               ? site_value(site)->link_count * (unsigned)(blocks - 1)
               : 0;
}

/* An edge leads to another block, so that nothing may be left to reach its own. */
static void redirect_edge(Site site, unsigned variant) {
    IrValue *jump = site_value(site);
    jump->links[variant % jump->link_count] = 1 + (variant / jump->link_count);
}

static unsigned count_phi_choices(Site site) {
    return site_value(site)->op == OP_PHI && site_value(site)->operand_count == 2 ? 2 : 0;
}

static void insert_before_terminator(IrFunction *function, uint32_t block, IrRef instruction) {
    ir_insert(function, block, function->blocks.items[block].instructions.count - 1, instruction);
}

/* Moves all but the terminator. */
static void hoist(IrFunction *function, uint32_t from, uint32_t to) {
    IrRefs *instructions = &function->blocks.items[from].instructions;
    for (size_t i = 0; i + 1 < instructions->count; i++)
        insert_before_terminator(function, to, instructions->items[i]);
    instructions->items[0] = instructions->items[instructions->count - 1];
    instructions->count = 1;
}

/* Runs the arms of the branch that leads to a phi one after the other, and selects between their values. */
static void phi_to_select(Site site, unsigned variant) {
    IrFunction *function = site.function;
    Arena *arena = function->owner->arena;
    IrCfg cfg = ir_cfg(function, arena);
    ir_cfg_find_dominators(&cfg, function, arena);
    uint32_t join = ir_places(function, arena)[site.ref].block;
    uint32_t start = cfg.order[cfg.dominator[cfg.position[join]]];
    IrValue fork = *ir_terminator(function, start);
    IrValue phi = *site_value(site);
    if (fork.op != OP_BR || !is_fork(&fork) || cfg.has_loops)
        return;
    for (unsigned i = 0; i < 2; i++)
        if (phi.links[i] != start)
            hoist(function, phi.links[i], start);
    IrRef select =
        ir_add_instruction(function, OP_SELECT, phi.type,
                           (IrRef[]){fork.operands[0], phi.operands[variant], phi.operands[!variant]}, 3);
    insert_before_terminator(function, start, select);
    ir_replace_uses(function, site.ref, select);
    ir_remove(function, site.ref);
    *ir_terminator(function, start) =
        (IrValue){.op = OP_BR, .links = ARENA_COPY(arena, uint32_t, &join, 1), .link_count = 1};
}

static unsigned count_whole(Site site) {
    return site_is_whole(site) && site.function->blocks.count > 1;
}

/* `block`, the only way into `next`, takes over its instructions. */
static void absorb(IrFunction *function, uint32_t block, uint32_t next) {
    IrRefs moved = function->blocks.items[next].instructions;
    function->blocks.items[block].instructions.count--;
    for (size_t i = 0; i < moved.count; i++) {
        const IrValue *value = ir_value(function, moved.items[i]);
        if (value->op == OP_PHI)
            ir_replace_uses(function, moved.items[i], value->operands[0]);
        else
            ir_append(function, block, moved.items[i]);
    }
    const IrValue *terminator = ir_terminator(function, block);
    for (unsigned i = 0; i < terminator->link_count; i++)
        ir_rename_predecessor(function, terminator->links[i], next, block);
    function->blocks.items[next].instructions = (IrRefs){0};
    ir_append(function, next, ir_add_instruction(function, OP_UNREACHABLE, (IrType){0}, NULL, 0));
}

static bool is_only_way_on(const IrFunction *function, uint32_t block, const unsigned *edges_into) {
    const IrValue *jump = ir_terminator(function, block);
    return jump->op == OP_BR && jump->link_count == 1 && edges_into[jump->links[0]] == 1 &&
           jump->links[0] != block;
}

/* Joins the blocks that only follow one another. */
static void straighten(Site site, unsigned variant) {
    (void)variant;
    IrFunction *function = site.function;
    unsigned *edges_into = ARENA_NEW(function->owner->arena, unsigned, function->blocks.count);
    for (uint32_t block = 0; block < function->blocks.count; block++)
        for (unsigned i = 0; i < ir_terminator(function, block)->link_count; i++)
            edges_into[ir_terminator(function, block)->links[i]]++;
    for (uint32_t block = 0; block < function->blocks.count; block++)
        while (is_only_way_on(function, block, edges_into))
            absorb(function, block, ir_terminator(function, block)->links[0]);
}

static const Reduction reductions[] = {
    {.name = "take-one-way", .count = count_successors, .apply = take_one_way, .in_bulk = true},
    {.name = "invoke-to-call", .count = count_invokes, .apply = invoke_to_call, .in_bulk = true},
    {.name = "straighten", .count = count_whole, .apply = straighten},
    {.name = "drop-case", .count = count_cases, .apply = drop_case},
    {.name = "skip-empty-block", .count = count_successors, .apply = skip_empty_block},
    {.name = "redirect-edge", .count = count_redirections, .apply = redirect_edge},
    {.name = "phi-to-select", .count = count_phi_choices, .apply = phi_to_select},
};

const Reductions reduce_blocks = {reductions, COUNT_OF(reductions)};
