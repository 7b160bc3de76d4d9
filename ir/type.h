/* Types. They are small and passed by value.
 *
 * Every value is a flat row of lanes: one for a scalar, one for each element of a vector, and those of each
 * member in turn for a struct or an array. */
#pragma once

#include "base/text.h"
#include "ir/bits.h"

enum {
    IR_MAX_WIDTH = 128,
    IR_MAX_LANES = 256,  /* of a value; what only lies in memory may be larger */
    IR_MAX_NESTING = 16, /* of structs and arrays */
};

typedef enum { IR_VOID, IR_INTEGER, IR_FLOAT, IR_POINTER, IR_STRUCT, IR_ARRAY } IrKind;

typedef struct IrType {
    uint8_t kind : 4; /* an IrKind; for a vector, that of its elements */
    bool packed : 1;
    bool scalable : 1; /* a vector that has `count` times vscale elements */
    uint8_t space;     /* the address space of a pointer */
    uint16_t width;
    uint32_t count;               /* elements or fields; 0 for a scalar */
    const struct IrType *members; /* a struct's fields, or an array's one element type */
} IrType;

static inline IrType ir_scalar_type(IrKind kind, unsigned width) {
    return (IrType){.kind = (uint8_t)kind, .width = (uint16_t)width};
}

static inline IrType ir_integer(unsigned width) {
    return ir_scalar_type(IR_INTEGER, width);
}

static inline bool ir_is_aggregate(IrType type) {
    return type.kind == IR_STRUCT || type.kind == IR_ARRAY;
}

static inline bool ir_is_vector(IrType type) {
    return type.count && !ir_is_aggregate(type);
}

/* A vector of `count` such elements, or for 0 the scalar. */
static inline IrType ir_with_count(IrType type, unsigned count) {
    type.count = count;
    type.scalable &= count != 0;
    return type;
}

/* Integers of `width` bits in the shape of `type`. */
static inline IrType ir_integer_like(IrType type, unsigned width) {
    return (IrType){
        .kind = IR_INTEGER, .scalable = type.scalable, .width = (uint16_t)width, .count = type.count};
}

/* Of a struct, an array or a vector. */
static inline IrType ir_member(IrType whole, unsigned index) {
    return ir_is_aggregate(whole) ? whole.members[whole.kind == IR_STRUCT ? index : 0]
                                  : ir_with_count(whole, 0);
}

/* Saturates at UINT32_MAX. */
unsigned ir_aggregate_lane_count(IrType type);

static inline unsigned ir_lane_count(IrType type) {
    if (ir_is_aggregate(type))
        return ir_aggregate_lane_count(type);
    return type.count ? type.count : type.kind != IR_VOID;
}

IrType ir_aggregate_lane_type(IrType type, unsigned lane);

static inline IrType ir_lane_type(IrType type, unsigned lane) {
    return ir_is_aggregate(type) ? ir_aggregate_lane_type(type, lane) : ir_with_count(type, 0);
}

/* The member that `indices` lead to, and its first lane. False if there is no such member. */
bool ir_find_member(IrType type, const uint32_t *indices, unsigned count, IrType *member,
                    unsigned *first_lane);
bool ir_type_equal(IrType one, IrType other);
bool ir_type_contains(IrType type, IrKind kind);
IrType ir_type_copy(IrType type, Arena *arena);
/* `{ type, i1 }`: the result of arithmetic with overflow. */
IrType ir_overflow_type(IrType type, Arena *arena);
void ir_print_type(Text *text, IrType type);
