/* Walking, comparing and printing types. */
#include "ir/type.h"

/* How many types `members` points to. */
static unsigned distinct_members(IrType type) {
    return type.kind == IR_STRUCT ? type.count : type.kind == IR_ARRAY;
}

unsigned ir_aggregate_lane_count(IrType type) {
    uint64_t total = 0;
    for (unsigned i = 0; i < distinct_members(type); i++)
        total += (uint64_t)ir_lane_count(type.members[i]) * (type.kind == IR_ARRAY ? type.count : 1);
    return total < UINT32_MAX ? (unsigned)total : UINT32_MAX;
}

IrType ir_aggregate_lane_type(IrType type, unsigned lane) {
    const IrType *member = type.members;
    for (; type.kind == IR_STRUCT && lane >= ir_lane_count(*member); member++)
        lane -= ir_lane_count(*member);
    unsigned lanes = ir_lane_count(*member);
    return ir_lane_type(*member, lanes ? lane % lanes : 0);
}

bool ir_find_member(IrType type, const uint32_t *indices, unsigned count, IrType *member,
                    unsigned *first_lane) {
    *first_lane = 0;
    for (unsigned depth = 0; depth < count; depth++) {
        if (!ir_is_aggregate(type) || indices[depth] >= type.count)
            return false;
        for (unsigned i = 0; i < indices[depth]; i++)
            *first_lane += ir_lane_count(ir_member(type, i));
        type = ir_member(type, indices[depth]);
    }
    *member = type;
    return true;
}

bool ir_type_equal(IrType one, IrType other) {
    if (one.kind != other.kind || one.width != other.width || one.count != other.count ||
        one.packed != other.packed || one.scalable != other.scalable || one.space != other.space)
        return false;
    for (unsigned i = 0; i < distinct_members(one); i++)
        if (!ir_type_equal(one.members[i], other.members[i]))
            return false;
    return true;
}

bool ir_type_contains(IrType type, IrKind kind) {
    for (unsigned i = 0; i < distinct_members(type); i++)
        if (ir_type_contains(type.members[i], kind))
            return true;
    return type.kind == kind;
}

IrType ir_type_copy(IrType type, Arena *arena) {
    if (!ir_is_aggregate(type))
        return type;
    IrType *members = ARENA_NEW(arena, IrType, distinct_members(type));
    for (unsigned i = 0; i < distinct_members(type); i++)
        members[i] = ir_type_copy(type.members[i], arena);
    type.members = members;
    return type;
}

IrType ir_overflow_type(IrType type, Arena *arena) {
    IrType fields[] = {type, ir_integer_like(type, 1)};
    return (IrType){.kind = IR_STRUCT, .count = 2, .members = ARENA_COPY(arena, IrType, fields, 2)};
}

static void print_struct(Text *text, IrType type) {
    text_add(text, type.packed ? "<{" : "{");
    for (unsigned i = 0; i < type.count; i++) {
        text_add(text, i ? ", " : " ");
        ir_print_type(text, type.members[i]);
    }
    text_add(text, type.count ? " }" : "}");
    if (type.packed)
        text_add_char(text, '>');
}

void ir_print_type(Text *text, IrType type) {
    static const char *const floats[] = {"half", "float", "double"};
    if (type.kind == IR_STRUCT) {
        print_struct(text, type);
    } else if (type.kind == IR_ARRAY || type.count) {
        bool array = type.kind == IR_ARRAY;
        text_add_char(text, array ? '[' : '<');
        text_add(text, type.scalable ? "vscale x " : "");
        text_add_unsigned(text, type.count);
        text_add(text, " x ");
        ir_print_type(text, array ? type.members[0] : ir_with_count(type, 0));
        text_add_char(text, array ? ']' : '>');
    } else if (type.kind == IR_INTEGER) {
        text_add_char(text, 'i');
        text_add_unsigned(text, type.width);
    } else if (type.kind == IR_FLOAT) {
        text_add(text, floats[type.width / 32]); /* 16, 32 or 64 */
    } else {
        text_add(text, type.kind == IR_POINTER ? "ptr" : "void");
        if (type.space)
            text_printf(text, " addrspace(%u)", type.space);
    }
}
