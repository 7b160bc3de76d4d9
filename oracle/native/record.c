/* Laying out a record. The targets are little-endian, as is the host. */
#include "oracle/native/record.h"

enum { SLOT_ALIGNMENT = 16, REGISTER_BYTES = 8 };

static uint32_t rounded_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) & -alignment;
}

/* A scalar that is passed by itself fills a whole register. */
static RecordSlot add_slot(IrType type, unsigned marks, bool is_member, uint32_t *end) {
    RecordSlot slot = {type, marks, *end, type.width <= 8 ? 1 : 1U << ir_bit_length((type.width - 1U) / 8)};
    if (!type.count && type.kind != IR_FLOAT && !is_member && slot.lane_bytes < REGISTER_BYTES)
        slot.lane_bytes = REGISTER_BYTES;
    *end = rounded_up(record_lane_offset(&slot, ir_lane_count(type)), SLOT_ALIGNMENT);
    return slot;
}

RecordLayout record_layout(const IrFunction *function, Arena *arena) {
    RecordLayout layout = {0};
    uint32_t end = sizeof(RecordHeader);
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        VEC_PUSH(arena, &layout.arguments,
                 add_slot(argument->type, ir_attributes(argument)->marks, false, &end));
    }
    for (unsigned i = 0; ir_is_aggregate(function->result) && i < function->result.count; i++)
        VEC_PUSH(arena, &layout.results, add_slot(ir_member(function->result, i), 0, true, &end));
    if (!ir_is_aggregate(function->result) && function->result.kind != IR_VOID)
        VEC_PUSH(arena, &layout.results, add_slot(function->result, 0, false, &end));
    layout.memory = rounded_up(end, RECORD_ALIGNMENT);
    return layout;
}

IrType record_slot_type(const RecordSlot *slot) {
    return slot->type.kind == IR_INTEGER ? ir_integer_like(slot->type, 8 * slot->lane_bytes) : slot->type;
}

IrBits record_get_lane(const uint8_t *record, const RecordSlot *slot, unsigned lane) {
    IrBits bits = 0;
    memcpy(&bits, record + record_lane_offset(slot, lane), slot->lane_bytes);
    return bits & ir_all_ones(slot->type.width);
}

void record_set_lane(uint8_t *record, const RecordSlot *slot, unsigned lane, IrBits bits) {
    memcpy(record + record_lane_offset(slot, lane), &bits, slot->lane_bytes);
}
