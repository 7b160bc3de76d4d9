/* The instructions that access memory: what makes each undefined, and the bytes that it reads or writes. */
#include "oracle/smt/encoder.h"

/* A load is undefined if reading and writing are both ruled out. Does memory(...) have a part in that? */
static bool is_bound_by_effects(const Encoder *encoder) {
    unsigned forbidden = 0;
    for (const SmtFrame *frame = promising_frame(encoder); frame; frame = frame->caller)
        forbidden |= frame->promises.forbidden;
    return forbidden & (IR_READS_ARGUMENTS | IR_READS_OTHER | IR_WRITES_ARGUMENTS | IR_WRITES_OTHER);
}

/* Returns whether the object is a local outside its lifetime, if reading that gives poison. */
static Term check_access(Encoder *encoder, Term pointer, Term size, uint64_t alignment, bool writes) {
    Smt *smt = encoder->smt;
    Term number = pointer_object_of(encoder->environment, pointer);
    SmtObject object = encode_object(encoder, number);
    bool lenient = !writes && encoder->pair->release >= IR_SINCE_POISON_DEAD_LOAD;
    Term excused =
        lenient ? term_and(smt, encode_is_local(smt, number), term_not(smt, object.alive)) : smt->no;
    Term allowed =
        term_and(smt, encode_within(encoder, pointer, size), encode_is_aligned(encoder, pointer, alignment));
    allowed =
        term_and(smt, allowed,
                 term_and(smt, term_or(smt, object.alive, excused), writes ? object.writable : smt->yes));
    Term forbidden = encode_forbidden(encoder, pointer, writes);
    bool may_go_unobserved = !writes && is_bound_by_effects(encoder);
    encode_undefined_if(encoder, term_simplify(smt, term_or(smt, term_not(smt, allowed),
                                                            may_go_unobserved ? smt->no : forbidden)));
    if (may_go_unobserved)
        encode_disputed_if(encoder, "a read that nothing observes breaks memory(...)", forbidden);
    if (!writes)
        encode_read_of_function(encoder, pointer, smt->yes);
    encode_log_access(encoder, pointer, size, writes);
    return excused;
}

static ReadOrigin origin_at(Encoder *encoder, Term pointer, Term is_dead_local) {
    Smt *smt = encoder->smt;
    ReadOrigin origin = {.object = pointer_object_of(encoder->environment, pointer),
                         .address = pointer_address(encoder->environment, pointer),
                         .is_dead_local = is_dead_local};
    for (const SmtFrame *frame = promising_frame(encoder); frame; frame = frame->caller) {
        Term applies = term_simplify(smt, encode_frame_forbids(encoder, frame, pointer, false));
        if (applies != smt->no)
            VEC_PUSH(smt->arena, &origin.write_only,
                     (WriteOnly){.applies = applies, .before_call = frame->before_call});
    }
    encode_uninitialized_reads(encoder, pointer, &origin);
    return origin;
}

static unsigned byte_position(const Encoder *encoder, unsigned length, unsigned significance) {
    return encoder->frame->function->owner->layout.big_endian ? length - 1 - significance : significance;
}

/* A local is given a fixed address unless an instruction looks at one. A target that reads it as a number
 * may find any other. */
static Term hide_fixed_address(Encoder *encoder, Byte byte) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    bool may_show = false;
    for (size_t i = 0; pair->moves_pointers && i < pair->locals[encoder->side].count; i++)
        may_show |= pair->locals[encoder->side].items[i].escapes;
    Term shows =
        may_show && encoder->side == TARGET && (!pair->observes_addresses || pair->observes_alignment_only)
            ? encode_is_local(smt, bv_slice(smt, byte.provenance, 0, OBJECT_BITS))
            : smt->no;
    if (shows == smt->no)
        return byte.bits;
    encode_errs_against_target(encoder, true);
    return term_if(smt, shows, encode_pick(encoder, PICK_FREEZE, NULL, 0, ir_integer(8)), byte.bits);
}

/* A pointer keeps its provenance only if all its bytes have it. What provenance a pointer has that was stored
 * as a number is not settled; it may be that of any object. */
static Lane load_lane(Encoder *encoder, const ReadOrigin *origin, uint64_t offset, IrType type) {
    Smt *smt = encoder->smt;
    unsigned length = (type.width + 7U) / 8;
    Lane lane = {NULL, smt->no, NULL};
    Term provenance = NULL;
    Term intact = smt->yes;
    Term was_number = smt->no;
    Term any_undef = smt->no;
    Term undef_bits = NULL;
    for (unsigned significance = length; significance--;) {
        Byte byte = encode_read_through(encoder, encoder->memory.latest, origin, NULL,
                                        offset + byte_position(encoder, length, significance));
        lane.value =
            bv_join(smt, lane.value, type.kind == IR_POINTER ? byte.bits : hide_fixed_address(encoder, byte));
        any_undef = term_or(smt, any_undef, byte.is_undef);
        undef_bits = bv_join(smt, undef_bits,
                             term_if(smt, byte.is_undef,
                                     byte.undef_bits ? byte.undef_bits : bv_number(smt, UINT8_MAX, 8),
                                     bv_number(smt, 0, 8)));
        lane.poison = term_or(smt, lane.poison, byte.poison);
        provenance = provenance ? provenance : byte.provenance;
        intact = term_and(smt, intact, term_equal(smt, provenance, byte.provenance));
        was_number = term_or(smt, was_number, byte.is_number);
    }
    lane.value = term_simplify(smt, bv_resize(smt, lane.value, type.width));
    if (any_undef != smt->no) { /* one pick serves all the bytes, since that is far easier to guess */
        undef_bits = bv_resize(smt, undef_bits, type.width);
        lane.value = encode_unless_undef(encoder, any_undef, undef_bits, lane.value);
    }
    if (type.kind != IR_POINTER)
        return lane;
    provenance = term_if(smt, intact, provenance, bv_like(smt, provenance, 0));
    was_number = term_and(smt, was_number, term_not(smt, bv_is(smt, lane.value, 0)));
    if (was_number != smt->no)
        provenance = term_if(smt, was_number, encode_provenance_at(encoder, lane.value), provenance);
    if (encoder->pair->null_object)
        provenance =
            term_if(smt, bv_is(smt, lane.value, 0),
                    bv_join(smt, bv_slice(smt, provenance, OBJECT_BITS, PROVENANCE_BITS - OBJECT_BITS),
                            bv_number(smt, encoder->pair->null_object, OBJECT_BITS)),
                    provenance);
    lane.value = bv_join(smt, provenance, lane.value);
    encoder->pointers_taken++;
    return lane;
}

static void store_lane(Encoder *encoder, Byte *bytes, IrType type, Lane lane) {
    Smt *smt = encoder->smt;
    unsigned length = (type.width + 7U) / 8;
    Term provenance = bv_number(smt, 0, PROVENANCE_BITS);
    Term bits = lane.value;
    if (type.width % 8)
        bits = bv_join(smt, encode_unsettled(encoder, "spare bits", &bits, 1, 8 - (type.width % 8U)), bits);
    if (type.kind == IR_POINTER) {
        provenance = pointer_provenance(encoder->environment, lane.value);
        encode_escape(encoder, lane.value);
    }
    for (unsigned significance = 0; significance < length; significance++)
        bytes[byte_position(encoder, length, significance)] =
            (Byte){bv_slice(smt, bits, 8 * significance, 8), lane.poison, provenance,
                   term_truth(smt, type.kind != IR_POINTER), smt->no,     NULL};
}

/* Is it either one value, or all values? */
static bool varies_wholly(Smt *smt, Term value) {
    if (!term_varies(smt, value) || pick_of(smt, value))
        return true;
    return term_kind(smt, value) == Z3_OP_ITE && !term_varies(smt, term_argument(smt, value, 0)) &&
           !term_varies(smt, term_argument(smt, value, 2)) &&
           varies_wholly(smt, term_argument(smt, value, 1));
}

static bool ties_bytes(Smt *smt, const Lane *lanes, unsigned count) {
    for (unsigned lane = 0; lane < count; lane++)
        if (!varies_wholly(smt, lanes[lane].value) || term_varies(smt, lanes[lane].poison))
            return true;
    return false;
}

static void load_or_store(Encoder *encoder, const IrValue *access, Lane *const *in, Lane *out) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    const IrFunction *function = encoder->frame->function;
    bool writes = access->op == OP_STORE;
    IrType type = writes ? ir_operand(function, access, 0)->type : access->type;
    uint64_t size = ir_store_size(&function->owner->layout, type);
    Term pointer = encode_defined(encoder, in[writes], 1)->value;
    if (!size) {
        encode_disputed_if(encoder, "an empty access must be aligned",
                           term_not(smt, encode_is_aligned(encoder, pointer, access->immediate)));
        return;
    }
    Term length = bv_number(smt, size, environment->pointer_width);
    Term dead = check_access(encoder, pointer, length, access->immediate, writes);
    ReadOrigin origin = writes ? (ReadOrigin){0} : origin_at(encoder, pointer, dead);
    Byte *bytes = ARENA_NEW(smt->arena, Byte, size);
    IrPieces pieces = ir_pieces(&function->owner->layout, type, smt->arena);
    for (size_t p = 0; p < pieces.count; p++) {
        IrType scalar = ir_with_count(pieces.items[p].type, 0);
        /* The source is undefined if another type wrote these bits. */
        encode_errs_against_target(encoder, !writes && scalar.width % 8);

        for (unsigned i = 0; i < ir_lane_count(pieces.items[p].type); i++) {
            unsigned lane = pieces.items[p].first_lane + i;
            uint64_t offset = pieces.items[p].offset + ((uint64_t)i * (scalar.width / 8));
            if (writes)
                store_lane(encoder, bytes + offset, scalar, in[0][lane]);
            else
                out[lane] = load_lane(encoder, &origin, offset, scalar);
        }
    }
    if (!writes) { /* each read of what is undef picks afresh */
        memcpy(out, lanes_copy(smt, out, ir_lane_count(type), COPY_FOR_USE),
               ir_lane_count(type) * sizeof *out);
        return;
    }
    for (uint64_t i = 0; i < size; i++)
        bytes[i] = bytes[i].bits ? bytes[i] : encode_undef_byte(encoder); /* padding */
    encode_write(encoder, (Write){.kind = WRITE_BYTES,
                                  .object = pointer_object_of(environment, pointer),
                                  .address = pointer_address(environment, pointer),
                                  .provenance = pointer_provenance(environment, pointer),
                                  .length = length,
                                  .bytes = bytes,
                                  .ties_bytes = ties_bytes(smt, in[0], ir_lane_count(type))});
}

static void transfer(Encoder *encoder, const IrValue *call, Lane *const *in) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    Term length = encode_defined(encoder, in[2], 1)->value;
    Term reached = encoder->reached;
    encoder->reached =
        term_and(smt, reached, term_not(smt, bv_is(smt, length, 0))); /* else nothing happens at all */
    Term to = encode_defined(encoder, in[0], 1)->value;
    if (is_write_back(call)) /* which null may be given for */
        encoder->reached =
            term_and(smt, encoder->reached, term_not(smt, bv_is(smt, pointer_address(environment, to), 0)));
    check_access(encoder, to, length, 1, true);
    Write write = {.kind = call->op == OP_MEMSET ? WRITE_FILL : WRITE_COPY,
                   .object = pointer_object_of(environment, to),
                   .address = pointer_address(environment, to),
                   .provenance = pointer_provenance(environment, to),
                   .length = term_simplify(smt, bv_resize(smt, length, environment->pointer_width))};
    if (call->op == OP_MEMSET) {
        Byte filling = encode_plain_byte(smt, in[1]->value, in[1]->poison);
        write.bytes = ARENA_COPY(smt->arena, Byte, &filling, 1);
        write.ties_bytes = ties_bytes(smt, in[1], 1);
        encode_errs_against_target(encoder, term_varies(smt, filling.bits));
    } else {
        Term from = encode_defined(encoder, in[1], 1)->value;
        write.origin = origin_at(encoder, from, check_access(encoder, from, length, 1, false));
        encode_errs_against_target(encoder, write.origin.is_dead_local !=
                                                smt->no); /* the evaluator cannot replay it */
        Term near = term_or(smt, BV(ult, BV(sub, write.address, write.origin.address), write.length),
                            BV(ult, BV(sub, write.origin.address, write.address), write.length));
        Term overlap = term_and(smt, term_equal(smt, write.object, write.origin.object),
                                term_and(smt, near, term_differs(smt, write.address, write.origin.address)));
        encode_undefined_if(encoder, call->op == OP_MEMCPY ? overlap : smt->no);
    }
    encode_write(encoder, write);
    encoder->reached = reached;
    if (call->flags & IR_IMPLICIT)
        encoder->frame->before_call = encoder->memory.latest;
}

static void change_lifetime(Encoder *encoder, const IrValue *value, Lane *out) {
    const Smt *smt = encoder->smt;
    const IrValue *site = value->op == OP_ALLOCA ? value : ir_operand(encoder->frame->function, value, 0);
    const PairLocal *local = pair_local_at(encoder->pair, encoder->side, site);
    Term object = bv_number(smt, local->object, OBJECT_BITS);
    Term base = encoder->environment->local_bases[local->object];
    Term *alive = &encoder->alive[local->object];
    if (value->op == OP_ALLOCA) {
        out[0] = (Lane){pointer_to(encoder->environment, object, base), smt->no, NULL};
        encoder->local_depths[local->object] = local_depth(local, encoder->frame->depth);
        *alive = term_truth(smt, !local->starts_dead);
    } else {
        *alive = term_if(smt, encoder->reached, term_truth(smt, value->op == OP_LIFETIME_START), *alive);
    }
    if (value->op != OP_LIFETIME_END)
        encode_log_access(encoder, pointer_to(encoder->environment, object, base), NULL, false);
    if (value->op == OP_LIFETIME_START || (value->op == OP_ALLOCA && encoder->frame->depth))
        encode_write(encoder, (Write){.kind = WRITE_UNDEF,
                                      .object = object,
                                      .address = base,
                                      .length = bv_like(smt, base, local->size)});
}

void encode_memory_access(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out) {
    if (value->op == OP_LOAD || value->op == OP_STORE)
        load_or_store(encoder, value, in, out);
    else if (value->op == OP_ALLOCA || ir_ops[value->op].shape == SHAPE_LIFETIME)
        change_lifetime(encoder, value, out);
    else if (value->op == OP_SCOPE)
        encode_log_access(encoder, NULL, NULL, false);
    else
        transfer(encoder, value, in);
}

static void forbid_pointer_at(Encoder *encoder, Term object, Term address, uint64_t offset, Provenance tags) {
    Smt *smt = encoder->smt;
    Byte byte = encode_read(encoder, encoder->memory.latest, object, address, offset);
    Term is_hidden = term_or(smt, byte.poison, encode_is_local(smt, object));
    if (encoder->side == SOURCE) /* the caller may never find what has been allocated since */
        is_hidden = term_or(smt, is_hidden, encode_is_fresh(encoder, object));
    for (unsigned number = 1; encoder->side == SOURCE && number <= encoder->pair->globals.count; number++)
        if (pair_is_private(encoder->pair, number)) /* or be able to read an internal variable */
            is_hidden = term_or(smt, is_hidden, bv_is(smt, object, number));
    encode_undefined_if(encoder, term_and(smt, term_not(smt, is_hidden), bv_has(smt, byte.provenance, tags)));
}

/* The target must keep the promise at any address. The source is undefined where one of its stores shows that
 * it does not. */
void encode_no_pointer_is_left(Encoder *encoder) {
    Smt *smt = encoder->smt;
    const IrFunction *entry = ir_entry(encoder->pair->sides[encoder->side]);
    const Provenance tags = tags_at_depth(TAG_NO_CAPTURE, 0) | TAG_SECRET_ADDRESS;
    bool promised = false;
    for (IrRef ref = 0; ref < entry->argument_count; ref++)
        promised |= ir_attributes(ir_value(entry, ref))->marks & (IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE);
    if (!promised || !encoder->pair->moves_pointers)
        return;
    encoder->reached = term_or(smt, encoder->returned, encoder->unwound);
    unsigned width = encoder->environment->pointer_width;
    if (encoder->side == TARGET)
        forbid_pointer_at(encoder, encode_pick(encoder, PICK_PROBE, NULL, 0, ir_integer(OBJECT_BITS)),
                          encode_pick(encoder, PICK_PROBE, NULL, 0, ir_integer(width)), 0, tags);
    for (const Write *write = encoder->memory.latest; encoder->side == SOURCE && write;
         write = write->earlier)
        for (uint64_t i = 0; write->kind == WRITE_BYTES && i < term_bits(smt, write->length); i += width / 8)
            if (write->bytes[i].is_number == smt->no)
                forbid_pointer_at(encoder, write->object, write->address, i, tags);
}
