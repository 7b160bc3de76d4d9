/* Instructions that only compute. The evaluator's kernels give the bits, and this file says which of them are
 * undef. A bit counts as undef if some bit that can reach it is. */
#include "ir/float.h"
#include "ir/lanes.h"
#include "oracle/interpreter/state.h"

typedef struct {
    IrOp op;
    IrFlags flags;
    unsigned immediate;
    IrType type, result_type;
} Operation;

/* `overflow` may be NULL. */
static Scalar run_kernel(Interpreter *interpreter, const Operation *operation, const IrBits *in,
                         Scalar *overflow) {
    Column *columns = interpreter->columns;
    uint8_t trap = 0;
    uint64_t choices = interpreter->options->seed ? rng_next(&interpreter->rng) : 0;
    for (unsigned i = 0; i < 3; i++)
        column_set(&columns[i], 0, (Sample){.bits = in[i]});
    lane_evaluate_single(&(LaneOperation){operation->op,
                                          operation->flags,
                                          operation->immediate,
                                          operation->type,
                                          operation->result_type,
                                          {&columns[0], &columns[1], &columns[2]},
                                          &columns[3],
                                          overflow ? &columns[4] : NULL,
                                          &trap,
                                          &choices,
                                          .release = interpreter->options->release});
    if (trap & TRAP_SURE)
        STOP_UNDEFINED(interpreter, in[1] ? "the division overflows" : "it divides by zero");
    if (overflow)
        *overflow = (Scalar){.bits = columns[4].low[0]};
    return columns[3].state[0] & STATE_POISON ? fresh_poison(interpreter)
                                              : (Scalar){.bits = column_bits(&columns[3], 0)};
}

/* The greatest value that an integer may have, unsigned. */
static IrBits greatest(const Scalar *scalar) {
    IrBits most = scalar->bits | scalar->undef;
    return scalar->undef && scalar->bits < scalar->limit && scalar->limit <= most ? scalar->limit - 1 : most;
}

/* The same for the result of an operation on undef. */
static IrBits greatest_result(const Operation *operation, const Scalar *a, const Scalar *b) {
    IrBits lesser = greatest(a) < greatest(b) ? greatest(a) : greatest(b);
    bool are_small = (greatest(a) | greatest(b)) <= UINT32_MAX;
    switch (operation->op) {
    case OP_UREM:
        return lesser - (lesser && lesser == greatest(b));
    case OP_UMIN:
    case OP_AND:
        return lesser;
    case OP_UDIV:
        return greatest(a) / (b->undef ? 1 : b->bits);
    case OP_ZEXT:
    case OP_TRUNC:
    case OP_LSHR:
    case OP_USUB_SAT:
        return greatest(a);
    case OP_CTPOP:
    case OP_CTLZ:
    case OP_CTTZ:
        return operation->type.width;
    case OP_ADD:
        return are_small ? greatest(a) + greatest(b) : ~(IrBits)0;
    case OP_MUL:
        return are_small ? greatest(a) * greatest(b) : ~(IrBits)0;
    default:
        return ~(IrBits)0;
    }
}

/* These bound their result in ways that a scalar cannot record. So that no defined program is called
 * undefined, the sample is taken for the only value. */
static bool hides_bounds(IrOp op) {
    return op == OP_SREM || op == OP_SDIV || op == OP_SMIN || op == OP_SMAX || op == OP_UMAX ||
           op == OP_ABS || op == OP_UADD_SAT || op == OP_SADD_SAT || op == OP_SSUB_SAT || op == OP_UCMP ||
           op == OP_SCMP;
}

static void bound_undef(const Operation *operation, const Scalar *a, const Scalar *b, Scalar *result) {
    IrBits most = greatest_result(operation, a, b);
    if (hides_bounds(operation->op) || !most)
        result->undef = 0;
    else if (most < ir_all_ones(operation->result_type.width))
        result->undef &= ir_all_ones(ir_bit_length(most));
    result->limit = result->undef && most < UINT32_MAX ? (uint32_t)most + 1 : 0;
}

/* Does the comparison come out the same for the least and the greatest values that its operands may have? */
static bool comparison_is_certain(Interpreter *interpreter, const Operation *compare, const Scalar *a,
                                  const Scalar *b) {
    if (compare->immediate <= IR_NE)
        return (a->bits ^ b->bits) & ~(a->undef | b->undef) || greatest(a) < (b->bits & ~b->undef) ||
               greatest(b) < (a->bits & ~a->undef);
    IrBits flip = compare->immediate >= IR_SGT ? ir_sign_bit(compare->type.width) : 0;
    IrBits most[] = {a->undef & flip ? ((a->bits ^ flip) | a->undef) ^ flip : greatest(a),
                     b->undef & flip ? ((b->bits ^ flip) | b->undef) ^ flip : greatest(b)};
    IrBits apart[] = {((a->bits ^ flip) & ~a->undef) ^ flip, most[1], 0};
    IrBits crossed[] = {most[0], ((b->bits ^ flip) & ~b->undef) ^ flip, 0};
    return run_kernel(interpreter, compare, apart, NULL).bits ==
           run_kernel(interpreter, compare, crossed, NULL).bits;
}

static IrBits undef_bits(Interpreter *interpreter, const Operation *operation, const Scalar *a,
                         const Scalar *b, const Scalar *c) {
    IrBits all = ir_all_ones(operation->result_type.width);
    IrBits either = a->undef | b->undef;
    switch (operation->op) {
    case OP_AND:
        return (a->undef & (b->undef | b->bits)) | (b->undef & a->bits);
    case OP_OR:
        return (a->undef & (b->undef | ~b->bits)) | (b->undef & ~a->bits);
    case OP_XOR:
        return either;
    case OP_MUL:
        return (!a->undef && !a->bits) || (!b->undef && !b->bits) ? 0 : (either | -either) & all;
    case OP_ADD:
    case OP_SUB:
        return (either | -either) & all;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return b->undef ? all
                        : run_kernel(interpreter, operation, (IrBits[]){a->undef, b->bits, 0}, NULL).bits;
    case OP_FSHL:
    case OP_FSHR:
        return c->undef
                   ? all
                   : run_kernel(interpreter, operation, (IrBits[]){a->undef, b->undef, c->bits}, NULL).bits;
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
    case OP_BSWAP:
    case OP_BITREVERSE:
        return run_kernel(interpreter, operation, (IrBits[]){a->undef, 0, 0}, NULL).bits;
    case OP_ICMP:
        return !comparison_is_certain(interpreter, operation, a, b);
    default:
        return all;
    }
}

static Scalar compute_lane(Interpreter *interpreter, Operation operation, const Scalar *a, const Scalar *b,
                           const Scalar *c, Scalar *overflow) {
    if (ir_op_has(operation.op, TRAIT_DIVIDES)) {
        if (b->poison || (b->undef && !(b->bits & ~b->undef)))
            stop_at_indefinite(interpreter, b, "the divisor");
        if (a->poison && b->bits == ir_all_ones(operation.type.width) &&
            (operation.op == OP_SDIV || operation.op == OP_SREM))
            stop_at_indefinite(interpreter, a, "what is divided by -1");
    }
    bool is_sample = a->undef || b->undef || c->undef;
    operation.flags = is_sample ? 0 : operation.flags;
    Scalar result =
        run_kernel(interpreter, &operation, (IrBits[]){a->poison ? 0 : a->bits, b->bits, c->bits}, overflow);
    if (is_sample)
        result = (Scalar){.bits = result.bits,
                          .undef = undef_bits(interpreter, &operation, a, b, c),
                          .poison = b->undef ? 0 : result.poison};
    if (is_sample)
        bound_undef(&operation, a, b, &result);
    const Scalar *const operands[] = {c, b, a};
    for (unsigned i = 0; i < COUNT_OF(operands); i++)
        result.poison = operands[i]->poison ? operands[i]->poison : result.poison;
    if (overflow)
        *overflow = (Scalar){.bits = overflow->bits, .undef = is_sample, .poison = result.poison};
    return result;
}

static void compute_lanes(Interpreter *interpreter, const IrValue *value, IrType type,
                          const Scalar *const *in, Scalar *out) {
    unsigned count = ir_lane_count(type);
    Operation operation = {value->op, value->flags, value->immediate, ir_with_count(type, 0),
                           ir_lane_type(value->type, 0)};
    const Scalar *second = in[value->operand_count > 1];
    const Scalar *third = in[value->operand_count > 2 ? 2 : 0];
    for (unsigned lane = 0; lane < count; lane++)
        out[lane] = compute_lane(interpreter, operation, &in[0][lane], &second[lane], &third[lane],
                                 ir_ops[value->op].shape == SHAPE_OVERFLOW ? &out[count + lane] : NULL);
}

static Scalar reduce(Interpreter *interpreter, const IrValue *value, const Scalar *lanes, unsigned count) {
    Operation operation = {ir_op_underlying(value->op), .type = value->type, .result_type = value->type};
    Scalar so_far = lanes[0];
    for (unsigned lane = 1; lane < count; lane++)
        so_far = compute_lane(interpreter, operation, &so_far, &lanes[lane], &so_far, NULL);
    return so_far;
}

static Scalar recut(const IrLayout *layout, IrType from, const Scalar *in, IrType to, unsigned lane) {
    Scalar result = {0};
    IrParts parts = ir_parts_of_lane(from, to, lane);
    for (unsigned part = parts.first; part < parts.end; part++) {
        result.bits |= ir_bits_from_part(layout, from, part, to, lane, in[part].bits);
        result.undef |= ir_bits_from_part(layout, from, part, to, lane, in[part].undef);
        result.poison = result.poison ? result.poison : in[part].poison;
    }
    return result;
}

static Scalar select_lane(const Scalar *condition, const Scalar *yes, const Scalar *no) {
    Scalar result = condition->bits ? *yes : *no;
    result.undef |= condition->undef ? yes->undef | no->undef | (yes->bits ^ no->bits) : 0;
    result.limit = condition->undef ? 0 : result.limit;
    result.poison = condition->poison ? condition->poison : result.poison;
    return result;
}

/* An index that is past the end gives poison. */
static Scalar by_index(const Interpreter *interpreter, const Scalar *index, unsigned count,
                       const Scalar *otherwise, unsigned width) {
    if (index->poison || (index->bits >= count && !index->undef))
        return index->poison ? (Scalar){.poison = index->poison} : fresh_poison(interpreter);
    return index->undef ? (Scalar){.undef = ir_all_ones(width)} : *otherwise;
}

static Scalar moved_lane(Interpreter *interpreter, const Step *step, IrType first, const Scalar *const *in,
                         unsigned lane) {
    const IrValue *value = step->value;
    IrBits mask = ir_all_ones(ir_lane_type(value->type, lane).width);
    switch (value->op) {
    case OP_SELECT:
        return select_lane(&in[0][first.count ? lane : 0], &in[1][lane], &in[2][lane]);
    case OP_FREEZE: {
        Scalar result = in[0][lane].poison ? (Scalar){.bits = sample_bits(interpreter) & mask} : in[0][lane];
        result.undef = 0;
        return result;
    }
    case OP_PTRTOINT:
    case OP_INTTOPTR:
        return (Scalar){in[0][lane].bits & mask, in[0][lane].undef & mask, in[0][lane].poison,
                        .lineage = {.guards = value->op == OP_INTTOPTR && interpreter->guard_count}};
    case OP_EXTRACT_ELEMENT:
        return by_index(interpreter, in[1], first.count, &in[0][in[1]->bits % first.count], first.width);
    case OP_INSERT_ELEMENT:
        return by_index(interpreter, in[2], first.count, in[2]->bits == lane ? in[1] : &in[0][lane],
                        first.width);
    default:
        break;
    }
    if (!ir_moves_lanes(value))
        return recut(&interpreter->program->layout, first, in[0], value->type, lane);
    IrLaneOrigin origin = ir_lane_origin(step->function, value, lane);
    if (origin.is_missing)
        return interpreter->options->release < IR_SINCE_POISON_MASK ? (Scalar){.undef = mask}
                                                                    : fresh_poison(interpreter);
    return in[origin.operand][origin.lane];
}

void compute_step(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out) {
    const IrValue *value = step->value;
    IrType first = ir_operand(step->function, value, 0)->type;
    if (lane_handles(value->op))
        compute_lanes(interpreter, value, first, in, out);
    else if (ir_ops[value->op].shape == SHAPE_REDUCE)
        *out = reduce(interpreter, value, in[0], first.count);
    else
        for (unsigned lane = 0; lane < step->lanes; lane++)
            out[lane] = moved_lane(interpreter, step, first, in, lane);
}

static bool keeps_promises(const IrAttributes *promised, IrType type, IrBits bits) {
    if (type.kind == IR_FLOAT)
        return !(lane_float_class((uint64_t)bits, type.width) & promised->excluded_classes);
    if (type.kind == IR_POINTER)
        return (bits || !(promised->marks & IR_NONNULL)) &&
               (!promised->alignment || bits % promised->alignment == 0);
    return ir_attributes_allow_integer(promised, bits, type.width);
}

static void demand_dereferenceable(Interpreter *interpreter, const Scalar *pointer, uint64_t size,
                                   const char *what) {
    const Object *object = object_of(interpreter, pointer);
    uint64_t offset = object ? (uint64_t)pointer->bits - object->base : 0;
    if (size && (!object || (object->kind != OBJECT_EXTERNAL &&
                             ((!object->alive && object->kind == OBJECT_HEAP) || offset > object->size ||
                              size > object->size - offset))))
        STOP_UNDEFINED(interpreter, "%s is not dereferenceable, as was promised", what);
}

void apply_promises(Interpreter *interpreter, const IrAttributes *promised, IrType type, Scalar *lanes,
                    const char *what) {
    bool can_poison = ir_attributes_can_poison(promised);
    bool demands = ir_attributes_demand_defined(promised);
    for (unsigned lane = 0; (can_poison || demands) && lane < ir_lane_count(type); lane++) {
        Scalar *scalar = &lanes[lane];
        if (can_poison && !scalar->poison && !scalar->undef &&
            !keeps_promises(promised, ir_lane_type(type, lane), scalar->bits))
            *scalar = fresh_poison(interpreter);
        if (demands)
            scalar_defined(interpreter, scalar, what);
        if (promised->dereferenceable || (promised->dereferenceable_or_null && scalar->bits))
            demand_dereferenceable(interpreter, scalar,
                                   promised->dereferenceable > promised->dereferenceable_or_null
                                       ? promised->dereferenceable
                                       : promised->dereferenceable_or_null,
                                   what);
    }
}
