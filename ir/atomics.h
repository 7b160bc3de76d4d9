/* An atomicrmw, a cmpxchg or a fence is a call of a function that does the same with loads and stores. It is
 * printed as the instruction that it stands for. */
#pragma once

#include "ir/ir.h"

enum { IR_RELAXED = IR_UNORDERED | IR_MONOTONIC };

/* The operations of atomicrmw, in the order of LLVM-C. */
typedef struct {
    const char *name;
    IrOp op; /* OP_ARGUMENT gives the operand itself */
} IrUpdate;
enum { IR_FIRST_FLOAT_UPDATE = 11, IR_UPDATE_COUNT = 15 };
extern const IrUpdate ir_updates[IR_UPDATE_COUNT];

typedef struct {
    enum { IR_FENCE, IR_UPDATE, IR_EXCHANGE } kind;
    const IrUpdate *update;
    uint8_t ordering, on_failure;
    uint32_t alignment;
    bool is_volatile, is_weak;
    bool may_fail; /* a weak cmpxchg is to fail now and then for no reason */
} IrAtomic;

/* In every release. */
static inline bool ir_can_be_atomic(IrType type) {
    return !type.count && !ir_is_aggregate(type) && type.width >= 8 && ir_count_ones(type.width) == 1;
}

/* Of the function that stands for it. */
const char *ir_atomic_name(IrAtomic atomic, Arena *arena);
/* Gives that function its body. It has the instruction's operands as parameters already. */
void ir_define_atomic(IrFunction *function, IrAtomic atomic);
