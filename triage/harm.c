/* What a wrong rewrite does to a program, in the words of a title. */
#include "ir/float.h"
#include "triage/finding.h"

const char harm_of_wrong_value[] = "gives a wrong value";

static const char *harm_of_undefined_target(const Trace *trace) {
    IrOp op = trace->instruction ? trace->instruction->op : OP_ARGUMENT;
    if (ir_op_accesses_memory(op) && strstr(trace->why, "out of bounds"))
        return op == OP_LOAD ? "introduces an out-of-bounds read" : "introduces an out-of-bounds access";
    if (ir_op_has(op, TRAIT_DIVIDES))
        return "introduces a division that can trap";
    return op == OP_BR || op == OP_SWITCH ? "introduces a branch on poison or undef"
                                          : "introduces undefined behavior";
}

static const char *harm_to_value(const Mismatch *mismatch) {
    unsigned width = mismatch->type.width;
    uint64_t source = (uint64_t)mismatch->source.bits;
    uint64_t target = (uint64_t)mismatch->target.bits;
    if (mismatch->type.kind == IR_POINTER && source == target)
        return "changes a pointer's provenance";
    if (mismatch->type.kind != IR_FLOAT || mismatch->source.state != LANE_DEFINED)
        return harm_of_wrong_value;
    if ((source | target) == ir_float_sign(width))
        return "changes the sign of a zero";
    return ir_float_is_nan(source, width) && ir_float_is_nan(target, width) ? "changes the bits of a NaN"
                                                                            : harm_of_wrong_value;
}

const char *finding_harm(const Finding *finding) {
    const Witness *witness = &finding->verdict.witness;
    const Mismatch *mismatch = &witness->mismatch;
    if (witness->traces[TARGET].ending == END_UNDEFINED)
        return harm_of_undefined_target(&witness->traces[TARGET]);
    switch (mismatch->place) {
    case AT_ENDING:
        return "changes whether the function returns";
    case AT_CALL:
        return "changes which calls or volatile accesses are made";
    case AT_NEW_STORE:
        return "introduces a store";
    case AT_ATOMIC:
        return "weakens an atomic access";
    default:
        break;
    }
    if (mismatch->reason == REASON_POISON || mismatch->target.state == LANE_POISON)
        return "introduces poison";
    if (mismatch->reason == REASON_UNDEF)
        return "makes the result more undefined";
    return mismatch->place == AT_MEMORY ? "leaves a wrong value in memory" : harm_to_value(mismatch);
}
