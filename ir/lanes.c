/* Shuffles, members of aggregates, and bitcasts. */
#include "ir/lanes.h"

bool ir_moves_lanes(const IrValue *value) {
    return value->op == OP_SHUFFLE || value->op == OP_EXTRACT_VALUE || value->op == OP_INSERT_VALUE ||
           (value->op == OP_BITCAST && value->type.kind == IR_POINTER);
}

IrLaneOrigin ir_lane_origin(const IrFunction *function, const IrValue *value, unsigned lane) {
    IrType first = ir_operand(function, value, 0)->type;
    if (value->op == OP_BITCAST)
        return (IrLaneOrigin){.lane = lane};
    if (value->op == OP_SHUFFLE) {
        IrLane index = ir_operand(function, value, 2)->lanes[lane];
        return (IrLaneOrigin){(unsigned)index.bits / first.count, (unsigned)index.bits % first.count,
                              index.state != LANE_DEFINED};
    }
    IrType member = {0};
    unsigned start = 0;
    ir_find_member(first, value->links, value->link_count, &member, &start);
    if (value->op == OP_EXTRACT_VALUE)
        return (IrLaneOrigin){.lane = start + lane};
    bool is_inserted = lane >= start && lane < start + ir_lane_count(member);
    return (IrLaneOrigin){is_inserted, .lane = is_inserted ? lane - start : lane};
}

bool ir_mask_repeats_lane(const IrValue *mask, unsigned lane) {
    for (unsigned earlier = 0; mask->lanes[lane].state == LANE_DEFINED && earlier < lane; earlier++)
        if (ir_lanes_equal(&mask->lanes[lane], &mask->lanes[earlier], 1))
            return true;
    return false;
}

IrParts ir_parts_of_lane(IrType from, IrType to, unsigned lane) {
    return (IrParts){lane * to.width / from.width, (((lane + 1) * to.width) + from.width - 1) / from.width};
}

IrBits ir_bits_from_part(const IrLayout *layout, IrType from, unsigned part, IrType to, unsigned lane,
                         IrBits bits) {
    unsigned start = ir_lane_position(layout, to, lane);
    unsigned part_start = ir_lane_position(layout, from, part);
    return (part_start < start ? bits >> (start - part_start) : bits << (part_start - start)) &
           ir_all_ones(to.width);
}
