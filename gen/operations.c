/* Making one operation of a pattern: its operands' types, then its predicate, flags and attributes. */
#include "gen/generator.h"
#include "ir/attachments.h"
#include "ir/float.h"
#include <stdlib.h>

enum { MAX_WIDTH = 64 };

/* After a bitcast's colon comes the width of the source's integers, or f for floats of the result's width.
 * After that of extractelement or insertelement comes the index, or v for a variable one. */
enum { OF_FLOATS = 1000, VARIABLE_INDEX };

int gen_find_parameter(IrOp op, const char *word) {
    IrShape shape = ir_ops[op].shape;
    for (unsigned i = 0;
         shape == SHAPE_COMPARE && i < (op == OP_ICMP ? IR_ICMP_PREDICATES : IR_FCMP_PREDICATES); i++)
        if (strcmp(word, ir_predicate_name(op, i)) == 0)
            return (int)i;
    if (shape == SHAPE_SHUFFLE)
        return gen_find_mask_style(word);
    bool has_index = shape == SHAPE_EXTRACT_ELEMENT || shape == SHAPE_INSERT_ELEMENT;
    if (strcmp(word, has_index ? "v" : "f") == 0 && (has_index || shape == SHAPE_BITCAST))
        return has_index ? VARIABLE_INDEX : OF_FLOATS;
    char *end = NULL;
    unsigned long number = strtoul(word, &end, 10);
    bool is_number = *word && !*end && number <= IR_MAX_WIDTH;
    if (shape == SHAPE_CAST && ir_ops[op].operand_kinds == 1U << IR_FLOAT)
        is_number &= number == 16 || number == 32 || number == 64;
    return is_number && (has_index || (number && (shape == SHAPE_CAST || shape == SHAPE_BITCAST)))
               ? (int)number
               : -1;
}

static unsigned other_width(Generator *generator, IrType type, bool wider) {
    if (type.kind == IR_FLOAT)
        return wider ? 2U * type.width : type.width / 2U;
    unsigned limit = wider ? (unsigned)MAX_WIDTH - type.width : type.width - 1U;
    unsigned usual = wider ? 2U * type.width : type.width / 2U;
    if (gen_chance(generator, 80) && usual <= MAX_WIDTH)
        return usual < 8 && wider ? 8 : usual;
    return wider ? type.width + 1 + gen_below(generator, limit) : 1 + gen_below(generator, limit);
}

static bool is_test(const Pattern *pattern) {
    return pattern->kind == PATTERN_OPERATION && ir_ops[pattern->ops.items[0]].shape == SHAPE_COMPARE;
}

/* The production's main type if it is of the kind, else the function's favourite; shaped like `result`. */
static IrType subject_type(const Generator *generator, IrOp op, IrType result) {
    IrType main = generator->scope->main;
    IrType favourite = ir_ops[op].operand_kinds == 1U << IR_FLOAT ? generator->floating : generator->integer;
    return ir_with_count(main.kind == favourite.kind && main.width > 1 ? main : favourite, result.count);
}

/* Void if the cast cannot give `result`. */
static IrType cast_source(Generator *generator, IrOp op, const Pattern *pattern, IrType result) {
    IrType subject = subject_type(generator, op, result);
    IrType named = ir_with_count(ir_scalar_type(subject.kind, (unsigned)pattern->parameter), result.count);
    bool is_named =
        pattern->parameter > 0 && ir_ops[op].operand_kinds == ir_ops[pattern->ops.items[0]].operand_kinds;
    if (!ir_op_has(op, TRAIT_NARROWS | TRAIT_WIDENS))
        return is_named ? named : subject;
    bool wider = ir_op_has(op, TRAIT_NARROWS);
    if (is_named && (wider ? named.width > result.width : named.width < result.width))
        return named;
    if (wider ? result.width >= MAX_WIDTH : result.width <= (result.kind == IR_FLOAT ? 16 : 1))
        return (IrType){0};
    if (!wider && is_test(pattern->operands.items))
        return ir_integer_like(result, 1);
    IrType *cached = wider ? &generator->scope->wide : &generator->scope->narrow;
    if (wider ? subject.width > result.width : subject.width < result.width)
        *cached = subject;
    if (cached->kind != result.kind ||
        (wider ? cached->width <= result.width : cached->width >= result.width))
        *cached = ir_scalar_type(result.kind, other_width(generator, result, wider));
    return ir_with_count(*cached, result.count);
}

static IrType bitcast_source(Generator *generator, int parameter, IrType result) {
    unsigned bits = result.width * ir_lane_count(result);
    if (result.kind == IR_POINTER)
        return (IrType){0};
    if (parameter == OF_FLOATS)
        return result.kind == IR_INTEGER && (result.width == 16 || result.width == 32 || result.width == 64)
                   ? ir_with_count(ir_scalar_type(IR_FLOAT, result.width), result.count)
                   : (IrType){0};
    unsigned width = bits > MAX_WIDTH ? 8U << gen_below(generator, 4) : bits >> gen_below(generator, 3);
    width = result.kind == IR_FLOAT && gen_chance(generator, 70) ? result.width : width;
    width = parameter > 0 ? (unsigned)parameter : width;
    if (!width || bits % width || bits / width > GEN_MAX_LANES)
        return (IrType){0};
    IrType source = ir_with_count(ir_integer(width), bits > width ? bits / width : 0);
    return ir_type_equal(source, result) ? (IrType){0} : source;
}

/* The type of the first operand; void if the operation cannot give `result`. */
static IrType first_type(Generator *generator, IrOp op, const Pattern *pattern, IrType result) {
    const IrOpInfo *info = &ir_ops[op];
    bool fits = generator->release >= info->since && (info->result_kinds >> result.kind) & 1;
    switch (fits ? info->shape : SHAPE_LEAF) {
    case SHAPE_UNARY:
    case SHAPE_BINARY:
    case SHAPE_TERNARY:
        return op == OP_BSWAP && result.width % 16 ? (IrType){0} : result;
    case SHAPE_COMPARE:
    case SHAPE_CLASSIFY:
        return result.width == 1 ? subject_type(generator, op, result) : (IrType){0};
    case SHAPE_THREE_WAY:
        return result.width > 1 ? subject_type(generator, op, result) : (IrType){0};
    case SHAPE_OVERFLOW:
        return result.width > 1 ? result : subject_type(generator, op, result);
    case SHAPE_CAST:
        return cast_source(generator, op, pattern, result);
    case SHAPE_BITCAST:
        return bitcast_source(generator, pattern->parameter, result);
    case SHAPE_SELECT:
        return ir_with_count(ir_integer(1), gen_chance(generator, 88) ? result.count : 0);
    case SHAPE_REDUCE:
    case SHAPE_EXTRACT_ELEMENT:
        return result.count ? (IrType){0} : ir_with_count(result, generator->lanes);
    case SHAPE_SHUFFLE:
        return result.count
                   ? ir_with_count(result, gen_mask_sources(generator, pattern->parameter, result.count))
                   : (IrType){0};
    case SHAPE_INSERT_ELEMENT:
        return result.count ? result : (IrType){0};
    default:
        return (IrType){0};
    }
}

unsigned gen_operand_count(IrOp op) {
    IrShape shape = ir_ops[op].shape;
    if (shape == SHAPE_TERNARY || shape == SHAPE_SELECT)
        return 3;
    return shape == SHAPE_BINARY || shape == SHAPE_COMPARE || shape == SHAPE_THREE_WAY ||
                   shape == SHAPE_OVERFLOW || shape == SHAPE_SHUFFLE || shape == SHAPE_INSERT_ELEMENT
               ? 2
               : 1;
}

/* Now and then it is out of range. */
static IrRef make_index(Generator *generator, int wanted, unsigned count) {
    if (wanted == VARIABLE_INDEX || (wanted < 0 && gen_chance(generator, 8))) {
        IrRef index = gen_value(generator, generator->integer);
        return gen_chance(generator, 40)
                   ? GEN_EMIT(
                         generator, gen_chance(generator, 50) ? OP_AND : OP_UREM, generator->integer, index,
                         ir_add_number(generator->function, generator->integer, count - 1 + (count == 1)))
                   : index;
    }
    IrType type = ir_integer(gen_chance(generator, 50) ? 32 : 64);
    unsigned any = gen_chance(generator, 40) ? 0 : gen_below(generator, count + gen_chance(generator, 4));
    return ir_add_number(generator->function, type, wanted < 0 ? any : (unsigned)wanted % count);
}

static unsigned make_predicate(Generator *generator, IrOp op, int wanted) {
    if (wanted >= 0 && (generator->scope->is_faithful || gen_chance(generator, 80)))
        return generator->scope->is_faithful || gen_chance(generator, 45)
                   ? (unsigned)wanted
                   : ir_predicate_inverse(op, (unsigned)wanted);
    if (op == OP_FCMP) /* neither false nor true */
        return 1 + gen_below(generator, IR_FCMP_PREDICATES - 2);
    return gen_below(generator, IR_ICMP_PREDICATES + 2) % IR_ICMP_PREDICATES; /* eq and ne count twice */
}

void gen_add_value_promise(Generator *generator, IrAttributes *attributes, IrType type, unsigned percent) {
    if (!gen_chance(generator, percent))
        return;
    if (ir_row_fits(ROW_NOFPCLASS, type, generator->release)) {
        const unsigned classes[] = {IR_CLASS_NAN, IR_CLASS_INFINITY, IR_CLASS_ZERO, IR_CLASS_NEGATIVE_ZERO,
                                    IR_CLASS_NAN | IR_CLASS_INFINITY};
        attributes->excluded_classes = gen_chance(generator, 70)
                                           ? classes[gen_below(generator, COUNT_OF(classes))]
                                           : 1 + gen_below(generator, IR_CLASS_ALL - 1);
    } else if (type.width > 3 && ir_row_fits(ROW_RANGE, type, generator->release)) {
        IrBits mask = ir_all_ones(type.width);
        IrRange range = {
            gen_chance(generator, 60) ? gen_below(generator, 2) : gen_number(generator, type.width), 0};
        range.high = gen_chance(generator, 30) ? type.width + 1U : gen_number(generator, type.width);
        if (((range.high - range.low) & mask) < (range.low > 1 ? mask / 2 : 4))
            return;
        attributes->range = range;
        attributes->marks |= IR_HAS_RANGE;
    }
}

/* The flags that would make it poison for all but a value or two, as nuw does to `sub 0, x`. */
static IrFlags hostile_flags(const IrFunction *function, const IrValue *value) {
    if (value->op == OP_ZEXT || value->op == OP_TRUNC)
        return ir_operand(function, value, 0)->type.width == 1 || value->type.width == 1 ? IR_NNEG | IR_NSW
                                                                                         : 0;
    IrFlags hostile = 0;
    for (unsigned i = 0; i < value->operand_count && value->type.kind == IR_INTEGER; i++) {
        const IrValue *operand = ir_operand(function, value, i);
        unsigned width = operand->type.width;
        for (unsigned lane = 0; operand->op == OP_CONSTANT && lane < ir_lane_count(operand->type); lane++) {
            IrBits bits = operand->lanes[lane].bits;
            bool is_amount = i && ir_op_has(value->op, TRAIT_SHIFTS);
            bool large = is_amount ? 2 * bits > width : ir_bit_length(bits) + 1 >= width;
            if (value->op == OP_SUB && !i ? !large : large)
                hostile |= IR_NUW | IR_DISJOINT | IR_EXACT | (is_amount || value->op == OP_MUL ? IR_NSW : 0);
            hostile |= i ? 0 : IR_EXACT;
        }
    }
    return hostile;
}

void gen_add_flags(Generator *generator, IrRef instruction) {
    IrValue *value = ir_value(generator->function, instruction);
    IrFlags possible =
        ir_op_flags(value->op, value->type, generator->release) & ~(IrFlags)(IR_REWRITE_FLAGS | IR_INVOKED);
    if (gen_chance(generator, 90))
        possible &= ~hostile_flags(generator->function, value);
    for (; possible; possible &= possible - 1)
        if (gen_chance(generator, generator->profile->flags / (value->op == OP_ICMP ? 2 : 1)))
            value->flags |= possible & -possible;
    if (!ir_op_is_intrinsic(value->op))
        return;
    IrAttributes promise = {.marks = gen_chance(generator, value->type.count ? 1 : 3) ? IR_NOUNDEF : 0};
    gen_add_value_promise(generator, &promise, value->type, 7);
    if (promise.marks || promise.excluded_classes)
        *ir_edit_attributes(generator->function, instruction) = promise;
}

/* Within a production, the sum and the overflow bit come from one call. */
static IrRef make_overflow(Generator *generator, IrOp op, const IrRef *operands, IrType type, IrType result) {
    IrFunction *function = generator->function;
    IrType both = ir_overflow_type(type, function->owner->arena);
    IrRef call = generator->scope->overflow_call;
    if (!call || !ir_type_equal(ir_value(function, call)->type, both))
        call = generator->scope->overflow_call = gen_emit(generator, op, both, operands, 2);
    IrRef part = gen_emit(generator, OP_EXTRACT_VALUE, result, &call, 1);
    ir_set_links(function, part, &(uint32_t){result.width == 1}, 1);
    return part;
}

static bool is_constant(const Generator *generator, IrRef ref) {
    return ir_value(generator->function, ref)->op == OP_CONSTANT;
}

/* The optimizer would only throw these away, with all that went into them. */
static bool is_trivial(const Generator *generator, IrOp op, const IrRef *operands) {
    const IrValue *right = ir_value(generator->function, operands[1]);
    if (operands[0] == operands[1])
        return op != OP_ADD && op != OP_MUL && ir_ops[op].operand_kinds != 1U << IR_FLOAT;
    if (right->type.kind != IR_INTEGER || !ir_is_uniform(right))
        return false;
    IrBits bits = right->lanes[0].bits;
    IrBits sign = ir_sign_bit(right->type.width);
    if (ir_ops[op].shape != SHAPE_BINARY)
        return false;
    if (ir_op_has(op, TRAIT_SHIFTS))
        return !bits || bits >= right->type.width;
    if (bits == ir_all_ones(right->type.width))
        return op == OP_AND || op == OP_OR || op == OP_SREM || op == OP_UMIN || op == OP_UMAX ||
               op == OP_UADD_SAT || op == OP_USUB_SAT;
    if (op == OP_SMIN || op == OP_SMAX)
        return !bits || bits == sign || bits == sign - 1;
    return !bits || (bits == 1 && (op == OP_MUL || ir_op_has(op, TRAIT_DIVIDES)));
}

/* As in `x < 0`, unsigned. */
static bool is_foregone(const Generator *generator, unsigned predicate, IrRef right) {
    const IrValue *bound = ir_value(generator->function, right);
    if (!ir_is_uniform(bound) || predicate <= IR_NE)
        return false;
    IrBits bits = bound->lanes[0].bits ^ (predicate >= IR_SGT ? ir_sign_bit(bound->type.width) : 0);
    bool from_below =
        predicate == IR_UGE || predicate == IR_ULT || predicate == IR_SGE || predicate == IR_SLT;
    return bits == (from_below ? 0 : ir_all_ones(bound->type.width));
}

/* Draws the second operand again, a few times, while the operation is trivial. */
static void avoid_trivial(Generator *generator, IrOp op, IrType type, IrRef *operands) {
    for (unsigned attempt = 0; attempt < 4 && is_trivial(generator, op, operands); attempt++) {
        generator->dividing = ir_op_has(op, TRAIT_DIVIDES);
        if (!is_constant(generator, operands[1]) && !gen_chance(generator, 50))
            operands[1] = gen_value(generator, type);
        else if (ir_op_has(op, TRAIT_SHIFTS))
            operands[1] = ir_add_number(generator->function, type, 1 + gen_below(generator, type.width - 1U));
        else
            operands[1] = gen_any_constant(generator, type);
    }
}

static void make_operands(Generator *generator, IrOp op, const Pattern *pattern, IrType first, IrType result,
                          IrRef *operands) {
    unsigned count = gen_operand_count(op);
    IrType type = first;
    for (unsigned i = 0; i < count; i++) {
        if (i && op == OP_SELECT)
            type = result;
        else if (i && op == OP_INSERT_ELEMENT)
            type = ir_with_count(result, 0);
        const Pattern *operand = &pattern->operands.items[i];
        generator->dividing = i == 1 && ir_op_has(op, TRAIT_DIVIDES);
        bool needs_value = op == OP_SELECT && !i && !type.count && pattern_is_constant(operand);
        unsigned depth = generator->divisor_depth;
        generator->shifting = i == 1 && ir_op_has(op, TRAIT_SHIFTS);
        generator->divisor_depth += generator->dividing;
        operands[i] = needs_value ? gen_value(generator, type) : gen_pattern(generator, operand, type);
        generator->divisor_depth = depth;
    }
    if (count == 2 && op != OP_INSERT_ELEMENT && pattern->operands.items[1].kind < PATTERN_NUMBER &&
        !(op == OP_SHUFFLE && generator->scope->is_faithful))
        avoid_trivial(generator, op, type, operands);
    generator->dividing = generator->shifting = false;
    /* A computed amount is seldom in range by chance. */
    if (ir_op_has(op, TRAIT_SHIFTS) && ir_is_instruction(ir_value(generator->function, operands[1])) &&
        !generator->scope->is_faithful && gen_chance(generator, 60))
        operands[1] =
            gen_emit(generator, OP_AND, type,
                     (IrRef[]){operands[1], ir_add_number(generator->function, type, type.width - 1U)}, 2);
    if (op == OP_SELECT && ir_same_operand(ir_value(generator->function, operands[1]),
                                           ir_value(generator->function, operands[2])))
        operands[2] = gen_any_constant(generator, result);
}

bool gen_toggle_logical(IrFunction *function, IrRef ref) {
    IrValue old = *ir_value(function, ref);
    if (old.type.kind != IR_INTEGER || old.type.width != 1)
        return false;
    IrValue toggled = {.op = OP_SELECT, .type = old.type, .operand_count = 3};
    IrRef operands[3] = {0};
    if (old.op == OP_AND || old.op == OP_OR) {
        operands[0] = old.operands[0];
        operands[old.op == OP_AND ? 1 : 2] = old.operands[1];
        operands[old.op == OP_AND ? 2 : 1] = ir_add_number(function, old.type, old.op == OP_OR);
    } else if (old.op == OP_SELECT && ir_type_equal(ir_operand(function, &old, 0)->type, old.type)) {
        bool is_or = ir_operand(function, &old, 1)->op == OP_CONSTANT;
        toggled = (IrValue){.op = is_or ? OP_OR : OP_AND, .type = old.type, .operand_count = 2};
        operands[0] = old.operands[0];
        operands[1] = old.operands[1 + is_or];
    } else {
        return false;
    }
    toggled.operands = ARENA_COPY(function->owner->arena, IrRef, operands, toggled.operand_count);
    *ir_value(function, ref) = toggled;
    return true;
}

/* An operation that does not fit here is replaced by some other value. */
IrRef gen_operation(Generator *generator, const Pattern *pattern, IrType type) {
    IrOp op = pattern->ops.items[gen_below(generator, pattern->ops.count)];
    IrType first = first_type(generator, op, pattern, type);
    if (first.kind == IR_VOID)
        return gen_value(generator, type);
    IrRef operands[3] = {0};
    unsigned count = gen_operand_count(op);
    make_operands(generator, op, pattern, first, type, operands);
    unsigned left = op == OP_SELECT;
    bool may_swap = op == OP_SELECT
                        ? type.width > 1 && !generator->scope->is_faithful
                        : ir_op_has(op, TRAIT_COMMUTATIVE) && !is_constant(generator, operands[1]);
    if (may_swap && gen_chance(generator, 30)) {
        IrRef swapped = operands[left];
        operands[left] = operands[left + 1];
        operands[left + 1] = swapped;
    }
    if (ir_ops[op].shape == SHAPE_OVERFLOW)
        return make_overflow(generator, op, operands, first, type);
    if (op == OP_SHUFFLE)
        operands[count++] = gen_mask(generator, pattern->parameter, type.count, first.count,
                                     ir_has_lane(ir_value(generator->function, operands[1]), LANE_DEFINED) ||
                                         !is_constant(generator, operands[1]));
    else if (op == OP_EXTRACT_ELEMENT || op == OP_INSERT_ELEMENT)
        operands[count++] = make_index(generator, pattern->parameter, first.count);
    IrRef ref = gen_emit(generator, op, type, operands, count);
    IrValue *value = ir_value(generator->function, ref);
    if (ir_ops[op].shape == SHAPE_COMPARE)
        value->immediate =
            make_predicate(generator, op, op == pattern->ops.items[0] ? pattern->parameter : -1);
    if (op == OP_ICMP && !generator->scope->is_faithful &&
        is_foregone(generator, value->immediate, operands[1]))
        value->immediate = gen_chance(generator, 50) ? IR_EQ : IR_NE;
    if (op == OP_IS_FPCLASS)
        value->immediate = 1 + gen_below(generator, IR_CLASS_ALL - 1);
    gen_add_flags(generator, ref);
    if (generator->scope->is_faithful || gen_chance(generator, 75))
        ir_value(generator->function, ref)->flags |=
            pattern->flags & ir_op_flags(op, type, generator->release);
    if ((op == OP_AND || op == OP_OR) && type.width == 1 && gen_chance(generator, 35))
        gen_toggle_logical(generator->function, ref);
    return ref;
}
