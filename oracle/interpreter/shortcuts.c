/* The fast way through the commonest steps.
 *
 * A step is ordinary if its operands are defined scalars of at most 64 bits, and nothing goes wrong in it.
 * Each function here returns false, having changed nothing, for a step that turns out not to be. The general
 * code then runs that step, so it alone knows about poison, undef and undefined behaviour. */
#include "oracle/interpreter/state.h"

#include <string.h>

static bool is_small(IrType type) {
    return !type.count && type.width <= 64;
}

void prepare_shortcut(Step *step) {
    const IrValue *value = step->value;
    bool is_simple = !value->attributes && !value->operand_attributes && is_small(value->type);
    for (unsigned i = 0; i < value->operand_count; i++)
        is_simple &= is_small(ir_operand(step->function, value, i)->type);
    step->shortcut = is_simple ? value->op : OP_CALL;
    step->width = value->operand_count ? (uint8_t)ir_operand(step->function, value, 0)->type.width : 0;
    step->result_width = (uint8_t)value->type.width;
}

static inline bool is_defined(const Scalar *scalar) {
    return !scalar->poison && !scalar->undef;
}

static inline uint64_t cut_to(uint64_t bits, unsigned width) {
    return bits << (64 - width) >> (64 - width);
}

static inline int64_t as_signed(uint64_t bits, unsigned width) {
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static inline bool give(const Step *step, Scalar *out, uint64_t bits) {
    *out = (Scalar){.bits = cut_to(bits, step->result_width)};
    return true;
}

/* The two results are exact, for unsigned and for signed operands. */
static inline bool give_unless_wrapped(const Step *step, Scalar *out, IrBits exact, IrSigned exact_signed) {
    IrFlags flags = step->value->flags;
    if ((flags & IR_NUW && exact != cut_to((uint64_t)exact, step->result_width)) ||
        (flags & IR_NSW && exact_signed != as_signed((uint64_t)exact, step->result_width)))
        return false;
    return give(step, out, (uint64_t)exact);
}

static inline bool compare(const Step *step, uint64_t a, uint64_t b) {
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    static const uint8_t holds[IR_ICMP_PREDICATES] = {
        [IR_EQ] = EQUAL, [IR_NE] = LESS | GREATER, [IR_UGT] = GREATER, [IR_UGE] = GREATER | EQUAL,
        [IR_ULT] = LESS, [IR_ULE] = LESS | EQUAL,  [IR_SGT] = GREATER, [IR_SGE] = GREATER | EQUAL,
        [IR_SLT] = LESS, [IR_SLE] = LESS | EQUAL};
    uint64_t flip = step->value->immediate >= IR_SGT ? UINT64_C(1) << (step->width - 1) : 0;
    return holds[step->value->immediate] >> (((a ^ flip) > (b ^ flip)) + ((a ^ flip) >= (b ^ flip))) & 1;
}

static inline bool compute(const Step *step, uint64_t a, uint64_t b, Scalar *out) {
    IrFlags flags = step->value->flags;
    IrSigned signed_a = as_signed(a, step->width);
    switch (step->shortcut) {
    case OP_ADD:
        return give_unless_wrapped(step, out, (IrBits)a + b, signed_a + as_signed(b, step->width));
    case OP_SUB:
        return give_unless_wrapped(step, out, (IrBits)a - b, signed_a - as_signed(b, step->width));
    case OP_MUL:
        return give_unless_wrapped(step, out, (IrBits)a * b, signed_a * as_signed(b, step->width));
    case OP_SHL:
        return b < step->width &&
               give_unless_wrapped(step, out, (IrBits)a << b, signed_a * ((IrSigned)1 << b));
    case OP_LSHR:
        return b < step->width && !flags && give(step, out, a >> b);
    case OP_ASHR:
        return b < step->width && !flags && give(step, out, (uint64_t)((int64_t)signed_a >> b));
    case OP_AND:
        return give(step, out, a & b);
    case OP_OR:
        return !(flags && a & b) && give(step, out, a | b);
    case OP_XOR:
        return give(step, out, a ^ b);
    case OP_ICMP:
        return !(flags && (a ^ b) >> (step->width - 1)) && give(step, out, compare(step, a, b));
    case OP_TRUNC:
        return give_unless_wrapped(step, out, a, signed_a);
    case OP_ZEXT:
        return !(flags && signed_a < 0) && give(step, out, a);
    default:
        return give(step, out, (uint64_t)signed_a);
    }
}

/* Finds bytes that may be accessed, and of which nothing is known beyond their value and their tag. */
static inline bool find_plain_bytes(const Interpreter *interpreter, const Step *step, const Scalar *pointer,
                                    bool writes, Span *span) {
    Object *object = object_of(interpreter, pointer);
    if (!object || !is_defined(pointer) || !object->alive || object->marks || object->uses ||
        !object_allows(interpreter, object, writes) || (uint64_t)pointer->bits & (step->value->immediate - 1))
        return false;
    *span = (Span){object, (uint64_t)pointer->bits - object->base};
    if (span->offset > object->size || step->size > object->size - span->offset)
        return false;
    uint16_t tag = interpreter->options->ignores_aliasing ? 0 : step->value->nodes[IR_TBAA];
    for (uint64_t i = 0; object->tags && i < step->size; i++)
        if (object->tags[span->offset + i] != tag)
            return false;
    return object->tags || !tag || step->shortcut == OP_LOAD;
}

static inline uint64_t read_word(const uint8_t *bytes, uint64_t size) {
    uint64_t word = 0;
    uint32_t half = 0;
    if (size == sizeof half) {
        memcpy(&half, bytes, sizeof half);
        return half;
    }
    if (size == sizeof word)
        memcpy(&word, bytes, sizeof word);
    else
        for (uint64_t i = 0; i < size; i++)
            word |= (uint64_t)bytes[i] << (8 * i);
    return word;
}

static inline void write_word(uint8_t *bytes, uint64_t size, uint64_t word) {
    if (size == sizeof(uint32_t))
        memcpy(bytes, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
    else if (size == sizeof word)
        memcpy(bytes, &word, sizeof word);
    else
        for (uint64_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)(word >> (8 * i));
}

static inline bool load(const Interpreter *interpreter, const Step *step, const Scalar *pointer,
                        Scalar *out) {
    Span span;
    return find_plain_bytes(interpreter, step, pointer, false, &span) &&
           !read_word(span.object->undef + span.offset, step->size) &&
           give(step, out, read_word(span.object->bytes + span.offset, step->size));
}

static inline bool store(const Interpreter *interpreter, const Step *step, const Scalar *value,
                         const Scalar *pointer) {
    Span span;
    if (!is_defined(value) || value->lineage.guards || (value->home && value->home != value->bits >> 32) ||
        !find_plain_bytes(interpreter, step, pointer, true, &span))
        return false;
    write_word(span.object->bytes + span.offset, step->size, (uint64_t)value->bits);
    write_word(span.object->undef + span.offset, step->size, 0);
    return true;
}

/* Where a frame's operands lie. */
typedef struct {
    Scalar *scalars;
    const Scalar *constants;
} Places;

static inline const Scalar *operand(Places places, const Step *step, unsigned index) {
    int32_t place = step->in[index];
    return place < 0 ? &places.constants[~place] : &places.scalars[place];
}

/* Steps forward within a live object, which breaks no flag. */
static inline bool step_within(const Interpreter *interpreter, const Step *step, Places places, Scalar *out) {
    const Scalar *base = operand(places, step, 0);
    const Object *object = object_of(interpreter, base);
    if (!object || !is_defined(base) || (uint64_t)base->bits - object->base > object->size)
        return false;
    uint64_t address = (uint64_t)base->bits;
    for (unsigned i = 1; i < step->value->operand_count; i++) {
        const Scalar *index = operand(places, step, i);
        Stride stride = step->strides[i];
        if (!is_defined(index) || (index->bits | stride.stride) >> 31 ||
            as_signed((uint64_t)index->bits, ir_operand(step->function, step->value, i)->type.width) < 0)
            return false;
        address += stride.is_field ? stride.stride : stride.stride * (uint64_t)index->bits;
        if (address - object->base > object->size)
            return false;
    }
    *out = (Scalar){.bits = address, .home = object->home, .lineage = base->lineage};
    return true;
}

static inline bool run_step(const Interpreter *interpreter, const Step *step, Places places) {
    Scalar *out = &places.scalars[step->out];
    switch (step->shortcut) {
    case OP_LOAD:
        return load(interpreter, step, operand(places, step, 0), out);
    case OP_STORE:
        return store(interpreter, step, operand(places, step, 0), operand(places, step, 1));
    case OP_GEP:
        return step_within(interpreter, step, places, out);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_ICMP:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT: {
        const Scalar *a = operand(places, step, 0);
        const Scalar *b = operand(places, step, step->value->operand_count - 1);
        return is_defined(a) && is_defined(b) && compute(step, (uint64_t)a->bits, (uint64_t)b->bits, out);
    }
    default:
        return false;
    }
}

uint64_t run_shortcuts(Interpreter *interpreter, Activation *frame, uint64_t most) {
    Places places = {interpreter->scalars + frame->first_scalar, frame->routine->constants.items};
    const Step *first = frame->step;
    const Step *step = first;
    while ((uint64_t)(step - first) < most && run_step(interpreter, step, places))
        step++;
    frame->step = step;
    return (uint64_t)(step - first);
}
