/* Attributes and metadata on values. */
#include "oracle/smt/encoder.h"

/* A set has several values if some member differs from one that is fixed. */
Lane *encode_defined(Encoder *encoder, const Lane *lanes, unsigned count) {
    Smt *smt = encoder->smt;
    Lane *settled = lanes_copy(smt, lanes, count, COPY_SETTLED);
    for (unsigned lane = 0; lane < count; lane++) {
        encode_undefined_if(encoder, term_or(smt, lanes[lane].poison,
                                             term_differs(smt, lanes[lane].value, settled[lane].value)));
        if (encoder->side == SOURCE && encoder->pair->has_undef_world) /* this saves guessing such a member */
            encode_undefined_if(encoder, term_surely_varies(smt, lanes[lane].value));
        settled[lane].poison = smt->no;
    }
    return settled;
}

static Term in_range(const Smt *smt, IrRange range, Term value) {
    Term from_low = BV(uge, value, bv_like(smt, value, range.low));
    Term below_high = BV(ult, value, bv_like(smt, value, range.high));
    return (range.low <= range.high ? term_and : term_or)(smt, from_low, below_high);
}

static Term keeps_promises(Encoder *encoder, const IrAttributes *attributes, IrType type, Term value) {
    const Smt *smt = encoder->smt;
    if (type.kind == IR_FLOAT)
        return term_not(smt, encode_float_is(smt, value, attributes->excluded_classes));
    if (type.kind == IR_POINTER) {
        Term null = attributes->marks & IR_NONNULL
                        ? bv_is(smt, pointer_address(encoder->environment, value), 0)
                        : smt->no;
        return term_and(smt, term_not(smt, null), encode_is_aligned(encoder, value, attributes->alignment));
    }
    Term listed = term_truth(smt, !attributes->metadata_range_count);
    for (unsigned i = 0; i < attributes->metadata_range_count; i++)
        listed = term_or(smt, listed, in_range(smt, attributes->metadata_ranges[i], value));
    return attributes->marks & IR_HAS_RANGE ? term_and(smt, listed, in_range(smt, attributes->range, value))
                                            : listed;
}

static void demand_dereferenceable(Encoder *encoder, Term pointer, uint64_t size, Term unless) {
    Smt *smt = encoder->smt;
    if (!size)
        return;
    Term object = pointer_object_of(encoder->environment, pointer);
    Term is_dead = term_not(smt, term_or(smt, unless, encode_object(encoder, object).alive));
    Term is_local = encode_is_local(smt, object);
    encode_undefined_if(
        encoder,
        term_not(smt, term_or(smt, unless, encode_within(encoder, pointer, bv_number(smt, size, 64)))));
    encode_undefined_if(encoder, term_and(smt, is_dead, term_not(smt, is_local)));
    encode_read_of_function(encoder, pointer, term_not(smt, unless));
    if (encoder->pair->locals[encoder->side].count)
        encode_disputed_if(encoder, "a local is not dereferenceable outside its lifetime",
                           term_and(smt, is_dead, is_local));
}

Lane *encode_attributes(Encoder *encoder, const IrAttributes *attributes, IrType type, Lane *lanes) {
    const Smt *smt = encoder->smt;
    unsigned count = ir_lane_count(type);
    const IrValue *current = encoder->frame->current;
    bool is_metadata = attributes->metadata_range_count || (current && current->op == OP_LOAD);
    for (unsigned lane = 0; ir_attributes_can_poison(attributes) && lane < count; lane++) {
        Term broken =
            term_not(smt, keeps_promises(encoder, attributes, ir_lane_type(type, lane), lanes[lane].value));
        if (is_metadata && encoder->pair->release < IR_SINCE_POISON_METADATA)
            encode_undefined_if(encoder, term_and(smt, broken, term_not(smt, lanes[lane].poison)));
        lanes[lane].poison = term_or(smt, lanes[lane].poison, broken);
    }
    if (ir_attributes_demand_defined(attributes))
        lanes = encode_defined(encoder, lanes, count);
    for (unsigned lane = 0; type.kind == IR_POINTER && lane < count; lane++) {
        Term null = bv_is(smt, pointer_address(encoder->environment, lanes[lane].value), 0);
        demand_dereferenceable(encoder, lanes[lane].value, attributes->dereferenceable, smt->no);
        demand_dereferenceable(encoder, lanes[lane].value, attributes->dereferenceable_or_null, null);
    }
    return lanes;
}

/* A result that is not the `returned` argument is poison. Sets of values are not compared. */
void encode_returned(Encoder *encoder, const IrValue *ret, Lane *result) {
    Smt *smt = encoder->smt;
    const IrFunction *function = encoder->frame->function;
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        const SmtFrame *frame = encoder->frame;
        unsigned marks = frame->call ? call_operand_marks(frame->caller->function, frame->call, ref)
                                     : ir_attributes(argument)->marks;
        if (!(marks & IR_RETURNED) || ret->operands[0] == ref ||
            !ir_type_equal(argument->type, function->result))
            continue;
        const Lane *given = encoder->frame->slots[ref].lanes;
        const Lane *settled = lanes_copy(smt, given, ir_lane_count(argument->type), COPY_SETTLED);
        for (unsigned lane = 0; lane < ir_lane_count(argument->type); lane++) {
            unsigned width = ir_lane_type(argument->type, lane).width;
            Term varies =
                term_or(smt, term_may_vary(smt, given[lane].value), term_may_vary(smt, result[lane].value));

            Term differs = term_differs(smt, bv_slice(smt, settled[lane].value, 0, width),
                                        bv_slice(smt, result[lane].value, 0, width));
            Term broken = term_or(smt, settled[lane].poison, differs);
            if (ir_lane_type(argument->type, lane).kind == IR_POINTER) /* another object may break it too */
                varies =
                    term_or(smt, varies,
                            term_differs(smt, pointer_object_of(encoder->environment, settled[lane].value),
                                         pointer_object_of(encoder->environment, result[lane].value)));
            result[lane].poison =
                term_or(smt, result[lane].poison,
                        encode_freedom(encoder, term_and(smt, term_not(smt, varies), broken),
                                       term_or(smt, varies, broken)));
        }
    }
}
