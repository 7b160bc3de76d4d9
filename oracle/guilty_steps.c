/* The steps of a run that lead to the mismatch. Poison is followed back lane by lane, since other poison,
 * such as that in the unused lanes of a splat, is of no interest. */
#include "oracle/explain.h"

enum { ANY_LANE = -1 };

/* A lane of a value, as a step sees it. */
typedef struct {
    IrRef ref;
    int lane;
} Use;

static const TraceStep *step_before(const Trace *trace, const TraceStep *end, const IrFunction *function,
                                    IrRef ref) {
    while (end-- > trace->steps.items)
        if (end->function == function && end->ref == ref)
            return end;
    return NULL;
}

/* The use with a lane that is poison; or with IR_NONE if it has none. An argument is not looked into. */
static Use poisoned(const Trace *trace, const TraceStep *end, const IrFunction *function, Use use) {
    const TraceStep *step = step_before(trace, end, function, use.ref);
    unsigned count = ir_lane_count(ir_value(function, use.ref)->type);
    for (unsigned lane = 0; step && step->lanes && lane < count; lane++)
        if ((use.lane == ANY_LANE || (unsigned)use.lane == lane) && step->lanes[lane].state == LANE_POISON)
            return (Use){use.ref, (int)lane};
    return (Use){IR_NONE, ANY_LANE};
}

/* NULL if it is not known. */
static const IrLane *lanes_of(const Trace *trace, const TraceStep *user, IrRef ref) {
    const TraceStep *step = step_before(trace, user, user->function, ref);
    return step ? step->lanes : ir_value(user->function, ref)->lanes;
}

/* The lane of that operand which goes into this lane of the step; IR_NONE if none does. */
static Use use_of(const Trace *trace, const TraceStep *step, unsigned operand, unsigned lane) {
    const IrValue *value = ir_value(step->function, step->ref);
    IrRef ref = value->operands[operand];
    unsigned count = ir_lane_count(ir_value(step->function, ref)->type);
    const Use none = {IR_NONE, ANY_LANE};
    if (value->op == OP_SHUFFLE) {
        IrLane pick = ir_operand(step->function, value, 2)->lanes[lane];
        return operand < 2 && count && pick.state == LANE_DEFINED && pick.bits / count == operand
                   ? (Use){ref, (int)(pick.bits % count)}
                   : none;
    }
    bool has_index = value->op == OP_INSERT_ELEMENT || value->op == OP_EXTRACT_ELEMENT;
    const IrLane *index = has_index ? lanes_of(trace, step, value->operands[value->operand_count - 1]) : NULL;
    if (index && index->state == LANE_DEFINED && value->op == OP_EXTRACT_ELEMENT)
        return operand || index->bits >= count ? none : (Use){ref, (int)index->bits};
    if (index && index->state == LANE_DEFINED && operand != (index->bits == lane))
        return none;
    const IrLane *choice =
        value->op == OP_SELECT && operand ? lanes_of(trace, step, value->operands[0]) : NULL;
    if (choice && choice[ir_operand(step->function, value, 0)->type.count ? lane : 0].bits != (operand == 1))
        return none;
    return (Use){ref, count == ir_lane_count(value->type) ? (int)lane : ANY_LANE};
}

static const TraceStep *follow(const Trace *trace, const TraceStep *end, const IrFunction *function,
                               Use use) {
    const TraceStep *step = use.ref == IR_NONE ? NULL : step_before(trace, end, function, use.ref);
    const IrValue *value = step ? ir_value(function, step->ref) : NULL;
    if (!value || value->op == OP_LOAD || (value->op == OP_CALL && !step->makes_poison))
        return NULL;
    for (unsigned i = 0; i < value->operand_count; i++) {
        Use operand = use_of(trace, step, i, (unsigned)use.lane);
        Use next = operand.ref == IR_NONE ? operand : poisoned(trace, step, function, operand);
        if (next.ref != IR_NONE)
            return follow(trace, step, function, next);
    }
    bool takes_argument = false;
    for (unsigned i = 0; i < value->operand_count; i++)
        takes_argument |= ir_operand(function, value, i)->op == OP_ARGUMENT;
    return step->makes_poison || !takes_argument ? step : NULL;
}

static const TraceStep *follow_operands(const Trace *trace, const TraceStep *end, const IrFunction *function,
                                        const IrValue *user, int lane) {
    /* Poison does no harm as a dividend, nor at once as a value that is stored. */
    bool skips_first = end == trace->steps.items + trace->steps.count && trace->ending == END_UNDEFINED &&
                       (ir_op_has(user->op, TRAIT_DIVIDES) || user->op == OP_STORE);
    const TraceStep *origin = NULL;
    for (unsigned i = skips_first; !origin && i < user->operand_count; i++)
        origin = follow(trace, end, function, poisoned(trace, end, function, (Use){user->operands[i], lane}));
    return origin;
}

const TraceStep *witness_poison_origin(const Witness *witness) {
    const Trace *trace = &witness->traces[TARGET];
    const Mismatch *mismatch = &witness->mismatch;
    const TraceStep *end = trace->steps.items + trace->steps.count;
    if (trace->cut_short || !trace->steps.count)
        return NULL;
    if (trace->ending == END_UNDEFINED)
        return trace->instruction ? follow_operands(trace, end, trace->function, trace->instruction, ANY_LANE)
                                  : NULL;
    IrOp effect = mismatch->place == AT_MEMORY ? OP_STORE : OP_CALL;
    IrOp shown_at = mismatch->place == AT_RESULT ? OP_RET : effect;
    const TraceStep *origin = NULL;
    for (const TraceStep *step = end;
         mismatch->target.state == LANE_POISON && !origin && step-- > trace->steps.items;)
        if (ir_value(step->function, step->ref)->op == shown_at)
            origin = follow_operands(trace, step, step->function, ir_value(step->function, step->ref),
                                     shown_at == OP_STORE ? ANY_LANE : (int)mismatch->lane);
    return origin;
}

bool witness_stores_differing_byte(const Witness *witness, Side side, const TraceStep *step) {
    const Mismatch *mismatch = &witness->mismatch;
    const IrValue *store = ir_value(step->function, step->ref);
    const IrLane *address =
        store->op == OP_STORE ? lanes_of(&witness->traces[side], step, store->operands[1]) : NULL;
    if (mismatch->place != AT_MEMORY || !address || mismatch->object >= witness->input.world.object_count ||
        pointer_object(address->bits) != mismatch->object)
        return false;
    uint64_t byte = witness->input.world.objects[mismatch->object].base + mismatch->offset;
    return byte - (uint64_t)address->bits <
           ir_store_size(&step->function->owner->layout, ir_operand(step->function, store, 0)->type);
}
