/* A fold that is wrong usually lacks a guard. So each thing that a guard might test is changed in turn, at
 * each instruction of a case that sets the fold off. */
#include "gen/mutations.h"
#include "ir/edit.h"
#include "ir/retype.h"
#include "ir/verify.h"

enum { SMALL_WIDTH = 4, HOLE_KINDS = 3, PROMISES = 3 };

/* One way to vary an instruction. It may leave the case invalid. */
typedef struct {
    unsigned (*count)(const Mutating *mutating); /* of its variants at the site */
    void (*apply)(Mutating *mutating, unsigned variant);
} Variation;

static IrFlags possible_flags(const Mutating *mutating, const IrValue *value) {
    return ir_is_pure(value) ? ir_op_flags(value->op, value->type, mutating->generator.release) &
                                   ~(IrFlags)(IR_REWRITE_FLAGS | IR_TAIL)
                             : 0;
}

/* Each flag is turned over alone, and then with every other instruction having all that it can. */
static unsigned count_flags(const Mutating *mutating) {
    return 2 * ir_count_ones(possible_flags(mutating, mutating_value(mutating)));
}

static void vary_flag(Mutating *mutating, unsigned variant) {
    const IrFunction *function = mutating->generator.function;
    IrFlags flags = possible_flags(mutating, mutating_value(mutating));
    for (unsigned skipped = variant / 2; skipped; skipped--)
        flags &= flags - 1;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        IrValue *value = ir_value(function, ref);
        if (ref == mutating->site)
            value->flags ^= flags & -flags;
        else if (variant % 2)
            value->flags |= possible_flags(mutating, value);
        gen_drop_implied_flags(value);
    }
}

static unsigned count_promises(const Mutating *mutating) {
    const IrValue *value = mutating_value(mutating);
    return ir_op_is_intrinsic(value->op) && gen_handles(value->type) ? PROMISES : 0;
}

static void add_promise(Mutating *mutating, unsigned variant) {
    IrAttributes *attributes = ir_edit_attributes(mutating->generator.function, mutating->site);
    if (variant)
        gen_add_value_promise(&mutating->generator, attributes, mutating_value(mutating)->type, 100);
    else
        attributes->marks ^= IR_NOUNDEF;
}

/* The site's constant of that number, counted from 0; or NULL. */
static IrValue *constant_of_site(const Mutating *mutating, unsigned number) {
    const IrValue *user = mutating_value(mutating);
    for (unsigned i = 0; ir_is_pure(user) && i < user->operand_count; i++) {
        IrValue *operand = ir_operand(mutating->generator.function, user, i);
        if (operand->op == OP_CONSTANT && gen_handles(operand->type) && !number--)
            return operand;
    }
    return NULL;
}

static unsigned count_constants(const Mutating *mutating) {
    unsigned count = 0;
    while (constant_of_site(mutating, count))
        count++;
    return count;
}

static unsigned count_odd_lanes(const Mutating *mutating) {
    return HOLE_KINDS * count_constants(mutating);
}

/* Scalars become vectors first. The lane is poison, undef, or another number. */
static void make_odd_lane(Mutating *mutating, unsigned variant) {
    if (!constant_of_site(mutating, variant / HOLE_KINDS)->type.count)
        ir_retype(mutating->generator.function->owner, &(IrRetyping){.count = 2});
    const IrValue *constant = constant_of_site(mutating, variant / HOLE_KINDS);
    IrLane *lane = &constant->lanes[gen_below(&mutating->generator, ir_lane_count(constant->type))];
    const IrLane odd[HOLE_KINDS] = {{.state = LANE_POISON}, {.state = LANE_UNDEF}, {.bits = lane->bits ^ 1}};
    *lane = odd[variant % HOLE_KINDS];
}

static unsigned count_uses(const Mutating *mutating) {
    return ir_is_pure(mutating_value(mutating)) && gen_handles(mutating_value(mutating)->type);
}

static void add_use(Mutating *mutating, unsigned variant) {
    (void)variant;
    mutating_add_use(mutating);
}

static unsigned count_swaps(const Mutating *mutating) {
    const IrValue *value = mutating_value(mutating);
    return ir_ops[value->op].shape == SHAPE_BINARY || ir_ops[value->op].shape == SHAPE_COMPARE ||
           value->op == OP_SELECT;
}

static void swap_operands(Mutating *mutating, unsigned variant) {
    (void)variant;
    const IrValue *value = mutating_value(mutating);
    IrRef *last = &value->operands[value->operand_count - 1];
    IrRef kept = last[0];
    last[0] = last[-1];
    last[-1] = kept;
}

static unsigned count_predicates(const Mutating *mutating) {
    IrOp op = mutating_value(mutating)->op;
    return (op == OP_ICMP ? IR_ICMP_PREDICATES : 0) + (op == OP_FCMP ? IR_FCMP_PREDICATES : 0);
}

static void set_predicate(Mutating *mutating, unsigned variant) {
    mutating_value(mutating)->immediate = variant;
}

static unsigned count_logical(const Mutating *mutating) {
    return ir_is_pure(mutating_value(mutating)) && mutating_value(mutating)->type.width == 1;
}

static void toggle_logical(Mutating *mutating, unsigned variant) {
    (void)variant;
    gen_toggle_logical(mutating->generator.function, mutating->site);
}

static bool has_free_width(IrType type) {
    return type.kind == IR_INTEGER && type.width > 1;
}

static void set_width(const Mutating *mutating, IrType type, unsigned width) {
    ir_retype(mutating->generator.function->owner,
              &(IrRetyping){.kind = IR_INTEGER, .from_width = type.width, .width = width});
}

static const unsigned odd_widths[] = {1, 2, 3, 7, 33, 65, 128};

/* The type of the site's first operand, which a comparison or a cast does not give. */
static IrType operand_type(const Mutating *mutating) {
    const IrValue *user = mutating_value(mutating);
    return ir_is_pure(user) ? ir_operand(mutating->generator.function, user, 0)->type : (IrType){0};
}

static unsigned count_widths(const Mutating *mutating) {
    return has_free_width(operand_type(mutating)) ? COUNT_OF(odd_widths) : 0;
}

static void vary_width(Mutating *mutating, unsigned variant) {
    set_width(mutating, operand_type(mutating), odd_widths[variant]);
}

static unsigned count_numbers(const Mutating *mutating) {
    const IrValue *constant = constant_of_site(mutating, 0);
    return constant && has_free_width(constant->type) &&
                   ir_ops[mutating_value(mutating)->op].shape <= SHAPE_SELECT
               ? count_constants(mutating) << SMALL_WIDTH
               : 0;
}

static void set_number(Mutating *mutating, unsigned variant) {
    set_width(mutating, constant_of_site(mutating, 0)->type, SMALL_WIDTH);
    const IrValue *constant = constant_of_site(mutating, variant >> SMALL_WIDTH);
    for (unsigned lane = 0; lane < ir_lane_count(constant->type); lane++)
        constant->lanes[lane] =
            (IrLane){.bits = variant & ir_all_ones(SMALL_WIDTH) & ir_all_ones(constant->type.width)};
}

static const Variation variations[] = {
    {count_flags, vary_flag},        {count_promises, add_promise}, {count_odd_lanes, make_odd_lane},
    {count_uses, add_use},           {count_swaps, swap_operands},  {count_predicates, set_predicate},
    {count_logical, toggle_logical}, {count_widths, vary_width},    {count_numbers, set_number},
};

static Mutating at_site(const Mutator *mutator, const IrCase *subject, IrRef site, uint64_t seed,
                        Scope *scope) {
    return (Mutating){{.grammar = mutator->grammar,
                       .profile = gen_draw_profile(mutator->profile, &(Rng){seed}),
                       .release = mutator->release,
                       .rng = {seed},
                       .function = ir_entry(subject),
                       .scope = scope},
                      mutator,
                      site};
}

static bool is_among(const IrCase *subject, IrCases cases) {
    for (size_t i = 0; i < cases.count; i++)
        if (ir_equal(subject, cases.items[i]))
            return true;
    return false;
}

IrCases gen_neighbours(const Mutator *mutator, const IrCase *parent, Arena *arena) {
    IrCases neighbours = {0};
    Scope scope = {0};
    if (mutating_calls_builtin(parent))
        return neighbours;
    for (IrRef site = 0; site < ir_entry(parent)->values.count; site++) {
        Mutating original = at_site(mutator, parent, site, 0, &scope);
        for (const Variation *variation = variations; variation < variations + COUNT_OF(variations);
             variation++) {
            for (unsigned variant = variation->count(&original); variant--;) {
                IrCase *copy = ir_copy(parent, arena);
                Mutating mutating = at_site(mutator, copy, site, ir_hash(parent) + neighbours.count, &scope);
                variation->apply(&mutating, variant);
                ir_tidy_fully(copy);
                if (ir_verify(copy, mutator->release, &(Error){.arena = arena}) && !ir_equal(copy, parent) &&
                    !is_among(copy, neighbours))
                    VEC_PUSH(arena, &neighbours, copy);
            }
        }
    }
    return neighbours;
}
