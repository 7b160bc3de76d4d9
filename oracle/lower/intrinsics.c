/* Each call gets a body of its own, since some operands are constants that say what it does. */
#include "oracle/lower/intrinsics.h"

#include "ir/cfg.h"
#include "ir/float.h"
#include "oracle/lower/steps.h"
#include "oracle/predicates.h"

#include <assert.h>

typedef struct {
    IrBuilder builder;
    IrType result;
    const IrFunction *caller;
    IrValue *call;
    unsigned vscale;
} Body;

static uint64_t constant_operand(const Body *body, unsigned index) {
    return (uint64_t)ir_operand(body->caller, body->call, index)->lanes[0].bits;
}

static IrRef poison(const Body *body, IrType type) {
    return ir_add_uniform(body->builder.function, type, (IrLane){.state = LANE_POISON});
}

static IrRef first_operand(Body *body) {
    (void)body;
    return 0;
}

/* Whether anything but a literal counts as a constant depends on the optimizer. */
static IrRef is_constant(Body *body) {
    const IrValue *operand = ir_operand(body->caller, body->call, 0);
    bool is_literal =
        operand->op == OP_CONSTANT && !ir_has_lane(operand, LANE_UNDEF) && !ir_has_lane(operand, LANE_POISON);
    return is_literal || operand->op == OP_GLOBAL
               ? ir_add_number(body->builder.function, body->result, is_literal)
               : ir_build_choice(&body->builder, body->result);
}

static IrRef vscale(Body *body) {
    return body->vscale > ir_all_ones(body->result.width)
               ? poison(body, body->result)
               : ir_add_number(body->builder.function, body->result, body->vscale);
}

static IrRef counting_up(Body *body, IrType type) {
    IrLane lanes[IR_MAX_LANES] = {0};
    for (unsigned lane = 0; lane < type.count; lane++)
        lanes[lane].bits = lane & ir_all_ones(type.width);
    return ir_add_constant(body->builder.function, type, lanes);
}

static IrRef step_vector(Body *body) {
    return counting_up(body, body->result);
}

/* A shuffle uses its operands once, so lanes that share an undef go on sharing it. `mask` has `count` lanes.
 */
static IrRef shuffle(Body *body, IrRef first, IrRef second, const IrLane *mask, unsigned count) {
    IrType type = ir_type_of(&body->builder, first);
    return IR_BUILD(&body->builder, OP_SHUFFLE, ir_with_count(type, count), first,
                    second == IR_NONE ? poison(body, type) : second,
                    ir_add_constant(body->builder.function, ir_with_count(ir_integer(32), count), mask));
}

static IrRef reverse(Body *body) {
    IrLane mask[IR_MAX_LANES] = {0};
    for (unsigned lane = 0; lane < body->result.count; lane++)
        mask[lane].bits = body->result.count - 1 - lane;
    return shuffle(body, 0, IR_NONE, mask, body->result.count);
}

/* The index of a scalable part is scaled too. Its type is fixed by now, but the name still tells. */
static uint64_t first_lane_of_part(const Body *body, unsigned index, bool part_is_last) {
    const char *name = body->builder.function->name;
    const char *part = part_is_last ? strrchr(name, '.') : name + strlen("llvm.vector.extract");
    uint64_t lane = constant_operand(body, index);
    return (lane < IR_MAX_LANES ? lane : IR_MAX_LANES) * (string_starts_with(part, ".nx") ? body->vscale : 1);
}

static IrRef extract_part(Body *body) {
    uint64_t first = first_lane_of_part(body, 1, false);
    if (first + body->result.count > ir_type_of(&body->builder, 0).count)
        return poison(body, body->result);
    IrLane mask[IR_MAX_LANES] = {0};
    for (unsigned lane = 0; lane < body->result.count; lane++)
        mask[lane].bits = first + lane;
    return shuffle(body, 0, IR_NONE, mask, body->result.count);
}

static IrRef insert_part(Body *body) {
    uint64_t first = first_lane_of_part(body, 2, true);
    unsigned count = ir_type_of(&body->builder, 1).count;
    if (first + count > body->result.count)
        return poison(body, body->result);
    IrLane widening[IR_MAX_LANES] = {0};
    IrLane blending[IR_MAX_LANES] = {0};
    for (unsigned lane = 0; lane < body->result.count; lane++) {
        widening[lane].bits = lane < count ? lane : count;
        blending[lane].bits = lane - first < count ? body->result.count + lane - first : lane;
    }
    return shuffle(body, 0, shuffle(body, 1, IR_NONE, widening, body->result.count), blending,
                   body->result.count);
}

static IrRef active_lanes(Body *body) {
    IrBuilder *builder = &body->builder;
    IrType type = ir_type_of(builder, 0);
    IrRef result = poison(body, body->result);
    for (unsigned lane = 0; lane < body->result.count; lane++) {
        IrRef index =
            IR_BUILD(builder, OP_UADD_SAT, type, 0,
                     ir_add_number(builder->function, type,
                                   lane < ir_all_ones(type.width) ? lane : ir_all_ones(type.width)));
        result = ir_build_with_lane(
            builder, result, lane,
            ir_with_immediate(builder, IR_BUILD(builder, OP_ICMP, ir_integer(1), index, 1), IR_ULT));
    }
    return result;
}

static IrRef mask_pointer(Body *body) {
    IrBuilder *builder = &body->builder;
    IrType number = ir_type_of(builder, 1);
    IrRef address = IR_BUILD(builder, OP_PTRTOINT, number, 0);
    IrRef cleared =
        IR_BUILD(builder, OP_AND, number, address,
                 IR_BUILD(builder, OP_XOR, number, 1, ir_add_number(builder->function, number, ~(IrBits)0)));
    IrRef result =
        IR_BUILD(builder, OP_GEP, body->result, 0,
                 IR_BUILD(builder, OP_SUB, number, ir_add_number(builder->function, number, 0), cleared));
    ir_value(builder->function, result)->element =
        ARENA_COPY(builder->function->owner->arena, IrType, (IrType[]){ir_integer(8)}, 1);
    return result;
}

/* A multiplication by 1, which is sure to quiet a NaN. */
static IrRef canonicalize(Body *body) {
    IrBuilder *builder = &body->builder;
    IrType type = body->result;
    IrType bits = ir_integer_like(type, type.width);
    IrRef product = IR_BUILD(builder, OP_FMUL, type, 0,
                             ir_add_number(builder->function, type, ir_float_bits(1, type.width)));
    IrRef quiet = IR_BUILD(builder, OP_OR, bits, IR_BUILD(builder, OP_BITCAST, bits, product),
                           ir_add_number(builder->function, bits, ir_float_quiet_bit(type.width)));
    IrRef is_nan = ir_with_immediate(
        builder, IR_BUILD(builder, OP_IS_FPCLASS, ir_integer_like(type, 1), product), IR_CLASS_NAN);
    return IR_BUILD(builder, OP_SELECT, type, is_nan, IR_BUILD(builder, OP_BITCAST, type, quiet), product);
}

static IrRef with_number(IrBuilder *builder, IrOp op, IrRef value, IrBits number) {
    IrType type = ir_type_of(builder, value);
    return IR_BUILD(builder, op, type, value, ir_add_number(builder->function, type, number));
}

static IrRef is_of_class(IrBuilder *builder, IrRef value, unsigned classes) {
    return ir_with_immediate(
        builder, IR_BUILD(builder, OP_IS_FPCLASS, ir_integer_like(ir_type_of(builder, value), 1), value),
        classes);
}

/* frexp. A subnormal is shifted until it has its leading one where a normal number does. The exponent of an
 * infinity or a NaN is not specified. */
static IrRef split_float(Body *body) {
    IrBuilder *builder = &body->builder;
    IrType type = body->result.members[0];
    IrType wanted = body->result.members[1];
    IrType number = ir_integer_like(type, type.width);
    unsigned fraction_bits = ir_bit_length(ir_float_quiet_bit(type.width));
    assert(fraction_bits < type.width && fraction_bits < IR_MAX_WIDTH);
    IrBits half = ir_float_bits(0.5, type.width);
    IrRef bits = IR_BUILD(builder, OP_BITCAST, number, 0);
    IrRef size = with_number(builder, OP_AND, bits, ~ir_sign_bit(type.width));
    IrRef shift = with_number(builder, OP_USUB_SAT, IR_BUILD(builder, OP_CTLZ, number, size),
                              type.width - 1U - fraction_bits);
    IrRef fraction = with_number(builder, OP_AND, IR_BUILD(builder, OP_SHL, number, size, shift),
                                 ir_all_ones(fraction_bits));
    fraction = IR_BUILD(builder, OP_OR, number, with_number(builder, OP_OR, fraction, half),
                        with_number(builder, OP_AND, bits, ir_sign_bit(type.width)));
    IrRef exponent = with_number(builder, OP_UMAX, with_number(builder, OP_LSHR, size, fraction_bits), 1);
    exponent = with_number(builder, OP_SUB, IR_BUILD(builder, OP_SUB, number, exponent, shift),
                           half >> fraction_bits);
    if (wanted.width != type.width)
        exponent = IR_BUILD(builder, wanted.width < type.width ? OP_TRUNC : OP_SEXT, wanted, exponent);
    exponent = IR_BUILD(builder, OP_SELECT, wanted, is_of_class(builder, 0, IR_CLASS_ZERO),
                        ir_add_number(builder->function, wanted, 0), exponent);
    IrRef parts[] = {IR_BUILD(builder, OP_SELECT, type,
                              is_of_class(builder, 0, IR_CLASS_ZERO | IR_CLASS_INFINITY | IR_CLASS_NAN),
                              with_number(builder, OP_FMUL, 0, ir_float_bits(1, type.width)),
                              IR_BUILD(builder, OP_BITCAST, type, fraction)),
                     IR_BUILD(builder, OP_SELECT, wanted,
                              is_of_class(builder, 0, IR_CLASS_INFINITY | IR_CLASS_NAN),
                              ir_build_choice(builder, wanted), exponent)};
    IrRef result = poison(body, body->result);
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        result = IR_BUILD(builder, OP_INSERT_VALUE, body->result, result, parts[i]);
        ir_set_links(builder->function, result, &i, 1);
    }
    return result;
}

static IrRef address_of_lane(Body *body, IrRef pointers, IrType scalar, unsigned lane) {
    IrBuilder *builder = &body->builder;
    if (ir_type_of(builder, pointers).count)
        return ir_build_lane(builder, pointers, lane);
    IrRef address =
        IR_BUILD(builder, OP_GEP, ir_type_of(builder, pointers), pointers,
                 ir_add_number(builder->function, ir_integer(32), (IrBits)lane * scalar.width / 8));
    ir_value(builder->function, address)->element =
        ARENA_COPY(builder->function->owner->arena, IrType, (IrType[]){ir_integer(8)}, 1);
    return address;
}

/* A load or a gather takes pointers, a mask and the lanes to fall back on. A store or a scatter takes a
 * value, pointers and a mask. Before LLVM 22 the alignment was one more operand, after the pointers. */
static IrRef access_by_mask(Body *body) {
    IrBuilder *builder = &body->builder;
    IrFunction *function = builder->function;
    bool loads = body->result.kind != IR_VOID;
    IrRef pointers = !loads;
    IrRef mask = function->argument_count - 1 - loads;
    IrRef vector = loads ? mask + 1 : 0;
    IrType scalar = ir_with_count(ir_type_of(builder, vector), 0);
    if (mask != pointers + 1)
        ir_edit_attributes(function, pointers)->alignment = constant_operand(body, pointers + 1);
    for (unsigned lane = 0; lane < ir_type_of(builder, mask).count; lane++) {
        uint32_t from[] = {builder->place.block, ir_add_block(function)};
        uint32_t next = ir_add_block(function);
        /* A lane of the mask that is undef goes either way, at each use of the result. One that is poison is
         * undefined behaviour. */
        IrRef is_on = ir_build_lane(builder, mask, lane);
        IR_BUILD(builder, OP_ASSUME, (IrType){0}, with_number(builder, OP_OR, is_on, 1));
        ir_build_branch(builder, IR_BUILD(builder, OP_FREEZE, ir_integer(1), is_on), from[1], next);
        builder->place = (IrPlace){from[1], 0};
        IrRef address = address_of_lane(body, pointers, scalar, lane);
        IrRef access = ir_with_immediate(
            builder,
            loads ? IR_BUILD(builder, OP_LOAD, scalar, address)
                  : IR_BUILD(builder, OP_STORE, (IrType){0}, ir_build_lane(builder, vector, lane), address),
            1);
        IrRef changed = loads ? IR_BUILD(builder, OP_SELECT, body->result, is_on,
                                         ir_build_with_lane(builder, vector, lane, access), vector)
                              : vector;
        ir_build_branch(builder, IR_NONE, next, 0);
        builder->place = (IrPlace){next, 0};
        if (loads) {
            vector = IR_BUILD(builder, OP_PHI, body->result, vector, changed);
            ir_set_links(function, vector, from, 2);
        }
    }
    return loads ? vector : IR_NONE;
}

/* The names lack "llvm." and the types. Each function returns the result, or IR_NONE. */
static const struct {
    const char *names;
    IrRef (*build)(Body *body);
} definitions[] = {
    {"expect expect.with.probability ssa.copy threadlocal.address arithmetic.fence", first_operand},
    {"is.constant", is_constant},
    {"frexp", split_float},
    {"vscale", vscale},
    {"stepvector experimental.stepvector", step_vector},
    {"vector.reverse experimental.vector.reverse", reverse},
    {"vector.extract", extract_part},
    {"vector.insert", insert_part},
    {"get.active.lane.mask", active_lanes},
    {"ptrmask", mask_pointer},
    {"canonicalize", canonicalize},
    {"masked.load masked.store masked.gather masked.scatter", access_by_mask},
};

/* These are taken for unknown functions, so a pair that folds one is not decided. */
static const char rough_functions[] =
    "sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow powi ldexp lround llround lrint llrint "
    "fptosi.sat fptoui.sat vector.reduce.fadd vector.reduce.fmul vector.reduce.fmin vector.reduce.fmax "
    "vector.reduce.fminimum vector.reduce.fmaximum eh.typeid.for va_start va_end va_copy";

const char *intrinsic_stem(const char *name, Arena *arena) {
    StringList words = string_split(arena, name, ".");
    Text stem = {.arena = arena};
    for (size_t i = 1; i < words.count && (i == 1 || !strpbrk(words.items[i], "0123456789")); i++)
        text_printf(&stem, "%s%s", i > 1 ? "." : "", words.items[i]);
    return text_string(&stem);
}

static bool is_among(const char *name, const char *names, Arena *arena) {
    return string_in_list(intrinsic_stem(name, arena), names);
}

bool intrinsic_define(IrFunction *caller, IrRef call, unsigned vscale) {
    const char *name = ir_callee(caller, ir_value(caller, call))->name;
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        if (!is_among(name, definitions[i].names, caller->owner->arena))
            continue;
        IrFunction *callee = lower_make_callee(caller, call, name);
        Body body = {
            {callee, {ir_add_block(callee), 0}}, callee->result, caller, ir_value(caller, call), vscale};
        IrRef result = definitions[i].build(&body);
        ir_build_list(&body.builder, OP_RET, (IrType){0}, &result, result != IR_NONE);
        return true;
    }
    return false;
}

static bool has_lanes_within_bytes(const IrFunction *caller, const IrValue *call) {
    return (call->type.kind == IR_VOID ? ir_operand(caller, call, 0)->type : call->type).width % 8;
}

static size_t count_calls(const IrCase *subject, const char *stem, Arena *arena) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *call = function->values.items;
             call < function->values.items + function->values.count; call++)
            count += call->op == OP_CALL && string_starts_with(ir_callee(function, call)->name, "llvm.") &&
                     is_among(ir_callee(function, call)->name, stem, arena);
    }
    return count;
}

/* A constant expression is imported as instructions. Those are never deep. */
static bool is_computed_from_global(const IrFunction *function, const IrValue *value, unsigned depth) {
    enum { DEEPEST = 6 };
    if (value->op == OP_GLOBAL || depth == DEEPEST || value->op == OP_LOAD || value->op == OP_CALL ||
        value->op == OP_PHI)
        return value->op == OP_GLOBAL && depth;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (is_computed_from_global(function, ir_operand(function, value, i), depth + 1))
            return true;
    return false;
}

static bool promises_no_capture(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->argument_count; ref++)
            if (ir_attributes(ir_value(subject->functions.items[f], ref))->marks & IR_CAPTURE_MARKS)
                return true;
    return false;
}

/* What the code that stands for an intrinsic does not say about it. */
static void note_inexactness(Lowering *lowering, const IrFunction *caller, IrValue *call, const char *name) {
    Arena *arena = lowering->subject->arena;
    const char *stem = intrinsic_stem(name, arena);
    if (strcmp(stem, "arithmetic.fence") == 0)
        lowering->pair->doubt = "what llvm.arithmetic.fence forbids is not modelled";
    if (strcmp(stem, "ptrmask") == 0 && promises_no_capture(lowering->subject))
        call->flags |= IR_ROUGH; /* its code looks at the address, though it captures nothing */
    /* Two calls may choose two NaNs, two results for a number that is out of range, or two orders for the
     * same arithmetic. */
    bool may_vary = string_in_list(stem, rough_functions) && !string_ends_with(stem, ".sat") &&
                    (call->type.kind == IR_FLOAT
                         ? !(call->flags & IR_NNAN) || call->flags & (IR_REWRITE_FLAGS | IR_NSZ) ||
                               strcmp(stem, "powi") == 0
                         : string_starts_with(stem, "l"));
    if (lowering->side == TARGET && may_vary &&
        (count_calls(lowering->subject, stem, arena) > 1 || runs_as_callee(caller) ||
         ir_cfg(caller, arena).has_loops))
        lowering->pair->doubt = "the target may repeat a call whose result may vary";
}

static bool lower_intrinsic(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue *call = ir_value(builder->function, ref);
    const IrFunction *callee = call->op == OP_CALL ? ir_callee(builder->function, call) : NULL;
    if (callee &&
        strcmp(callee->name, "llvm.sideeffect") == 0) /* it only keeps a loop from being taken to end */
        call->flags |= IR_FOLDABLE;
    if (!callee || callee->blocks.count || !string_starts_with(callee->name, "llvm.") ||
        string_in_list(callee->name, IR_INDIRECT " " LOWER_FIXED_INTRINSICS))
        return true;
    Arena *arena = lowering->subject->arena;
    if (string_starts_with(callee->name, "llvm.masked.") && has_lanes_within_bytes(builder->function, call))
        return FAIL(lowering->error, "a vector in memory whose lanes are not whole bytes");
    if (is_among(callee->name, "is.constant", arena) &&
        is_computed_from_global(builder->function, ir_operand(builder->function, call, 0), 0))
        return FAIL(lowering->error, "llvm.is.constant of what is computed from an address");
    lowering->pair->repeats_operand |=
        is_among(callee->name, "ptrmask canonicalize get.active.lane.mask frexp", arena);
    note_inexactness(lowering, builder->function, call, callee->name);
    if (is_among(callee->name, rough_functions, arena)) {
        call->flags |= IR_ROUGH;
    } else if (is_among(callee->name, "stacksave stackrestore", arena)) {
        /* In a proof, a stackrestore is an unknown function that may free anything. */
        const IrEffects restoring = {.marks = IR_NOUNWIND | IR_WILLRETURN | IR_NOSYNC | IR_NOCALLBACK};
        const IrEffects saving = {.marks = IR_SPECULATABLE,
                                  .forbidden = (IR_READS | IR_WRITES) & ~IR_READS_INACCESSIBLE};
        call->flags |= IR_ON_STACK | (call->operand_count ? IR_FREES : IR_ALLOCATES);
        lower_make_callee(builder->function, ref, callee->name)->effects =
            call->flags & IR_FREES ? restoring : saving;
    } else if (!intrinsic_define(builder->function, ref, lowering->pair->vscale)) {
        return FAIL(lowering->error, "the intrinsic %s", callee->name);
    }
    return true;
}

bool lower_intrinsics(Lowering *lowering) {
    return lower_each_instruction(lowering, lower_intrinsic);
}
