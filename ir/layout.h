/* The data layout: where the lanes of a type lie in memory. */
#pragma once

#include "ir/type.h"

/* ABI alignments, in bytes. Each array is indexed by the logarithm of the size in bytes, rounded up. */
typedef struct {
    bool big_endian;
    uint16_t pointer_width, pointer_alignment, aggregate_alignment;
    uint16_t integer_alignments[5], float_alignments[4], vector_alignments[13];
} IrLayout;

/* What LLVM assumes of a module that names no layout. */
extern const IrLayout ir_default_layout;

static inline IrType ir_pointer(const IrLayout *layout) {
    return ir_scalar_type(IR_POINTER, layout->pointer_width);
}

bool ir_layout_equal(const IrLayout *one, const IrLayout *other);
uint64_t ir_alignment(const IrLayout *layout, IrType type);
/* The bytes that a store writes. */
uint64_t ir_store_size(const IrLayout *layout, IrType type);
/* The distance between the elements of an array. */
uint64_t ir_allocation_size(const IrLayout *layout, IrType type);
uint64_t ir_member_offset(const IrLayout *layout, IrType aggregate, unsigned index);

/* A scalar or a vector, somewhere in a value that is stored. Its lanes lie side by side, as in a bitcast to
 * an integer. */
typedef struct {
    IrType type;
    unsigned first_lane;
    uint64_t offset;
} IrPiece;

typedef VEC(IrPiece) IrPieces;

IrPieces ir_pieces(const IrLayout *layout, IrType type, Arena *arena);

/* Where the lowest bit of a vector's lane lies in the integer that it is bitcast to. */
static inline unsigned ir_lane_position(const IrLayout *layout, IrType type, unsigned lane) {
    return type.width * (layout->big_endian ? ir_lane_count(type) - 1 - lane : lane);
}
