/* The tiers take memory and the results of unknown functions to be free of undef, and an argument to be undef
 * either wholly or not at all. This file rewrites a pair so that undef comes in at those other places. The
 * result only resembles the pair, so a counterexample to it casts doubt on a proof, and refutes nothing. */
#include "oracle/tiers.h"

#include "ir/build.h"
#include "ir/edit.h"

static bool comes_from_outside(const IrFunction *function, const IrValue *value) {
    if (value->type.kind == IR_VOID || ir_type_contains(value->type, IR_POINTER) ||
        !ir_lane_count(value->type) || value->flags & IR_INVOKED)
        return false;
    if (value->op != OP_LOAD)
        return value->op == OP_CALL && !ir_callee(function, value)->blocks.count &&
               !ir_is_builtin(ir_callee(function, value));
    const IrValue *base = ir_operand(function, value, 0);
    while (base->op == OP_GEP)
        base = ir_operand(function, base, 0);
    return base->op == OP_ARGUMENT ||
           (base->op == OP_GLOBAL && !function->owner->globals.items[base->immediate].constant);
}

/* Does the block store to the load's address before it? */
static bool reads_own_store(const IrFunction *function, IrPlace place, const IrValue *load) {
    for (uint32_t i = 0; load->op == OP_LOAD && i < place.index; i++) {
        const IrValue *store = ir_value(function, function->blocks.items[place.block].instructions.items[i]);
        if (store->op == OP_STORE &&
            ir_same_operand(ir_operand(function, store, 1), ir_operand(function, load, 0)))
            return true;
    }
    return false;
}

static bool make_outside_values_undef(IrFunction *function) {
    bool changed = false;
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        for (uint32_t index = (uint32_t)function->blocks.items[block].instructions.count; index--;) {
            IrRef ref = function->blocks.items[block].instructions.items[index];
            IrValue value = *ir_value(function, ref);
            if (!comes_from_outside(function, &value) ||
                reads_own_store(function, (IrPlace){block, index}, &value))
                continue;
            IrRef undef = ir_add_uniform(function, value.type, (IrLane){.state = LANE_UNDEF});
            ir_replace_uses(function, ref, undef);
            if (ir_attributes_demand_defined(ir_attributes(&value)) ||
                (value.op == OP_CALL &&
                 ir_attributes_demand_defined(&ir_callee(function, &value)->result_attributes)))
                ir_build_promise(&(IrBuilder){function, {block, index + 1}}, undef, ir_no_attributes);
            changed = true;
        }
    }
    return changed;
}

static void make_bit_undef(IrFunction *function, IrRef argument, IrBits bit) {
    IrType type = ir_value(function, argument)->type;
    IrRef noise[] = {ir_add_uniform(function, type, (IrLane){.state = LANE_UNDEF}),
                     ir_add_number(function, type, bit)};
    IrRef parts[] = {argument, ir_add_instruction(function, OP_AND, type, noise, 2)};
    IrRef mixed = ir_add_instruction(function, OP_XOR, type, parts, 2);
    ir_replace_uses(function, argument, mixed);
    if (ir_attributes_demand_defined(ir_attributes(ir_value(function, argument))))
        ir_build_promise(&(IrBuilder){function, {0}}, mixed, ir_no_attributes);
    ir_insert(function, 0, 0, mixed);
    ir_insert(function, 0, 0, parts[1]);
}

/* Where the source leaves memory as it was, a target that stores it back has only been given undef here. */
static bool seems_wrong(const Check *check, IrCase *const *sides) {
    enum { SHARE_OF_THE_SOLVER = 8 };
    OracleOptions options = *check->options;
    options.effort = EFFORT_REFUTE;
    options.no_undef_inputs = options.no_poison_inputs = true;
    options.may_end_process = false;
    options.seconds /= (double)SHARE_OF_THE_SOLVER;
    for (Side side = SOURCE; side < SIDES; side++)
        ir_tidy(sides[side], IR_KEEP_UNUSED);
    Verdict verdict = oracle_check(check->oracle, sides[SOURCE], sides[TARGET], &options, check->arena);
    const Mismatch *mismatch = &verdict.witness.mismatch;
    return verdict.kind == VERDICT_INCORRECT && (mismatch->place != AT_MEMORY || mismatch->source_is_open);
}

static bool gains_noundef(const Pair *pair, IrRef argument) {
    const IrValue *before = ir_value(ir_entry(pair->given[SOURCE]), argument);
    return before->type.kind == IR_INTEGER && before->type.width > 1 &&
           !ir_attributes_demand_defined(ir_attributes(before)) &&
           ir_attributes_demand_defined(ir_attributes(ir_value(ir_entry(pair->given[TARGET]), argument)));
}

const char *check_hidden_undef(const Check *check) {
    const Pair *pair = check->pair;
    IrCase *sides[SIDES] = {ir_copy(pair->given[SOURCE], check->arena),
                            ir_copy(pair->given[TARGET], check->arena)};
    bool changed[SIDES] = {false, false};
    for (Side side = SOURCE; side < SIDES; side++)
        for (size_t f = 0; f < sides[side]->functions.count; f++)
            changed[side] |= make_outside_values_undef(sides[side]->functions.items[f]);
    if (changed[SOURCE] && changed[TARGET] && seems_wrong(check, sides))
        return "it seems to be wrong if memory or the result of a call is undef (see --disable-undef-input)";
    for (IrRef argument = 0; argument < ir_entry(pair->given[SOURCE])->argument_count; argument++) {
        for (unsigned is_high = 0; is_high <= 1 && gains_noundef(pair, argument); is_high++) {
            for (Side side = SOURCE; side < SIDES; side++) {
                IrFunction *entry = ir_entry(sides[side] = ir_copy(pair->given[side], check->arena));
                make_bit_undef(entry, argument,
                               is_high ? ir_sign_bit(ir_value(entry, argument)->type.width) : 1);
            }
            if (seems_wrong(check, sides))
                return "it seems to be wrong if only some bits of an argument are undef (see --disable-undef-input)";
        }
    }
    return NULL;
}
