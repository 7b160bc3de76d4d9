/* The rewrite fires on a variation if the result has the operations and the wrong flags of the wrong one,
 * joined in the same way. A variation that is always undefined or poison would excuse anything, and is left
 * out. */
#include "triage/cause/sweep.h"

#include "base/clock.h"
#include "compiler/run/batch.h"
#include "ir/attachments.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "ir/print.h"
#include "ir/retype.h"
#include "ir/verify.h"
#include "triage/operations.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_INSTRUCTIONS = 16, MOST_TUPLES = 4096, WIDEST_EXHAUSTED = 8, BATCH = 256 };
static const double seconds_for_an_axis = 2, solver_seconds = 0.2;

typedef VEC(IrBits) Numbers;
typedef VEC(Firing) Variations; /* of which only the name, the constants and the source are set */

typedef struct {
    const Triage *triage;
    const Finding *finding;
    const IrFunction *source;
    const IrCase *after_step; /* what the wrong step gives, which later folds may change */
    IrFlags wrong_flags;
    Arena *arena;
} Sweeper;

static bool is_alike_leaf(const IrValue *one, const IrValue *other) {
    return one->op == other->op && ir_has_lane(one, LANE_POISON) == ir_has_lane(other, LANE_POISON) &&
           ir_has_lane(one, LANE_UNDEF) == ir_has_lane(other, LANE_UNDEF);
}

static bool has_same_form(const IrFunction *one, const IrFunction *other, IrFlags wrong_flags, Arena *arena) {
    IrRef *twins = ARENA_NEW(arena, IrRef, one->values.count);
    bool same = one->blocks.count == other->blocks.count;
    for (IrRef ref = 0; ref < one->argument_count; ref++)
        twins[ref] = ref;
    for (size_t block = 0; same && block < one->blocks.count; block++) {
        const IrRefs *ours = &one->blocks.items[block].instructions;
        same = ours->count == other->blocks.items[block].instructions.count;
        for (size_t i = 0; same && i < ours->count; i++)
            twins[ours->items[i]] = other->blocks.items[block].instructions.items[i];
    }
    for (IrRef ref = one->argument_count; same && ref < one->values.count; ref++) {
        const IrValue *value = ir_value(one, ref);
        const IrValue *twin = ir_value(other, twins[ref]);
        if (!ir_is_instruction(value))
            continue;
        same = value->op == twin->op && value->operand_count == twin->operand_count &&
               !(value->flags & wrong_flags & ~twin->flags);
        for (unsigned i = 0; same && i < value->operand_count; i++) {
            const IrValue *ours = ir_operand(one, value, i);
            const IrValue *theirs = ir_operand(other, twin, i);
            same = ours->op == OP_CONSTANT || ours->op == OP_GLOBAL
                       ? is_alike_leaf(ours, theirs)
                       : twins[value->operands[i]] == twin->operands[i];
        }
    }
    return same;
}

static VerdictKind judge(const Sweeper *sweeper, const Firing *firing) {
    Arena scratch = {0};
    OracleOptions options = triage_oracle_options(
        sweeper->triage,
        (JudgeOptions){EFFORT_DECIDE, .solver_seconds = solver_seconds, .hint = sweeper->finding,
                       .no_undef_inputs = sweeper->finding->needs_undef == ANSWER_NO});
    VerdictKind kind =
        oracle_check(sweeper->triage->oracle, firing->source, firing->target, &options, &scratch).kind;
    arena_free(&scratch);
    return kind;
}

/* What is not judged in time stays unknown. */
static SweepAxis try_variations(const Sweeper *sweeper, const char *name, Variations variations) {
    Arena *arena = sweeper->arena;
    SweepAxis axis = {name, .tried = variations.count};
    for (size_t start = 0; start < variations.count; start += BATCH) {
        IrCases cases = {0};
        for (size_t i = start; i < variations.count && cases.count < BATCH; i++)
            VEC_PUSH(arena, &cases, (IrCase *)variations.items[i].source);
        const OptResult *results = batch_optimize(sweeper->triage->optimizer, sweeper->finding->pipeline,
                                                  cases, TIMEOUT_SHORT, arena);
        for (size_t i = 0; i < cases.count; i++) {
            Firing firing = variations.items[start + i];
            firing.target = ir_equal(firing.source, sweeper->source->owner) ? sweeper->finding->result.target
                                                                            : results[i].target;
            if (firing.target && !ir_equal(firing.source, firing.target) &&
                (has_same_form(ir_entry(sweeper->finding->result.target), ir_entry(firing.target),
                               sweeper->wrong_flags, arena) ||
                 has_same_form(ir_entry(sweeper->after_step), ir_entry(firing.target), sweeper->wrong_flags,
                               arena)))
                VEC_PUSH(arena, &axis.firings, firing);
        }
    }
    double deadline = clock_now() + seconds_for_an_axis;
    for (Firing *firing = axis.firings.items; firing < axis.firings.items + axis.firings.count; firing++)
        firing->verdict = clock_now() < deadline ? judge(sweeper, firing) : VERDICT_UNKNOWN;
    return axis;
}

static IrFunction *fresh_source(const Sweeper *sweeper) {
    return ir_entry(ir_copy(sweeper->source->owner, sweeper->arena));
}

static void add_variation(const Sweeper *sweeper, Variations *variations, Firing variation) {
    unsigned release = sweeper->finding->release;
    Arena scratch = {0};
    if (ir_verify(variation.source, release, &(Error){.arena = &scratch}) &&
        oracle_finds_defined_run(sweeper->triage->oracle, variation.source, release, &scratch))
        VEC_PUSH(sweeper->arena, variations, variation);
    arena_free(&scratch);
}

static const char *name_of(const Sweeper *sweeper, IrRef ref) {
    return value_in_words(sweeper->source, ref, sweeper->finding->release, sweeper->arena);
}

static const char *number_in_words(IrType type, IrBits bits, Arena *arena) {
    Text text = {.arena = arena};
    if (type.kind == IR_FLOAT)
        return ir_float_is_nan((uint64_t)bits, type.width)
                   ? "NaN"
                   : ir_float_in_words((uint64_t)bits, type.width, arena);
    ir_print_constant(&text, ir_integer(type.width), &(IrLane){.bits = bits}, IR_DEFAULT_RELEASE);
    return text_string(&text);
}

/* It is one number, and a value could stand in its place. */
static bool can_vary(const IrFunction *function, const IrValue *user, unsigned index) {
    const IrValue *constant = ir_operand(function, user, index);
    return constant->op == OP_CONSTANT && ir_ops[user->op].shape <= SHAPE_SELECT &&
           constant->type.width > 1 &&
           (constant->type.kind == IR_INTEGER || constant->type.kind == IR_FLOAT) &&
           ir_is_uniform(constant) && constant->lanes->state == LANE_DEFINED;
}

static void add_number(Numbers *numbers, IrType type, IrBits bits, Arena *arena) {
    bits &= ir_all_ones(type.width);
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == bits)
            return;
    VEC_PUSH(arena, numbers, bits);
}

/* The likeliest to matter come first. `is_whole` says whether they are all that do not simply give poison. */
static Numbers numbers_for(const IrValue *constant, bool is_shift_amount, bool *is_whole, Arena *arena) {
    static const double floats[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 2, -2, 0.5, 3, 0.1, 1000};
    IrType type = constant->type;
    Numbers numbers = {0};
    add_number(&numbers, type, constant->lanes->bits, arena);
    *is_whole = type.kind == IR_INTEGER && (is_shift_amount || type.width <= WIDEST_EXHAUSTED);
    for (size_t i = 0; type.kind == IR_FLOAT && i < COUNT_OF(floats); i++)
        add_number(&numbers, type, ir_float_bits(floats[i], type.width), arena);
    for (unsigned i = 0; type.kind == IR_INTEGER && i < type.width; i++) {
        IrBits power = (IrBits)1 << (i % 2 ? type.width - 1 - (i / 2) : i / 2);
        IrBits near[] = {i, -(IrBits)i - 1, power, power - 1, power + 1, -power, type.width};
        for (size_t k = 0; k < (is_shift_amount ? 1 : COUNT_OF(near)); k++)
            add_number(&numbers, type, near[k], arena);
    }
    for (IrBits bits = 0; *is_whole && !is_shift_amount && bits <= ir_all_ones(type.width); bits++)
        add_number(&numbers, type, bits, arena);
    return numbers;
}

const char *sweep_constant_name(const Sweep *sweep, unsigned index, Arena *arena) {
    return sweep->constant_count == 1 ? "C" : string_format(arena, "C%u", index + 1);
}

static StringList users_of(const Sweeper *sweeper, const IrValue *constant) {
    StringList names = {0};
    for (IrRef ref = 0; ref < sweeper->source->values.count; ref++) {
        const IrValue *user = ir_value(sweeper->source, ref);
        for (unsigned i = 0; i < user->operand_count; i++)
            if (can_vary(sweeper->source, user, i) &&
                ir_same_operand(ir_operand(sweeper->source, user, i), constant) &&
                !strings_contain(names, name_of(sweeper, ref)))
                VEC_PUSH(sweeper->arena, &names, name_of(sweeper, ref));
    }
    return names;
}

/* They are the first few, and where there are too many tuples, each loses its least likely values. */
static size_t choose_constants(const Sweeper *sweeper, Sweep *sweep, Numbers *numbers) {
    const IrFunction *source = sweeper->source;
    Arena *arena = sweeper->arena;
    sweep->is_exhaustive = true;
    for (IrRef ref = 0; ref < source->values.count; ref++) {
        const IrValue *user = ir_value(source, ref);
        for (unsigned i = 0; i < user->operand_count && sweep->constant_count < SWEEP_MOST_CONSTANTS; i++) {
            bool is_new = can_vary(source, user, i);
            for (unsigned k = 0; k < sweep->constant_count; k++)
                is_new &=
                    !ir_same_operand(ir_value(source, sweep->constants[k]), ir_operand(source, user, i));
            if (!is_new)
                continue;
            bool is_whole = false;
            numbers[sweep->constant_count] = numbers_for(
                ir_operand(source, user, i), i == 1 && ir_op_has(user->op, TRAIT_SHIFTS), &is_whole, arena);
            sweep->is_exhaustive &= is_whole;
            sweep->constants[sweep->constant_count++] = user->operands[i];
        }
    }
    for (unsigned k = 0; k < sweep->constant_count; k++) {
        const IrValue *constant = ir_value(source, sweep->constants[k]);
        VEC_PUSH(arena, &sweep->meanings,
                 string_format(arena, "%s for the %s in %s", sweep_constant_name(sweep, k, arena),
                               number_in_words(constant->type, constant->lanes->bits, arena),
                               string_listed(arena, users_of(sweeper, constant))));
    }
    for (;;) {
        size_t tuples = 1;
        Numbers *longest = numbers;
        for (unsigned k = 0; k < sweep->constant_count; k++) {
            tuples *= numbers[k].count;
            longest = numbers[k].count > longest->count ? &numbers[k] : longest;
        }
        if (tuples <= MOST_TUPLES)
            return tuples;
        longest->count--;
        sweep->is_exhaustive = false;
    }
}

static int compare_numbers(const void *one, const void *other) {
    return (*(const IrBits *)one > *(const IrBits *)other) - (*(const IrBits *)one < *(const IrBits *)other);
}

/* The constant is replaced wherever it could be varied. */
static void set_constant(IrFunction *variation, const IrFunction *source, IrRef constant, IrBits bits) {
    IrRef replacement = ir_add_number(variation, ir_value(source, constant)->type, bits);
    for (IrRef ref = 0; ref < source->values.count; ref++) {
        const IrValue *user = ir_value(source, ref);
        for (unsigned i = 0; i < user->operand_count; i++)
            if (can_vary(source, user, i) &&
                ir_same_operand(ir_operand(source, user, i), ir_value(source, constant)))
                ir_value(variation, ref)->operands[i] = replacement;
    }
}

static const char *as_tuple(StringList parts, Arena *arena) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++)
        text_printf(&text, "%s%s", i ? ", " : "", parts.items[i]);
    return parts.count > 1 ? string_format(arena, "(%s)", text_string(&text)) : text_string(&text);
}

static void sweep_constants(const Sweeper *sweeper, Sweep *sweep) {
    Arena *arena = sweeper->arena;
    Numbers numbers[SWEEP_MOST_CONSTANTS] = {0};
    size_t tuples = choose_constants(sweeper, sweep, numbers);
    StringList names = {0};
    for (unsigned k = 0; k < sweep->constant_count; k++) {
        qsort(numbers[k].items, numbers[k].count, sizeof(IrBits), compare_numbers);
        VEC_PUSH(arena, &names, sweep_constant_name(sweep, k, arena));
    }
    Variations variations = {0};
    for (size_t tuple = 0; sweep->constant_count && tuple < tuples; tuple++) {
        IrFunction *source = fresh_source(sweeper);
        Firing variation = {.source = source->owner};
        StringList parts = {0};
        size_t stride = tuples;
        for (unsigned k = 0; k < sweep->constant_count; k++) {
            stride /= numbers[k].count;
            variation.constants[k] = numbers[k].items[tuple / stride % numbers[k].count];
            set_constant(source, sweeper->source, sweep->constants[k], variation.constants[k]);
            VEC_PUSH(
                arena, &parts,
                number_in_words(ir_value(source, sweep->constants[k])->type, variation.constants[k], arena));
        }
        ir_tidy(source->owner, IR_KEEP_UNUSED);
        variation.name = as_tuple(parts, arena);
        add_variation(sweeper, &variations, variation);
    }
    sweep->leaves_some_out = variations.count < tuples;
    sweep->of_constants = try_variations(sweeper, as_tuple(names, arena), variations);
}

/* That of the first comparison. */
static SweepAxis sweep_predicate(const Sweeper *sweeper) {
    Variations variations = {0};
    for (IrRef ref = 0; ref < sweeper->source->values.count; ref++) {
        IrOp op = ir_value(sweeper->source, ref)->op;
        if (ir_ops[op].shape != SHAPE_COMPARE)
            continue;
        for (unsigned predicate = op == OP_FCMP;
             predicate < (op == OP_FCMP ? IR_FCMP_PREDICATES - 1 : IR_ICMP_PREDICATES); predicate++) {
            IrFunction *source = fresh_source(sweeper);
            ir_value(source, ref)->immediate = predicate;
            add_variation(sweeper, &variations,
                          (Firing){ir_predicate_name(op, predicate), .source = source->owner});
        }
        return try_variations(sweeper, name_of(sweeper, ref), variations);
    }
    return (SweepAxis){0};
}

static bool has_range(const IrFunction *function) {
    IrRows rows = ir_rows_on((IrHolder){.attributes = &function->result_attributes});
    for (IrRef ref = 0; ref < function->values.count; ref++)
        rows |= ir_rows_on((IrHolder){.attributes = ir_attributes(ir_value(function, ref))});
    return rows & (ROWS_OF(RANGE) | ROWS_OF(RANGES));
}

/* That of the first argument which is a number. A range or a float constant has no counterpart at another
 * width. */
static SweepAxis sweep_width(const Sweeper *sweeper, bool has_constants) {
    if (has_range(sweeper->source))
        return (SweepAxis){0};
    static const unsigned widths[] = {2, 3, 4, 5, 6, 7, 8, 16, 32, 64};
    Arena *arena = sweeper->arena;
    for (IrRef ref = 0; ref < sweeper->source->argument_count; ref++) {
        IrType type = ir_value(sweeper->source, ref)->type;
        if (type.kind == IR_FLOAT ? has_constants : type.kind != IR_INTEGER || type.width == 1)
            continue;
        Variations variations = {0};
        for (size_t i = 0; i < COUNT_OF(widths); i++) {
            if (type.kind == IR_FLOAT && widths[i] < 16)
                continue;
            IrCase *source = fresh_source(sweeper)->owner;
            Text name = {.arena = arena};
            ir_tidy(source, IR_KEEP_UNUSED);
            ir_retype(source, &(IrRetyping){.kind = type.kind, .from_width = type.width, .width = widths[i]});
            ir_tidy(source, IR_KEEP_UNUSED);
            ir_print_type(&name, ir_scalar_type(type.kind, widths[i]));
            add_variation(sweeper, &variations, (Firing){text_string(&name), .source = source});
        }
        return try_variations(sweeper, name_of(sweeper, ref), variations);
    }
    return (SweepAxis){0};
}

static SweepAxis sweep_flags(const Sweeper *sweeper) {
    const IrFlags promises = ((1U << IR_KEYWORD_FLAGS) - 1) & ~(IrFlags)(IR_REWRITE_FLAGS | IR_INBOUNDS);
    Variations variations = {0};
    for (IrRef ref = 0; ref < sweeper->source->values.count; ref++) {
        const IrValue *value = ir_value(sweeper->source, ref);
        IrFlags allowed =
            ir_is_instruction(value) ? ir_op_flags(value->op, value->type, sweeper->finding->release) : 0;
        for (IrFlags left = allowed & promises & ~value->flags; left; left &= left - 1) {
            IrFunction *source = fresh_source(sweeper);
            ir_value(source, ref)->flags |= left & -left;
            const char *name =
                string_format(sweeper->arena, "%s on %s", ir_flags_in_words(left & -left, sweeper->arena),
                              name_of(sweeper, ref));
            add_variation(sweeper, &variations, (Firing){name, .source = source->owner});
        }
    }
    return try_variations(sweeper, NULL, variations);
}

Sweep sweep_rewrite(const Triage *triage, const Finding *finding, const IrCase *after_step,
                    IrFlags wrong_flags, bool fails_alone, Arena *arena) {
    Sweep sweep = {0};
    if (ir_instruction_count(finding->subject.ir) > MOST_INSTRUCTIONS || finding->verdict.pair->has_loops)
        return sweep;
    Sweeper sweeper = {triage, finding, ir_entry(finding->subject.ir), after_step, wrong_flags, arena};
    sweep_constants(&sweeper, &sweep);
    if (ir_equal(after_step,
                 finding->result.target)) /* else it would not be the rewrite that a report shows */
        sweep_write_symbolic_pair(triage, finding, &sweep, arena);
    if (fails_alone) {
        sweep.of_predicate = sweep_predicate(&sweeper);
        sweep.of_width = sweep_width(&sweeper, sweep.constant_count);
        sweep.of_flags = sweep_flags(&sweeper);
    }
    return sweep;
}
