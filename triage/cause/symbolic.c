/* The pair with its constants as arguments. If the ones that fire can be listed, the source assumes them.
 * Each constant of the target is a small formula that fits every firing. */
#include "triage/cause/sweep.h"

#include "ir/build.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "ir/print.h"
#include "ir/verify.h"

enum { MOST_TERMS = 12, NUMBER = SWEEP_MOST_CONSTANTS };

/* One of the source's constants by its index, or with the index NUMBER, a number. */
typedef struct {
    unsigned index;
    IrBits number;
} Leaf;

/* It works on bits, at the width of its result. With OP_CONSTANT it is just the first leaf. */
typedef struct {
    IrOp op;
    Leaf leaves[2];
} Formula;

typedef struct {
    const Sweep *sweep;
    const IrFunction *source;
    IrBuilder builder;
    IrRef arguments[SWEEP_MOST_CONSTANTS]; /* as integers */
} Writer;

static IrBits leaf_value(Leaf leaf, const Firing *firing, unsigned width) {
    return (leaf.index == NUMBER ? leaf.number : firing->constants[leaf.index]) & ir_all_ones(width);
}

static bool varies(const Sweep *sweep, unsigned index) {
    const Firing *firings = sweep->of_constants.firings.items;
    for (size_t i = 0; index < sweep->constant_count && i < sweep->of_constants.firings.count; i++)
        if (firings[i].constants[index] != firings[0].constants[index])
            return true;
    return false;
}

/* False if it gives poison. */
static bool gives(Formula formula, const Firing *firing, unsigned width, IrBits wanted) {
    IrBits one = leaf_value(formula.leaves[0], firing, width);
    IrBits other = leaf_value(formula.leaves[1], firing, width);
    unsigned amount = (unsigned)(other % width);
    const IrBits results[] = {[OP_CONSTANT] = one,    [OP_ADD] = one + other,   [OP_SUB] = one - other,
                              [OP_MUL] = one * other, [OP_AND] = one & other,   [OP_OR] = one | other,
                              [OP_XOR] = one ^ other, [OP_SHL] = one << amount, [OP_LSHR] = one >> amount};
    return (results[formula.op] & ir_all_ones(width)) == wanted &&
           (!ir_op_has(formula.op, TRAIT_SHIFTS) || other < width);
}

/* `wanted` has a value for each firing. */
static bool find_formula(const Sweep *sweep, const IrBits *wanted, unsigned width, Formula *found) {
    static const IrOp ops[] = {OP_CONSTANT, OP_XOR, OP_ADD, OP_SUB, OP_SHL, OP_LSHR, OP_AND, OP_OR, OP_MUL};
    const SweepAxis *axis = &sweep->of_constants;
    const Leaf leaves[] = {{NUMBER, wanted[0]},
                           {0, 0},
                           {1, 0},
                           {2, 0},
                           {NUMBER, ir_all_ones(width)},
                           {NUMBER, 1},
                           {NUMBER, 0},
                           {NUMBER, width},
                           {NUMBER, width - 1},
                           {NUMBER, ir_sign_bit(width)}};
    const bool can_use[] = {varies(sweep, 0), varies(sweep, 1), varies(sweep, 2)};
    const size_t count = COUNT_OF(leaves);
    for (size_t i = 0; i < COUNT_OF(ops) * count * count; i++) {
        *found = (Formula){ops[i / count / count], {leaves[i / count % count], leaves[i % count]}};
        bool fits = true;
        for (unsigned k = 0; k < 2; k++)
            fits &= found->leaves[k].index == NUMBER || can_use[found->leaves[k].index];
        for (size_t k = 0; fits && k < axis->firings.count; k++)
            fits = gives(*found, &axis->firings.items[k], width, wanted[k]);
        if (fits)
            return true;
    }
    return false;
}

static IrRef build_leaf(Writer *writer, Leaf leaf, IrType type) {
    if (leaf.index == NUMBER)
        return ir_add_number(writer->builder.function, type, leaf.number);
    IrRef argument = writer->arguments[leaf.index];
    unsigned width = ir_type_of(&writer->builder, argument).width;
    return width == type.width
               ? argument
               : IR_BUILD(&writer->builder, width < type.width ? OP_ZEXT : OP_TRUNC, type, argument);
}

/* The type may be that of a float or a vector. */
static IrRef build_formula(Writer *writer, Formula formula, IrType type) {
    IrBuilder *builder = &writer->builder;
    IrType bits = ir_integer(type.width);
    IrRef value = build_leaf(writer, formula.leaves[0], bits);
    if (formula.op != OP_CONSTANT)
        value = IR_BUILD(builder, formula.op, bits, value, build_leaf(writer, formula.leaves[1], bits));
    if (type.kind == IR_FLOAT && ir_value(builder->function, value)->op == OP_BITCAST)
        value = ir_value(builder->function, value)->operands[0];
    else if (type.kind == IR_FLOAT)
        value = IR_BUILD(builder, OP_BITCAST, ir_with_count(type, 0), value);
    if (!type.count)
        return value;
    IrRef poison = ir_add_uniform(builder->function, type, (IrLane){.state = LANE_POISON});
    IrRef first = ir_build_with_lane(builder, poison, 0, value);
    return IR_BUILD(builder, OP_SHUFFLE, type, first, poison,
                    ir_add_number(builder->function, ir_integer_like(type, 32), 0));
}

static IrRef build_compare(Writer *writer, IrPredicate predicate, IrRef value, IrBits bits) {
    IrBuilder *builder = &writer->builder;
    IrRef number = ir_add_number(builder->function, ir_type_of(builder, value), bits);
    return ir_with_immediate(builder, IR_BUILD(builder, OP_ICMP, ir_integer(1), value, number), predicate);
}

static IrRef build_joined(Writer *writer, IrOp op, IrRef one, IrRef other) {
    return one == IR_NONE || other == IR_NONE ? one & other
                                              : IR_BUILD(&writer->builder, op, ir_integer(1), one, other);
}

/* The firings from `start` on that differ only in the last constant, which goes up by one. */
static size_t end_of_run(const Sweep *sweep, size_t start) {
    const Firing *firings = sweep->of_constants.firings.items;
    unsigned last = (sweep->constant_count - 1) % SWEEP_MOST_CONSTANTS;
    size_t end = start + 1;
    while (end < sweep->of_constants.firings.count &&
           memcmp(firings[end].constants, firings[start].constants, last * sizeof(IrBits)) == 0 &&
           firings[end].constants[last] == firings[end - 1].constants[last] + 1)
        end++;
    return end;
}

static IrRef build_run(Writer *writer, const Firing *first, const Firing *last) {
    IrRef term = IR_NONE;
    for (unsigned k = 0; k < writer->sweep->constant_count; k++) {
        IrRef argument = writer->arguments[k];
        if (!varies(writer->sweep, k))
            continue;
        IrBits low = first->constants[k];
        IrBits high = last->constants[k];
        if (low)
            term = build_joined(writer, OP_AND, term,
                                build_compare(writer, low == high ? IR_EQ : IR_UGE, argument, low));
        if (low == high ? !low : high != ir_all_ones(ir_type_of(&writer->builder, argument).width))
            term = build_joined(writer, OP_AND, term,
                                build_compare(writer, low == high ? IR_EQ : IR_ULE, argument, high));
    }
    return term;
}

static bool can_list_firings(const Sweep *sweep) {
    size_t terms = 0;
    for (size_t start = 0; start < sweep->of_constants.firings.count; start = end_of_run(sweep, start))
        terms++;
    return terms <= MOST_TERMS;
}

static void build_assumption(Writer *writer) {
    const SweepAxis *axis = &writer->sweep->of_constants;
    IrRef any = IR_NONE;
    for (size_t start = 0, end = 0; start < axis->firings.count; start = end) {
        end = end_of_run(writer->sweep, start);
        any = build_joined(writer, OP_OR, any,
                           build_run(writer, &axis->firings.items[start], &axis->firings.items[end - 1]));
    }
    if (any != IR_NONE)
        IR_BUILD(&writer->builder, OP_ASSUME, (IrType){0}, any);
}

static void add_arguments(Writer *writer) {
    IrFunction *function = writer->builder.function;
    for (unsigned k = 0; k < writer->sweep->constant_count; k++) {
        if (!varies(writer->sweep, k))
            continue;
        IrType type = ir_with_count(ir_value(writer->source, writer->sweep->constants[k])->type, 0);
        IrRef argument = ir_add_argument(function, type);
        ir_value(function, argument)->name = sweep_constant_name(writer->sweep, k, function->owner->arena);
        ir_edit_attributes(function, argument)->marks = IR_NOUNDEF;
        writer->arguments[k] = type.kind == IR_FLOAT
                                   ? IR_BUILD(&writer->builder, OP_BITCAST, ir_integer(type.width), argument)
                                   : argument;
    }
}

static const IrFunction *side_of(const Firing *firing, Side side) {
    return ir_entry(side == SOURCE ? firing->source : firing->target);
}

static const IrValue *instruction_at(const IrFunction *function, IrPlace place) {
    return ir_value(function, function->blocks.items[place.block].instructions.items[place.index]);
}

/* False if the operand differs between the firings in a way that no formula gives. */
static bool generalise_operand(Writer *writer, Side side, IrRef user, IrPlace place, unsigned operand) {
    const SweepAxis *axis = &writer->sweep->of_constants;
    IrFunction *function = writer->builder.function;
    IrBits *wanted = ARENA_NEW(function->owner->arena, IrBits, axis->firings.count);
    IrValue model = *ir_operand(function, ir_value(function, user), operand);
    bool differs = false;
    bool is_one_number = true;
    for (size_t k = 0; k < axis->firings.count; k++) {
        const IrFunction *fired = side_of(&axis->firings.items[k], side);
        const IrValue *constant = ir_operand(fired, instruction_at(fired, place), operand);
        differs |= !ir_same_operand(constant, &model);
        is_one_number &= ir_type_equal(constant->type, model.type) && ir_is_uniform(constant) &&
                         constant->lanes->state == LANE_DEFINED;
        wanted[k] = constant->lanes->bits;
    }
    Formula formula;
    if (!differs || !is_one_number || !find_formula(writer->sweep, wanted, model.type.width, &formula))
        return !differs;
    IrRef value = build_formula(writer, formula, model.type);
    ir_value(function, user)->operands[operand] = value;
    return true;
}

static IrCase *generalise(const Sweep *sweep, const IrFunction *source, const Firing *model, Side side,
                          Arena *arena) {
    const IrFunction *original = side_of(model, side);
    IrCase *copy = ir_copy(original->owner, arena);
    const IrPlace *places = ir_places(original, arena);
    Writer writer = {sweep, source, .builder = {ir_entry(copy), {0}}};
    add_arguments(&writer);
    if (side == SOURCE && sweep->assumes_firings)
        build_assumption(&writer);
    for (IrRef ref = 0; ref < original->values.count; ref++)
        for (unsigned i = 0; i < ir_value(original, ref)->operand_count; i++)
            if (ir_operand(original, ir_value(original, ref), i)->op == OP_CONSTANT &&
                !generalise_operand(&writer, side, ref, places[ref], i))
                return NULL;
    ir_tidy(copy, IR_DROP_UNUSED);
    return copy;
}

static bool has_same_flags(const Firing *one, const Firing *other, Arena *arena) {
    const IrFunction *target = side_of(one, TARGET);
    const IrPlace *places = ir_places(target, arena);
    for (IrRef ref = 0; ref < target->values.count; ref++) {
        const IrValue *value = ir_value(target, ref);
        const IrValue *twin =
            ir_is_instruction(value) ? instruction_at(side_of(other, TARGET), places[ref]) : value;
        if (value->flags & ~twin->flags ||
            (ir_ops[value->op].shape == SHAPE_COMPARE && value->immediate != twin->immediate))
            return false;
    }
    return true;
}

/* LLVM may infer more flags, or pick another predicate, for some constants. The model is a wrong firing that
 * stands for the most. */
static Sweep with_firings_like_model(const Sweep *sweep, const Firing **model, Arena *arena) {
    enum { MODELS_TRIED = 16 };
    const SweepAxis *axis = &sweep->of_constants;
    Sweep best = {0};
    for (size_t i = 0, tried = 0; i < axis->firings.count && tried < MODELS_TRIED; i++) {
        if (axis->firings.items[i].verdict != VERDICT_INCORRECT)
            continue;
        tried++;
        Sweep alike = *sweep;
        alike.of_constants = (SweepAxis){.tried = axis->tried};
        for (size_t k = 0; k < axis->firings.count; k++)
            if (has_same_flags(&axis->firings.items[i], &axis->firings.items[k], arena))
                VEC_PUSH(arena, &alike.of_constants.firings, axis->firings.items[k]);
        if (alike.of_constants.firings.count > best.of_constants.firings.count) {
            best = alike;
            *model = &axis->firings.items[i];
        }
    }
    return best;
}

/* The pair would lack it, though the failure needs it. */
static bool has_unused_value(const IrFunction *function) {
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (ir_is_instruction(value) && value->type.kind != IR_VOID && !ir_count_uses(function, ref))
            return true;
    }
    return false;
}

void sweep_write_symbolic_pair(const Triage *triage, const Finding *finding, Sweep *sweep, Arena *arena) {
    const Firing *model = NULL;
    Sweep alike = with_firings_like_model(sweep, &model, arena);
    bool is_always_wrong = true; /* then the constants are not what a fix must look at */
    for (size_t i = 0; i < sweep->of_constants.firings.count; i++)
        is_always_wrong &= sweep->of_constants.firings.items[i].verdict == VERDICT_INCORRECT;
    if (!model || alike.of_constants.firings.count < 2 || is_always_wrong ||
        has_unused_value(ir_entry(finding->subject.ir)))
        return;
    sweep->symbolic_firings = alike.of_constants.firings.count;
    alike.assumes_firings = sweep->is_exhaustive &&
                            alike.of_constants.firings.count < alike.of_constants.tried &&
                            can_list_firings(&alike);
    /* A pair that is free in constants for which the rewrite does not fire would show a fold that LLVM lacks.
     */
    if (!alike.assumes_firings && sweep->of_constants.firings.count < sweep->of_constants.tried)
        return;
    IrCase *sides[SIDES];
    for (Side side = SOURCE; side < SIDES; side++) {
        sides[side] = generalise(&alike, ir_entry(finding->subject.ir), model, side, arena);
        if (!sides[side] || !ir_verify(sides[side], finding->release, &(Error){.arena = arena}))
            return;
    }
    OracleOptions options = triage_oracle_options(triage, (JudgeOptions){EFFORT_DECIDE, .solver_seconds = 1});
    if (oracle_check(triage->oracle, sides[SOURCE], sides[TARGET], &options, arena).kind == VERDICT_INCORRECT)
        sweep->symbolic_pair = ir_print_pair(sides[SOURCE], sides[TARGET], finding->release, arena);
    sweep->assumes_firings = alike.assumes_firings;
}
