/* The control-flow graph of a function: an order to run its blocks in, its loops, and dominance. */
#pragma once

#include "ir/ir.h"

typedef struct {
    uint32_t count;     /* of reachable blocks */
    uint32_t *order;    /* those blocks, in reverse postorder */
    uint32_t *position; /* for each block, its place in `order`, or IR_NONE */
    /* For each place that some edge leads back to, the last place of its loop; else IR_NONE. These spans
     * nest. One may also cover blocks that are not in the loop. */
    uint32_t *loop_end;
    bool has_loops;
    uint32_t *dominator; /* for each place, that of the immediate one; from ir_cfg_find_dominators */
} IrCfg;

IrCfg ir_cfg(const IrFunction *function, Arena *arena);
void ir_cfg_find_dominators(IrCfg *cfg, const IrFunction *function, Arena *arena);
/* As in LLVM, every block dominates one that cannot be reached. */
bool ir_cfg_dominates(const IrCfg *cfg, uint32_t block, uint32_t other);

/* Where each value stands in its function. */
typedef struct {
    uint32_t block; /* IR_NONE for what is in none */
    uint32_t index;
} IrPlace;

IrPlace *ir_places(const IrFunction *function, Arena *arena);
