/* What all lane-wise operations share: poison and uncertainty flow from each operand to the result. */
#include "oracle/eval/lane.h"

bool lane_handles(IrOp op) {
    IrShape shape = ir_ops[op].shape;
    return shape >= SHAPE_UNARY && shape <= SHAPE_OVERFLOW && op != OP_FREEZE && op != OP_PTRTOINT;
}

static bool can_make_poison(const LaneOperation *operation) {
    return operation->flags & ~(IrFlags)(IR_TAIL | IR_NSZ) || operation->op == OP_FPTOUI ||
           operation->op == OP_FPTOSI;
}

static void join_states(const LaneOperation *operation) {
    const uint8_t *first = operation->in[0]->state;
    const uint8_t *second = operation->in[1]->state;
    const uint8_t *third = operation->in[2]->state;
    uint8_t *restrict out = operation->out->state;
    uint8_t watch_all = can_make_poison(operation) ? STATE_OPEN : 0;
    uint8_t watch_amount = ir_op_has(operation->op, TRAIT_SHIFTS) ? STATE_OPEN : 0;
    for (unsigned row = 0; row < ROWS; row++) {
        uint8_t state = first[row] | second[row] | third[row];
        out[row] = state | ((state & watch_all) | (second[row] & watch_amount) ? STATE_RISKY : 0);
    }
}

void lane_evaluate(const LaneOperation *operation) {
    join_states(operation);
    if (operation->type.kind == IR_FLOAT || operation->result_type.kind == IR_FLOAT)
        lane_float(operation);
    else if (operation->type.width > 64 || operation->result_type.width > 64)
        lane_integer_wide(operation);
    else
        lane_integer_narrow(operation);
    if (operation->overflow)
        memcpy(operation->overflow->state, operation->out->state, ROWS);
}
