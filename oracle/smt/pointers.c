/* Objects, bounds and pointer arithmetic. */
#include "oracle/smt/encoder.h"

static SmtObject object_if(const Smt *smt, Term condition, SmtObject yes, SmtObject no) {
    return (SmtObject){term_if(smt, condition, yes.base, no.base), term_if(smt, condition, yes.size, no.size),
                       term_if(smt, condition, yes.alive, no.alive),
                       term_if(smt, condition, yes.writable, no.writable),
                       term_if(smt, condition, yes.first_size, no.first_size)};
}

static Term is_object(Smt *smt, Term object, unsigned number) {
    return term_simplify(smt, bv_is(smt, object, number));
}

SmtObject encode_object(Encoder *encoder, Term object) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    SmtObject result = environment->objects[OBJECT_NONE];
    for (unsigned number = 1; number < environment->object_count; number++) {
        SmtObject known = environment->objects[number];
        known.alive = encoder->alive[number];
        result = object_if(smt, is_object(smt, object, number), known, result);
    }
    for (size_t i = 0; i < encoder->pair->locals[encoder->side].count; i++) {
        const PairLocal *local = &encoder->pair->locals[encoder->side].items[i];
        Term size = bv_number(smt, local->size, environment->pointer_width);
        SmtObject known = {environment->local_bases[local->object], size, encoder->alive[local->object],
                           smt->yes, size};
        result = object_if(smt, is_object(smt, object, local->object), known, result);
    }
    return result;
}

/* A local may lie at any address that its own alignment allows. Unless addresses are seen, it is given one
 * fixed address, and no pointer into it can be known to be more aligned than the local is. */
Term encode_is_aligned(Encoder *encoder, Term pointer, uint64_t alignment) {
    Smt *smt = encoder->smt;
    if (alignment <= 1)
        return smt->yes;
    Term aligned = bv_is(smt, bv_slice(smt, pointer, 0, ir_bit_length(alignment) - 1), 0);
    const Pair *pair = encoder->pair;
    bool is_fixed =
        !pair->observes_addresses || (pair->observes_alignment_only && alignment >> ALIGNMENT_BITS > 1);
    for (size_t i = 0; is_fixed && i < pair->locals[encoder->side].count; i++) {
        const PairLocal *local = &pair->locals[encoder->side].items[i];
        if (local->alignment >= alignment)
            continue;
        Term strays = is_object(smt, pointer_object_of(encoder->environment, pointer), local->object);
        bool may_have_been_seen =
            pair->observes_addresses || (local->escapes && (pair->has_unknown_calls || pair->moves_pointers));
        aligned =
            term_and(smt, aligned,
                     term_not(smt, may_have_been_seen ? encode_freedom(encoder, smt->no, strays) : strays));
    }
    return aligned;
}

/* Do `size` bytes from the pointer on lie within its object? */
Term encode_within(Encoder *encoder, Term pointer, Term size) {
    const Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    SmtObject object = encode_object(encoder, pointer_object_of(environment, pointer));
    unsigned wide = (term_width(smt, size) > environment->pointer_width ? term_width(smt, size)
                                                                        : environment->pointer_width) +
                    1;
    Term offset = bv_resize(smt, BV(sub, pointer_address(environment, pointer), object.base), wide);
    return BV(ule, BV(add, offset, bv_resize(smt, size, wide)),
              bv_resize(smt, term_if(smt, encoder->has_grown, object.size, object.first_size), wide));
}

void encode_read_of_function(Encoder *encoder, Term pointer, Term condition) {
    Smt *smt = encoder->smt;
    Term object = pointer_object_of(encoder->environment, pointer);
    for (unsigned number = 1; number <= encoder->pair->globals.count; number++)
        if (pair_is_function(encoder->pair, number))
            encode_disputed_if(encoder, string_format(smt->arena, "function %u cannot be read", number),
                               term_and(smt, condition, is_object(smt, object, number)));
}

/* It may be that of any object. */
Term encode_provenance_at(Encoder *encoder, Term address) {
    return bv_resize(encoder->smt, encode_unsettled(encoder, "object at", &address, 1, OBJECT_BITS),
                     PROVENANCE_BITS);
}

Term encode_has_tag(const Encoder *encoder, Term pointer, unsigned tag, unsigned depth) {
    return bv_has(encoder->smt, pointer_provenance(encoder->environment, pointer), tags_at_depth(tag, depth));
}

Term encode_has_secret(Encoder *encoder, Term pointer, Provenance tags) {
    Smt *smt = encoder->smt;
    Term has = encoder->side == TARGET
                   ? term_simplify(smt, bv_has(smt, pointer_provenance(encoder->environment, pointer), tags))
                   : smt->no;
    return encode_freedom(encoder, smt->no,
                          has); /* what is learned may not depend on the address after all */
}

/* One of the caller's objects, to which no argument leads, may be one that a callee has just allocated. */
Term encode_is_fresh(Encoder *encoder, Term object) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    if (!encoder->pair->has_unknown_calls)
        return smt->no;
    Term may_be = term_and(smt, BV(ugt, object, bv_like(smt, object, encoder->pair->globals.count)),
                           term_not(smt, encode_is_local(smt, object)));
    for (unsigned lane = 0; lane < encoder->pair->lane_count; lane++)
        if (encoder->pair->lane_types[lane].kind == IR_POINTER)
            may_be =
                term_and(smt, may_be,
                         term_differs(smt, object,
                                      pointer_object_of(environment, environment->arguments[lane].value)));
    return encode_exception(encoder, term_simplify(smt, may_be), "is fresh", object);
}

/* A copy that inttoptr or a callee has made of an argument is still based on it, but has no tag. */
static Term is_based_on_argument(Encoder *encoder, const SmtFrame *frame, Term pointer) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    Term tagged = encode_has_tag(encoder, pointer, TAG_ARGUMENT, frame->depth);
    bool tells_apart = (frame->promises.forbidden ^ (frame->promises.forbidden / IR_READS_OTHER)) &
                       (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS);
    if (!tells_apart || !(pair->has_inttoptr || pair->has_unknown_calls))
        return tagged;
    Term object = pointer_object_of(encoder->environment, pointer);
    Term may_be = smt->no;
    for (IrRef ref = 0; ref < frame->function->argument_count; ref++)
        if (ir_value(frame->function, ref)->type.kind == IR_POINTER && frame->slots[ref].lanes)
            may_be =
                term_or(smt, may_be,
                        term_equal(smt, object,
                                   pointer_object_of(
                                       encoder->environment,
                                       lanes_copy(smt, frame->slots[ref].lanes, 1, COPY_SETTLED)->value)));
    bool is_global = term_is_constant(smt, object);
    return term_or(
        smt, tagged,
        encode_exception(encoder, is_global ? smt->no : may_be, "is a copy of an argument", object));
}

Term encode_unless_constant(Encoder *encoder, Term condition, Term object) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    if (condition == smt->no)
        return condition;
    Term is_read_only = term_not(smt, encode_object(encoder, object).writable);
    condition = term_and(smt, condition,
                         term_not(smt, encode_exception(encoder, is_read_only, "is a constant", object)));
    for (unsigned number = 1; number <= pair->globals.count; number++)
        if (pair->globals.items[number - 1].constant)
            condition = term_and(smt, condition, term_not(smt, is_object(smt, object, number)));
    return condition;
}

Term encode_frame_forbids(Encoder *encoder, const SmtFrame *frame, Term pointer, bool writes) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    Term object = pointer_object_of(encoder->environment, pointer);
    Term ruled_out = term_if(
        smt, is_based_on_argument(encoder, frame, pointer),
        term_truth(smt, frame->promises.forbidden & (writes ? IR_WRITES_ARGUMENTS : IR_READS_ARGUMENTS)),
        term_truth(smt, frame->promises.forbidden & (writes ? IR_WRITES_OTHER : IR_READS_OTHER)));
    /* A function's own locals, and constants, are not memory in the attribute's sense. Nor is what it
     * allocates, which looks like any other object here. */
    ruled_out = pair->has_allocations ? encode_freedom(encoder, smt->no, ruled_out) : ruled_out;
    if (ruled_out != smt->no && (encoder->side == SOURCE || !frame->depth))
        ruled_out = term_and(smt, ruled_out, term_not(smt, encode_is_fresh(encoder, object)));
    ruled_out = encode_unless_constant(encoder, ruled_out, object);
    for (size_t i = 0; i < pair->locals[encoder->side].count; i++) {
        unsigned number = pair->locals[encoder->side].items[i].object;
        if (frame->current && frame->current->flags & IR_TAIL &&
            encoder->local_depths[number] == frame->depth)
            ruled_out =
                term_or(smt, ruled_out, is_object(smt, object, number)); /* a tail call may not touch them */
        else if (ruled_out != smt->no && encoder->local_depths[number] >= frame->depth)
            ruled_out = term_and(smt, ruled_out, term_not(smt, is_object(smt, object, number)));
    }
    return term_or(smt, ruled_out,
                   encode_has_tag(encoder, pointer, writes ? TAG_NO_WRITE : TAG_NO_READ, frame->depth));
}

Term encode_forbidden(Encoder *encoder, Term pointer, bool writes) {
    Smt *smt = encoder->smt;
    Term forbidden = smt->no;
    for (const SmtFrame *frame = promising_frame(encoder); frame; frame = frame->caller)
        forbidden =
            term_or(smt, forbidden,
                    term_and(smt, encode_frame_forbids(encoder, frame, pointer, true),
                             writes ? smt->yes : encode_frame_forbids(encoder, frame, pointer, false)));
    return forbidden;
}

/* A getelementptr, part of the way through its indices. */
typedef struct {
    Term address, offset, poison;
    Term has_nonzero_index, strayed;
    SmtObject object;
} Walk;

static Term out_of_bounds(const Smt *smt, const Walk *walk) {
    return BV(ugt, BV(sub, walk->address, walk->object.base), walk->object.size);
}

static void take_step(Encoder *encoder, Walk *walk, IrFlags flags, Term index, uint64_t stride) {
    Smt *smt = encoder->smt;
    unsigned width = encoder->environment->pointer_width;
    unsigned wide =
        (term_width(smt, index) > width ? term_width(smt, index) : width) + ir_bit_length(stride) + 1;
    Term cut = bv_resize_signed(smt, index, width);
    Term step = term_simplify(smt, BV(mul, cut, bv_like(smt, cut, stride)));
    if (bv_is(smt, step, 0) == smt->yes && term_is_constant(smt, index) && !term_bits(smt, index))
        return;
    Term next = BV(add, walk->address, step);
    Term broken = smt->no;
    if (flags & (IR_NUSW | IR_INBOUNDS)) {
        Term exact = BV(mul, bv_resize_signed(smt, index, wide), bv_number(smt, stride, wide));
        broken = term_or(smt, term_differs(smt, exact, bv_resize_signed(smt, step, wide)),
                         encode_overflow(encoder, OP_SADD_OVERFLOW, walk->offset, step));
        broken =
            term_or(smt, broken, term_differs(smt, bv_is_negative(smt, step), BV(ult, next, walk->address)));
    }
    if (flags & IR_NUW) {
        Term exact = BV(mul, bv_resize(smt, term_width(smt, index) > width ? index : cut, wide),
                        bv_number(smt, stride, wide));
        broken = term_or(
            smt, broken,
            term_or(smt, term_differs(smt, exact, bv_resize(smt, step, wide)), BV(ult, next, walk->address)));
    }
    if (!stride && term_width(smt, index) > width) { /* there is no product to show the lost bits */
        unsigned own = term_width(smt, index);
        if (flags & (IR_NUSW | IR_INBOUNDS))
            broken = term_or(smt, broken, term_differs(smt, index, bv_resize_signed(smt, cut, own)));
        if (flags & IR_NUW)
            broken = term_or(smt, broken, term_differs(smt, index, bv_resize(smt, cut, own)));
    }
    walk->poison = term_or(smt, walk->poison, broken);
    walk->offset = BV(add, walk->offset, step);
    walk->address = next;
    walk->has_nonzero_index = term_or(smt, walk->has_nonzero_index, term_not(smt, bv_is(smt, index, 0)));
    walk->strayed = term_or(smt, walk->strayed, out_of_bounds(smt, walk));
}

Lane encode_gep(Encoder *encoder, const IrValue *gep, Lane *const *in, unsigned lane) {
    const Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    const IrFunction *function = encoder->frame->function;
    const IrLayout *layout = &function->owner->layout;
    Lane base = in[0][ir_operand(function, gep, 0)->type.count ? lane : 0];
    Walk walk = {.address = pointer_address(environment, base.value),
                 .offset = bv_number(smt, 0, environment->pointer_width),
                 .poison = base.poison,
                 .has_nonzero_index = smt->no,
                 .object = encode_object(encoder, pointer_object_of(environment, base.value))};
    walk.strayed = out_of_bounds(smt, &walk);
    IrType stepped = *gep->element;
    for (unsigned i = 1; i < gep->operand_count; i++) {
        const IrValue *operand = ir_operand(function, gep, i);
        Lane index = in[i][operand->type.count ? lane : 0];
        walk.poison = term_or(smt, walk.poison, index.poison);
        if (i > 1 && stepped.kind == IR_STRUCT) {
            unsigned field = (unsigned)operand->lanes[0].bits;
            take_step(encoder, &walk, gep->flags,
                      bv_like(smt, walk.address, ir_member_offset(layout, stepped, field)), 1);
            walk.has_nonzero_index = term_or(smt, walk.has_nonzero_index, term_truth(smt, field));
            stepped = stepped.members[field];
        } else {
            stepped = i > 1 ? ir_member(stepped, 0) : stepped;
            take_step(encoder, &walk, gep->flags, index.value, ir_allocation_size(layout, stepped));
        }
    }
    if (encoder->pair->release < IR_SINCE_FREE_ZERO_GEP) /* null is in bounds of itself */
        walk.has_nonzero_index =
            term_or(smt, walk.has_nonzero_index, term_not(smt, bv_is(smt, walk.address, 0)));
    if (gep->flags & IR_INBOUNDS)
        walk.poison = term_or(smt, walk.poison, term_and(smt, walk.has_nonzero_index, walk.strayed));
    return (Lane){bv_join(smt, pointer_provenance(environment, base.value), walk.address), walk.poison, NULL};
}
