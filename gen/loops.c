/* The constructs that make loops, and those that belong inside one. Within a loop, `v` is the value that it
 * carries, `i` is its counter, and `j` is that of the loop around it. */
#include "gen/generator.h"

enum { FEW_ARRAYS = 3, MOST_ARRAYS = 8, STATEMENTS_OF_A_LOOP = 5, FUSED = 85 };

struct Loop {
    Loop *outer;
    uint32_t before, head, after;
    unsigned outer_arm_depth;
    Checkpoint checkpoint; /* before it */
    LoopRange range;
    IrRef counter, carried;
    IrRefs results; /* for each edge to `after` */
    VEC(uint32_t) exits;
    IrRef arrays[MOST_ARRAYS]; /* each is one more than the value; or 0 */
};

/* A few steps on, or an unknown number that is often small. */
static IrRef make_bound(Generator *generator, LoopRange range) {
    static const unsigned masks[] = {7, 7, 7, 31};
    IrFunction *function = generator->function;
    IrBits end = range.start + (range.step * (1 + gen_below(generator, gen_chance(generator, 75) ? 12 : 32)));
    if (gen_chance(generator, 40))
        return ir_add_number(function, range.type,
                             generator->profile->groups[GROUP_ARRAY] && end > 64 ? range.start % 2 : end);
    IrRef bound = gen_value(generator, range.type);
    IrRef mask = ir_add_number(function, range.type, masks[gen_below(generator, COUNT_OF(masks))]);
    return gen_chance(generator, 40) ? bound : GEN_EMIT(generator, OP_AND, range.type, bound, mask);
}

/* Adjacent loops often have the same range. */
static LoopRange make_range(Generator *generator, IrType carried) {
    static const IrPredicate predicates[] = {IR_ULT, IR_SLT, IR_SLT, IR_NE, IR_NE, IR_ULE, IR_SLE};
    LoopRange range = generator->last_range;
    if (range.type.kind && !ir_is_instruction(ir_value(generator->function, range.bound)) &&
        gen_chance(generator, 70))
        return range;
    bool is_own = carried.kind == IR_INTEGER && carried.width > 3 &&
                  gen_chance(generator, generator->profile->groups[GROUP_ARRAY] ? 20 : 75);
    bool down = gen_chance(generator, 20);
    range.type = is_own ? ir_with_count(carried, 0) : ir_integer(gen_chance(generator, 60) ? 64 : 32);
    range.step = gen_chance(generator, 75) ? 1 : 2 + gen_below(generator, 3);
    range.step = down ? -range.step : range.step;
    range.start =
        gen_chance(generator, 50) ? gen_below(generator, 16) : gen_number(generator, range.type.width);
    range.start = gen_chance(generator, down ? 5 : 70) ? 0 : range.start;
    if (generator->profile->groups[GROUP_ARRAY]) /* so that the indices are seldom out of bounds */
        range.start = down ? 8 + gen_below(generator, 24) : range.start % 4;
    range.bound = make_bound(generator, range);
    range.predicate = predicates[gen_below(generator, COUNT_OF(predicates))];
    range.predicate = down ? ir_predicate_swapped(OP_ICMP, range.predicate) : range.predicate;
    return generator->last_range = range;
}

/* Its second operand is set once it is known, and its second block when the loop is closed. */
static IrRef add_header_phi(Generator *generator, IrRef first) {
    IrFunction *function = generator->function;
    IrRef phi =
        ir_add_instruction(function, OP_PHI, gen_type_of(generator, first), (IrRef[]){first, first}, 2);
    ir_set_links(function, phi, (uint32_t[]){generator->loop->before, 0}, 2);
    ir_insert(function, generator->loop->head, 0, phi);
    VEC_PUSH(function->owner->arena, &generator->available, phi);
    return phi;
}

static void note_exit(Generator *generator, Loop *loop, IrRef result) {
    VEC_PUSH(generator->function->owner->arena, &loop->results, result);
    VEC_PUSH(generator->function->owner->arena, &loop->exits, generator->block);
}

/* Leaves the loop with that result, unless the condition is as `stays_if` says. */
static void exit_unless(Generator *generator, Loop *loop, IrRef condition, bool stays_if, IrRef result) {
    uint32_t onward = ir_add_block(generator->function);
    note_exit(generator, loop, result);
    gen_branch(generator, condition, stays_if ? onward : loop->after, stays_if ? loop->after : onward);
    generator->block = onward;
}

/* What nothing uses is dropped later. */
static void bind_letters(Generator *generator, IrRef carried) {
    const Loop *loop = generator->loop;
    IrType type = gen_type_of(generator, carried);
    IrType counted =
        type.width > 1 && type.kind != IR_POINTER ? type : ir_with_count(generator->integer, type.count);
    gen_bind(generator, 'j',
             gen_convert(generator, loop->outer ? loop->outer->counter : loop->counter, counted));
    gen_bind(generator, 'i', loop->counter);
    gen_bind(generator, 'i', gen_convert(generator, loop->counter, counted));
    gen_bind(generator, 'v', carried);
}

static void open_loop(Generator *generator, Loop *loop, IrRef first) {
    IrFunction *function = generator->function;
    loop->before = generator->block;
    loop->head = ir_add_block(function);
    gen_jump(generator, loop->head);
    generator->block = loop->head;
    generator->loop = loop;
    generator->loop_arm_depth = generator->arm_depth;
    loop->counter = add_header_phi(generator, ir_add_number(function, loop->range.type, loop->range.start));
    loop->carried = add_header_phi(generator, first);
    if (loop->outer)
        VEC_PUSH(function->owner->arena, &generator->available, loop->outer->counter);
    bind_letters(generator, loop->carried);
}

/* A phi of the innermost loop that starts from a constant or an argument. */
static IrRef add_recurrence(Generator *generator, IrType type) {
    bool is_known = type.kind != IR_POINTER && gen_chance(generator, 70);
    return add_header_phi(generator, is_known ? gen_any_constant(generator, type)
                                              : ir_add_argument(generator->function, type));
}

/* The body of a loop's pattern becomes more work for the rounds of the open one. */
static IrRef fuse_into_open_loop(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef phi = add_recurrence(generator, type);
    bind_letters(generator, phi);
    IrRef next = gen_operand(generator, pattern, 1, type);
    if (generator->loop_arm_depth == generator->arm_depth)
        ir_value(generator->function, phi)->operands[1] = next;
    return next;
}

/* Returns the counter's next value. */
static IrRef advance(Generator *generator, const Loop *loop, IrRef next) {
    IrFunction *function = generator->function;
    LoopRange range = loop->range;
    IrRef step = ir_add_number(function, range.type, range.step);
    if (range.step == 3 && !generator->scope->is_faithful) /* a step that is not known */
        step = ir_add_argument(function, range.type);
    IrRef stepped = GEN_EMIT(generator, OP_ADD, range.type, loop->counter, step);
    gen_add_flags(generator, stepped);
    ir_value(function, stepped)->flags |= gen_chance(generator, 30) ? IR_NSW : 0;
    if (range.step > 4 || range.start > 8) /* it may well wrap */
        ir_value(function, stepped)->flags &= ~(IrFlags)IR_NUW;
    ir_value(function, loop->counter)->operands[1] = stepped;
    ir_value(function, loop->carried)->operands[1] = next;
    return stepped;
}

/* The current block has just branched back to the head. */
static IrRef close_loop(Generator *generator, const Loop *loop) {
    IrFunction *function = generator->function;
    const IrRefs *head = &function->blocks.items[loop->head].instructions;
    for (size_t i = 0; ir_value(function, head->items[i])->op == OP_PHI; i++)
        ir_value(function, head->items[i])->links[1] = generator->block;
    ir_terminator(function, generator->block)->flags = gen_chance(generator, 25) ? IR_PROGRESS : 0;
    generator->block = loop->after;
    generator->loop = loop->outer;
    generator->loop_arm_depth = loop->outer_arm_depth;
    if (loop->exits.count == 1 && gen_chance(generator, 70))
        return loop->results.items[0];
    gen_forget_since(generator, loop->checkpoint);
    return gen_phi(generator, gen_type_of(generator, loop->results.items[0]), loop->results.items,
                   loop->exits.items, (unsigned)loop->exits.count);
}

static Loop new_loop(Generator *generator, LoopRange range) {
    return (Loop){generator->loop, .after = ir_add_block(generator->function),
                  .outer_arm_depth = generator->loop_arm_depth, .checkpoint = gen_checkpoint(generator),
                  .range = range};
}

/* (loop first next): `v` goes from `first` through `next` while the counter runs to its bound. The test is at
 * the top; or at the bottom, and perhaps before the loop too. */
IrRef gen_loop(Generator *generator, const Pattern *pattern, IrType type) {
    if (generator->loop && generator->profile->statements && gen_chance(generator, FUSED))
        return fuse_into_open_loop(generator, pattern, type);
    IrRef first = gen_operand(generator, pattern, 0, type);
    LoopRange range = make_range(generator, type);
    Loop loop = new_loop(generator, range);
    unsigned form = gen_below(generator, 10);
    if (form < 2)
        exit_unless(generator, &loop,
                    gen_compare(generator, range.predicate,
                                ir_add_number(generator->function, range.type, range.start), range.bound),
                    true, first);
    open_loop(generator, &loop, first);
    if (form == 2)
        exit_unless(generator, &loop, gen_compare(generator, range.predicate, loop.counter, range.bound),
                    true, loop.carried);
    gen_add_statements(generator, STATEMENTS_OF_A_LOOP);
    IrRef next = gen_operand(generator, pattern, 1, type);
    IrRef stepped = advance(generator, &loop, next);
    if (form == 2) {
        gen_forget_since(generator, loop.checkpoint);
        gen_jump(generator, loop.head);
        return close_loop(generator, &loop);
    }
    IrRef tested = gen_chance(generator, 80) ? stepped : loop.counter;
    note_exit(generator, &loop, gen_chance(generator, 90) ? next : loop.carried);
    if (gen_chance(generator, 70))
        gen_branch(generator, gen_compare(generator, range.predicate, tested, range.bound), loop.head,
                   loop.after);
    else
        gen_branch(
            generator,
            gen_compare(generator, ir_predicate_inverse(OP_ICMP, range.predicate), tested, range.bound),
            loop.after, loop.head);
    return close_loop(generator, &loop);
}

/* (until first next done result): the same, but it ends once `done` holds. There and in the result, `n` is
 * the next value, and `k` counts the rounds so far. */
IrRef gen_until(Generator *generator, const Pattern *pattern, IrType type) {
    if (type.count || type.kind != IR_INTEGER || type.width == 1)
        return gen_value(generator, type);
    IrRef first = gen_operand(generator, pattern, 0, type);
    Loop loop = new_loop(
        generator, (LoopRange){type, gen_chance(generator, 75) ? 0 : gen_below(generator, 3), .step = 1});
    open_loop(generator, &loop, first);
    IrRef next = gen_operand(generator, pattern, 1, type);
    gen_bind(generator, 'n', next);
    gen_bind(generator, 'k', advance(generator, &loop, next));
    IrRef done = gen_operand(generator, pattern, 2, ir_integer(1));
    IrRef result = gen_operand(generator, pattern, 3, type);
    note_exit(generator, &loop, result);
    gen_branch(generator, done, loop.after, loop.head);
    return close_loop(generator, &loop);
}

/* (exit c x): the loop ends early if the condition holds. */
IrRef gen_exit(Generator *generator, const Pattern *pattern, IrType type) {
    if (generator->loop)
        exit_unless(generator, generator->loop, gen_operand(generator, pattern, 0, ir_integer(1)), false,
                    generator->loop->carried);
    return gen_last_operand(generator, pattern, type);
}

/* (carry next): what `next` was in the round before. Within it, that is `w`. */
IrRef gen_carry(Generator *generator, const Pattern *pattern, IrType type) {
    if (!generator->loop || generator->loop_arm_depth != generator->arm_depth)
        return gen_value(generator, type);
    IrRef phi = add_recurrence(generator, type);
    gen_bind(generator, 'w', phi);
    IrRef next = gen_operand(generator, pattern, 0, type);
    ir_value(generator->function, phi)->operands[1] = next;
    return phi;
}

static IrRef some_array(Generator *generator) {
    Loop *outermost = generator->loop;
    while (outermost->outer)
        outermost = outermost->outer;
    IrRef *array =
        &outermost->arrays[gen_below(generator, generator->profile->statements ? MOST_ARRAYS : FEW_ARRAYS)];
    if (*array)
        return *array - 1;
    IrRef argument = ir_add_argument(generator->function, gen_pointer_type(generator));
    *ir_edit_attributes(generator->function, argument) =
        (IrAttributes){.marks = gen_chance(generator, 40) ? IR_NOALIAS : 0,
                       .dereferenceable = gen_chance(generator, 25) ? 256 : 0};
    *array = argument + 1;
    return argument;
}

static IrRef scaled(Generator *generator, IrOp op, IrRef index, IrRef by) {
    IrRef result = GEN_EMIT(generator, op, gen_type_of(generator, index), index, by);
    ir_value(generator->function, result)->flags = gen_chance(generator, 70) ? IR_NSW : 0;
    return result;
}

IrRef gen_element_address(Generator *generator, IrType type) {
    IrFunction *function = generator->function;
    const Loop *loop = generator->loop;
    IrRef array = some_array(generator);
    if (generator->loop_arm_depth == generator->arm_depth && gen_chance(generator, 15)) {
        IrRef pointer = add_header_phi(generator, array);
        IrRef next = gen_step_by(generator, pointer, type,
                                 ir_add_number(function, ir_integer(64), 1 + gen_chance(generator, 15)));
        ir_value(function, pointer)->operands[1] = next;
        return pointer;
    }
    IrType counted = loop->range.type;
    IrRef index = loop->counter;
    /* All accesses of one production have the same stride, so that they may be interleaved. */
    unsigned stride = generator->scope->seed % 16 < 12 ? 1 : 2 + (unsigned)(generator->scope->seed % 3);
    if (stride > 1)
        index = scaled(generator, OP_MUL, index, ir_add_number(function, counted, stride));
    if (loop->outer && gen_chance(generator, 70)) {
        IrRef row = gen_convert(generator, loop->outer->counter, counted);
        bool is_across = gen_chance(generator, 40);
        index =
            scaled(generator, OP_ADD,
                   scaled(generator, OP_MUL, is_across ? index : row, ir_add_number(function, counted, 4)),
                   is_across ? row : index);
    }
    if (gen_chance(generator, stride > 1 ? 55 : 20))
        index =
            scaled(generator, OP_ADD, index,
                   ir_add_number(function, counted, 1 + gen_below(generator, stride > 1 ? stride - 1 : 4)));
    if (gen_chance(generator, 6))
        index = gen_value(generator, counted);
    return gen_step_by(generator, array, type,
                       gen_chance(generator, 80) ? gen_convert(generator, index, ir_integer(64)) : index);
}

/* (element): a load from an array. */
IrRef gen_element(Generator *generator, const Pattern *pattern, IrType type) {
    if (!generator->loop || type.width % 8)
        return gen_read(generator, pattern, type);
    return gen_load(generator, gen_element_address(generator, type), type);
}

/* (update x rest): a store to an array. */
IrRef gen_update(Generator *generator, const Pattern *pattern, IrType type) {
    if (!generator->loop || type.width % 8)
        return gen_write(generator, pattern, type);
    IrRef stored = gen_operand(generator, pattern, 0, type);
    gen_store(generator, stored, gen_element_address(generator, type));
    return gen_last_operand(generator, pattern, type);
}
