/* Memory is a list of writes, each under the condition that it happens. A read looks back through them. */
#include "oracle/smt/encoder.h"

void encode_write(Encoder *encoder, Write write) {
    write.earlier = encoder->memory.latest;
    write.happens = encoder->reached;
    encoder->memory.latest = ARENA_COPY(encoder->smt->arena, Write, &write, 1);
}

static Byte byte_if(const Smt *smt, Term condition, Byte yes, Byte no) {
    Term undef_bits = yes.undef_bits ? yes.undef_bits : no.undef_bits;
    return (Byte){term_if(smt, condition, yes.bits, no.bits),
                  term_if(smt, condition, yes.poison, no.poison),
                  term_if(smt, condition, yes.provenance, no.provenance),
                  term_if(smt, condition, yes.is_number, no.is_number),
                  term_if(smt, condition, yes.is_undef, no.is_undef),
                  yes.undef_bits && no.undef_bits ? term_if(smt, condition, yes.undef_bits, no.undef_bits)
                                                  : undef_bits};
}

Byte encode_plain_byte(const Smt *smt, Term bits, Term poison) {
    return (Byte){bits, poison, bv_number(smt, 0, PROVENANCE_BITS), smt->yes, smt->no, NULL};
}

Byte encode_undef_byte(Encoder *encoder) {
    Byte byte = encode_plain_byte(encoder->smt, encode_pick(encoder, PICK_UNDEF, NULL, 0, ir_integer(8)),
                                  encoder->smt->no);
    byte.is_number = encoder->smt->no;
    return byte;
}

static Term plus(Smt *smt, Term address, uint64_t offset) {
    if (term_is_constant(smt, address))
        return bv_like(smt, address, term_bits(smt, address) + offset);
    return offset ? BV(add, address, bv_like(smt, address, offset)) : address;
}

/* The numbers of locals are those with the highest bit set. */
Term encode_is_local(Smt *smt, Term object) {
    return term_simplify(smt, bv_is_negative(smt, object));
}

static Byte constant_byte(Encoder *encoder, IrLane lane) {
    const Smt *smt = encoder->smt;
    return lane.state == LANE_UNDEF ? encode_undef_byte(encoder)
                                    : encode_plain_byte(smt, bv_number(smt, lane.bits, 8),
                                                        term_truth(smt, lane.state == LANE_POISON));
}

/* The byte of a constant at `offset`, which is `plain` unless it is part of an address. */
static Byte with_addresses(Encoder *encoder, const PairGlobal *global, Term offset, Byte plain) {
    Smt *smt = encoder->smt;
    unsigned length = encoder->environment->pointer_width / 8;
    bool big_endian = encoder->pair->sides[SOURCE]->layout.big_endian;
    for (size_t i = 0; i < global->pointers[encoder->side].count; i++) {
        PairAddress held = global->pointers[encoder->side].items[i];
        Term address = plus(smt, encoder->environment->objects[held.object].base, held.addend);
        for (unsigned position = 0; position < length; position++) {
            Byte part = {bv_slice(smt, address, 8 * (big_endian ? length - 1 - position : position), 8),
                         smt->no,
                         bv_number(smt, held.object, PROVENANCE_BITS),
                         smt->no,
                         smt->no,
                         NULL};
            plain = byte_if(smt, bv_is(smt, offset, held.offset + position), part, plain);
        }
    }
    return plain;
}

static Byte initial_byte(Encoder *encoder, Term object, Term address) {
    Smt *smt = encoder->smt;
    const Pair *pair = encoder->pair;
    Term local = encode_is_local(smt, object);
    if (local == smt->yes)
        return encode_undef_byte(encoder);
    Byte byte = environment_byte(encoder->environment, NULL, object, term_simplify(smt, address)).byte;
    for (unsigned number = 1; number <= pair->globals.count; number++) {
        const PairGlobal *global = &pair->globals.items[number - 1];
        Term here = global->constant && global->bytes[encoder->side] && global->size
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
        byte = byte_if(smt, here, with_addresses(encoder, global, offset, known), byte);
    }
    return local == smt->no ? byte : byte_if(smt, local, encode_undef_byte(encoder), byte);
}

Term encode_is_public(Encoder *encoder, const MemoryState *memory, Term object) {
    Smt *smt = encoder->smt;
    Term public = term_not(smt, encode_is_local(smt, object));
    for (unsigned i = 0; i < COUNT_OF(memory->escaped); i++)
        if (memory->escaped[i])
            public = term_or(smt, public,
                             term_and(smt, memory->escaped[i],
                                      term_simplify(smt, bv_is(smt, object, OBJECT_FIRST_LOCAL + i))));
    return public;
}

void encode_escape(Encoder *encoder, Term pointer) {
    Smt *smt = encoder->smt;
    if (encoder->identities_taken &&
        (encoder->pair->has_unknown_calls || encoder->pair->observes_addresses)) {
        Term provenance = pointer_provenance(encoder->environment, pointer);
        Term before = encoder->escaped_identities ? encoder->escaped_identities : bv_like(smt, provenance, 0);
        encoder->escaped_identities = term_if(smt, encoder->reached, BV(or, before, provenance), before);
    }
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
    encode_write(encoder, (Write){.kind = WRITE_BY_CALLEE,
                                  .event = ARENA_COPY(encoder->smt->arena, SmtEvent, event, 1)});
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

/* A copy is a use, so it shares no pick of undef with its origin or with another copy. Where one load of the
 * target might see both, each byte picks afresh, which gives the target no less freedom than it has. */
static Byte copied_byte(Encoder *encoder, const Write *copy, Term index) {
    Smt *smt = encoder->smt;
    Byte byte = encode_read_through(encoder, copy->earlier, &copy->origin, index, 0);
    if (encoder->side == SOURCE || (!term_varies(smt, byte.bits) && !term_varies(smt, byte.poison)))
        return byte;
    bool may_meet = term_simplify(smt, term_equal(smt, copy->object, copy->origin.object)) != smt->no;
    bool is_stored = false; /* any other undef is picked anew whenever it is read */
    for (const Write *write = copy->earlier; write; write = write->earlier) {
        may_meet |= write->kind == WRITE_COPY;
        is_stored |= write->kind == WRITE_BYTES || write->kind == WRITE_FILL;
    }
    if (may_meet && is_stored) {
        const Lane *fresh = lanes_copy(smt, &(Lane){byte.bits, byte.poison, NULL}, 1, COPY_FOR_USE);
        byte.bits = fresh->value;
        byte.poison = fresh->poison;
    }
    return byte;
}

/* Whether the write covers the byte. Unless `byte` is NULL, it gets what is written there. */
static Term written_by(Encoder *encoder, const Write *write, Term object, Term address, uint64_t offset,
                       Byte *byte) {
    Smt *smt = encoder->smt;
    if (write->kind == WRITE_BY_CALLEE)
        return written_by_callee(encoder, write->event, object, plus(smt, address, offset),
                                 byte ? byte : &(Byte){0});
    Term same_object = term_simplify(smt, term_equal(smt, object, write->object));
    if (same_object == smt->no)
        return same_object;
    Term index = plus(smt, term_simplify(smt, BV(sub, address, write->address)), offset);
    Term covered = BV(ult, index, write->length);
    if (term_is_constant(smt, index) && term_is_constant(smt, write->length))
        covered = term_truth(smt, term_bits(smt, index) < term_bits(smt, write->length));
    if (covered == smt->no || !byte)
        return term_and(smt, same_object, covered);
    if (write->kind == WRITE_COPY)
        *byte = copied_byte(encoder, write, index);
    else
        *byte = write->kind == WRITE_UNDEF ? encode_undef_byte(encoder) : write->bytes[0];
    for (unsigned i = 1; write->kind == WRITE_BYTES && i < term_bits(smt, write->length); i++)
        *byte = byte_if(smt, bv_is(smt, index, i), write->bytes[i], *byte);
    return term_and(smt, same_object, covered);
}

/* A write that the source may have made through such a pointer counts, and one that the target surely has. */
static Term is_through(const Encoder *encoder, const Write *write, Provenance identity) {
    if (!identity || encoder->side == SOURCE)
        return encoder->smt->yes;
    return write->provenance ? bv_has(encoder->smt, write->provenance, identity) : encoder->smt->no;
}

Term encode_is_written(Encoder *encoder, const Write *latest, WriteOnly limit, Term object, Term address,
                       uint64_t offset) {
    Smt *smt = encoder->smt;
    Term written = smt->no;
    for (const Write *write = latest;
         write != limit.before_call && written != smt->yes && !encoder->too_large; write = write->earlier) {
        encoder->too_large |= ++encoder->work > SMT_MAX_WORK;
        Term counts = term_and(smt, write->happens, is_through(encoder, write, limit.identity));
        written = term_or(smt, written,
                          term_and(smt, counts, written_by(encoder, write, object, address, offset, NULL)));
    }
    return written;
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

Byte encode_read_through(Encoder *encoder, const Write *latest, const ReadOrigin *origin, Term index,
                         uint64_t offset) {
    Smt *smt = encoder->smt;
    Term address = index ? BV(add, origin->address, index) : origin->address;
    Byte byte = encode_read(encoder, latest, origin->object, address, offset);
    byte.poison = term_or(smt, byte.poison, origin->is_dead_local);
    for (size_t i = 0; i < origin->write_only.count; i++) {
        WriteOnly limit = origin->write_only.items[i];
        if (limit.start)
            limit.applies = term_and(smt, limit.applies,
                                     BV(ult, BV(sub, plus(smt, address, offset), limit.start), limit.length));
        Term written = encode_is_written(encoder, latest, limit, origin->object, address, offset);
        byte.poison = term_or(smt, byte.poison, term_and(smt, limit.applies, term_not(smt, written)));
    }
    return byte;
}
