/* Where the lanes of a result come from, for the instructions that only move them. The engines that run on
 * concrete values share this. The solver has its own, so that each checks the other. */
#pragma once

#include "ir/ir.h"

/* Does each lane of the result come from one lane of an operand, whatever the values are? */
bool ir_moves_lanes(const IrValue *value);

typedef struct {
    unsigned operand, lane;
    bool is_missing; /* a shuffle's mask leaves it undefined */
} IrLaneOrigin;

IrLaneOrigin ir_lane_origin(const IrFunction *function, const IrValue *value, unsigned lane);
/* Does that lane of a shuffle's mask copy a lane that an earlier one has copied? */
bool ir_mask_repeats_lane(const IrValue *mask, unsigned lane);

/* Any other bitcast builds each lane from the operand's lanes `first` up to but without `end`. */
typedef struct {
    unsigned first, end;
} IrParts;

IrParts ir_parts_of_lane(IrType from, IrType to, unsigned lane);
/* The bits that one of those parts gives to the lane. */
IrBits ir_bits_from_part(const IrLayout *layout, IrType from, unsigned part, IrType to, unsigned lane,
                         IrBits bits);
