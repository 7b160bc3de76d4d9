/* Accesses to memory, and pointer arithmetic. Programs are little-endian, as is the host. */
#include "oracle/interpreter/state.h"

#include <inttypes.h>

static const char *describe_object(const Interpreter *interpreter, const Object *object) {
    if (object->kind == OBJECT_HEAP)
        return "an allocation";
    if (!object->name)
        return "a local";
    return string_format(interpreter->arena, "%c%s", object->kind == OBJECT_LOCAL ? '%' : '@', object->name);
}

static _Noreturn void stop_at_access(Interpreter *interpreter, const Scalar *pointer, uint64_t size,
                                     uint64_t alignment, bool writes) {
    const Object *object = object_of(interpreter, pointer);
    const char *verb = writes ? "writes to" : "reads";
    if (!object)
        STOP_UNDEFINED(interpreter, "it %s %s", verb,
                       pointer->bits >> 32 ? "an object that is gone, or an address that no object has"
                                           : "null, or an address near it");
    const char *name = describe_object(interpreter, object);
    uint64_t offset = (uint64_t)pointer->bits - object->base;
    if (object->kind == OBJECT_EXTERNAL)
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "the external global %s", name);
    if (!object->alive)
        STOP_UNDEFINED(interpreter, "it %s %s %s", verb, name,
                       object->kind == OBJECT_HEAP ? "that has been freed" : "outside its lifetime");
    if (offset > object->size || size > object->size - offset)
        STOP_UNDEFINED(interpreter, "it %s %s at offset %" PRId64 " of %s, which has %" PRIu64,
                       writes ? "writes" : "reads", string_counted(interpreter->arena, size, "byte"),
                       (int64_t)offset, name, object->size);
    if (pointer->bits & (alignment - 1))
        STOP_UNDEFINED(interpreter,
                       "it %s %s at offset %" PRIu64 ", which need not be aligned to %" PRIu64 " bytes", verb,
                       name, offset, alignment);
    if (object->is_hidden)
        STOP_UNDEFINED(interpreter, "a tail call %s %s, which is a local of its caller", verb, name);
    STOP_UNDEFINED(interpreter, "it writes to %s, %s", name,
                   object->kind == OBJECT_CONSTANT ? "which is constant"
                                                   : "within a function that is said to write no memory");
}

static Span check_tagged(Interpreter *interpreter, const Scalar *pointer, uint64_t size, uint64_t alignment,
                         uint16_t tag, bool writes) {
    uint64_t address = (uint64_t)scalar_defined(interpreter, pointer, "the address");
    Object *object = object_of(interpreter, pointer);
    if (!object || !object->alive || address - object->base > object->size ||
        size > object->size - (address - object->base) || address & (alignment - 1) ||
        !object_allows(interpreter, object, writes))
        stop_at_access(interpreter, pointer, size, alignment, writes);
    Span span = {object, address - object->base};
    if (!interpreter->options->ignores_aliasing && (tag || object->tags || object->uses))
        aliasing_check(interpreter, span, size, pointer->lineage, tag, writes);
    return span;
}

Span memory_check(Interpreter *interpreter, const Scalar *pointer, uint64_t size, uint64_t alignment,
                  bool writes) {
    return check_tagged(interpreter, pointer, size, alignment, 0, writes);
}

/* Copies of a fixed size need no call. */
static inline void copy_bytes(void *to, const void *from, unsigned length) {
    if (length == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else if (length == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, length);
}

Scalar span_read(Span span, IrType scalar) {
    unsigned length = (scalar.width + 7U) / 8;
    Scalar value = {0};
    copy_bytes(&value.bits, span.object->bytes + span.offset, length);
    copy_bytes(&value.undef, span.object->undef + span.offset, length);
    if (scalar.width % 8) {
        value.bits &= ir_all_ones(scalar.width);
        value.undef &= ir_all_ones(scalar.width);
    }
    const ByteMark *marks = span.object->marks ? span.object->marks + span.offset : NULL;
    for (unsigned i = 0; marks && !value.poison && i < length; i++)
        value.poison = marks[i].poison;
    bool has_limit = marks && value.undef && scalar.kind == IR_INTEGER && marks->width == scalar.width &&
                     marks[length - 1].home == marks->home;
    if (has_limit || (marks && scalar.kind == IR_POINTER && !marks->width))
        value.home = marks->home;
    if (marks && scalar.kind == IR_POINTER)
        value.lineage = marks->lineage;
    return value;
}

void span_write(Interpreter *interpreter, Span span, IrType scalar, const Scalar *value) {
    unsigned length = (scalar.width + 7U) / 8;
    Object *object = span.object;
    ByteMark mark = {value->poison, value->home == value->bits >> 32 ? 0 : value->home, value->lineage,
                     scalar.kind == IR_POINTER ? 0 : (uint8_t)scalar.width};
    copy_bytes(object->bytes + span.offset, &value->bits, length);
    copy_bytes(object->undef + span.offset, &value->undef, length);
    if (!object->marks && (mark.poison || mark.home || mark.lineage.guards))
        object->marks = object_shadow(interpreter, object, sizeof mark);
    for (unsigned i = 0; object->marks && i < length; i++)
        object->marks[span.offset + i] = mark;
}

static void access_pieces(Interpreter *interpreter, const Step *step, Span whole, const Scalar *stored,
                          Scalar *loaded) {
    for (const IrPiece *piece = step->pieces.items; piece < step->pieces.items + step->pieces.count;
         piece++) {
        if (piece->type.count && piece->type.width % 8)
            stop_program(interpreter, PROGRAM_UNSUPPORTED,
                         "a vector in memory whose lanes are not whole bytes");
        for (unsigned lane = 0; lane < ir_lane_count(piece->type); lane++) {
            Span span = {whole.object,
                         whole.offset + piece->offset + ((uint64_t)lane * piece->type.width / 8)};
            if (stored)
                span_write(interpreter, span, piece->type, &stored[piece->first_lane + lane]);
            else
                loaded[piece->first_lane + lane] = span_read(span, piece->type);
        }
    }
}

static bool reads_dead_local(const Interpreter *interpreter, const Scalar *pointer) {
    const Object *object = object_of(interpreter, pointer);
    return object && !object->alive && object->kind == OBJECT_LOCAL && !pointer->poison &&
           interpreter->options->release >= IR_SINCE_POISON_DEAD_LOAD;
}

void memory_access(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out) {
    const IrValue *access = step->value;
    bool writes = access->op == OP_STORE;
    if (!step->size)
        return;
    if (!writes && reads_dead_local(interpreter, in[0])) {
        for (unsigned lane = 0; lane < step->lanes; lane++)
            out[lane] = fresh_poison(interpreter);
        return;
    }
    Span span =
        check_tagged(interpreter, in[writes], step->size, access->immediate, access->nodes[IR_TBAA], writes);
    if (writes && step->pieces.count > 1) /* for its padding */
        memset(span.object->undef + span.offset, UINT8_MAX, step->size);
    access_pieces(interpreter, step, span, writes ? in[0] : NULL, out);
    aliasing_check_invariant(interpreter, span, step->size, ir_attributes(access)->marks & IR_INVARIANT);
}

void memory_copy(Interpreter *interpreter, const Scalar *to, const Scalar *from, uint64_t size,
                 bool may_overlap) {
    if (!size)
        return;
    Span source = memory_check(interpreter, from, size, 1, false);
    Span target = memory_check(interpreter, to, size, 1, true);
    if (!may_overlap && source.object == target.object && source.offset != target.offset &&
        source.offset < target.offset + size && target.offset < source.offset + size)
        STOP_UNDEFINED(interpreter, "the source and destination of a copy overlap");
    memmove(target.object->bytes + target.offset, source.object->bytes + source.offset, size);
    memmove(target.object->undef + target.offset, source.object->undef + source.offset, size);
    aliasing_check_invariant(interpreter, target, size, false);
    if (source.object->marks && !target.object->marks)
        target.object->marks = object_shadow(interpreter, target.object, sizeof(ByteMark));
    if (source.object->marks)
        memmove(target.object->marks + target.offset, source.object->marks + source.offset,
                size * sizeof(ByteMark));
    else if (target.object->marks)
        memset(target.object->marks + target.offset, 0, size * sizeof(ByteMark));
}

void memory_fill(Interpreter *interpreter, const Scalar *to, const Scalar *byte, uint64_t size) {
    if (!size)
        return;
    Span span = memory_check(interpreter, to, size, 1, true);
    memset(span.object->bytes + span.offset, (uint8_t)byte->bits, size);
    memset(span.object->undef + span.offset, (uint8_t)byte->undef, size);
    aliasing_check_invariant(interpreter, span, size, false);
    for (uint64_t i = 0; (byte->poison || span.object->marks) && i < size; i++)
        span_write(interpreter, (Span){span.object, span.offset + i}, ir_integer(8), byte);
}

static bool is_within(const Object *object, uint64_t address) {
    return object && (address - object->base <= object->size || object->kind == OBJECT_EXTERNAL);
}

static Scalar offset_lane(Interpreter *interpreter, const Step *step, const Scalar *const *in,
                          unsigned lane) {
    const IrValue *gep = step->value;
    Scalar pointer = in[0][ir_operand(step->function, gep, 0)->type.count ? lane : 0];
    const Object *object = object_of(interpreter, &pointer);
    uint64_t address = (uint64_t)pointer.bits;
    /* The bounds of an object that is long gone are no longer known. */
    bool is_bounded = gep->flags & IR_INBOUNDS && (object || !(address >> 32));
    bool broken = false;
    for (unsigned i = 1; i < gep->operand_count; i++) {
        IrType type = ir_operand(step->function, gep, i)->type;
        const Scalar *index = &in[i][type.count ? lane : 0];
        pointer.poison = pointer.poison ? pointer.poison : index->poison;
        pointer.undef |= index->undef ? UINT64_MAX : 0;
        if (!index->bits)
            continue;
        Stride stride = step->strides[i];
        IrSigned whole = stride.is_field ? 1 : ir_signed(index->bits, type.width);
        IrSigned distance = (IrSigned)(int64_t)whole * stride.stride;
        IrSigned reached = (IrSigned)address + distance;
        if (gep->flags & (IR_INBOUNDS | IR_NUSW))
            broken |=
                whole != (int64_t)whole || distance != (int64_t)distance || reached != (uint64_t)reached;
        if (gep->flags & IR_NUW)
            broken |= index->bits >> 64 || (address + ((IrBits)(uint64_t)whole * stride.stride)) >> 64;
        broken |= is_bounded && (!is_within(object, address) || !is_within(object, (uint64_t)reached));
        address = (uint64_t)reached;
    }
    pointer.home = object ? object->home : pointer.home;
    pointer.bits = address;
    return broken && !pointer.poison && !pointer.undef ? fresh_poison(interpreter) : pointer;
}

void memory_offset(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out) {
    for (unsigned lane = 0; lane < step->lanes; lane++)
        out[lane] = offset_lane(interpreter, step, in, lane);
}
