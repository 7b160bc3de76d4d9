/* Building code at one place of a function. Each instruction goes after the one that was built before it. */
#pragma once

#include "ir/cfg.h"
#include "ir/ir.h"

typedef struct {
    IrFunction *function;
    IrPlace place;
} IrBuilder;

static inline IrType ir_type_of(const IrBuilder *builder, IrRef ref) {
    return ir_value(builder->function, ref)->type;
}

IrRef ir_build_list(IrBuilder *builder, IrOp op, IrType type, const IrRef *operands, unsigned count);

/* The same, with the operands written out: IR_BUILD(builder, OP_ADD, type, one, other). */
#define IR_BUILD(builder, op, type, ...) \
    ir_build_list(builder, op, type, (IrRef[]){__VA_ARGS__}, sizeof((IrRef[]){__VA_ARGS__}) / sizeof(IrRef))

/* Gives a value its immediate, such as a predicate or an alignment, and returns the value. */
IrRef ir_with_immediate(const IrBuilder *builder, IrRef value, uint64_t immediate);

IrRef ir_build_lane(IrBuilder *builder, IrRef vector, unsigned lane);
IrRef ir_build_with_lane(IrBuilder *builder, IrRef vector, unsigned lane, IrRef element);

/* Any one value of the type. */
IrRef ir_build_choice(IrBuilder *builder, IrType type);

/* A local at the start of the function. */
IrRef ir_build_local(IrBuilder *builder, IrType held, uint64_t alignment);

/* Makes the run undefined unless the value is a single one that keeps the promise. */
void ir_build_promise(IrBuilder *builder, IrRef value, IrAttributes promise);

/* Ends the block with a branch. With a `condition` of IR_NONE it goes to `yes`. */
void ir_build_branch(IrBuilder *builder, IrRef condition, uint32_t yes, uint32_t no);
