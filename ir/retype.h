/* Changing a type throughout a tidy case. The result may be invalid. */
#pragma once

#include "ir/ir.h"

typedef struct {
    /* Vectors of `from_count` lanes get `count` lanes, which are the old ones that `kept` names. For either
     * count, 0 stands for a scalar. */
    unsigned from_count, count;
    unsigned kept[IR_MAX_LANES];
    /* Scalars of this kind and width get `width`. With `from_width` 0, all are halved. */
    IrKind kind;
    unsigned from_width, width;
} IrRetyping;

void ir_retype(const IrCase *subject, const IrRetyping *change);
