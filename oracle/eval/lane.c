/* What all lane-wise operations share: poison and uncertainty flow from each operand to the result. */
#include "oracle/eval/lane.h"

bool lane_handles(IrOp op) {
    IrShape shape = ir_ops[op].shape;
    return shape >= SHAPE_UNARY && shape <= SHAPE_OVERFLOW && op != OP_FREEZE && op != OP_PTRTOINT &&
           op != OP_INTTOPTR;
}

static bool can_make_poison(const LaneOperation *operation) {
    return operation->flags & ~(IrFlags)(IR_TAIL | IR_NSZ) || operation->op == OP_FPTOUI ||
           operation->op == OP_FPTOSI;
}

VECTORISED static void join_states(const LaneOperation *operation) {
    const uint8_t *first = operation->in[0]->state;
    const uint8_t *second = operation->in[1]->state;
    const uint8_t *third = operation->in[2]->state;
    uint8_t *restrict out = operation->out->state;
    /* Where a value can give poison, an open one might. */
    uint8_t watch_all = can_make_poison(operation) ? STATE_OPEN : 0;
    uint8_t watch_amount = ir_op_has(operation->op, TRAIT_SHIFTS) ? STATE_OPEN : 0;
    for (unsigned row = 0; row < ROWS; row++) {
        uint8_t state = first[row] | second[row] | third[row];
        out[row] = state | ((state & watch_all) | (second[row] & watch_amount) ? STATE_RISKY : 0);
    }
}

/* Is there a value of this operand that settles the result, and breaks no flag, whatever the other is? */
static bool find_absorbing(const LaneOperation *operation, unsigned operand, IrBits *bits) {
    IrBits ones = ir_all_ones(operation->type.width);
    if (operation->op != OP_ICMP) {
        *bits = operation->op == OP_OR ? ones : 0;
        return operation->op != OP_OR || !operation->flags;
    }
    unsigned predicate = operation->immediate;
    bool asks_if_below =
        predicate == IR_ULT || predicate == IR_UGE || predicate == IR_SLT || predicate == IR_SGE;
    /* Nothing is below the least value, and the greatest is below nothing. */
    bool wants_greatest = asks_if_below == (operand == 0);
    IrBits least = predicate >= IR_SGT ? ir_sign_bit(operation->type.width) : 0;
    *bits = wants_greatest ? least ^ ones : least;
    return predicate > IR_NE && !operation->flags;
}

/* As in `and 0, undef`: the other operand's choices do not show, but for those that make it poison. */
static void absorb_choices(const LaneOperation *operation) {
    for (unsigned operand = 0; operand < 2; operand++) {
        const Column *own = operation->in[operand];
        const Column *other = operation->in[!operand];
        IrBits absorbing = 0;
        if (!(rows_union(other->state) & STATE_OPEN) || !find_absorbing(operation, operand, &absorbing))
            continue;
        uint8_t matches[ROWS];
        column_match(own, absorbing, matches);
        uint8_t *restrict out = operation->out->state;
        for (unsigned row = 0; row < ROWS; row++) {
            bool absorbs = matches[row] & !own->state[row] & !(other->state[row] & STATE_RISKY);
            out[row] &= absorbs ? STATE_POISON : UINT8_MAX;
        }
    }
}

void lane_evaluate(const LaneOperation *operation) {
    join_states(operation);
    if (operation->type.kind == IR_FLOAT || operation->result_type.kind == IR_FLOAT)
        lane_float(operation, ROWS);
    else if (operation->type.width > 64 || operation->result_type.width > 64)
        lane_integer_wide(operation);
    else
        lane_integer_narrow(operation);
    if (operation->op == OP_AND || operation->op == OP_OR || operation->op == OP_MUL ||
        operation->op == OP_ICMP)
        absorb_choices(operation);
    if (operation->overflow)
        memcpy(operation->overflow->state, operation->out->state, ROWS);
}

void lane_evaluate_single(const LaneOperation *operation) {
    operation->out->state[0] = 0;
    if (operation->type.kind == IR_FLOAT || operation->result_type.kind == IR_FLOAT)
        lane_float(operation, 1);
    else
        lane_integer_single(operation);
}
