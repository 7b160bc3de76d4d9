/* Memory is a list of writes, each under the condition that it happens. A read looks back through them. */
#include "oracle/smt/encoder.h"

struct Write {
    const Write *earlier;
    enum { WRITE_BYTES, WRITE_FILL, WRITE_COPY, WRITE_UNDEF, WRITE_BY_CALLEE } kind;
    Term happens, object, address, length;
    const Byte *bytes;
    Term from_object, from_address;
    Term from_dead_local; /* so what is copied is poison */
    const SmtEvent *event;
};

static void add_write(Encoder *encoder, Write write) {
    write.earlier = encoder->memory.latest;
    write.happens = encoder->reached;
    encoder->memory.latest = ARENA_COPY(encoder->smt->arena, Write, &write, 1);
}

static Byte byte_if(const Smt *smt, Term condition, Byte yes, Byte no) {
    return (Byte){term_if(smt, condition, yes.bits, no.bits), term_if(smt, condition, yes.poison, no.poison),
                  term_if(smt, condition, yes.provenance, no.provenance)};
}

static Byte plain_byte(const Smt *smt, Term bits, Term poison) {
    return (Byte){bits, poison, bv_number(smt, 0, PROVENANCE_BITS)};
}

static Byte undef_byte(Encoder *encoder) {
    return plain_byte(encoder->smt, encode_pick(encoder, PICK_UNDEF, NULL, 0, ir_integer(8)),
                      encoder->smt->no);
}

static Term plus(Smt *smt, Term address, uint64_t offset) {
    if (term_is_constant(smt, address))
        return bv_like(smt, address, term_bits(smt, address) + offset);
    return offset ? BV(add, address, bv_like(smt, address, offset)) : address;
}

/* The numbers of locals are those with the highest bit set. */
static Term is_local(Smt *smt, Term object) {
    return term_simplify(smt, bv_is_negative(smt, object));
}

static Byte constant_byte(Encoder *encoder, IrLane lane) {
    const Smt *smt = encoder->smt;
    return lane.state == LANE_UNDEF
               ? undef_byte(encoder)
               : plain_byte(smt, bv_number(smt, lane.bits, 8), term_truth(smt, lane.state == LANE_POISON));
}

static Byte initial_byte(Encoder *encoder, Term object, Term address) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    Term local = is_local(smt, object);
    if (local == smt->yes)
        return undef_byte(encoder);
    Byte byte = environment_byte(encoder->environment, NULL, object, term_simplify(smt, address)).byte;
    for (unsigned number = 1; number <= pair->globals.count; number++) {
        const PairGlobal *global = &pair->globals.items[number - 1];
        Term here = global->bytes[encoder->side] && global->size
                        ? term_simplify(smt, bv_is(smt, object, number))
                        : smt->no;
        if (here == smt->no)
            continue;
        Term offset = term_simplify(smt, BV(sub, address, encoder->environment->objects[number].base));
        Byte known = constant_byte(encoder, global->bytes[encoder->side][0]);
        for (uint64_t i = 1; i < global->size; i++)
            if (bv_is(smt, offset, i) != smt->no)
                known = byte_if(smt, bv_is(smt, offset, i),
                                constant_byte(encoder, global->bytes[encoder->side][i]), known);
        byte = byte_if(smt, here, known, byte);
    }
    return local == smt->no ? byte : byte_if(smt, local, undef_byte(encoder), byte);
}

Term encode_is_public(Encoder *encoder, const MemoryState *memory, Term object) {
    Smt *smt = encoder->smt;
    Term public = term_not(smt, is_local(smt, object));
    for (unsigned i = 0; i < COUNT_OF(memory->escaped); i++)
        if (memory->escaped[i])
            public = term_or(smt, public,
                             term_and(smt, memory->escaped[i],
                                      term_simplify(smt, bv_is(smt, object, OBJECT_FIRST_LOCAL + i))));
    return public;
}

void encode_escape(Encoder *encoder, Term pointer) {
    Smt *smt = encoder->smt;
    for (size_t i = 0; i < encoder->pair->locals[encoder->side].count; i++) {
        unsigned number = encoder->pair->locals[encoder->side].items[i].object;
        Term *escaped = &encoder->memory.escaped[number - OBJECT_FIRST_LOCAL];
        Term now = term_and(
            smt, encoder->reached,
            term_simplify(smt, bv_is(smt, pointer_object_of(encoder->environment, pointer), number)));
        *escaped = term_or(smt, *escaped ? *escaped : smt->no, now);
    }
}

void encode_callee_writes(Encoder *encoder, const SmtEvent *event) {
    add_write(encoder,
              (Write){.kind = WRITE_BY_CALLEE, .event = ARENA_COPY(encoder->smt->arena, SmtEvent, event, 1)});
}

/* Whether the callee writes the byte, and what. */
static Term written_by_callee(Encoder *encoder, const SmtEvent *event, Term object, Term address,
                              Byte *byte) {
    Smt *smt = encoder->smt;
    Term reaches = smt->no;
    if (!(event->promises.forbidden & IR_WRITES_OTHER))
        reaches = term_and(smt, bv_has(smt, event->call.behaviour, DOES_WRITE_OTHER),
                           encode_is_public(encoder, event->memory, object));
    for (size_t i = 0; i < event->written_objects.count; i++)
        reaches = term_or(smt, reaches,
                          term_simplify(smt, term_equal(smt, object, event->written_objects.items[i])));
    if (reaches == smt->no)
        return reaches;
    ByteQuestion question =
        environment_byte(encoder->environment, event->call.number, object, term_simplify(smt, address));
    *byte = question.byte;
    Term pointee = bv_slice(smt, byte->provenance, 0, OBJECT_BITS);
    Term known = encode_is_public(encoder, event->memory, pointee);
    for (size_t i = 0; i < event->read_objects.count; i++)
        known = term_or(smt, known, term_equal(smt, pointee, event->read_objects.items[i]));
    byte->provenance = term_if(smt, known, byte->provenance, bv_like(smt, byte->provenance, 0));
    return term_and(smt, term_and(smt, reaches, question.present), encode_object(encoder, object).writable);
}

/* Whether the write covers the byte, and with what. */
static Term written_by(Encoder *encoder, const Write *write, Term object, Term address, uint64_t offset,
                       Byte *byte) {
    Smt *smt = encoder->smt;
    if (write->kind == WRITE_BY_CALLEE)
        return written_by_callee(encoder, write->event, object, plus(smt, address, offset), byte);
    Term same_object = term_simplify(smt, term_equal(smt, object, write->object));
    if (same_object == smt->no)
        return same_object;
    Term index = plus(smt, term_simplify(smt, BV(sub, address, write->address)), offset);
    Term covered = BV(ult, index, write->length);
    if (term_is_constant(smt, index) && term_is_constant(smt, write->length))
        covered = term_truth(smt, term_bits(smt, index) < term_bits(smt, write->length));
    if (covered == smt->no)
        return covered;
    if (write->kind == WRITE_COPY) {
        *byte =
            encode_read(encoder, write->earlier, write->from_object, BV(add, write->from_address, index), 0);
        byte->poison = term_or(smt, byte->poison, write->from_dead_local);
    } else {
        *byte = write->kind == WRITE_UNDEF ? undef_byte(encoder) : write->bytes[0];
    }
    for (unsigned i = 1; write->kind == WRITE_BYTES && i < term_bits(smt, write->length); i++)
        *byte = byte_if(smt, bv_is(smt, index, i), write->bytes[i], *byte);
    return term_and(smt, same_object, covered);
}

Byte encode_read(Encoder *encoder, const Write *latest, Term object, Term address, uint64_t offset) {
    enum { READS_PER_UNIT_OF_WORK = 8 };
    Smt *smt = encoder->smt;
    Terms conditions = {0};
    VEC(Byte) bytes = {0};
    Byte byte = {0};
    size_t passed = 0;
    const Write *write = latest;
    for (; write && !encoder->too_large; write = write->earlier) {
        encoder->work += ++passed % READS_PER_UNIT_OF_WORK == 0 || write->kind == WRITE_COPY;
        encoder->too_large |= encoder->work > SMT_MAX_WORK;
        Term happens = encoder->frame && write->happens == encoder->reached ? smt->yes : write->happens;
        Term condition = term_and(smt, happens, written_by(encoder, write, object, address, offset, &byte));
        if (condition == smt->yes)
            break;
        if (condition != smt->no) {
            VEC_PUSH(smt->arena, &conditions, condition);
            VEC_PUSH(smt->arena, &bytes, byte);
        }
    }
    if (!write || encoder->too_large)
        byte = initial_byte(encoder, object, plus(smt, address, offset));
    for (size_t i = bytes.count; i--;)
        byte = byte_if(smt, conditions.items[i], bytes.items[i], byte);
    return byte;
}

/* Returns whether the object is a local outside its lifetime, if reading that gives poison. */
static Term check_access(Encoder *encoder, Term pointer, Term size, uint64_t alignment, bool writes) {
    Smt *smt = encoder->smt;
    Term number = pointer_object_of(encoder->environment, pointer);
    SmtObject object = encode_object(encoder, number);
    bool lenient = !writes && encoder->pair->release >= IR_SINCE_POISON_DEAD_LOAD;
    Term excused = lenient ? term_and(smt, is_local(smt, number), term_not(smt, object.alive)) : smt->no;
    Term allowed =
        term_and(smt, encode_within(encoder, pointer, size), encode_is_aligned(encoder, pointer, alignment));
    allowed =
        term_and(smt, allowed,
                 term_and(smt, term_or(smt, object.alive, excused), writes ? object.writable : smt->yes));
    encode_undefined_if(encoder, term_simplify(smt, term_or(smt, term_not(smt, allowed),
                                                            encode_forbidden(encoder, pointer, writes))));
    return excused;
}

static unsigned byte_position(const Encoder *encoder, unsigned length, unsigned significance) {
    return encoder->frame->function->owner->layout.big_endian ? length - 1 - significance : significance;
}

/* A pointer keeps its provenance only if all its bytes have it. */
static Lane load_lane(Encoder *encoder, Term pointer, uint64_t offset, IrType type) {
    Smt *smt = encoder->smt;
    unsigned length = (type.width + 7U) / 8;
    Lane lane = {NULL, smt->no, NULL};
    Term provenance = NULL;
    Term intact = smt->yes;
    for (unsigned significance = length; significance--;) {
        Byte byte =
            encode_read(encoder, encoder->memory.latest, pointer_object_of(encoder->environment, pointer),
                        pointer_address(encoder->environment, pointer),
                        offset + byte_position(encoder, length, significance));
        lane.value = bv_join(smt, lane.value, byte.bits);
        lane.poison = term_or(smt, lane.poison, byte.poison);
        provenance = provenance ? provenance : byte.provenance;
        intact = term_and(smt, intact, term_equal(smt, provenance, byte.provenance));
    }
    lane.value = term_simplify(smt, bv_resize(smt, lane.value, type.width));
    if (type.kind == IR_POINTER) {
        lane.value = bv_join(smt, term_if(smt, intact, provenance, bv_like(smt, provenance, 0)), lane.value);
        encoder->pointers_taken++;
    }
    return lane;
}

static void store_lane(Encoder *encoder, Term pointer, Byte *bytes, IrType type, Lane lane) {
    Smt *smt = encoder->smt;
    unsigned length = (type.width + 7U) / 8;
    Term provenance = bv_number(smt, 0, PROVENANCE_BITS);
    Term bits = lane.value;
    if (type.width % 8)
        bits =
            bv_join(smt, encode_pick(encoder, PICK_UNDEF, NULL, 0, ir_integer(8 - (type.width % 8U))), bits);
    if (type.kind == IR_POINTER) {
        provenance = pointer_provenance(encoder->environment, lane.value);
        Term leaves = term_not(
            smt, term_or(smt, lane.poison, is_local(smt, pointer_object_of(encoder->environment, pointer))));
        encode_undefined_if(encoder,
                            term_and(smt, leaves, encode_has_tag(encoder, lane.value, TAG_NO_CAPTURE, 0)));
        encode_escape(encoder, lane.value);
    }
    for (unsigned significance = 0; significance < length; significance++)
        bytes[byte_position(encoder, length, significance)] =
            (Byte){bv_slice(smt, bits, 8 * significance, 8), lane.poison, provenance};
}

static void load_or_store(Encoder *encoder, const IrValue *access, Lane *const *in, Lane *out) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    const IrFunction *function = encoder->frame->function;
    bool writes = access->op == OP_STORE;
    IrType type = writes ? ir_operand(function, access, 0)->type : access->type;
    uint64_t size = ir_store_size(&function->owner->layout, type);
    Term pointer = encode_defined(encoder, in[writes], 1)->value;
    if (!size)
        return;
    Term length = bv_number(smt, size, environment->pointer_width);
    Term dead = check_access(encoder, pointer, length, access->immediate, writes);
    Byte *bytes = ARENA_NEW(smt->arena, Byte, size);
    IrPieces pieces = ir_pieces(&function->owner->layout, type, smt->arena);
    for (size_t p = 0; p < pieces.count; p++) {
        IrType scalar = ir_with_count(pieces.items[p].type, 0);
        encoder->approximate |= scalar.width % 8 != 0;
        for (unsigned i = 0; i < ir_lane_count(pieces.items[p].type); i++) {
            unsigned lane = pieces.items[p].first_lane + i;
            uint64_t offset = pieces.items[p].offset + ((uint64_t)i * (scalar.width / 8));
            if (writes) {
                store_lane(encoder, pointer, bytes + offset, scalar, in[0][lane]);
            } else {
                out[lane] = load_lane(encoder, pointer, offset, scalar);
                out[lane].poison = term_or(smt, out[lane].poison, dead);
            }
        }
    }
    if (!writes) { /* each read of what is undef picks afresh */
        memcpy(out, lanes_copy(smt, out, ir_lane_count(type), COPY_FOR_USE),
               ir_lane_count(type) * sizeof *out);
        return;
    }
    for (uint64_t i = 0; i < size; i++)
        bytes[i] = bytes[i].bits ? bytes[i] : undef_byte(encoder); /* padding */
    add_write(encoder, (Write){.kind = WRITE_BYTES,
                               .object = pointer_object_of(environment, pointer),
                               .address = pointer_address(environment, pointer),
                               .length = length,
                               .bytes = bytes});
}

static void transfer(Encoder *encoder, const IrValue *call, Lane *const *in) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    Term length = encode_defined(encoder, in[2], 1)->value;
    Term reached = encoder->reached;
    encoder->reached =
        term_and(smt, reached, term_not(smt, bv_is(smt, length, 0))); /* else nothing happens at all */
    Term to = encode_defined(encoder, in[0], 1)->value;
    check_access(encoder, to, length, 1, true);
    Write write = {.kind = call->op == OP_MEMSET ? WRITE_FILL : WRITE_COPY,
                   .object = pointer_object_of(environment, to),
                   .address = pointer_address(environment, to),
                   .length = term_simplify(smt, bv_resize(smt, length, environment->pointer_width))};
    if (call->op == OP_MEMSET) {
        Byte filling = plain_byte(smt, in[1]->value, in[1]->poison);
        write.bytes = ARENA_COPY(smt->arena, Byte, &filling, 1);
        encoder->approximate |= term_varies(smt, filling.bits);
    } else {
        Term from = encode_defined(encoder, in[1], 1)->value;
        write.from_dead_local = check_access(encoder, from, length, 1, false);
        encoder->approximate |= write.from_dead_local != smt->no; /* the evaluator cannot replay it */
        write.from_object = pointer_object_of(environment, from);
        write.from_address = pointer_address(environment, from);
        Term near = term_or(smt, BV(ult, BV(sub, write.address, write.from_address), write.length),
                            BV(ult, BV(sub, write.from_address, write.address), write.length));
        Term overlap = term_and(smt, term_equal(smt, write.object, write.from_object),
                                term_and(smt, near, term_differs(smt, write.address, write.from_address)));
        encode_undefined_if(encoder, call->op == OP_MEMCPY ? overlap : smt->no);
    }
    add_write(encoder, write);
    encoder->reached = reached;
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
        encoder->local_depths[local->object] = encoder->frame->depth;
        *alive = term_truth(smt, !local->starts_dead);
    } else {
        *alive = term_if(smt, encoder->reached, term_truth(smt, value->op == OP_LIFETIME_START), *alive);
    }
    if (value->op == OP_LIFETIME_START || (value->op == OP_ALLOCA && encoder->frame->depth))
        add_write(encoder, (Write){.kind = WRITE_UNDEF,
                                   .object = object,
                                   .address = base,
                                   .length = bv_like(smt, base, local->size)});
}

void encode_memory_access(Encoder *encoder, const IrValue *value, Lane *const *in, Lane *out) {
    if (value->op == OP_LOAD || value->op == OP_STORE)
        load_or_store(encoder, value, in, out);
    else if (value->op == OP_ALLOCA || ir_ops[value->op].shape == SHAPE_LIFETIME)
        change_lifetime(encoder, value, out);
    else
        transfer(encoder, value, in);
}
