/* The list of constructs, and those that make control flow. What is made in one arm is forgotten at its end,
 * since it does not dominate what follows. */
#include "gen/generator.h"

enum { MAX_ARMS = 4 };

static void jump(Generator *generator, IrOp op, const IrRef *operands, unsigned count, const uint32_t *blocks,
                 unsigned block_count) {
    ir_set_links(generator->function, gen_emit(generator, op, (IrType){0}, operands, count), blocks,
                 block_count);
}

static IrRef make_phi(Generator *generator, IrType type, const IrRef *values, const uint32_t *blocks,
                      unsigned count) {
    IrRef phi = gen_emit(generator, OP_PHI, type, values, count);
    ir_set_links(generator->function, phi, blocks, count);
    return phi;
}

static IrRef make_enclosed(Generator *generator, const Pattern *pattern, IrType type) {
    size_t available = generator->available.count;
    size_t bound = generator->scope->bindings.count;
    IrRef call = generator->scope->overflow_call;
    IrRef value = gen_pattern(generator, pattern, type);
    generator->available.count = available;
    generator->scope->bindings.count = bound;
    generator->scope->overflow_call = call;
    return value;
}

/* Operand 0 of the pattern chooses among the rest. */
static IrRef fork_and_join(Generator *generator, const Pattern *pattern, IrType type, IrOp op,
                           const IrRef *tests, unsigned test_count) {
    unsigned count = (unsigned)pattern->operands.count - 1;
    uint32_t arms[MAX_ARMS] = {0};
    uint32_t ends[MAX_ARMS] = {0};
    IrRef values[MAX_ARMS] = {0};
    IrRef fork = gen_emit(generator, op, (IrType){0}, tests, test_count);
    uint32_t start = generator->block;
    for (unsigned i = 0; i < count; i++) {
        generator->block = arms[i] = ir_add_block(generator->function);
        values[i] = make_enclosed(generator, &pattern->operands.items[i + 1], type);
        ends[i] = generator->block;
    }
    uint32_t join = ir_add_block(generator->function);
    bool skipped = false;
    for (unsigned i = 0; i < count; i++) {
        generator->block = ends[i];
        bool empty = !generator->function->blocks.items[arms[i]].instructions.count;
        jump(generator, OP_BR, NULL, 0, &join, 1);
        if (empty && !skipped && gen_chance(generator, 60)) { /* a triangle rather than a diamond */
            arms[i] = join;
            ends[i] = start;
            skipped = true;
        }
    }
    ir_set_links(generator->function, fork, arms, count);
    generator->block = join;
    return make_phi(generator, type, values, ends, count);
}

static IrRef make_condition(Generator *generator, const Pattern *pattern) {
    return gen_pattern(generator, pattern->operands.items, ir_integer(1));
}

static IrRef make_if(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef condition = make_condition(generator, pattern);
    return fork_and_join(generator, pattern, type, OP_BR, &condition, 1);
}

static IrRef make_switch(Generator *generator, const Pattern *pattern, IrType type) {
    IrType tested = generator->integer;
    IrRef tests[MAX_ARMS] = {gen_pattern(generator, pattern->operands.items, tested)};
    unsigned count = (unsigned)pattern->operands.count - 1;
    IrBits label = gen_chance(generator, 70) ? 0 : gen_number(generator, tested.width);
    for (unsigned i = 1; i < count; i++, label += 1 + gen_below(generator, 2))
        tests[i] = ir_add_number(generator->function, tested, label);
    return fork_and_join(generator, pattern, type, OP_SWITCH, tests, count);
}

/* The condition holds, or else the function reaches `unreachable`. */
static IrRef make_guard(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef condition = make_condition(generator, pattern);
    uint32_t blocks[2];
    blocks[1] = ir_add_block(generator->function);
    blocks[0] = ir_add_block(generator->function);
    jump(generator, OP_BR, &condition, 1, blocks, 2);
    generator->block = blocks[1];
    gen_emit(generator, OP_UNREACHABLE, (IrType){0}, NULL, 0);
    generator->block = blocks[0];
    return gen_pattern(generator, &pattern->operands.items[1], type);
}

static IrRef make_given(Generator *generator, const Pattern *pattern, IrType type) {
    IrRef condition = make_condition(generator, pattern);
    gen_emit(generator, OP_ASSUME, (IrType){0}, &condition, 1);
    return gen_pattern(generator, &pattern->operands.items[1], type);
}

/* A few steps on, or a small unknown number. */
static IrRef make_bound(Generator *generator, IrType type, IrBits start, IrBits step) {
    if (gen_chance(generator, 45))
        return ir_add_number(generator->function, type, start + (step * (1 + gen_below(generator, 12))));
    IrRef operands[] = {gen_value(generator, type), IR_NONE};
    operands[1] = ir_add_number(generator->function, type, 7);
    return gen_chance(generator, 30) ? operands[0] : gen_emit(generator, OP_AND, type, operands, 2);
}

/* (loop first next): a value `v` goes from `first` through `next` while a counter `i` runs to its bound. */
static IrRef make_loop(Generator *generator, const Pattern *pattern, IrType type) {
    IrFunction *function = generator->function;
    if (type.count)
        return gen_value(generator, type);
    bool down = gen_chance(generator, 20);
    IrBits step = gen_chance(generator, 75) ? 1 : 2 + gen_below(generator, 2);
    IrBits start = gen_chance(generator, down ? 10 : 65) ? 0 : gen_number(generator, type.width);
    IrRef bound = make_bound(generator, type, start, down ? -step : step);
    IrRef first = gen_pattern(generator, pattern->operands.items, type);
    uint32_t edges[] = {generator->block, 0};
    uint32_t head = ir_add_block(function);
    jump(generator, OP_BR, NULL, 0, &head, 1);
    generator->block = head;
    IrRef counter = make_phi(generator, type, (IrRef[]){ir_add_number(function, type, start), 0}, edges, 2);
    IrRef carried = make_phi(generator, type, (IrRef[]){first, 0}, edges, 2);
    gen_bind(generator, 'i', counter);
    gen_bind(generator, 'v', carried);
    IrRef next = gen_pattern(generator, &pattern->operands.items[1], type);
    IrRef stepped = gen_emit(generator, OP_ADD, type,
                             (IrRef[]){counter, ir_add_number(function, type, down ? -step : step)}, 2);
    gen_add_flags(generator, stepped);
    if (down || start > 8) /* it may well wrap */
        ir_value(function, stepped)->flags &= ~(IrFlags)IR_NUW;
    static const IrPredicate predicates[] = {IR_ULT, IR_SLT, IR_SLT, IR_NE, IR_ULE, IR_SLE};
    IrRef again = gen_emit(generator, OP_ICMP, ir_integer(1),
                           (IrRef[]){gen_chance(generator, 75) ? stepped : counter, bound}, 2);
    unsigned predicate = predicates[gen_below(generator, COUNT_OF(predicates))];
    ir_value(function, again)->immediate = down ? ir_predicate_swapped(OP_ICMP, predicate) : predicate;
    ir_value(function, counter)->operands[1] = stepped;
    ir_value(function, carried)->operands[1] = next;
    ir_value(function, counter)->links[1] = ir_value(function, carried)->links[1] = generator->block;
    uint32_t after = ir_add_block(function);
    jump(generator, OP_BR, &again, 1, (uint32_t[]){head, after}, 2);
    ir_terminator(function, generator->block)->flags = gen_chance(generator, 25) ? IR_PROGRESS : 0;
    generator->block = after;
    return next;
}

#define EXACTLY(count) ((uint64_t)1 << (count))
#define AT_LEAST(count) (UINT64_MAX << (count))

static const ConstructRow constructs[] = {
    {"if", make_if, EXACTLY(3)},       {"switch", make_switch, AT_LEAST(2) & ~AT_LEAST(MAX_ARMS + 2)},
    {"guard", make_guard, EXACTLY(2)}, {"given", make_given, EXACTLY(2)},
    {"loop", make_loop, EXACTLY(2)},   {"read", gen_read, EXACTLY(0)},
    {"write", gen_write, EXACTLY(2)},  {"fill", gen_fill, AT_LEAST(1)},
    {"copy", gen_copy, AT_LEAST(1)},   {"escape", gen_escape, AT_LEAST(1)},
    {"use", gen_use, EXACTLY(2)},      {"alias", gen_alias, EXACTLY(0) | EXACTLY(2)},
    {"step", gen_step, AT_LEAST(1)},   {"distance", gen_distance, EXACTLY(0)},
    {"each", gen_each, AT_LEAST(1)},   {"across", gen_across, EXACTLY(2)},
};

const ConstructRow *gen_construct_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(constructs); i++)
        if (strcmp(name, constructs[i].name) == 0)
            return &constructs[i];
    return NULL;
}
