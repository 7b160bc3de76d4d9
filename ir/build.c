/* Building instructions. */
#include "ir/build.h"

IrRef ir_build_list(IrBuilder *builder, IrOp op, IrType type, const IrRef *operands, unsigned count) {
    IrRef ref = ir_add_instruction(builder->function, op, type, operands, count);
    ir_insert(builder->function, builder->place.block, builder->place.index++, ref);
    return ref;
}

IrRef ir_with_immediate(const IrBuilder *builder, IrRef value, uint64_t immediate) {
    ir_value(builder->function, value)->immediate = (uint32_t)immediate;
    return value;
}

IrRef ir_build_lane(IrBuilder *builder, IrRef vector, unsigned lane) {
    IrRef index = ir_add_number(builder->function, ir_integer(32), lane);
    return IR_BUILD(builder, OP_EXTRACT_ELEMENT, ir_with_count(ir_type_of(builder, vector), 0), vector,
                    index);
}

IrRef ir_build_with_lane(IrBuilder *builder, IrRef vector, unsigned lane, IrRef element) {
    IrRef index = ir_add_number(builder->function, ir_integer(32), lane);
    return IR_BUILD(builder, OP_INSERT_ELEMENT, ir_type_of(builder, vector), vector, element, index);
}

IrRef ir_build_choice(IrBuilder *builder, IrType type) {
    return IR_BUILD(builder, OP_FREEZE, type,
                    ir_add_uniform(builder->function, type, (IrLane){.state = LANE_POISON}));
}

IrRef ir_build_local(IrBuilder *builder, IrType held, uint64_t alignment) {
    IrCase *owner = builder->function->owner;
    IrRef local =
        ir_build_list(&(IrBuilder){builder->function, {0}}, OP_ALLOCA, ir_pointer(&owner->layout), NULL, 0);
    ir_value(builder->function, local)->element = ARENA_COPY(owner->arena, IrType, &held, 1);
    builder->place.index += builder->place.block == 0;
    return ir_with_immediate(builder, local, alignment);
}

void ir_build_promise(IrBuilder *builder, IrRef value, IrAttributes promise) {
    IrFunction *function = builder->function;
    IrRef assume =
        IR_BUILD(builder, OP_ASSUME, (IrType){0}, ir_add_number(function, ir_integer(1), 1), value);
    promise.marks |= IR_NOUNDEF;
    ir_value(function, assume)->operand_attributes =
        ARENA_COPY(function->owner->arena, IrAttributes, ((IrAttributes[]){{0}, promise}), 2);
}

void ir_build_branch(IrBuilder *builder, IrRef condition, uint32_t yes, uint32_t no) {
    IrRef branch = ir_build_list(builder, OP_BR, (IrType){0}, &condition, condition != IR_NONE);
    ir_set_links(builder->function, branch, (uint32_t[]){yes, no}, condition != IR_NONE ? 2 : 1);
}
