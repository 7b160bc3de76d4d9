/* The constructs that branch. What is made in one arm is forgotten at its end, since it does not dominate
 * what follows. */
#include "gen/generator.h"

enum { MOST_LABELS = 12, MAZE_BLOCKS = 5, STATEMENTS_OF_AN_ARM = 2 };

void gen_jump(Generator *generator, uint32_t block) {
    ir_set_links(generator->function, gen_emit(generator, OP_BR, (IrType){0}, NULL, 0), &block, 1);
}

void gen_branch(Generator *generator, IrRef condition, uint32_t yes, uint32_t no) {
    ir_set_links(generator->function, GEN_EMIT(generator, OP_BR, (IrType){0}, condition),
                 (uint32_t[]){yes, no}, 2);
}

IrRef gen_phi(Generator *generator, IrType type, const IrRef *values, const uint32_t *blocks,
              unsigned count) {
    IrRef phi = gen_emit(generator, OP_PHI, type, values, count);
    ir_set_links(generator->function, phi, blocks, count);
    if (type.kind == IR_FLOAT && gen_chance(generator, 30))
        gen_add_flags(generator, phi);
    return phi;
}

Checkpoint gen_checkpoint(const Generator *generator) {
    return (Checkpoint){generator->available.count, generator->scope->bindings.count,
                        generator->scope->overflow_call};
}

void gen_forget_since(Generator *generator, Checkpoint checkpoint) {
    generator->available.count = checkpoint.available;
    generator->scope->bindings.count = checkpoint.bindings;
    generator->scope->overflow_call = checkpoint.overflow_call;
}

IrRef gen_in_arm(Generator *generator, const Pattern *pattern, IrType type) {
    Checkpoint checkpoint = gen_checkpoint(generator);
    generator->arm_depth++;
    gen_add_statements(generator, STATEMENTS_OF_AN_ARM);
    IrRef value = gen_pattern(generator, pattern, type);
    generator->arm_depth--;
    gen_forget_since(generator, checkpoint);
    return value;
}

/* The arms of a branch. The phi gets an entry for each edge that leads to the join. */
typedef struct {
    unsigned count;
    uint32_t starts[GEN_MAX_ARMS], ends[GEN_MAX_ARMS];
    IrRef values[GEN_MAX_ARMS];
    uint32_t join;
} Arms;

/* Makes the operands from `first` on, each in a block of its own. */
static Arms make_arms(Generator *generator, const Pattern *pattern, unsigned first, IrType type) {
    Arms arms = {.count = (unsigned)pattern->operands.count - first};
    unsigned outer = generator->arm;
    for (unsigned i = 0; i < arms.count; i++) {
        generator->arm = i;
        generator->block = arms.starts[i] = ir_add_block(generator->function);
        arms.values[i] = gen_in_arm(generator, &pattern->operands.items[first + i], type);
        arms.ends[i] = generator->block;
    }
    generator->arm = outer;
    arms.join = ir_add_block(generator->function);
    return arms;
}

static IrRef join_arms(Generator *generator, const Arms *arms, IrType type) {
    for (unsigned i = 0; i < arms->count; i++) {
        generator->block = arms->ends[i];
        if (arms->starts[i] != arms->join)
            gen_jump(generator, arms->join);
    }
    generator->block = arms->join;
    return gen_phi(generator, type, arms->values, arms->ends, arms->count);
}

/* Often lets one empty arm be just an edge from `fork`, which makes a triangle rather than a diamond. */
static void skip_an_arm(Generator *generator, Arms *arms, uint32_t fork) {
    for (unsigned i = 0; i < arms->count; i++) {
        if (generator->function->blocks.items[arms->starts[i]].instructions.count ||
            gen_chance(generator, 40))
            continue;
        generator->block = arms->starts[i];
        gen_emit(generator, OP_UNREACHABLE, (IrType){0}, NULL, 0);
        arms->starts[i] = arms->join;
        arms->ends[i] = fork;
        return;
    }
}

/* With a constant, one side is never reached. */
static IrRef make_condition(Generator *generator, const Pattern *pattern, size_t number) {
    if (!generator->scope->is_faithful && gen_chance(generator, 2))
        return gen_any_constant(generator, ir_integer(1));
    return gen_operand(generator, pattern, number, ir_integer(1));
}

/* (if c x y) */
IrRef gen_if(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef condition = make_condition(generator, pattern, 0);
    uint32_t fork = generator->block;
    Arms arms = make_arms(generator, pattern, 1, type);
    skip_an_arm(generator, &arms, fork);
    generator->block = fork;
    gen_branch(generator, condition, arms.starts[0], arms.starts[1]);
    return join_arms(generator, &arms, type);
}

/* (both c d x y): d is tested only on one side of c, and the two branches share an arm. */
IrRef gen_both(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef first = make_condition(generator, pattern, 0);
    uint32_t fork = generator->block;
    uint32_t second_test = generator->block = ir_add_block(generator->function);
    IrRef second = gen_in_arm(generator, &pattern->operands.items[1], ir_integer(1));
    uint32_t second_fork = generator->block;
    Arms arms = make_arms(generator, pattern, 2, type);
    generator->block = second_fork;
    gen_branch(generator, second, arms.starts[0], arms.starts[1]);
    generator->block = fork;
    uint32_t shared = arms.starts[gen_chance(generator, 60)];
    bool goes_on_if_true = gen_chance(generator, 60);
    gen_branch(generator, first, goes_on_if_true ? second_test : shared,
               goes_on_if_true ? shared : second_test);
    return join_arms(generator, &arms, type);
}

/* Distinct ones: in a row, a stride apart, or powers of two. Returns how many the type has room for. */
static unsigned make_labels(Generator *generator, IrType type, unsigned count, IrRef *labels) {
    static const unsigned strides[] = {1, 1, 1, 1, 1, 2, 4, 3, 16};
    unsigned stride = strides[gen_below(generator, COUNT_OF(strides))];
    bool doubles = gen_chance(generator, 10);
    bool has_gaps = gen_chance(generator, 30);
    IrBits first = doubles || gen_chance(generator, 60) ? 0 : gen_number(generator, type.width);
    unsigned made = 0;
    for (IrBits offset = doubles; made < count && offset <= ir_all_ones(type.width); made++) {
        labels[made] = ir_add_number(generator->function, type, first + offset);
        offset += doubles ? offset : (IrBits)stride * (1U + (has_gaps && gen_chance(generator, 30)));
    }
    return made;
}

/* (switch s default x y ...). An arm may have several labels, and the default may be unreachable. */
IrRef gen_switch(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef tests[1 + MOST_LABELS] = {gen_operand(generator, pattern, 0, generator->integer)};
    uint32_t fork = generator->block;
    Arms arms = make_arms(generator, pattern, 1, type);
    unsigned wanted = arms.count - 1 + (gen_chance(generator, 35) ? 1 + gen_below(generator, 4) : 0);
    unsigned count = 1 + make_labels(generator, gen_type_of(generator, tests[0]), wanted, tests + 1);
    if (count == arms.count)
        skip_an_arm(generator, &arms, fork);
    uint32_t targets[1 + MOST_LABELS] = {0};
    for (unsigned i = 0; i < count; i++)
        targets[i] = arms.starts[i < arms.count ? i : gen_below(generator, arms.count)];
    if (count > 2 && gen_chance(generator, 15)) {
        generator->block = targets[0] = ir_add_block(generator->function);
        gen_emit(generator, OP_UNREACHABLE, (IrType){0}, NULL, 0);
    }
    generator->block = fork;
    ir_set_links(generator->function, gen_emit(generator, OP_SWITCH, (IrType){0}, tests, count), targets,
                 count);
    return join_arms(generator, &arms, type);
}

/* Branches on the pattern's first operand, and goes into the block of `side`. Returns the other. */
static uint32_t branch_aside(Generator *generator, const Pattern *pattern, bool side) {
    IrRef condition = make_condition(generator, pattern, 0);
    uint32_t aside = ir_add_block(generator->function);
    uint32_t onward = ir_add_block(generator->function);
    gen_branch(generator, condition, side ? aside : onward, side ? onward : aside);
    generator->block = aside;
    return onward;
}

/* (guard c x): the condition holds, or else the function reaches `unreachable`. */
IrRef gen_guard(Generator *generator, const Pattern *pattern, IrType type) {
    uint32_t onward = branch_aside(generator, pattern, false);
    gen_emit(generator, OP_UNREACHABLE, (IrType){0}, NULL, 0);
    generator->block = onward;
    return gen_last_operand(generator, pattern, type);
}

/* (leave c r x): if the condition holds, the function returns r. */
IrRef gen_leave(Generator *generator, const Pattern *pattern, IrType type) {
    IrType result = generator->function->result;
    if (ir_is_aggregate(result) || result.kind == IR_VOID || result.count > GEN_MAX_LANES || result.scalable)
        return gen_guard(generator, pattern, type);
    uint32_t onward = branch_aside(generator, pattern, true);
    GEN_EMIT(generator, OP_RET, (IrType){0}, gen_in_arm(generator, &pattern->operands.items[1], result));
    generator->block = onward;
    return gen_last_operand(generator, pattern, type);
}

/* (given c x): the condition is assumed. */
IrRef gen_given(Generator *generator, const Pattern *pattern, IrType type) {
    GEN_EMIT(generator, OP_ASSUME, (IrType){0}, gen_operand(generator, pattern, 0, ir_integer(1)));
    return gen_last_operand(generator, pattern, type);
}

/* A block of a maze, and the edges that lead to it. Each edge brings a value and a state. */
typedef struct {
    uint32_t block;
    IrRef phis[2];
    IrRefs incoming[2];
    VEC(uint32_t) sources;
} Room;

static uint32_t enter_room(Generator *generator, Room *room, const IrRef *brought) {
    Arena *arena = generator->function->owner->arena;
    for (size_t i = 0; i < COUNT_OF(room->incoming); i++)
        VEC_PUSH(arena, &room->incoming[i], brought[i]);
    VEC_PUSH(arena, &room->sources, generator->block);
    return room->block;
}

/* The first edge goes to the next room, so that all are reached. The others go anywhere. */
static void leave_room(Generator *generator, Room *rooms, unsigned count, unsigned number, IrRef value) {
    IrFunction *function = generator->function;
    IrType state = ir_integer(8);
    IrRef old_state = rooms[number].phis[1];
    unsigned way = gen_below(generator, 10);
    IrRef brought[] = {
        value, way % 2 ? GEN_EMIT(generator, OP_ADD, state, old_state, ir_add_number(function, state, 1))
                       : ir_add_number(function, state, gen_below(generator, 4))};
    IrRef tests[] = {old_state, ir_add_number(function, state, 0), ir_add_number(function, state, 1),
                     ir_add_number(function, state, 2)};
    unsigned edges = way < 2 ? 1 : 2;
    if (way >= 7)
        edges = 3 + gen_below(generator, 2);
    else if (way >= 5)
        tests[0] = gen_value(generator, ir_integer(1));
    else
        tests[0] = gen_compare(generator, gen_chance(generator, 60) ? IR_UGT : IR_NE, old_state,
                               tests[1 + gen_below(generator, 3)]);
    uint32_t targets[COUNT_OF(tests)];
    for (unsigned i = 0; i < edges; i++)
        targets[i] = enter_room(generator, &rooms[i ? gen_below(generator, count + 1) : number + 1], brought);
    IrRef end =
        gen_emit(generator, edges > 2 ? OP_SWITCH : OP_BR, (IrType){0}, tests, edges > 2 ? edges : edges - 1);
    ir_set_links(function, end, targets, edges);
}

/* (maze first next): a few blocks with random edges among them, so cycles may have several entries. A value
 * `v` goes from `first` through a `next` in each block. */
IrRef gen_maze(Generator *generator, const Pattern *pattern, IrType type) {
    IrFunction *function = generator->function;
    unsigned count = 2 + gen_below(generator, MAZE_BLOCKS - 1);
    IrRef brought[] = {gen_operand(generator, pattern, 0, type), ir_add_number(function, ir_integer(8), 0)};
    IrRef condition = gen_value(generator, ir_integer(1));
    Room rooms[MAZE_BLOCKS + 1] = {0};
    for (Room *room = rooms; room <= rooms + count; room++) {
        room->block = ir_add_block(function);
        for (size_t i = 0; i < COUNT_OF(brought); i++)
            ir_append(function, room->block,
                      room->phis[i] =
                          ir_add_instruction(function, OP_PHI, gen_type_of(generator, brought[i]), NULL, 0));
    }
    uint32_t first = enter_room(generator, rooms, brought);
    gen_branch(generator, condition, first,
               enter_room(generator, &rooms[1 + gen_below(generator, count)], brought));
    generator->arm_depth++;
    for (unsigned i = 0; i < count; i++) {
        Checkpoint checkpoint = gen_checkpoint(generator);
        generator->block = rooms[i].block;
        gen_bind(generator, 'v', rooms[i].phis[0]);
        IrRef next = gen_chance(generator, 35) ? rooms[i].phis[0] : gen_operand(generator, pattern, 1, type);
        leave_room(generator, rooms, count, i, next);
        gen_forget_since(generator, checkpoint);
    }
    generator->arm_depth--;
    for (const Room *room = rooms; room <= rooms + count; room++) {
        for (size_t i = 0; i < COUNT_OF(brought); i++) {
            ir_value(function, room->phis[i])->operands = room->incoming[i].items;
            ir_value(function, room->phis[i])->operand_count = (uint32_t)room->sources.count;
            ir_set_links(function, room->phis[i], room->sources.items, (unsigned)room->sources.count);
        }
    }
    generator->block = rooms[count].block;
    return rooms[count].phis[0];
}
