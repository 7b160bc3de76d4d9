/* Constants, and the instructions that only compute: lane-wise operations and moves of lanes. */
#include "oracle/smt/encoder.h"

Term encode_pick(Encoder *encoder, PickKind kind, const IrValue *site, unsigned lane, IrType scalar) {
    Pick pattern = {
        .side = encoder->side, .lasting = kind == PICK_FREEZE, .origin = kind, .site = site, .lane = lane};
    return bv_resize(encoder->smt, pick_new(encoder->smt, pattern, scalar.width), term_width_of(scalar));
}

/* A new pick of undef, with those fields. */
static Term encode_pick_like(Encoder *encoder, Term matters, Term usual) {
    Pick pattern = {.side = encoder->side, .origin = PICK_UNDEF, .matters = matters, .usual = usual};
    return pick_new(encoder->smt, pattern, term_width(encoder->smt, usual));
}

Term encode_with_bits_of(const Smt *smt, Term value, Term other, Term mask) {
    return mask ? BV(or, BV(and, other, mask), BV(and, value, BV(not, mask))) : other;
}

Term encode_unless_undef(Encoder *encoder, Term is_undef, Term undef_bits, Term value) {
    const Smt *smt = encoder->smt;
    if (is_undef == smt->no)
        return value;
    return term_if(smt, is_undef,
                   encode_with_bits_of(smt, value, encode_pick_like(encoder, is_undef, value), undef_bits),
                   value);
}

static Lane constant_lane(Encoder *encoder, const IrValue *site, unsigned lane, IrLane given) {
    const Smt *smt = encoder->smt;
    IrType type = ir_lane_type(site->type, lane);
    if (type.kind == IR_POINTER)
        given.bits = (IrBits)encoder->pair->null_object << type.width;
    Term value = given.state == LANE_UNDEF ? encode_pick(encoder, PICK_UNDEF, site, lane, type)
                                           : bv_number(smt, given.bits, term_width_of(type));
    return (Lane){value, term_truth(smt, given.state == LANE_POISON), NULL};
}

Lane *encode_leaf(Encoder *encoder, const IrValue *leaf) {
    const Smt *smt = encoder->smt;
    Lane *lanes = ARENA_NEW(smt->arena, Lane, ir_lane_count(leaf->type));
    if (leaf->op == OP_GLOBAL) {
        unsigned object = pair_global_object(encoder->pair, encoder->frame->function, leaf);
        const Environment *environment = encoder->environment;
        lanes[0] = (Lane){
            pointer_to(environment, bv_number(smt, object, OBJECT_BITS), environment->objects[object].base),
            smt->no, NULL};
    }
    for (unsigned lane = 0; leaf->op == OP_CONSTANT && lane < ir_lane_count(leaf->type); lane++)
        lanes[lane] = constant_lane(encoder, leaf, lane, leaf->lanes[lane]);
    return lanes;
}

static void lane_wise(Encoder *encoder, const IrValue *value, IrType type, Lane *const *in, Lane *out) {
    const Smt *smt = encoder->smt;
    unsigned count = ir_lane_count(type);
    for (unsigned lane = 0; lane < count; lane++) {
        Lane operands[3];
        Term poison = smt->no;
        for (unsigned i = 0; i < 3; i++) {
            operands[i] = in[i < value->operand_count ? i : 0][lane];
            poison = term_or(smt, poison, operands[i].poison);
            if (type.kind != IR_POINTER)
                continue;
            poison = term_or(smt, poison,
                             encode_has_secret(encoder, operands[i].value,
                                               secrets_seen_by(encoder->frame->function, value)));
            operands[i].value = pointer_address(encoder->environment, operands[i].value);
        }
        if (type.kind == IR_FLOAT || value->type.kind == IR_FLOAT) {
            out[lane] = encode_float(encoder, value, lane, operands);
            continue;
        }
        out[lane] = encode_integer(encoder, ir_op_underlying(value->op), value, operands);
        out[lane].poison = term_or(smt, poison, out[lane].poison);
        if (ir_ops[value->op].shape == SHAPE_OVERFLOW)
            out[count + lane] = (Lane){
                bv_from_truth(smt, encode_overflow(encoder, value->op, operands[0].value, operands[1].value)),
                poison, NULL};
    }
}

static Lane reduce(Encoder *encoder, const IrValue *value, const Lane *in, unsigned count) {
    Lane so_far = in[0];
    for (unsigned lane = 1; lane < count; lane++) {
        so_far.value =
            encode_integer(encoder, ir_op_underlying(value->op), value, (Lane[]){so_far, in[lane], so_far})
                .value;
        so_far.poison = term_or(encoder->smt, so_far.poison, in[lane].poison);
    }
    return so_far;
}

static void freeze(Encoder *encoder, const IrValue *value, const Lane *in, Lane *out) {
    Smt *smt = encoder->smt;
    unsigned count = ir_lane_count(value->type);
    const Lane *frozen = lanes_copy(smt, in, count, COPY_FROZEN);
    for (unsigned lane = 0; lane < count; lane++) {
        out[lane] = frozen[lane];
        if (frozen[lane].poison != smt->no) {
            Lane anything = {encode_pick(encoder, PICK_FREEZE, value, lane, ir_lane_type(value->type, lane)),
                             smt->no, NULL};
            out[lane] = lane_if(smt, frozen[lane].poison, anything, frozen[lane]);
        }
        out[lane].poison = smt->no;
        if (encoder->side == TARGET)
            VEC_PUSH(smt->arena, &encoder->frozen, (FrozenLane){value, lane, out[lane].value});
    }
}

static void bitcast(Encoder *encoder, IrType from, const Lane *in, IrType to, Lane *out) {
    const Smt *smt = encoder->smt;
    bool big_endian = encoder->frame->function->owner->layout.big_endian;
    unsigned from_count = ir_lane_count(from);
    unsigned to_count = ir_lane_count(to);
    Term whole = NULL;
    for (unsigned i = 0; i < from_count; i++)
        whole = bv_join(smt, whole, in[big_endian ? i : from_count - 1 - i].value);
    for (unsigned lane = 0; lane < to_count; lane++) {
        out[lane] =
            (Lane){bv_slice(smt, whole, to.width * (big_endian ? to_count - 1 - lane : lane), to.width),
                   smt->no, NULL};
        for (unsigned part = lane * to.width / from.width; part * from.width < (lane + 1) * to.width; part++)
            out[lane].poison = term_or(smt, out[lane].poison, in[part].poison);
    }
}

static Term index_is(const Smt *smt, Term index, unsigned lane) {
    return lane <= ir_all_ones(term_width(smt, index)) ? bv_is(smt, index, lane) : smt->no;
}

static Lane checked_by_index(const Smt *smt, Lane lane, const Lane *index, unsigned count) {
    Term in_range = smt->no;
    for (unsigned i = 0; i < count; i++)
        in_range = term_or(smt, in_range, index_is(smt, index->value, i));
    lane.poison = term_or(smt, lane.poison, term_or(smt, index->poison, term_not(smt, in_range)));
    return lane;
}

static Lane shuffled_lane(Encoder *encoder, const IrValue *shuffle, unsigned count, Lane *const *in,
                          unsigned lane) {
    const IrLane *mask = ir_operand(encoder->frame->function, shuffle, 2)->lanes;
    if (mask[lane].state != LANE_DEFINED)
        return constant_lane(
            encoder, shuffle, lane,
            (IrLane){.state = encoder->pair->release < IR_SINCE_POISON_MASK ? LANE_UNDEF : LANE_POISON});
    const Lane *moved = &in[mask[lane].bits / count][mask[lane].bits % count];
    for (unsigned earlier = 0; earlier < lane; earlier++) /* a further copy of a lane is a further use */
        if (ir_lanes_equal(&mask[earlier], &mask[lane], 1))
            return *lanes_copy(encoder->smt, moved, 1, COPY_FOR_USE);
    return *moved;
}

static Lane moved_lane(Encoder *encoder, const IrValue *value, IrType first, Lane *const *in, unsigned lane) {
    const Smt *smt = encoder->smt;
    IrType member = {0};
    unsigned start = 0;
    Lane result = in[0][0];
    switch (value->op) {
    case OP_SELECT:
        result = lane_if(smt, bv_bit(smt, in[0][first.count ? lane : 0].value, 0), in[1][lane], in[2][lane]);
        result.poison = term_or(smt, in[0][first.count ? lane : 0].poison, result.poison);
        return result;
    case OP_EXTRACT_ELEMENT:
        for (unsigned i = 1; i < first.count; i++)
            result = lane_if(smt, index_is(smt, in[1]->value, i), in[0][i], result);
        return checked_by_index(smt, result, in[1], first.count);
    case OP_INSERT_ELEMENT:
        return checked_by_index(smt, lane_if(smt, index_is(smt, in[2]->value, lane), in[1][0], in[0][lane]),
                                in[2], first.count);
    case OP_SHUFFLE:
        return shuffled_lane(encoder, value, first.count, in, lane);
    case OP_EXTRACT_VALUE:
        ir_find_member(first, value->links, value->link_count, &member, &start);
        return in[0][start + lane];
    case OP_INSERT_VALUE:
        ir_find_member(first, value->links, value->link_count, &member, &start);
        return lane >= start && lane < start + ir_lane_count(member) ? in[1][lane - start] : in[0][lane];
    case OP_GEP:
        return encode_gep(encoder, value, in, lane);
    default: /* a bitcast of pointers */
        return in[0][lane];
    }
}

static void make_pointers(Encoder *encoder, IrType type, const Lane *numbers, Lane *out) {
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        Term address = bv_resize(encoder->smt, numbers[lane].value, type.width);
        out[lane] = (Lane){bv_join(encoder->smt, encode_provenance_at(encoder, address), address),
                           numbers[lane].poison, NULL};
        encoder->pointers_taken++;
    }
}

static void stop_at_bound(Encoder *encoder, const Lane *condition) {
    const Smt *smt = encoder->smt;
    Term goes_on = term_or(smt, condition->poison, bv_bit(smt, condition->value, 0));
    encoder->exceeded =
        term_or(smt, encoder->exceeded, term_and(smt, encoder->reached, term_not(smt, goes_on)));
    encoder->reached = term_and(smt, encoder->reached, goes_on);
}

void encode_computation(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out) {
    IrType first = ir_operand(encoder->frame->function, value, 0)->type;
    IrShape shape = ir_ops[value->op].shape;
    for (unsigned lane = 0; value->op == OP_PTRTOINT && lane < ir_lane_count(first); lane++)
        encode_escape(encoder, in[0][lane].value);
    if (value->op == OP_FREEZE)
        freeze(encoder, value, in[0], out);
    else if (value->op == OP_INTTOPTR)
        make_pointers(encoder, value->type, in[0], out);
    else if (value->flags & IR_BOUND)
        stop_at_bound(encoder, in[0]);
    else if (shape <= SHAPE_OVERFLOW)
        lane_wise(encoder, value, first, in, out);
    else if (shape == SHAPE_REDUCE)
        out[0] = reduce(encoder, value, in[0], first.count);
    else if (shape == SHAPE_BITCAST && first.kind != IR_POINTER)
        bitcast(encoder, first, in[0], value->type, out);
    else if (shape == SHAPE_ASSUME)
        encode_undefined_if(
            encoder,
            term_not(encoder->smt, bv_bit(encoder->smt, encode_defined(encoder, in[0], 1)->value, 0)));
    else
        for (unsigned lane = 0; lane < ir_lane_count(value->type); lane++)
            out[lane] = moved_lane(encoder, value, first, in, lane);
}
