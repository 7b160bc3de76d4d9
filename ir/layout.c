/* Sizes and offsets, by the LangRef's rules. The importer checks those that it meets against LLVM's. */
#include "ir/layout.h"

const IrLayout ir_default_layout = {
    .pointer_width = 64,
    .pointer_alignment = 8,
    .aggregate_alignment = 1,
    .integer_alignments = {1, 2, 4, 4, 4},
    .float_alignments = {1, 2, 4, 8},
    .vector_alignments = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096},
};

bool ir_layout_equal(const IrLayout *one, const IrLayout *other) {
    return one->big_endian == other->big_endian && one->pointer_width == other->pointer_width &&
           one->pointer_alignment == other->pointer_alignment &&
           one->aggregate_alignment == other->aggregate_alignment &&
           memcmp(one->integer_alignments, other->integer_alignments, sizeof one->integer_alignments) == 0 &&
           memcmp(one->float_alignments, other->float_alignments, sizeof one->float_alignments) == 0 &&
           memcmp(one->vector_alignments, other->vector_alignments, sizeof one->vector_alignments) == 0;
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

/* The alignment of a struct's fields, which its size is a multiple of. */
static uint64_t field_alignment(const IrLayout *layout, IrType type) {
    uint64_t alignment = 1;
    for (unsigned i = 0; !type.packed && i < type.count; i++) {
        uint64_t field = ir_alignment(layout, type.members[i]);
        alignment = field > alignment ? field : alignment;
    }
    return alignment;
}

uint64_t ir_alignment(const IrLayout *layout, IrType type) {
    if (type.kind == IR_ARRAY)
        return ir_alignment(layout, type.members[0]);
    if (type.kind == IR_STRUCT)
        return round_up(field_alignment(layout, type), type.packed ? 1 : layout->aggregate_alignment);
    unsigned size_class = ir_bit_length(ir_store_size(layout, type) - 1);
    if (type.count)
        return layout->vector_alignments[size_class];
    if (type.kind == IR_POINTER)
        return layout->pointer_alignment;
    return type.kind == IR_FLOAT ? layout->float_alignments[size_class]
                                 : layout->integer_alignments[size_class];
}

/* With `index` past the last field, where the last one ends. */
uint64_t ir_member_offset(const IrLayout *layout, IrType aggregate, unsigned index) {
    if (aggregate.kind == IR_ARRAY)
        return index * ir_allocation_size(layout, aggregate.members[0]);
    uint64_t offset = 0;
    for (unsigned i = 0; i <= index && i < aggregate.count; i++) {
        offset = round_up(offset, aggregate.packed ? 1 : ir_alignment(layout, aggregate.members[i]));
        if (i < index)
            offset += ir_allocation_size(layout, aggregate.members[i]);
    }
    return offset;
}

uint64_t ir_store_size(const IrLayout *layout, IrType type) {
    if (!ir_is_aggregate(type))
        return (((uint64_t)type.width * ir_lane_count(type)) + 7) / 8;
    uint64_t end = ir_member_offset(layout, type, type.count);
    return type.kind == IR_STRUCT ? round_up(end, field_alignment(layout, type)) : end;
}

uint64_t ir_allocation_size(const IrLayout *layout, IrType type) {
    return round_up(ir_store_size(layout, type), ir_alignment(layout, type));
}

static void add_pieces(const IrLayout *layout, IrPiece whole, Arena *arena, IrPieces *pieces) {
    if (!ir_is_aggregate(whole.type)) {
        VEC_PUSH(arena, pieces, whole);
        return;
    }
    unsigned lane = whole.first_lane;
    for (unsigned i = 0; ir_lane_count(whole.type) && i < whole.type.count; i++) {
        IrType member = ir_member(whole.type, i);
        add_pieces(layout, (IrPiece){member, lane, whole.offset + ir_member_offset(layout, whole.type, i)},
                   arena, pieces);
        lane += ir_lane_count(member);
    }
}

IrPieces ir_pieces(const IrLayout *layout, IrType type, Arena *arena) {
    IrPieces pieces = {0};
    add_pieces(layout, (IrPiece){.type = type}, arena, &pieces);
    return pieces;
}
